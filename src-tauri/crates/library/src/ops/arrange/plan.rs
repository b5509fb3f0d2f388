//! A book as it is to be.

use std::path::PathBuf;

use super::handover::Handover;
use crate::store::chapters::ChapterText;
use crate::store::contents::Entry;
use crate::store::history::Authorship;
use crate::sync::kept_records::KeptRecord;

#[derive(Default)]
pub struct Plan {
    pub summary: String,
    /// In the order wanted. A chapter of the book that is not among them is deleted.
    pub slots: Vec<Slot>,
    /// The id of the chapter acted on.
    pub subject: Option<String>,
    /// How many ids the book has then given out.
    pub issued: u32,
    /// Characters that it writes anew.
    pub written: usize,
    pub handover: Option<Handover>,
    pub undoing: Option<Undoing>,
}

/// The saved step that the plan takes back.
pub struct Undoing {
    pub path: PathBuf,
    pub records: Vec<KeptRecord>,
}

pub struct Slot {
    /// With the file that it is to have.
    pub entry: Entry,
    pub source: Source,
    /// The heading that it is to have, if that is another.
    pub heading: Option<String>,
    /// The text that it is to have, if that is another.
    pub text: Option<(ChapterText, Authorship)>,
}

pub enum Source {
    /// Its place among the book's chapters now.
    Book(usize),
    New,
    Trash {
        entry: PathBuf,
        file: PathBuf,
    },
}
