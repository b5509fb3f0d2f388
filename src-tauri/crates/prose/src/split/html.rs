//! The tags and entities left in a text that was saved from web pages.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use crate::text::{self, Span};

/// Only HTML's own tags: stories put other things in angle brackets.
const TAG: &str = r#"(?i-u:</?(?:p|br|div|span|font|b|i|u|em|strong|h[1-6]|a|img|hr|center|dd|li|ul|content|html|body))(?:\s+[a-zA-Z-]+=[^<>]*)?\s*/?>"#;
/// pixiv's tags, of which a ruby's word stays, and a blog's.
const SITE_TAG: &str =
    r"\[newpage\]|\[(?:jump|pixivimage|uploadedimage):[0-9\-]+\]|\{%-?\s*[a-z][^{}\p{Han}]*%\}";
const RUBY_MARK: &str = r"\[\[(?:rb|jumpuri):\s*|\s*(?:>|&gt;|＞)[^\[\]<>]{1,200}\]\]";
const SPACE: &str = r"&(?:nbsp|ensp|emsp|#160|#12288|#xa0);|&nbsp";

static MARKUP: LazyLock<Regex> =
    LazyLock::new(|| regex(&format!("{TAG}|{SITE_TAG}|{RUBY_MARK}|{SPACE}|&#?[a-zA-Z0-9]{{2,8}};")));

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid")
}

/// The line without the tags and spaces at its ends.
pub fn within(line: &str) -> &str {
    static ENDS: LazyLock<Regex> = LazyLock::new(|| {
        regex(&format!(r"^(?:{TAG}|{SITE_TAG}|{SPACE}|\s)*(?P<inner>.*?)(?:{TAG}|{SITE_TAG}|{SPACE}|\s)*$"))
    });
    let found = line.contains(['<', '&', '[', '{']).then(|| ENDS.captures(line)).flatten();
    text::trim(found.and_then(|found| found.name("inner")).map_or(line, |inner| inner.as_str()))
}

/// Each unbroken run of markup in `text`.
pub fn markup(text: &str) -> Vec<&str> {
    let mut runs: Vec<Span> = Vec::new();
    for found in MARKUP.find_iter(text).filter(|found| meaning(found.as_str()) != found.as_str()) {
        match runs.last_mut() {
            Some(run) if run.end == found.start() => run.end = found.end(),
            _ => runs.push(found.range()),
        }
    }
    runs.into_iter().map(|run| &text[run]).collect()
}

/// What a browser would show, with a line break for each paragraph's end.
pub fn shown(text: &str) -> Cow<'_, str> {
    MARKUP.replace_all(text, |found: &regex::Captures| meaning(&found[0]).into_owned())
}

fn meaning(markup: &str) -> Cow<'_, str> {
    static BREAK: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i-u)^</?(?:p|br|div|hr|h[1-6]|li|dd)\b|^\[newpage"));
    match markup {
        _ if BREAK.is_match(markup) => "\n".into(),
        _ if !markup.starts_with('&') || markup.ends_with(']') => "".into(),
        "&nbsp" => " ".into(),
        _ => html_escape::decode_html_entities(markup),
    }
}
