//! A chapter with few things in it.

use crate::findings::{Context, Flag, Rule, Test};
use crate::text::document::Document;
use crate::text::lexicon::List;

pub const RULE: Rule = Rule {
    key: "object_thin",
    title: "物件密度偏低",
    advice: "给每个场面放一两件摸得着的东西",
    test: Test::Custom(test),
};

fn test(document: &Document, context: &Context) -> Option<Flag> {
    context.habits.judge_scarcity("具体物件", document, List::Object, |tallies| tallies.objects)
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn is_measured_against_the_author() {
        assert_scarcity_is_relative(&RULE);
    }
}
