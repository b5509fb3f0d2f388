//! Choosing what a book is judged by: its own chapters, or another book's voice.

use crate::book::rules::{self, BookRules};
use crate::book::scope::{self, Scope};
use crate::book::transaction::Transaction;
use crate::log::change::Purpose;
use crate::{Book, BookHandle, Result, fail, open};

pub fn set_scope(book: &BookHandle, scope: Scope) -> Result<()> {
    let from_book = scope.from_book.as_ref().map(|typed| check_lender(book, typed)).transpose()?;
    change(book, |_| Ok(Some(Scope { from_book, ..scope })), |_| ()).map(drop)
}

/// Sets the scope that `choose` gives for the book as it then is, and changes its rules, as one change.
/// A lender must have been checked beforehand, since that takes its lock.
pub fn change(
    book: &BookHandle,
    choose: impl FnOnce(&Book) -> Result<Option<Scope>>,
    change_rules: impl FnOnce(&mut BookRules),
) -> Result<Book> {
    let (book, mut transaction) = Transaction::begin(book)?;
    let scope = choose(&book)?;
    if let Some(scope) = &scope {
        scope::save(&mut transaction, scope)?;
        rules::set_voice_from(&mut transaction, scope.from_book.clone())?;
    }
    rules::change_within(&book, &mut transaction, change_rules)?;
    transaction.commit(Purpose::Edit, if scope.is_some() { "更改基线范围" } else { "修改写作规则" })
}

/// The book whose chapters stand for this one's author, if it is not this one.
pub(crate) fn lender(book: &Book) -> Result<Option<Book>> {
    let lenders = lenders_from(book, rules::voice_from(book));
    // Looking for a lender whose folder was renamed is what brings its stored name up to date.
    Ok(lenders.or_else(|_| lenders_from(book, rules::voice_from(&open::look(book)?)))?.pop())
}

/// A lender may itself borrow. The last of these does not.
fn lenders_from(book: &BookHandle, mut next: Option<String>) -> Result<Vec<Book>> {
    let mut lenders: Vec<Book> = Vec::new();
    while let Some(name) = next {
        let lender = open::book(&book.library, &name)?;
        if lender.name == book.name || lenders.iter().any(|seen| seen.name == lender.name) {
            fail!(Invalid, "《{name}》的文风不能沿用它自己，也不能绕回它自己。请选另一本书。");
        }
        next = rules::voice_from(&lender);
        lenders.push(lender);
    }
    Ok(lenders)
}

/// The name to store for the book that `typed` means, if this one can borrow from it.
pub fn check_lender(book: &BookHandle, typed: &str) -> Result<String> {
    let lenders = lenders_from(book, Some(typed.to_owned()))?;
    let keeper = &lenders[lenders.len() - 1];
    if keeper.chapters().iter().all(|chapter| chapter.measures().is_none()) {
        fail!(Invalid, "《{}》还没有正文，没有文风可以沿用。请选一本写过几章的书。", keeper.name);
    }
    Ok(lenders[0].name.clone())
}
