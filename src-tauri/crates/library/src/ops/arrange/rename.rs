//! Giving a book another name.

use crate::book::index::BookIndex;
use crate::book::names;
use crate::book::transaction::Transaction;
use crate::disk::batch::Batch;
use crate::log::change::{Change, Purpose};
use crate::open::rehome::{Rehoming, renaming};
use crate::{BookHandle, Result, fail, open};

/// Returns the book's name afterwards, and what was done. `undoes` is the change that this takes back, if it does.
pub fn rename_book(
    book: &BookHandle,
    name: &str,
    undoes: Option<i64>,
    preview: bool,
) -> Result<(String, String)> {
    // All that it has is logged, and its place stored, before any of that moves.
    drop(Transaction::begin(book)?);
    let library = &book.library;
    let writers = library.writers([&book.name[..], name])?;
    open::require_existing(book)?;
    let is_taken = |other: &String| *other != book.name && names::are_alike(other, name);
    if name == book.name || library.book_names()?.iter().any(is_taken) {
        fail!(Exists, "已经有一本《{name}》了，请换一个书名。");
    }
    let renamed = BookHandle::locate(library, name)?;
    let mut batch = Batch::default();
    // Another program may rely on the folders of a book that is opened where it lies.
    if book.place.is_none() {
        batch.relocate(book.folder.clone(), renamed.folder.clone());
    }
    let change = Change {
        by: library.actor.into(),
        client: library.client.clone(),
        purpose: if undoes.is_some() { Purpose::Undo } else { Purpose::Arrangement },
        undoes,
        ..renaming(book, name)?
    };
    let summary = change.summary.clone();
    // The line is added last, when the log has moved.
    BookIndex::of(&renamed)?.log()?.append(&[change], &mut batch);
    let rehoming = Rehoming::plan(library, vec![(&book.name, name)], batch)?;
    if preview {
        return rehoming.check().map(|()| (book.name.clone(), summary));
    }
    rehoming.commit(writers)?;
    Ok((name.to_owned(), summary))
}
