//! Reading story records, with the chapters that they name shown by today's numbers.

use std::borrow::Cow;
use std::path::PathBuf;

use inkline_prose::story::calendar::Day;
use inkline_prose::text::chapter_name;
use serde::de::DeserializeOwned;

use super::{footing, outdated};
use crate::book::toc::GONE;
use crate::book::{chapters, layout, summary_print};
use crate::disk::fields::Field;
use crate::records::kind::RecordKind;
use crate::records::rows;
use crate::{Book, BookHandle, Object, Result, open};

/// A row is read with it if the text that it rests on is no more. It is never stored.
pub const STALE: &str = "stale";

pub fn is_stale(row: &Object) -> bool {
    row.contains_key(STALE)
}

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
        if matches!(self, RecordKind::Summaries | RecordKind::Threads) {
            shown.shift_remove(summary_print::FIELD);
        }
        shown
    }
}

/// The fields of the kind's file, and its rows: events in story order, and others as they are stored.
pub(crate) fn read(book: &Book, kind: RecordKind) -> Result<(Object, Vec<Object>)> {
    let keeper = match kind.keeper(book) {
        Cow::Owned(shared) => Cow::Owned(open::look(&shared)?),
        Cow::Borrowed(_) => Cow::Borrowed(book),
    };
    let file = keeper.stored.rows_to_read(kind.into(), book)?;
    let mut rows: Vec<Object> = file.rows.iter().map(|row| kind.show(book, row)).collect();
    let mut stale = match kind {
        RecordKind::Summaries => outdated::summaries(book, &file.rows),
        RecordKind::Threads => outdated::threads(book, &file.rows),
        _ => Vec::new(),
    };
    if matches!(kind, RecordKind::Threads | RecordKind::Timeline) {
        stale.extend((0..rows.len()).filter(|&at| has_lost_its_chapter(&rows[at])));
    }
    for at in stale {
        rows[at].insert(STALE.into(), true.into());
    }
    if kind == RecordKind::Timeline {
        sort_events(book, &mut rows);
    }
    Ok((file.fields.clone(), rows))
}

pub(super) fn has_lost_its_chapter(row: &Object) -> bool {
    Field::of(row, footing::resting_field(row)).text().starts_with(GONE)
}

/// By chapter, and within one by day, where the days are named alike. An event with no chapter stays behind
/// the one entered before it.
fn sort_events(book: &Book, rows: &mut Vec<Object>) {
    let mut events = Vec::new();
    let mut number = None;
    for row in rows.drain(..) {
        number = book.toc.number_meant(&Field::of(&row, "chapter").text()).or(number);
        let day = Field::of(&row, if row.contains_key("day") { "day" } else { "name" }).text();
        events.push((number, Day::of(&day), row));
    }
    events.sort_by_key(|(number, ..)| *number);
    for alike in events.chunk_by_mut(|a, b| a.0 == b.0 && a.1.form == b.1.form) {
        alike.sort_by(|a, b| a.1.numbers.cmp(&b.1.numbers));
    }
    rows.extend(events.into_iter().map(|(.., row)| row));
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

/// Those that still hold.
pub fn typed<T: DeserializeOwned + Default>(book: &Book, kind: RecordKind) -> Result<Vec<T>> {
    Ok(read(book, kind)?.1.into_iter().filter(|row| !is_stale(row)).map(rows::typed).collect())
}
