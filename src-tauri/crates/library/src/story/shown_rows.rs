//! The rows of one kind within a transaction: changed as they are shown, and stored by id.

use super::footing;
use super::table::STALE;
use crate::book::summary_print;
use crate::book::transaction::Transaction;
use crate::records::kind::RecordKind;
use crate::{Book, Object, Result};

pub(crate) struct ShownRows<'r> {
    pub book: &'r Book,
    pub kind: RecordKind,
    stored: &'r mut Vec<Object>,
    shown: Vec<Object>,
    keys: Vec<String>,
}

/// Whether a thread is said to be in its chapter as that is today: told anew, or saved just as it was.
fn affirms(old: &Object, new: &Object) -> bool {
    let differs = |field: &str| old.get(field) != new.get(field);
    ["content", "keywords", "status", footing::resting_field(new)].into_iter().any(differs)
        || !old.keys().chain(new.keys()).any(|field| field != "updatedAt" && differs(field))
}

impl<'r> ShownRows<'r> {
    /// `book` is the one that `transaction` began with.
    pub fn of(book: &'r Book, transaction: &'r mut Transaction, kind: RecordKind) -> Result<ShownRows<'r>> {
        let stored = &mut transaction.rows(kind)?.rows;
        let shown: Vec<Object> = stored.iter().map(|row| kind.show(book, row)).collect();
        let keys = shown.iter().map(|row| kind.key_of(book, row)).collect();
        Ok(ShownRows { book, kind, stored, shown, keys })
    }

    pub fn all(&self) -> &[Object] {
        &self.shown
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|own| own == key)
    }

    /// Returns the row as it is shown.
    pub fn push(&mut self, row: Object) -> Object {
        self.stored.push(Object::new());
        self.shown.push(Object::new());
        self.keys.push(String::new());
        self.set(self.shown.len() - 1, row)
    }

    /// A field that reads as it did goes on naming the chapters that it did. Returns the row as it is shown.
    pub fn set(&mut self, at: usize, mut row: Object) -> Object {
        let ShownRows { book, kind, .. } = *self;
        let (old_stored, old_shown) = (&self.stored[at], &self.shown[at]);
        let is_rewritten = row.get("updatedAt") != old_shown.get("updatedAt");
        let is_affirmed = kind == RecordKind::Threads && is_rewritten && affirms(old_shown, &row);
        for (field, value) in &mut row {
            if let Some(stored) = old_stored.get(field).filter(|_| old_shown.get(field) == Some(value)) {
                value.clone_from(stored);
            }
        }
        row.shift_remove(STALE);
        book.toc.tie_row(kind, &mut row);
        if kind == RecordKind::Threads {
            let print = match is_affirmed {
                true => {
                    footing::resting_chapter(book, &row).map(|own| own.entry.state.body.to_string().into())
                }
                false => old_stored.get(summary_print::FIELD).cloned(),
            };
            row.extend(print.map(|print| (summary_print::FIELD.to_owned(), print)));
        }
        if kind == RecordKind::Summaries {
            let chapter = row.get("chapter").and_then(|extent| book.toc.chapter_named(extent));
            let print = match is_rewritten {
                true => chapter
                    .and_then(|chapter| book.print(chapter))
                    .map(|print| summary_print::spell(print).into()),
                false => old_stored.get(summary_print::FIELD).cloned(),
            };
            row.extend(print.map(|print| (summary_print::FIELD.to_owned(), print)));
            // A run that is summarised again is the run that it reads as today.
            if let Some(extent) =
                old_shown.get("chapter").filter(|_| is_rewritten && book.toc.is_broken(&row["chapter"]))
            {
                row.insert("chapter".into(), extent.clone());
                book.toc.tie_row(kind, &mut row);
            }
        }
        self.shown[at] = kind.show(book, &row);
        self.keys[at] = kind.key_of(book, &self.shown[at]);
        self.stored[at] = row;
        self.shown[at].clone()
    }

    /// Returns the row as it was shown.
    pub fn remove(&mut self, at: usize) -> Object {
        self.stored.remove(at);
        self.keys.remove(at);
        self.shown.remove(at)
    }
}
