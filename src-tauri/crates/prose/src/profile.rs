//! Everything about one chapter that a baseline needs, small enough to cache for a whole book.

use serde::{Deserialize, Serialize};

use crate::anchors::Stock;
use crate::audit::Tallies;
use crate::document::Document;
use crate::drift::{Background, Counts, Manner};
use crate::lexicon;
use crate::metrics::{self, Metrics};

/// Shorter chapters take no part in a baseline.
pub const MIN_MEASURABLE_CHARS: usize = 40;

/// Raise this with any change to how a profile is computed.
const REVISION: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub chars: usize,
    pub metrics: Metrics,
    pub stock: Stock,
    pub tallies: Tallies,
    pub counts: Counts,
    pub manner: Manner,
}

impl Profile {
    pub fn of(document: &Document) -> Profile {
        Profile::against(document, Background::embedded())
    }

    pub fn against(document: &Document, background: &Background) -> Profile {
        Profile {
            counts: background.count(&document.text),
            manner: Manner::of(document),
            chars: document.chars,
            metrics: metrics::measure(document),
            stock: Stock::of(document),
            tallies: Tallies::of(document),
        }
    }

    pub fn is_measurable(&self) -> bool {
        self.chars >= MIN_MEASURABLE_CHARS
    }

    /// Stored profiles are valid only while this stays the same.
    pub fn fingerprint() -> u64 {
        lexicon::fingerprint() ^ Background::fingerprint() ^ REVISION
    }
}
