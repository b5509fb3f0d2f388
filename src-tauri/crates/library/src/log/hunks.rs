//! How two versions of a text differ, and merging two changes to one.

use std::collections::HashSet;
use std::mem::take;
use std::ops::Range;
use std::time::Duration;

use inkline_prose::text::pairs;
use serde::Serialize;
use similar::{ChangeTag, DiffTag, MergeResolution, TextDiff, TextMerge};
use ts_rs::TS;

const PATIENCE: Duration = Duration::from_secs(2);
/// Texts that share less than this were rewritten, and what they share is by chance.
const LEAST_SHARE_KEPT: f64 = 0.4;
const LEAST_SHARED_PAIRS: usize = 4;
const SENTENCE_ENDS: [char; 6] = ['。', '！', '？', '!', '?', '…'];
const CLOSERS: [char; 7] = ['”', '’', '」', '』', '"', '）', ')'];

/// One run of sentences that differs, as bytes of each version.
#[derive(Clone, Debug, PartialEq)]
pub struct Hunk {
    pub before: Range<usize>,
    pub after: Range<usize>,
}

/// A run of characters in a comparison.
#[derive(Serialize, TS)]
pub struct Stretch {
    /// `same`, `removed` or `added`.
    pub kind: &'static str,
    pub text: String,
}

/// Two changes merge if they are to different ones of these.
#[derive(Clone, Copy)]
pub enum Unit {
    Sentence,
    Paragraph,
}

/// What two changes to one text come to.
pub struct Merged {
    /// Where both changed the same unit, it has ours and then theirs.
    pub text: String,
    pub conflicts: usize,
}

/// Line breaks are units of their own, so that changes to neighbouring paragraphs never touch.
fn units(text: &str, unit: Unit) -> Vec<&str> {
    let mut units = Vec::new();
    let mut start = 0;
    let mut previous = ' ';
    let mut has_ended = false;
    for (at, c) in text.char_indices() {
        let goes_on = SENTENCE_ENDS.contains(&c) || CLOSERS.contains(&c);
        let is_cut = c == '\n' || previous == '\n' || matches!(unit, Unit::Sentence) && has_ended && !goes_on;
        if is_cut && at > start {
            units.push(&text[start..at]);
            start = at;
        }
        has_ended = SENTENCE_ENDS.contains(&c) || has_ended && goes_on;
        previous = c;
    }
    units.extend(Some(&text[start..]).filter(|rest| !rest.is_empty()));
    units
}

/// Where each unit starts, and then where the last ends.
fn offsets(units: &[&str]) -> Vec<usize> {
    let mut offsets = vec![0];
    for unit in units {
        offsets.push(offsets[offsets.len() - 1] + unit.len());
    }
    offsets
}

/// The texts must have the same line ends.
pub fn between(before: &str, after: &str) -> Vec<Hunk> {
    let [old, new] = [before, after].map(|text| units(text, Unit::Sentence));
    let [old_at, new_at] = [&old, &new].map(|units| offsets(units));
    let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&old, &new);
    let mut hunks: Vec<Hunk> = Vec::new();
    let mut previous: Option<Hunk> = None;
    let (mut old_index, mut new_index) = (0, 0);
    for op in diff.ops() {
        let hunk = Hunk {
            before: old_at[old_index]..old_at[old_index + op.old_range().len()],
            after: new_at[new_index]..new_at[new_index + op.new_range().len()],
        };
        old_index += op.old_range().len();
        new_index += op.new_range().len();
        if op.tag() == DiffTag::Equal {
            continue;
        }
        // Line breaks match by chance, so only matching words can part what was added from what it replaced.
        let is_one_sided = |hunk: &Hunk| hunk.before.is_empty() || hunk.after.is_empty();
        let is_out_of_step = previous.replace(hunk.clone()).is_some_and(|previous| {
            are_alike(&before[previous.before], &after[hunk.after.clone()])
                || are_alike(&after[previous.after], &before[hunk.before.clone()])
        });
        match hunks.last_mut() {
            Some(last)
                if before[last.before.end..hunk.before.start].trim().is_empty()
                    && (last.before.end == hunk.before.start
                        || is_out_of_step
                        || is_one_sided(last)
                        || is_one_sided(&hunk)) =>
            {
                last.before.end = hunk.before.end;
                last.after.end = hunk.after.end;
            }
            _ => hunks.push(hunk),
        }
    }
    hunks
}

