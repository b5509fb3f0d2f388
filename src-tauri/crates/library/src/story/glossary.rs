//! 必用词表: the words an author wants used, in a layer for the book and a layer for all books.

use inkline_prose::text::{self, clip, trim};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::shown_rows::ShownRows;
use super::table;
use super::table_edit::{self, Edited};
use crate::book::transaction::Transaction;
use crate::disk::fields::Field;
use crate::log::change::Purpose;
use crate::records::kind::RecordKind;
use crate::records::rows;
use crate::{Book, BookHandle, Object, Remedy, Result, fail};

const TERM_CHARS: usize = 60;
const COLUMNS: [&str; 5] = ["term", "kind", "scene", "avoid", "note"];
const MOST_CHARS: [(&str, usize); 3] = [("kind", 12), ("scene", 200), ("note", 200)];

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Term {
    pub term: Field,
    pub kind: Field,
    pub scene: Field,
    pub note: Field,
    /// General words that it takes the place of.
    pub avoid: Field,
    pub aliases: Field,
    pub priority: Field,
    enabled: Field,
    #[serde(skip)]
    pub is_shared: bool,
}

impl Term {
    pub fn of(entry: &Object) -> Term {
        rows::typed(entry.clone())
    }

    pub fn spellings(&self) -> Vec<String> {
        [self.term.list(), self.aliases.list()].concat()
    }

    /// As `import` reads it.
    pub fn line(&self) -> String {
        let columns = [
            self.term.text(),
            self.kind.text(),
            self.scene.text(),
            self.avoid.list().join(","),
            self.note.text(),
        ];
        columns.join("|").trim_end_matches('|').to_owned()
    }
}

pub struct Layer {
    pub table: RecordKind,
    pub enabled: bool,
    pub entries: Vec<Object>,
}

impl Layer {
    pub fn read(book: &Book, table: RecordKind) -> Result<Layer> {
        let (fields, entries) = table::read(book, table)?;
        Ok(Layer { table, enabled: Field::of(&fields, "enabled").keyword() != "false", entries })
    }
}

/// The entries of the layers that are switched on. The first layer's entry for a term wins.
pub fn merged(layers: &[Layer]) -> Vec<(RecordKind, &Object)> {
    let mut seen = std::collections::HashSet::new();
    let entries = layers.iter().filter(|layer| layer.enabled);
    let entries = entries.flat_map(|layer| layer.entries.iter().map(|entry| (layer.table, entry)));
    entries.filter(|(table, entry)| seen.insert(table.name_of(entry))).collect()
}

pub fn in_force(book: &Book) -> Result<Vec<Term>> {
    let layers = [Layer::read(book, RecordKind::Terms)?, Layer::read(book, RecordKind::SharedTerms)?];
    let term = |(table, entry): (RecordKind, &Object)| Term {
        is_shared: table == RecordKind::SharedTerms,
        ..Term::of(entry)
    };
    let mut terms: Vec<Term> = merged(&layers).into_iter().map(term).collect();
    terms.retain(|term| term.enabled.keyword() != "false" && !term.term.text().is_empty());
    Ok(terms)
}

/// One to a line: `term|kind|scene|avoid1,avoid2|note`.
pub fn parse_lines(lines: &str) -> Vec<Object> {
    let entry = |line: &str| {
        let columns = COLUMNS.into_iter().zip(line.split(['|', '｜', '\t']).map(trim));
        columns
            .filter(|(_, value)| !value.is_empty())
            .map(|(field, value)| (field.to_owned(), value.into()))
            .collect()
    };
    text::lines(lines)
        .filter(|line| !trim(line).is_empty() && !trim(line).starts_with('#'))
        .map(entry)
        .collect()
}

/// What is usual is not stored.
fn tidied(mut fields: Object) -> Object {
    for (field, most) in MOST_CHARS {
        if let Some(Value::String(text)) = fields.get_mut(field) {
            *text = clip(text, most);
        }
    }
    for (field, usual) in [("priority", Value::from("normal")), ("enabled", Value::from(true))] {
        fields
            .get_mut(field)
            .into_iter()
            .filter(|value| **value == usual)
            .for_each(|value| *value = Value::Null);
    }
    fields
}

