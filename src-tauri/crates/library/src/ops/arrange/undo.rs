//! The way back from the latest actions: `inkline/books/<book>/undo/<n>.zst`.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::plan::{Plan, Slot, Source, Undoing};
use crate::store::contents::{Contents, Entry, Pin};
use crate::store::history::History;
use crate::store::steps::Steps;
use crate::store::toc::Chapter;
use crate::store::{layout, trash};
use crate::sync::follow::Rewrite;
use crate::sync::kept_records::{self, KeptRecord};
use crate::{Actor, Book, Code, Result, fail};

pub const STEPS: Steps = Steps(layout::undo_steps);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Step {
    RenameBook { from: String },
    Rearrange(Box<Rearranged>),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rearranged {
    pub summary: String,
    by: Option<Actor>,
    /// Every chapter that stayed in the book, as it was.
    pub chapters: Vec<Was>,
    /// With its id in the trash.
    pub deleted: Option<(Entry, String)>,
    /// The ids in their order before, and the ids and files afterwards.
    order: Vec<String>,
    outcome: Vec<(String, String)>,
    records: Vec<KeptRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Was {
    id: String,
    file: String,
    volume: Option<String>,
    pin: Option<Pin>,
    /// Before and after, if it changed.
    heading: Option<(String, String)>,
    /// If its text changed: the revision that keeps the old one, and the body that it got.
    text: Option<(String, u64)>,
    /// Whether it was published and whether locked, if publishing changed that.
    #[serde(skip_serializing_if = "Option::is_none")]
    marks: Option<(bool, bool)>,
}

impl Step {
    pub fn summary(&self, book: &Book) -> String {
        match self {
            Step::RenameBook { from } => format!("把《{from}》改名为《{}》", book.name),
            Step::Rearrange(step) => step.summary.clone(),
        }
    }
}

impl Was {
    pub fn of(chapter: &Chapter, slot: &Slot, revision: Option<String>) -> Was {
        let Entry { id, file, volume, pin, published, locked, .. } = chapter.entry.clone();
        let heading = slot.heading.clone().map(|heading| (chapter.heading().to_owned(), heading));
        Was {
            id,
            file,
            volume,
            pin,
            heading,
            text: revision.map(|revision| (revision, slot.entry.print.body)),
            marks: Some((published, locked)).filter(|&was| was != (slot.entry.published, slot.entry.locked)),
        }
    }
}

impl Rearranged {
    pub fn called(summary: &str) -> Rearranged {
        Rearranged { summary: summary.to_owned(), ..Rearranged::default() }
    }

    pub fn note(&mut self, book: &Book, after: &Contents, rewrites: &[Rewrite]) {
        self.by = Some(book.library.actor);
        self.order = book.chapters().iter().map(|chapter| chapter.id().to_owned()).collect();
        self.outcome = after.chapters.iter().map(|entry| (entry.id.clone(), entry.file.clone())).collect();
        self.records = kept_records::keep(book, rewrites);
    }
}

pub fn latest(book: &Book) -> Result<(Step, PathBuf)> {
    STEPS.latest(book)?.ok_or_else(|| Code::NotFound.error(format!("《{}》没有可以撤销的调整。", book.name)))
}

/// The plan that takes `step` back. Text written since is kept.
pub fn reverse(book: &Book, step: Step, path: PathBuf) -> Result<Plan> {
    let summary = step.summary(book);
    let Step::Rearrange(step) = step else { unreachable!("a book's name is changed back without a plan") };
    let Rearranged { by, chapters, deleted, order, outcome, records, .. } = *step;
    let is_anothers = book.library.actor == Actor::Model && by != Some(Actor::Model);
    if is_anothers && chapters.iter().any(|was| was.marks.is_some()) {
        fail!(Forbidden, "「{summary}」是作者做的，撤销会解开锁定的章，模型不能这样做。请作者在墨线里撤销。");
    }
    let now: HashMap<&str, usize> = book.chapters().iter().map(Chapter::id).zip(0..).collect();
    let is_as_left = |(id, file): &(String, String)| {
        now.get(&id[..]).is_some_and(|&at| book.chapters()[at].file() == file)
    };
    if outcome.len() != now.len() || !outcome.iter().all(is_as_left) {
        fail!(
            Conflict,
            "「{summary}」之后，章节又有增删或改名，不能直接撤销了。请手动调整回去；删掉的章在回收站里。"
        );
    }
    let mut slots = Vec::new();
    for was in chapters {
        slots.push(as_it_was(book, now[&was.id[..]], was, &summary)?);
    }
    if let Some((entry, trash_id)) = deleted {
        let trashed = trash::open(&book.library, &trash_id).ok();
        let Some((folder, (file, _))) =
            trashed.and_then(|trashed| Some((trashed.folder, trashed.items.into_iter().next()?)))
        else {
            fail!(NotFound, "{} 已经不在回收站里，「{summary}」无法撤销。", entry.file);
        };
        slots.push(Slot { entry, source: Source::Trash { entry: folder, file }, heading: None, text: None });
    }
    let places: HashMap<&String, usize> = order.iter().zip(0..).collect();
    slots.sort_by_key(|slot| places.get(&slot.entry.id).copied());
    let undoing = Some(Undoing { path, records });
    Ok(Plan { summary: format!("撤销「{summary}」"), slots, undoing, ..Plan::default() })
}

fn as_it_was(book: &Book, at: usize, was: Was, summary: &str) -> Result<Slot> {
    let chapter = &book.chapters()[at];
    let Was { id, file, volume, pin, heading, text, marks } = was;
    let (published, locked) = marks.unwrap_or((chapter.entry.published, chapter.entry.locked));
    let text = match text {
        Some((_, body)) if body != chapter.entry.print.body => {
            fail!(
                Conflict,
                "「{summary}」之后，{} 又改过，撤销会丢掉这些改动。请手动调整回去。",
                chapter.file()
            )
        }
        Some((revision, _)) => Some(History::of(book, &id)?.read(&file, &revision)?),
        None => None,
    };
    let heading =
        heading.filter(|(_, after)| text.is_none() && after == chapter.heading()).map(|(before, _)| before);
    Ok(Slot {
        entry: Entry { file, volume, pin, published, locked, ..chapter.entry.clone() },
        source: Source::Book(at),
        heading,
        text,
    })
}
