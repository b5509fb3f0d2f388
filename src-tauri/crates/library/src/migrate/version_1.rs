//! Format version 1 had no ids. It kept marks in `book.json`, and histories, under chapters' file names.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde::Deserialize;

use super::version_2;
use crate::book::chapter_file::{ChapterFile, without_extension};
use crate::book::contents::{self, Entry};
use crate::book::layout;
use crate::log::authorship::Authorship;
use crate::log::state::Departure;
use crate::{BookHandle, Result};

pub const MARK_FIELDS: [&str; 4] = ["modelWritten", "locked", "dismissed", "imported"];

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct OldMarks {
    model_written: BTreeSet<String>,
    locked: BTreeSet<String>,
    dismissed: BTreeMap<String, BTreeSet<String>>,
    imported: BTreeMap<String, String>,
}

/// Puts the marks on `entries`, and returns the id of the chapter that each of `histories` is of.
pub fn absorb(
    book: &BookHandle,
    entries: &mut Vec<Entry>,
    histories: &[String],
) -> Result<HashMap<String, String>> {
    let marks: OldMarks = version_2::read_or_good(book, layout::book_rules, "book")?.unwrap_or_default();
    // A wrong guess at a retitled file would make an import skip a chapter.
    for entry in entries.iter_mut() {
        entry.marks.imported = marks.imported.get(&entry.state.file).cloned().or(entry.marks.imported.take());
    }
    let mut owners = Owners::among(entries);
    marks.model_written.iter().for_each(|name| owners.of(name).state.authorship = Authorship::Whole(true));
    marks.locked.iter().for_each(|name| owners.of(name).marks.locked = true);
    for (name, ids) in marks.dismissed {
        owners.of(&name).marks.dismissed.extend(ids);
    }
    let mut names: Vec<&String> =
        histories.iter().filter(|name| ChapterFile::is_named_like_one(name)).collect();
    names.sort_by_key(|&name| (!owners.by_name.contains_key(name), name));
    let mut taken: HashSet<String> = histories.iter().cloned().collect();
    let mut ids = HashMap::new();
    for name in names {
        let mut id = owners.of(name).id.clone();
        if !taken.insert(id.clone()) {
            id = owners.bury(name).id.clone();
        }
        ids.insert(name.clone(), id);
    }
    Ok(ids)
}

/// Version 1 gave what was stored for a missing file to the one file that had its number.
struct Owners<'e> {
    entries: &'e mut Vec<Entry>,
    by_name: HashMap<String, usize>,
    by_number: HashMap<u32, Vec<usize>>,
    buried: HashMap<String, usize>,
}

impl<'e> Owners<'e> {
    fn among(entries: &'e mut Vec<Entry>) -> Owners<'e> {
        let mut by_name = HashMap::new();
        let mut by_number: HashMap<u32, Vec<usize>> = HashMap::new();
        for (at, entry) in entries.iter().enumerate().filter(|(_, entry)| !entry.state.is_gone()) {
            by_name.insert(entry.state.file.clone(), at);
            let top_level = ChapterFile::named(&entry.state.file).filter(|name| name.folder().is_empty());
            if let Some(number) = top_level.and_then(|name| name.number) {
                by_number.entry(number).or_default().push(at);
            }
        }
        Owners { entries, by_name, by_number, buried: HashMap::new() }
    }

    fn of(&mut self, name: &str) -> &mut Entry {
        let heirs = ChapterFile::named(name).and_then(|name| self.by_number.get(&name.number?));
        let heir = heirs.filter(|heirs| heirs.len() == 1).map(|heirs| &heirs[0]);
        match self.by_name.get(name).or(heir).or(self.buried.get(name)) {
            Some(&at) => &mut self.entries[at],
            None => self.bury(name),
        }
    }

    fn bury(&mut self, name: &str) -> &mut Entry {
        let mut entry = Entry::default();
        entry.state.file = name.to_owned();
        entry.state.left =
            Some(Box::new(Departure { was: without_extension(name).to_owned(), ..Departure::default() }));
        entry.id =
            contents::new_chapter_id(&entry.state, |id| self.entries.iter().any(|other| other.id == id));
        self.buried.insert(name.to_owned(), self.entries.len());
        self.entries.push_mut(entry)
    }
}
