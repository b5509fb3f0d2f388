//! Line after line of speech from people who do nothing.

use crate::findings::{Context, Flag, Rule, Test};
use crate::text::document::{Document, Paragraph};
use crate::text::is_letter;
use crate::text::lexicon::{List, SENSES};

pub const RULE: Rule = Rule {
    key: "bare_dialogue",
    title: "站桩对话",
    advice: "每隔两三句对话，给说话的人一个手上的动作或身边的物件",
    test: Test::Custom(test),
};

const LEAST_RUN: usize = 6;
/// This much narration in a paragraph is a beat, whatever its words.
const BEAT_LETTERS: usize = 12;

fn is_bare(document: &Document, paragraph: &Paragraph) -> bool {
    let narrated = |offset: usize| !document.is_spoken(offset);
    let mut beats = [List::Action, List::Object].into_iter().chain(SENSES.map(|(list, _)| list));
    let letters = document
        .slice(&paragraph.span)
        .char_indices()
        .filter(|&(at, c)| is_letter(c) && narrated(paragraph.span.start + at));
    paragraph.has_dialogue
        && !beats.any(|list| {
            document.hits_within(list, &paragraph.span).iter().any(|hit| narrated(hit.span.start))
        })
        && letters.take(BEAT_LETTERS).count() < BEAT_LETTERS
}

pub fn longest_run<'d>(document: &'d Document) -> &'d [Paragraph<'d>] {
    let runs = document.paragraphs.split(|paragraph| !is_bare(document, paragraph));
    runs.rev().max_by_key(|run| run.len()).unwrap_or_default()
}

fn test(document: &Document, context: &Context) -> Option<Flag> {
    let run = longest_run(document);
    let usual = context.habits.percentile(95.0, |chapter| chapter.tallies.bare_dialogue_run as f64);
    // A run no longer than the author's own is their habit.
    let limit = usual.map_or(LEAST_RUN, |usual| (usual as usize + 1).max(LEAST_RUN));
    let over = run.len().checked_sub(limit)?;
    // People, too, have a scene of quick exchanges now and then.
    let step = if usual.is_some() { limit } else { 2 };
    let (first, last) = (run.first()?, run.last()?);
    let whole_run = first.span.start..last.span.end;
    Some(Flag {
        severity: (2 + over / step).min(4) as u8,
        detail: format!("连续 {} 段只有对话，没有动作或物件", run.len()),
        spans: vec![whole_run],
    })
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    const PAIR: &str = "“几点开船？”\n“卯时。”\n";

    #[test]
    fn an_action_beat_resets_the_run() {
        assert_places(&RULE, &PAIR.repeat(5), 1);
        assert_places(&RULE, &[PAIR.repeat(2), PAIR.repeat(2)].join("她推开窗。\n"), 0);
    }

    #[test]
    fn the_authors_habit_is_no_fault() {
        assert!(run_for_author(&RULE, &PAIR.repeat(5), &PAIR.repeat(5)).is_none());
    }
}
