//! Paragraphs far longer than the author's, as when line breaks were lost.

use crate::findings::{AuditedProfile, Context, Flag, Rule, Test};
use crate::text::document::Document;
use crate::text::stats::{ratio, round};

pub const RULE: Rule = Rule {
    key: "long_paragraphs",
    title: "段落过长",
    advice: "换人说话、换一个动作或场面，就另起一段",
    test: Test::Custom(test),
};

/// Paragraphs shorter than this on average are no wall of text, whoever wrote them.
const LEAST_CHARS: f64 = 400.0;
/// It stands in for the author's longest-winded chapter when there is no baseline.
const DEFAULT_CHARS: f64 = 300.0;
/// Multiples of that chapter's average.
const NOTICEABLE_FACTOR: f64 = 4.0;
const SERIOUS_FACTOR: f64 = 8.0;

fn test(document: &Document, context: &Context) -> Option<Flag> {
    let here = ratio(document.chars as f64, document.paragraphs.len() as f64);
    let average = |chapter: &AuditedProfile| {
        ratio(chapter.profile.chars as f64, chapter.profile.manner.paragraphs as f64)
    };
    let fullest = context.habits.percentile(95.0, average);
    if here < LEAST_CHARS.max(NOTICEABLE_FACTOR * fullest.unwrap_or(DEFAULT_CHARS)) {
        return None;
    }
    let severity = if fullest.is_some_and(|fullest| here >= SERIOUS_FACTOR * fullest) { 3 } else { 2 };
    let mut detail = format!("段落平均 {} 字", round(here, 0));
    if let Some(usual) = context.habits.percentile(50.0, average) {
        detail += &format!("，你通常 {} 字", round(usual, 0));
    }
    let longest = document.paragraphs.iter().max_by_key(|paragraph| paragraph.chars)?;
    Some(Flag { severity, detail, spans: vec![document.sentence_span_at(longest.span.start)] })
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn a_wall_of_text_is_a_fault_only_for_an_author_who_builds_none() {
        let parted = "她推开门，把伞靠在墙边。灶上的水还是温的。\n".repeat(60);
        let joined = parted.replace('\n', "");
        assert_eq!(run_for_author(&RULE, &joined, &parted).unwrap().severity, 3);
        assert!(run_for_author(&RULE, &joined, &joined).is_none());
        assert!(run_for_author(&RULE, &parted, &joined).is_none());
    }
}
