//! Who each chapter is, and what the author has said about it: `inkline/books/<book>/contents.json`.

use std::collections::BTreeSet;
use std::ops::Not;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use inkline_prose::chapter_name;
use inkline_prose::document::Document;
use inkline_prose::fingerprint::Fingerprint;
use inkline_prose::text::{clip, stable_hash};
use serde::{Deserialize, Serialize};

use super::days::Days;
use super::layout;
use super::library::Library;
use super::names;
use super::version::{self, FORMAT_VERSION};
use crate::disk::batch::Batch;
use crate::disk::json::{self, Object};
use crate::disk::stamp::Stamp;
use crate::disk::{self, text};
use crate::{Result, limits};

const HEADING_CHARS: usize = 60;
const ID_BITS: u32 = 40;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Contents {
    version: u32,
    /// The book's own.
    pub id: String,
    /// How many ids have been given out.
    pub issued: u32,
    /// In reading order.
    pub chapters: Vec<Entry>,
    /// Chapters whose files are gone. One comes back if its text does.
    pub gone: Vec<Entry>,
    #[serde(skip_serializing_if = "Days::is_empty")]
    pub days: Days,
    #[serde(flatten)]
    unknown: Object,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub id: String,
    pub file: String,
    /// What the book's records call it now.
    pub key: String,
    pub print: Fingerprint,
    /// When its file was created, if that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub born: Option<u64>,
    /// The title in its heading, as last seen.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub heading: String,
    /// The heading was changed later than the file's name, and so gives the title.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub titled_by_heading: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub model_written: bool,
    /// A model may not change it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub locked: bool,
    /// Readers have it. The rest are 存稿.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub published: bool,
    /// Ids of findings and their places.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub dismissed: BTreeSet<String>,
    /// The hash it was imported with, so that its source is known again after the author edits it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub imported: Option<String>,
    /// The title of the volume that it opens.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub volume: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pin: Option<Pin>,
    /// When its text was last replaced by a wholly different one. An older summary is stale.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rewritten_at: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left: Option<Departure>,
}

