//! What the author has said about a book and its chapters: `inkline/books/<book>/book.json`.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::book::ChapterFile;
use crate::cache::Chapter;
use crate::disk::json::{self, Object};
use crate::disk::write::Writer;
use crate::retitle::Retitles;
use crate::{Book, Result, fail, limits};

/// The version of every file that only Inkline writes.
pub(crate) const FORMAT_VERSION: u32 = 1;

/// Chapters are named by their file names.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Ledger {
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
    pub wishes: Wishes,
    #[serde(flatten)]
    unknown: Object,
}

/// The book's own rules for writing.
#[derive(Clone, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Wishes {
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

impl Ledger {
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

impl Book {
    pub fn ledger(&self) -> Result<Ledger> {
        self.ledger_among(&self.chapter_files()?)
    }

    /// The ledger for a call that only reads, which a damaged one must not fail.
    pub(crate) fn marks_of(&self, chapters: &[Chapter]) -> Ledger {
        let ledger = self.ledger_among(chapters.iter().map(|chapter| &chapter.name));
        self.library.tolerate("章节标记", ledger).unwrap_or_default()
    }

    pub(crate) fn ledger_among<'c>(
        &self,
        chapters: impl IntoIterator<Item = &'c ChapterFile>,
    ) -> Result<Ledger> {
        let mut ledger = self.stored_ledger()?;
        ledger.follow(&Retitles::among(chapters));
        Ok(ledger)
    }

    /// Under the file names it was written with, which spares listing the chapters.
    pub(crate) fn stored_ledger(&self) -> Result<Ledger> {
        let path = self.own_path("book.json")?;
        let ledger: Ledger = json::read(&path)?.unwrap_or_default();
        require_known_version(ledger.version, &path).map(|()| ledger)
    }

    pub fn wishes(&self) -> Result<Wishes> {
        Ok(self.stored_ledger()?.wishes)
    }

    pub(crate) fn update_ledger(&self, writer: &Writer, change: impl FnOnce(&mut Ledger)) -> Result<()> {
        let mut ledger = self.ledger()?;
        change(&mut ledger);
        self.save_ledger(writer, ledger)
    }

    /// `ledger` must have been read while `writer` was held.
    pub(crate) fn save_ledger(&self, writer: &Writer, mut ledger: Ledger) -> Result<()> {
        ledger.version = FORMAT_VERSION;
        writer.replace_json(&self.own_path("book.json")?, &ledger)
    }

    pub fn set_mark(&self, mark: Mark, files: &[String], on: bool) -> Result<()> {
        self.update_ledger(&self.writer()?, |ledger| {
            files.iter().for_each(|file| ledger.mark(mark, file, on))
        })
    }

    /// `ids` are of findings or their places. With `on` false and no ids, all of the chapter's come back.
    pub fn set_dismissed(&self, file: &str, ids: &[String], on: bool) -> Result<()> {
        self.update_ledger(&self.writer()?, |ledger| {
            let dismissed = ledger.dismissed.entry(file.to_owned()).or_default();
            match on {
                true => dismissed.extend(ids.iter().cloned()),
                false => dismissed.retain(|id| !ids.is_empty() && !ids.contains(id)),
            }
        })
    }

    pub fn change_wishes(&self, change: impl FnOnce(&mut Wishes)) -> Result<()> {
        let writer = self.writer()?;
        let mut ledger = self.ledger()?;
        change(&mut ledger.wishes);
        limits::check_voice_note(&ledger.wishes.voice_note)?;
        self.save_ledger(&writer, ledger)
    }
}
