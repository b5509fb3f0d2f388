//! 必用词表: the words an author wants used, in a layer for the book and a layer for all books.

use inkline_prose::text::{self, clip, trim};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::rows;
use super::table::{Stored, Table};
use super::table_edit;
use crate::disk::fields::Field;
use crate::store::layout;
use crate::{Book, Library, Object, Remedy, Result, fail};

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

/// Stands for a book where a call is about the shared layer alone.
pub fn all_books(library: &Library) -> Result<Book> {
    Book::unopened(library, layout::ALL_BOOKS)
}

pub struct Layer {
    pub table: Table,
    pub enabled: bool,
    pub entries: Vec<Object>,
}

impl Layer {
    pub fn read(book: &Book, table: Table) -> Result<Layer> {
        let mut stored = Stored::read(book, table)?;
        Ok(Layer {
            table,
            enabled: stored.field("enabled").keyword() != "false",
            entries: stored.take(table)?,
        })
    }
}

/// The entries of the layers that are switched on. The first layer's entry for a term wins.
pub fn merged(layers: &[Layer]) -> Vec<(Table, &Object)> {
    let mut seen = std::collections::HashSet::new();
    let entries = layers.iter().filter(|layer| layer.enabled);
    let entries = entries.flat_map(|layer| layer.entries.iter().map(|entry| (layer.table, entry)));
    entries.filter(|(table, entry)| seen.insert(table.name_of(entry))).collect()
}

pub fn in_force(book: &Book) -> Result<Vec<Term>> {
    let layers = [Layer::read(book, Table::Terms)?, Layer::read(book, Table::SharedTerms)?];
    let term =
        |(table, entry): (Table, &Object)| Term { is_shared: table == Table::SharedTerms, ..Term::of(entry) };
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

pub fn put(book: &Book, table: Table, entries: Vec<Object>, existing: Existing) -> Result<Changed> {
    table_edit::change_rows(book, table, |rows| {
        let mut changed = Changed::default();
        if existing == Existing::Discard {
            changed.removed = rows.drain(..).filter_map(|row| row.as_object().cloned()).collect();
        }
        for fields in entries.into_iter().map(tidied) {
            let term = table.name_of(&fields);
            let is_there = table.position(book, rows, &term).is_some();
            if !(1..=TERM_CHARS).contains(&term.chars().count()) || is_there && existing == Existing::Keep {
                changed.skipped.push(clip(&term, TERM_CHARS));
            } else if is_there {
                changed.entries.push(table_edit::update(book, table, rows, &term, fields)?);
                changed.updated.push(term);
            } else {
                changed.entries.push(table_edit::add(book, table, rows, fields)?);
                changed.added.push(term);
            }
        }
        Ok(changed)
    })
}

/// With `overwrite`, a new name takes the place of the term that has it.
pub fn update(book: &Book, table: Table, term: &str, fields: Object, overwrite: bool) -> Result<Changed> {
    table_edit::change_rows(book, table, |rows| {
        let mut changed = Changed::default();
        let new_name = table.name_of(&fields);
        if let Some(at) = table.position(book, rows, &new_name).filter(|_| overwrite && new_name != term) {
            changed.removed.extend(rows.remove(at).as_object().cloned());
        }
        let entry = table_edit::update(book, table, rows, term, tidied(fields))?;
        changed.updated.push(table.name_of(&entry));
        changed.entries.push(entry);
        Ok(changed)
    })
}

/// `None` means all.
pub fn delete(book: &Book, table: Table, terms: Option<&[String]>) -> Result<Changed> {
    table_edit::change_rows(book, table, |rows| {
        let goes = |row: &mut Value| {
            row.as_object().is_some_and(|row| terms.is_none_or(|terms| terms.contains(&table.name_of(row))))
        };
        let removed: Vec<Object> =
            rows.extract_if(.., goes).filter_map(|row| row.as_object().cloned()).collect();
        if removed.is_empty() {
            fail!(NotFound => Remedy::ListRows, "{}里没有要删的词。", table.label());
        }
        Ok(Changed { removed, ..Changed::default() })
    })
}

pub fn switch(book: &Book, table: Table, on: bool) -> Result<()> {
    table_edit::change_file(book, table, |stored| {
        stored.insert("enabled".into(), on.into());
        Ok(())
    })
}
