//! Keeps a book's records with it when its name changes.

use std::collections::{HashMap, HashSet};

use inkline_prose::measure::fingerprint::Fingerprint;
use inkline_prose::text::document::Document;
use inkline_prose::text::stats::spread;

use super::book_files;
use crate::book::index::BookIndex;
use crate::book::scan::FolderScan;
use crate::book::stored::RowSource;
use crate::book::transaction::{NAME, Transaction};
use crate::book::{chapter_text, layout, rules, view};
use crate::disk::batch::Batch;
use crate::disk::hash::Hash;
use crate::disk::json;
use crate::disk::write::Writer;
use crate::log::change::{Change, Edit, Purpose, RowEdit};
use crate::log::index::Seen;
use crate::{BookHandle, Library, Object, Result, migrate};

const CHAPTERS_PROBED: usize = 5;
const CHAPTERS_COMPARED: usize = 20;

/// A quick test that rules out nearly every call.
pub fn may_be_renamed(book: &BookHandle) -> bool {
    if !book.library.root.join(layout::own_folder(&book.name)).exists() {
        return book.exists() && !book.library.homeless_names().is_empty();
    }
    let Ok(index) = BookIndex::of(book) else { return false };
    let known = index.known_files(book, CHAPTERS_PROBED);
    let is_there = |(file, hash): &(String, Hash)| {
        chapter_text::read_bytes(book, file).is_ok_and(|bytes| Hash::of(bytes) == *hash)
    };
    !book.exists() || !known.is_empty() && !known.iter().any(is_there)
}

/// Whether `scan` is of the book stored under that name: at least half of its chapters are there.
fn holds(folder: &BookHandle, scan: &FolderScan, stored: &BookHandle) -> Result<bool> {
    let index = BookIndex::of(stored)?;
    let chapters = index.known_texts(stored);
    let bodies: HashSet<Hash> = scan.measurements().map(|(_, measured)| measured.body).collect();
    let found = chapters.iter().filter(|(known, _)| !known.is_disjoint(&bodies)).count();
    if chapters.is_empty() || bodies.is_empty() || 2 * found >= chapters.len() {
        return Ok(found > 0);
    }
    let prints = scan.measurements().filter_map(|(file, measured)| view::print(folder, file, measured));
    let phrases: HashSet<u32> = prints.flat_map(|print| print.sample.iter().copied()).collect();
    let mut log = index.log()?;
    let mut is_edited = |at: &usize| {
        let text = log.versions.read(chapters[*at].1).and_then(|bytes| chapter_text::decode("", bytes));
        let sample =
            text.map(|text| Fingerprint::of(&Document::parse(&text.text)).sample).unwrap_or_default();
        2 * sample.iter().filter(|phrase| phrases.contains(phrase)).count() > sample.len()
    };
    let compared = spread(chapters.len(), CHAPTERS_COMPARED);
    Ok(2 * compared.iter().filter(|at| is_edited(at)).count() >= compared.len())
}

/// Moves records to the folders that have been renamed with other programs. Returns whether any moved.
pub fn follow_renamed_folders(opened: &BookHandle) -> Result<bool> {
    let library = &opened.library;
    let scan = |book: &BookHandle| BookIndex::of(book)?.scan(book);
    let own_scan = scan(opened)?;
    if holds(opened, &own_scan, opened)? {
        return Ok(false);
    }
    let mut stored = Vec::new();
    for name in library.stored_names() {
        let Ok(mut book) = BookHandle::locate(library, &name) else { continue };
        migrate::own_files(&mut book);
        stored.push(book);
    }
    if opened.exists() && !stored.iter().any(|book| holds(opened, &own_scan, book) == Ok(true)) {
        return Ok(false);
    }
    let is_at_home = |book: &BookHandle| scan(book).and_then(|scan| holds(book, &scan, book)) == Ok(true);
    let (settled, strays): (Vec<BookHandle>, Vec<BookHandle>) = stored.into_iter().partition(is_at_home);
    let mut homes: HashMap<&str, Vec<String>> = HashMap::new();
    for name in library.book_names()?.into_iter().filter(|name| settled.iter().all(|book| book.name != *name))
    {
        let Ok(folder) = BookHandle::locate(library, &name) else { continue };
        let found = scan(&folder).unwrap_or_default();
        if let Some(stray) = strays.iter().find(|stray| holds(&folder, &found, stray) == Ok(true)) {
            homes.entry(&stray.name).or_default().push(name);
        }
    }
    let mut renames: Vec<(&str, &str)> = homes
        .iter()
        .filter(|(_, homes)| homes.len() == 1)
        .map(|(old, homes)| (*old, &homes[0][..]))
        .collect();
    // Records stay with a folder that still has their name, unless that folder is another book's now.
    loop {
        let before = renames.clone();
        let is_vacated = |name: &str| {
            strays.iter().any(|stray| stray.name == name && !stray.exists())
                || before.iter().any(|(_, new)| *new == name)
        };
        let is_free = |name: &str| {
            strays.iter().all(|stray| stray.name != name) || before.iter().any(|(old, _)| *old == name)
        };
        renames.retain(|(old, new)| is_vacated(old) && is_free(new));
        if renames.len() == before.len() {
            break;
        }
    }
    let ids = || Vec::from_iter(strays.iter().map(|stray| BookIndex::of(stray).ok()?.book_id(stray)));
    let ids_before = ids();
    let writers = library.writers(renames.iter().flat_map(|&(old, new)| [old, new]))?;
    // Another process may have followed them while this one waited.
    if !writers.is_empty() && ids() == ids_before {
        for (old, new) in &renames {
            log_renaming(&BookHandle::locate(library, old)?, new, &writers[0])?;
        }
        Rehoming::plan(library, renames.clone(), Batch::default())?.commit(writers)?;
        for (old, new) in &renames {
            library.warn(format!("《{old}》的文件夹已改名为《{new}》，它的资料、锁定和历史都已跟过去。"));
        }
    }
    Ok(!renames.is_empty())
}

