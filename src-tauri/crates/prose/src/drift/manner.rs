//! The shape of a chapter and its marker words. They describe a voice and are no part of its score.

use serde::{Deserialize, Serialize};

use crate::document::Document;
use crate::lexicon::List;
use crate::profile::Profile;
use crate::stats::{ratio, round};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manner {
    letters: usize,
    clauses: usize,
    sentences: usize,
    paragraphs: usize,
    spoken_chars: usize,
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    Clause,
    Sentence,
    Paragraph,
    Dialogue,
}

impl Feature {
    pub const ALL: [Feature; 4] = [Feature::Sentence, Feature::Clause, Feature::Paragraph, Feature::Dialogue];

    pub fn value(self, chapter: &Profile) -> f64 {
        let manner = &chapter.manner;
        match self {
            Feature::Clause => manner.clause_length(),
            Feature::Sentence => ratio(manner.letters as f64, manner.sentences as f64),
            Feature::Paragraph => ratio(chapter.chars as f64, manner.paragraphs as f64),
            Feature::Dialogue => ratio(100.0 * manner.spoken_chars as f64, chapter.chars as f64).min(100.0),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Feature::Clause => "分句平均",
            Feature::Sentence => "句子平均",
            Feature::Paragraph => "段落平均",
            Feature::Dialogue => "对话占",
        }
    }

    pub fn amount(self, value: f64) -> String {
        match self {
            Feature::Clause | Feature::Sentence => format!("{} 字", round(value, 1)),
            Feature::Paragraph => format!("{} 字", round(value, 0)),
            Feature::Dialogue => format!("{}%", round(value, 0)),
        }
    }
}
