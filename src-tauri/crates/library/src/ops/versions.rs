//! A chapter's other versions: its history, a sync client's copies, and what is left of one that is gone.

use inkline_prose::text::chapter_name;
use inkline_prose::text::document::Document;
use serde::Serialize;
use ts_rs::TS;

use crate::book::chapter_file::{ChapterFile, without_extension};
use crate::book::chapter_text::{self, ChapterText};
use crate::book::contents::Entry;
use crate::book::history::{History, Revision};
use crate::book::toc::Chapter;
use crate::book::transaction::{Provenance, Transaction};
use crate::book::trash::{self, Discard};
use crate::book::{chapters, names};
use crate::disk::batch::Batch;
use crate::disk::stamp::Stamp;
use crate::error::has_gone;
use crate::log::hunks::{self, Stretch};
use crate::log::maker::Maker;
use crate::log::state::Leaving;
use crate::{Book, BookHandle, Code, Remedy, Result, disk, fail};

/// A copy's id is this and its file name.
const COPY: &str = "copy:";

/// A chapter whose file went without passing through the trash.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GoneRow {
    pub id: String,
    pub file: String,
    pub left_at: String,
    /// The latest version that Inkline has of it.
    pub revision: Revision,
}

/// Some of a chapter's other versions: copies first, then the newest first.
pub struct Versions {
    /// The chapter's, which may be gone.
    pub file: String,
    pub is_gone: bool,
    pub hash: String,
    pub count: usize,
    pub listed: Vec<Revision>,
}

/// The chapter that `reference` means, or else the one that it meant before that was gone.
pub(crate) fn entry_meant<'b>(book: &'b Book, reference: &str) -> Result<&'b Entry> {
    let gone = || book.toc.gone.iter().rev();
    if let Some((_, entry)) = gone().find(|(key, entry)| entry.id == reference || key == reference) {
        return Ok(entry);
    }
    let number = chapter_name::number_in_reference(reference);
    let is_it = |entry: &&Entry| {
        let file = &entry.state.file;
        file == reference
            || number.is_some() && ChapterFile::named(file).and_then(|name| name.number) == number
    };
    match chapters::find(book, reference) {
        Ok(chapter) => Ok(&chapter.entry),
        Err(error) if error.code == Code::NotFound => gone().map(|(_, entry)| entry).find(is_it).ok_or(error),
        Err(error) => Err(error),
    }
}

pub fn list(book: &Book, reference: &str, skipped: usize, most: usize) -> Result<Versions> {
    let entry = entry_meant(book, reference)?;
    let mut copies = Vec::new();
    for copy in book.toc.chapter(&entry.id).iter().flat_map(|chapter| &chapter.copies) {
        let revision = as_revision(book, copy);
        if !has_gone(&revision) {
            copies.extend(book.library.tolerate("冲突副本", revision));
        }
    }
    let history = History::of(book, entry);
    let count = copies.len() + history.earlier_count();
    let earlier = history.earlier(skipped.saturating_sub(copies.len()), most);
    let listed = copies.into_iter().skip(skipped).chain(earlier).take(most).collect();
    let state = &entry.state;
    Ok(Versions {
        file: state.file.clone(),
        is_gone: state.is_gone(),
        hash: state.hash.to_string(),
        count,
        listed,
    })
}

fn as_revision(book: &Book, copy: &str) -> Result<Revision> {
    let text = chapter_text::read(book, copy)?;
    Ok(Revision {
        id: format!("{COPY}{copy}"),
        hash: text.hash(),
        kept_at: disk::timestamp(Stamp::of(&chapter_text::path(book, copy)?)?.modified),
        by: None,
        word_count: Document::parse(&text.text).chars,
        note: "同步软件留下的冲突副本".into(),
    })
}

pub(crate) fn read(book: &Book, chapter: &Chapter, id: &str) -> Result<(ChapterText, Provenance)> {
    match copy_meant(chapter, id) {
        Some(copy) => Ok((
            chapter_text::read(book, copy)?,
            Provenance { writer: Some(Maker::Elsewhere), ..Provenance::default() },
        )),
        None => History::of(book, &chapter.entry).read(id),
    }
}

fn copy_meant<'c>(chapter: &'c Chapter, id: &str) -> Option<&'c String> {
    chapter.copies.iter().find(|copy| id.strip_prefix(COPY) == Some(copy))
}

/// Once the author has compared it, a copy goes to the trash.
pub fn discard_copy(book: &BookHandle, reference: &str, id: &str) -> Result<()> {
    let (book, transaction) = Transaction::begin(book)?;
    let Some(copy) = copy_meant(chapters::find(&book, reference)?, id) else {
        fail!(NotFound => Remedy::ListHistory, "这份冲突副本已经不在了。");
    };
    let path = book.folder.join(copy);
    let title = names::title_in_file(&format!("{}的冲突副本", book.name));
    let mut batch = Batch::default();
    let paths = vec![(trash::CHAPTERS, path.as_path())];
    trash::put(&book.library, Discard { book: &title, paths, ..Discard::default() }, &mut batch)?;
    batch.commit(&transaction.into_writer())
}

/// From a version to the chapter as it is now, character by character.
pub fn changes_since(book: &Book, reference: &str, id: &str) -> Result<Vec<Stretch>> {
    let chapter = chapters::find(book, reference)?;
    let versions = [read(book, chapter, id)?.0, chapter_text::read(book, chapter.file())?];
    let [old, new] = versions.map(|version| version.text.replace("\r\n", "\n"));
    Ok(hunks::by_character(&old, &new))
}

/// Those of which there is a version to bring back, the latest to go first.
pub fn gone(book: &Book) -> Vec<GoneRow> {
    let row = |(_, entry): &(String, Entry)| {
        let left = entry
            .state
            .left
            .as_ref()
            .filter(|left| matches!(left.how, Leaving::Vanished | Leaving::Unsure))?;
        let revision = History::of(book, entry)
            .earlier(0, usize::MAX)
            .into_iter()
            .find(|revision| revision.word_count > 0)?;
        Some(GoneRow {
            id: entry.id.clone(),
            file: entry.state.file.clone(),
            left_at: left.at.clone(),
            revision,
        })
    };
    book.toc.gone.iter().rev().filter_map(row).collect()
}

/// For a chapter that comes back: its old name, or one beside it.
pub(crate) fn free_name(book: &Book, file: &str) -> String {
    let (stem, extension) = file.split_at(without_extension(file).len());
    let is_taken = |file: &str| book.folder.join(file).exists();
    let beside = |nth| format!("{stem}（找回{nth}）{extension}");
    match is_taken(file) {
        true => names::first_free(&format!("{stem}（找回）{extension}"), beside, is_taken),
        false => file.to_owned(),
    }
}
