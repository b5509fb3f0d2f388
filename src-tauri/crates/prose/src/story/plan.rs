//! Finds the lines of a plan that have left no trace in the chapter. A writer is free to use other words.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::SURNAMES;
use super::sighting::{self, Kind, Sightings};
use crate::measure::units::Units;
use crate::text::document::Document;
use crate::text::fold;
use crate::text::lexicon::List;
use crate::text::word_list::word_lists;
use crate::text::{self, is_han};

const MAX_REPORTS: usize = 12;
/// So many characters are too many to have all been put in other words.
const TELLING_CHARS: usize = 7;
/// Fiction's commonest characters, up to this many, stand in any sentence by chance.
const COMMON_CHARS: usize = 400;

word_lists! {
    FILLER => "plan-filler",
}

#[derive(Debug, PartialEq)]
pub enum PlanCheck {
    /// No line names anything that could be looked for.
    Unqualified,
    /// The lines that were not carried out; none when all were.
    Checked(Vec<Unfulfilled>),
}

#[derive(Debug, PartialEq)]
pub struct Unfulfilled {
    /// As the plan has it.
    pub line: String,
    /// It is long or names a thing. Otherwise the chapter may have it in other words.
    pub is_sure: bool,
}

/// The runs of two or more Han characters that are left once filler and `names` are cut out.
pub(crate) fn fragments(line: &str, names: &[String]) -> Vec<String> {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\[[^\]]*\]|【[^】]*】").expect("valid"));
    let mut line = fold::simplified(&LABEL.replace_all(line, " "));
    for name in names.iter().filter(|name| name.chars().count() >= 2) {
        line = line.replace(&fold::simplified(name), " ");
    }
    let mut seen = HashSet::new();
    FILLER
        .cut_from(&line)
        .split(|c| !is_han(c))
        .filter(|run| run.chars().count() >= 2 && seen.insert(run.to_string()))
        .map(str::to_owned)
        .collect()
}

/// `names` are the book's cast: that someone appears does not show that they did what was planned.
pub fn check(plan: &str, chapter: &Document, names: &[String]) -> PlanCheck {
    let names = &[names, &uncarded_names(chapter)].concat();
    let mut lines: Vec<(&str, Vec<String>)> =
        text::lines(plan).map(|line| (line, fragments(line, names))).collect();
    lines.retain(|(_, fragments)| !fragments.is_empty());
    if lines.is_empty() {
        return PlanCheck::Unqualified;
    }
    let written = Written::of(chapter);
    let mut unfulfilled = Vec::new();
    for (line, fragments) in
        lines.iter().filter(|(_, fragments)| !written.has_trace_of(fragments)).take(MAX_REPORTS)
    {
        let has_thing = !Document::parse(&fragments.join("，")).hits(List::Object).is_empty();
        let is_sure = has_thing || text::letters(&fragments.concat()) >= TELLING_CHARS;
        unfulfilled.push(Unfulfilled { line: text::trim(line).to_owned(), is_sure });
    }
    PlanCheck::Checked(unfulfilled)
}

/// Those who act in the chapter more than once, or by a name that has the form of one. The longest first.
fn uncarded_names(chapter: &Document) -> Vec<String> {
    let mut sightings = Sightings::default();
    sighting::sight(&mut sightings, chapter, Kind::Person);
    let times = |word: &str| sightings.get(word).map_or(0, |sighted| sighted.times);
    let is_name = |word: &&String| {
        let opening = text::first_chars(word, 2);
        let has_the_form = word.starts_with(['老', '小', '阿']) || SURNAMES.start_of(word).is_some();
        match times(word) {
            1 => has_the_form && opening == *word,
            often => often == times(opening),
        }
    };
    let mut names: Vec<String> = sightings.keys().filter(is_name).cloned().collect();
    names.sort_by(|a, b| (b.len(), b).cmp(&(a.len(), a)));
    names
}

/// A chapter, made ready to be searched.
struct Written {
    /// Up to two characters apart, so that 剪断 is found in 剪不断 and 推开 in 推了开.
    pairs: HashSet<(char, char)>,
    sentences: Vec<String>,
}

impl Written {
    fn of(chapter: &Document) -> Written {
        let text = fold::simplified(&chapter.text);
        let chars: Vec<char> = text.chars().filter(|&c| c != ' ').collect();
        let apart = |gap| chars.iter().copied().zip(chars.iter().copied().skip(gap));
        Written {
            pairs: apart(1).chain(apart(2)).collect(),
            sentences: text.split(['。', '！', '？', '\n']).map(str::to_owned).collect(),
        }
    }

    /// A word of the line, or two of its telling characters in one sentence: 割断缆绳 in 绳子被他割了.
    fn has_trace_of(&self, fragments: &[String]) -> bool {
        let has_word = |fragment: &String| {
            fragment.chars().zip(fragment.chars().skip(1)).any(|pair| self.pairs.contains(&pair))
        };
        let is_telling = |c: &char| Units::get().single(*c).is_none_or(|rank| rank >= COMMON_CHARS);
        let telling: HashSet<char> =
            fragments.iter().flat_map(|fragment| fragment.chars()).filter(is_telling).collect();
        let has_two = |sentence: &String| telling.iter().filter(|&&c| sentence.contains(c)).count() >= 2;
        fragments.iter().any(has_word) || self.sentences.iter().any(has_two)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn missing(plan: &str, text: &str) -> Vec<String> {
        match check(plan, &Document::parse(text), &["阿禾".to_owned()]) {
            PlanCheck::Checked(lines) => lines.iter().map(|line| line.line.clone()).collect(),
            PlanCheck::Unqualified => vec!["unqualified".to_owned()],
        }
    }

    #[test]
    fn word_order_and_voice_do_not_matter() {
        assert_eq!(missing("阿禾剪断缆绳\n把账本塞进灶膛", "缆绳被阿禾一剪两段。"), ["把账本塞进灶膛"]);
    }

    #[test]
    fn any_trace_of_a_line_is_enough() {
        assert!(missing("阿禾到望江楼盘问", "阿禾进了望江楼。“昨夜谁来过？”").is_empty());
        assert!(missing("阿禾割断缆绳", "绳子被阿禾割了。").is_empty());
    }

    #[test]
    fn a_line_that_may_be_there_in_other_words_is_not_surely_missing() {
        let is_sure = |plan, text| match check(plan, &Document::parse(text), &["阿禾".to_owned()]) {
            PlanCheck::Checked(lines) => lines[0].is_sure,
            PlanCheck::Unqualified => panic!("{plan}"),
        };
        assert!(!is_sure("阿禾试探掌柜", "阿禾绕着弯子问了老板几句。"));
        assert!(is_sure("阿禾點燃油燈", "阿禾睡着了。"));
    }

    #[test]
    fn a_name_alone_fulfils_nothing() {
        assert_eq!(missing("1. 阿禾点燃油灯", "阿禾睡着了。"), ["1. 阿禾点燃油灯"]);
        assert_eq!(missing("秦守业点燃油灯", "秦守业推开门。秦守业坐下了。"), ["秦守业点燃油灯"]);
    }

    #[test]
    fn a_plan_of_instructions_does_not_qualify() {
        assert_eq!(missing("按大纲推进\n保持节奏\n【备注】注意人物情绪", "雨停了。"), ["unqualified"]);
    }
}
