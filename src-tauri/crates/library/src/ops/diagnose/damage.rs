//! Every file that its owner refuses, found by having the owner read it, and the way back from each.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::records::Record;
use crate::disk::batch::Batch;
use crate::disk::stamp::Stamp;
use crate::disk::{self, json, text};
use crate::import::journal;
use crate::ops::{arrange, proofreading, replace};
use crate::store::history::History;
use crate::store::toc::Chapter;
use crate::store::trash::{self, Trashed};
use crate::store::{belongings, layout};
use crate::style::choice;
use crate::{Book, Code, Error, Library, Object, Remedy, Result, fail, limits};

pub(super) struct Damage {
    pub path: PathBuf,
    pub error: Error,
    /// The book whose lock covers it.
    keeper: String,
    pub is_chapter: bool,
    pub cure: Option<Cure>,
}

/// Either way the damaged file is kept, in a folder of such files.
pub(super) enum Cure {
    /// The bytes of its last good version, and when that was written.
    Restore(Vec<u8>, String),
    /// It holds nothing that an author wrote.
    SetAside,
}

impl Damage {
    fn of<T>(keeper: &str, path: PathBuf, loaded: Result<T>) -> Option<Damage> {
        Some(Damage { path, error: loaded.err()?, keeper: keeper.to_owned(), is_chapter: false, cure: None })
    }

    /// A file that is only held up, or is from a later release, is not to be replaced.
    fn cured_by(self, cure: impl FnOnce() -> Option<Cure>) -> Damage {
        let is_spoilt = matches!(self.error.code, Code::Damaged | Code::Unreadable | Code::TooLarge);
        let is_newer = self.error.remedy == Some(Remedy::Upgrade);
        Damage { cure: (is_spoilt && !is_newer).then(cure).flatten(), ..self }
    }
}

pub(super) fn find(library: &Library, books: &[(String, Result<Book>)]) -> Vec<Damage> {
    let mut all = of_library(library);
    for (name, opened) in books {
        let book = opened.clone().unwrap_or_else(|_| Book::by_name_alone(library, name));
        all.extend(of_records(&book));
        all.extend(
            book.chapters().par_iter().filter_map(|chapter| of_chapter(&book, chapter)).collect::<Vec<_>>(),
        );
        all.extend(of_histories(&book));
        all.extend(of_aids(&book));
    }
    // What all books share is found once for each.
    all.sort_by(|a, b| a.path.cmp(&b.path));
    all.dedup_by(|a, b| a.path == b.path);
    all
}

fn of_records(book: &Book) -> Vec<Damage> {
    let mut all = Vec::new();
    for record in Record::all() {
        let path = record.path(book).unwrap_or_else(|_| book.library.root.join(layout::DATA));
        let good_copy = || {
            let copy = record.copy_path(book);
            let bytes =
                text::read_bytes(&copy, limits::DATA_FILE_BYTES).ok().filter(|bytes| !bytes.is_empty())?;
            Some(Cure::Restore(bytes, disk::timestamp(Stamp::of(&copy).ok()?.modified)))
        };
        let is_dispensable = matches!(record, Record::Baseline | Record::Judgment | Record::Place);
        let cure = || good_copy().or(is_dispensable.then_some(Cure::SetAside));
        all.extend(Damage::of(&book.name, path, record.load(book)).map(|damage| damage.cured_by(cure)));
    }
    // Stable sorting leaves this after the damage of the file itself.
    all.extend(Damage::of(
        &book.name,
        book.library.root.join(layout::book_rules(&book.name)),
        choice::lender(book),
    ));
    all
}

fn of_chapter(book: &Book, chapter: &Chapter) -> Option<Damage> {
    let path = book.folder.join(chapter.file());
    let loaded = match &chapter.measured {
        Ok(measured) if measured.lossy => {
            Err(Code::Damaged.error("里面有无法识别的字节，那几处读出来是乱码。"))
        }
        measured => measured.clone(),
    };
    let last_saved = || {
        let history = History::of(book, chapter.id()).ok()?;
        let latest = history.earlier(None).into_iter().next()?;
        let (version, _) =
            history.read(chapter.file(), &latest.id).ok().filter(|(version, _)| !version.lossy)?;
        Some(Cure::Restore(version.bytes, latest.kept_at))
    };
    Some(Damage { is_chapter: true, ..Damage::of(&book.name, path, loaded)?.cured_by(last_saved) })
}

