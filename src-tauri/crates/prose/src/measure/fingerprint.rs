//! Knows a chapter's text again under another name, also after it has been edited.
//!
//! Fingerprints are stored, so changing how they are taken makes every chapter look rewritten.

use serde::{Deserialize, Serialize};

use crate::text::document::Document;
use crate::text::{is_letter, stable_hash};

/// Two chapters of one book all but never share this many letters in a row.
const PHRASE_LETTERS: usize = 7;
pub const SAMPLE_SIZE: usize = 16;
const HASH_BITS: u32 = 28;

/// The heading, the encoding, line ends and indents leave no trace in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// The hash of the whole body; 0 for an empty one.
    pub body: u64,
    /// The hash of its first phrase.
    pub opening: u32,
    /// The lowest hashes of all its phrases, in order: like texts pick the same ones.
    pub sample: Vec<u32>,
    /// Its 字数. One that was stored without it has 0.
    #[serde(default)]
    pub chars: usize,
}

impl Fingerprint {
    pub fn of(document: &Document) -> Fingerprint {
        // What counts as markup differs by file and by release, and a chapter stays the same chapter.
        let as_typed = document.as_typed();
        let document = as_typed.as_ref().unwrap_or(document);
        let mut letters = Vec::with_capacity(document.chars);
        letters.extend(document.text.chars().filter(|&c| is_letter(c)).map(two_bytes));
        let phrases = letters.array_windows::<PHRASE_LETTERS>();
        let hashes = phrases.map(|phrase| (stable_hash(phrase.as_flattened()) >> (64 - HASH_BITS)) as u32);
        let mut sample: Vec<u32> = Vec::with_capacity(SAMPLE_SIZE + 1);
        for hash in hashes.clone() {
            let is_low = sample.get(SAMPLE_SIZE - 1).is_none_or(|&highest| hash < highest);
            if is_low && let Err(at) = sample.binary_search(&hash) {
                sample.insert(at, hash);
                sample.truncate(SAMPLE_SIZE);
            }
        }
        let body = hash_of_body(document);
        Fingerprint { body, opening: hashes.take(1).sum(), sample, chars: document.chars }
    }

    /// [`Fingerprint::body`], without the cost of the rest.
    pub fn body_of(document: &Document) -> u64 {
        hash_of_body(document.as_typed().as_ref().unwrap_or(document))
    }

    /// A chapter of a few words could grow into any other.
    pub fn is_distinctive(&self) -> bool {
        self.sample.len() == SAMPLE_SIZE
    }

    /// From 0 to [`SAMPLE_SIZE`] + 1.
    pub fn shared_with(&self, other: &Fingerprint) -> usize {
        let opens_alike = !self.sample.is_empty() && self.opening == other.opening;
        self.sample.iter().filter(|hash| other.sample.contains(hash)).count() + usize::from(opens_alike)
    }
}

fn hash_of_body(document: &Document) -> u64 {
    if document.text.is_empty() { 0 } else { stable_hash(&document.text) }
}

fn two_bytes(letter: char) -> [u8; 2] {
    (letter as u16).to_le_bytes()
}
