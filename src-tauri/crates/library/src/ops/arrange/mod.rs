//! Inserting, moving, splitting, merging, retitling and deleting chapters: all or nothing, and undoable.
//!
//! `actions` says what is wanted, `book::lineup` where each chapter then goes, and `book::spelling` what it is called there.

mod actions;
pub(crate) mod handover;
pub(crate) mod rename;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use crate::book::lineup::Position;
use crate::book::names;
use crate::book::toc::Toc;
use crate::book::transaction::Transaction;
use crate::log::change::Purpose;
use crate::{BookHandle, Result};

/// Chapters are given by any reference.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase", tag = "kind")]
#[ts(rename = "Arrangement")]
pub enum Action {
    Insert {
        at: Position,
        title: String,
        content: String,
    },
    Move {
        chapter: String,
        to: Position,
    },
    /// `line` is the new chapter's first. With `hash`, a chapter changed since is refused.
    Split {
        chapter: String,
        line: usize,
        title: Option<String>,
        hash: Option<String>,
    },
    /// With the next.
    Merge {
        chapter: String,
    },
    Retitle {
        chapter: String,
        title: String,
    },
    Delete {
        chapter: String,
    },
    /// An empty title takes the mark away.
    Volume {
        chapter: String,
        title: String,
    },
    /// Everything up to it is published and locked, and what follows is not published. `None` is before the first.
    Publish {
        chapter: Option<String>,
    },
    /// It and all that follows are 存稿 again.
    Unpublish {
        chapter: String,
    },
    RenameBook {
        title: String,
    },
    /// The id of an entry in the trash.
    #[ts(skip)]
    Reinstate {
        entry: String,
    },
}

#[derive(Default, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Arranged {
    /// The book's name afterwards.
    pub book: String,
    /// What was done, in words.
    pub summary: String,
    /// The chapter acted on, or the new one.
    pub id: Option<String>,
    pub file: Option<String>,
    pub moved: Vec<Moved>,
    pub trash_id: Option<String>,
}

/// A new chapter comes from nowhere, and a deleted one goes nowhere.
#[derive(Serialize, JsonSchema, TS)]
pub struct Moved {
    pub id: String,
    pub from: Option<String>,
    pub to: Option<String>,
}

/// A preview fails where the action would, and changes nothing.
pub fn arrange(book: &BookHandle, action: &Action, preview: bool) -> Result<Arranged> {
    if let Action::RenameBook { title } = action {
        let (book, summary) = rename::rename_book(book, &names::book(title)?, None, preview)?;
        return Ok(Arranged { book, summary, ..Arranged::default() });
    }
    let (book, mut transaction) = Transaction::begin(book)?;
    let actions::Done { summary, subject, trash_id } = actions::take(&book, &mut transaction, action)?;
    let toc = transaction.toc();
    match preview {
        true => transaction.check()?,
        false => drop(transaction.commit(Purpose::Arrangement, &summary)?),
    }
    Ok(Arranged {
        book: book.name.clone(),
        file: subject.as_ref().and_then(|id| Some(toc.chapter(id)?.file().to_owned())),
        id: subject,
        moved: Moved::between(&book.toc, &toc),
        trash_id: trash_id.filter(|_| !preview),
        summary,
    })
}

impl Moved {
    /// Each chapter whose file or text differs, those that left first.
    pub(crate) fn between(before: &Toc, after: &Toc) -> Vec<Moved> {
        let left = before.chapters.iter().filter(|chapter| after.chapter(chapter.id()).is_none());
        let mut moved: Vec<Moved> = left
            .map(|chapter| Moved { id: chapter.id().into(), from: Some(chapter.file().into()), to: None })
            .collect();
        for chapter in &after.chapters {
            let was = before.chapter(chapter.id());
            if was.is_none_or(|was| {
                was.file() != chapter.file() || was.entry.state.hash != chapter.entry.state.hash
            }) {
                moved.push(Moved {
                    id: chapter.id().into(),
                    from: was.map(|was| was.file().into()),
                    to: Some(chapter.file().into()),
                });
            }
        }
        moved
    }
}