fn of_histories(book: &Book) -> Vec<Damage> {
    let of_one = |folder: PathBuf| {
        let id = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match History::of(book, &id) {
            Ok(history) => history
                .spoilt()
                .into_iter()
                .filter_map(|(path, error)| Damage::of::<()>(&book.name, path, Err(error)))
                .collect(),
            // Without its index the chapter cannot be saved. Its versions stay where they are.
            refused => Vec::from_iter(
                Damage::of(&book.name, folder.join(layout::HISTORY_INDEX), refused).map(set_aside),
            ),
        }
    };
    let folders = entries_of(&book.library.root.join(layout::histories(&book.name)));
    folders.into_par_iter().filter(|folder| folder.is_dir()).flat_map(of_one).collect()
}

/// Fix plans, and the steps that 撤销 takes back.
fn of_aids(book: &Book) -> Vec<Damage> {
    let mut loaded: Vec<(PathBuf, Result<()>)> = Vec::new();
    for path in belongings::fix_plans(book) {
        loaded.push((path.clone(), json::read::<Object>(&path).map(drop)));
    }
    loaded.extend(arrange::load_steps(book));
    loaded.extend(replace::load_steps(book));
    loaded
        .into_iter()
        .filter_map(|(path, loaded)| Damage::of(&book.name, path, loaded))
        .map(set_aside)
        .collect()
}

fn of_library(library: &Library) -> Vec<Damage> {
    let (root, shared) = (&library.root, layout::ALL_BOOKS);
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let words =
        Damage::of(shared, root.join(layout::sensitive_words()), proofreading::sensitive_words(library));
    let mut all = Vec::from_iter(words.map(set_aside));
    for folder in entries_of(&root.join(layout::trash())).into_iter().filter(|folder| folder.is_dir()) {
        let trashed = trash::open(library, &name_of(&folder));
        if let Ok(Trashed { chapter: Some(_), items, .. }) = &trashed {
            all.extend(
                items
                    .iter()
                    .filter_map(|(kept, _)| Damage::of(shared, kept.clone(), trash::read_chapter(kept))),
            );
        }
        all.extend(Damage::of(shared, folder.join(trash::MANIFEST), trashed));
    }
    for folder in entries_of(&root.join(layout::pending())) {
        all.extend(Damage::of(shared, folder.clone(), library.writer(&name_of(&folder))));
    }
    let pieces = [root.join(layout::PIECES), root.join(layout::shared_folder(layout::PIECES))];
    for folder in pieces.iter().flat_map(|folder| entries_of(folder)).filter(|folder| folder.is_dir()) {
        let path = folder.join(layout::JOURNAL);
        all.extend(Damage::of(shared, path.clone(), journal::Journal::read(&path)));
    }
    all
}

fn set_aside(damage: Damage) -> Damage {
    damage.cured_by(|| Some(Cure::SetAside))
}

fn entries_of(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Only a file that is still damaged is touched.
pub(super) fn cure(library: &Library, books: &[(String, Result<Book>)], path: &Path) -> Result<()> {
    let damage = find(library, books).into_iter().find(|damage| damage.path == path);
    let Some(Damage { keeper, cure: Some(cure), .. }) = damage else {
        fail!(Conflict, "{} 刚刚变过，没有动它。请重新检查。", path.display());
    };
    let (writer, mut batch) = (library.writer(&keeper)?, Batch::default());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let kept = layout::damaged().join(format!("{}-{name}", jiff::Timestamp::now().as_millisecond()));
    batch.relocate(path.to_owned(), library.path(kept)?);
    if let Cure::Restore(bytes, _) = cure {
        batch.create(path.to_owned(), bytes);
    }
    batch.commit(&writer)
}
