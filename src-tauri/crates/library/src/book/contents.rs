//! Who each chapter is, and what the author has said about it: `contents.json`.

use std::collections::BTreeSet;
use std::ops::Not;
use std::path::Path;
use std::sync::Arc;

use inkline_prose::text::markup::Bounds;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Result;
use crate::disk::format::{self, FORMAT_VERSION};
use crate::disk::hash::Hash;
use crate::disk::json::{self, Object};
use crate::log::index::Seen;
use crate::log::rows::Rows;
use crate::log::state::ChapterState;
use crate::records::row_file::OWN_FIELDS;

/// The kind under which the log has each chapter's marks, and the book's own fields.
pub const MARKS: &str = "marks";

const ID_BITS: u32 = 40;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Contents {
    version: u32,
    #[serde(default)]
    pub seen: Seen,
    /// In reading order.
    pub chapters: Vec<Arc<Entry>>,
    /// Chapters whose files are gone. One comes back if its text does.
    #[serde(default)]
    pub gone: Vec<Arc<Entry>>,
    /// The book's `id`, and keys that we do not know.
    #[serde(flatten)]
    pub fields: Object,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    #[serde(flatten)]
    pub state: ChapterState,
    #[serde(flatten)]
    pub marks: Marks,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Marks {
    /// A model may not change it.
    #[serde(skip_serializing_if = "Not::not")]
    pub locked: bool,
    /// Readers have it. The rest are 存稿.
    #[serde(skip_serializing_if = "Not::not")]
    pub published: bool,
    /// The lock came with publishing, and goes with it.
    #[serde(skip_serializing_if = "Not::not")]
    pub locked_by_publishing: bool,
    /// Ids of findings and their places.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub dismissed: BTreeSet<String>,
    /// The hash it was imported with, so that its source is known again after the author edits it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub imported: Option<String>,
    /// The title of the volume that it opens.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub volume: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pin: Option<Pin>,
    /// Where the author says that its body lies.
    #[serde(skip_serializing_if = "Bounds::is_found")]
    pub bounds: Bounds,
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

impl Contents {
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Contents> {
        let parsed = json::parse::<Contents>(bytes, path);
        // A later release may have changed its shape.
        let version = match &parsed {
            Ok(contents) => contents.version,
            Err(_) => format::version_in(bytes).unwrap_or_default(),
        };
        format::require_known(version, path).and(parsed)
    }

    /// `entries` are in reading order, with the gone anywhere among them.
    pub fn of(
        entries: impl IntoIterator<Item = impl Into<Arc<Entry>>>,
        fields: Object,
        seen: Seen,
    ) -> Contents {
        let (gone, chapters) =
            entries.into_iter().map(Into::into).partition(|entry: &Arc<Entry>| entry.state.is_gone());
        Contents { version: FORMAT_VERSION, seen, chapters, gone, fields }
    }

    pub fn all(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.chapters.iter().chain(&self.gone).map(Arc::as_ref)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("its keys are strings")
    }
}

/// As the log has them: a row for each chapter that has any.
pub fn marks_as_rows<'e>(entries: impl Iterator<Item = &'e Entry>, fields: &Object) -> Rows {
    let marked = entries.filter(|entry| entry.marks != Marks::default());
    let mut rows: Rows = marked.map(|entry| (entry.id.clone(), json!(entry.marks))).collect();
    if !fields.is_empty() {
        rows.insert(OWN_FIELDS.into(), fields.clone().into());
    }
    rows
}

impl Marks {
    pub fn of_row(row: Option<&Value>) -> Marks {
        row.and_then(|row| Marks::deserialize(row).ok()).unwrap_or_default()
    }

    /// With `on` false and no ids, all come back.
    pub fn dismiss(&mut self, ids: &[String], on: bool) {
        match on {
            true => self.dismissed.extend(ids.iter().cloned()),
            false => self.dismissed.retain(|id| !ids.is_empty() && !ids.contains(id)),
        }
    }

    /// Takes on what protects another chapter, whose text it has or may have.
    pub fn inherit(&mut self, other: &Marks) {
        self.locked |= other.locked;
        self.published |= other.published;
        self.dismissed.extend(other.dismissed.iter().cloned());
    }
}

/// It goes by the text, so that two machines that each meet a new chapter call it the same.
pub fn new_chapter_id(state: &ChapterState, is_taken: impl Fn(&str) -> bool) -> String {
    let seed = if state.body.is_none() { state.file.clone() } else { state.body.to_string() };
    let mut ids = (0..).map(|nth: u32| id_from('c', &format!("{nth} {seed}")));
    ids.find(|id| !is_taken(id)).expect("numbers never run out")
}

pub fn id_from(kind: char, seed: &str) -> String {
    format!("{kind}{:010x}", Hash::of(seed).0 >> (64 - ID_BITS))
}
