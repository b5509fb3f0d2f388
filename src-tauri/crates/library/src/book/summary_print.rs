//! What a summary keeps of the text that it was written for, so that it is known when that text has gone.

use inkline_prose::measure::fingerprint::{Fingerprint, SAMPLE_SIZE};

use super::toc::Chapter;
use super::view::Book;
use crate::Object;
use crate::disk::hash::Hash;

pub const FIELD: &str = "print";
const BODY_FIGURES: usize = 16;
const PHRASE_FIGURES: usize = 7;

/// The hash of the body, and then of its sampled phrases, in hexadecimal.
pub fn spell(print: &Fingerprint) -> String {
    let phrases: String = print.sample.iter().map(|phrase| format!("{phrase:07x}")).collect();
    format!("{}{phrases}", Hash(print.body))
}

/// For a summary that is known to be of a text that has gone.
pub fn of_no_text() -> String {
    "0".repeat(BODY_FIGURES + SAMPLE_SIZE * PHRASE_FIGURES)
}

fn spelt(summary: &Object) -> &str {
    summary.get(FIELD).and_then(|spelt| spelt.as_str()).unwrap_or_default()
}

/// The hash of the body that the stored summary is of.
pub fn body(summary: &Object) -> Option<Hash> {
    Hash::parse(spelt(summary).get(..BODY_FIGURES)?)
}

/// Whether the chapter has no phrase left of the text that the stored summary is of.
pub fn is_wholly_rewritten(book: &Book, summary: &Object, chapter: &Chapter) -> bool {
    let Some(phrases) = spelt(summary).get(BODY_FIGURES..) else { return false };
    if phrases.len() < SAMPLE_SIZE * PHRASE_FIGURES {
        return false;
    }
    let is_kept = |phrase: &u32| {
        phrases.as_bytes().chunks(PHRASE_FIGURES).any(|own| own == format!("{phrase:07x}").as_bytes())
    };
    book.print(chapter).is_some_and(|print| print.is_distinctive() && !print.sample.iter().any(is_kept))
}
