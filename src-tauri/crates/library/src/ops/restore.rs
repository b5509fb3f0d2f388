//! Taking a book or a chapter back out of the trash: all of it or none, and never over another file.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::arrange::{self, Action};
use super::changes::undo;
use crate::book::index::BookIndex;
use crate::book::layout::{self, DATA, NOVELS};
use crate::book::names;
use crate::book::stored::RowSource;
use crate::book::transaction::Transaction;
use crate::book::trash::{self, Trashed, TrashedChapter};
use crate::disk::batch::Batch;
use crate::disk::text;
use crate::log::change::Purpose;
use crate::open::book_files;
use crate::records::row_file::RowFile;
use crate::{BookHandle, Code, Library, Remedy, Result, fail, limits, open};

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
        restore_chapter(&book, chapter, id)?;
        return Ok(Restored { restored: 1, ..Restored::default() });
    }
    let name = name
        .filter(|name| *name != trashed.book)
        .map_or_else(|| names::segment(&trashed.book), names::book)?;
    let rows_restored = restore_rows(library, &trashed, &name)?;

    let writer = library.writer(&name)?;
    let Trashed { folder, book, mut items, profile, .. } = trash::open(library, id)?;
    let is_named_for_book =
        |home: &PathBuf| [NOVELS, DATA].iter().any(|own| home.starts_with(library.root.join(own)));
    for (_, home) in items.iter_mut().filter(|(_, home)| is_named_for_book(home)) {
        *home = book_files::renamed(home, &library.root, &book, &name);
    }
    require_free(&BookHandle::locate(library, &name)?, &items)?;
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
    batch.commit(&writer).map(|()| Restored { restored: outcome.restored + rows_restored, ..outcome })
}

/// One that was merged takes its words back out of the other, unless that one has been changed since.
fn restore_chapter(book: &BookHandle, chapter: &TrashedChapter, trash_id: &str) -> Result<()> {
    let stays_merged = match undo::undo_merge(book, &chapter.id) {
        Ok(Some(_)) => return Ok(()),
        Ok(None) => false,
        Err(error) if matches!(error.code, Code::Conflict | Code::Forbidden) => true,
        Err(error) => return Err(error),
    };
    arrange::arrange(book, &Action::Reinstate { entry: trash_id.to_owned() }, false)?;
    if stays_merged {
        book.library.warn(format!(
            "{} 已恢复。它先前并入了另一章，那次合并已不能撤销，所以同样的文字还在那一章里，请删去多余的一份。",
            chapter.file
        ));
    }
    Ok(())
}

/// Records that were deleted from a book that stayed go back among those that it has now. Returns how many files.
fn restore_rows(library: &Library, trashed: &Trashed, name: &str) -> Result<usize> {
    let source_of = |home: &Path| {
        RowSource::all().find(|source| library.root.join(source.place(name)) == home && home.exists())
    };
    let kept: Vec<(RowSource, &PathBuf)> =
        trashed.items.iter().filter_map(|(kept, home)| Some((source_of(home)?, kept))).collect();
    if kept.is_empty() || has_manuscript(library, &trashed.items, &trashed.book) {
        return Ok(0);
    }
    let (_, mut transaction) = Transaction::begin(&open::named(library, name)?)?;
    for (source, path) in &kept {
        let restored =
            source.keyed(&RowFile::parse(&text::read_bytes(path, limits::DATA_FILE_BYTES)?, path)?);
        let file = transaction.rows(*source)?;
        let mut rows = source.keyed(file);
        for (key, row) in restored {
            if *rows.entry(&key).or_insert_with(|| row.clone()) != row {
                fail!(
                    Conflict,
                    "《{name}》里已经有和回收站里同名而内容不同的资料，没有恢复。请先把现有的那条改名或删掉。"
                );
            }
        }
        *file = RowFile::of_keyed(rows, file.seen.clone());
        transaction.batch.remove((*path).clone());
    }
    transaction.commit(Purpose::Edit, "从回收站恢复资料").map(|_| kept.len())
}

/// Whether the items hold a book's chapters, or who they are.
fn has_manuscript(library: &Library, items: &[(PathBuf, PathBuf)], name: &str) -> bool {
    let places = [layout::book_folder, layout::own_folder, layout::contents]
        .map(|place| library.root.join(place(name)));
    items.iter().any(|(_, home)| places.contains(home))
}

/// The book may have been renamed since, or have given way to another of its name.
fn book_of(library: &Library, chapter: &TrashedChapter, name: &str) -> Result<BookHandle> {
    let is_it = |book: &BookHandle| {
        BookIndex::of(book).is_ok_and(|index| index.book_id(book).as_ref() == Some(&chapter.book_id))
    };
    let mut names = library.book_names()?;
    names.sort_by_key(|other| other != name);
    match names.iter().filter_map(|name| open::named(library, name).ok()).find(is_it) {
        Some(book) => Ok(book),
        None => {
            fail!(NotFound => Remedy::ListTrash, "{} 所属的那本《{name}》已不在书库里，没有恢复。请先恢复那本书。", chapter.file)
        }
    }
}

/// Two books' chapters and records must not be mixed.
fn require_free(book: &BookHandle, items: &[(PathBuf, PathBuf)]) -> Result<()> {
    let is_taken = book.exists() && (book.place.is_none() || book.path(layout::contents)?.exists());
    if !has_manuscript(&book.library, items, &book.name) || !is_taken {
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
            // Every file among the logs is read, whatever its name.
            let is_log = target.extension().is_some_and(|extension| extension == "jsonl") && target.exists();
            let target =
                if is_log { target.with_extension(format!("{:x}.jsonl", fastrand::u32(..))) } else { target };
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
