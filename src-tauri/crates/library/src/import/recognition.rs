//! Which chapter of a book each arrival is, or was before the author deleted it.

use std::collections::{HashMap, HashSet};

use inkline_prose::text::chapter_name::title_in_heading;
use inkline_prose::text::document::Document;

use super::arrival::Arrival;
use super::kinship::{self, Kin};
use crate::Book;
use crate::book::chapter_text;
use crate::book::contents::Entry;
use crate::disk::hash::Hash;
use crate::log::state::Leaving;

#[derive(Default)]
pub struct Recognised {
    /// One for each arrival.
    pub kin: Vec<Option<Kin>>,
    /// The text that an entry was last imported with, where it has changed or gone since.
    pub last_imports: HashMap<usize, String>,
}

pub fn recognise(book: &Book, arrivals: &[Arrival]) -> Recognised {
    // A book that has been emptied takes all of its source again.
    if book.chapters().is_empty() {
        return Recognised { kin: vec![None; arrivals.len()], ..Recognised::default() };
    }
    let was_deleted = |entry: &Entry| {
        entry.marks.imported.is_some()
            && matches!(entry.state.how_it_left(), Some(Leaving::Deleted | Leaving::Vanished))
    };
    let mut entries: Vec<(usize, &Entry)> = book.toc.entries().enumerate().collect();
    entries.retain(|(_, entry)| !entry.state.is_gone() || was_deleted(entry));
    let mut by_hash: HashMap<String, Vec<usize>> = HashMap::new();
    for (at, entry) in entries.iter().rev() {
        let hashes: HashSet<String> =
            [entry.state.hash.to_string()].into_iter().chain(entry.marks.imported.clone()).collect();
        hashes.into_iter().for_each(|hash| by_hash.entry(hash).or_default().push(*at));
    }
    let same: Vec<Option<usize>> =
        arrivals.iter().map(|arrival| by_hash.get_mut(&arrival.hash)?.pop()).collect();
    let mut kin: Vec<Option<Kin>> = same.iter().map(|at| at.map(Kin::Held)).collect();
    if kin.iter().all(Option::is_some) {
        return Recognised { kin, ..Recognised::default() };
    }
    let claimed: HashSet<usize> = same.iter().flatten().copied().collect();
    entries.retain(|(at, entry)| entry.marks.imported.is_some() && !claimed.contains(at));
    let last_imports = last_imports(book, &entries);
    for (own, found) in kin.iter_mut().zip(kinship::find(book, arrivals, &same, &last_imports)) {
        *own = own.or(found);
    }
    by_place(book, arrivals, &entries, &last_imports, &mut kin);
    Recognised { kin, last_imports }
}

fn last_imports(book: &Book, entries: &[(usize, &Entry)]) -> HashMap<usize, String> {
    let mut log = book.log();
    let read = |&(at, entry): &(usize, &Entry)| {
        let hash = Hash::parse(entry.marks.imported.as_deref()?)?;
        let differs = hash != entry.state.hash || entry.state.is_gone();
        let bytes = differs.then(|| log.versions.read(hash).ok())??;
        Some((at, chapter_text::decode("", bytes).ok()?.text))
    };
    entries.iter().filter_map(read).collect()
}

/// A chapter written anew in its source has only its title, or its place after the one before, to go by.
fn by_place(
    book: &Book,
    arrivals: &[Arrival],
    imported: &[(usize, &Entry)],
    last_imports: &HashMap<usize, String>,
    kin: &mut [Option<Kin>],
) {
    let mut claimed: HashSet<usize> = kin.iter().flatten().map(|kin| kin.at()).collect();
    let is_same_source = !claimed.is_empty();
    let free = imported.iter().filter_map(|&(at, _)| Some((at, book.chapters().get(at)?)));
    let free = Vec::from_iter(free.filter(|(at, _)| !claimed.contains(at)));
    let by_title: HashMap<&str, usize> = free.iter().map(|(at, chapter)| (chapter.title(), *at)).collect();
    let by_slot: HashMap<_, usize> =
        free.iter().map(|(at, chapter)| (chapter.number.ok_or(chapter.file()), *at)).collect();
    for (arrival, kin) in arrivals.iter().zip(&mut *kin).filter(|(_, kin)| kin.is_none()) {
        let is_it = |at: &usize| is_same_source || book.chapters()[*at].number == arrival.number;
        let titled =
            by_title.get(&arrival.title[..]).copied().filter(|at| !arrival.title.is_empty() && is_it(at));
        *kin = titled.filter(|&at| claimed.insert(at)).map(Kin::Version);
    }
    let mut shift = Shift::default();
    for (arrival, kin) in arrivals.iter().zip(kin).filter(|_| is_same_source) {
        if kin.is_none() {
            let slot = by_slot.get(&shift.applied_to(arrival).ok_or(&arrival.file[..]));
            *kin = slot
                .copied()
                .filter(|&at| may_be_version(book, at, last_imports.get(&at), arrival) && claimed.insert(at))
                .map(Kin::Version);
        }
        if let Some(kin) = kin {
            shift.follow(book, arrival, kin.at());
        }
    }
}

/// A text with another title and little in common is another chapter, whatever its place.
fn may_be_version(book: &Book, at: usize, last_import: Option<&String>, arrival: &Arrival) -> bool {
    let chapter = &book.chapters()[at];
    let current = || Some(chapter_text::read(book, chapter.file()).ok()?.text);
    let Some(earlier) = last_import.cloned().or_else(current) else { return false };
    let text = arrival.text();
    let [earlier_title, title] = [(&earlier, &chapter.name.title), (&text, &arrival.title)]
        .map(|(text, named)| Document::heading_of(text).map_or(named.as_str(), title_in_heading));
    earlier_title == title || kinship::have_much_in_common(&earlier, &text)
}

/// How far the book's numbers are ahead of the source's, at one point in the source.
#[derive(Clone, Copy, Default)]
pub struct Shift(pub i32);

impl Shift {
    /// Takes in an arrival that is the entry `at`.
    pub fn follow(&mut self, book: &Book, arrival: &Arrival, at: usize) {
        let Some(own) = arrival.number else { return };
        match at.checked_sub(book.chapters().len()) {
            // Deleting a chapter in Inkline closes the gap.
            Some(gone) => {
                self.0 -= i32::from(book.toc.gone[gone].1.state.how_it_left() == Some(Leaving::Deleted))
            }
            None => self.0 = book.chapters()[at].number.map_or(self.0, |number| number as i32 - own as i32),
        }
    }

    pub fn applied_to(self, arrival: &Arrival) -> Option<u32> {
        Some(arrival.number?.saturating_add_signed(self.0).max(1))
    }
}
