//! What the log says of a chapter or a file at one moment. The text itself is a version, named by its hash.

use std::ops::Not;

use inkline_prose::measure::fingerprint::Fingerprint;
use inkline_prose::project::counting;
use inkline_prose::text::chapter_name;
use inkline_prose::text::clip;
use inkline_prose::text::document::Document;
use serde::{Deserialize, Serialize};

use super::authorship::Authorship;
use crate::disk::hash::Hash;
use inkline_prose::text::markup::Syntax;

const HEADING_CHARS: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct ChapterState {
    pub file: String,
    /// Of its bytes. None for a file that has never been readable.
    pub hash: Hash,
    /// Of its prose alone, however that is headed, encoded and indented. None for an empty one.
    pub body: Hash,
    pub chars: usize,
    /// The title in its heading.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub heading: String,
    /// The number in it, which counts where the file's name only keeps the order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading_number: Option<u32>,
    /// The heading was changed later than the file's name, and so gives the title.
    #[serde(skip_serializing_if = "Not::not")]
    pub titled_by_heading: bool,
    /// Counts the chapters that were added at the end. A plan for a chapter not yet written names one of these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ordinal: Option<u32>,
    #[serde(rename = "modelWritten", skip_serializing_if = "Authorship::is_the_authors")]
    pub authorship: Authorship,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<Box<Departure>>,
}

/// How a chapter left the book, and where it stood.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Departure {
    pub at: String,
    pub how: Leaving,
    /// Its key then, such as `第03章`.
    pub was: String,
    /// The ids of its neighbours.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<String>,
    /// A chapter that had left from between it and the one that it followed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_gone: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub volume: Option<String>,
    /// The chapters that it went into, or may be.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub heirs: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trash_id: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Leaving {
    /// Through Inkline.
    Deleted,
    Merged,
    #[default]
    Vanished,
    /// Some file may be it, but which cannot be told.
    Unsure,
    /// It was only ever another chapter's text under a second name, as while a rename is being synced.
    Duplicate,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FileState {
    pub hash: Hash,
    /// Of the version that says which chapter each number or name in it means.
    #[serde(skip_serializing_if = "Hash::is_none")]
    pub ties: Hash,
}

impl ChapterState {
    /// Makes it say that those bytes, which read as `text`, are its own.
    pub fn describe(&mut self, bytes: &[u8], text: &str) {
        let document = &Document::of(text, Syntax::of_file(&self.file));
        self.hash = Hash::of(bytes);
        self.body = Hash(Fingerprint::body_of(document));
        self.chars = document.chars;
        self.set_heading(document.heading.unwrap_or_default());
    }

    pub fn set_heading(&mut self, heading: &str) {
        self.heading = title_in(heading);
        self.heading_number = counting::stated_in(heading);
    }

    /// The same as `==`, and at once for a state that is shared.
    pub fn is_same_as(&self, other: &ChapterState) -> bool {
        std::ptr::eq(self, other) || self == other
    }

    pub fn is_gone(&self) -> bool {
        self.left.is_some()
    }

    pub fn how_it_left(&self) -> Option<Leaving> {
        Some(self.left.as_ref()?.how)
    }

    pub fn is_model_written(&self) -> bool {
        self.authorship.is_mostly_a_models(self.chars)
    }
}

/// What is kept of a heading.
pub fn title_in(heading: &str) -> String {
    short(chapter_name::title_in_heading(heading))
}

pub fn short(title: &str) -> String {
    clip(title, HEADING_CHARS)
}
