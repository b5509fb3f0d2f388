//! The shape of a chapter and its marker words. They describe a voice and are no part of its score.

use serde::{Deserialize, Serialize};

use crate::text::document::Document;
use crate::text::lexicon::List;
use crate::text::stats::ratio;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manner {
    pub(crate) letters: usize,
    clauses: usize,
    pub(crate) sentences: usize,
    pub(crate) paragraphs: usize,
    pub(crate) spoken_chars: usize,
    /// Each marker word used, with its count, by word.
    pub words: Vec<(u16, u16)>,
}

impl Manner {
    pub fn of(document: &Document) -> Manner {
        let mut used: Vec<u16> = document.hits(List::Marker).iter().map(|hit| hit.word).collect();
        used.sort_unstable();
        Manner {
            letters: document.sentences.iter().map(|sentence| sentence.letters).sum(),
            clauses: document.sentences.iter().map(|sentence| sentence.clauses).sum(),
            sentences: document.sentences.len(),
            paragraphs: document.paragraphs.len(),
            spoken_chars: document.spoken_chars(),
            words: used.chunk_by(|a, b| a == b).map(|uses| (uses[0], uses.len() as u16)).collect(),
        }
    }

    pub fn clause_length(&self) -> f64 {
        ratio(self.letters as f64, self.clauses as f64)
    }
}
