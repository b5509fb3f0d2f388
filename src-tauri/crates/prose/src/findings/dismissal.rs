//! The id by which a place is dismissed. It is made from the place's words and their sentence, not from
//! their position, so it survives edits elsewhere.

use std::collections::{BTreeSet, HashMap};

use crate::text::document::Document;
use crate::text::{Span, first_chars, last_chars, stable_hash};

/// How many characters a phrase's start may have moved, and how long the phrase may have been.
const MOST_SHIFT: usize = 6;
const MOST_PHRASE_CHARS: usize = 10;

/// Names the places of one rule in one document, which must be given in order.
pub(super) struct PlaceIds<'a> {
    rule: &'a str,
    document: &'a Document<'a>,
    dismissed: &'a BTreeSet<String>,
    /// Identical sentences are told apart by their order.
    twins: HashMap<u64, u64>,
}

impl<'a> PlaceIds<'a> {
    pub fn new(rule: &'a str, document: &'a Document, dismissed: &'a BTreeSet<String>) -> PlaceIds<'a> {
        PlaceIds { rule, document, dismissed, twins: HashMap::new() }
    }

    /// `None` for a place that the author has dismissed.
    pub fn open_id(&mut self, span: &Span) -> Option<String> {
        let hash = self.hash(span);
        let twin = *self.twins.entry(hash).and_modify(|count| *count += 1).or_default();
        let id = |hash: u64| format!("{}-{:08x}", self.rule, hash.wrapping_add(twin) as u32);
        let has_dismissals = self.dismissed.iter().any(|id| id.starts_with(self.rule));
        let is_dismissed = |extent: &Span| self.dismissed.contains(&id(self.hash(extent)));
        if has_dismissals && self.extents(span).iter().any(is_dismissed) {
            return None;
        }
        Some(id(hash))
    }

    fn hash(&self, span: &Span) -> u64 {
        let sentence = self.document.sentence_span_at(span.start);
        stable_hash([self.document.slice(span), self.document.slice(&sentence)].join("\n"))
    }

    /// A dismissal outlives a release that draws the same place a little wider or narrower.
    fn extents(&self, span: &Span) -> Vec<Span> {
        let Document { text, .. } = self.document;
        let first_sentence = self.document.sentence_span_at(span.start);
        let last_sentence = self.document.sentence_span_at(text.floor_char_boundary(span.end - 1));
        let paragraph = self.document.paragraph_at(span.start).span.clone();
        let mut extents = vec![span.clone(), first_sentence.start..last_sentence.end, paragraph];
        let earliest = span.start - last_chars(&text[..span.start], MOST_SHIFT).len();
        for (shift, _) in text[earliest..span.end].char_indices().take(2 * MOST_SHIFT) {
            let start = earliest + shift;
            let ends = (1..=MOST_PHRASE_CHARS).map(|chars| start + first_chars(&text[start..], chars).len());
            extents.extend(ends.filter(|&end| end > span.start).map(|end| start..end));
        }
        extents
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dismissal_holds_for_its_words_however_they_are_cut_and_for_no_others() {
        let document = Document::parse("他嘴角勾起一抹笑，过了一会儿，眼中闪过一丝光。");
        let span = |words: &str| document.find(words).remove(0);
        let none = BTreeSet::new();
        let dismissed =
            PlaceIds::new("slop", &document, &none).open_id(&span("嘴角勾起")).into_iter().collect();
        let mut ids = PlaceIds::new("slop", &document, &dismissed);
        assert_eq!(ids.open_id(&span("嘴角勾起一抹笑")), None);
        assert!(ids.open_id(&span("眼中闪过")).is_some());
    }
}
