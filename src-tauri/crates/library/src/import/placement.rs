//! Puts imported chapters into a book: never over a file, and never twice.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use inkline_prose::chapter_name::MAX_NUMBER;
use inkline_prose::section;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::disk::batch::Batch;
use crate::disk::hash::{content_hash, spell_hash};
use crate::store::contents::Entry;
use crate::store::{chapters, names, order};
use crate::sync::{follow, open};
use crate::{Book, Result, limits};

/// Told how many of how many files are written.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

pub(super) struct Arrival {
    pub file: String,
    pub number: Option<u32>,
    pub title: String,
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
}

#[derive(Clone, Serialize, JsonSchema, TS)]
pub struct Placement {
    pub file: String,
    pub fate: Fate,
}

impl Arrival {
    pub fn new(number: Option<u32>, title: &str, bytes: &[u8]) -> Arrival {
        let file =
            number.map_or_else(|| names::extra_file(title), |number| names::chapter_file(number, title));
        Arrival { file, number, title: title.to_owned(), hash: content_hash(bytes) }
    }
}

impl Placement {
    pub fn is_written(&self) -> bool {
        matches!(self.fate, Fate::New | Fate::Renumbered)
    }
}

/// Where each would go.
pub(super) fn place(book: &Book, arrivals: &[Arrival], delivery: Delivery) -> Result<Vec<Placement>> {
    let chapters = book.chapters();
    let mut by_hash: HashMap<String, Vec<&str>> = HashMap::new();
    for chapter in chapters.iter().rev() {
        let current = chapter.measured.as_ref().ok().map(|measured| spell_hash(measured.hash));
        let hashes: HashSet<String> = current.into_iter().chain(chapter.entry.imported.clone()).collect();
        hashes.into_iter().for_each(|hash| by_hash.entry(hash).or_default().push(chapter.file()));
    }
    let mut by_number: HashMap<u32, String> =
        chapters.iter().filter_map(|chapter| Some((chapter.number?, chapter.file().to_owned()))).collect();
    let mut files: HashSet<String> = chapters.iter().map(|chapter| chapter.file().to_lowercase()).collect();
    let mut highest =
        by_number.keys().copied().chain(arrivals.iter().filter_map(|a| a.number)).max().unwrap_or(0);
    let mut place = |arrival: &Arrival| {
        if let Some(file) = by_hash.get_mut(&arrival.hash).and_then(Vec::pop) {
            return Placement { file: file.to_owned(), fate: Fate::Present };
        }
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
    let placements: Vec<Placement> = arrivals.iter().map(&mut place).collect();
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

/// All are written or none is.
pub(super) fn admit(
    book: &Book,
    arrivals: &[Arrival],
    contents: &[&[u8]],
    delivery: Delivery,
    progress: Progress,
) -> Result<Vec<Placement>> {
    let (book, writer) = open::for_writing(book)?;
    let placements = place(&book, arrivals, delivery)?;
    let written: Vec<usize> = (0..arrivals.len()).filter(|&at| placements[at].is_written()).collect();
    if written.is_empty() {
        return Ok(placements);
    }
    let done = AtomicUsize::new(0);
    let describe = |&at: &usize| {
        let text = chapters::decode(&placements[at].file, contents[at].to_vec())?.text;
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, written.len());
        Ok(Entry {
            imported: Some(arrivals[at].hash.clone()),
            ..Entry::describing(&placements[at].file, &text)
        })
    };
    let entries: Vec<Entry> = written.par_iter().map(describe).collect::<Result<_>>()?;
    let mut stored = (*book.toc.contents).clone();
    let first_rank = stored.issued;
    let mut entries: Vec<Entry> = entries.into_iter().map(|entry| stored.identify(entry)).collect();
    if delivery == Delivery::Novel {
        order::pin_in_order(&mut entries, first_rank);
    }
    stored.chapters.extend(entries);
    let mut batch = Batch::default();
    written
        .iter()
        .for_each(|&at| batch.create(book.folder.join(&placements[at].file), contents[at].to_vec()));
    follow::store(&book, stored, batch, &writer).map(|()| placements)
}
