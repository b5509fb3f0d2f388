//! Rewrites the book's records so that each stays with its chapter. Their shapes do not change.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::renaming::Renaming;
use crate::disk::batch::Batch;
use crate::disk::fields::Field;
use crate::disk::json::{self, Object};
use crate::disk::text;
use crate::disk::write::Writer;
use crate::store::contents::{self, Contents, Entry};
use crate::store::{layout, order};
use crate::story::numbered_lines;
use crate::story::planning::{self, Sheet};
use crate::story::table::Table;
use crate::{Book, Result, limits};

const CARD_TABLES: [&str; 4] = ["characters", "locations", "items", "timeline"];
const CARD_FIELDS: [&str; 3] = ["firstSeen", "lastSeen", "chapter"];

/// The records that name chapters, read together to be written together.
pub struct Records {
    pub summaries: Record<Object>,
    pub threads: Record<Object>,
    pub cards: Record<Object>,
    pub baseline: Record<Object>,
    pub outline: Record<String>,
    pub hooks: Record<String>,
}

/// One that has no file is empty, and stays so.
pub struct Record<T> {
    path: PathBuf,
    bytes: Vec<u8>,
    as_read: T,
    pub now: T,
}

/// A record's file, with what it held and what it is to hold.
pub struct Rewrite {
    pub path: PathBuf,
    pub old: Vec<u8>,
    pub new: Vec<u8>,
}

impl<T: Clone + Default + PartialEq> Record<T> {
    pub fn read(path: PathBuf, parse: impl FnOnce(&[u8], &Path) -> Result<T>) -> Result<Record<T>> {
        let bytes = text::read_if_present(&path, limits::DATA_FILE_BYTES)?;
        let as_read = bytes.as_ref().map(|bytes| parse(bytes, &path)).transpose()?.unwrap_or_default();
        let bytes = bytes.unwrap_or_default();
        Ok(Record { path, bytes, now: as_read.clone(), as_read })
    }

    pub fn rewrite(self, to_bytes: impl FnOnce(T) -> Vec<u8>) -> Option<Rewrite> {
        (self.now != self.as_read).then(|| Rewrite {
            path: self.path,
            old: self.bytes,
            new: to_bytes(self.now),
        })
    }
}

impl Record<Object> {
    pub fn rows(&mut self, array: &str) -> impl Iterator<Item = &mut Object> {
        let rows = self.now.get_mut(array).and_then(Value::as_array_mut);
        rows.into_iter().flatten().filter_map(Value::as_object_mut)
    }
}

impl Records {
    /// Fails for a damaged one, which could not be kept with its chapters.
    pub fn read(book: &Book) -> Result<Records> {
        let record = |place| Record::read(book.path(place)?, json::parse);
        let sheet = |sheet| Record::read(planning::sheet_path(book, sheet)?, planning::decode);
        Ok(Records {
            summaries: record(layout::summaries)?,
            threads: Record::read(Table::Threads.path_to_read(book)?, json::parse)?,
            cards: record(layout::cards)?,
            baseline: record(layout::baseline)?,
            outline: sheet(Sheet::Outline)?,
            hooks: sheet(Sheet::Hooks)?,
        })
    }

    pub fn follow(&mut self, renaming: &Renaming) {
        let key = |written: &str| renaming.summary_key(written);
        self.summaries.rows("summaries").for_each(|row| rename_field(row, "chapter", &key));
        for thread in self.threads.rows("entries") {
            rename_field(thread, "chapter", &|written| renaming.reference(written));
            rename_field(thread, "dueChapter", &|written| renaming.due(written));
            for field in ["mentionedIn", "lastMentioned"] {
                rename_field(thread, field, &|written| renaming.file(written));
            }
        }
        for table in CARD_TABLES {
            for card in self.cards.rows(table) {
                rename_field(card, "status", &|written| renaming.status(written));
                CARD_FIELDS
                    .iter()
                    .for_each(|field| rename_field(card, field, &|written| renaming.reference(written)));
            }
        }
        rename_field(&mut self.baseline.now, "chapters", &|file| renaming.chosen_file(file));
        self.outline.now = numbered_lines::rekey(&self.outline.now, |key| renaming.planned_key(key));
        self.hooks.now = numbered_lines::rekey(&self.hooks.now, |key| renaming.key(key));
    }

    pub fn rewrites(self) -> Vec<Rewrite> {
        let records = [self.summaries, self.threads, self.cards, self.baseline];
        let records = records.into_iter().filter_map(|record| record.rewrite(|now| json::to_bytes(&now)));
        let sheets =
            [self.outline, self.hooks].into_iter().filter_map(|sheet| sheet.rewrite(String::into_bytes));
        records.chain(sheets).collect()
    }
}

/// Commits `batch` with the book's contents, which have gained chapters, and with its records to match.
pub fn store(book: &Book, mut after: Contents, mut batch: Batch, writer: &Writer) -> Result<()> {
    order::settle(&mut after.chapters);
    add_to(&mut batch, book, &book.toc.contents, Arc::new(after))?;
    batch.commit(writer)
}

/// Adds the steps that store `after` and keep each record with its chapter.
pub(super) fn add_to(
    batch: &mut Batch,
    book: &Book,
    before: &Contents,
    after: Arc<Contents>,
) -> Result<Renaming> {
    let renaming = Renaming::between(before, &after);
    if !renaming.is_empty() {
        let mut records = Records::read(book)?;
        records.follow(&renaming);
        records.rewrites().into_iter().for_each(|Rewrite { path, old, new }| batch.replace(&path, old, new));
        move_fix_plans(book, &renaming, batch)?;
    }
    contents::save(&book.library, &book.name, after, batch).map(|()| renaming)
}

/// The field may be one name or a list of them. A number stays a number if it can.
pub fn rename_field(row: &mut Object, field: &str, rename: &dyn Fn(&str) -> Option<String>) {
    let values = match row.get_mut(field) {
        Some(Value::Array(values)) => &mut values[..],
        Some(value) => std::slice::from_mut(value),
        None => return,
    };
    for value in values {
        if let Some(renamed) = rename(&Field(value.clone()).text()) {
            let number = renamed.parse::<u32>().ok().filter(|_| value.is_number());
            *value = number.map_or(renamed.into(), Value::from);
        }
    }
}

/// A saved list of fixes is a file named for its chapter.
pub fn move_fix_plans(book: &Book, renaming: &Renaming, batch: &mut Batch) -> Result<()> {
    let audits = book.library.path(layout::shared_folder("audits"))?;
    let mut saved: HashSet<PathBuf> =
        fs::read_dir(&audits).into_iter().flatten().flatten().map(|file| file.path()).collect();
    let path_of = |entry: &Entry| {
        let name = if entry.left.is_some() { &entry.id } else { &entry.file };
        audits.join(layout::fix_plan(&book.name, &entry.key, name).file_name().unwrap_or_default())
    };
    let mut moves: Vec<(PathBuf, PathBuf)> =
        renaming.moved.iter().map(|(old, new)| (path_of(old), path_of(new))).collect();
    moves.retain(|(from, to)| from != to && saved.remove(from));
    // What is left under a name that a chapter moves to is no chapter's, and can be made again.
    for (_, new) in renaming.moved.iter().filter(|(old, new)| path_of(old) != path_of(new)) {
        saved.take(&path_of(new)).into_iter().for_each(|stale| batch.remove(stale));
    }
    moves.into_iter().for_each(|(from, to)| batch.relocate(from, to));
    Ok(())
}
