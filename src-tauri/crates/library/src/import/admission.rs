//! Writes an import into a book as one change, and over a chapter only where that was asked for.

use inkline_prose::text::document::Document;

use super::arrival::{Arrival, Delivery};
use super::placement::{self, Consent, Fate, Placement, Plan, Progress, Step};
use super::revision::{self, Revision};
use crate::book::lineup::{Lineup, Position};
use crate::book::spelling::{Spelling, number_in_heading};
use crate::book::transaction::{Provenance, Transaction};
use crate::book::{chapter_text, chapters, order};
use crate::log::change::Purpose;
use crate::log::maker::Maker;
use crate::{Actor, Book, BookHandle, Result};

const MOST_NAMED: usize = 5;

/// A chapter that has just been given a file.
struct Newcomer {
    id: String,
    beside: Option<Position>,
    volume: Option<String>,
    is_in_order: bool,
    /// Its file's name alone does not put it in its place.
    needs_room: bool,
}

/// All are written or none is.
pub(super) fn admit(
    book: &BookHandle,
    arrivals: &[Arrival],
    delivery: Delivery,
    consent: &Consent,
    progress: Progress,
) -> Result<Vec<Placement>> {
    let (book, mut transaction) = Transaction::begin(book)?;
    book.toc.require_whole()?;
    let plans = placement::plan(&book, arrivals, delivery)?;
    let to_write = plans.iter().filter(|plan| plan.placement.is_written()).count();
    let spelling = Spelling::of(&book);
    let mut newcomers = Vec::new();
    // Each placement, with the id of its chapter.
    let mut placed: Vec<(Placement, Option<String>)> = Vec::new();
    for (arrival, Plan { mut placement, step }) in arrivals.iter().zip(plans) {
        let id = match step {
            Step::Known(id, revision) => {
                if is_asked_for(&book, consent, &placement, &id) {
                    placement.fate = revise(&mut transaction, &id, revision)?;
                }
                Some(id)
            }
            Step::Add { number, beside, volume } => {
                if placement.fate == Fate::Blocked && consent.overwrite.contains(&placement.file) {
                    placement.fate = Fate::Inserted;
                }
                let id = placement
                    .is_written()
                    .then(|| add(&mut transaction, &spelling, arrival, &placement, number))
                    .transpose()?;
                if let Some(id) = id.clone() {
                    let is_loose = number.is_none() && arrival.is_in_order && beside.is_some();
                    let needs_room = placement.fate == Fate::Inserted || is_loose;
                    newcomers.push(Newcomer {
                        id,
                        beside,
                        volume,
                        is_in_order: arrival.is_in_order,
                        needs_room,
                    });
                    progress(newcomers.len().min(to_write), to_write);
                }
                id
            }
        };
        placed.push((placement, id));
    }
    if newcomers.iter().any(|newcomer| newcomer.needs_room) {
        line_up(&book, &mut transaction, &newcomers)?;
    } else if newcomers.iter().any(|newcomer| newcomer.is_in_order) {
        pin(&book, &mut transaction, &newcomers);
    }
    for (placement, id) in &mut placed {
        let Some(entry) = id.as_ref().map(|id| transaction.entry_mut(id)) else { continue };
        placement.file.clone_from(&entry.state.file);
        // It is the source's text, under the number that it has in the book.
        if placement.is_written() || placement.fate == Fate::Revised {
            entry.marks.imported = Some(entry.state.hash.to_string());
        }
    }
    let summary = match newcomers.len() {
        0 => "用改过的原稿更新".to_owned(),
        count => format!("导入 {count} 章"),
    };
    transaction.commit(Purpose::Import, summary)?;
    let placements = Vec::from_iter(placed.into_iter().map(|(placement, _)| placement));
    warn_of_conflicts(&book, arrivals, &placements);
    Ok(placements)
}

/// Their placements name the book's chapters, and not the ones left out.
fn warn_of_conflicts(book: &Book, arrivals: &[Arrival], placements: &[Placement]) {
    let left_out = arrivals.iter().zip(placements).filter(|(_, placement)| placement.fate == Fate::Conflict);
    let files = Vec::from_iter(left_out.map(|(arrival, _)| arrival.file.trim_end_matches(".md")));
    if !files.is_empty() {
        book.library.warn(format!(
            "原稿里有 {} 章没有导入（如 {}）：书里同一章号是别的内容。",
            files.len(),
            files[..files.len().min(MOST_NAMED)].join("、")
        ));
    }
}

