//! Where each imported chapter would go in a book, which is never to a second copy of it.

use std::collections::{HashMap, HashSet};

use inkline_prose::text::chapter_name::MAX_NUMBER;
use inkline_prose::text::document::Document;
use inkline_prose::text::section;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::arrival::{Arrival, Delivery};
use super::kinship::Kin;
use super::recognition::{Recognised, Shift, recognise};
use super::revision::{self, Revision};
use crate::book::lineup::Position;
use crate::book::names;
use crate::book::spelling::Spelling;
use crate::book::toc::Chapter;
use crate::{Actor, Book, Result, limits};

/// Told how many of how many files are written.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    New,
    /// It goes between two chapters, and the later ones are renumbered.
    Inserted,
    /// Inserting it would renumber a published chapter, so it stays out unless it is named.
    Blocked,
    /// The book already has it.
    Present,
    /// The author has deleted it from the book.
    Deleted,
    /// Its number is taken by other text, so it goes to the end.
    Renumbered,
    /// Its number is taken by other text, so it stays out.
    Conflict,
    /// Only the source has changed it. It stays out unless revisions are asked for.
    Changed,
    /// It took that chapter's place. The chapter's history has the earlier text.
    Revised,
    /// The source and the book have changed different sentences. It stays out unless revisions are asked for.
    Mergeable,
    Merged,
    /// The book has its own changes in the same places, so it stays out unless it is named.
    Contested,
    /// Its chapter is published or locked, so it stays out unless it is named.
    Published,
    /// Part of its text is in the book, cut up another way, so it stays out.
    Overlaps,
}

#[derive(Clone, Serialize, JsonSchema, TS)]
pub struct Placement {
    pub file: String,
    pub fate: Fate,
}

/// What an import may do to the chapters that a book has.
#[derive(Default, Deserialize, TS)]
pub struct Consent {
    /// Changes in the source replace a chapter, or are merged into it, where that loses none of the book's own.
    pub revise: bool,
    /// The files of placements that are to go ahead whatever the book has.
    pub overwrite: Vec<String>,
}

impl Placement {
    pub fn is_written(&self) -> bool {
        matches!(self.fate, Fate::New | Fate::Inserted | Fate::Renumbered)
    }

    /// The book does not have this text, though the author may want it.
    pub fn is_kept_out(&self) -> bool {
        !self.is_written()
            && !matches!(self.fate, Fate::Present | Fate::Revised | Fate::Merged | Fate::Deleted)
    }
}

/// A placement, with what it takes to carry it out.
pub(super) struct Plan {
    pub placement: Placement,
    pub step: Step,
}

pub(super) enum Step {
    /// The book has it, or had, under that id.
    Known(String, Revision),
    /// `beside` is absent if the book has nothing of this source.
    Add { number: Option<u32>, beside: Option<Position>, volume: Option<String> },
}

/// The numbers and names that are in use, as arrivals take theirs.
struct Shelf<'b> {
    book: &'b Book,
    delivery: Delivery,
    by_number: HashMap<u32, String>,
    files: HashSet<String>,
    highest: u32,
    last_protected: Option<usize>,
}

/// The chapters of the book that stand before and after an arrival in its source.
#[derive(Clone, Copy, Default)]
struct Neighbours {
    before: Option<usize>,
    after: Option<usize>,
}

pub(super) fn place(book: &Book, arrivals: &[Arrival], delivery: Delivery) -> Result<Vec<Placement>> {
    Ok(plan(book, arrivals, delivery)?.into_iter().map(|plan| plan.placement).collect())
}

pub(super) fn plan(book: &Book, arrivals: &[Arrival], delivery: Delivery) -> Result<Vec<Plan>> {
    let recognised = recognise(book, arrivals);
    let in_book = |kin: &Option<Kin>| kin.map(Kin::at).filter(|&at| at < book.chapters().len());
    let mut later: Vec<Option<usize>> = recognised.kin.iter().map(in_book).collect();
    for at in (1..later.len()).rev() {
        later[at - 1] = later[at - 1].or(later[at]);
    }
    let spelling = Spelling::of(book);
    let mut shelf = Shelf::of(book, arrivals, delivery);
    let mut plans = Vec::with_capacity(arrivals.len());
    let mut shift = Shift::default();
    let mut before = None;
    let mut volume = None;
    for ((arrival, kin), after) in arrivals.iter().zip(&recognised.kin).zip(later) {
        if let Some(known) = *kin {
            shift.follow(book, arrival, known.at());
            // What is new at the end follows the furthest chapter, wherever the author has moved the last.
            let furthest = before.filter(|&before| before > known.at() && after == Some(known.at()));
            if let Some(furthest) =
                furthest.filter(|_| recognised.kin[plans.len() + 1..].iter().all(Option::is_none))
            {
                shift.follow(book, arrival, furthest);
            } else {
                before = in_book(kin).or(before);
            }
            volume = None;
            plans.push(for_known(book, &spelling, &recognised, arrival, known)?);
            continue;
        }
        if before.or(after).is_some() {
            volume =
                Document::volume_of(&arrival.text()).map(str::to_owned).or(arrival.volume.clone()).or(volume);
        }
        plans.push(shelf.add(
            arrival,
            shift.applied_to(arrival),
            Neighbours { before, after },
            volume.clone(),
        ));
    }
    limits::check_chapter_count(&book.name, shelf.files.len()).map(|()| plans)
}

