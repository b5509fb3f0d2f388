//! Rows of story records. Every table goes through here, so all keep the same promises.

use std::path::PathBuf;

use inkline_prose::chapter_name;
use inkline_prose::text::narrow;
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use crate::disk::json::{self, Object};
use crate::{Book, Result, disk, fail};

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

/// Fields of a row, read leniently: an author's editor may have put anything there.
pub trait Row {
    fn text(&self, field: &str) -> String;
    fn list(&self, field: &str) -> Vec<String>;

    /// A fixed word such as `done`, however it was typed by hand.
    fn keyword(&self, field: &str) -> String {
        self.text(field)
            .chars()
            .map(narrow)
            .filter(|c| c.is_alphanumeric())
            .collect::<String>()
            .to_lowercase()
    }
}

/// Any value as plain words.
pub(super) fn in_words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        Value::Array(items) => items.iter().map(in_words).collect::<Vec<_>>().join("、"),
        Value::Object(fields) => fields
            .iter()
            .map(|(key, value)| format!("{key}：{}", in_words(value)))
            .collect::<Vec<_>>()
            .join("，"),
        other => other.to_string(),
    }
}

impl Row for Object {
    fn text(&self, field: &str) -> String {
        self.get(field).map(in_words).unwrap_or_default()
    }

    fn list(&self, field: &str) -> Vec<String> {
        let items = self
            .get(field)
            .map_or(&[][..], |value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        items.iter().map(in_words).filter(|item| !item.is_empty()).collect()
    }
}

impl Table {
    /// The folder of its file, its array in that file, and the field that names a row.
    fn layout(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Table::Characters => ("settings", "characters", "name"),
            Table::Locations => ("settings", "locations", "name"),
            Table::Items => ("settings", "items", "name"),
            Table::Timeline => ("settings", "timeline", "name"),
            Table::Worldview => ("settings", "worldview", "name"),
            Table::Threads => ("plots", "entries", "id"),
            Table::Summaries => ("summaries", "summaries", "chapter"),
        }
    }

    pub fn array(self) -> &'static str {
        self.layout().1
    }

    pub fn label(self) -> &'static str {
        ["人物卡", "地点卡", "道具清单", "时间线", "世界观", "伏笔", "摘要"][self as usize]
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
        self.key(&row.text(self.layout().2))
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
            let day = Value::from(row.get("day").map_or_else(|| row.text("name"), in_words));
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
        if let Some(field) = needed.find(|field| row.text(field).is_empty()) {
            fail!(Invalid, "{}的 {field} 不能为空。", self.label());
        }
        if self.position(others, &key).is_some() {
            fail!(Exists, "{}里已经有「{key}」了，没有重复添加。要修改它请用 update。", self.label());
        }
        Ok(())
    }
}

impl Book {
    fn table_path(&self, table: Table) -> Result<PathBuf> {
        self.record_path(table.layout().0)
    }

    /// Threads were once kept in `<book>.json` at the top of the data folder. That file is left in place.
    fn legacy_threads(&self, table: Table) -> Result<Object> {
        if table != Table::Threads || self.table_path(table)?.exists() {
            return Ok(Object::new());
        }
        Ok(json::read(&self.library.data_path(format!("{}.json", self.name))?)?.unwrap_or_default())
    }

    fn array_in<'s>(&self, table: Table, stored: &'s mut Object) -> Result<&'s mut Vec<Value>> {
        match stored.entry(table.array()).or_insert(Value::Array(Vec::new())) {
            Value::Array(rows) => Ok(rows),
            _ => fail!(
                Damaged,
                "{} 里的 {} 应该是数组。文件原样保留，请改正后重试。",
                self.table_path(table)?.display(),
                table.array()
            ),
        }
    }

    pub fn rows(&self, table: Table) -> Result<Vec<Object>> {
        let mut stored =
            json::read(&self.table_path(table)?)?.map_or_else(|| self.legacy_threads(table), Ok)?;
        let rows = self
            .array_in(table, &mut stored)?
            .iter_mut()
            .filter_map(|row| row.as_object_mut().map(std::mem::take));
        let mut rows: Vec<Object> = rows.collect();
        match table {
            Table::Threads => rows.sort_by_key(|row| row.keyword("status") == "done"),
            Table::Summaries => rows.sort_by_cached_key(|row| {
                chapter_name::number_in_reference(&row.text("chapter")).unwrap_or(u32::MAX)
            }),
            _ => {}
        }
        Ok(rows)
    }

    pub(super) fn change_rows<T>(
        &self,
        table: Table,
        change: impl FnOnce(&mut Vec<Value>) -> Result<T>,
    ) -> Result<T> {
        self.change_record(&self.table_path(table)?, |stored| {
            stored.extend(self.legacy_threads(table)?);
            stored.entry("book").or_insert(self.name.as_str().into());
            change(self.array_in(table, stored)?)
        })
    }

    pub fn add_row(&self, table: Table, fields: Object) -> Result<Object> {
        self.change_rows(table, |rows| add(table, rows, fields))
    }

    pub fn update_row(&self, table: Table, key: &str, fields: Object) -> Result<Object> {
        self.change_rows(table, |rows| update(table, rows, key, fields))
    }

    /// Updates the row if it is there, else adds it.
    pub fn put_row(&self, table: Table, fields: Object) -> Result<Object> {
        let key = table.key_of(&fields);
        self.change_rows(table, |rows| match table.position(rows, &key) {
            Some(_) => update(table, rows, &key, fields),
            None => add(table, rows, fields),
        })
    }

    /// Returns the row that went.
    pub fn delete_row(&self, table: Table, key: &str) -> Result<Object> {
        self.change_rows(table, |rows| {
            Ok(rows.remove(find(table, rows, key)?).as_object().cloned().unwrap_or_default())
        })
    }
}

fn find(table: Table, rows: &[Value], key: &str) -> Result<usize> {
    table
        .position(rows, key)
        .map_or_else(|| fail!(NotFound, "{}里没有「{key}」。请先用 list 查看现有的条目。", table.label()), Ok)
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
