//! Nods, frowns and deep breaths in place of a reaction.

use super::slop::stock_phrases;
use crate::findings::AuditedProfile;
use crate::findings::habits::severity_of_excess;
use crate::findings::{Context, Flag, Rule, SERIOUS, Test};
use crate::text::Span;
use crate::text::document::Document;
use crate::text::lexicon::{Hit, List};

pub const RULE: Rule = Rule {
    key: "stock_gesture",
    title: "万能小动作",
    advice: "写只属于这个人、又能推动场面的动作",
    test: Test::Custom(test),
};

const LEAST_USES: usize = 4;
/// Uses in 1,000 characters that stand in for the author's when there is no baseline.
pub(super) const DEFAULT_RATE: f64 = 0.8;

/// Those that are part of a stock phrase belong to that rule, so that no place is reported twice.
pub fn gestures<'d>(document: &'d Document) -> Vec<&'d Hit> {
    let phrases = stock_phrases(document);
    let is_in_phrase = |gesture: &Hit| {
        let next = phrases.partition_point(|(_, phrase)| phrase.span.end <= gesture.span.start);
        phrases.get(next).is_some_and(|(_, phrase)| phrase.span.start < gesture.span.end)
    };
    document.narrated(List::Gesture).filter(|gesture| !is_in_phrase(gesture)).collect()
}

/// Every stock gesture and phrase, whether or not there are enough of them to report.
pub fn stock_reactions(document: &Document) -> Vec<Span> {
    let phrases = stock_phrases(document).into_iter().map(|(_, hit)| hit);
    phrases.chain(gestures(document)).map(|hit| hit.span.clone()).collect()
}

fn test(document: &Document, context: &Context) -> Option<Flag> {
    let mut found = gestures(document);
    let allowed = context.allowed_spans(document);
    found.retain(|hit| !allowed.touches(&hit.span));
    let uses = |chapter: &AuditedProfile| chapter.tallies.gestures.len();
    let excess = context.habits.excess(found.len(), document.chars, DEFAULT_RATE, uses);
    let severity = severity_of_excess(excess).filter(|_| found.len() >= LEAST_USES);
    let tics = context.habits.tics(&found, document.chars);
    let (severity, detail) = if severity < Some(SERIOUS) && !tics.is_empty() {
        found.retain(|hit| tics.contains(&hit.word));
        (SERIOUS, "同一个小动作反复出现".to_owned())
    } else {
        (severity?, context.habits.compare(found.len(), document.chars, DEFAULT_RATE, uses))
    };
    Some(Flag {
        severity,
        detail,
        spans: found.iter().map(|hit| document.with_rest_of_clause(&hit.span)).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn counts_narration_only() {
        assert_places(&RULE, &"他深吸一口气，点了点头。".repeat(2), 4);
        assert_places(&RULE, &"“深吸一口气，抬起头。”".repeat(3), 0);
    }

    #[test]
    fn one_gesture_in_several_wordings_is_a_tic_even_in_a_long_chapter() {
        let plain = "她推开门，把伞靠在墙边。".repeat(60);
        let frowns =
            ["他皱了皱眉。", "她眉头微微一皱。", "他蹙起两道浓眉。", "她的眉心紧紧锁着。", "他皱眉。"];
        let finding = run_for_author(&RULE, &frowns.join(&plain), &plain).unwrap();
        assert_eq!((finding.severity, finding.places.len()), (3, 5));
        assert!(run_for_author(&RULE, &frowns.join(&plain), &frowns.join(&plain)).is_none());
    }
}
