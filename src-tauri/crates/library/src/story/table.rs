//! Rows of story records. Every table goes through here, so all keep the same promises.

use std::path::PathBuf;

use inkline_prose::chapter_name;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ts_rs::TS;

use crate::disk::fields::Field;
use crate::disk::json::{self, Object};
use crate::store::{layout, shared_record};
use crate::{Book, Remedy, Result, disk, fail};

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

    /// `2`, `第二章` and `第02章.md` name one summary.
    pub fn key(self, typed: &str) -> String {
        match self {
            Table::Summaries => chapter_name::number_in_reference(typed).map_or_else(
                || typed.trim().trim_start_matches('#').trim_end_matches(".md").trim().to_owned(),
                chapter_name::key,
            ),
            _ => typed.trim().to_owned(),
        }
    }

    pub fn key_of(self, row: &Object) -> String {
        self.key(&Field::of(row, self.layout().2).text())
    }

    fn position(self, rows: &[Value], key: &str) -> Option<usize> {
        rows.iter().position(|row| row.as_object().is_some_and(|row| self.key_of(row) == self.key(key)))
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
    fn check(self, row: &Object, others: &[Value]) -> Result<()> {
        let (key, body) = (self.key_of(row), [(Table::Threads, "content"), (Table::Summaries, "summary")]);
        let mut needed = body
            .into_iter()
            .filter(|(table, _)| *table == self)
            .map(|(_, field)| field)
            .chain([self.layout().2]);
        if let Some(field) = needed.find(|field| Field::of(row, field).text().is_empty()) {
            fail!(Invalid, "{}的 {field} 不能为空。", self.label());
        }
        if self.position(others, &key).is_some() {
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
            chapter_name::number_in_reference(&Field::of(row, "chapter").text()).unwrap_or(u32::MAX)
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
    change_rows(book, table, |rows| add(table, rows, fields))
}

pub fn update_row(book: &Book, table: Table, key: &str, fields: Object) -> Result<Object> {
    change_rows(book, table, |rows| update(table, rows, key, fields))
}

/// Updates the row if it is there, else adds it.
pub fn put_row(book: &Book, table: Table, fields: Object) -> Result<Object> {
    let key = table.key_of(&fields);
    change_rows(book, table, |rows| match table.position(rows, &key) {
        Some(_) => update(table, rows, &key, fields),
        None => add(table, rows, fields),
    })
}

/// Returns the row that went.
pub fn delete_row(book: &Book, table: Table, key: &str) -> Result<Object> {
    change_rows(book, table, |rows| {
        Ok(rows.remove(find(table, rows, key)?).as_object().cloned().unwrap_or_default())
    })
}

fn find(table: Table, rows: &[Value], key: &str) -> Result<usize> {
    table
        .position(rows, key)
        .map_or_else(|| fail!(NotFound => Remedy::ListRows, "{}里没有「{key}」。", table.label()), Ok)
}

fn add(table: Table, rows: &mut Vec<Value>, mut fields: Object) -> Result<Object> {
    let mut row = Object::new();
    if table == Table::Threads {
        let id: String = std::iter::repeat_with(|| fastrand::digit(36)).take(12).collect();
        row.extend(
            [("id", id), ("status", "open".into()), ("createdAt", disk::now())]
                .map(|(field, value)| (field.into(), value.into())),
        );
    } else if table == Table::Summaries {
        fields.insert("chapter".into(), table.key_of(&fields).into());
    }
    table.patch(&mut row, fields);
    table.check(&row, rows)?;
    rows.push(row.clone().into());
    Ok(row)
}

fn update(table: Table, rows: &mut [Value], key: &str, mut fields: Object) -> Result<Object> {
    let at = find(table, rows, key)?;
    let mut row = rows[at].as_object().cloned().unwrap_or_default();
    if table == Table::Summaries && fields.contains_key("chapter") {
        fields.insert("chapter".into(), table.key_of(&fields).into());
    }
    table.patch(&mut row, fields);
    let is_renamed = table.key_of(&row) != table.key(key);
    table.check(&row, if is_renamed { rows } else { &[] })?;
    rows[at] = row.clone().into();
    Ok(row)
}
