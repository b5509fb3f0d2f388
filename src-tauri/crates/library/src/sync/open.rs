//! Opening a book by the name that someone typed.

use crate::store::names;
use crate::{Book, Library, Result, fail};

/// A book that need not exist yet.
pub fn book_named(library: &Library, typed: &str) -> Result<Book> {
    // A folder the author made opens under its own name, even one that we would have cleaned.
    if library.book_names()?.iter().any(|name| name == typed) {
        return Book::new(library, typed.to_owned());
    }
    let name = names::book(typed)?;
    if name != typed.trim() {
        library.warn(format!("书名含有不能用在文件夹名里的字符，已改为《{name}》。"));
    }
    Book::new(library, name)
}

/// For deleting, where a name that had to be cleaned could mean another book.
pub fn book_exactly(library: &Library, typed: &str) -> Result<Book> {
    let book = book_named(library, typed)?;
    if book.name != typed {
        fail!(Invalid, "「{typed}」不是一个书名。请照书库里的书名一字不差地填写。");
    }
    Ok(book)
}

pub fn book(library: &Library, typed: &str) -> Result<Book> {
    let book = book_named(library, typed)?;
    if !book.exists() {
        let known: Vec<String> =
            library.book_names()?.iter().take(10).map(|name| format!("《{name}》")).collect();
        let known =
            if known.is_empty() { "还没有书".to_owned() } else { format!("有{}", known.concat()) };
        fail!(NotFound, "找不到《{}》。书库 {} 里{known}。", book.name, library.root.display());
    }
    Ok(book)
}
