//! One line of the log.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::maker::Maker;
use super::state::{ChapterState, FileState};
use crate::Object;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    #[default]
    Edit,
    /// Chapters inserted, moved, split, merged, retitled or deleted; volumes, publishing, the book's name.
    Arrangement,
    /// One word for another, through the book.
    Replacement,
    /// What was written before, and is brought in: it adds nothing to the day's count.
    Import,
    /// What a book had when Inkline first saw it. There is nothing earlier to go back to.
    Beginning,
    Undo,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Change {
    /// In milliseconds. No two changes of one device have the same.
    pub at: i64,
    pub by: Maker,
    /// The name that a model's client gave.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub client: Option<String>,
    pub purpose: Purpose,
    /// A line for people.
    pub summary: String,
    /// The `at` of the change that this takes back whole.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub undoes: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub undoes_part: Option<PartUndone>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lineup: Option<LineupChange>,
    pub items: Vec<Edit>,
}

/// The hunks that a change takes back, by their numbers, and the `at` of the change that they are of.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PartUndone {
    pub at: i64,
    pub hunks: Vec<usize>,
}

/// What undoing needs to know of a change to the chapters' names or order.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct LineupChange {
    /// The hash of every chapter's id and file, afterwards.
    pub outcome: crate::disk::hash::Hash,
    /// Where a chapter that was moved had stood.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved: Option<Neighbours>,
}

/// The ids of a chapter, of the one that it follows, and of the one that it precedes.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Neighbours {
    pub id: String,
    pub after: Option<String>,
    pub before: Option<String>,
}

/// What became of one item.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Edit {
    Chapter(Box<ChapterEdit>),
    Row(RowEdit),
    File(FileEdit),
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct ChapterEdit {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<ChapterState>,
    pub after: ChapterState,
    #[serde(skip_serializing_if = "Role::is_new")]
    pub role: Role,
    /// Whose words they are, if not the maker's: a version that was restored, or half of one that was split.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub writer: Option<Maker>,
    /// When another program saved it, which may be days before it was seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved_at: Option<i64>,
}

/// How a chapter's text stands to the one before it.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Role {
    #[default]
    New,
    /// The same version in history: renumbered, renamed, or typed on within one sitting.
    Continued,
    /// A draft that is kept, and never was the chapter.
    Aside,
}

/// A row of a record, the marks on a chapter, or the book's settings. Rows are small, and stand here whole.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RowEdit {
    pub kind: String,
    pub key: String,
    /// Its place among the rows.
    pub index: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Object>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Object>,
}

/// A planning file, the baseline, or a sync client's copy of a chapter.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct FileEdit {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<FileState>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<FileState>,
    /// Only its chapter numbers changed, to follow the chapters.
    #[serde(skip_serializing_if = "Not::not")]
    pub follows: bool,
    /// A draft that is kept, and never was the file.
    #[serde(skip_serializing_if = "Not::not")]
    pub aside: bool,
}

impl Role {
    fn is_new(&self) -> bool {
        *self == Role::New
    }
}

impl From<ChapterEdit> for Edit {
    fn from(edit: ChapterEdit) -> Edit {
        Edit::Chapter(Box::new(edit))
    }
}
