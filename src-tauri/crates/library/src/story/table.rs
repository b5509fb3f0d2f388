//! The tables of story records: where each is kept, what names a row, and reading them.

use std::path::PathBuf;

use inkline_prose::chapter_name;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ts_rs::TS;

use crate::disk::fields::Field;
use crate::disk::json::{self, Object};
use crate::store::{chapters, layout};
use crate::{Book, Result, fail};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Table {
    Characters,
    Locations,
    Items,
    Timeline,
    Worldview,
    Threads,
    Summaries,
    Terms,
    /// Of every book in the library.
    SharedTerms,
}

impl Table {
    /// The tables in each of a book's own files.
    pub const BY_FILE: [&[Table]; 4] = [
        &[Table::Characters, Table::Locations, Table::Items, Table::Timeline, Table::Worldview],
        &[Table::Threads],
        &[Table::Summaries],
        &[Table::Terms],
    ];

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
            Table::Terms | Table::SharedTerms => (layout::terms, "entries", "term"),
        }
    }

    pub fn array(self) -> &'static str {
        self.layout().1
    }

    pub(super) fn naming_field(self) -> &'static str {
        self.layout().2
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
            Table::Terms => "本书词表",
            Table::SharedTerms => "全局词表",
        }
    }

    /// The book whose file and lock it has.
    pub(super) fn keeper(self, book: &Book) -> Result<Book> {
        match self {
            Table::SharedTerms => Book::unopened(&book.library, layout::ALL_BOOKS),
            _ => Ok(book.clone()),
        }
    }

    pub fn path(self, book: &Book) -> Result<PathBuf> {
        self.keeper(book)?.path(self.layout().0)
    }

    /// Threads were once kept in `<book>.json` at the top of the data folder, and are read from there until
    /// they are first changed.
    pub(crate) fn path_to_read(self, book: &Book) -> Result<PathBuf> {
        let path = self.path(book)?;
        if self == Table::Threads && !path.exists() { book.path(layout::legacy_threads) } else { Ok(path) }
    }

    /// The name of the row that `typed` means. A summary's is its chapter's key, however that is named.
    pub fn key(self, book: &Book, typed: &str) -> String {
        let typed = typed.trim();
        if self != Table::Summaries {
            return typed.to_owned();
        }
        let is_number = chapter_name::numbering(typed).is_some_and(|found| found.marker.len() == typed.len());
        let is_of_one_chapter = !is_number && !typed.is_empty() && book.toc.stretch(typed).is_none();
        let chapter = is_of_one_chapter.then(|| chapters::find(book, typed).ok()).flatten();
        chapter.map_or_else(|| book.toc.key_meant(typed), |chapter| chapter.key().to_owned())
    }

    /// As the row has it.
    pub fn name_of(self, row: &Object) -> String {
        Field::of(row, self.naming_field()).text()
    }

    pub fn key_of(self, book: &Book, row: &Object) -> String {
        match self {
            Table::Summaries => book.toc.key_meant(&self.name_of(row)),
            _ => self.name_of(row),
        }
    }

    pub(super) fn position(self, book: &Book, rows: &[Value], key: &str) -> Option<usize> {
        rows.iter().position(|row| row.as_object().is_some_and(|row| self.key_of(book, row) == key))
    }

    pub(super) fn array_in<'s>(self, book: &Book, stored: &'s mut Object) -> Result<&'s mut Vec<Value>> {
        let Value::Array(rows) = stored.entry(self.array()).or_insert(Value::Array(Vec::new())) else {
            let path = self.path(book)?;
            fail!(
                Damaged,
                "{} 里的 {} 应该是数组。文件原样保留，请改正后重试。",
                path.display(),
                self.array()
            );
        };
        if self.naming_field() == "term" {
            rows.iter_mut().for_each(name_term);
        }
        Ok(rows)
    }
}

/// A word list written by hand may have a bare word, or call it `word` or `name`.
fn name_term(row: &mut Value) {
    if row.is_string() {
        *row = Object::from_iter([("term".to_owned(), row.take())]).into();
    } else if let Some(fields) = row.as_object_mut().filter(|fields| !fields.contains_key("term"))
        && let Some(term) = fields.get("word").or(fields.get("name")).cloned()
    {
        fields.insert("term".into(), term);
    }
}

/// One file of records, which may hold several tables.
pub struct Stored<'b> {
    book: &'b Book,
    object: Object,
}

impl<'b> Stored<'b> {
    pub fn read(book: &'b Book, table: Table) -> Result<Stored<'b>> {
        Ok(Stored { book, object: json::read(&table.path_to_read(book)?)?.unwrap_or_default() })
    }

    pub fn field(&self, name: &str) -> Field {
        Field::of(&self.object, name)
    }

    /// In the order stored.
    pub fn take<T: DeserializeOwned + Default>(&mut self, table: Table) -> Result<Vec<T>> {
        let rows = table.array_in(self.book, &mut self.object)?.drain(..).filter(Value::is_object);
        Ok(rows.map(|row| serde_json::from_value(row).unwrap_or_default()).collect())
    }
}

/// Open threads first, and summaries in reading order.
pub fn rows(book: &Book, table: Table) -> Result<Vec<Object>> {
    let mut rows: Vec<Object> = Stored::read(book, table)?.take(table)?;
    match table {
        Table::Threads => rows.sort_by_key(|row| Field::of(row, "status").keyword() == "done"),
        Table::Summaries => rows.sort_by_cached_key(|row| {
            let key = table.key_of(book, row);
            let chapter = book.toc.position(&key);
            let stretch = chapter.is_none().then(|| book.toc.stretch(&key)).flatten();
            let number =
                stretch.map(|stretch| *stretch.end()).or_else(|| chapter_name::number_in_reference(&key));
            let is_front = chapter
                .is_some_and(|at| book.chapters()[..=at].iter().all(|chapter| chapter.number.is_none()));
            (!is_front, number.unwrap_or(u32::MAX), chapter.unwrap_or(usize::MAX))
        }),
        _ => {}
    }
    Ok(rows)
}

pub fn typed<T: DeserializeOwned + Default>(book: &Book, table: Table) -> Result<Vec<T>> {
    Stored::read(book, table)?.take(table)
}
