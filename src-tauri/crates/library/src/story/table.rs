//! Rows of story records. Every table goes through here, so all keep the same promises.

use std::path::PathBuf;

use inkline_prose::chapter_name;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ts_rs::TS;

use crate::disk::fields::Field;
use crate::disk::json::{self, Object};
use crate::store::{chapters, layout, shared_record};
use crate::{Book, Remedy, Result, disk, fail};

const STALE_NAMED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Table {
    Characters,
    Locations,
    Items,
    Timeline,
    Worldview,
    Threads,
    Summaries,
}

impl Table {
    /// The folder of its file, its array in that file, and the field that names a row.
    fn layout(self) -> (layout::BookPath, &'static str, &'static str) {
        match self {
            Table::Characters => (layout::cards, "characters", "name"),
            Table::Locations => (layout::cards, "locations", "name"),
            Table::Items => (layout::cards, "items", "name"),
            Table::Timeline => (layout::cards, "timeline", "name"),
            Table::Worldview => (layout::cards, "worldview", "name"),
            Table::Threads => (layout::threads, "entries", "id"),
            Table::Summaries => (layout::summaries, "summaries", "chapter"),
        }
    }

    pub fn array(self) -> &'static str {
        self.layout().1
    }

    pub fn label(self) -> &'static str {
        match self {
            Table::Characters => "人物卡",
            Table::Locations => "地点卡",
            Table::Items => "道具清单",
            Table::Timeline => "时间线",
            Table::Worldview => "世界观",
            Table::Threads => "伏笔",
            Table::Summaries => "摘要",
        }
    }

    /// The name of the row that `typed` means. A summary's is its chapter's key, however that is named.
    pub fn key(self, book: &Book, typed: &str) -> String {
        match self {
            Table::Summaries => {
                let is_number = chapter_name::numbering(typed.trim())
                    .is_some_and(|found| found.marker.len() == typed.trim().len());
                let chapter =
                    chapters::find(book, typed).ok().filter(|_| !is_number && !typed.trim().is_empty());
                chapter.map_or_else(|| book.toc.key_meant(typed), |chapter| chapter.key().to_owned())
            }
            _ => typed.trim().to_owned(),
        }
    }

    /// As the row has it.
    pub fn name_of(self, row: &Object) -> String {
        Field::of(row, self.layout().2).text()
    }

    pub fn key_of(self, book: &Book, row: &Object) -> String {
        match self {
            Table::Summaries => book.toc.key_meant(&self.name_of(row)),
            _ => self.name_of(row),
        }
    }

    fn position(self, book: &Book, rows: &[Value], key: &str) -> Option<usize> {
        rows.iter().position(|row| row.as_object().is_some_and(|row| self.key_of(book, row) == key))
    }

    /// Fields not given stay. Null or an empty string removes one; `speechStyle` is merged by key.
    fn patch(self, row: &mut Object, fields: Object) {
        for (field, value) in fields {
            match (row.get_mut(&field), value) {
                (_, value) if value.is_null() || value == "" => drop(row.shift_remove(&field)),
                (Some(Value::Object(style)), Value::Object(given)) if field == "speechStyle" => {
                    style.extend(given)
                }
                (_, value) => drop(row.insert(field, value)),
            }
        }
        if self == Table::Timeline {
            let day =
                Value::from(Field::of(row, if row.contains_key("day") { "day" } else { "name" }).text());
            row.extend([("name".into(), day.clone()), ("day".into(), day)]);
        }
        if matches!(self, Table::Threads | Table::Summaries) {
            row.insert("updatedAt".into(), disk::now().into());
        }
    }

    /// Refuses a row that lacks what identifies it, or whose name another row has.
    fn check(self, book: &Book, row: &Object, others: &[Value]) -> Result<()> {
        let (key, body) =
            (self.key_of(book, row), [(Table::Threads, "content"), (Table::Summaries, "summary")]);
        let mut needed = body
            .into_iter()
            .filter(|(table, _)| *table == self)
            .map(|(_, field)| field)
            .chain([self.layout().2]);
        if let Some(field) = needed.find(|field| Field::of(row, field).text().is_empty()) {
            fail!(Invalid, "{}的 {field} 不能为空。", self.label());
        }
        if self.position(book, others, &key).is_some() {
            fail!(Exists => Remedy::UpdateInstead, "{}里已经有「{key}」了，没有重复添加。", self.label());
        }
        Ok(())
    }
}

fn table_path(book: &Book, table: Table) -> Result<PathBuf> {
    book.path(table.layout().0)
}

/// Threads were once kept in `<book>.json` at the top of the data folder. That file is left in place.
fn legacy_threads(book: &Book, table: Table) -> Result<Object> {
    if table != Table::Threads || table_path(book, table)?.exists() {
        return Ok(Object::new());
    }
    Ok(json::read(&book.path(layout::legacy_threads)?)?.unwrap_or_default())
}

fn array_in<'s>(book: &Book, table: Table, stored: &'s mut Object) -> Result<&'s mut Vec<Value>> {
    match stored.entry(table.array()).or_insert(Value::Array(Vec::new())) {
        Value::Array(rows) => Ok(rows),
        _ => fail!(
            Damaged,
            "{} 里的 {} 应该是数组。文件原样保留，请改正后重试。",
            table_path(book, table)?.display(),
            table.array()
        ),
    }
}

