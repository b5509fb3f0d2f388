//! Changing rows of story records. Every kind goes through here, so all keep the same promises.

use inkline_prose::story::state;
use inkline_prose::text::chapter_name::number_in_reference;
use inkline_prose::text::{clip, trim};
use serde_json::Value;

use super::facts;
use super::shown_rows::ShownRows;
use crate::book::names;
use crate::book::transaction::Transaction;
use crate::disk::fields::Field;
use crate::log::change::Purpose;
use crate::records::kind::{FieldType, RecordKind};
use crate::records::rows::{self, Thread};
use crate::{Book, BookHandle, Code, Error, Object, Remedy, Result, disk, fail};

const ID_CHARS: usize = 12;
const GIST_CHARS: usize = 20;

/// What a change gave, and the book that keeps the rows as it is afterwards.
pub struct Edited<T> {
    pub book: Book,
    pub outcome: T,
}

impl<T> Edited<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Edited<U> {
        Edited { book: self.book, outcome: change(self.outcome) }
    }
}

/// `describe` says what was done, for the log.
pub(super) fn change_rows<T>(
    book: &BookHandle,
    kind: RecordKind,
    change: impl FnOnce(&mut ShownRows) -> Result<T>,
    describe: impl FnOnce(&T) -> String,
) -> Result<Edited<T>> {
    let (book, mut transaction) = Transaction::begin(&kind.keeper(book))?;
    let outcome = change(&mut ShownRows::of(&book, &mut transaction, kind)?)?;
    Ok(Edited { book: transaction.commit(Purpose::Edit, describe(&outcome))?, outcome })
}

fn change_row(
    book: &BookHandle,
    kind: RecordKind,
    deed: &str,
    change: impl FnOnce(&mut ShownRows) -> Result<Object>,
) -> Result<Edited<Object>> {
    change_rows(book, kind, change, |row| deed_in_words(deed, kind, row))
}

/// A model reads the log too, so a secret is not spelt out.
fn deed_in_words(deed: &str, kind: RecordKind, row: &Object) -> String {
    if row.contains_key("secretUntil") {
        return format!("{deed}一条保密的{}", kind.label());
    }
    format!("{deed}{}「{}」", kind.label(), clip(&kind.gist_of(row), GIST_CHARS))
}

/// A call that is repeated gets the row that it made.
pub fn add_row(book: &BookHandle, kind: RecordKind, fields: Object) -> Result<Edited<Object>> {
    change_row(book, kind, "添加", |rows| match twin(rows, &fields) {
        Some(row) => {
            book.library.warn(format!("{}里已经有一模一样的一条了，没有重复添加。", kind.label()));
            Ok(row)
        }
        None => add(rows, fields),
    })
}

pub fn update_row(book: &BookHandle, kind: RecordKind, key: &str, fields: Object) -> Result<Edited<Object>> {
    let (book, mut transaction) = Transaction::begin(&kind.keeper(book))?;
    let row = update(&mut ShownRows::of(&book, &mut transaction, kind)?, key, fields)?;
    let name = kind.name_of(&row);
    if RecordKind::SUBJECTS.contains(&kind) && name != key.trim() {
        facts::follow_name(&mut transaction, key.trim(), &name)?;
    }
    Ok(Edited { book: transaction.commit(Purpose::Edit, deed_in_words("修改", kind, &row))?, outcome: row })
}

/// Updates the row if it is there, else adds it.
pub fn put_row(book: &BookHandle, kind: RecordKind, fields: Object) -> Result<Edited<Object>> {
    change_row(book, kind, "记下", |rows| put(rows, fields))
}

