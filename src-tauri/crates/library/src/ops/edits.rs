//! Applying a model's edits, each of which quotes the passage that it changes.

use std::time::{Duration, Instant};

use inkline_prose::text::quotes::{Quotable, aligned, is_quote_mark};
use inkline_prose::text::{Span, clip, is_blank, trim};
use serde::Deserialize;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use crate::book::chapter_text::with_line_ends_of;
use crate::{Remedy, Result, fail};

const MOST_EDITS: usize = 500;
/// After this a comparison settles for a coarser answer.
const COMPARING: Duration = Duration::from_millis(200);

#[derive(Deserialize)]
pub struct Edit {
    pub find: String,
    pub replace: String,
}

/// All of them or none.
pub(super) fn apply(text: &str, edits: &[Edit]) -> Result<String> {
    if !(1..=MOST_EDITS).contains(&edits.len()) {
        fail!(Invalid, "edits 要有 1 到 {MOST_EDITS} 条。");
    }
    let quotable = Quotable::new(text);
    let mut placed: Vec<(Span, usize, String)> = Vec::new();
    for (nth, edit) in (1..).zip(edits) {
        let find =
            if text.contains(&edit.find) { edit.find.clone() } else { with_line_ends_of(text, &edit.find) };
        let replace = with_line_ends_of(text, &edit.replace);
        let quoted = clip(&find, 30);
        match &quotable.passages(&find, 2)[..] {
            [span] if text[span.clone()] == find => placed.push((span.clone(), nth, replace)),
            [span] => {
                let span = with_blanks(text, span, &find);
                placed.push((span.clone(), nth, in_the_texts_marks(text, span, &find, &replace)));
            }
            [] => {
                let nearest = quotable.nearest(&find).map(|near| format!("最接近的是：{}", clip(near, 200)));
                fail!(NotFound => Remedy::QuoteExactly,
                    "第 {nth} 条的「{quoted}」在文中找不到，一条也没有改。{}", nearest.unwrap_or_default()
                )
            }
            _ => fail!(
                Invalid,
                "第 {nth} 条的「{quoted}」在文中出现了不止一次，一条也没有改。请带上前后文，使它只对应一处。"
            ),
        }
    }
    placed.sort_by_key(|(span, ..)| span.start);
    let mut revised = String::new();
    let mut kept_from = 0;
    for (span, nth, replace) in placed {
        if span.start < kept_from {
            fail!(Invalid, "第 {nth} 条和另一条改的是同一处，一条也没有改。请把它们并成一条。");
        }
        revised += &text[kept_from..span.start];
        revised += &replace;
        kept_from = span.end;
    }
    Ok(revised + &text[kept_from..])
}

/// A quote of whole lines takes their indent and their line end with it.
fn with_blanks(text: &str, span: &Span, find: &str) -> Span {
    let is_space = |c: char| is_blank(c) && c != '\n';
    let line_ends = find[find.trim_end_matches(is_blank).len()..].matches('\n').count();
    let mut span = span.clone();
    if find.starts_with(is_blank) || line_ends > 0 {
        span.start = text[..span.start].trim_end_matches(is_space).len();
    }
    for rest_of_line in text[span.end..].split_inclusive('\n').take(line_ends) {
        if !trim(rest_of_line).is_empty() {
            break;
        }
        span.end += rest_of_line.len();
    }
    span
}

/// `find` spells the passage at `span` otherwise than the author did. What `replace` keeps of it is
/// therefore taken from the text, and the quote marks that it adds are of the passage's kind.
fn in_the_texts_marks(text: &str, span: Span, find: &str, replace: &str) -> String {
    let passage = &text[span.clone()];
    let in_passage = aligned(find, passage);
    let offsets: Vec<usize> = find.char_indices().map(|(at, _)| at).chain([find.len()]).collect();
    let old: Vec<char> = find.chars().collect();
    let new: Vec<char> = replace.chars().collect();
    let marks = [('「', '」'), ('“', '”'), ('"', '"')]
        .into_iter()
        .find(|&(open, close)| passage.contains([open, close]));
    let line_start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    let mut written = text[line_start..span.start].to_owned();
    let deadline = Some(Instant::now() + COMPARING);
    for step in capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline) {
        if step.tag() == DiffTag::Equal {
            let kept = step.old_range();
            written += &passage[in_passage(offsets[kept.start])..in_passage(offsets[kept.end])];
            continue;
        }
        for &c in &new[step.new_range()] {
            match marks {
                Some((open, close)) if is_quote_mark(c) && find.contains(c) && !passage.contains(c) => {
                    let is_open = written.chars().rfind(|&c| [open, close, '\n'].contains(&c)) == Some(open);
                    written.push(if is_open { close } else { open });
                }
                _ => written.push(c),
            }
        }
    }
    written.split_off(span.start - line_start)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{Edit, apply};

    fn edited(text: &str, find: &str, replace: &str) -> String {
        apply(text, &[Edit { find: find.into(), replace: replace.into() }]).unwrap()
    }

    #[test]
    fn what_an_edit_leaves_keeps_the_authors_marks() {
        let text = "　　「走吧——」他说。\r\n　　雨停了。\r\n　　门开着。";
        assert_eq!(
            edited(text, "\"走吧--\"他说。\n雨停了", "\"走吧--\"她说，\"快。\"\n风停了"),
            "　　「走吧——」她说，「快。」\r\n　　风停了。\r\n　　门开着。"
        );
        assert_eq!(edited(text, "  雨停了。\n", ""), "　　「走吧——」他说。\r\n　　门开着。");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn an_edit_applies_exactly_when_its_text_stands_once(text in "[雨停𠮷，]{0,12}", find in "[雨停𠮷，]{1,3}", replace in "[风雨]{0,2}") {
            let uses = text.char_indices().filter(|&(at, _)| text[at..].starts_with(&find)).count();
            let expected = (uses == 1).then(|| text.replacen(&find, &replace, 1));
            prop_assert_eq!(apply(&text, &[Edit { find, replace }]).ok(), expected);
        }
    }
}
