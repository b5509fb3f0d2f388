//! What the author says of a whole book: `inkline/books/<book>/book.json`.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::layout;
use super::version::{self, FORMAT_VERSION};
use crate::disk::json::{self, Object};
use crate::{Book, Result, limits};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct BookFile {
    #[serde(default)]
    pub version: u32,
    /// The book whose voice this one is judged by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub voice_from: Option<String>,
    #[serde(flatten)]
    pub rules: BookRules,
    /// In version 1, the chapters' marks are among these.
    #[serde(flatten)]
    pub unknown: Object,
}

/// The book's own rules for writing.
#[derive(Clone, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct BookRules {
    pub banned_phrases: Vec<String>,
    pub allowed_phrases: Vec<String>,
    pub target_chars: Option<usize>,
    /// What the author says of their own voice, for every brief.
    pub voice_note: String,
    /// The length to which the author has raised a compact brief.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional = nullable)]
    pub brief_chars: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional = nullable)]
    pub daily_goal: Option<usize>,
    /// The name that exports carry.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional = nullable)]
    pub author: Option<String>,
}

impl Default for BookFile {
    fn default() -> BookFile {
        BookFile {
            version: FORMAT_VERSION,
            voice_from: None,
            rules: BookRules::default(),
            unknown: Object::new(),
        }
    }
}

pub(crate) fn load_file(book: &Book) -> Result<BookFile> {
    let path = book.path(layout::book_rules)?;
    let file: BookFile = json::read(&path)?.unwrap_or_default();
    version::require_known(file.version, &path).map(|()| file)
}

pub fn load(book: &Book) -> Result<BookRules> {
    Ok(load_file(book)?.rules)
}

pub(crate) fn change_file(book: &Book, change: impl FnOnce(&mut BookFile)) -> Result<()> {
    let writer = book.writer()?;
    let mut file = load_file(book)?;
    change(&mut file);
    limits::check_voice_note(&file.rules.voice_note)?;
    writer.replace_json(&book.path(layout::book_rules)?, &file)
}

pub fn change(book: &Book, change: impl FnOnce(&mut BookRules)) -> Result<()> {
    change_file(book, |file| change(&mut file.rules))
}
