//! Giving a book another name.

use crate::book::names;
use crate::book::transaction::Transaction;
use crate::disk::batch::Batch;
use crate::log::change::Purpose;
use crate::open::rehome::Rehoming;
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
    let mut batch = Batch::default();
    // Another program may rely on the folders of a book that is opened where it lies.
    if book.place.is_none() {
        batch.relocate(book.folder.clone(), BookHandle::locate(library, name)?.folder);
    }
    let rehoming = Rehoming::plan(library, vec![(&book.name, name)], batch)?;
    let summary = format!("把《{}》改名为《{name}》", book.name);
    if preview {
        return rehoming.check().map(|()| (book.name.clone(), summary));
    }
    rehoming.commit(writers)?;
    let logged = || {
        let mut renamed = BookHandle::locate(library, name)?;
        renamed.library.home = library.home.uncancellable();
        let (_, mut transaction) = Transaction::begin(&renamed)?;
        transaction.note_renaming(&book.name, name);
        transaction.undoes = undoes;
        transaction.commit(if undoes.is_some() { Purpose::Undo } else { Purpose::Arrangement }, &summary)
    };
    library.tolerate("记下这次改名", logged());
    Ok((name.to_owned(), summary))
}
