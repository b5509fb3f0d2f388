//! Nods, frowns and deep breaths in place of a reaction.

use crate::audit::{Rate, Rule, Test};
use crate::lexicon::List;

pub const RULE: Rule = Rule {
    key: "stock_gesture",
    title: "万能小动作",
    advice: "写只属于这个人、又能推动场面的动作",
    test: Test::Rate(Rate {
        find: |document| document.narrated_spans(List::Gesture),
        least: 4,
        default_rate: 0.6,
    }),
};

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn counts_narration_only() {
        assert_places(&RULE, &"他深吸一口气，点了点头。".repeat(2), 4);
        assert_places(&RULE, &"“深吸一口气，抬起头。”".repeat(3), 0);
    }
}
