//! A chapter in which little is done.

use crate::findings::{Context, Flag, Rule, Test};
use crate::text::document::Document;
use crate::text::lexicon::List;

pub const RULE: Rule = Rule {
    key: "action_thin",
    title: "动作密度偏低",
    advice: "让人物手上有事做，用动作带出想法",
    test: Test::Custom(test),
};

fn test(document: &Document, context: &Context) -> Option<Flag> {
    context.habits.judge_scarcity("具体动作", document, List::Action, |tallies| tallies.actions)
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn is_measured_against_the_author() {
        assert_scarcity_is_relative(&RULE);
    }
}
