//! What is measured in a chapter: a little in every chapter of a book, and more in the few that need it.

use serde::{Deserialize, Serialize};

use crate::measure::manner::Manner;
use crate::measure::metrics::{self, Metrics};
use crate::measure::units::{Counts, Units};
use crate::text::document::Document;
use crate::text::lexicon;

/// Shorter chapters take no part in a baseline.
pub const MIN_MEASURABLE_CHARS: usize = 40;

/// Raise this with any change to how a profile is computed.
const REVISION: u64 = 10;

/// What is measured in every chapter of a book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measures {
    pub chars: usize,
    pub metrics: Metrics,
}

/// Enough for a verdict, and small enough to cache for a whole book.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub chars: usize,
    pub metrics: Metrics,
    pub counts: Counts,
    pub manner: Manner,
}

impl Measures {
    pub fn of(document: &Document) -> Measures {
        Measures { chars: document.chars, metrics: metrics::measure(document) }
    }

    pub fn is_measurable(&self) -> bool {
        self.chars >= MIN_MEASURABLE_CHARS
    }
}

impl Profile {
    pub fn of(document: &Document) -> Profile {
        Profile {
            counts: Counts::of(&document.text),
            manner: Manner::of(document),
            chars: document.chars,
            metrics: metrics::measure(document),
        }
    }

    pub fn measures(&self) -> Measures {
        Measures { chars: self.chars, metrics: self.metrics }
    }

    pub fn is_measurable(&self) -> bool {
        self.measures().is_measurable()
    }

    /// Stored profiles are valid only while this stays the same.
    pub fn fingerprint() -> u64 {
        lexicon::fingerprint() ^ Units::fingerprint() ^ REVISION
    }
}
