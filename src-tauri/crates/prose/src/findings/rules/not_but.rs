//! Saying what a thing is not before saying what it is.

use crate::findings::{Rate, Rule, Test};
use crate::text::document::Document;
use crate::text::lexicon::List;
use crate::text::{Span, first_chars};

pub const RULE: Rule = Rule {
    key: "not_but",
    title: "先否定再肯定",
    advice: "描写时直接说出它是什么",
    test: Test::Rate(Rate { find, least: 1, default_rate: 0.2 }),
};

const REACH: usize = 30;

fn find(document: &Document) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for hit in document.narrated(List::Negative) {
        let span = match document.slice(&hit.span) {
            "而是" => Some(hit.span.clone()),
            "不是" | "并非" | "不再是" => {
                turn(&document.text[hit.span.end..]).map(|end| hit.span.start..hit.span.end + end)
            }
            _ => None,
        };
        spans.extend(span.filter(|span| spans.last().is_none_or(|last| last.end <= span.start)));
    }
    spans
}

/// Where the 是 that answers a denial ends: it opens the very next clause, even across a paragraph.
fn turn(after: &str) -> Option<usize> {
    const BREAKS: [char; 6] = ['，', '。', '；', '—', '…', '\n'];
    let next = after[first_chars(after, REACH).find(BREAKS)?..].trim_start_matches(BREAKS);
    let answer = ["而是", "是", "那是", "这是"].iter().find_map(|word| next.strip_prefix(word))?;
    (!answer.starts_with(['不', '的', '否', '啊', '吗', '？'])).then_some(after.len() - answer.len())
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn finds_each_shape_once() {
        assert_places(&RULE, "落下的不是雪，而是灰。那不是风。是呼吸。他没走，而是蹲下了。", 3);
        assert_places(&RULE, "那不是灯。\n\n是眼睛。", 1);
    }

    #[test]
    fn speech_and_alternatives_pass() {
        assert_places(&RULE, "“不是我拿的，是猫。”不是刮风就是下雨。要不是他，是谁呢？", 0);
    }
}
