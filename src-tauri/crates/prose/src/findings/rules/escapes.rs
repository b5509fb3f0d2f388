//! Codes that a client should have turned into line breaks and characters.

use std::sync::LazyLock;

use regex::Regex;

use crate::findings::{Rule, Test};
use crate::text::Span;
use crate::text::document::Document;
use crate::text::markup::LINE_BREAK;

pub const RULE: Rule = Rule {
    key: "escapes",
    title: "换行或文字成了转义符",
    advice: "用真正的换行和文字重新保存",
    test: Test::Slip {
        find, severity: |_, _| 5, detail: "读者会看到 \\n 这样的符号，段落也连在了一起"
    },
};

fn find(document: &Document) -> Vec<Span> {
    static CODES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:\\+(?:[nrt“”]|u[0-9a-fA-F]{4})|<br ?/?>|</?p>|&(?:nbsp|quot|#10)；)+").expect("valid")
    });
    let mut spans = tagged_breaks(document);
    if memchr::memchr3(b'\\', b'<', b'&', document.text.as_bytes()).is_some() {
        spans.extend(CODES.find_iter(&document.text).map(|found| found.range()));
        spans.sort_by_key(|span| span.start);
    }
    spans
}

/// In Markdown a `<br>` inside a line is no text, and still runs two paragraphs together.
fn tagged_breaks(document: &Document) -> Vec<Span> {
    let mut spans = Vec::new();
    for paragraph in document.paragraphs.iter().filter(|paragraph| paragraph.source.contains(LINE_BREAK)) {
        for ((at, _), shown) in document.slice(&paragraph.span).char_indices().zip(paragraph.source.chars()) {
            if shown == LINE_BREAK {
                spans.push(paragraph.span.start + at..paragraph.span.start + at + 1);
            }
        }
    }
    spans
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn each_run_of_codes_is_one_place() {
        assert_places(&RULE, r"雨停了。\n\n她走了。\r\n船开了。\\n灯灭了。<br/>完。\u3002", 5);
        assert_places(&RULE, r#"她说：\"走。\""#, 2);
        assert_places(&RULE, r"屏幕上是 C:\Windows，还有 a<b。", 0);
    }
}