/// Terms, by what became of each.
#[derive(Default)]
pub struct Changed {
    pub added: Vec<String>,
    pub updated: Vec<String>,
    pub skipped: Vec<String>,
    /// Whole, so that nothing is lost unseen.
    pub removed: Vec<Object>,
    pub entries: Vec<Object>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    Keep,
    Overwrite,
    /// The layer is emptied first.
    Discard,
}

impl Changed {
    /// `新增 2 条，删去 1 条`
    pub fn in_words(&self) -> String {
        let counts = [
            ("新增", self.added.len()),
            ("更新", self.updated.len()),
            ("跳过", self.skipped.len()),
            ("删去", self.removed.len()),
        ];
        let done =
            counts.iter().filter(|(_, count)| *count > 0).map(|(what, count)| format!("{what} {count} 条"));
        done.collect::<Vec<_>>().join("，")
    }
}

fn change_terms(
    book: &BookHandle,
    table: RecordKind,
    change: impl FnOnce(&mut ShownRows, &mut Changed) -> Result<()>,
) -> Result<Edited<Changed>> {
    let change = |rows: &mut ShownRows| {
        let mut changed = Changed::default();
        change(rows, &mut changed).map(|()| changed)
    };
    table_edit::change_rows(book, table, change, |changed| format!("{}{}", table.label(), changed.in_words()))
}

/// Returns those that went, in their order.
fn remove_where(rows: &mut ShownRows, goes: impl Fn(&Object) -> bool) -> Vec<Object> {
    let going: Vec<usize> = (0..rows.all().len()).filter(|&at| goes(&rows.all()[at])).collect();
    let mut removed: Vec<Object> = going.into_iter().rev().map(|at| rows.remove(at)).collect();
    removed.reverse();
    removed
}

pub fn put(
    book: &BookHandle,
    table: RecordKind,
    entries: Vec<Object>,
    existing: Existing,
) -> Result<Edited<Changed>> {
    change_terms(book, table, |rows, changed| {
        changed.removed = remove_where(rows, |_| existing == Existing::Discard);
        for fields in entries.into_iter().map(tidied) {
            let term = table.name_of(&fields);
            let is_there = rows.position(&term).is_some();
            if !(1..=TERM_CHARS).contains(&term.chars().count()) || is_there && existing == Existing::Keep {
                changed.skipped.push(clip(&term, TERM_CHARS));
            } else if is_there {
                changed.entries.push(table_edit::update(rows, &term, fields)?);
                changed.updated.push(term);
            } else {
                changed.entries.push(table_edit::add(rows, fields)?);
                changed.added.push(term);
            }
        }
        Ok(())
    })
}

/// With `overwrite`, a new name takes the place of the term that has it.
pub fn update(
    book: &BookHandle,
    table: RecordKind,
    term: &str,
    fields: Object,
    overwrite: bool,
) -> Result<Edited<Changed>> {
    change_terms(book, table, |rows, changed| {
        let new_name = table.name_of(&fields);
        changed.removed =
            remove_where(rows, |row| overwrite && new_name != term && table.name_of(row) == new_name);
        let entry = table_edit::update(rows, term, tidied(fields))?;
        changed.updated.push(table.name_of(&entry));
        changed.entries.push(entry);
        Ok(())
    })
}

/// `None` means all.
pub fn delete(book: &BookHandle, table: RecordKind, terms: Option<&[String]>) -> Result<Edited<Changed>> {
    change_terms(book, table, |rows, changed| {
        changed.removed =
            remove_where(rows, |row| terms.is_none_or(|terms| terms.contains(&table.name_of(row))));
        if changed.removed.is_empty() {
            fail!(NotFound => Remedy::ListRows, "{}里没有要删的词。", table.label());
        }
        Ok(())
    })
}

/// Returns the book that keeps the layer, as it is afterwards.
pub fn switch(book: &BookHandle, table: RecordKind, on: bool) -> Result<Book> {
    let (_, mut transaction) = Transaction::begin(&table.keeper(book))?;
    transaction.rows(table)?.fields.insert("enabled".into(), on.into());
    transaction.commit(Purpose::Edit, format!("{}{}", if on { "启用" } else { "停用" }, table.label()))
}
