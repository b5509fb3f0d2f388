//! A chapter in the panel's editor. Its file may be changed, renamed or deleted while it is open.

use super::revise::{self, Change, Revised};
use super::versions;
use crate::book::chapter_file::without_extension;
use crate::book::chapter_text::{self, ChapterText, Opened};
use crate::book::transaction::{NAME, Transaction};
use crate::book::{chapters, names};
use crate::log::change::{Edit, Purpose};
use crate::{Book, BookHandle, Code, Library, Result, limits, open};

pub fn open(book: &Book, reference: &str) -> Result<Opened> {
    let chapter = chapter_text::read(book, chapters::find(book, reference)?.file())?;
    Ok(Opened { hash: chapter.hash(), text: chapter.text })
}

/// With `apart`, the version that it replaces stays in history however lately that was typed.
pub fn save_draft(book: &BookHandle, reference: &str, draft: &Opened, apart: bool) -> Result<Revised> {
    let change = if apart { Change::Replace(&draft.text) } else { Change::Typed(&draft.text) };
    revise::revise(book, reference, Some(&draft.hash), change, true)
}

/// Puts a draft that could not be saved into the chapter's history, so that it is not lost.
pub fn keep_draft(book: &BookHandle, reference: &str, draft: &str) -> Result<()> {
    limits::check_text("这一章", draft)?;
    let (book, mut transaction) = Transaction::begin(book)?;
    let entry = versions::entry_meant(&book, reference)?;
    transaction.set_chapter_aside(&entry.id, ChapterText::of(draft.to_owned()));
    transaction
        .commit(Purpose::Edit, format!("「{}」没有保存上的草稿", without_extension(&entry.state.file)))
        .map(drop)
}

/// The book of that name or, for a view that was opened before a rename, the one that had it.
pub fn book_in_view(library: &Library, name: &str) -> Result<BookHandle> {
    let missing = match open::existing_handle(library, name) {
        Err(error) if error.code == Code::NotFound => error,
        found => return found,
    };
    open::existing_handle(library, &renamed_book(library, name)?.ok_or(missing)?)
}

/// The book that was called `old` most lately, for typing that began under that name.
pub fn renamed_book(library: &Library, old: &str) -> Result<Option<String>> {
    // A rename that is under way holds this lock until it is logged.
    drop(library.writer(&names::segment(old)?));
    let mut renamings = Vec::new();
    for name in library.book_names()? {
        let Ok(book) = open::book(library, &name) else { continue };
        let mut log = book.log();
        for step in log.index.trail(NAME, "").to_vec() {
            if let Edit::Row(edit) = log.edit(&step)?
                && edit.before.is_some_and(|before| before.get(NAME).is_some_and(|was| was == old))
            {
                renamings.push((log.index.lines[step.line as usize].at, name.clone()));
            }
        }
    }
    Ok(renamings.into_iter().max().map(|(_, name)| name))
}
