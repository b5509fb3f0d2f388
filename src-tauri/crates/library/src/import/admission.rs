//! Writes imported chapters into a book, and over a chapter only as a revision that was asked for.

use super::placement::{Arrival, Delivery, Fate, Placement, Progress, place};
use crate::book::transaction::{Provenance, Transaction};
use crate::book::{chapter_text, chapters, order};
use crate::log::change::Purpose;
use crate::log::maker::Maker;
use crate::{Actor, BookHandle, Result};

/// All are written or none is. With `revise`, changed chapters are too.
pub(super) fn admit(
    book: &BookHandle,
    arrivals: &[Arrival],
    delivery: Delivery,
    revise: bool,
    progress: Progress,
) -> Result<Vec<Placement>> {
    let (book, mut transaction) = Transaction::begin(book)?;
    book.toc.require_whole()?;
    let mut placements = place(&book, arrivals, delivery)?;
    let brought_in = || Provenance { writer: Some(Maker::Elsewhere), ..Provenance::default() };
    for (arrival, placement) in arrivals
        .iter()
        .zip(&mut placements)
        .filter(|(_, placement)| revise && placement.fate == Fate::Changed)
    {
        let chapter = chapters::find(&book, &placement.file)?;
        if chapter.entry.marks.locked && book.library.actor == Actor::Model {
            book.library.warn(format!("{} 已被作者锁定，没有更新。", chapter.file()));
            continue;
        }
        let new = chapter_text::decode(chapter.file(), arrival.bytes.clone())?;
        transaction.set_text(chapter.id(), transaction.text(chapter.id())?, new, brought_in());
        transaction.entry_mut(chapter.id()).marks.imported = Some(arrival.hash.clone());
        placement.fate = Fate::Revised;
    }
    let written: Vec<(&Arrival, &Placement)> =
        arrivals.iter().zip(&placements).filter(|(_, placement)| placement.is_written()).collect();
    let mut entries = Vec::new();
    for (arrival, placement) in &written {
        let text = chapter_text::decode(&placement.file, arrival.bytes.clone())?;
        let id = transaction.add_chapter(&placement.file, text, brought_in());
        let entry = transaction.entry_mut(&id);
        entry.marks.imported = Some(arrival.hash.clone());
        entry.marks.volume = arrival.volume.clone().or(entry.marks.volume.take());
        entries.push(entry.clone());
        progress(entries.len(), written.len());
    }
    if arrivals.iter().any(|arrival| arrival.is_in_order) {
        let ranks = book.toc.entries().filter_map(|entry| entry.marks.pin.as_ref()).map(|pin| pin.rank + 1);
        order::pin_in_order(&mut entries, ranks.max().unwrap_or(0));
        entries.into_iter().for_each(|entry| transaction.entry_mut(&entry.id).marks.pin = entry.marks.pin);
    }
    let summary = match written.len() {
        0 => "用改过的原稿更新".to_owned(),
        count => format!("导入 {count} 章"),
    };
    transaction.commit(Purpose::Import, summary).map(|_| placements)
}
