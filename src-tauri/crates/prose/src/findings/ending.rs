//! How a chapter ends once it has left the scene, and how its paragraphs do.

use crate::text::Span;
use crate::text::document::{Document, Sentence};
use crate::text::lexicon::List;

const MOST_SENTENCES: usize = 4;
const MOST_LETTERS: usize = 70;
/// This many actions and objects in one sentence make it part of a scene.
const SCENE_WORDS: usize = 3;
/// A last sentence no longer than this is set there to be noticed.
const POINTED_LETTERS: usize = 16;

/// A chapter's paragraphs that end in narration, and how many of them close in each pointed way.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Closings {
    pub paragraphs: usize,
    /// On a general truth or a realisation.
    pub epigrams: usize,
    /// On a thing, with nobody doing anything to it.
    pub tokens: usize,
}

impl Closings {
    pub fn of(document: &Document) -> Closings {
        let mut closings = Closings::default();
        for paragraph in &document.paragraphs {
            let Some(last) =
                document.sentences[paragraph.sentences.clone()].last().filter(|last| !last.spoken)
            else {
                continue;
            };
            let has = |list| !document.hits_within(list, &last.span).is_empty();
            closings.paragraphs += 1;
            closings.epigrams += usize::from(has(List::Generality) || has(List::Realisation));
            closings.tokens +=
                usize::from(last.letters <= POINTED_LETTERS && has(List::Object) && !has(List::Action));
        }
        closings
    }
}

/// The closing sentences of narration, in order. They end at speech, or at something concrete being done.
pub fn closing_sentences(document: &Document) -> Vec<Span> {
    let mut closing = Vec::new();
    let mut letters = 0;
    for sentence in document.sentences.iter().rev().take(MOST_SENTENCES) {
        if letters >= MOST_LETTERS || is_scene(document, sentence) {
            break;
        }
        letters += sentence.letters;
        closing.insert(0, sentence.span.clone());
    }
    closing
}

/// A line set off by itself is meant to be the last word. The tail of a long paragraph may be plain narration.
pub fn stands_apart(document: &Document, sentences: &[Span]) -> bool {
    sentences.iter().any(|sentence| document.paragraph_at(sentence.start).chars <= MOST_LETTERS)
}

fn is_scene(document: &Document, sentence: &Sentence) -> bool {
    let count = |list| document.hits_within(list, &sentence.span).len();
    let is_concrete = count(List::Object) > 0 && count(List::Action) + count(List::Object) >= SCENE_WORDS;
    let comments = count(List::Realisation) + count(List::StockEnding) + count(List::Closer) > 0;
    document.has_speech(&sentence.span) || is_concrete && !comments
}
