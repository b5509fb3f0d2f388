//! A chapter's other versions: its history, a sync client's copies, and what is left of one that is gone.

use std::time::Duration;

use inkline_prose::chapter_name;
use inkline_prose::document::Document;
use inkline_prose::fingerprint::Fingerprint;
use serde::Serialize;
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

use crate::disk::batch::Batch;
use crate::disk::stamp::Stamp;
use crate::error::has_gone;
use crate::store::chapter_file::{ChapterFile, without_extension};
use crate::store::chapters::{self, ChapterText};
use crate::store::contents::{self, Entry, Leaving};
use crate::store::history::{Authorship, History, Revision};
use crate::store::toc::Chapter;
use crate::store::trash::{self, Discard};
use crate::store::{belongings, names};
use crate::sync::open;
use crate::{Book, Code, Remedy, Result, disk, fail};

const DIFF_PATIENCE: Duration = Duration::from_secs(2);
/// A copy's id is this and its file name.
const COPY: &str = "copy:";

#[derive(Serialize, TS)]
pub struct Change {
    /// `same`, `removed` or `added`.
    pub kind: &'static str,
    pub text: String,
}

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

/// The chapter that `reference` means, or else the one that it meant before that was gone.
pub(crate) fn entry_meant<'b>(book: &'b Book, reference: &str) -> Result<&'b Entry> {
    let gone = || book.toc.contents.gone.iter().rev();
    if let Some(entry) = gone().find(|entry| [&entry.id, &entry.key].contains(&&reference.to_owned())) {
        return Ok(entry);
    }
    let number = chapter_name::number_in_reference(reference);
    let is_it = |entry: &&Entry| {
        entry.file == reference
            || number.is_some() && ChapterFile::named(&entry.file).and_then(|name| name.number) == number
    };
    match chapters::find(book, reference) {
        Ok(chapter) => Ok(&chapter.entry),
        Err(error) if error.code == Code::NotFound => gone().find(is_it).ok_or(error),
        Err(error) => Err(error),
    }
}

/// Its id and its file.
pub fn identify(book: &Book, reference: &str) -> Result<(String, String)> {
    entry_meant(book, reference).map(|entry| (entry.id.clone(), entry.file.clone()))
}

pub fn is_gone(book: &Book, reference: &str) -> Result<bool> {
    Ok(entry_meant(book, reference)?.left.is_some())
}

/// Copies first, then the newest first.
pub fn list(book: &Book, reference: &str) -> Result<Vec<Revision>> {
    let entry = entry_meant(book, reference)?;
    let chapter = book.chapters().iter().find(|chapter| chapter.id() == entry.id);
    let mut versions = Vec::new();
    for copy in chapter.iter().flat_map(|chapter| &chapter.copies) {
        let revision = as_revision(book, copy);
        if !has_gone(&revision) {
            versions.extend(book.library.tolerate("冲突副本", revision));
        }
    }
    let current = chapter.and_then(|chapter| Some(&chapter.measured.as_ref().ok()?.print));
    versions.extend(History::of(book, &entry.id)?.earlier(current));
    Ok(versions)
}

fn as_revision(book: &Book, copy: &str) -> Result<Revision> {
    let text = chapters::read(book, copy)?;
    Ok(Revision {
        id: format!("{COPY}{copy}"),
        hash: text.hash(),
        kept_at: disk::timestamp(Stamp::of(&chapters::path(book, copy)?)?.modified),
        by: None,
        word_count: Document::parse(&text.text).chars,
        note: "同步软件留下的冲突副本".into(),
    })
}

pub(crate) fn read(book: &Book, chapter: &Chapter, id: &str) -> Result<(ChapterText, Authorship)> {
    match copy_meant(chapter, id) {
        Some(copy) => Ok((
            chapters::read(book, copy)?,
            Authorship { by: None, model_written: chapter.entry.model_written },
        )),
        None => History::of(book, chapter.id())?.read(chapter.file(), id),
    }
}

