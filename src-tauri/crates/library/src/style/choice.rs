//! Choosing what a book is judged by: its own chapters, or another book's voice.

use crate::store::rules;
use crate::store::scope::{self, Scope};
use crate::sync::open;
use crate::{Book, Result, fail};

pub fn set_scope(book: &Book, scope: Scope) -> Result<()> {
    let lender = scope.from_book.as_ref().map(|typed| check_lender(book, typed)).transpose()?;
    scope::save(book, scope)?;
    if rules::load_file(book)?.voice_from != lender {
        rules::change_file(book, |file| file.voice_from = lender)?;
    }
    Ok(())
}

/// The book whose chapters stand for this one's author, if it is not this one.
pub(crate) fn lender(book: &Book) -> Result<Option<Book>> {
    let look_up = || lenders_from(book, rules::load_file(book)?.voice_from);
    // Looking for a lender whose folder was renamed is what brings its stored name up to date.
    Ok(look_up().or_else(|_| look_up())?.pop())
}

/// A lender may itself borrow. The last of these does not.
fn lenders_from(book: &Book, mut next: Option<String>) -> Result<Vec<Book>> {
    let mut lenders: Vec<Book> = Vec::new();
    while let Some(name) = next {
        let lender = open::book(&book.library, &name)?;
        if lenders.iter().chain([book]).any(|seen| seen.name == lender.name) {
            fail!(Invalid, "《{name}》的文风不能沿用它自己，也不能绕回它自己。请选另一本书。");
        }
        next = rules::load_file(&lender)?.voice_from;
        lenders.push(lender);
    }
    Ok(lenders)
}

/// The name to store for the book that `typed` means, if this one can borrow from it.
pub fn check_lender(book: &Book, typed: &str) -> Result<String> {
    let lenders = lenders_from(book, Some(typed.to_owned()))?;
    let keeper = &lenders[lenders.len() - 1];
    if keeper.chapters().iter().all(|chapter| chapter.profile().is_none()) {
        fail!(Invalid, "《{}》还没有正文，没有文风可以沿用。请选一本写过几章的书。", keeper.name);
    }
    Ok(lenders[0].name.clone())
}
