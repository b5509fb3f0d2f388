//! The records of which a last good copy is kept, and the keeping of it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::disk::staged::Staged;
use crate::disk::stamp::Stamp;
use crate::disk::system;
use crate::store::place::Place;
use crate::store::{contents, judgment, layout, rules, scope};
use crate::story::planning::{self, Sheet};
use crate::story::table::{Stored, Table};
use crate::sync::migrate;
use crate::{Book, Library, Object, Result};

#[derive(Clone, Copy)]
pub(super) enum Record {
    Place,
    Rules,
    Contents,
    Baseline,
    Judgment,
    Tables(&'static [Table]),
    Sheet(Sheet),
}

impl Record {
    pub fn all() -> impl Iterator<Item = Record> {
        let single = [Record::Place, Record::Rules, Record::Contents, Record::Baseline, Record::Judgment];
        let tables = Table::BY_FILE.into_iter().chain([&[Table::SharedTerms][..]]);
        single.into_iter().chain(tables.map(Record::Tables)).chain(Sheet::ALL.map(Record::Sheet))
    }

    pub fn path(self, book: &Book) -> Result<PathBuf> {
        match self {
            Record::Place => book.path(layout::place),
            Record::Rules => book.path(layout::book_rules),
            Record::Contents => book.path(layout::contents),
            Record::Baseline => book.path(layout::baseline),
            Record::Judgment => book.path(layout::style_report),
            Record::Tables(tables) => tables[0].path_to_read(book),
            Record::Sheet(sheet) => planning::sheet_path(book, sheet),
        }
    }

    /// By the same function as every tool that uses it.
    pub fn load(self, book: &Book) -> Result<()> {
        match self {
            Record::Place => Place::load(&book.library, &book.name).map(drop),
            Record::Rules => rules::load(book).and_then(|_| migrate::check(book)),
            Record::Contents => contents::load(&book.library, &book.name).map(drop),
            Record::Baseline => scope::load(book).map(drop),
            Record::Judgment => judgment::load(book).map(drop),
            Record::Tables(tables) => {
                let mut stored = Stored::read(book, tables[0])?;
                tables.iter().try_for_each(|&table| stored.take::<Object>(table).map(drop))
            }
            Record::Sheet(sheet) => planning::read(book, sheet).map(drop),
        }
    }

    /// In the book's own folder, so that it is renamed and deleted with the book.
    pub fn copy_path(self, book: &Book) -> PathBuf {
        let own = |name: &str| layout::good_copies(&book.name).join(name);
        book.library.root.join(match self {
            Record::Place => own("place"),
            Record::Rules => own("book"),
            Record::Contents => own("contents"),
            Record::Baseline => own("baseline"),
            Record::Judgment => own("judgment"),
            Record::Tables([Table::SharedTerms]) => layout::shared_good_copies().join("terms"),
            Record::Tables(tables) => own(&format!("{:?}", tables[0]).to_lowercase()),
            Record::Sheet(sheet) => own(sheet.title()),
        })
    }
}

/// Of the settings, and of each book that a call has opened.
/// Nothing depends on the copies, so failing to make one is not told.
pub fn keep_good_copies(library: &Library) {
    library.home.keep_good_settings();
    for name in library.opened_names() {
        let Ok(book) = Book::unopened(&library.unheard(), &name) else { continue };
        let is_behind =
            |record: &Record| record.path(&book).is_ok_and(|path| differs(&path, &record.copy_path(&book)));
        let behind: Vec<Record> = Record::all().filter(is_behind).collect();
        if behind.is_empty() || !library.root.join(layout::own_folder(&name)).is_dir() {
            continue;
        }
        let Ok(_writer) = book.writer() else { continue };
        for record in behind {
            copy(&book, record);
        }
    }
}

/// A copy is given its original's time, so that a look at both is enough.
fn differs(path: &Path, copy: &Path) -> bool {
    match (Stamp::of(path), Stamp::of(copy)) {
        (Err(_), _) => false,
        (Ok(own), Ok(copied)) if own.looks_like(&copied) => {
            !own.is_settled() && fs::read(path).ok() != fs::read(copy).ok()
        }
        _ => true,
    }
}

fn copy(book: &Book, record: Record) -> Option<()> {
    let (path, copy) = (record.path(book).ok()?, book.library.path(record.copy_path(book)).ok()?);
    let stamp = Stamp::of(&path).ok()?;
    record.load(book).ok()?;
    let bytes = system::read(&path).ok()?;
    // An editor takes no lock.
    (Stamp::of(&path).ok()? == stamp).then_some(())?;
    fs::create_dir(copy.parent()?).ok();
    let staged = Staged::empty(&book.library.path(layout::staging()).ok()?).ok()?;
    staged.file().write_all(&bytes).and_then(|()| staged.file().set_modified(stamp.modified)).ok()?;
    staged.replace(&copy).ok()
}