/// Adds all or none. A row that is there already is skipped with a warning, so that an interrupted job can be
/// sent again; a summary replaces the one there.
pub fn add_rows(
    book: &BookHandle,
    entries: Vec<(RecordKind, Object)>,
) -> Result<Edited<Vec<(RecordKind, Object)>>> {
    let Some(&(first, _)) = entries.first() else { fail!(Invalid, "没有要添加的条目。") };
    let (book, mut transaction) = Transaction::begin(&first.keeper(book))?;
    let mut added = Vec::new();
    let mut skipped = Vec::new();
    let mut numbers = 1..;
    for run in entries.chunk_by(|(a, _), (b, _)| a == b) {
        let kind = run[0].0;
        let rows = &mut ShownRows::of(&book, &mut transaction, kind)?;
        for ((_, fields), nth) in run.iter().zip(&mut numbers) {
            let name = ["name", "content", "event"].map(|field| Field::of(fields, field).text()).concat();
            if twin(rows, fields).is_some() {
                skipped.push(name);
                continue;
            }
            let write = if kind == RecordKind::Summaries { put } else { add };
            match write(rows, fields.clone()) {
                Ok(row) => added.push((kind, row)),
                Err(error) if error.code == Code::Exists => skipped.push(name),
                Err(error) => {
                    return Err(Error {
                        message: format!("第 {nth} 条：{error}一条也没有添加。"), ..error
                    });
                }
            }
        }
    }
    if !skipped.is_empty() {
        let names = clip(&skipped.join("、"), 100);
        book.library.warn(format!("有 {} 条已经登记过，保持原样：{names}", skipped.len()));
    }
    let is_of_one_kind = added.iter().all(|(kind, _)| *kind == first);
    let summary = format!("记下 {} 条{}", added.len(), if is_of_one_kind { first.label() } else { "设定" });
    Ok(Edited { book: transaction.commit(Purpose::Edit, summary)?, outcome: added })
}

/// Gives the row that went.
pub fn delete_row(book: &BookHandle, kind: RecordKind, key: &str) -> Result<Edited<Object>> {
    change_row(book, kind, "删除", |rows| Ok(rows.remove(find(rows, key)?)))
}

/// A row's own name comes first: an older summary may be stored under a title.
fn find(rows: &ShownRows, typed: &str) -> Result<usize> {
    match rows.position(typed.trim()).or_else(|| rows.position(&rows.kind.key(rows.book, typed))) {
        Some(at) => Ok(at),
        None => fail!(NotFound => Remedy::ListRows, "{}里没有「{typed}」。", rows.kind.label()),
    }
}

pub(crate) fn put(rows: &mut ShownRows, fields: Object) -> Result<Object> {
    let key = rows.kind.key(rows.book, &rows.kind.name_of(&fields));
    match rows.position(&key) {
        Some(_) => update(rows, &key, fields),
        None => add(rows, fields),
    }
}

pub(crate) fn new_id() -> String {
    std::iter::repeat_with(|| fastrand::digit(36)).take(ID_CHARS).collect()
}

pub(crate) fn add(rows: &mut ShownRows, fields: Object) -> Result<Object> {
    let mut row = Object::new();
    if rows.kind == RecordKind::Threads {
        for (field, value) in [("id", new_id()), ("status", "open".into()), ("createdAt", disk::now())] {
            row.insert(field.into(), value.into());
        }
    }
    patch(rows, &mut row, fields);
    if rows.kind == RecordKind::Timeline {
        name_by_day(rows, &mut row);
    }
    require_complete(rows.kind, &row)?;
    require_free_name(rows, &row)?;
    Ok(rows.push(row))
}

pub(crate) fn update(rows: &mut ShownRows, key: &str, fields: Object) -> Result<Object> {
    let at = find(rows, key)?;
    let old = &rows.all()[at];
    let mut row = old.clone();
    if let Some(status) = fields.get("status") {
        forget_what_went_with_status(rows.kind, &mut row, &Field(status.clone()));
    }
    patch(rows, &mut row, fields);
    if rows.kind == RecordKind::Timeline && row.get("day") != old.get("day") {
        name_by_day(rows, &mut row);
    }
    require_complete(rows.kind, &row)?;
    if rows.kind.key_of(rows.book, &row) != rows.kind.key_of(rows.book, old) {
        require_free_name(rows, &row)?;
    }
    if rows.kind == RecordKind::Threads && row.get("status") != old.get("status") {
        warn_of_early_end(rows.book, &rows::typed(row.clone()));
    }
    Ok(rows.set(at, row))
}

