//! A chapter with few things in it.

use crate::audit::{Context, Flag, Rule, Test};
use crate::document::Document;
use crate::lexicon::List;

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
        let usual = "她推开门，拿起碗，把伞靠在桌边，听见雨声，闻到一股香味。".repeat(40);
        assert!(run_for_author(&RULE, &"事情大抵如此，也没有什么可说的。".repeat(60), &usual).is_some());
        assert!(run_for_author(&RULE, &usual, &usual).is_none());
    }
}
