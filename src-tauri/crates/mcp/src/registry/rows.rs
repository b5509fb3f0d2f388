//! What the tools for story records share: reading many rows at once, and showing a page of them.

use inkline_library::disk::fields::Field;
use inkline_library::prose::text::clip;
use inkline_library::records::kind::{FieldDefinition, FieldType, RecordKind};
use inkline_library::story::table;
use inkline_library::story::table_edit::{self, Edited};
use inkline_library::story::threads::RECORDED_MENTIONS;
use inkline_library::{Book, BookHandle, Error, Object, Result};
use serde_json::json;

use super::arguments::validate;
use super::paging::Paging;
use super::params::{Param, Presence};
use super::render;

/// Arguments of a call that are no fields of a row.
const CALLS_OWN: [&str; 7] = ["reveal", "book", "action", "entries", "offset", "root", "absenceThreshold"];
const PAGE_ROWS: usize = 60;
const PAGE_CHARS: usize = 4000;
/// A row holds more than its line shows.
const PAGE_JSON_CHARS: usize = 14_000;
const LISTED_ITEMS: usize = 12;
/// What a row says, which needs no label.
const OWN_WORDS: [&str; 3] = ["content", "summary", "description"];
/// The line has these already, in its name or its list of mentions.
const REPEATED: [&str; 2] = ["day", "lastMentioned"];

/// The row's own words first, then its labelled fields. Fields we do not know are not shown.
pub fn line(table: RecordKind, row: &Object) -> String {
    let mut parts = Vec::from(OWN_WORDS.map(|field| Field::of(row, field).text()));
    if !Field::of(row, "stale").list().is_empty() {
        parts.push("已过时：正文已经不支持它".to_owned());
    }
    for FieldDefinition { name, label, holds } in table.fields() {
        let is_said = *name == table.naming_field() || OWN_WORDS.contains(name) || REPEATED.contains(name);
        let words = words_of(row, name);
        if !is_said && *holds != FieldType::Bookkeeping && !words.is_empty() {
            parts.push(format!("{label}：{words}"));
        }
    }
    parts.extend(facts_of(row));
    parts.retain(|part| !part.is_empty());
    format!("- [{}] {}", table.name_of(row), parts.join("｜"))
}

fn words_of(row: &Object, field: &str) -> String {
    let value = Field::of(row, field);
    match (field, &value.list()[..]) {
        ("mentionedIn", files @ [.., last]) if files.len() > LISTED_ITEMS => {
            let how_many = if files.len() < RECORDED_MENTIONS { "共" } else { "至少" };
            format!("{how_many} {} 章，最近是 {last}", files.len())
        }
        ("priority", _) => value.keyword(),
        _ => value.text(),
    }
}

fn facts_of(card: &Object) -> Option<String> {
    let mut lines = vec![format!("事实共 {} 条，最近的：", card.get("factCount")?)];
    for fact in card.get("facts")?.as_array()? {
        let field = |name: &str| Field(fact[name].clone()).text();
        let line = fact.get("line").map_or_else(String::new, |line| format!(" 第 {line} 行"));
        lines.push(format!("  [{}] {}{line}：{}", field("id"), field("chapter"), field("text")));
    }
    Some(lines.join("\n"))
}

/// The rows from `offset` that fit a page, with their lines.
pub fn page(
    offset: Option<usize>,
    table: RecordKind,
    rows: Vec<Object>,
) -> (Vec<Object>, Paging, Vec<String>) {
    let from_offset = rows.iter().skip(offset.unwrap_or(1) - 1).take(PAGE_ROWS);
    let mut whole: Vec<String> = from_offset.clone().map(|row| json!(row).to_string()).collect();
    render::fit(&mut whole, PAGE_JSON_CHARS);
    let fitting = from_offset.take(whole.len().max(1));
    let mut lines: Vec<String> = fitting.map(|row| clip(&line(table, row), PAGE_CHARS - 1)).collect();
    render::fit(&mut lines, PAGE_CHARS);
    let (rows, paging) = Paging::of(rows, offset, lines.len());
    (rows, paging, lines)
}

/// Each entry, read as the call's own arguments are. The call's `shared` fields hold for all.
pub fn entries(params: fn() -> Vec<Param>, entries: &[Object], shared: &Object) -> Result<Vec<Object>> {
    let fields: Vec<Param> = params()
        .into_iter()
        .filter(|param| !CALLS_OWN.contains(&param.name.as_str()) && param.presence != Presence::Required)
        .collect();
    let mut rows = Vec::new();
    for (nth, entry) in (1..).zip(entries) {
        let read = validate(&fields, entry.clone());
        let read =
            read.map_err(|error| Error { message: format!("entries 第 {nth} 条：{error}"), ..error })?;
        rows.push(shared.clone().into_iter().chain(read).collect());
    }
    Ok(rows)
}

/// What was done, in words, and the rows to show for it.
pub type Listing = Edited<(String, Vec<Object>)>;

pub fn all(book: Book, table: RecordKind, message: String) -> Result<Listing> {
    let rows = table::rows(&book, table)?;
    Ok(Edited { book, outcome: (message, rows) })
}

pub fn add_all(book: &BookHandle, table: RecordKind, rows: Vec<Object>) -> Result<Edited<Vec<Object>>> {
    let added = table_edit::add_rows(book, rows.into_iter().map(|row| (table, row)).collect())?;
    Ok(added.map(|rows| rows.into_iter().map(|(_, row)| row).collect()))
}

/// Shows the row that went, then `rest` as a heading for the others.
pub fn delete(book: &BookHandle, table: RecordKind, key: &str, rest: &str) -> Result<Listing> {
    let Edited { book, mut outcome } = table_edit::delete_row(book, table, key)?;
    if outcome.contains_key("secretUntil") {
        outcome.retain(|field, _| field == "id" || field == "secretUntil");
    }
    all(book, table, format!("已删除：\n{}\n{rest}", line(table, &outcome)))
}
