//! A voice in a few lines that a model can write from.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::Voice;
use super::manner::{Feature, PUNCTUATION, SHAPE};
use crate::lexicon;
use crate::stats::{mean, percentile, round};

const LISTED_WORDS: usize = 10;

#[derive(Clone, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Portrait {
    pub sentence_length: f64,
    pub clause_length: f64,
    pub paragraph_length: f64,
    pub dialogue_percent: f64,
    pub chapter_length: usize,
    pub favoured: Vec<String>,
    pub avoided: Vec<String>,
    /// All of it in words.
    pub lines: Vec<String>,
}

impl Voice<'_> {
    pub fn portrait(&self) -> Portrait {
        let usual = |feature: Feature| {
            mean(&self.chapters.iter().map(|c| feature.value(c, self.background)).collect::<Vec<_>>())
        };
        let shape = SHAPE.map(|feature| format!("{} {}", feature.label(), feature.amount(usual(feature))));
        let marks = PUNCTUATION
            .map(|mark| format!("{} {}", mark.label().trim_end_matches("每千字"), round(usual(mark), 1)));
        let (favoured, avoided) = self.telling_words();
        let listed = |label: &str, words: &[String]| {
            (!words.is_empty()).then(|| format!("{label}：{}", words.join("、")))
        };
        let lines = [
            Some(shape.join("，")),
            Some(format!("每千字的标点：{}", marks.join("，"))),
            listed("常用", &favoured),
            listed("少用或不用", &avoided),
        ];
        Portrait {
            sentence_length: round(usual(Feature::Sentence), 1),
            clause_length: round(usual(Feature::Clause), 1),
            paragraph_length: round(usual(Feature::Paragraph), 0),
            dialogue_percent: round(usual(Feature::Dialogue), 0),
            chapter_length: percentile(self.chapters.iter().map(|chapter| chapter.chars as f64), 50.0)
                as usize,
            lines: lines.into_iter().flatten().collect(),
            favoured,
            avoided,
        }
    }

    /// The words used at least twice as often as in a typical book, and under a third as often.
    fn telling_words(&self) -> (Vec<String>, Vec<String>) {
        let mut counts: HashMap<&str, f64> = HashMap::new();
        for &(word, count) in self.chapters.iter().flat_map(|chapter| &chapter.manner.words) {
            *counts.entry(lexicon::word(word)).or_default() += f64::from(count);
        }
        let thousands = self.chapters.iter().map(|chapter| chapter.chars as f64).sum::<f64>() / 1000.0;
        let with_counts = |(word, rate): &(String, f32)| {
            (word.clone(), counts.get(word.as_str()).copied().unwrap_or(0.0), f64::from(*rate) * thousands)
        };
        let mut words: Vec<(String, f64, f64)> = self.background.word_rates.iter().map(with_counts).collect();
        words.sort_by(|a, b| (b.1.sqrt() - b.2.sqrt()).total_cmp(&(a.1.sqrt() - a.2.sqrt())));
        let favoured = words.iter().filter(|(_, used, typical)| *used >= 3.0 && *used >= 2.0 * typical);
        let avoided =
            words.iter().rev().filter(|(_, used, typical)| *typical >= 2.0 && *used * 3.0 < *typical);
        (
            favoured.take(LISTED_WORDS).map(|word| word.0.clone()).collect(),
            avoided.take(LISTED_WORDS).map(|word| word.0.clone()).collect(),
        )
    }
}
