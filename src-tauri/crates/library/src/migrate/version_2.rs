//! Format version 2 had ids and fingerprints in `contents.json`, and a last good copy of each record.

use std::collections::HashMap;
use std::path::PathBuf;

use inkline_prose::measure::fingerprint::Fingerprint;
use serde::Deserialize;

use crate::book::contents::{Entry, Marks};
use crate::book::layout;
use crate::book::toc::GONE;
use crate::disk::format;
use crate::disk::hash::Hash;
use crate::disk::json::{self, Object};
use crate::log::authorship::Authorship;
use crate::log::state::{ChapterState, Departure};
use crate::{BookHandle, Result};
use serde::de::DeserializeOwned;

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldContents {
    version: u32,
    chapters: Vec<OldEntry>,
    gone: Vec<OldEntry>,
    #[serde(flatten)]
    fields: Object,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct OldEntry {
    id: String,
    file: String,
    key: String,
    print: Fingerprint,
    heading: String,
    titled_by_heading: bool,
    model_written: bool,
    rewritten_at: Option<String>,
    left: Option<Departure>,
    #[serde(flatten)]
    marks: Marks,
}

#[derive(Default)]
pub struct OldBook {
    pub entries: Vec<Entry>,
    /// The book's id, each day's count of words, and keys that we do not know.
    pub fields: Object,
    /// By id.
    pub prints: HashMap<String, Fingerprint>,
    /// When each chapter that was wholly rewritten last was. An older summary is stale.
    pub rewritten_at: HashMap<String, String>,
}

pub fn good_copy(book: &str, name: &str) -> PathBuf {
    layout::own_folder(book).join("good").join(name)
}

/// Texts that were taken out of planning files, and unsaved drafts of them: `<title>-<hash>.md`.
pub fn planning_copies(book: &str) -> PathBuf {
    layout::own_folder(book).join("planning")
}

/// What the log takes the place of, once it has all that they held.
pub fn replaced_folders(book: &str) -> [PathBuf; 4] {
    ["good", "planning", "undo", "replaced"].map(|name| layout::own_folder(book).join(name))
}

/// `None` for a book that version 2 never opened.
pub fn read(book: &BookHandle) -> Result<Option<OldBook>> {
    let path = book.path(layout::contents)?;
    let stored: Option<OldContents> = read_or_good(book, layout::contents, "contents")?;
    let Some(OldContents { version, chapters, gone, mut fields }) = stored else { return Ok(None) };
    format::require_known(version, &path)?;
    fields.shift_remove("issued");
    let mut old = OldBook { fields, ..OldBook::default() };
    for entry in chapters.into_iter().chain(gone) {
        let was = entry.key.strip_prefix(GONE).unwrap_or(&entry.key).trim_matches(['（', '）']).to_owned();
        let state = ChapterState {
            file: entry.file,
            body: Hash(entry.print.body),
            chars: entry.print.chars,
            heading: entry.heading,
            titled_by_heading: entry.titled_by_heading,
            authorship: Authorship::Whole(entry.model_written),
            left: entry.left.map(|left| Box::new(Departure { was, ..left })),
            ..ChapterState::default()
        };
        let marks =
            Marks { locked_by_publishing: entry.marks.locked && entry.marks.published, ..entry.marks };
        old.rewritten_at.extend(entry.rewritten_at.map(|at| (entry.id.clone(), at)));
        old.prints.insert(entry.id.clone(), entry.print);
        old.entries.push(Entry { id: entry.id, state, marks });
    }
    Ok(Some(old))
}

/// One that is lost or damaged is read from its last good copy, which goes by `name`.
pub fn read_or_good<T: DeserializeOwned>(
    book: &BookHandle,
    place: layout::BookPath,
    name: &str,
) -> Result<Option<T>> {
    let good = || json::read(&book.library.root.join(good_copy(&book.name, name))).ok().flatten();
    match json::read(&book.path(place)?) {
        Ok(stored) => Ok(stored.or_else(good)),
        Err(error) if error.code == crate::Code::Damaged => good().map(Some).ok_or(error),
        Err(error) => Err(error),
    }
}
