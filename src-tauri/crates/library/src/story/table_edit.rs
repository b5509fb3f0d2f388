//! Changing rows of story records. Every table goes through here, so all keep the same promises.

use inkline_prose::chapter_name::number_in_reference;
use inkline_prose::text::{clip, trim};
use serde_json::Value;

use super::table::Table;
use crate::disk::fields::Field;
use crate::disk::json::{self, Object};
use crate::store::{names, shared_record};
use crate::{Book, Code, Error, Remedy, Result, disk, fail};

/// Lists of names, which hold no separator of their own.
const NAME_LISTS: [&str; 4] = ["alias", "aliases", "avoid", "keywords"];
const ID_CHARS: usize = 12;

pub(super) fn change_file<T>(
    book: &Book,
    table: Table,
    change: impl FnOnce(&mut Object) -> Result<T>,
) -> Result<T> {
    let (keeper, path) = (table.keeper(book)?, table.path(book)?);
    shared_record::change(&keeper, &path, |stored| {
        let earlier = table.path_to_read(book)?;
        if earlier != path {
            stored.extend(json::read::<Object>(&earlier)?.unwrap_or_default());
        }
        stored.entry("book").or_insert(keeper.name.as_str().into());
        change(stored)
    })
}

pub(super) fn change_rows<T>(
    book: &Book,
    table: Table,
    change: impl FnOnce(&mut Vec<Value>) -> Result<T>,
) -> Result<T> {
    change_file(book, table, |stored| change(table.array_in(book, stored)?))
}

/// A call that is repeated gets the row that it made.
pub fn add_row(book: &Book, table: Table, fields: Object) -> Result<Object> {
    change_rows(book, table, |rows| match twin(book, table, rows, &fields) {
        Some(row) => {
            book.library.warn(format!("{}里已经有一模一样的一条了，没有重复添加。", table.label()));
            Ok(row)
        }
        None => add(book, table, rows, fields),
    })
}

pub fn update_row(book: &Book, table: Table, key: &str, fields: Object) -> Result<Object> {
    change_rows(book, table, |rows| update(book, table, rows, key, fields))
}

/// Updates the row if it is there, else adds it.
pub fn put_row(book: &Book, table: Table, fields: Object) -> Result<Object> {
    change_rows(book, table, |rows| put(book, table, rows, fields))
}

/// Adds all or none, to tables of one file. A row that is there already is skipped with a warning, so that
/// an interrupted job can be sent again; a summary replaces the one there.
pub fn add_rows(book: &Book, entries: Vec<(Table, Object)>) -> Result<Vec<(Table, Object)>> {
    let Some(&(first, _)) = entries.first() else { fail!(Invalid, "没有要添加的条目。") };
    change_file(book, first, |stored| {
        let (mut added, mut skipped) = (Vec::new(), Vec::new());
        for (nth, (table, fields)) in (1..).zip(entries) {
            let rows = table.array_in(book, stored)?;
            let name = ["name", "content", "event"].map(|field| Field::of(&fields, field).text()).concat();
            if twin(book, table, rows, &fields).is_some() {
                skipped.push(name);
                continue;
            }
            let write = if table == Table::Summaries { put } else { add };
            match write(book, table, rows, fields) {
                Ok(row) => added.push((table, row)),
                Err(error) if error.code == Code::Exists => skipped.push(name),
                Err(error) => {
                    return Err(Error {
                        message: format!("第 {nth} 条：{error}一条也没有添加。"), ..error
                    });
                }
            }
        }
        if !skipped.is_empty() {
            let names = clip(&skipped.join("、"), 100);
            book.library.warn(format!("有 {} 条已经登记过，保持原样：{names}", skipped.len()));
        }
        Ok(added)
    })
}

/// Returns the row that went.
pub fn delete_row(book: &Book, table: Table, key: &str) -> Result<Object> {
    change_rows(book, table, |rows| {
        Ok(rows.remove(find(book, table, rows, key)?).as_object().cloned().unwrap_or_default())
    })
}

/// A row's own name comes first: an older summary may be stored under a title.
fn find(book: &Book, table: Table, rows: &[Value], typed: &str) -> Result<usize> {
    let as_named = table.position(book, rows, typed.trim());
    match as_named.or_else(|| table.position(book, rows, &table.key(book, typed))) {
        Some(at) => Ok(at),
        None => fail!(NotFound => Remedy::ListRows, "{}里没有「{typed}」。", table.label()),
    }
}

fn put(book: &Book, table: Table, rows: &mut Vec<Value>, fields: Object) -> Result<Object> {
    let key = table.key(book, &table.name_of(&fields));
    match table.position(book, rows, &key) {
        Some(_) => update(book, table, rows, &key, fields),
        None => add(book, table, rows, fields),
    }
}

