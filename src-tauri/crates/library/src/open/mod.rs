//! Opening a book by the name that someone typed: finding it, and taking in what earlier formats stored for it.

pub(crate) mod book_files;
pub(crate) mod rehome;

use crate::book::index::BookIndex;
use crate::book::layout;
use crate::book::names::{self, composed};
use crate::{Book, BookHandle, Library, Result, fail, migrate};

const BOOKS_NAMED: usize = 10;

/// A book that need not exist yet. A call that writes starts from this, and looks only under the lock.
pub fn handle(library: &Library, typed: &str) -> Result<BookHandle> {
    let book = named(library, &name_meant(library, typed)?)?;
    // The first book made under `novels/` must not hide those that have yet to be opened where they lie.
    if !book.exists() {
        for (name, _) in library.newly_found() {
            library
                .lasting()
                .tolerate(&format!("《{name}》"), named(library, &name).and_then(|found| look(&found)));
        }
    }
    Ok(book)
}

pub fn existing_handle(library: &Library, typed: &str) -> Result<BookHandle> {
    let book = handle(library, typed)?;
    require_existing(&book).map(|()| book)
}

/// For deleting, where a name that had to be cleaned could mean another book.
pub fn exact_handle(library: &Library, typed: &str) -> Result<BookHandle> {
    let book = handle(library, typed)?;
    if composed(&book.name) != composed(typed) {
        fail!(Invalid, "「{typed}」不是一个书名。请照书库里的书名一字不差地填写。");
    }
    Ok(book)
}

/// Stands for a book where a call is about what all books share.
pub fn all_books(library: &Library) -> BookHandle {
    let mut book = BookHandle::by_name_alone(library, layout::ALL_BOOKS);
    migrate::dsh::take_in(&mut book);
    book
}

/// `name` is the book's own, as the library lists it.
pub(crate) fn named(library: &Library, name: &str) -> Result<BookHandle> {
    let mut book = BookHandle::locate(library, name)?;
    if book.exists() {
        migrate::own_files(&mut book);
    }
    if rehome::may_be_renamed(&book)
        && library.lasting().tolerate("改了名的书的资料", rehome::follow_renamed_folders(&book)) == Some(true)
    {
        book = BookHandle::locate(library, name)?;
    }
    if !book.exists() {
        migrate::own_files(&mut book);
    }
    migrate::dsh::take_in(&mut book);
    Ok(book)
}

/// The book as it is now. Reading goes on where what has changed cannot be logged.
pub fn look(book: &BookHandle) -> Result<Book> {
    let book = BookIndex::of(book)?.look(book)?;
    let mut unreadable = book.chapters().iter().filter_map(|chapter| chapter.measured.as_ref().err());
    if let Some(first) = unreadable.next() {
        let count = unreadable.count() + 1;
        book.library.lasting().warn(format!("《{}》有 {count} 个文件读不了，没有计入：{first}", book.name));
    } else if let Some((folder, error)) = book.toc.unlisted.first() {
        book.library
            .lasting()
            .warn(format!("《{}》的文件夹「{folder}」打不开，里面的章没有计入：{error}", book.name));
    }
    Ok(book)
}

/// A book that need not exist yet.
pub fn book_named(library: &Library, typed: &str) -> Result<Book> {
    look(&handle(library, typed)?)
}

pub fn book(library: &Library, typed: &str) -> Result<Book> {
    look(&existing_handle(library, typed)?)
}

pub fn require_existing(book: &BookHandle) -> Result<()> {
    let library = &book.library;
    if !book.exists() {
        let known: Vec<String> =
            library.book_names()?.iter().take(BOOKS_NAMED).map(|name| format!("《{name}》")).collect();
        let known =
            if known.is_empty() { "还没有书".to_owned() } else { format!("有{}", known.concat()) };
        fail!(NotFound, "找不到《{}》。书库 {} 里{known}。", book.name, library.root.display());
    }
    Ok(())
}

/// A folder the author made opens under its own name, even one that we would have cleaned.
fn name_meant(library: &Library, typed: &str) -> Result<String> {
    let mut folders = library.known_names()?;
    if !folders.iter().any(|name| name == typed) {
        folders = library.book_names()?;
    }
    let exact = folders.iter().find(|name| *name == typed);
    if let Some(name) = exact.or_else(|| folders.iter().find(|name| names::are_alike(name, typed.trim()))) {
        return Ok(name.clone());
    }
    let name = names::book(typed)?;
    if name != typed.trim() {
        library.warn(format!("书名含有不能用在文件夹名里的字符，已改为《{name}》。"));
    }
    Ok(name)
}
