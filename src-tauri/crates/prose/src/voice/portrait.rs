//! A voice in a few lines that a model can write from.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::background::Background;
use super::feature::Feature;
use crate::findings::Habits;
use crate::measure::profile::Profile;
use crate::text::lexicon;
use crate::text::stats::{mean, round};

const MARKS: [(char, &str); 6] =
    [('！', "感叹号"), ('？', "问号"), ('…', "省略号"), ('—', "破折号"), ('；', "分号"), ('、', "顿号")];
const LEAST_DIALOGUE_PERCENT: f64 = 2.0;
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

/// How often the author uses a marker word, and how often a typical book of that length would.
struct WordUse {
    word: &'static str,
    used: f64,
    typical: f64,
}

impl Portrait {
    /// `None` for no chapters.
    pub fn of(author: &Habits) -> Option<Portrait> {
        let chapters: Vec<&Profile> = author.chapters.iter().map(|chapter| &chapter.profile).collect();
        if chapters.is_empty() {
            return None;
        }
        let usual = |feature: Feature| mean(&chapters.iter().map(|c| feature.value(c)).collect::<Vec<_>>());
        let quoted = usual(Feature::Dialogue);
        let unquoted = author.rate(|chapter| chapter.tallies.unquoted_speech_chars) / 10.0;
        let is_unquoted = unquoted > quoted.max(LEAST_DIALOGUE_PERCENT);
        let dialogue_percent = if is_unquoted { quoted + unquoted } else { quoted };
        let shape = Feature::ALL.map(|feature| match feature {
            Feature::Dialogue if is_unquoted => {
                format!("对话约占 {}，多不加引号", feature.amount(dialogue_percent))
            }
            Feature::Dialogue if quoted < LEAST_DIALOGUE_PERCENT => "几乎没有带引号的对话".to_owned(),
            _ => format!("{} {}", feature.label(), feature.amount(usual(feature))),
        });
        let marks = MARKS
            .map(|(mark, name)| format!("{name} {}", round(author.rate(|c| c.profile.counts.uses(mark)), 1)));
        let words = word_uses(author);
        let favoured = listed(words.iter().filter(|word| word.is_favoured()));
        let avoided = listed(words.iter().rev().filter(|word| word.is_avoided()));
        let mut lines = vec![shape.join("，"), format!("每千字的标点：{}", marks.join("，"))];
        for (label, words) in [("常用", &favoured), ("少用或不用", &avoided)] {
            if !words.is_empty() {
                lines.push(format!("{label}：{}", words.join("、")));
            }
        }
        Some(Portrait {
            sentence_length: round(usual(Feature::Sentence), 1),
            clause_length: round(usual(Feature::Clause), 1),
            paragraph_length: round(usual(Feature::Paragraph), 0),
            dialogue_percent: round(dialogue_percent, 0),
            chapter_length: author.chapter_length().unwrap_or_default(),
            favoured,
            avoided,
            lines,
        })
    }
}

impl WordUse {
    /// A word must be used, or missed, this often for it to say anything.
    const LEAST_USES: f64 = 3.0;
    const LEAST_MISSED: f64 = 2.0;
    /// The factors by which its use must be above or below a typical book's.
    const FAVOURED_FACTOR: f64 = 2.0;
    const AVOIDED_FACTOR: f64 = 3.0;

    fn is_favoured(&self) -> bool {
        self.used >= Self::LEAST_USES && self.used >= Self::FAVOURED_FACTOR * self.typical
    }

    fn is_avoided(&self) -> bool {
        self.typical >= Self::LEAST_MISSED && Self::AVOIDED_FACTOR * self.used < self.typical
    }

    /// Roots make a difference in a rare word comparable with one in a common word.
    fn surprise(&self) -> f64 {
        self.used.sqrt() - self.typical.sqrt()
    }
}

fn listed<'w>(words: impl Iterator<Item = &'w WordUse>) -> Vec<String> {
    words.take(LISTED_WORDS).map(|word| word.word.to_owned()).collect()
}

/// From the most favoured to the most avoided.
fn word_uses(author: &Habits) -> Vec<WordUse> {
    let mut counts: HashMap<&str, f64> = HashMap::new();
    for &(word, count) in author.chapters.iter().flat_map(|chapter| &chapter.profile.manner.words) {
        *counts.entry(lexicon::word(word)).or_default() += f64::from(count);
    }
    let thousands = author.chars() as f64 / 1000.0;
    let mut words = Vec::new();
    for (word, rate) in &Background::embedded().word_rates {
        let used = counts.get(word.as_str()).copied().unwrap_or(0.0);
        words.push(WordUse { word, used, typical: f64::from(*rate) * thousands });
    }
    words.sort_by(|a, b| b.surprise().total_cmp(&a.surprise()));
    words
}
