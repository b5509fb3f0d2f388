//! Opening a book by the name that someone typed.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::renaming::Renaming;
use super::update::{Placed, update};
use super::{follow, migrate, rehome};
use crate::disk::batch::Batch;
use crate::disk::write::Writer;
use crate::store::cache::{self, Found};
use crate::store::contents::{self, Contents, Leaving};
use crate::store::names::{self, composed};
use crate::store::toc::Toc;
use crate::{Book, Library, Result, fail};

const BOOKS_NAMED: usize = 10;
const CHAPTERS_NAMED: usize = 5;

/// The book last found to be as stored. While that holds, its table of contents is used again.
struct Unchanged {
    folder: PathBuf,
    found: Vec<Found>,
    toc: Arc<Toc>,
}

static LAST: Mutex<Option<Arc<Unchanged>>> = Mutex::new(None);

/// A book that need not exist yet.
pub fn book_named(library: &Library, typed: &str) -> Result<Book> {
    // A folder the author made opens under its own name, even one that we would have cleaned.
    let folders = library.book_names()?;
    let exact = folders.iter().find(|name| *name == typed);
    if let Some(name) = exact.or_else(|| folders.iter().find(|name| composed(name) == composed(typed.trim())))
    {
        return again(&Book::unopened(library, name)?);
    }
    let name = names::book(typed)?;
    if name != typed.trim() {
        library.warn(format!("书名含有不能用在文件夹名里的字符，已改为《{name}》。"));
    }
    again(&Book::unopened(library, &name)?)
}

/// For deleting, where a name that had to be cleaned could mean another book.
pub fn book_exactly(library: &Library, typed: &str) -> Result<Book> {
    let book = book_named(library, typed)?;
    if composed(&book.name) != composed(typed) {
        fail!(Invalid, "「{typed}」不是一个书名。请照书库里的书名一字不差地填写。");
    }
    Ok(book)
}

pub fn book(library: &Library, typed: &str) -> Result<Book> {
    let book = book_named(library, typed)?;
    if !book.exists() {
        let known: Vec<String> =
            library.book_names()?.iter().take(BOOKS_NAMED).map(|name| format!("《{name}》")).collect();
        let known =
            if known.is_empty() { "还没有书".to_owned() } else { format!("有{}", known.concat()) };
        fail!(NotFound, "找不到《{}》。书库 {} 里{known}。", book.name, library.root.display());
    }
    Ok(book)
}

/// The book as it is now. Reading goes on where what has changed cannot be stored.
pub fn again(book: &Book) -> Result<Book> {
    let sight = Sight::of(book)?;
    let toc = match sight.remembered(book) {
        Some(toc) => toc,
        None => {
            if !sight.is_of_the_stored_book() {
                book.library.tolerate("改了名的书的资料", rehome::follow_renamed_folders(book, &sight.found));
            }
            sight.into_toc(book)
        }
    };
    warn_of_unreadable(book, &toc);
    Ok(Book { toc, ..book.clone() })
}

/// The book as it is now, and the right to change it.
pub(crate) fn for_writing(book: &Book) -> Result<(Book, Writer)> {
    let writer = book.writer()?;
    let toc = Sight::of(book)?.store(book, &writer, None)?;
    Ok((Book { toc, ..book.clone() }, writer))
}

/// One look at a book: the files that it has, and what is stored about them.
struct Sight {
    found: Vec<Found>,
    stored: Result<Option<Arc<Contents>>>,
    needs_migrating: Result<bool>,
}

impl Sight {
    fn of(book: &Book) -> Result<Sight> {
        Ok(Sight {
            found: cache::survey(book)?,
            stored: contents::load(&book.library, &book.name),
            needs_migrating: migrate::is_due(book),
        })
    }

    fn contents(&self) -> Option<&Arc<Contents>> {
        self.stored.as_ref().ok()?.as_ref()
    }

    fn is_of_the_stored_book(&self) -> bool {
        self.contents().is_some_and(|stored| rehome::holds(&self.found, stored))
    }

