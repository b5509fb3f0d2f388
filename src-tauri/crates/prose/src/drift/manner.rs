//! The habits of a chapter that can be put into words. They explain a score and are no part of it.

use serde::{Deserialize, Serialize};

use super::Background;
use crate::document::Document;
use crate::lexicon::List;
use crate::profile::Profile;
use crate::stats::{per_thousand, ratio, round};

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
            spoken_chars: document.dialogue.iter().map(|speech| document.slice(speech).chars().count()).sum(),
            words: used.chunk_by(|a, b| a == b).map(|uses| (uses[0], uses.len() as u16)).collect(),
        }
    }

    pub fn clause_length(&self) -> f64 {
        ratio(self.letters as f64, self.clauses as f64)
    }

    pub(super) fn uses_of(&self, word: u16) -> usize {
        self.words.binary_search_by_key(&word, |&(word, _)| word).map_or(0, |at| self.words[at].1.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    Clause,
    Sentence,
    Paragraph,
    Dialogue,
    /// A punctuation mark or a particle, with its name.
    Mark(char, &'static str),
}

pub const SHAPE: [Feature; 4] = [Feature::Sentence, Feature::Clause, Feature::Paragraph, Feature::Dialogue];

pub const PUNCTUATION: [Feature; 6] = [
    Feature::Mark('！', "感叹号"),
    Feature::Mark('？', "问号"),
    Feature::Mark('…', "省略号"),
    Feature::Mark('—', "破折号"),
    Feature::Mark('；', "分号"),
    Feature::Mark('、', "顿号"),
];

pub const PARTICLES: [Feature; 10] = [
    Feature::Mark('的', "「的」"),
    Feature::Mark('了', "「了」"),
    Feature::Mark('着', "「着」"),
    Feature::Mark('便', "「便」"),
    Feature::Mark('却', "「却」"),
    Feature::Mark('但', "「但」"),
    Feature::Mark('很', "「很」"),
    Feature::Mark('也', "「也」"),
    Feature::Mark('又', "「又」"),
    Feature::Mark('呢', "「呢」"),
];

impl Feature {
    pub fn value(self, chapter: &Profile, background: &Background) -> f64 {
        let manner = &chapter.manner;
        match self {
            Feature::Clause => manner.clause_length(),
            Feature::Sentence => ratio(manner.letters as f64, manner.sentences as f64),
            Feature::Paragraph => ratio(chapter.chars as f64, manner.paragraphs as f64),
            Feature::Dialogue => ratio(100.0 * manner.spoken_chars as f64, chapter.chars as f64).min(100.0),
            Feature::Mark(mark, _) => per_thousand(
                background.slot(mark).map_or(0, |slot| chapter.counts.each[slot].into()),
                chapter.chars,
            ),
        }
    }

    pub fn label(self) -> String {
        match self {
            Feature::Clause => "分句平均".into(),
            Feature::Sentence => "句子平均".into(),
            Feature::Paragraph => "段落平均".into(),
            Feature::Dialogue => "对话占".into(),
            Feature::Mark(_, name) => format!("{name}每千字"),
        }
    }

    pub fn amount(self, value: f64) -> String {
        match self {
            Feature::Clause | Feature::Sentence => format!("{} 字", round(value, 1)),
            Feature::Paragraph => format!("{} 字", round(value, 0)),
            Feature::Dialogue => format!("{}%", round(value, 0)),
            Feature::Mark(..) => format!("{} 个", round(value, 1)),
        }
    }
}
