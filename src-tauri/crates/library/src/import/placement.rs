//! Where each imported chapter would go in a book, which is never to a second copy of it.

use std::collections::{HashMap, HashSet};

use inkline_prose::text::chapter_name::MAX_NUMBER;
use inkline_prose::text::section;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::kinship::{self, Kin};
use crate::book::names;
use crate::disk::hash::content_hash;
use crate::{Book, Result, limits};

/// Told how many of how many files are written.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

pub(super) struct Arrival {
    pub file: String,
    pub number: Option<u32>,
    pub title: String,
    /// The title of the volume that it opens.
    pub volume: Option<String>,
    /// Its source says where it stands, with a number or without.
    pub is_in_order: bool,
    pub bytes: Vec<u8>,
    pub hash: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    New,
    /// The book already has it.
    Present,
    /// Its number is taken by other text, so it goes to the end.
    Renumbered,
    /// Its number is taken by other text, so it stays out.
    Conflict,
    /// It is another version of a chapter, and stays out unless revisions are asked for.
    Changed,
    /// It took that chapter's place. The chapter's history has the earlier text.
    Revised,
    /// Part of its text is in the book, cut up another way, so it stays out.
    Overlaps,
}

#[derive(Clone, Serialize, JsonSchema, TS)]
pub struct Placement {
    pub file: String,
    pub fate: Fate,
}

impl Arrival {
    pub fn new(number: Option<u32>, title: &str, bytes: Vec<u8>) -> Arrival {
        let file =
            number.map_or_else(|| names::extra_file(title), |number| names::chapter_file(number, title));
        Arrival {
            file,
            number,
            title: title.to_owned(),
            volume: None,
            is_in_order: true,
            hash: content_hash(&bytes),
            bytes,
        }
    }
}

impl Placement {
    pub fn is_written(&self) -> bool {
        matches!(self.fate, Fate::New | Fate::Renumbered)
    }

    /// The book does not have this text.
    pub fn is_kept_out(&self) -> bool {
        matches!(self.fate, Fate::Conflict | Fate::Changed | Fate::Overlaps)
    }
}

/// The place of each arrival that the book has already, in this version or another.
fn recognise(book: &Book, arrivals: &[Arrival]) -> Vec<Option<Placement>> {
    let chapters = book.chapters();
    let mut by_hash: HashMap<String, Vec<usize>> = HashMap::new();
    for (at, chapter) in chapters.iter().enumerate().rev() {
        let current = chapter.measured.as_ref().ok().map(|measured| measured.hash.to_string());
        let hashes: HashSet<String> =
            current.into_iter().chain(chapter.entry.marks.imported.clone()).collect();
        hashes.into_iter().for_each(|hash| by_hash.entry(hash).or_default().push(at));
    }
    let same: Vec<Option<usize>> =
        arrivals.iter().map(|arrival| by_hash.get_mut(&arrival.hash)?.pop()).collect();
    let kin = kinship::find(book, &Vec::from_iter(arrivals.iter().map(|arrival| &arrival.bytes[..])), &same);
    let fate = |(same, kin): (&Option<usize>, Option<Kin>)| match same.map(Kin::Held).or(kin)? {
        Kin::Held(at) => Some((at, Fate::Present)),
        Kin::Version(at) => Some((at, Fate::Changed)),
        Kin::Tangled(at) => Some((at, Fate::Overlaps)),
    };
    let mut fates: Vec<Option<(usize, Fate)>> = same.iter().zip(kin).map(fate).collect();

    // A chapter written anew in its source has only its number or its name left to go by.
    let claimed: HashSet<usize> = fates.iter().flatten().map(|&(at, _)| at).collect();
    let slot = |number: Option<u32>, file: &str| number.ok_or_else(|| file.to_owned());
    let unclaimed = chapters
        .iter()
        .enumerate()
        .filter(|(at, chapter)| chapter.entry.marks.imported.is_some() && !claimed.contains(at));
    let mut slots: HashMap<_, usize> =
        unclaimed.map(|(at, chapter)| (slot(chapter.number, chapter.file()), at)).collect();
    for (arrival, fate) in arrivals.iter().zip(&mut fates).filter(|(_, fate)| fate.is_none()) {
        let is_same_source = |&at: &usize| {
            !claimed.is_empty() || !arrival.title.is_empty() && arrival.title == chapters[at].title()
        };
        *fate = slots
            .remove(&slot(arrival.number, &arrival.file))
            .filter(is_same_source)
            .map(|at| (at, Fate::Changed));
    }
    fates
        .into_iter()
        .map(|fate| fate.map(|(at, fate)| Placement { file: chapters[at].file().to_owned(), fate }))
        .collect()
}

/// Where each would go.
pub(super) fn place(book: &Book, arrivals: &[Arrival], delivery: Delivery) -> Result<Vec<Placement>> {
    let chapters = book.chapters();
    let mut by_number: HashMap<u32, String> =
        chapters.iter().filter_map(|chapter| Some((chapter.number?, chapter.file().to_owned()))).collect();
    let mut files: HashSet<String> = chapters.iter().map(|chapter| chapter.file().to_lowercase()).collect();
    let mut highest =
        by_number.keys().copied().chain(arrivals.iter().filter_map(|a| a.number)).max().unwrap_or(0);
    let mut place = |arrival: &Arrival| {
        let (stem, extension) = arrival.file.rsplit_once('.').unwrap_or((&arrival.file, "md"));
        let (file, fate) = match arrival.number.and_then(|number| by_number.get(&number)) {
            Some(taken) if delivery == Delivery::Novel || highest >= MAX_NUMBER => {
                (taken.clone(), Fate::Conflict)
            }
            Some(_) => {
                highest += 1;
                let renamed = names::chapter_file(highest, &arrival.title);
                (format!("{}{extension}", renamed.trim_end_matches("md")), Fate::Renumbered)
            }
            None => {
                let copy = |copy| format!("{stem}（{copy}）.{extension}");
                let file =
                    names::first_free(&arrival.file, copy, |file| files.contains(&file.to_lowercase()));
                // The parts of one chapter share its number.
                let is_whole = !section::is_part(&arrival.title);
                by_number.extend(arrival.number.filter(|_| is_whole).map(|number| (number, file.clone())));
                (file, Fate::New)
            }
        };
        files.insert(file.to_lowercase());
        Placement { file, fate }
    };
    let recognised = arrivals.iter().zip(recognise(book, arrivals));
    let placements: Vec<Placement> =
        recognised.map(|(arrival, known)| known.unwrap_or_else(|| place(arrival))).collect();
    limits::check_chapter_count(&book.name, files.len())?;
    Ok(placements)
}

/// How the arrivals came.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Delivery {
    /// Loose files. One whose number is taken goes to the end.
    Files,
    /// The pieces of one novel, in its order. One whose number is taken stays out.
    Novel,
}
