//! Codes that a client should have turned into line breaks and characters.

use std::sync::LazyLock;

use regex::Regex;

use crate::audit::{Rule, Test};
use crate::document::Document;
use crate::text::Span;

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
    if memchr::memchr3(b'\\', b'<', b'&', document.text.as_bytes()).is_none() {
        return Vec::new();
    }
    CODES.find_iter(&document.text).map(|found| found.range()).collect()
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