fn warn_of_early_end(book: &Book, thread: &Thread) {
    let next = book.next_number();
    let Some(until) = thread.revealed_in().filter(|&until| until > next && !thread.is_open()) else { return };
    book.library.warn(match thread.is_secret_at(next) {
        true => format!(
            "这条伏笔要保密到第 {until} 章，标为已回收后仍然保密。如果正文已经揭晓，请清空它的「保密到」。"
        ),
        false => {
            format!("这条伏笔原定保密到第 {until} 章，现在提前回收，不再保密。如果还没有揭晓，请重新打开它。")
        }
    });
}

/// A status that says something else outranks the state, or the resolving chapter, that came with the old one.
fn forget_what_went_with_status(kind: RecordKind, row: &mut Object, new: &Field) {
    let old = Field::of(row, "status");
    let names = [kind.name_of(row)];
    let read = |status: &Field| state::read(&status.text(), &names, kind == RecordKind::Characters);
    if old.keyword() != new.keyword() {
        row.shift_remove("resolvedIn");
    }
    if row.contains_key("state") && read(new).is_some() && read(new) != read(&old) {
        row.shift_remove("state");
    }
}

/// Fields not given stay. Null or an empty string removes one; `speechStyle` is merged by key.
fn patch(rows: &ShownRows, row: &mut Object, fields: Object) {
    let kind = rows.kind;
    for (field, value) in fields {
        if value.is_null() || value == "" {
            row.shift_remove(&field);
            continue;
        }
        let given = Field(value);
        let value = match (kind.type_of(&field), row.get(&field), &given.0) {
            (_, Some(Value::Object(style)), Value::Object(more)) if field == "speechStyle" => {
                Object::from_iter(style.clone().into_iter().chain(more.clone())).into()
            }
            (_, _, Value::String(_)) if field == "bannedWords" => split_names(&given).into(),
            (FieldType::Names, ..) => split_names(&given).into(),
            (FieldType::Due, ..) if let Some(number) = number_in_reference(&given.text()) => number.into(),
            (FieldType::Extent, ..) => kind.key(rows.book, &given.text()).into(),
            (holds, _, Value::Object(_)) if holds.names_chapters() => given.text().into(),
            _ => given.0,
        };
        row.insert(field, value);
    }
    if matches!(kind, RecordKind::Threads | RecordKind::Summaries) {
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
fn name_by_day(rows: &ShownRows, row: &mut Object) {
    let day = Field::of(row, if row.contains_key("day") { "day" } else { "name" }).text();
    let name =
        names::first_free(&day, |count| format!("{day}（{count}）"), |name| rows.position(name).is_some());
    row.extend([("name".into(), name.into()), ("day".into(), day.into())]);
}

/// Threads and events have no name to be known by: one is there already if a row has all of `fields`.
fn twin(rows: &ShownRows, fields: &Object) -> Option<Object> {
    let gist = match rows.kind {
        RecordKind::Threads => "content",
        RecordKind::Timeline => "event",
        _ => return None,
    };
    let mut wanted = Object::new();
    patch(rows, &mut wanted, fields.clone());
    wanted.shift_remove("updatedAt");
    let is_twin = |row: &&Object| {
        wanted.contains_key(gist)
            && wanted.iter().all(|(field, value)| row.get(field) == Some(value))
            && Field::of(row, "status").keyword() != "done"
    };
    rows.all().iter().find(is_twin).cloned()
}

fn require_complete(kind: RecordKind, row: &Object) -> Result<()> {
    let mut required = kind.required_field().into_iter().chain([kind.naming_field()]);
    if let Some(field) = required.find(|field| Field::of(row, field).text().is_empty()) {
        fail!(Invalid, "{}的 {field} 不能为空。", kind.label());
    }
    let is_no_number =
        |due: &Value| !due.is_number() && number_in_reference(&Field(due.clone()).text()).is_none();
    if row.iter().any(|(field, value)| kind.type_of(field) == FieldType::Due && is_no_number(value)) {
        fail!(Invalid, "到期的章和保密到哪一章都要写成章号，如 30。");
    }
    Ok(())
}

fn require_free_name(rows: &ShownRows, row: &Object) -> Result<()> {
    let key = rows.kind.key_of(rows.book, row);
    if rows.position(&key).is_some() {
        fail!(Exists => Remedy::UpdateInstead, "{}里已经有「{key}」了，没有重复添加。", rows.kind.label());
    }
    Ok(())
}
