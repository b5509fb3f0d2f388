//! A chapter as a reader gets it: no Markdown, no notes, no indents.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::document::{Document, is_rule, markdown_heading};
use crate::text::{self, span_of};
use crate::{markup, numerals};

const SCENE_BREAK: &str = "＊　＊　＊";

pub struct Plain {
    /// The heading that it opens with, if that is more than a section's number.
    pub heading: Option<String>,
    pub blocks: Vec<Block>,
}

#[derive(Debug, PartialEq)]
pub struct Block {
    pub text: String,
    /// A section's heading or a scene break, which is centred and not indented.
    pub is_divider: bool,
}

impl Plain {
    pub fn of(source: &str) -> Plain {
        let document = Document::parse(source);
        let story_starts = document.paragraphs.first().map_or(source.len(), |first| first.typed_at.start);
        let stands_on_top = |heading: &&str| span_of(source, heading).start < story_starts;
        let is_title = |heading: &&str| {
            let is_section = source[..span_of(source, heading).start].trim_end().ends_with("##");
            !(is_section && numerals::parse(heading).is_some())
        };
        let heading = document.heading.filter(stands_on_top).filter(is_title);
        let volume = Document::volume_of(source).filter(stands_on_top);
        let head_ends = heading.or(volume).map_or(0, |heading| span_of(source, heading).end);

        let mut blocks: Vec<Block> = Vec::new();
        for line in markup::lines(source, &markup::notes(source)) {
            let starts = span_of(source, line.extent).start;
            if starts < head_ends || line.shown.starts_with("```") {
                continue;
            }
            let block = match markdown_heading(&line.shown) {
                Some(section) => Block { text: unmarked(section), is_divider: true },
                None if is_rule(&line.shown) && starts < story_starts => continue,
                None if is_rule(&line.shown) => Block { text: scene_break(&line.shown), is_divider: true },
                None => Block { text: unmarked(&line.shown), is_divider: false },
            };
            blocks.extend((!block.text.is_empty()).then_some(block));
        }
        blocks.pop_if(|last| last.text == SCENE_BREAK);
        Plain { heading: heading.map(unmarked).filter(|heading| !heading.is_empty()), blocks }
    }
}

/// An ornament of the author's own stays.
fn scene_break(rule: &str) -> String {
    if rule.is_ascii() { SCENE_BREAK } else { rule }.to_owned()
}

/// Also without the characters that no XML file may hold.
pub fn unmarked(line: &str) -> String {
    // A run of stars that closes nothing hides a censored word.
    static MARKED: LazyLock<Regex> = LazyLock::new(|| {
        let marks = [
            r"^(?:>\s*)+|^[-*+] +|!\[[^\]]*\]\([^)]*\)|</?(?:br|p|b|i|u|em|strong|center)\s*/?>",
            r"\\([[:punct:]])",
            r"\[([^\]]+)\]\((?:https?:|[./#])[^)]*\)",
            r"^\*\*\*([^*]+)\*\*\*$|(\*{3,})",
            r"\*\*([^*]+)\*\*|__([^_]+)__|~~([^~，。！？\s][^~]*)~~|`([^`]+)`",
            r"\*([^*\s0-9，。！？][^*，。！？]*[，。！？]?)\*",
        ];
        Regex::new(&marks.join("|")).expect("valid")
    });
    let inner =
        |found: &Captures| found.iter().skip(1).flatten().next().map_or("", |kept| kept.as_str()).to_owned();
    let is_shown =
        |c: &char| !c.is_control() && !matches!(c, '\u{FFFE}' | '\u{FFFF}' | '\u{FEFF}' | '\u{200B}');
    let shown: String = MARKED.replace_all(line, inner).replace('\t', " ").chars().filter(is_shown).collect();
    text::trim(&shown).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_go_and_words_stay() {
        for line in [
            "**雨**停了。",
            "> 雨*停*了。",
            "__雨__`停`了。\u{1}",
            "[雨](https://a.example)停了。![](a.png)",
            "***雨停了。***",
        ] {
            assert_eq!(unmarked(line), "雨停了。", "{line}");
        }
        for line in ["“他***的，真***！”", "3*4=12，5*6=30。", "好呀~~，来呀~~", "[系统](提示)"]
        {
            assert_eq!(unmarked(line), line);
        }
    }

    #[test]
    fn only_the_heading_on_top_is_the_chapters() {
        let parts = |source: &str| {
            let Plain { heading, blocks } = Plain::of(&source.replace('|', "\n"));
            (
                heading.unwrap_or_default(),
                Vec::from_iter(blocks.into_iter().map(|block| block.text)).join("|"),
            )
        };
        assert_eq!(
            parts("## 第一卷 春|# 借伞|---|雨。|## 一|伞。|---"),
            ("借伞".into(), "雨。|一|伞。".into())
        );
        assert_eq!(parts("雨。|## 二|伞。"), (String::new(), "雨。|二|伞。".into()));
        assert_eq!(parts("## 一|雨。|***|伞。"), (String::new(), format!("一|雨。|{SCENE_BREAK}|伞。")));
        assert_eq!(parts("---|title: 1984|---|雨。<!-- 改 -->"), ("1984".into(), "雨。".into()));
    }
}
