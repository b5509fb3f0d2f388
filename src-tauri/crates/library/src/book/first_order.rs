//! The order that a book of unnumbered chapters is given when it is first seen.

use std::sync::Arc;

use inkline_prose::project;

use super::contents::{Anchor, Entry, Pin};
use super::handle::BookHandle;
use super::{naming, tree};

/// Pins them as their front matter or a list in the project has them. Chapters that come later follow.
pub fn pin_as_listed(book: &BookHandle, entries: &mut [Arc<Entry>]) -> Option<()> {
    let folder = &book.place.as_ref()?.folder;
    if naming::names_of(entries, |_| None).iter().any(|name| name.number.is_some()) {
        return None;
    }
    let files: Vec<String> = entries.iter().map(|entry| project::joined(folder, &entry.state.file)).collect();
    let files: Vec<&str> = files.iter().map(String::as_str).collect();
    let all = tree::text_files(&book.library.root).ok()?;
    let others: Vec<&str> =
        all.iter().map(String::as_str).filter(|file| files.binary_search(file).is_err()).collect();
    let order = project::listed_order(&files, &others, &tree::reader(&book.library.root))?;
    for (rank, at) in (0..).zip(order) {
        Arc::make_mut(&mut entries[at]).marks.pin = Some(Pin { anchor: Anchor::Front, rank });
    }
    Some(())
}
