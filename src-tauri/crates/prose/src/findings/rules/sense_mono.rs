//! A sense that the author always uses and this chapter does not.

use crate::findings::{Context, Flag, Rule, Test};
use crate::text::document::Document;
use crate::text::lexicon::SENSES;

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
    flags.max_by_key(|flag| flag.severity).map(|flag| Flag { severity: flag.severity.min(2), ..flag })
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn is_measured_against_the_author() {
        assert_scarcity_is_relative(&RULE);
    }
}
