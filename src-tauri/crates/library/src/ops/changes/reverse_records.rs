//! Taking back what a change did to rows, marks, settings and planning files.

use serde_json::Value;

use super::inverse::Inverse;

use crate::book::contents::{MARKS, Marks};
use crate::book::note_file;
use crate::book::own_file::{FileText, OwnFile};
use crate::book::stored::{RowSource, TiedFile};
use crate::book::ties::Ties;
use crate::log::change::{Edit, FileEdit, Purpose, RowEdit};
use crate::log::hunks::{self, Unit};
use crate::log::rows::Rows;
use crate::records::kind::FieldType;
use crate::records::row_file::RowFile;
use crate::{Object, Result};

/// The lineup works these out anew when chapters have moved since.
const LINEUP_MARKS: [&str; 2] = ["volume", "pin"];

impl Inverse<'_> {
    pub fn reverse_records(&mut self) -> Result<()> {
        let items = &self.change.items;
        for source in RowSource::all() {
            let edits: Vec<usize> = (0..items.len())
                .filter(|&nth| matches!(&items[nth], Edit::Row(edit) if edit.kind == source.name()))
                .collect();
            if edits.is_empty() {
                continue;
            }
            let file = self.transaction.rows(source)?;
            let seen = file.seen.clone();
            let mut rows = source.keyed(file);
            // Rows that were added go first, so that those removed come back to their places.
            let was_removed = |nth: &usize| matches!(&items[*nth], Edit::Row(edit) if edit.after.is_none());
            for nth in edits
                .iter()
                .copied()
                .filter(|nth| !was_removed(nth))
                .chain(edits.iter().copied().filter(was_removed))
            {
                self.reverse_row(nth, &mut rows)?;
            }
            *self.transaction.rows(source)? = RowFile::of_keyed(rows, seen);
        }
        for (nth, item) in items.iter().enumerate() {
            match item {
                Edit::Row(edit) if edit.kind == MARKS && self.book.toc.entry(&edit.key).is_some() => {
                    self.reverse_marks(nth, edit)?
                }
                Edit::File(edit) if let Some(file) = OwnFile::named(&edit.name) => {
                    self.reverse_file(nth, edit, file)?
                }
                Edit::File(edit) if let Some(file) = note_file::named(&edit.name) => {
                    self.reverse_note(nth, edit, file)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn reverse_marks(&mut self, nth: usize, edit: &RowEdit) -> Result<()> {
        let marks = serde_json::json!(self.transaction.entry(&edit.key).marks);
        let mut rows = Rows::from_iter([(edit.key.clone(), marks)]);
        self.reverse_row(nth, &mut rows)?;
        self.transaction.entry_mut(&edit.key).marks = Marks::of_row(rows.get(&edit.key));
        Ok(())
    }

    fn reverse_row(&self, nth: usize, rows: &mut Rows) -> Result<()> {
        let item = &self.change.items[nth];
        let Edit::Row(edit) = item else { return Ok(()) };
        let is_told = |field: &str| {
            edit.record_kind()
                .is_none_or(|kind| !matches!(kind.type_of(field), FieldType::Bookkeeping | FieldType::Files))
        };
        let told =
            |row: &Object| Object::from_iter(row.clone().into_iter().filter(|(field, _)| is_told(field)));
        let now = rows.get(&edit.key).and_then(Value::as_object);
        match (&edit.before, &edit.after, now) {
            (Some(_), Some(_), Some(_)) => {}
            _ if !edit.is_of_one_row() => {}
            _ if !self.takes_item(nth)
                && !edit.changed_fields().iter().any(|field| self.takes_field(nth, field)) =>
            {
                return Ok(());
            }
            (None, Some(added), Some(now)) if told(added) == told(now) => {
                rows.shift_remove(&edit.key);
                return Ok(());
            }
            (Some(removed), None, None) => {
                rows.shift_insert(edit.index.min(rows.len()), edit.key.clone(), removed.clone().into());
                return Ok(());
            }
            (None, _, None) => return Ok(()),
            (Some(removed), None, Some(now)) if told(removed) == told(now) => return Ok(()),
            _ => return Err(self.conflict(item)),
        }
        let mut row = now.cloned().unwrap_or_default();
        for field in edit.changed_fields().into_iter().filter(|field| self.takes_field(nth, field)) {
            if edit.kind == MARKS && self.is_out_of_order() && LINEUP_MARKS.contains(&field) {
                continue;
            }
            let [before, after] = [&edit.before, &edit.after]
                .map(|row| row.as_ref().and_then(|row| row.get(field)).unwrap_or(&Value::Null));
            match reversed(before, after, row.get(field).unwrap_or(&Value::Null)) {
                Some(Value::Null) => drop(row.shift_remove(field)),
                Some(value) => drop(row.insert(field.to_owned(), value)),
                None if is_told(field) => return Err(self.conflict(item)),
                None => {}
            }
        }
        // With nothing changed since, its fields come back in their order too.
        let is_as_before = edit.before.as_ref().filter(|before| **before == row);
        if !row.is_empty() || now.is_some() {
            rows.insert(edit.key.clone(), is_as_before.cloned().unwrap_or(row).into());
        }
        Ok(())
    }

    fn reverse_file(&mut self, nth: usize, edit: &FileEdit, file: OwnFile) -> Result<()> {
        let passages = self.passages(nth);
        if edit.aside || !self.takes_item(nth) && passages.is_empty() {
            return Ok(());
        }
        let now = self.book.stored.file(file)?;
        let is_untouched = now.map(|now| now.content.hash) == edit.after.map(|after| after.hash);
        if edit.follows && !is_untouched {
            return Ok(());
        }
        let load = |state| TiedFile::load(file, state, &mut self.book.log());
        let before = edit.before.map(load).transpose()?;
        let after = edit.after.map(load).transpose()?;
        let shown = |tied: Option<&TiedFile>| tied.map(|tied| tied.shown(file, &self.book.toc).to_string());
        let is_only_renumbered = || shown(after.as_ref()) == shown(now);
        if passages.is_empty() && (is_untouched || is_only_renumbered()) {
            self.transaction.put_file(file, before);
            return Ok(());
        }
        let (Some(before), Some(after), Some(now)) = (before, after, now) else {
            return Err(self.conflict(&self.change.items[nth]));
        };
        let mut wanted = before;
        if !passages.is_empty() {
            let [old, new] = [&wanted, &after].map(|tied| tied.content.text.replace("\r\n", "\n"));
            let ties = Ties(after.ties.0.clone().into_iter().chain(wanted.ties.0).collect());
            wanted = TiedFile { content: FileText::of(hunks::without(&old, &new, &passages)), ties };
        }
        // All three go by the numbers that the chapters are about to have.
        let toc = self.transaction.toc();
        let [base, ours, theirs] =
            [&after, now, &wanted].map(|tied| tied.shown(file, &toc).replace("\r\n", "\n"));
        let merged = hunks::merge(&base, &ours, &theirs, Unit::Sentence);
        let text =
            if now.content.text.contains("\r\n") { merged.text.replace('\n', "\r\n") } else { merged.text };
        if merged.conflicts > 0 || file.decode(text.clone().into_bytes(), file.name().as_ref()).is_err() {
            // What a rearrangement only handed over is not worth refusing it for.
            return if self.change.purpose == Purpose::Arrangement {
                Ok(())
            } else {
                Err(self.conflict(&self.change.items[nth]))
            };
        }
        let followed = now.followed(file, &toc).unwrap_or_else(|| now.clone());
        let ties = followed.ties.after_edit(file, &followed.content.text, &text, &toc);
        self.transaction.put_file(file, Some(TiedFile { content: FileText::of(text), ties }));
        Ok(())
    }
}

/// `now` without the change from `before` to `after`. `None` if a later change is in the way.
fn reversed(before: &Value, after: &Value, now: &Value) -> Option<Value> {
    let list = |value: &Value| if value.is_null() { Some(Vec::new()) } else { value.as_array().cloned() };
    match (before, after, now) {
        _ if now == after || now == before => Some(before.clone()),
        (Value::String(before), Value::String(after), Value::String(now)) => {
            let merged = hunks::merge(after, now, before, Unit::Sentence);
            Some(merged.text.into()).filter(|_| merged.conflicts == 0)
        }
        _ => {
            let [before, after, mut now] = [list(before)?, list(after)?, list(now)?];
            now.retain(|item| before.contains(item) || !after.contains(item));
            let removed: Vec<Value> =
                before.into_iter().filter(|item| !after.contains(item) && !now.contains(item)).collect();
            Some(now.into_iter().chain(removed).collect())
        }
    }
}
