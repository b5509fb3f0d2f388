//! The replacement in a book's records and planning files.

use serde_json::Value;

use super::places::Sweep;
use crate::disk::json;
use crate::story::planning::{self, Sheet};
use crate::story::table::Table;
use crate::sync::follow::{Record, Rewrite};
use crate::{Book, Object, Result};

/// These hold ids, times, chapters and codes, and no words of the story.
const BOOKKEEPING: [&str; 13] = [
    "id",
    "createdAt",
    "updatedAt",
    "chapter",
    "dueChapter",
    "firstSeen",
    "lastSeen",
    "mentionedIn",
    "lastMentioned",
    "priority",
    "type",
    "kind",
    "source",
];

pub fn rewrites(book: &Book, sweep: &mut Sweep) -> Result<Vec<Rewrite>> {
    let mut rewrites = Vec::new();
    for tables in Table::BY_FILE {
        let mut record: Record<Object> = Record::read(tables[0].path_to_read(book)?, json::parse)?;
        for &table in tables {
            record.now.get_mut(table.array()).into_iter().for_each(|rows| replace_in(rows, table, sweep));
        }
        rewrites.extend(record.rewrite(|now| json::to_bytes(&now)));
    }
    for sheet in Sheet::ALL {
        let mut record = Record::read(planning::sheet_path(book, sheet)?, planning::decode)?;
        if let Some(replaced) = sweep.over(&record.now, &[], sheet.title(), None) {
            record.now = replaced;
        }
        rewrites.extend(record.rewrite(String::into_bytes));
    }
    Ok(rewrites)
}

fn replace_in(value: &mut Value, table: Table, sweep: &mut Sweep) {
    match value {
        Value::String(text) => {
            if let Some(replaced) = sweep.over(text, &[], table.label(), None) {
                *text = replaced;
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| replace_in(item, table, sweep)),
        Value::Object(fields) => {
            let is_code =
                |field: &str| BOOKKEEPING.contains(&field) || table == Table::Threads && field == "status";
            for (_, value) in fields.iter_mut().filter(|(field, _)| !is_code(field)) {
                replace_in(value, table, sweep);
            }
        }
        _ => {}
    }
}
