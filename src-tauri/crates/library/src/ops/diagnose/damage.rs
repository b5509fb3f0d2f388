//! Every file that its owner refuses, found by having the owner read it, and the way back from each.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::book::contents::Contents;
use crate::book::history::History;
use crate::book::own_file::OwnFile;
use crate::book::place::ProjectPlace;
use crate::book::stored::{RowSource, TiedFile, is_from_a_later_release};
use crate::book::toc::Chapter;
use crate::book::trash::{self, Trashed};
use crate::book::{chapter_text, layout, rules};
use crate::disk::batch::Batch;
use crate::disk::{self, json, text};
use crate::import::journal;
use crate::log::change::Edit;
use crate::log::index::{CHAPTER, FILE, Seen};
use crate::migrate::dsh;
use crate::ops::proofreading;
use crate::records::row_file::{OWN_FIELDS, RowFile};
use crate::style::choice;
use crate::{Book, Code, Error, Library, Object, Result, fail, limits, open};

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
        Damage { cure: (is_spoilt && !is_from_a_later_release(&self.error)).then(cure).flatten(), ..self }
    }
}

pub(super) fn find(library: &Library, books: &[(String, Result<Book>)]) -> Vec<Damage> {
    let mut all = of_library(library);
    for (name, opened) in books {
        let place = library.root.join(layout::place(name));
        all.extend(Damage::of(name, place, ProjectPlace::load(library, name)).map(set_aside));
        let Ok(book) = opened else { continue };
        all.extend(of_records(book));
        all.extend(of_own_files(book));
        all.extend(of_baseline(book));
        all.extend(book.chapters().iter().filter_map(|chapter| of_chapter(book, chapter)));
        all.extend(of_log(book));
        for path in entries_of(&library.root.join(layout::fix_plans(name))) {
            all.extend(Damage::of(name, path.clone(), json::read::<Object>(&path)).map(set_aside));
        }
    }
    all.extend(open::look(&open::all_books(library)).iter().flat_map(of_records));
    // Of two faults in one file, the first is the cause.
    all.sort_by(|a, b| a.path.cmp(&b.path));
    all.dedup_by(|a, b| a.path == b.path);
    all
}

/// When the log last had anything of that kind.
fn last_logged(book: &Book, kind: &str) -> Option<String> {
    let log = book.log();
    let latest = log.index.trails(kind).filter_map(|(_, trail)| trail.last()).map(|step| step.at).max()?;
    Some(disk::timestamp(disk::from_millis(latest)))
}

fn of_records(book: &Book) -> Vec<Damage> {
    let root = &book.library.root;
    let mut all = Vec::new();
    for source in RowSource::all() {
        let inherited =
            dsh::FOLDERS.iter().find(|folder| folder.kinds.iter().any(|(kind, _)| source == (*kind).into()));
        let path = root.join(source.place(&book.name));
        let path = inherited.map(|folder| folder.path(book)).filter(|_| !path.exists()).unwrap_or(path);
        let rebuilt = || {
            let at = last_logged(book, source.name())?;
            Some(Cure::Restore(book.stored.last_known_rows(source).to_bytes(None), at))
        };
        all.extend(
            Damage::of(&book.name, path, book.stored.rows(source)).map(|damage| damage.cured_by(rebuilt)),
        );
    }
    let path = root.join(layout::book_rules(&book.name));
    all.extend(
        Damage::of(&book.name, path.clone(), rules::load(book))
            .map(|damage| damage.cured_by(|| last_good_rules(book))),
    );
    all.extend(Damage::of(&book.name, path, choice::lender(book)));
    all
}

/// A field of the wrong type is logged like any other edit, so the last good rules may be further back.
fn last_good_rules(book: &Book) -> Option<Cure> {
    let mut log = book.log();
    for step in log.index.trail(RowSource::Settings.name(), OWN_FIELDS).to_vec().iter().rev() {
        let mut file = RowFile::default();
        file.fields = log.row(step).ok()?.unwrap_or_default();
        if rules::parse(book, &file.fields).is_ok() {
            return Some(Cure::Restore(file.to_bytes(None), disk::timestamp(disk::from_millis(step.at))));
        }
    }
    Some(Cure::SetAside)
}

fn of_own_files(book: &Book) -> Vec<Damage> {
    let of_one = |file: OwnFile| {
        let last_seen = || {
            let mut log = book.log();
            let step =
                *log.index.trail(FILE, file.name()).iter().rfind(|step| step.is_state() && !step.is_gone)?;
            let Edit::File(edit) = log.edit(&step).ok()? else { return None };
            Some(Cure::Restore(
                log.versions.read(edit.after?.hash).ok()?,
                disk::timestamp(disk::from_millis(step.at)),
            ))
        };
        let damage =
            Damage::of(&book.name, book.library.root.join(file.place(book)), book.stored.file(file))?;
        Some(damage.cured_by(|| last_seen().or(Some(Cure::SetAside).filter(|_| file == OwnFile::Baseline))))
    };
    OwnFile::all().filter_map(of_one).collect()
}

