//! A judgment of the book's style that a model has saved.

use crate::book::transaction::Transaction;
use crate::log::change::Purpose;
use crate::records::kind::RecordKind;
use crate::{Book, BookHandle, Result, disk};

pub fn load(book: &Book) -> Result<Option<String>> {
    let stored = &book.stored.rows(RecordKind::Judgment.into())?.fields;
    Ok(stored.get("judgment").and_then(|judgment| judgment.as_str()).map(str::to_owned))
}

pub fn save(book: &BookHandle, judgment: &str, chars: usize) -> Result<()> {
    let (_, mut transaction) = Transaction::begin(book)?;
    let stored = &mut transaction.rows(RecordKind::Judgment)?.fields;
    stored.insert("savedAt".into(), disk::now().into());
    stored.insert("chars".into(), chars.into());
    stored.insert("judgment".into(), judgment.into());
    transaction.commit(Purpose::Edit, "保存文风判断").map(drop)
}
