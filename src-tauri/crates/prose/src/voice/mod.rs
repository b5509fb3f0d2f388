//! Whether a text is in an author's voice, and where a book left it. docs/accuracy.md has the method.

pub mod anchors;
mod background;
mod baseline;
mod distance;
mod feature;
mod mixture;
pub mod onset;
mod passages;
mod people;
pub mod portrait;
mod reasons;
pub mod traits;
pub mod trend;
mod vector;
mod verdict;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

pub use background::{Background, Limits, StoryDirection};
pub use baseline::{Baseline, Numbered};
pub use distance::{Distances, Voice};
pub use passages::Passage;
pub use people::PLAINLY_A_PERSONS;
pub use reasons::Reason;
pub use verdict::{Basis, Doubt, Standing, THRESHOLD, Verdict};
pub use verdict::{LEAST_BASELINE_CHAPTERS, LEAST_BASELINE_CHARS, LEAST_TEXT_CHARS};

use crate::findings::AuditedProfile;
use crate::findings::Habits;
use crate::text::document::Document;
use crate::voice::anchors::Pool;

/// A verdict with all that explains it.
#[derive(Clone, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Drift {
    #[serde(flatten)]
    pub standing: Standing,
    pub basis: Basis,
    pub threshold: f64,
    pub summary: String,
    /// What the text was measured against, in words.
    pub reference: String,
    /// None for a text that is in style: they would only invite needless edits.
    pub reasons: Vec<String>,
    /// The same reasons, each with its lines and a passage of the author's.
    pub habits: Vec<Reason>,
    pub passages: Vec<Passage>,
}

/// What is known of the author, for judging one text.
pub struct Author<'a> {
    pub voice: &'a Voice<'a>,
    pub habits: &'a Habits<'a>,
    pub pool: &'a Pool<'a>,
    /// Which chapters all this comes from, in words.
    pub reference: &'a str,
}

impl Drift {
    pub fn of(document: &Document, audited_profile: &AuditedProfile, author: &Author) -> Drift {
        let standing = author.voice.standing(&audited_profile.profile);
        let mut summary = standing.summary(author.voice.basis);
        let mut passages = Vec::new();
        let mut habits = Vec::new();
        if standing.is_judged() {
            passages = author.voice.passages(document, standing.strays());
        }
        if standing.strays() {
            habits = author.voice.reasons(document, audited_profile, author.habits, author.pool);
        } else if !passages.is_empty() {
            summary = format!("整体{summary}，但有 {} 处不像你写的", passages.len());
        }
        Drift {
            standing,
            basis: author.voice.basis,
            threshold: THRESHOLD,
            summary,
            reference: author.reference.to_owned(),
            reasons: habits.iter().map(Reason::sentence).collect(),
            habits,
            passages,
        }
    }
}
