//! Takes in what format version 1 stored under chapters' file names: marks in `book.json`, and histories.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;

use inkline_prose::fingerprint::Fingerprint;
use serde::Deserialize;

use crate::disk::batch::Batch;
use crate::disk::json;
use crate::store::chapter_file::{ChapterFile, without_extension};
use crate::store::contents::{Contents, Entry, Leaving};
use crate::store::version::FORMAT_VERSION;
use crate::store::{layout, rules};
use crate::{Book, Result};

const MARK_FIELDS: [&str; 4] = ["modelWritten", "locked", "dismissed", "imported"];

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Marks {
    model_written: BTreeSet<String>,
    locked: BTreeSet<String>,
    dismissed: BTreeMap<String, BTreeSet<String>>,
    imported: BTreeMap<String, String>,
}

/// Version 1 could keep histories without ever writing `book.json`.
pub fn is_due(book: &Book) -> Result<bool> {
    Ok(!book.path(layout::book_rules)?.exists() || rules::load_file(book)?.version < FORMAT_VERSION)
}

/// Fails where `absorb` would.
pub fn check(book: &Book) -> Result<()> {
    if is_due(book)? { json::read::<Marks>(&book.path(layout::book_rules)?).map(drop) } else { Ok(()) }
}

pub fn absorb(book: &Book, contents: &mut Contents, batch: &mut Batch) -> Result<()> {
    let mut owners = Owners::among(contents);
    let mut file = rules::load_file(book)?;
    let path = book.path(layout::book_rules)?;
    if file.version < FORMAT_VERSION {
        let marks: Marks = json::read(&path)?.unwrap_or_default();
        marks.model_written.iter().for_each(|name| owners.of(name).model_written = true);
        marks.locked.iter().for_each(|name| owners.of(name).locked = true);
        for (name, ids) in marks.dismissed {
            owners.of(&name).dismissed.extend(ids);
        }
        // A wrong guess at a retitled file would make an import skip a chapter.
        for entry in &mut owners.contents.chapters {
            entry.imported = marks.imported.get(&entry.file).cloned().or(entry.imported.take());
        }
        file.unknown.retain(|field, _| !MARK_FIELDS.contains(&field.as_str()));
        file.version = FORMAT_VERSION;
    }
    // With this file, version 1 refuses the book instead of overlooking its locks.
    batch.write(path, json::to_bytes(&file))?;
    move_histories(book, &mut owners, batch)
}

fn move_histories(book: &Book, owners: &mut Owners, batch: &mut Batch) -> Result<()> {
    let histories = book.path(layout::histories)?;
    let folders = fs::read_dir(&histories).into_iter().flatten().flatten();
    let mut names: Vec<String> = folders.filter_map(|folder| folder.file_name().into_string().ok()).collect();
    names.retain(|name| ChapterFile::is_named_like_one(name));
    names.sort_by_key(|name| (!owners.by_name.contains_key(name), name.clone()));
    let mut taken = BTreeSet::new();
    for name in names {
        let mut id = owners.of(&name).id.clone();
        if histories.join(&id).exists() || !taken.insert(id.clone()) {
            id = owners.bury(&name).id.clone();
        }
        batch.relocate(histories.join(&name), histories.join(id));
    }
    Ok(())
}

/// Version 1 gave what was stored for a missing file to the one file that had its number.
struct Owners<'c> {
    contents: &'c mut Contents,
    by_name: HashMap<String, usize>,
    by_number: HashMap<u32, Vec<usize>>,
    buried: HashMap<String, usize>,
}

impl<'c> Owners<'c> {
    fn among(contents: &'c mut Contents) -> Owners<'c> {
        let (mut by_name, mut by_number) = (HashMap::new(), HashMap::<u32, Vec<usize>>::new());
        for (at, entry) in contents.chapters.iter().enumerate() {
            by_name.insert(entry.file.clone(), at);
            let top_level = ChapterFile::named(&entry.file).filter(|name| name.folder().is_empty());
            if let Some(number) = top_level.and_then(|name| name.number) {
                by_number.entry(number).or_default().push(at);
            }
        }
        Owners { contents, by_name, by_number, buried: HashMap::new() }
    }

    fn of(&mut self, name: &str) -> &mut Entry {
        let heirs = ChapterFile::named(name).and_then(|name| self.by_number.get(&name.number?));
        let heir = heirs.filter(|heirs| heirs.len() == 1).map(|heirs| &heirs[0]);
        match (self.by_name.get(name).or(heir), self.buried.get(name)) {
            (Some(&at), _) => &mut self.contents.chapters[at],
            (None, Some(&at)) => &mut self.contents.gone[at],
            (None, None) => self.bury(name),
        }
    }

    fn bury(&mut self, name: &str) -> &mut Entry {
        let entry = self.contents.new_entry(name, Fingerprint::default());
        let at = self.contents.gone.len();
        self.contents.bury(Entry { key: without_extension(name).to_owned(), ..entry }, Leaving::Vanished);
        self.buried.insert(name.to_owned(), at);
        &mut self.contents.gone[at]
    }
}
