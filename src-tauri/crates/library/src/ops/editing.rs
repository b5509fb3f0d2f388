//! A chapter in the panel's editor. Its file may be changed, retitled or deleted while it is open.

use crate::disk::hash::content_hash;
use crate::ops::revise::{self, Change, Revised};
use crate::store::chapters::{self, Opened};
use crate::store::history;
use crate::store::retitle::Retitles;
use crate::{Book, Result, limits};

pub fn open(book: &Book, file: &str) -> Result<Opened> {
    let chapter = chapters::read(book, &chapters::find(book, file)?.file)?;
    Ok(Opened { hash: chapter.hash(), text: chapter.text })
}

/// A deleted chapter is put back, since the draft has nowhere else to go.
pub fn save_draft(book: &Book, file: &str, draft: &Opened, confirmed: bool) -> Result<Revised> {
    let file = current_name(book, file)?;
    let path = chapters::path(book, &file)?;
    if path.exists() {
        return revise::revise(book, &file, &draft.hash, Change::Replace(&draft.text), confirmed);
    }
    limits::check_text("这一章", &draft.text)?;
    book.writer()?.create(&path, draft.text.as_bytes())?;
    Ok(Revised { hash: content_hash(draft.text.as_bytes()), revision: None })
}

/// Puts a draft that could not be saved into the chapter's history, so that it is not lost.
pub fn keep_draft(book: &Book, file: &str, draft: &str) -> Result<String> {
    let (writer, file) = (book.writer()?, current_name(book, file)?);
    let (index, version) = (history::index(book, &file)?, chapters::decode(&file, draft.into())?);
    history::keep(book, &writer, index, &version, Some(book.library.actor), "没有保存上的草稿")
}

fn current_name(book: &Book, file: &str) -> Result<String> {
    Ok(Retitles::among(&chapters::list(book)?).current_name(file))
}