/// In the log that is about to move, so that whoever waits for the lock finds the line.
fn log_renaming(book: &BookHandle, name: &str, writer: &Writer) -> Result<()> {
    let mut change = renaming(book, name)?;
    change.summary.insert_str(0, "在别处");
    let mut batch = Batch::default();
    BookIndex::of(book)?.log()?.append(&[change], &mut batch);
    batch.commit(writer)
}

/// As a change made elsewhere.
pub fn renaming(book: &BookHandle, name: &str) -> Result<Change> {
    let row = |name: &str| Some(Object::from_iter([(NAME.to_owned(), name.into())]));
    let edit = RowEdit { kind: NAME.into(), before: row(&book.name), after: row(name), ..RowEdit::default() };
    Ok(Change {
        at: BookIndex::of(book)?.log()?.next_time(&Seen::new()),
        purpose: Purpose::Arrangement,
        summary: format!("把《{}》改名为《{name}》", book.name),
        items: vec![Edit::Row(edit)],
        ..Change::default()
    })
}

/// The moves of all that renamed books have, but their own folders.
pub struct Rehoming<'r> {
    library: &'r Library,
    /// Old and new names.
    renames: Vec<(&'r str, &'r str)>,
    batch: Batch,
}

impl<'r> Rehoming<'r> {
    /// Adds them to `batch`.
    pub fn plan(library: &'r Library, renames: Vec<(&'r str, &'r str)>, mut batch: Batch) -> Result<Self> {
        for &(old, new) in &renames {
            for path in book_files::named_for(&BookHandle::locate(library, old)?)? {
                batch.relocate(path.clone(), book_files::renamed(&path, &library.root, old, new));
            }
        }
        Ok(Rehoming { library, renames, batch })
    }

    pub fn check(&self) -> Result<()> {
        self.batch.check()
    }

    /// `writers` hold every one of the names.
    pub fn commit(self, writers: Vec<Writer>) -> Result<()> {
        let Rehoming { library, renames, batch } = self;
        batch.commit(&writers[0])?;
        drop(writers);
        let settings = library.home.uncancellable().update(|settings| {
            settings.rename_books(&renames);
            Ok(())
        });
        library.tolerate("创作要求", settings);
        for name in library.stored_names() {
            library.tolerate("沿用的文风", follow_lender(&library.unheard(), &name, &renames));
        }
        Ok(())
    }
}

fn follow_lender(library: &Library, borrower: &str, renames: &[(&str, &str)]) -> Result<()> {
    let stored = json::read::<Object>(&library.root.join(RowSource::Settings.place(borrower)))
        .ok()
        .flatten()
        .unwrap_or_default();
    let lender = stored.get(rules::VOICE_FROM).and_then(|lender| lender.as_str());
    let Some((_, new)) = renames.iter().find(|(old, _)| Some(*old) == lender) else { return Ok(()) };
    let mut book = BookHandle::locate(library, borrower)?;
    migrate::own_files(&mut book);
    let (_, mut transaction) = Transaction::begin(&book)?;
    rules::set_voice_from(&mut transaction, Some((*new).to_owned()))?;
    transaction.commit(Purpose::Edit, format!("沿用文风的那本书改名为《{new}》")).map(drop)
}
