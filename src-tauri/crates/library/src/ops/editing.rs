//! A chapter in the panel's editor. Its file may be changed, renamed or deleted while it is open.

use super::revise::{self, Change, Revised};
use super::versions;
use crate::disk::batch::Batch;
use crate::store::chapters::{self, ChapterText, Opened};
use crate::store::history::{Authorship, History};
use crate::sync::open;
use crate::{Book, Result, limits};

pub fn open(book: &Book, reference: &str) -> Result<Opened> {
    let chapter = chapters::read(book, chapters::find(book, reference)?.file())?;
    Ok(Opened { hash: chapter.hash(), text: chapter.text })
}

/// With `apart`, the version that it replaces stays in history however lately that was typed.
/// A deleted chapter is put back, since the draft has nowhere else to go.
pub fn save_draft(book: &Book, reference: &str, draft: &Opened, apart: bool) -> Result<Revised> {
    if !versions::is_gone(book, reference)? {
        let change = if apart { Change::Replace(&draft.text) } else { Change::Typed(&draft.text) };
        return revise::revise(book, reference, &draft.hash, change, true);
    }
    limits::check_text("这一章", &draft.text)?;
    let (book, writer) = open::for_writing(book)?;
    let (entry, version) = (versions::entry_meant(&book, reference)?, ChapterText::of(draft.text.clone()));
    let mut batch = Batch::default();
    keep(&book, reference, &version, "", &mut batch)?;
    versions::put_back(&book, entry, &version, &mut batch)?;
    batch.commit(&writer).map(|()| Revised { hash: version.hash(), revision: None })
}

/// Puts a draft that could not be saved into the chapter's history, so that it is not lost.
pub fn keep_draft(book: &Book, reference: &str, draft: &str) -> Result<String> {
    limits::check_text("这一章", draft)?;
    let (writer, mut batch) = (book.writer()?, Batch::default());
    let id = keep(book, reference, &ChapterText::of(draft.to_owned()), "没有保存上的草稿", &mut batch)?;
    batch.commit(&writer).map(|()| id)
}

fn keep(
    book: &Book,
    reference: &str,
    version: &ChapterText,
    note: &str,
    batch: &mut Batch,
) -> Result<String> {
    let entry = versions::entry_meant(book, reference)?;
    let mut history = History::of(book, &entry.id)?;
    let authorship = Authorship { by: Some(book.library.actor), model_written: entry.model_written };
    let id = history.add(version, authorship, note)?;
    history.save(batch).map(|()| id)
}
