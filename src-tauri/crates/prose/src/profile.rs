//! Everything about one chapter that a baseline needs, small enough to cache for a whole book.

use serde::{Deserialize, Serialize};

use crate::audit::Tallies;
use crate::document::Document;
use crate::drift::{Counts, Manner, Units};
use crate::lexicon;
use crate::metrics::{self, Metrics};

/// Shorter chapters take no part in a baseline.
pub const MIN_MEASURABLE_CHARS: usize = 40;

/// Raise this with any change to how a profile is computed.
const REVISION: u64 = 7;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub chars: usize,
    pub metrics: Metrics,
    pub tallies: Tallies,
    pub counts: Counts,
    pub manner: Manner,
}

impl Profile {
    pub fn of(document: &Document) -> Profile {
        Profile {
            counts: Counts::of(&document.text),
            manner: Manner::of(document),
            chars: document.chars,
            metrics: metrics::measure(document),
            tallies: Tallies::of(document),
        }
    }

    pub fn is_measurable(&self) -> bool {
        self.chars >= MIN_MEASURABLE_CHARS
    }

    /// Stored profiles are valid only while this stays the same.
    pub fn fingerprint() -> u64 {
        lexicon::fingerprint() ^ Units::fingerprint() ^ REVISION
    }
}
