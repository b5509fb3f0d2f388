//! Keeps a book's records with it when its name changes.

use std::collections::HashSet;
use std::fs;
use std::sync::Arc;

use crate::disk::batch::Batch;
use crate::disk::json;
use crate::disk::write::Writer;
use crate::store::cache::{self, Found};
use crate::store::contents::{self, Contents};
use crate::store::{belongings, layout, rules};
use crate::{Book, Library, Result};

/// Whether `found` are the files of that book: at least half of its chapters are among them.
pub fn holds(found: &[Found], contents: &Contents) -> bool {
    let prints = || found.iter().flat_map(|file| &file.measured).map(|measured| &measured.print);
    let bodies: HashSet<u64> = prints().map(|print| print.body).collect();
    let written: Vec<_> =
        contents.chapters.iter().map(|entry| &entry.print).filter(|print| print.body != 0).collect();
    if 2 * written.iter().filter(|print| bodies.contains(&print.body)).count() >= written.len() {
        return !written.is_empty();
    }
    let phrases: HashSet<u32> = prints().flat_map(|print| print.sample.iter().copied()).collect();
    let is_edited =
        |sample: &[u32]| 2 * sample.iter().filter(|phrase| phrases.contains(phrase)).count() > sample.len();
    2 * written.iter().filter(|print| is_edited(&print.sample)).count() >= written.len()
}

/// Moves records to the folders that have been renamed with other programs. `found` is in `opened`.
pub fn follow_renamed_folders(opened: &Book, found: &[Found]) -> Result<()> {
    let library = &opened.library;
    let stored = |name: &str| contents::load(library, name).ok().flatten();
    let mut books: Vec<(String, Arc<Contents>)> = library
        .stored_names()
        .into_iter()
        .filter_map(|name| stored(&name).map(|contents| (name, contents)))
        .collect();
    books.retain(|(_, contents)| contents.chapters.iter().any(|entry| entry.print.body != 0));
    if !books.iter().any(|(name, contents)| *name == opened.name || holds(found, contents)) {
        return Ok(());
    }
    let survey =
        |name: &str| Book::unopened(library, name).and_then(|book| cache::survey(&book)).unwrap_or_default();
    let (settled, strays): (Vec<_>, Vec<_>) =
        books.into_iter().partition(|(name, contents)| holds(&survey(name), contents));
    let mut homes: Vec<Vec<String>> = vec![Vec::new(); strays.len()];
    for folder in
        library.book_names()?.into_iter().filter(|name| settled.iter().all(|(other, _)| other != name))
    {
        let found = survey(&folder);
        if let Some(at) = strays.iter().position(|(_, contents)| holds(&found, contents)) {
            homes[at].push(folder);
        }
    }
    let renames = strays.iter().zip(&homes).filter(|(_, homes)| homes.len() == 1);
    let renames: Vec<(&str, &str)> = renames.map(|((old, _), homes)| (&old[..], &homes[0][..])).collect();
    let writers = library.writers(renames.iter().flat_map(|&(old, new)| [old, new]))?;
    // Another process may have followed them while this one waited.
    let is_unmoved =
        |(name, contents): &(String, Arc<Contents>)| stored(name).is_some_and(|now| now.id == contents.id);
    if let Some(writer) = writers.first().filter(|_| strays.iter().all(is_unmoved)) {
        Rehoming::plan(library, renames.clone(), Batch::default())?.commit(writer)?;
        for (old, new) in renames {
            library.warn(format!("《{old}》的文件夹已改名为《{new}》，它的资料、锁定和历史都已跟过去。"));
        }
    }
    Ok(())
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
            let book = Book::unopened(library, old)?;
            for path in belongings::records(&book)?.into_iter().flat_map(|belonging| belonging.paths) {
                batch.relocate(path.clone(), belongings::renamed(&path, old, new));
            }
        }
        let new_name =
            |name: &str| renames.iter().find(|(old, _)| *old == name).map(|(_, new)| (*new).to_owned());
        for name in library.stored_names() {
            let borrower = Book::unopened(library, &name)?;
            if let Ok(mut file) = rules::load_file(&borrower)
                && let Some(lender) = file.voice_from.as_deref().and_then(new_name)
            {
                file.voice_from = Some(lender);
                batch.write(borrower.path(layout::book_rules)?, json::to_bytes(&file))?;
            }
        }
        Ok(Rehoming { library, renames, batch })
    }

    pub fn check(&self) -> Result<()> {
        self.batch.check()
    }

    pub fn commit(self, writer: &Writer) -> Result<()> {
        let Rehoming { library, renames, batch } = self;
        batch.commit(writer)?;
        for (old, _) in &renames {
            fs::remove_file(library.root.join(layout::cache(old))).ok();
        }
        let settings = library.home.uncancellable().update(|settings| {
            settings.rename_books(&renames);
            Ok(())
        });
        library.tolerate("创作要求", settings);
        Ok(())
    }
}
