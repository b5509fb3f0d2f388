//! Abstract nouns where the author would show something.

use crate::findings::{Context, Flag, Rule, Test};
use crate::measure::metrics::Metric;
use crate::text::document::Document;
use crate::text::lexicon::List;
use crate::text::stats::{per_thousand, round};

pub const RULE: Rule =
    Rule {
        key: "abstract", title: "抽象度过高", advice: "把概念换成看得见的事", test: Test::Custom(test)
    };

/// One such noun is no fault, so the finding points at the paragraph with most of them.
fn test(document: &Document, context: &Context) -> Option<Flag> {
    let density = |percent| {
        context
            .habits
            .percentile(percent, |chapter| chapter.profile.metrics[Metric::AbstractDensity as usize])
    };
    let count = document.narrated(List::Abstract).count();
    let here = per_thousand(count, document.chars);
    let severity = match here / density(95.0)?.max(1.5) {
        _ if count < 10 => return None,
        3.0.. => 3,
        2.0.. => 2,
        _ => return None,
    };
    let narration = document.paragraphs.iter().filter(|paragraph| !paragraph.has_dialogue);
    let densest =
        narration.max_by_key(|paragraph| document.hits_within(List::Abstract, &paragraph.span).len())?;
    let detail = format!("抽象词每千字 {}，你通常 {}；这一段最密", round(here, 1), round(density(50.0)?, 1));
    Some(Flag { severity, detail, spans: vec![densest.span.clone()] })
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn is_measured_against_the_author() {
        let lecture = "安全感和可能性都没有了。".repeat(9);
        assert!(run_for_author(&RULE, &lecture, &"她推开门。".repeat(99)).is_some());
        assert!(run_for_author(&RULE, &lecture, &lecture).is_none());
    }
}
