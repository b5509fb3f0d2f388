//! The way back from the latest replacements: `inkline/books/<book>/replaced/<n>.zst`.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Replaced, succeed};
use crate::disk::batch::Batch;
use crate::store::history::History;
use crate::store::steps::Steps;
use crate::store::{chapters, contents, layout};
use crate::sync::follow::Rewrite;
use crate::sync::kept_records::{self, KeptRecord};
use crate::sync::open;
use crate::{Actor, Book, Result, fail};

pub(super) const STEPS: Steps = Steps(layout::replacement_steps);

#[derive(Serialize, Deserialize)]
pub(super) struct Step {
    pub summary: String,
    pub chapters: Vec<Was>,
    pub records: Vec<KeptRecord>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Was {
    pub id: String,
    /// What keeps the old text, and the hash of the new.
    pub revision: String,
    pub hash: String,
}

/// What `undo` would take back, in words.
pub fn last_summary(book: &Book) -> Option<String> {
    Some(STEPS.latest::<Step>(book).ok()??.0.summary)
}

/// Returns that too. It is refused if anything that the replacement touched has changed since.
pub fn undo(book: &Book) -> Result<(String, Replaced)> {
    let (book, writer) = open::for_writing(book)?;
    let Some((Step { summary, chapters: changed, records }, path)) = STEPS.latest(&book)? else {
        fail!(NotFound, "《{}》没有可以撤销的替换。", book.name);
    };
    let refuse = |what: &str| {
        fail!(
            Conflict,
            "「{summary}」之后，{what} 又改过，撤销会丢掉这些改动，所以一处也没有动。请反过来再替换一次。"
        )
    };
    let (mut stored, mut batch) = ((*book.toc.contents).clone(), Batch::default());
    let mut undone = Replaced::default();
    for Was { id, revision, hash } in &changed {
        // One that has been deleted since keeps its history.
        let Ok(chapter) = chapters::find(&book, id) else { continue };
        let now = chapters::read(&book, chapter.file())?;
        if now.hash() != *hash {
            return refuse(chapter.file());
        } else if chapter.entry.locked && book.library.actor == Actor::Model {
            fail!(Forbidden, "{} 在替换之后被作者锁定了，模型不能撤销。请作者在墨线里撤销。", chapter.file());
        }
        let (before, _) = History::of(&book, id)?.read(chapter.file(), revision)?;
        succeed(&book, chapter, (now, before), "撤销替换", &mut stored, &mut batch)?;
        undone.chapter_count += 1;
    }
    let mut rewrites = Vec::new();
    if let Some(record) = kept_records::put_back(&book, records, &mut rewrites).first() {
        return refuse(&record.display().to_string());
    }
    rewrites.into_iter().for_each(|Rewrite { path, old, new }| batch.replace(&path, old, new));
    contents::save(&book.library, &book.name, stored, &mut batch)?;
    batch.remove(path);
    batch.commit(&writer).map(|()| (summary, undone))
}

pub(crate) fn load_steps(book: &Book) -> Vec<(PathBuf, Result<()>)> {
    STEPS.load_each::<Step>(book)
}
