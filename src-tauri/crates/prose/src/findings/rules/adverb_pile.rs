//! Soft and sudden adverbs on every verb.

use crate::findings::{Rate, Rule, Test};
use crate::text::lexicon::List;

pub const RULE: Rule = Rule {
    key: "adverb_pile",
    title: "副词堆叠",
    advice: "用本身就准确的动词，少加修饰",
    test: Test::Rate(Rate {
        find: |document| document.narrated_spans(List::Adverb),
        least: 6,
        default_rate: 1.0,
    }),
};

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn the_authors_rate_is_the_measure() {
        let text = "她缓缓起身，轻轻推门，微微一笑。".repeat(3);
        assert_places(&RULE, &text, 9);
        assert!(run_for_author(&RULE, &text, &text.repeat(10)).is_none());
    }
}