    fn remembered(&self, book: &Book) -> Option<Arc<Toc>> {
        let last = LAST.lock().unwrap_or_else(PoisonError::into_inner).clone()?;
        let is_same = last.folder == book.folder && Arc::ptr_eq(&last.toc.contents, self.contents()?);
        (is_same && last.found == self.found && self.needs_migrating == Ok(false)).then(|| last.toc.clone())
    }

    fn remember(&self, book: &Book, toc: Toc) -> Arc<Toc> {
        let last = Unchanged { folder: book.folder.clone(), found: self.found.clone(), toc: Arc::new(toc) };
        LAST.lock().unwrap_or_else(PoisonError::into_inner).insert(Arc::new(last)).toc.clone()
    }

    /// Takes the book's lock only if something has changed.
    fn into_toc(self, book: &Book) -> Arc<Toc> {
        if !book.exists() {
            return Arc::default();
        }
        let unknown = Arc::new(Contents::new(&book.name));
        let stored = self.contents().unwrap_or(&unknown);
        let (contents, placed) = update(stored, &self.found);
        if self.contents().is_some() && contents == **stored && self.needs_migrating == Ok(false) {
            return self.remember(book, placed.into_toc(stored.clone()));
        }
        let store = || {
            let writer = book.writer()?;
            let now = Sight::of(book)?;
            let is_still_so = now.found == self.found
                && now.contents().map(Arc::as_ptr) == self.contents().map(Arc::as_ptr);
            now.store(book, &writer, is_still_so.then_some((contents, placed)))
        };
        book.library.tolerate("更新目录", store()).unwrap_or_else(|| {
            let (contents, placed) = update(stored, &self.found);
            Arc::new(placed.into_toc(Arc::new(contents)))
        })
    }

    /// Stores the contents as they are now, and moves each record with its chapter, all at once.
    fn store(&self, book: &Book, writer: &Writer, updated: Option<(Contents, Placed)>) -> Result<Arc<Toc>> {
        if let Some(toc) = self.remembered(book) {
            return Ok(toc);
        }
        let stored = self.stored.clone()?.unwrap_or_else(|| Arc::new(Contents::new(&book.name)));
        let (mut contents, placed) = updated.unwrap_or_else(|| update(&stored, &self.found));
        if self.contents().is_none() && !book.exists() {
            return Ok(Arc::new(placed.into_toc(Arc::new(contents))));
        }
        let mut batch = Batch::default();
        if self.needs_migrating.clone()? {
            migrate::absorb(book, &mut contents, &mut batch)?;
        }
        let contents = Arc::new(contents);
        let renaming = follow::add_to(&mut batch, book, &stored, contents.clone())?;
        batch.commit(writer)?;
        warn_of_departures(book, &renaming);
        Ok(self.remember(book, placed.into_toc(contents)))
    }
}

fn warn_of_departures(book: &Book, renaming: &Renaming) {
    let outcomes = [
        (Leaving::Vanished, "已不在书里"),
        (Leaving::Unsure, "整个换了文字或有了几个副本，认不出哪个文件是原来的那一章"),
    ];
    for (how, outcome) in outcomes {
        let left =
            renaming.moved.iter().filter(|(_, new)| new.left.as_ref().is_some_and(|left| left.how == how));
        let named: Vec<String> =
            left.map(|(old, new)| format!("{}（现记作「{}」）", old.file, new.key)).collect();
        if !named.is_empty() {
            let more =
                if named.len() > CHAPTERS_NAMED { format!("等 {} 章", named.len()) } else { String::new() };
            book.library.warn(format!(
                "《{}》的 {}{more}{outcome}。锁定、摘要和历史仍记在它名下，没有交给别的章。",
                book.name,
                named[..named.len().min(CHAPTERS_NAMED)].join("、")
            ));
        }
    }
}

fn warn_of_unreadable(book: &Book, toc: &Toc) {
    let mut unreadable = toc.chapters.iter().filter_map(|chapter| chapter.measured.as_ref().err());
    if let Some(first) = unreadable.next() {
        let count = unreadable.count() + 1;
        book.library.warn(format!("《{}》有 {count} 个文件读不了，没有计入：{first}", book.name));
    }
}
