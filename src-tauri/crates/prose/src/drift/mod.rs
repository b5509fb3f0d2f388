//! Whether a text is in an author's voice, and where a book left it. docs/accuracy.md has the method.

mod background;
mod centre;
mod manner;
mod mixture;
pub mod portrait;
mod reasons;
pub mod timeline;
pub mod trend;
mod voice;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

pub use background::{Background, Counts, Point, is_counted};
pub use manner::Manner;
pub use voice::{THRESHOLD, Voice};

use crate::document::Document;
use crate::profile::Profile;
use crate::stats::round;
use crate::text::clip;

/// Below these a verdict is wrong too often to give.
pub const LEAST_TEXT_CHARS: usize = 450;
pub const LEAST_BASELINE_CHAPTERS: usize = 3;
const LEAST_BASELINE_CHARS: usize = 1500;
/// From here to the threshold an author's own chapters and a near neighbour's overlap.
const BORDERLINE: f64 = 0.88;
const PASSAGE_CHARS: usize = 260;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    InStyle,
    Drifted,
    Unsure,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    TextTooShort,
    BaselineTooSmall,
    Borderline,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Drift {
    pub verdict: Verdict,
    /// 0 is as like the baseline as its own chapters are. It is also 0 where nothing can be compared.
    pub score: f64,
    pub threshold: f64,
    pub unsure_because: Option<Doubt>,
    pub summary: String,
    pub reasons: Vec<String>,
    pub passages: Vec<Passage>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Passage {
    pub line: usize,
    pub line_end: usize,
    pub quote: String,
}

impl Voice<'_> {
    pub fn verdict(&self, chars: usize, score: f64) -> (Verdict, Option<Doubt>) {
        let baseline_chars: usize = self.chapters.iter().map(|chapter| chapter.chars).sum();
        // The less there is to go on, the further past the threshold a score must be.
        let margin = match (self.chapters.len(), chars) {
            (..5, _) | (_, ..800) => 0.15,
            (..8, _) | (_, ..1500) => 0.06,
            _ => 0.0,
        };
        let doubt = match score {
            _ if self.chapters.len() < LEAST_BASELINE_CHAPTERS || baseline_chars < LEAST_BASELINE_CHARS => {
                Doubt::BaselineTooSmall
            }
            _ if chars < LEAST_TEXT_CHARS => Doubt::TextTooShort,
            _ if score > THRESHOLD + margin => return (Verdict::Drifted, None),
            BORDERLINE.. => Doubt::Borderline,
            _ => return (Verdict::InStyle, None),
        };
        (Verdict::Unsure, Some(doubt))
    }

    pub fn judge(&self, document: &Document, profile: &Profile) -> Drift {
        let score = self.score(&self.background.locate(&profile.counts));
        let (verdict, doubt) = self.verdict(profile.chars, score);
        let summary = match (verdict, doubt) {
            (Verdict::InStyle, _) => "符合你的文风".to_owned(),
            (Verdict::Drifted, _) => "偏离了你的文风".to_owned(),
            (_, Some(Doubt::BaselineTooSmall)) => {
                format!(
                    "基线太小，暂不判定：至少要 {LEAST_BASELINE_CHAPTERS} 章、合计 {LEAST_BASELINE_CHARS} 字"
                )
            }
            (_, Some(Doubt::TextTooShort)) => format!("文字太短，暂不判定：至少要 {LEAST_TEXT_CHARS} 字"),
            _ => "接近分界线，还不能断定偏离".to_owned(),
        };
        let strays = verdict == Verdict::Drifted || doubt == Some(Doubt::Borderline);
        Drift {
            verdict,
            score,
            threshold: THRESHOLD,
            unsure_because: doubt,
            summary,
            reasons: self.reasons(profile),
            passages: if strays { self.furthest_passages(document) } else { Vec::new() },
        }
    }

    fn furthest_passages(&self, document: &Document) -> Vec<Passage> {
        let mut chars = 0;
        let windows = document.paragraphs.split_inclusive(|paragraph| {
            chars += paragraph.chars;
            chars >= PASSAGE_CHARS && std::mem::take(&mut chars) > 0
        });
        let mut scored: Vec<(f64, Passage)> = windows
            .filter(|window| {
                window.iter().map(|paragraph| paragraph.chars).sum::<usize>() >= PASSAGE_CHARS / 2
            })
            .map(|window| {
                let (first, last) = (&window[0], &window[window.len() - 1]);
                let counts = self.background.count(&document.text[first.span.start..last.span.end]);
                let passage =
                    Passage { line: first.line, line_end: last.line, quote: clip(first.source, 30) };
                (round(self.score(&self.background.locate(&counts)), 2), passage)
            })
            .collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().take(2).map(|(_, passage)| passage).collect()
    }
}
