//! A sentence that slipped into another language.

use std::sync::LazyLock;

use regex::Regex;

use crate::findings::{Rule, Test};
use crate::text::Span;
use crate::text::document::Document;

pub const RULE: Rule = Rule {
    key: "foreign",
    title: "混入了外文句子",
    advice: "用中文写这一句",
    test: Test::Slip { find, severity, detail: "整句是外文" },
};

fn find(document: &Document) -> Vec<Span> {
    // Four words or more, of which a name or a title would have capitalised all.
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[A-Za-z][A-Za-z'’-]*(?:[ ，.；！？]+[A-Za-z][A-Za-z'’-]*){3,}").expect("valid")
    });
    if memchr::memchr(b' ', document.text.as_bytes()).is_none() {
        return Vec::new();
    }
    let is_a_sentence = |span: &Span| {
        let small =
            document.slice(span).split(' ').skip(1).filter(|word| word.starts_with(char::is_lowercase));
        small.count() >= 2 && document.char_before(span.start) != '《'
    };
    WORDS.find_iter(&document.text).map(|found| found.range()).filter(is_a_sentence).collect()
}

/// Someone in the story may well speak it.
fn severity(document: &Document, spans: &[Span]) -> u8 {
    if spans.iter().all(|span| document.is_spoken(span.start)) { 2 } else { 3 }
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn a_sentence_is_one_place_and_a_name_is_none() {
        assert_places(&RULE, "雨停了。She didn't look back, and the boat left. It was late.她走了。", 1);
        assert_places(&RULE, "他在读《Gone with the wind》，用的是 Apple Mac Book Pro，说了声 OK。", 0);
    }
}
