//! The features of a chapter's shape that a voice is described by.

use crate::measure::profile::Profile;
use crate::text::stats::{ratio, round};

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