fn copy_meant<'c>(chapter: &'c Chapter, id: &str) -> Option<&'c String> {
    chapter.copies.iter().find(|copy| id.strip_prefix(COPY) == Some(copy))
}

/// Once the author has compared it, a copy goes to the trash.
pub fn discard_copy(book: &Book, reference: &str, id: &str) -> Result<()> {
    let (book, writer) = open::for_writing(book)?;
    let Some(copy) = copy_meant(chapters::find(&book, reference)?, id) else {
        fail!(NotFound => Remedy::ListHistory, "这份冲突副本已经不在了。");
    };
    let (path, mut batch) = (book.folder.join(copy), Batch::default());
    let title = names::title_in_file(&format!("{}的冲突副本", book.name));
    let paths = vec![(belongings::CHAPTERS, path.as_path())];
    trash::put(&book.library, Discard { book: &title, paths, ..Discard::default() }, &mut batch)?;
    batch.commit(&writer)
}

/// From a version to the chapter as it is now, character by character.
pub fn changes_since(book: &Book, reference: &str, id: &str) -> Result<Vec<Change>> {
    let chapter = chapters::find(book, reference)?;
    let versions = [read(book, chapter, id)?.0, chapters::read(book, chapter.file())?];
    let [old, new] = versions.map(|version| version.text.replace("\r\n", "\n"));
    let mut changes: Vec<Change> = Vec::new();
    for change in TextDiff::configure().timeout(DIFF_PATIENCE).diff_chars(&old, &new).iter_all_changes() {
        let kind = match change.tag() {
            ChangeTag::Equal => "same",
            ChangeTag::Delete => "removed",
            ChangeTag::Insert => "added",
        };
        match changes.last_mut() {
            Some(last) if last.kind == kind => last.text.push_str(change.value()),
            _ => changes.push(Change { kind, text: change.value().to_owned() }),
        }
    }
    Ok(changes)
}

/// Those of which there is a version to bring back, the latest to go first.
pub fn gone(book: &Book) -> Vec<GoneRow> {
    let row = |entry: &Entry| {
        let left = entry.left.as_ref().filter(|left| left.how != Leaving::Deleted)?;
        let revision = History::of(book, &entry.id).ok()?.earlier(None).into_iter().next()?;
        Some(GoneRow { id: entry.id.clone(), file: entry.file.clone(), left_at: left.at.clone(), revision })
    };
    book.toc.contents.gone.iter().rev().filter_map(row).collect()
}

/// Gives a chapter that is gone a file again, with one of its versions. Returns that version's hash.
pub fn bring_back(book: &Book, reference: &str, revision: &str) -> Result<String> {
    let (book, writer) = open::for_writing(book)?;
    let entry = entry_meant(&book, reference)?;
    let (version, _) = History::of(&book, &entry.id)?.read(&entry.file, revision)?;
    let mut batch = Batch::default();
    put_back(&book, entry, &version, &mut batch)?;
    batch.commit(&writer).map(|()| version.hash())
}

/// The file takes the chapter's old name, or one beside it. The next opening finds it and knows it by its text.
pub(crate) fn put_back(book: &Book, entry: &Entry, version: &ChapterText, batch: &mut Batch) -> Result<()> {
    let mut stored = (*book.toc.contents).clone();
    let Some(gone) = stored.gone.iter_mut().find(|gone| gone.id == entry.id) else {
        fail!(Exists, "{} 还在书里，不需要找回。", entry.file);
    };
    gone.print = Fingerprint::of(&Document::parse(&version.text));
    let (stem, extension) = entry.file.split_at(without_extension(&entry.file).len());
    let is_taken = |file: &str| book.folder.join(file).exists();
    let beside = |nth| format!("{stem}（找回{nth}）{extension}");
    let file = match is_taken(&entry.file) {
        true => names::first_free(&format!("{stem}（找回）{extension}"), beside, is_taken),
        false => entry.file.clone(),
    };
    batch.create(chapters::path(book, &file)?, version.bytes.clone());
    contents::save(&book.library, &book.name, stored, batch)
}
