//! What the author has said about a book and its chapters: `inkline/books/<book>/book.json`.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::disk::json::{self, Object};
use crate::disk::write::Writer;
use crate::store::cache::Chapter;
use crate::store::chapters::{self, ChapterFile};
use crate::store::layout;
use crate::store::retitle::Retitles;
use crate::{Book, Result, fail, limits};

/// The version of every file that only Inkline writes.
pub(crate) const FORMAT_VERSION: u32 = 1;

/// Chapters are named by their file names.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct ChapterMarks {
    version: u32,
    pub model_written: BTreeSet<String>,
    /// Chapters that a model may not change.
    pub locked: BTreeSet<String>,
    pub dismissed: BTreeMap<String, BTreeSet<String>>,
    /// The hash each imported file arrived with, so that it is known again after the author edits it.
    pub(crate) imported: BTreeMap<String, String>,
    /// The book whose voice this one is judged by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) voice_from: Option<String>,
    #[serde(flatten)]
    pub rules: BookRules,
    #[serde(flatten)]
    unknown: Object,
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
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Mark {
    ModelWritten,
    Locked,
}

impl ChapterMarks {
    pub(crate) fn mark(&mut self, mark: Mark, file: &str, on: bool) {
        let marked = match mark {
            Mark::ModelWritten => &mut self.model_written,
            Mark::Locked => &mut self.locked,
        };
        if on {
            marked.insert(file.to_owned());
        } else {
            marked.remove(file);
        }
    }

    /// `imported` stays behind: a wrong guess there would make an import skip a chapter.
    fn follow(&mut self, retitles: &Retitles) {
        for marked in [&mut self.model_written, &mut self.locked] {
            *marked = marked.iter().map(|file| retitles.current_name(file)).collect();
        }
        for (file, ids) in mem::take(&mut self.dismissed) {
            self.dismissed.entry(retitles.current_name(&file)).or_default().extend(ids);
        }
    }
}

pub(crate) fn require_known_version(version: u32, path: &std::path::Path) -> Result<()> {
    if version > FORMAT_VERSION {
        fail!(Damaged, "{} 是更新版本的墨线写的，这个版本不会改动它。请升级墨线。", path.display());
    }
    Ok(())
}

pub fn load(book: &Book) -> Result<ChapterMarks> {
    load_among(book, &chapters::list(book)?)
}

/// The marks for a call that only reads, which a damaged one must not fail.
pub(crate) fn of_measured(book: &Book, chapters: &[Chapter]) -> ChapterMarks {
    let marks = load_among(book, chapters.iter().map(|chapter| &chapter.name));
    book.library.tolerate("章节标记", marks).unwrap_or_default()
}

pub(crate) fn load_among<'c>(
    book: &Book,
    chapters: impl IntoIterator<Item = &'c ChapterFile>,
) -> Result<ChapterMarks> {
    let mut marks = load_as_stored(book)?;
    marks.follow(&Retitles::among(chapters));
    Ok(marks)
}

/// Under the file names it was written with, which spares listing the chapters.
pub(crate) fn load_as_stored(book: &Book) -> Result<ChapterMarks> {
    let path = book.path(layout::book_rules)?;
    let marks: ChapterMarks = json::read(&path)?.unwrap_or_default();
    require_known_version(marks.version, &path).map(|()| marks)
}

pub fn rules(book: &Book) -> Result<BookRules> {
    Ok(load_as_stored(book)?.rules)
}

pub(crate) fn update(book: &Book, writer: &Writer, change: impl FnOnce(&mut ChapterMarks)) -> Result<()> {
    let mut marks = load(book)?;
    change(&mut marks);
    save(book, writer, marks)
}

/// `marks` must have been read while `writer` was held.
pub(crate) fn save(book: &Book, writer: &Writer, mut marks: ChapterMarks) -> Result<()> {
    marks.version = FORMAT_VERSION;
    writer.replace_json(&book.path(layout::book_rules)?, &marks)
}

pub fn set(book: &Book, mark: Mark, files: &[String], on: bool) -> Result<()> {
    update(book, &book.writer()?, |marks| files.iter().for_each(|file| marks.mark(mark, file, on)))
}

/// `ids` are of findings or their places. With `on` false and no ids, all of the chapter's come back.
pub fn set_dismissed(book: &Book, file: &str, ids: &[String], on: bool) -> Result<()> {
    update(book, &book.writer()?, |marks| {
        let dismissed = marks.dismissed.entry(file.to_owned()).or_default();
        match on {
            true => dismissed.extend(ids.iter().cloned()),
            false => dismissed.retain(|id| !ids.is_empty() && !ids.contains(id)),
        }
    })
}

pub fn change_rules(book: &Book, change: impl FnOnce(&mut BookRules)) -> Result<()> {
    let writer = book.writer()?;
    let mut marks = load(book)?;
    change(&mut marks.rules);
    limits::check_voice_note(&marks.rules.voice_note)?;
    save(book, &writer, marks)
}