/// Where an unnumbered chapter stands, when a source or the author has said.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    pub anchor: Anchor,
    pub rank: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Anchor {
    Front,
    After(String),
    End,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Departure {
    pub at: String,
    pub how: Leaving,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Leaving {
    /// Through Inkline.
    Deleted,
    Vanished,
    /// Some file may be it, but which cannot be told.
    Unsure,
}

impl Contents {
    pub fn new(book: &str) -> Contents {
        Contents {
            version: FORMAT_VERSION,
            id: id_from('b', &format!("{book} {}", disk::now())),
            ..Contents::default()
        }
    }

    /// The id goes by the text too: should this file be lost, no other text inherits a chapter's history.
    pub fn identify(&mut self, entry: Entry) -> Entry {
        self.issued += 1;
        Entry { id: id_from('c', &format!("{} {} {}", self.issued, entry.file, entry.print.body)), ..entry }
    }

    pub fn new_entry(&mut self, file: &str, print: Fingerprint) -> Entry {
        self.identify(Entry { file: file.to_owned(), print, ..Entry::default() })
    }

    pub fn entry_for(&mut self, file: &str, text: &str) -> Entry {
        self.identify(Entry::describing(file, text))
    }

    pub fn without_entries(&self) -> Contents {
        let Contents { version, id, issued, days, unknown, .. } = self;
        Contents {
            version: *version,
            id: id.clone(),
            issued: *issued,
            days: days.clone(),
            unknown: unknown.clone(),
            ..Contents::default()
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Entry> {
        self.chapters.iter().chain(&self.gone)
    }

    pub fn entry_mut(&mut self, id: &str) -> Option<&mut Entry> {
        self.chapters.iter_mut().find(|entry| entry.id == id)
    }

    /// Adds `entry` to the gone, under a key that no chapter can take and that reads as no number.
    pub fn bury(&mut self, mut entry: Entry, how: Leaving) {
        let name = chapter_name::number_of_key(&entry.key).map_or_else(
            || entry.key.replace(['第', '章', '回', ' ', '-', '_', '.'], ""),
            |number| number.to_string(),
        );
        let is_taken = |key: &str| self.gone.iter().any(|gone| gone.key == key);
        entry.key = names::first_free(
            &format!("已删的章（{name}）"),
            |nth| format!("已删的章（{name}之{nth}）"),
            is_taken,
        );
        entry.left = Some(Departure { at: disk::now(), how });
        self.gone.push(entry);
    }
}

impl Entry {
    /// For a file that is about to be written. It has no id yet.
    pub fn describing(file: &str, text: &str) -> Entry {
        let document = Document::parse(text);
        let heading = Entry::title_in(document.heading.unwrap_or_default());
        let volume = Document::volume_of(text).map(|title| clip(title, HEADING_CHARS));
        Entry {
            file: file.to_owned(),
            print: Fingerprint::of(&document),
            heading,
            volume,
            ..Entry::default()
        }
    }

    pub fn title_in(heading: &str) -> String {
        clip(chapter_name::title_in_heading(heading), HEADING_CHARS)
    }

    /// Records that its text is now the one with `print`. An emptied file may yet get its text back.
    pub fn retake(&mut self, print: &Fingerprint) {
        if self.print.is_distinctive() && print.is_distinctive() && self.print.shared_with(print) == 0 {
            self.rewritten_at = Some(disk::now());
        }
        if print.body != 0 {
            self.print.clone_from(print);
        }
    }
}

fn id_from(kind: char, seed: &str) -> String {
    format!("{kind}{:010x}", stable_hash(seed) >> (64 - ID_BITS))
}

/// The file last read, which is parsed again only when it has changed.
struct Loaded {
    path: PathBuf,
    /// Absent while the stamp is too new to go by.
    stamp: Option<Stamp>,
    hash: u64,
    contents: Arc<Contents>,
}

static LAST: Mutex<Option<Loaded>> = Mutex::new(None);

/// `None` for a book that has never been opened.
pub fn load(library: &Library, book: &str) -> Result<Option<Arc<Contents>>> {
    let path = library.path(layout::contents(book))?;
    let Ok(stamp) = Stamp::of(&path) else { return Ok(None) };
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    let known = last.as_ref().filter(|known| known.path == path);
    if let Some(known) = known.filter(|known| known.stamp == Some(stamp)) {
        return Ok(Some(known.contents.clone()));
    }
    let settled = Some(stamp).filter(Stamp::is_settled);
    let bytes = text::read_bytes(&path, limits::DATA_FILE_BYTES)?;
    let hash = stable_hash(&bytes);
    let contents = match known.filter(|known| known.hash == hash) {
        Some(known) => known.contents.clone(),
        None => Arc::new(parse(&bytes, &path)?),
    };
    *last = Some(Loaded { path, stamp: settled, hash, contents: contents.clone() });
    Ok(Some(contents))
}

fn parse(bytes: &[u8], path: &Path) -> Result<Contents> {
    let contents: Contents = json::parse(bytes, path)?;
    version::require_known(contents.version, path).map(|()| contents)
}

/// `contents` must stem from what was read while the batch's writer was held.
pub fn save(
    library: &Library,
    book: &str,
    contents: impl Into<Arc<Contents>>,
    batch: &mut Batch,
) -> Result<()> {
    let contents = contents.into();
    let bytes = serde_json::to_vec(&contents).expect("its keys are strings");
    let path = library.path(layout::contents(book))?;
    let hash = stable_hash(&bytes);
    *LAST.lock().unwrap_or_else(PoisonError::into_inner) =
        Some(Loaded { path: path.clone(), stamp: None, hash, contents });
    batch.write(path, bytes)
}