pub(super) fn add(book: &Book, table: Table, rows: &mut Vec<Value>, fields: Object) -> Result<Object> {
    let mut row = Object::new();
    if table == Table::Threads {
        let id: String = std::iter::repeat_with(|| fastrand::digit(36)).take(ID_CHARS).collect();
        for (field, value) in [("id", id), ("status", "open".into()), ("createdAt", disk::now())] {
            row.insert(field.into(), value.into());
        }
    }
    patch(book, table, &mut row, fields);
    if table == Table::Timeline {
        name_by_day(book, &mut row, rows);
    }
    check(book, table, &row, rows)?;
    rows.push(row.clone().into());
    Ok(row)
}

pub(super) fn update(
    book: &Book,
    table: Table,
    rows: &mut [Value],
    key: &str,
    fields: Object,
) -> Result<Object> {
    let at = find(book, table, rows, key)?;
    let old = rows[at].as_object().cloned().unwrap_or_default();
    let mut row = old.clone();
    patch(book, table, &mut row, fields);
    if table == Table::Timeline && row.get("day") != old.get("day") {
        name_by_day(book, &mut row, rows);
    }
    let is_renamed = table.key_of(book, &row) != table.key_of(book, &old);
    check(book, table, &row, if is_renamed { rows } else { &[] })?;
    rows[at] = row.clone().into();
    Ok(row)
}

/// Fields not given stay. Null or an empty string removes one; `speechStyle` is merged by key.
fn patch(book: &Book, table: Table, row: &mut Object, fields: Object) {
    for (field, value) in fields {
        let given = Field(value);
        match (row.get_mut(&field), given.0.clone()) {
            (_, value) if value.is_null() || value == "" => drop(row.shift_remove(&field)),
            (Some(Value::Object(style)), Value::Object(more)) if field == "speechStyle" => style.extend(more),
            (_, value)
                if NAME_LISTS.contains(&field.as_str()) || field == "bannedWords" && value.is_string() =>
            {
                drop(row.insert(field, split_names(&given).into()))
            }
            _ if field == "dueChapter"
                && let Some(number) = number_in_reference(&given.text()) =>
            {
                row.insert(field, number.into());
            }
            _ if table == Table::Summaries && field == "chapter" => {
                row.insert(field, table.key(book, &given.text()).into());
            }
            (_, value) => drop(row.insert(field, value)),
        }
    }
    if matches!(table, Table::Threads | Table::Summaries) {
        row.insert("updatedAt".into(), disk::now().into());
    }
}

/// A space parts two Chinese names, and stays within a Western one.
fn split_names(typed: &Field) -> Vec<String> {
    let mut names = Vec::new();
    for part in typed.list().iter().flat_map(|item| item.split(['、', '，', ',', '；', '/', '\n'])) {
        match part.contains(|c: char| c.is_ascii_alphabetic()) {
            true => names.push(trim(part).to_owned()),
            false => names.extend(part.split_whitespace().map(str::to_owned)),
        }
    }
    names
}

/// An event is named for its day, with a count from the second of that day on.
fn name_by_day(book: &Book, row: &mut Object, others: &[Value]) {
    let day = day_of(row);
    let is_taken = |name: &str| Table::Timeline.position(book, others, name).is_some();
    let name = names::first_free(&day, |count| format!("{day}（{count}）"), is_taken);
    row.extend([("name".into(), name.into()), ("day".into(), day.into())]);
}

fn day_of(row: &Object) -> String {
    Field::of(row, if row.contains_key("day") { "day" } else { "name" }).text()
}

/// Threads and events have no name to be known by: one is there already if a row has all of `fields`.
fn twin(book: &Book, table: Table, rows: &[Value], fields: &Object) -> Option<Object> {
    let gist = match table {
        Table::Threads => "content",
        Table::Timeline => "event",
        _ => return None,
    };
    let mut wanted = Object::new();
    patch(book, table, &mut wanted, fields.clone());
    wanted.shift_remove("updatedAt");
    let is_twin = |row: &&Object| {
        let is_open = Field::of(row, "status").keyword() != "done";
        is_open
            && wanted.contains_key(gist)
            && wanted.iter().all(|(field, value)| row.get(field) == Some(value))
    };
    rows.iter().filter_map(Value::as_object).find(is_twin).cloned()
}

/// Refuses a row that lacks what identifies it, or whose name another row has.
fn check(book: &Book, table: Table, row: &Object, others: &[Value]) -> Result<()> {
    let body = match table {
        Table::Threads => Some("content"),
        Table::Summaries => Some("summary"),
        _ => None,
    };
    if let Some(field) =
        body.into_iter().chain([table.naming_field()]).find(|field| Field::of(row, field).text().is_empty())
    {
        fail!(Invalid, "{}的 {field} 不能为空。", table.label());
    }
    if row.get("dueChapter").is_some_and(|due| number_in_reference(&Field(due.clone()).text()).is_none()) {
        fail!(Invalid, "到期的章要写成章号，如 30。");
    }
    let key = table.key_of(book, row);
    if table.position(book, others, &key).is_some() {
        fail!(Exists => Remedy::UpdateInstead, "{}里已经有「{key}」了，没有重复添加。", table.label());
    }
    Ok(())
}
