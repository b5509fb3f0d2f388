//! The model's words to its user, left in the chapter.

use crate::findings::{Rule, Test};
use crate::text::Span;
use crate::text::document::Document;
use crate::text::lexicon::List;
use crate::text::unfinished::elisions;

pub const RULE: Rule = Rule {
    key: "chatter",
    title: "混入了模型的话",
    advice: "正文里只留故事本身",
    test: Test::Slip { find, severity: |_, _| 4, detail: "这是对用户说的话或占位的说明" },
};

fn find(document: &Document) -> Vec<Span> {
    let mut spans = document.narrated_spans(List::Chatter);
    spans.extend(elisions(document));
    spans.sort_by_key(|span| span.start);
    spans
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn a_character_may_say_it() {
        assert_places(&RULE, "好的，以下是续写的内容。\n雨停了。\n（后文不变）", 2);
        assert_places(&RULE, "“希望您喜欢。”她递过盒子。", 0);
    }
}
