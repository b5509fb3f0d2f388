//! Opening a book by the name that someone typed.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::renaming::Renaming;
use super::update::update;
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
    stored: Arc<Contents>,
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
    let found = cache::survey(book)?;
    let stored = contents::load(&book.library, &book.name);
    let toc = match stored.as_ref().ok().and_then(|stored| unchanged(book, stored.as_ref()?, &found)) {
        Some(toc) => toc,
        None => {
            if !stored
                .as_ref()
                .is_ok_and(|stored| stored.as_ref().is_some_and(|stored| rehome::holds(&found, stored)))
            {
                book.library.tolerate("改了名的书的资料", rehome::follow_renamed_folders(book, &found));
            }
            let synced = || synced(book, &book.writer()?);
            let toc = book.exists().then(|| book.library.tolerate("更新目录", synced())).flatten();
            let stored = stored.ok().flatten().filter(|_| book.exists()).unwrap_or_default();
            toc.unwrap_or_else(|| Arc::new(update(&stored, &found).into_toc()))
        }
    };
    warn_of_unreadable(book, &toc);
    Ok(Book { toc, ..book.clone() })
}

/// The book as it is now, and the right to change it.
pub(crate) fn for_writing(book: &Book) -> Result<(Book, Writer)> {
    let writer = book.writer()?;
    Ok((Book { toc: synced(book, &writer)?, ..book.clone() }, writer))
}

fn unchanged(book: &Book, stored: &Arc<Contents>, found: &[Found]) -> Option<Arc<Toc>> {
    if !book.exists() || migrate::is_due(book).unwrap_or(true) {
        return None;
    }
    let last = LAST.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let is_same = |last: &Arc<Unchanged>| {
        last.folder == book.folder && Arc::ptr_eq(&last.stored, stored) && last.found == found
    };
    if let Some(last) = last.filter(is_same) {
        return Some(last.toc.clone());
    }
    let updated = update(stored, found);
    if updated.contents != **stored {
        return None;
    }
    let toc = Arc::new(updated.into_toc());
    let last = Unchanged {
        folder: book.folder.clone(),
        found: found.to_vec(),
        stored: stored.clone(),
        toc: toc.clone(),
    };
    *LAST.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(last));
    Some(toc)
}

/// Stores the contents as they are now, and moves each record with its chapter, all at once.
fn synced(book: &Book, writer: &Writer) -> Result<Arc<Toc>> {
    let found = cache::survey(book)?;
    let stored = contents::load(&book.library, &book.name)?;
    if let Some(toc) = stored.as_ref().and_then(|stored| unchanged(book, stored, &found)) {
        return Ok(toc);
    }
    let is_new = stored.is_none() && !book.exists();
    let stored = stored.unwrap_or_else(|| Arc::new(Contents::new(&book.name)));
    let mut updated = update(&stored, &found);
    if is_new {
        return Ok(Arc::new(updated.into_toc()));
    }
    let mut batch = Batch::default();
    if migrate::is_due(book)? {
        migrate::absorb(book, &mut updated.contents, &mut batch)?;
    }
    let renaming = follow::add_to(&mut batch, book, &stored, updated.contents.clone())?;
    batch.commit(writer)?;
    warn_of_departures(book, &renaming);
    Ok(Arc::new(updated.into_toc()))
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