/// Whether one is the other reworded: most of the shorter is in the longer.
fn are_alike(own: &str, other: &str) -> bool {
    let [own, other] = [own, other].map(|text| HashSet::<String>::from_iter(pairs(text)));
    let shared = own.intersection(&other).count();
    shared >= LEAST_SHARED_PAIRS && 2 * shared > own.len().min(other.len())
}

/// `after` with those hunks as they were before. They must be in order.
pub fn without<'h>(before: &str, after: &str, hunks: impl IntoIterator<Item = &'h Hunk>) -> String {
    let mut text = String::new();
    let mut kept_from = 0;
    for hunk in hunks {
        text.extend([&after[kept_from..hunk.after.start], &before[hunk.before.clone()]]);
        kept_from = hunk.after.end;
    }
    text + &after[kept_from..]
}

pub fn by_character(before: &str, after: &str) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    for change in TextDiff::configure().timeout(PATIENCE).diff_chars(before, after).iter_all_changes() {
        let kind = match change.tag() {
            ChangeTag::Equal => "same",
            ChangeTag::Delete => "removed",
            ChangeTag::Insert => "added",
        };
        match stretches.last_mut() {
            Some(last) if last.kind == kind => last.text.push_str(change.value()),
            _ => stretches.push(Stretch { kind, text: change.value().to_owned() }),
        }
    }
    stretches
}

/// As [`by_character`], without the characters that match by chance and make a comparison hard to read.
pub fn for_reading(before: &str, after: &str) -> Vec<Stretch> {
    let all = by_character(before, after);
    let mut stretches = Vec::new();
    let mut removed = String::new();
    let mut added = String::new();
    let mut kept_bytes = 0;
    for (at, stretch) in all.iter().enumerate() {
        let is_alone = at > 0 && at + 1 < all.len() && stretch.text.chars().count() == 1;
        match stretch.kind {
            "removed" => removed += &stretch.text,
            "added" => added += &stretch.text,
            _ if is_alone => {
                removed += &stretch.text;
                added += &stretch.text;
            }
            kind => {
                stretches.extend(as_replaced(&take(&mut removed), &take(&mut added)));
                stretches.push(Stretch { kind, text: stretch.text.clone() });
                kept_bytes += stretch.text.len();
            }
        }
    }
    if (kept_bytes as f64) < LEAST_SHARE_KEPT * before.len().min(after.len()) as f64 {
        return as_replaced(before, after);
    }
    stretches.extend(as_replaced(&removed, &added));
    stretches
}

pub fn as_replaced(before: &str, after: &str) -> Vec<Stretch> {
    let sides = [("removed", before), ("added", after)].into_iter().filter(|(_, text)| !text.is_empty());
    sides.map(|(kind, text)| Stretch { kind, text: text.to_owned() }).collect()
}

/// The texts must have the same line ends.
pub fn merge(base: &str, ours: &str, theirs: &str, unit: Unit) -> Merged {
    // Changes that touch would conflict, so an empty unit stands between two sentences.
    let parted = |text| {
        let mut parted: Vec<&str> = Vec::new();
        for next in units(text, unit) {
            if next != "\n" && parted.last().is_some_and(|last| *last != "\n") {
                parted.push("");
            }
            parted.push(next);
        }
        parted
    };
    let [base, ours, theirs] = [base, ours, theirs].map(parted);
    // The merge goes by lines, so each unit becomes one.
    let as_lines = |units: &[&str]| -> String {
        units.iter().flat_map(|unit| [unit.replace(['\n', '\r'], "\0"), "\n".into()]).collect()
    };
    let [base_lines, our_lines, their_lines] = [&base, &ours, &theirs].map(|units| as_lines(units));
    let mut merged = Merged { text: String::new(), conflicts: 0 };
    for region in TextMerge::from_lines(&base_lines, &our_lines, &their_lines).regions() {
        let own = ours[region.ours_range()].concat();
        let other = theirs[region.theirs_range()].concat();
        merged.conflicts += usize::from(region.is_conflict());
        merged.text += &match region.resolution() {
            MergeResolution::Theirs => other,
            MergeResolution::Conflict if own.trim().is_empty() => other,
            MergeResolution::Conflict if other.trim().is_empty() => {
                changed_units(&ours[region.ours_range()], &base[region.base_range()])
            }
            MergeResolution::Conflict if !own.ends_with('\n') => format!("{own}\n{other}"),
            MergeResolution::Conflict => own + &other,
            _ => own,
        };
    }
    merged
}

