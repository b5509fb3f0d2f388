//! Writes imported chapters into a book, and over a chapter only as a revision that was asked for.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::placement::{Arrival, Delivery, Fate, Placement, Progress, place};
use crate::disk::batch::Batch;
use crate::store::contents::{Contents, Entry};
use crate::store::history::Authorship;
use crate::store::succession::{Occasion, Succession};
use crate::store::toc::Chapter;
use crate::store::{chapters, order};
use crate::sync::{follow, open};
use crate::{Actor, Book, Result};

/// All are written or none is. With `revise`, changed chapters are too.
pub(super) fn admit(
    book: &Book,
    arrivals: &[Arrival],
    delivery: Delivery,
    revise: bool,
    progress: Progress,
) -> Result<Vec<Placement>> {
    let (book, writer) = open::for_writing(book)?;
    let mut placements = place(&book, arrivals, delivery)?;
    let (mut stored, mut batch) = ((*book.toc.contents).clone(), Batch::default());
    for (arrival, placement) in arrivals
        .iter()
        .zip(&mut placements)
        .filter(|(_, placement)| revise && placement.fate == Fate::Changed)
    {
        let chapter = chapters::find(&book, &placement.file)?;
        if chapter.entry.locked && book.library.actor == Actor::Model {
            book.library.warn(format!("{} 已被作者锁定，没有更新。", chapter.file()));
        } else {
            replace(&book, chapter, arrival, &mut stored, &mut batch)?;
            placement.fate = Fate::Revised;
        }
    }
    let written: Vec<usize> = (0..arrivals.len()).filter(|&at| placements[at].is_written()).collect();
    if written.is_empty() && placements.iter().all(|placement| placement.fate != Fate::Revised) {
        return Ok(placements);
    }
    let done = AtomicUsize::new(0);
    let describe = |&at: &usize| {
        let text = chapters::decode(&placements[at].file, arrivals[at].bytes.clone())?.text;
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, written.len());
        let entry = Entry::describing(&placements[at].file, &text);
        let volume = arrivals[at].volume.clone().or(entry.volume.clone());
        Ok(Entry { imported: Some(arrivals[at].hash.clone()), volume, ..entry })
    };
    let entries: Vec<Entry> = written.par_iter().map(describe).collect::<Result<_>>()?;
    let first_rank = stored.issued;
    let mut entries: Vec<Entry> = entries.into_iter().map(|entry| stored.identify(entry)).collect();
    if delivery == Delivery::Novel {
        order::pin_in_order(&mut entries, first_rank);
    }
    stored.chapters.extend(entries);
    written
        .iter()
        .for_each(|&at| batch.create(book.folder.join(&placements[at].file), arrivals[at].bytes.clone()));
    follow::store(&book, stored, batch, &writer).map(|()| placements)
}

fn replace(
    book: &Book,
    chapter: &Chapter,
    arrival: &Arrival,
    stored: &mut Contents,
    batch: &mut Batch,
) -> Result<()> {
    let (old, new) =
        (chapters::read(book, chapter.file())?, chapters::decode(chapter.file(), arrival.bytes.clone())?);
    let authorship = Authorship { by: None, model_written: chapter.entry.model_written };
    let succession =
        Succession {
            old, new, authorship, note: "用改过的原稿更新之前", occasion: Occasion::Upkeep
        };
    succession.add_to(batch, book, chapter, stored)?;
    if let Some(entry) = stored.entry_mut(chapter.id()) {
        entry.imported = Some(arrival.hash.clone());
    }
    Ok(())
}