fn for_known(
    book: &Book,
    spelling: &Spelling,
    recognised: &Recognised,
    arrival: &Arrival,
    kin: Kin,
) -> Result<Plan> {
    let plan = |file: &str, id: &str, fate, revision| Plan {
        placement: Placement { file: file.to_owned(), fate },
        step: Step::Known(id.to_owned(), revision),
    };
    let Some(chapter) = book.chapters().get(kin.at()) else {
        let (_, gone) = &book.toc.gone[kin.at() - book.chapters().len()];
        return Ok(plan(&gone.state.file, &gone.id, Fate::Deleted, Revision::None));
    };
    let revision = match kin {
        Kin::Version(at) => revision::of(
            book,
            spelling,
            chapter,
            recognised.last_imports.get(&at).map(String::as_str),
            arrival,
        )?,
        _ => Revision::None,
    };
    let marks = &chapter.entry.marks;
    let fate = match revision {
        Revision::None if matches!(kin, Kin::Tangled(_)) => Fate::Overlaps,
        Revision::None => Fate::Present,
        _ if marks.published || marks.locked => Fate::Published,
        Revision::Source(_) => Fate::Changed,
        Revision::Merged(..) => Fate::Mergeable,
        Revision::Contested(_) => Fate::Contested,
    };
    Ok(plan(chapter.file(), chapter.id(), fate, revision))
}

impl<'b> Shelf<'b> {
    fn of(book: &'b Book, arrivals: &[Arrival], delivery: Delivery) -> Shelf<'b> {
        let chapters = book.chapters();
        let is_protected = |chapter: &Chapter| {
            let marks = &chapter.entry.marks;
            chapter.number.is_some()
                && (marks.published || marks.locked && book.library.actor == Actor::Model)
        };
        Shelf {
            by_number: chapters
                .iter()
                .filter_map(|chapter| Some((chapter.number?, chapter.file().to_owned())))
                .collect(),
            files: chapters.iter().map(|chapter| chapter.file().to_lowercase()).collect(),
            highest: arrivals
                .iter()
                .filter_map(|arrival| arrival.number)
                .fold(book.toc.highest_number(), u32::max),
            last_protected: chapters.iter().rposition(is_protected),
            book,
            delivery,
        }
    }

    fn add(
        &mut self,
        arrival: &Arrival,
        mut number: Option<u32>,
        neighbours: Neighbours,
        volume: Option<String>,
    ) -> Plan {
        let chapters = self.book.chapters();
        let Neighbours { before, after } = neighbours;
        let mut beside = match (before, after) {
            (_, Some(after)) if before.is_none() || volume.is_some() && volume == chapters[after].volume => {
                Some(Position::Before(chapters[after].id().into()))
            }
            _ => before.map(|before| Position::After(chapters[before].id().into())),
        };
        let next_number = after.and_then(|after| chapters[after].number);
        let taken = number.and_then(|number| self.by_number.get(&number)).cloned();
        let displaces = taken.as_deref().is_some_and(|file| self.gives_way(file, neighbours));
        let fate = if displaces || next_number.is_some() && number >= next_number {
            if self.last_protected > before { Fate::Blocked } else { Fate::Inserted }
        } else if taken.is_none() {
            Fate::New
        } else if self.delivery == Delivery::Novel || self.highest >= MAX_NUMBER {
            Fate::Conflict
        } else {
            number = Some(self.highest + 1);
            let last = chapters.iter().rfind(|chapter| chapter.number.is_some());
            beside = last.filter(|_| beside.is_some()).map(|last| Position::After(last.id().into()));
            Fate::Renumbered
        };
        let file = match taken.filter(|_| fate == Fate::Conflict) {
            Some(taken) => taken,
            None => self.name(arrival, number, fate),
        };
        Plan { placement: Placement { file, fate }, step: Step::Add { number, beside, volume } }
    }

    /// Whether the chapter that has an arrival's number moves on: one that the source has dropped, or one
    /// that the book has added at the end while the novel grew too.
    fn gives_way(&self, file: &str, Neighbours { before, after }: Neighbours) -> bool {
        let Some(at) = self.book.toc.position_of_file(file) else { return false };
        let was_imported = self.book.chapters().get(at).is_some_and(|own| own.entry.marks.imported.is_some());
        let both_grew = self.delivery == Delivery::Novel && after.is_none();
        before.or(after).is_some() && Some(at) > before && (was_imported || both_grew)
    }

    fn name(&mut self, arrival: &Arrival, number: Option<u32>, fate: Fate) -> String {
        let wanted = match number.filter(|_| number != arrival.number) {
            Some(number) => arrival.file_as(number),
            None => arrival.file.clone(),
        };
        let (stem, extension) = wanted.rsplit_once('.').unwrap_or((&wanted, "md"));
        // The chapter that has an inserted one's name is about to be renumbered.
        let makes_room = matches!(fate, Fate::Inserted | Fate::Blocked);
        let is_taken = |file: &str| !makes_room && self.files.contains(&file.to_lowercase());
        let file = names::first_free(&wanted, |copy| format!("{stem}（{copy}）.{extension}"), is_taken);
        // The parts of one chapter share its number.
        if let Some(number) = number.filter(|_| !section::is_part(&arrival.title)) {
            self.by_number.entry(number).or_insert_with(|| file.clone());
            self.highest = self.highest.max(number);
        }
        self.files.insert(file.to_lowercase());
        file
    }
}
