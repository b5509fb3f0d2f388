//! Opening a book by the name that someone typed.

use super::sight::{Sight, with_same_names};
use crate::disk::write::Writer;
use crate::store::names::{self, composed};
use crate::store::toc::Toc;
use crate::{Book, Library, Result, fail};

const BOOKS_NAMED: usize = 10;

/// A book that need not exist yet.
pub fn book_named(library: &Library, typed: &str) -> Result<Book> {
    again(&unopened(library, typed)?)
}

/// The same, for a call that goes by the chapters' names alone. What it knows of their texts may be old.
pub fn glance(library: &Library, typed: &str) -> Result<Book> {
    let book = unopened(library, typed)?;
    match with_same_names(&book) {
        Some(toc) => Ok(Book { toc, ..book }),
        None => again(&book),
    }
}

/// For a call that starts by writing, and so looks at the book only once it holds the lock.
pub fn unopened(library: &Library, typed: &str) -> Result<Book> {
    // A folder the author made opens under its own name, even one that we would have cleaned.
    let mut folders = library.known_names()?;
    if !folders.iter().any(|name| name == typed) {
        folders = library.book_names()?;
    }
    let exact = folders.iter().find(|name| *name == typed);
    if let Some(name) = exact.or_else(|| folders.iter().find(|name| names::are_alike(name, typed.trim()))) {
        return Book::unopened(library, name);
    }
    let name = names::book(typed)?;
    if name != typed.trim() {
        library.warn(format!("书名含有不能用在文件夹名里的字符，已改为《{name}》。"));
    }
    Book::unopened(library, &name)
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
    existing(book_named(library, typed)?)
}

pub fn existing(book: Book) -> Result<Book> {
    let library = &book.library;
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
    let toc = Sight::of(book)?.into_toc(book);
    warn_of_unreadable(book, &toc);
    Ok(Book { toc, ..book.clone() })
}

/// The book as it is now, and the right to change it.
pub(crate) fn for_writing(book: &Book) -> Result<(Book, Writer)> {
    // The first book made under `novels/` must not hide those that have yet to be opened where they lie.
    if !book.exists() {
        for (name, _) in book.library.newly_found() {
            again(&Book::unopened(&book.library, &name)?)?;
        }
    }
    let mut writer = book.writer()?;
    let mut sight = Sight::of(book)?;
    if !sight.is_of_stored_book() {
        // Following a renamed folder takes the locks of both its names.
        drop(writer);
        sight.follow_renamed_folders(book);
        writer = book.writer()?;
        sight = Sight::of(book)?;
    }
    let toc = sight.store(book, &writer, None)?;
    Ok((Book { toc, ..book.clone() }, writer))
}

fn warn_of_unreadable(book: &Book, toc: &Toc) {
    let mut unreadable = toc.chapters.iter().filter_map(|chapter| chapter.measured.as_ref().err());
    if let Some(first) = unreadable.next() {
        let count = unreadable.count() + 1;
        book.library.warn(format!("《{}》有 {count} 个文件读不了，没有计入：{first}", book.name));
    }
}
