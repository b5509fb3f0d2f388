//! Takes in what earlier formats stored. Nothing else knows them.
//!
//! Each migration is one batch, so a kill leaves it undone or done. It gives the same ids on every machine.

mod assembly;
pub(crate) mod dsh;
mod old_history;
mod version_1;
mod version_2;

use crate::book::layout;
use crate::book::stored::is_from_a_later_release;
use crate::disk::format::{FORMAT_VERSION, version_in};
use crate::disk::system;
use crate::{BookHandle, Error, Result};
use std::fs::{self, DirEntry};
use std::path::Path;

/// A book that cannot be migrated now can still be read, and its handle says why it cannot be changed.
pub(crate) fn own_files(book: &mut BookHandle) {
    let migrated = || -> Result<()> {
        let writer = book.writer()?;
        if is_due(book) { assembly::migrate(book, &writer) } else { Ok(()) }
    };
    if is_due(book) {
        book.unmigrated = migrated().err().map(|error| match is_from_a_later_release(&error) {
            true => error,
            false => {
                Error { message: format!("没能把旧版存的资料转成新格式。{error}"), ..error }
            }
        });
    }
}

/// Once any device has a log, what is left of an earlier format is only yet to be synced away.
fn is_due(book: &BookHandle) -> bool {
    let path = |place: layout::BookPath| book.library.root.join(place(&book.name));
    if has_a_log(&path(layout::changes)) || !path(layout::own_folder).exists() {
        return false;
    }
    let version = |place| system::read(&path(place)).ok().and_then(|bytes| version_in(&bytes));
    match version(layout::contents).or_else(|| version(layout::book_rules)) {
        Some(version) => version < FORMAT_VERSION,
        None => path(layout::book_rules).exists() || path(old_history::folder).exists(),
    }
}

/// A sync client may make the folder long before any log in it has arrived.
fn has_a_log(folder: &Path) -> bool {
    let is_a_log = |file: DirEntry| {
        file.path().extension().is_some_and(|extension| extension == "jsonl")
            && file.metadata().is_ok_and(|file| file.len() > 0)
    };
    fs::read_dir(folder).into_iter().flatten().flatten().any(is_a_log)
}
