//! Stored rows and the log, each brought up to date with the other.
//!
//! A file says how much of each device's log it takes in. If a sync client lets one device's file win over
//! another's, or the file is lost, the changes that it lacks are played over it.

use serde_json::Value;

use super::change::{Edit, RowEdit};
use super::index::{Seen, Step, row_hash};
use super::reader::Log;
use crate::{Object, Result};

/// Each row, an object, under its key, in order.
pub type Rows = Object;

impl Log {
    /// Applies the changes that `rows` lack. `seen` is absent where their file is lost.
    pub fn replay(&mut self, kind: &str, rows: &mut Rows, seen: Option<&Seen>) -> Result<()> {
        let mut steps: Vec<Step> = Vec::new();
        for (_, trail) in self.index.trails(kind) {
            let Some(seen) = seen else {
                steps.extend(trail.iter().filter(|step| step.echo.is_none()));
                continue;
            };
            // What was edited in a file travels with that file.
            let written = trail.iter().filter(|step| !step.is_sighting());
            steps.extend(written.skip_while(|step| self.index.has_seen(seen, step)));
        }
        steps.sort_by_key(|step| (step.at, step.nth));
        for step in steps {
            if let Edit::Row(edit) = self.edit(&step)? {
                apply(rows, &edit);
            }
        }
        Ok(())
    }

    /// Where no other device writes, a file that lacks a change is an old one that someone has put back.
    pub fn is_put_back(&self, seen: &Seen) -> bool {
        !self.is_shared() && !seen.is_empty() && seen.keys().all(|device| device == self.device())
    }

    /// How `rows` differ from what the log last says of them.
    pub fn unlogged(&mut self, kind: &str, rows: &Rows) -> Result<Vec<Edit>> {
        let mut keys: Vec<(usize, String)> = rows.keys().cloned().enumerate().collect();
        let missing = self.index.trails(kind).map(|(key, _)| key).filter(|key| !rows.contains_key(*key));
        keys.extend(missing.map(|key| (rows.len(), key.to_owned())));
        let mut edits = Vec::new();
        for (index, key) in keys {
            let after = rows.get(&key).and_then(Value::as_object);
            if self.is_news(kind, &key, row_hash(after)) {
                let before =
                    self.index.trail(kind, &key).last().copied().map(|step| self.row(&step)).transpose()?;
                let (kind, after) = (kind.to_owned(), after.cloned());
                edits.push(Edit::Row(RowEdit { kind, key, index, before: before.flatten(), after }));
            }
        }
        Ok(edits)
    }

    /// What a row was after that step.
    pub fn row(&mut self, step: &Step) -> Result<Option<Object>> {
        let Edit::Row(edit) = self.edit(step)? else { return Ok(None) };
        Ok(edit.after)
    }
}

/// Removals come first, so that applying them in order gives `after`.
pub fn edits_between(kind: &str, before: &Rows, after: &Rows) -> Vec<Edit> {
    let removed = before.keys().enumerate().filter(|(_, key)| !after.contains_key(*key));
    let changed = after.keys().enumerate().filter(|(_, key)| before.get(*key) != after.get(*key));
    let edit = |(index, key): (usize, &String)| {
        let row = |rows: &Rows| rows.get(key).and_then(Value::as_object).cloned();
        Edit::Row(RowEdit {
            kind: kind.to_owned(),
            key: key.clone(),
            index,
            before: row(before),
            after: row(after),
        })
    };
    removed.chain(changed).map(edit).collect()
}

/// Changes only the fields that the edit changed, so that two edits of one row both hold.
pub fn apply(rows: &mut Rows, edit: &RowEdit) {
    let Some(after) = &edit.after else {
        rows.shift_remove(&edit.key);
        return;
    };
    let Some(Value::Object(row)) = rows.get_mut(&edit.key) else {
        rows.shift_insert(edit.index.min(rows.len()), edit.key.clone(), after.clone().into());
        return;
    };
    if edit.before.as_ref() == Some(row) {
        row.clone_from(after);
        return;
    }
    for field in edit.changed_fields() {
        match after.get(field) {
            Some(value) => row.insert(field.to_owned(), value.clone()),
            None => row.shift_remove(field),
        };
    }
}

impl RowEdit {
    pub fn changed_fields(&self) -> Vec<&str> {
        let value = |row: &Option<Object>, field: &str| row.as_ref().and_then(|row| row.get(field)).cloned();
        let mut fields = Vec::new();
        for field in self.after.iter().chain(&self.before).flat_map(Object::keys) {
            if value(&self.before, field) != value(&self.after, field) && !fields.contains(&field.as_str()) {
                fields.push(field.as_str());
            }
        }
        fields
    }
}
