//! A book that is judged by another book's voice, as a new one is until it has chapters of its own.

use crate::{Book, Result, fail};

impl Book {
    /// The book whose chapters stand for this one's author, if it is not this one.
    pub(crate) fn lender(&self) -> Result<Option<Book>> {
        Ok(self.lenders_from(self.stored_ledger()?.voice_from)?.pop())
    }

    /// A lender may itself borrow. The last of these does not.
    fn lenders_from(&self, mut next: Option<String>) -> Result<Vec<Book>> {
        let mut lenders: Vec<Book> = Vec::new();
        while let Some(name) = next {
            let lender = self.library.book(&name)?;
            if lenders.iter().chain([self]).any(|seen| seen.name == lender.name) {
                fail!(Invalid, "《{name}》的文风不能沿用它自己，也不能绕回它自己。请选另一本书。");
            }
            next = lender.stored_ledger()?.voice_from;
            lenders.push(lender);
        }
        Ok(lenders)
    }

    /// The name to store for the book that `typed` means, if this one can borrow from it.
    pub fn check_lender(&self, typed: &str) -> Result<String> {
        let lenders = self.lenders_from(Some(typed.to_owned()))?;
        let keeper = &lenders[lenders.len() - 1];
        if keeper.survey()?.iter().all(|chapter| chapter.profile().is_none()) {
            fail!(Invalid, "《{}》还没有正文，没有文风可以沿用。请选一本写过几章的书。", keeper.name);
        }
        Ok(lenders[0].name.clone())
    }
}