/// A field of the wrong type is read as no choice at all, and is logged like any other edit.
fn of_baseline(book: &Book) -> Option<Damage> {
    let file = OwnFile::Baseline;
    let last_good = || {
        let mut log = book.log();
        for step in log.index.trail(FILE, file.name()).to_vec().iter().rev() {
            let Edit::File(edit) = log.edit(step).ok()? else { continue };
            let Some(state) = edit.after else { continue };
            let text = TiedFile::load(file, state, &mut log).ok()?.shown(file, &book.toc);
            if check_baseline(&text).is_ok() {
                return Some(Cure::Restore(text.into_bytes(), disk::timestamp(disk::from_millis(step.at))));
            }
        }
        Some(Cure::SetAside)
    };
    let checked = check_baseline(&book.stored.file(file).ok()??.content.text);
    Some(Damage::of(&book.name, book.library.root.join(file.place(book)), checked)?.cured_by(last_good))
}

fn check_baseline(text: &str) -> Result<()> {
    let stored: Value = serde_json::from_str(text).unwrap_or_default();
    let is_mode = |mode: &str| ["", "all", "custom"].contains(&&mode.trim().to_lowercase()[..]);
    if !stored["mode"].is_null() && !stored["mode"].as_str().is_some_and(is_mode) {
        fail!(Damaged, "它记的范围既不是按全书，也不是按部分，你选的基线没有生效。");
    }
    let are_names = match &stored["chapters"] {
        Value::Array(files) => files.iter().all(Value::is_string),
        other => other.is_null() || other.is_string(),
    };
    if !are_names {
        fail!(Damaged, "它记的章不是一串文件名，你选的基线没有生效。");
    }
    Ok(())
}

fn of_chapter(book: &Book, chapter: &Chapter) -> Option<Damage> {
    let history = History::of(book, &chapter.entry);
    // An editor may leave a line end in a file that it empties.
    let is_blank = || chapter_text::read(book, chapter.file()).is_ok_and(|now| now.text.trim().is_empty());
    let was_emptied_elsewhere = || {
        history.writer().is_none()
            && is_blank()
            && history.earlier(0, usize::MAX).iter().any(|earlier| earlier.word_count > 0)
    };
    let loaded = match &chapter.measured {
        Ok(measured) if measured.lossy => {
            Err(Code::Damaged.error("里面有无法识别的字节，那几处读出来是乱码。"))
        }
        Ok(_) if chapter.word_count() == 0 && was_emptied_elsewhere() => {
            Err(Code::Damaged.error("它原先有正文，现在是个空文件。"))
        }
        measured => measured.clone(),
    };
    let last_good = || {
        let (version, at) = history.latest(|version| !version.lossy && !version.text.trim().is_empty())?;
        Some(Cure::Restore(version.bytes, at))
    };
    let damage = Damage::of(&book.name, book.folder.join(chapter.file()), loaded)?.cured_by(last_good);
    Some(Damage { is_chapter: true, ..damage })
}

/// The contents, the log and its versions.
fn of_log(book: &Book) -> Vec<Damage> {
    let mut all = Vec::new();
    let path = book.library.root.join(layout::contents(&book.name));
    let contents = text::read_if_present(&path, limits::DATA_FILE_BYTES)
        .and_then(|bytes| bytes.map(|bytes| Contents::parse(&bytes, &path)).transpose());
    let rebuilt = || {
        let contents = Contents::of(book.toc.entries().cloned(), book.toc.fields.clone(), Seen::new());
        last_logged(book, CHAPTER).map(|at| Cure::Restore(contents.to_bytes(), at)).or(Some(Cure::SetAside))
    };
    let is_sound = contents.is_ok();
    all.extend(Damage::of(&book.name, path, contents).map(|damage| damage.cured_by(rebuilt)));
    let own_folder = book.library.root.join(layout::own_folder(&book.name));
    all.extend(Damage::of(
        &book.name,
        own_folder,
        book.stored.fault.clone().filter(|_| is_sound).map_or(Ok(()), Err),
    ));
    let mut log = book.log();
    for (path, lines) in log.damaged_files() {
        let error = Code::Damaged.error(format!(
            "有 {lines} 条改动记录读不出来，已跳过；稿子和资料不受影响，那几次改动不能再撤销。"
        ));
        all.extend(Damage::of::<()>(&book.name, path, Err(error)));
    }
    for path in log.versions.damaged_files() {
        all.extend(Damage::of::<()>(
            &book.name,
            path,
            Err(Code::Damaged.error("里面的旧版本读不出来，恢复不了。")),
        ));
    }
    all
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
                    .filter_map(|(kept, _)| Damage::of(shared, kept.clone(), chapter_text::read_at(kept))),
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