pub fn rows(book: &Book, table: Table) -> Result<Vec<Object>> {
    let mut stored =
        json::read(&table_path(book, table)?)?.map_or_else(|| legacy_threads(book, table), Ok)?;
    let rows = array_in(book, table, &mut stored)?
        .iter_mut()
        .filter_map(|row| row.as_object_mut().map(std::mem::take));
    let mut rows: Vec<Object> = rows.collect();
    match table {
        Table::Threads => rows.sort_by_key(|row| Field::of(row, "status").keyword() == "done"),
        Table::Summaries => rows.sort_by_cached_key(|row| {
            let key = table.key_of(book, row);
            let chapter = book.toc.position(&key);
            let number = chapter_name::number_in_reference(&key);
            let is_front = chapter
                .is_some_and(|at| book.chapters()[..=at].iter().all(|chapter| chapter.number.is_none()));
            (!is_front, number.unwrap_or(u32::MAX), chapter)
        }),
        _ => {}
    }
    Ok(rows)
}

pub fn typed<T: DeserializeOwned + Default>(book: &Book, table: Table) -> Result<Vec<T>> {
    Ok(rows(book, table)?.into_iter().map(super::rows::typed).collect())
}

pub(super) fn change_rows<T>(
    book: &Book,
    table: Table,
    change: impl FnOnce(&mut Vec<Value>) -> Result<T>,
) -> Result<T> {
    shared_record::change(book, &table_path(book, table)?, |stored| {
        stored.extend(legacy_threads(book, table)?);
        stored.entry("book").or_insert(book.name.as_str().into());
        change(array_in(book, table, stored)?)
    })
}

pub fn add_row(book: &Book, table: Table, fields: Object) -> Result<Object> {
    change_rows(book, table, |rows| add(book, table, rows, fields))
}

pub fn update_row(book: &Book, table: Table, key: &str, fields: Object) -> Result<Object> {
    change_rows(book, table, |rows| update(book, table, rows, key, fields))
}

/// Updates the row if it is there, else adds it.
pub fn put_row(book: &Book, table: Table, fields: Object) -> Result<Object> {
    let key = table.key(book, &table.name_of(&fields));
    change_rows(book, table, |rows| match table.position(book, rows, &key) {
        Some(_) => update(book, table, rows, &key, fields),
        None => add(book, table, rows, fields),
    })
}

/// Returns the row that went.
pub fn delete_row(book: &Book, table: Table, key: &str) -> Result<Object> {
    change_rows(book, table, |rows| {
        Ok(rows.remove(find(book, table, rows, key)?).as_object().cloned().unwrap_or_default())
    })
}

/// Whether the chapter has been wholly rewritten since this summary of it was.
pub fn is_stale(book: &Book, summary: &Object) -> bool {
    let chapter = book.toc.position(&Table::Summaries.key_of(book, summary)).map(|at| &book.chapters()[at]);
    let rewritten_at = chapter.and_then(|chapter| chapter.entry.rewritten_at.as_ref());
    rewritten_at.is_some_and(|rewritten_at| Field::of(summary, "updatedAt").text() < *rewritten_at)
}

pub fn warn_of_stale(book: &Book, summaries: &[Object]) {
    let stale = summaries.iter().filter(|summary| is_stale(book, summary));
    let names: Vec<String> =
        stale.take(STALE_NAMED).map(|summary| Table::Summaries.name_of(summary)).collect();
    if !names.is_empty() {
        book.library
            .warn(format!("{}后来整章重写过，摘要已经过时，不会进入提要。请重写摘要。", names.join("、")));
    }
}

/// A row's own name comes first: an older summary may be stored under a title.
fn find(book: &Book, table: Table, rows: &[Value], typed: &str) -> Result<usize> {
    let as_named = table.position(book, rows, typed.trim());
    match as_named.or_else(|| table.position(book, rows, &table.key(book, typed))) {
        Some(at) => Ok(at),
        None => fail!(NotFound => Remedy::ListRows, "{}里没有「{typed}」。", table.label()),
    }
}

fn add(book: &Book, table: Table, rows: &mut Vec<Value>, mut fields: Object) -> Result<Object> {
    let mut row = Object::new();
    if table == Table::Threads {
        let id: String = std::iter::repeat_with(|| fastrand::digit(36)).take(12).collect();
        row.extend(
            [("id", id), ("status", "open".into()), ("createdAt", disk::now())]
                .map(|(field, value)| (field.into(), value.into())),
        );
    } else if table == Table::Summaries {
        fields.insert("chapter".into(), table.key(book, &table.name_of(&fields)).into());
    }
    table.patch(&mut row, fields);
    table.check(book, &row, rows)?;
    rows.push(row.clone().into());
    Ok(row)
}

fn update(book: &Book, table: Table, rows: &mut [Value], key: &str, mut fields: Object) -> Result<Object> {
    let at = find(book, table, rows, key)?;
    let mut row = rows[at].as_object().cloned().unwrap_or_default();
    let old_key = table.key_of(book, &row);
    if table == Table::Summaries && fields.contains_key("chapter") {
        fields.insert("chapter".into(), table.key(book, &table.name_of(&fields)).into());
    }
    table.patch(&mut row, fields);
    let is_renamed = table.key_of(book, &row) != old_key;
    table.check(book, &row, if is_renamed { rows } else { &[] })?;
    rows[at] = row.clone().into();
    Ok(row)
}
