//! Inserting, moving, splitting, merging, retitling and deleting chapters: all or nothing, and undoable.
//!
//! `lineup` decides where each chapter goes, `spelling` what it is then called, and `apply` makes it so.

mod actions;
mod apply;
mod handover;
mod lineup;
mod plan;
pub(crate) mod spelling;
mod undo;

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::disk::batch::Batch;
use crate::disk::write::Writer;
use crate::store::names;
use crate::sync::open;
use crate::sync::rehome::Rehoming;
use crate::{Book, Result, fail};
use undo::Step;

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
    RenameBook {
        title: String,
    },
    /// The id of an entry in the trash.
    #[ts(skip)]
    Reinstate {
        entry: String,
    },
    Undo,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Position {
    Front,
    Before(String),
    After(String),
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
pub fn arrange(book: &Book, action: &Action, preview: bool) -> Result<Arranged> {
    if let Action::RenameBook { title } = action {
        return rename_book(book, &names::book(title)?, None, preview);
    }
    let (book, writer) = open::for_writing(book)?;
    let plan = match action {
        Action::Undo => {
            let (step, path) = undo::latest(&book)?;
            if let Step::RenameBook { from } = &step {
                drop(writer);
                return rename_book(&book, from, Some(path), preview);
            }
            undo::reverse(&book, step, path)?
        }
        _ => actions::plan(&book, action)?,
    };
    let (arranged, batch) = apply::prepare(&book, plan)?;
    if preview {
        return batch.check().map(|()| Arranged { trash_id: None, ..arranged });
    }
    batch.commit(&writer).map(|()| arranged)
}

/// What `undo` would take back, in words.
pub fn last_action(book: &Book) -> Option<String> {
    Some(undo::latest(book).ok()?.0.summary(book))
}

/// `undone` is the step that this takes back, if it does.
fn rename_book(book: &Book, name: &str, undone: Option<PathBuf>, preview: bool) -> Result<Arranged> {
    let writers: Vec<Writer> = book.library.writers([&book.name[..], name])?;
    let renamed = Book::unopened(&book.library, name)?;
    let is_taken = |other: &String| *other != book.name && names::are_alike(other, name);
    if name == book.name || book.library.book_names()?.iter().any(is_taken) {
        fail!(Exists, "已经有一本《{name}》了，请换一个书名。");
    }
    let mut batch = Batch::default();
    match undone {
        Some(step) => batch.remove(step),
        None => {
            undo::STEPS.record(book, &renamed, &Step::RenameBook { from: book.name.clone() }, &mut batch)?
        }
    }
    // Another program may rely on the folders of a book that is opened where it lies.
    if book.place.is_none() {
        batch.relocate(book.folder.clone(), renamed.folder.clone());
    }
    let rehoming = Rehoming::plan(&book.library, vec![(&book.name, name)], batch)?;
    if preview { rehoming.check() } else { rehoming.commit(&writers[0]) }?;
    let summary = format!("把《{}》改名为《{name}》", book.name);
    Ok(Arranged {
        book: if preview { book.name.clone() } else { renamed.name },
        summary,
        ..Arranged::default()
    })
}

pub(crate) fn load_steps(book: &Book) -> Vec<(PathBuf, Result<()>)> {
    undo::STEPS.load_each::<Step>(book)
}
