//! A chapter that closes by explaining what it all meant.

use crate::audit::{Context, Flag, Rule, Test};
use crate::document::{Document, Paragraph};
use crate::lexicon::List;

pub const RULE: Rule = Rule {
    key: "ending_preach",
    title: "章末升华",
    advice: "让这一章停在一个动作、一个声音或半句话上",
    test: Test::Custom(test),
};

fn test(document: &Document, context: &Context) -> Option<Flag> {
    let is_scene = |p: &&Paragraph| p.has_dialogue || document.hits_within(List::Action, &p.span).len() >= 2;
    document.paragraphs.iter().rev().take(2).take_while(|p| !is_scene(p)).find_map(|paragraph| {
        let count = |list| {
            let spans = document.hits_within(list, &paragraph.span).iter().map(|hit| hit.span.clone());
            context.without_allowed(document, spans.collect()).len()
        };
        let (severity, detail) = match (count(List::Realisation) >= 2, count(List::StockEnding) >= 1) {
            (true, true) => (5, "结尾离开了场景，既讲道理又预告将来"),
            (true, false) => (4, "结尾离开了场景，替读者总结感悟"),
            (false, true) => (4, "结尾用了现成的收束句"),
            (false, false) => return None,
        };
        Some(Flag { severity, detail: detail.to_owned(), spans: vec![paragraph.span.clone()] })
    })
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn finds_a_moral_at_the_end_only() {
        assert_places(&RULE, "雨停了。\n那一刻她终于懂得，人生就是一场漫长的告别。", 1);
        assert_places(&RULE, "那一刻她终于懂得，人生就是一场漫长的告别。\n她把钥匙压在碗底，带上了门。", 0);
        assert_places(&RULE, "“你终于懂得人生了。”", 0);
    }
}
