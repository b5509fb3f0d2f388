//! What the author says of single chapters.

use inkline_prose::text::markup::Bounds;
use serde::Deserialize;
use ts_rs::TS;

use super::chapters;
use super::contents::Entry;
use super::handle::BookHandle;
use super::transaction::Transaction;
use crate::log::authorship::Authorship;
use crate::log::change::Purpose;
use crate::{Result, fail};

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Mark {
    ModelWritten,
    Locked,
}

pub fn set(book: &BookHandle, mark: Mark, reference: &str, on: bool) -> Result<()> {
    let deed = match (mark, on) {
        (Mark::ModelWritten, true) => "标为模型写的",
        (Mark::ModelWritten, false) => "标为亲笔写的",
        (Mark::Locked, true) => "锁定",
        (Mark::Locked, false) => "解锁",
    };
    change(book, reference, deed, |entry| match mark {
        Mark::ModelWritten => entry.state.authorship = Authorship::Whole(on),
        Mark::Locked => {
            entry.marks.locked = on;
            entry.marks.locked_by_publishing = false;
        }
    })
}

/// `ids` are of findings or their places. With `on` false and no ids, all of the chapter's come back.
pub fn set_dismissed(book: &BookHandle, reference: &str, ids: &[String], on: bool) -> Result<()> {
    let deed = if on { "里的一处提示忽略" } else { "里忽略的提示恢复" };
    change(book, reference, deed, |entry| entry.marks.dismiss(ids, on))
}

/// `body` has the first and the last line of the body in `text`. Without it, notes are found by their look again.
pub fn set_body(book: &BookHandle, reference: &str, text: &str, body: Option<(usize, usize)>) -> Result<()> {
    if body.is_some_and(|(first, last)| first > last) {
        fail!(Invalid, "正文的第一行排在了最后一行的后面。请重新选。");
    }
    let bounds = body.map_or_else(Bounds::default, |(first, last)| Bounds::between(text, first, last));
    change(book, reference, "正文的起止改了", |entry| entry.marks.bounds = bounds)
}

fn change(book: &BookHandle, reference: &str, deed: &str, change: impl FnOnce(&mut Entry)) -> Result<()> {
    let (book, mut transaction) = Transaction::begin(book)?;
    let chapter = chapters::find(&book, reference)?;
    change(transaction.entry_mut(chapter.id()));
    transaction.commit(Purpose::Edit, format!("把「{}」{deed}", chapter.name.stem())).map(drop)
}
