//! The little that is markup inside a line. docs/formats.md lists it.

use std::sync::LazyLock;

use html_escape::decode_html_entities;
use regex::{Captures, Regex};

use super::{LINE_BREAK, Mark, Syntax, emphasis};
use crate::text::{self, Span, is_blank, is_han};

static MARK: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"(?<entity>&#?[a-zA-Z0-9]{2,8};)",
        r"(?<escape>\\[*_#~+>.\[\]\-])",
        r"(?<break>(?i-u:<br */?>|</p>))",
        r"(?i-u:<rt>)[^<]*(?i-u:</rt>)|(?i-u:<rp>)[^<]*(?i-u:</rp>)",
        r"(?i-u:</?(?:p|b|i|u|em|strong|center|div|span|font|img|hr|ruby|rb))(?:\s+[a-zA-Z-]+=[^<>]*)?\s*/?>",
        r"\{%\s*(?:ruby|label)\s+(?<shown>\p{Han}+)[^{}]*%\}",
        r"\{%-?\s*[a-z][^{}]*%\}|\{\{[<%]\s*/?[a-z][^{}]*[>%]\}\}",
        r"^\s*```[a-zA-Z]*\s*$",
        r"!\[[^\[\]]*\]\((?:https?://[^()]+|[^()]+\.(?i-u:png|jpe?g|gif|webp|svg))\)",
        r"\[(?<words>[^\[\]]+)\]\((?:https?://[^()]+|[^()]+\.md)\)",
    ];
    Regex::new(&forms.join("|")).expect("valid")
});

/// A quick look, which most chapters fail.
pub fn may_be_in(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr3(b'*', b'_', b'&', bytes).is_some()
        || memchr::memchr3(b'<', b'[', b'\\', bytes).is_some()
        || memchr::memchr2(b'`', b'{', bytes).is_some()
}

/// A web page's `<style>` and `<script>` elements, with all the lines in them.
pub fn code_blocks(text: &str) -> Vec<Span> {
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i-u:</?(?:style|script))(?:\s[^<>]*)?>").expect("valid"));
    let mut blocks = Vec::new();
    let mut opened_at = None;
    for tag in TAG.find_iter(text) {
        if tag.as_str().starts_with("</") {
            blocks.extend(opened_at.take().map(|start| start..tag.end()));
        } else {
            opened_at = Some(tag.start());
        }
    }
    blocks
}

pub fn of_line(line: &str, syntax: Syntax) -> Vec<Mark> {
    let mut marks: Vec<Mark> = MARK.captures_iter(line).flat_map(|found| marks_of(line, &found)).collect();
    match syntax {
        // Text saved from a web page keeps its indents as entities.
        Syntax::Text => {
            marks.retain(|mark| line[mark.span.clone()].starts_with('&') && mark.shows.is_some_and(is_blank))
        }
        Syntax::Markdown => {
            let emphases = emphasis::find(line, &marks);
            marks.extend(emphases.into_iter().map(Mark::hiding));
        }
    }
    marks
}

fn marks_of(line: &str, found: &Captures) -> Vec<Mark> {
    let span = found.get(0).expect("the whole match").range();
    if let Some(words) = found.name("words").or(found.name("shown")) {
        return vec![Mark::hiding(span.start..words.start()), Mark::hiding(words.end()..span.end)];
    }
    let shows = if let Some(entity) = found.name("entity") {
        character_of(entity.as_str())
    } else if let Some(escape) = found.name("escape") {
        escape.as_str().chars().next_back().filter(|_| may_precede_escape(&line[..span.start]))
    } else if found.name("break").is_some() {
        Some(LINE_BREAK)
    } else {
        return vec![Mark::hiding(span)];
    };
    Vec::from_iter(shows.map(|c| Mark { span, shows: Some(c) }))
}

fn character_of(entity: &str) -> Option<char> {
    let decoded: char = decode_html_entities(entity).parse().ok()?;
    Some(if decoded.is_control() { ' ' } else { decoded })
}

/// In a face such as `(*/ω\*)` the backslash is a hand.
pub fn may_precede_escape(before: &str) -> bool {
    before.chars().next_back().is_none_or(|c| is_han(c) || c.is_ascii() || !text::is_letter(c))
}