/// Of a stretch that the other side has taken out, only what was changed stays, with its line breaks.
fn changed_units(ours: &[&str], base: &[&str]) -> String {
    let mut text = String::new();
    let mut is_taken_out = false;
    for unit in ours {
        if !unit.trim().is_empty() {
            is_taken_out = base.contains(unit);
        }
        if !is_taken_out {
            text += unit;
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn changes_to_neighbouring_sentences_or_paragraphs_merge() {
        let merged = merge(
            "雨停了。她推开门。\n灯灭了。",
            "雨歇了。她推开门。\n灯灭了。",
            "雨停了。她关上门。\n灯亮了。",
            Unit::Sentence,
        );
        assert_eq!((merged.text.as_str(), merged.conflicts), ("雨歇了。她关上门。\n灯亮了。", 0));
        let merged = merge("甲。\n乙。\n", "甲甲。\n乙。\n", "甲。\n乙乙。\n", Unit::Paragraph);
        assert_eq!((merged.text.as_str(), merged.conflicts), ("甲甲。\n乙乙。\n", 0));
    }

    #[test]
    fn two_changes_to_one_paragraph_are_both_kept() {
        let merged = merge("甲。乙。\n丙。", "甲甲。乙。\n丙。", "甲。乙乙。\n丙。", Unit::Paragraph);
        assert_eq!((merged.text.as_str(), merged.conflicts), ("甲甲。乙。\n甲。乙乙。\n丙。", 1));
    }

    #[test]
    fn typing_in_a_part_that_was_cut_off_keeps_only_its_own_paragraph() {
        let merged =
            merge("甲。\n乙。\n丙。\n丁。\n", "甲。\n乙。\n丙丙。\n丁。\n", "甲。\n", Unit::Paragraph);
        assert_eq!((merged.text.as_str(), merged.conflicts), ("甲。\n丙丙。\n", 1));
    }

    #[test]
    fn edits_to_neighbouring_paragraphs_are_two_hunks() {
        assert_eq!(between("甲。\n\n乙。\n", "丙。\n\n丁。\n").len(), 2);
    }

    #[test]
    fn a_sentence_and_its_rewording_are_never_in_two_hunks() {
        let before = "时间仿佛凝固了。\n\n父亲给他盛了一碗粥。\n";
        assert_eq!(between(before, "父亲给他盛了一碗热粥。\n\n雨停了。\n").len(), 1);
    }

    #[test]
    fn a_word_is_marked_in_its_sentence_and_a_rewritten_sentence_whole() {
        let texts =
            |before, after| Vec::from_iter(for_reading(before, after).into_iter().map(|run| run.text));
        assert_eq!(texts("她推开门，走了。", "她拉开窗，走了。"), ["她", "推开门", "拉开窗", "，走了。"]);
        assert_eq!(texts("雨停了，她推开门。", "船到了对岸。"), ["雨停了，她推开门。", "船到了对岸。"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn taking_back_every_hunk_gives_the_earlier_text(before in "[雨停风。”\n]{0,30}", after in "[雨停风。”\n]{0,30}") {
            prop_assert_eq!(without(&before, &after, &between(&before, &after)), before.clone());
            prop_assert_eq!(merge(&before, &before, &after, Unit::Sentence).text, after);
        }
    }
}
