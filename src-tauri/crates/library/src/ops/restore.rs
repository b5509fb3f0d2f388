//! Taking a book or a chapter back out of the trash: all of it or none, and never over another file.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::arrange::{self, Action};
use crate::disk::batch::Batch;
use crate::store::layout::{DATA, NOVELS};
use crate::store::trash::{self, Trashed, TrashedChapter};
use crate::store::{belongings, contents, names};
use crate::sync::open;
use crate::{Book, Library, Remedy, Result, fail};

#[derive(Default, Serialize, JsonSchema, TS)]
pub struct Restored {
    pub restored: usize,
    /// Files left in the trash because others now have their names.
    pub conflicts: Vec<String>,
}

/// A book comes back as `name` if that is given. The entry stays until nothing is left in it.
pub fn restore(library: &Library, id: &str, name: Option<&str>) -> Result<Restored> {
    let trashed = trash::open(library, id)?;
    if let Some(chapter) = &trashed.chapter {
        let book = book_of(library, chapter, &trashed.book)?;
        arrange::arrange(&book, &Action::Reinstate { entry: id.to_owned() }, false)?;
        return Ok(Restored { restored: 1, ..Restored::default() });
    }
    let name = name
        .filter(|name| *name != trashed.book)
        .map_or_else(|| names::segment(&trashed.book), names::book)?;
    let writer = library.writer(&name)?;
    let Trashed { folder, book, mut items, profile, .. } = trash::open(library, id)?;
    let is_named_for_book =
        |home: &PathBuf| [NOVELS, DATA].iter().any(|own| home.starts_with(library.root.join(own)));
    for (_, home) in items.iter_mut().filter(|(_, home)| is_named_for_book(home)) {
        *home = belongings::renamed(home, &book, &name);
    }
    require_free(&Book::unopened(library, &name)?, &items)?;
    let mut batch = Batch::default();
    let outcome = move_back(items, &mut batch);
    let in_entry = trash::size_of(&folder).0 as usize - 1;
    match in_entry - outcome.restored - outcome.conflicts.len() {
        0 if outcome.conflicts.is_empty() => batch.remove(folder),
        0 => {}
        left => {
            library.warn(format!("有 {left} 个文件不知道该放回哪里，仍在 {}，请手动取出。", folder.display()))
        }
    }
    if let Some(profile) = profile {
        library.home.uncancellable().update(|settings| {
            settings.table("creationProfiles").entry(name).or_insert(profile);
            Ok(())
        })?;
    }
    batch.commit(&writer).map(|()| outcome)
}

/// The book may have been renamed since.
fn book_of(library: &Library, chapter: &TrashedChapter, name: &str) -> Result<Book> {
    let is_it = |name: &String| matches!(contents::load(library, name), Ok(Some(stored)) if stored.id == chapter.book_id);
    open::book(library, &library.book_names()?.into_iter().find(is_it).unwrap_or_else(|| name.to_owned()))
}

/// Two books' chapters and records must not be mixed.
fn require_free(book: &Book, items: &[(PathBuf, PathBuf)]) -> Result<()> {
    if !items.iter().any(|(_, home)| *home == book.folder) || !book.exists() {
        return Ok(());
    }
    let taken = book.library.book_names()?;
    let again = |nth| format!("{}（恢复{nth}）", book.name);
    let name = names::first_free(&format!("{}（恢复）", book.name), again, |name| {
        taken.iter().any(|other| other == name)
    });
    fail!(Exists => Remedy::RestoreAs { name }, "书库里已经有一本《{}》，恢复会把两本书混在一起，所以没有恢复。", book.name)
}

fn move_back(items: Vec<(PathBuf, PathBuf)>, batch: &mut Batch) -> Restored {
    let mut outcome = Restored::default();
    for (kept, home) in items {
        if home.symlink_metadata().is_err() {
            outcome.restored += trash::size_of(&kept).0 as usize;
            batch.relocate(kept, home);
            continue;
        }
        for file in trash::files_under(&kept).map(walkdir::DirEntry::into_path) {
            let inner = file.strip_prefix(&kept).unwrap_or(&file);
            let target: PathBuf = home.components().chain(inner.components()).collect();
            if target.symlink_metadata().is_ok() {
                outcome.conflicts.push(target.display().to_string());
            } else {
                outcome.restored += 1;
                batch.relocate(file, target);
            }
        }
    }
    outcome
}
