//! A sense that the author always uses and this chapter does not.

use crate::audit::{Context, Flag, Rule, Test};
use crate::document::Document;
use crate::lexicon::SENSES;

pub const RULE: Rule = Rule {
    key: "sense_mono",
    title: "感官通道单一",
    advice: "除了看见的，也写听见、摸到和闻到的",
    test: Test::Custom(test),
};

fn test(document: &Document, context: &Context) -> Option<Flag> {
    let missing = SENSES
        .iter()
        .enumerate()
        .filter(|(_, (list, _))| document.chars >= 600 && document.hits(*list).len() <= 1);
    let flags = missing.filter_map(|(at, (list, label))| {
        context
            .habits
            .judge_scarcity(&format!("{label}描写"), document, *list, |tallies| tallies.senses[at])
    });
    flags.max_by_key(|flag| flag.severity).map(|flag| Flag { severity: flag.severity.min(3), ..flag })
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
