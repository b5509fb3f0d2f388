//! One comparison after another.

use crate::findings::{Rate, Rule, Test};
use crate::text::lexicon::List;

pub const RULE: Rule = Rule {
    key: "simile_pile",
    title: "比喻扎堆",
    advice: "一个场面只留最准的那个比喻，其余直接写事物本身",
    test: Test::Rate(Rate {
        find: |document| document.narrated_spans(List::Simile),
        least: 5,
        default_rate: 0.8,
    }),
};

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn a_guess_is_no_simile() {
        assert_places(&RULE, &"雾像一层纱，灯如同眼睛。".repeat(3), 6);
        assert_places(&RULE, &"他好像是走了。".repeat(6), 0);
    }
}
