//! A judgment of the book's style that a model has saved.

use crate::disk::json::{self, Object};
use crate::store::{layout, shared_record};
use crate::{Book, Result, disk};

pub fn load(book: &Book) -> Result<Option<String>> {
    let stored: Option<Object> = json::read(&book.path(layout::style_report)?)?;
    Ok(stored.and_then(|stored| Some(stored.get("judgment")?.as_str()?.to_owned())))
}

pub fn save(book: &Book, judgment: &str, chars: usize) -> Result<()> {
    shared_record::change(book, &book.path(layout::style_report)?, |stored| {
        stored.insert("book".into(), book.name.as_str().into());
        stored.insert("savedAt".into(), disk::now().into());
        stored.insert("chars".into(), chars.into());
        stored.insert("judgment".into(), judgment.into());
        Ok(())
    })
}
