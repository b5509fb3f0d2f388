//! What the author says of single chapters.

use serde::Deserialize;
use ts_rs::TS;

use super::chapters;
use super::contents::{self, Entry};
use crate::disk::batch::Batch;
use crate::{Book, Remedy, Result, fail};

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Mark {
    ModelWritten,
    Locked,
}

pub fn set(book: &Book, mark: Mark, reference: &str, on: bool) -> Result<()> {
    change(book, reference, |entry| match mark {
        Mark::ModelWritten => entry.model_written = on,
        Mark::Locked => entry.locked = on,
    })
}

/// `ids` are of findings or their places. With `on` false and no ids, all of the chapter's come back.
pub fn set_dismissed(book: &Book, reference: &str, ids: &[String], on: bool) -> Result<()> {
    change(book, reference, |entry| match on {
        true => entry.dismissed.extend(ids.iter().cloned()),
        false => entry.dismissed.retain(|id| !ids.is_empty() && !ids.contains(id)),
    })
}

fn change(book: &Book, reference: &str, change: impl FnOnce(&mut Entry)) -> Result<()> {
    let chapter = chapters::find(book, reference)?;
    let writer = book.writer()?;
    let mut stored = contents::load(&book.library, &book.name)?.as_deref().cloned().unwrap_or_default();
    let Some(entry) = stored.entry_mut(chapter.id()) else {
        fail!(Conflict => Remedy::ListChapters, "{} 刚刚被移走或删除了，本次没有做任何改动。", chapter.file());
    };
    change(entry);
    let mut batch = Batch::default();
    contents::save(&book.library, &book.name, stored, &mut batch)?;
    batch.commit(&writer)
}
