//! Whether an edit changed only how a thing is told. What may have changed the story needs more evidence.

use super::story_words::{has_thing, is_manner};
use crate::text::Span;
use crate::text::document::Document;
use crate::text::lexicon::List;
use crate::text::word_list::word_lists;

word_lists! {
    BEATS => "taste/beats",
    DEMEANOUR => "taste/demeanour",
    SCENERY => "taste/scenery",
    SYNONYMS => "taste/synonyms",
    TURNS => "taste/turns",
}

const NEGATIONS: [char; 5] = ['不', '没', '未', '别', '无'];
/// A frame as short as 原来 or 不是 opens a plain discovery too.
const LEAST_FRAME_CHARS: usize = 3;

/// What an edit changed, as far as its words show.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Wording,
    Unclear,
    Story,
}

impl Change {
    pub fn of_swap(word: &str, instead: &str) -> Change {
        if are_synonyms(word, instead) {
            Change::Wording
        } else if TURNS.is_in(word)
            || TURNS.is_in(instead)
            || word.contains(NEGATIONS) != instead.contains(NEGATIONS) && !is_manner(word)
        {
            Change::Story
        } else if word.contains(instead) || is_manner(word) && is_manner(instead) {
            Change::Wording
        } else {
            Change::Unclear
        }
    }

    pub fn of_striking(phrase: &str) -> Change {
        let document = Document::parse(phrase);
        let has = |list| !document.hits(list).is_empty();
        let is_a_deed = has(List::Action) || has_thing(phrase) || phrase.contains(['把', '将', '被']);
        let is_coloured = [List::Marker, List::Hedge, List::Adverb, List::Abstract].into_iter().any(has);
        if has(List::Simile) {
            Change::Wording
        } else if TURNS.is_in(phrase) {
            Change::Story
        } else if DEMEANOUR.start_of(phrase).is_some()
            || has_brief_verb(phrase)
            || SYNONYMS.has(phrase) && !is_a_deed
            || is_coloured && !is_a_deed
        {
            Change::Wording
        } else {
            Change::Unclear
        }
    }
}

/// But for what the two open or end with alike: 身躯 and 身体, 凝视着 and 看着.
fn are_synonyms(one: &str, other: &str) -> bool {
    let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    };
    let start = shared(&mut one.chars().zip(other.chars()));
    let end = shared(&mut one[start..].chars().rev().zip(other[start..].chars().rev()));
    let cores = [one, other].map(|word| &word[start..word.len() - end]);
    SYNONYMS
        .lines()
        .any(|line| [[one, other], cores].iter().any(|pair| pair.iter().all(|w| line.contains(w))))
}

/// 笑了笑, 看一看
fn has_brief_verb(phrase: &str) -> bool {
    let chars = Vec::from_iter(phrase.chars());
    chars.windows(3).any(|three| three[0] == three[2] && matches!(three[1], '了' | '一'))
}

/// It is all one small reaction, such as 顿了顿 or 愣住了.
pub(super) fn is_a_beat(phrase: &str) -> bool {
    let bare = phrase.trim_end_matches('了');
    let is_a_gesture =
        Document::parse(bare).hits(List::Gesture).iter().any(|hit| hit.span.len() == bare.len());
    is_a_gesture || BEATS.has(bare) || phrase.chars().count() == 3 && has_brief_verb(phrase)
}

/// A last sentence that comments or looks at the view, and in which nothing happens.
pub(crate) fn is_a_coda(document: &Document, sentence: &Span) -> bool {
    let hits = |list| document.hits_within(list, sentence);
    let has = |list| !hits(list).is_empty();
    let words = document.slice(sentence).trim();
    let reflects = hits(List::Realisation)
        .iter()
        .any(|hit| document.slice(&hit.span).chars().count() >= LEAST_FRAME_CHARS);
    let is_a_view = SCENERY.start_of(words).is_some() && !has(List::Action) || has(List::Simile);
    reflects
        || [List::Generality, List::Closer, List::StockEnding].into_iter().any(has)
        || is_a_view && !TURNS.is_in(words)
}