fn brought_in() -> Provenance {
    Provenance { writer: Some(Maker::Elsewhere), ..Provenance::default() }
}

fn is_asked_for(book: &Book, consent: &Consent, placement: &Placement, id: &str) -> bool {
    let is_named = || {
        consent
            .overwrite
            .iter()
            .any(|name| chapters::find(book, name).is_ok_and(|chapter| chapter.id() == id))
    };
    let is_asked = match placement.fate {
        Fate::Changed | Fate::Mergeable => consent.revise || is_named(),
        Fate::Contested | Fate::Published => is_named(),
        _ => false,
    };
    let is_locked = book.toc.chapter(id).is_some_and(|chapter| chapter.entry.marks.locked);
    if is_asked && is_locked && book.library.actor == Actor::Model {
        book.library.warn(format!("{} 已被作者锁定，没有更新。", placement.file));
        return false;
    }
    is_asked
}

fn revise(transaction: &mut Transaction, id: &str, revision: Revision) -> Result<Fate> {
    let (new, fate) = match revision {
        Revision::None => return Ok(Fate::Present),
        Revision::Source(text) | Revision::Contested(text) => (text, Fate::Revised),
        Revision::Merged(merged, source) => {
            // The next import starts from the source's own text, so the history must have it.
            transaction.entry_mut(id).marks.imported = Some(source.hash());
            transaction.set_chapter_aside(id, source);
            (merged, Fate::Merged)
        }
    };
    transaction.set_text(id, transaction.text(id)?, new, brought_in());
    Ok(fate)
}

/// Returns its id.
fn add(
    transaction: &mut Transaction,
    spelling: &Spelling,
    arrival: &Arrival,
    placement: &Placement,
    number: Option<u32>,
) -> Result<String> {
    let mut text = chapter_text::decode(&placement.file, arrival.bytes.clone())?;
    let stated = Document::heading_of(&text.text).and_then(number_in_heading);
    if placement.fate == Fate::New && stated == arrival.number {
        text = revision::renumbered(spelling, text, number)?;
    }
    let id = transaction.add_chapter(&placement.file, text, brought_in());
    let marks = &mut transaction.entry_mut(&id).marks;
    marks.volume = marks.volume.take().or(arrival.volume.clone());
    Ok(id)
}

/// Puts each newcomer beside its neighbour in the source, and renumbers the rest.
fn line_up(book: &Book, transaction: &mut Transaction, newcomers: &[Newcomer]) -> Result<()> {
    let mut lineup = Lineup::of(book);
    // Of several that follow one chapter, the last goes in first.
    let (following, preceding): (Vec<&Newcomer>, Vec<&Newcomer>) =
        newcomers.iter().partition(|newcomer| matches!(newcomer.beside, Some(Position::After(_))));
    for Newcomer { id, beside, volume, .. } in following.into_iter().rev().chain(preceding) {
        let member = lineup.arrival(id, &transaction.entry(id).state.file, &transaction.text(id)?.text);
        lineup.put_in(member, beside.as_ref().unwrap_or(&Position::Front), true)?;
        if let Some(member) = lineup.members.iter_mut().find(|member| volume.is_some() && member.id == *id) {
            member.membership.marked_volume.clone_from(volume);
        }
    }
    lineup.apply(transaction)
}

fn pin(book: &Book, transaction: &mut Transaction, newcomers: &[Newcomer]) {
    let mut entries =
        Vec::from_iter(newcomers.iter().map(|newcomer| transaction.entry(&newcomer.id).clone()));
    let ranks = book.toc.entries().filter_map(|entry| entry.marks.pin.as_ref()).map(|pin| pin.rank + 1);
    order::pin_in_order(&mut entries, ranks.max().unwrap_or(0));
    for entry in entries {
        transaction.entry_mut(&entry.id).marks.pin = entry.marks.pin;
    }
}
