//! Reading story records, with the chapters that they name shown by today's numbers.

use std::borrow::Cow;
use std::path::PathBuf;

use inkline_prose::chapter_name;
use serde::de::DeserializeOwned;

use crate::book::{chapters, layout, summary_print};
use crate::disk::fields::Field;
use crate::records::kind::RecordKind;
use crate::records::rows;
use crate::{Book, BookHandle, Object, Result, open};

/// A shown summary has it if the text or the run of chapters that it was written for is no more.
pub const STALE: &str = "stale";

impl RecordKind {
    /// The book whose file and lock it has.
    pub(super) fn keeper(self, book: &BookHandle) -> Cow<'_, BookHandle> {
        match self == RecordKind::SharedTerms && book.name != layout::ALL_BOOKS {
            true => Cow::Owned(open::all_books(&book.library)),
            false => Cow::Borrowed(book),
        }
    }

    pub fn path(self, book: &BookHandle) -> Result<PathBuf> {
        book.library.path(layout::record(&self.keeper(book).name, self.name()))
    }

    /// The name of the row that `typed` means. A summary's is its chapter's key, however that is named.
    pub fn key(self, book: &Book, typed: &str) -> String {
        let typed = typed.trim();
        if self != RecordKind::Summaries {
            return typed.to_owned();
        }
        let is_number = chapter_name::numbering(typed).is_some_and(|found| found.marker.len() == typed.len());
        let is_of_one_chapter = !is_number && !typed.is_empty() && book.toc.stretch(typed).is_none();
        match is_of_one_chapter.then(|| chapters::find(book, typed)) {
            Some(Ok(chapter)) => chapter.key().to_owned(),
            _ => book.toc.key_meant(typed),
        }
    }

    pub fn key_of(self, book: &Book, row: &Object) -> String {
        match self {
            RecordKind::Summaries => book.toc.key_meant(&self.name_of(row)),
            _ => self.name_of(row),
        }
    }

    pub(crate) fn show(self, book: &Book, stored: &Object) -> Object {
        let mut shown = book.toc.show_row(self, stored);
        if let Some(extent) = stored.get("chapter").filter(|_| self == RecordKind::Summaries) {
            shown.shift_remove(summary_print::FIELD);
            let is_outdated = book
                .toc
                .chapter_named(extent)
                .is_some_and(|chapter| summary_print::is_outdated(book, stored, chapter));
            if is_outdated || book.toc.is_broken(extent) {
                shown.insert(STALE.into(), true.into());
            }
        }
        shown
    }
}

/// The fields of the kind's file, and its rows in the order stored.
pub(crate) fn read(book: &Book, kind: RecordKind) -> Result<(Object, Vec<Object>)> {
    let keeper = match kind.keeper(book) {
        Cow::Owned(shared) => Cow::Owned(open::look(&shared)?),
        Cow::Borrowed(_) => Cow::Borrowed(book),
    };
    let file = keeper.stored.rows_to_read(kind.into(), book)?;
    Ok((file.fields.clone(), file.rows.iter().map(|row| kind.show(book, row)).collect()))
}

/// Open threads first, and summaries in reading order.
pub fn rows(book: &Book, kind: RecordKind) -> Result<Vec<Object>> {
    let (_, mut rows) = read(book, kind)?;
    match kind {
        RecordKind::Threads => rows.sort_by_key(|row| Field::of(row, "status").keyword() == "done"),
        RecordKind::Summaries => rows.sort_by_cached_key(|row| {
            let key = kind.key_of(book, row);
            let chapter = book.toc.position(&key);
            let stretch = if chapter.is_none() { book.toc.stretch(&key) } else { None };
            let number = stretch.map(|stretch| *stretch.end()).or_else(|| book.toc.number_meant(&key));
            let is_front = chapter
                .is_some_and(|at| book.chapters()[..=at].iter().all(|chapter| chapter.number.is_none()));
            (!is_front, number.unwrap_or(u32::MAX), chapter.unwrap_or(usize::MAX))
        }),
        _ => {}
    }
    Ok(rows)
}

/// In the order stored.
pub fn typed<T: DeserializeOwned + Default>(book: &Book, kind: RecordKind) -> Result<Vec<T>> {
    Ok(read(book, kind)?.1.into_iter().map(rows::typed).collect())
}
