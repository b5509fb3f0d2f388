//! What a card says has become of a person or a thing: `第 3 章右腿骨折；死于第 9 章`.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::numerals::{self, NUMERAL_CLASS};
use crate::text::{Span, span_of, trim};

/// One thing that a status says, and from which chapter.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub words: String,
    pub since: Option<u32>,
}

/// Each chapter that the text names, alone or in a range or a list, with where its numeral stands.
pub fn chapters_named(text: &str) -> Vec<(u32, Span)> {
    static NUMERAL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!("[{NUMERAL_CLASS}]+")).expect("valid"));
    static CHAPTERS: LazyLock<Regex> = LazyLock::new(|| {
        let numeral = format!(r"[{NUMERAL_CLASS}]+\s*");
        let list = format!(r"第\s*{numeral}(?:[-–—－~～至到、和与及/]\s*第?\s*{numeral})*");
        let range = format!(r"{numeral}(?:[-–—－~～至到、]\s*{numeral})*");
        Regex::new(&format!("(?:{list}|{range})章")).expect("valid")
    });
    let numerals = CHAPTERS.find_iter(text).flat_map(|chapters| NUMERAL.find_iter(chapters.as_str()));
    let numerals = numerals.map(|numeral| numeral.as_str());
    numerals.filter_map(|numeral| Some((numerals::parse(numeral)?, span_of(text, numeral)))).collect()
}

/// A comma parts two stages only where each names its own chapter.
pub fn stages(status: &str) -> Vec<Stage> {
    let mut stages = Vec::new();
    for part in status.split(['；', ';', '。', '\n', '→']).map(trim).filter(|part| !part.is_empty()) {
        let last_numeral = chapters_named(part).last().map_or(0, |(_, numeral)| numeral.start);
        let (mut start, mut since) = (0, None);
        for clause in part.split_inclusive(['，', ',']) {
            let end = span_of(part, clause).end;
            since = since.or_else(|| chapters_named(clause).first().map(|(number, _)| *number));
            if end == part.len() || since.is_some() && end <= last_numeral {
                let words = part[start..end].trim_end_matches(['，', ',']).to_owned();
                stages.push(Stage { words, since: since.take() });
                start = end;
            }
        }
    }
    stages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_status_has_a_stage_for_each_chapter_that_it_names() {
        let since = |status| stages(status).into_iter().map(|stage| stage.since).collect::<Vec<_>>();
        assert_eq!(since("死于第 9 章，葬在后山"), [Some(9)]);
        assert_eq!(since("第三章受伤，卧床，第十二章痊愈；在京城"), [Some(3), Some(12), None]);
    }
}
