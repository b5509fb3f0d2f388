//! A book's records, settings and planning files, as one call sees them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::handle::BookHandle;
use super::layout;
use super::own_file::{FileText, OwnFile};
use super::ties::{self, Ties};
use super::toc::Toc;
use crate::disk::hash::Hash;
use crate::disk::watched::Watched;
use crate::log::change::{Edit, FileEdit};
use crate::log::index::{FILE, Step};
use crate::log::reader::Log;
use crate::log::rows::Rows;
use crate::log::state::FileState;
use crate::log::versions::Packer;
use crate::records::kind::RecordKind;
use crate::records::row_file::RowFile;
use crate::{Error, Remedy, Result};

/// An editor's open copy of a planning file is looked for among so many of its latest versions.
const MOST_VERSIONS_BEHIND: usize = 8;

/// A file of rows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum RowSource {
    Record(RecordKind),
    /// `book.json`
    Settings,
}

#[derive(Clone, Default)]
pub struct Stored {
    tables: HashMap<RowSource, Table>,
    files: HashMap<OwnFile, Result<Option<Arc<TiedFile>>>>,
    /// Why `contents.json` or the log cannot be read. Reading goes on without; writing does not.
    pub fault: Option<Error>,
}

#[derive(Clone, Default)]
struct Table {
    /// With the changes that its file lacks. For a file that cannot be read, what the log says.
    rows: Arc<RowFile>,
    fault: Option<Error>,
}

#[derive(Clone)]
pub struct TiedFile {
    pub content: FileText,
    pub ties: Ties,
}

/// Keeps a [`Stored`] up to date.
#[derive(Default)]
pub(super) struct StoredFiles {
    pub now: Arc<Stored>,
    tables: HashMap<RowSource, WatchedTable>,
    files: HashMap<OwnFile, WatchedFile>,
}

#[derive(Default)]
struct WatchedTable {
    file: Watched<RowFile>,
    /// How far the log had come when it was last compared.
    compared_at: Option<(u64, u64)>,
    unlogged: Vec<Edit>,
}

#[derive(Default)]
struct WatchedFile {
    file: Watched<FileText>,
    compared_at: Option<(u64, u64)>,
    unlogged: Option<FileEdit>,
}

impl RowSource {
    pub fn all() -> impl Iterator<Item = RowSource> {
        RecordKind::OF_A_BOOK.into_iter().map(RowSource::Record).chain([RowSource::Settings])
    }

    /// In the log.
    pub fn name(self) -> &'static str {
        match self {
            RowSource::Record(kind) => kind.name(),
            RowSource::Settings => "book",
        }
    }

    pub fn named(name: &str) -> Option<RowSource> {
        RowSource::all().find(|source| source.name() == name)
    }

    pub fn label(self) -> &'static str {
        match self {
            RowSource::Record(kind) => kind.label(),
            RowSource::Settings => "写作规则",
        }
    }

    /// From the library's root.
    pub fn place(self, book: &str) -> PathBuf {
        match self {
            RowSource::Record(kind) => layout::record(book, kind.name()),
            RowSource::Settings => layout::book_rules(book),
        }
    }

    pub fn keyed(self, file: &RowFile) -> Rows {
        match self {
            RowSource::Record(kind) => file.keyed(kind.naming_field()),
            RowSource::Settings => file.keyed(""),
        }
    }
}

impl From<RecordKind> for RowSource {
    /// The shared terms are the terms of the book that stands for all.
    fn from(kind: RecordKind) -> RowSource {
        RowSource::Record(if kind == RecordKind::SharedTerms { RecordKind::Terms } else { kind })
    }
}

impl Stored {
    /// Fails for a file that cannot be read, which must not be written over.
    pub fn rows(&self, source: RowSource) -> Result<&RowFile> {
        let table = &self.tables[&source];
        table.fault.clone().map_or(Ok(&table.rows), Err)
    }

    /// For a file that cannot be read, what the log last knew of it.
    pub fn last_known_rows(&self, source: RowSource) -> &RowFile {
        &self.tables[&source].rows
    }

    /// For a call that only reads, which goes on with what is known if there is any.
    pub fn rows_to_read(&self, source: RowSource, book: &BookHandle) -> Result<&RowFile> {
        let Table { rows, fault: Some(fault) } = &self.tables[&source] else { return self.rows(source) };
        if rows.rows.is_empty() || is_from_a_later_release(fault) {
            return Err(fault.clone());
        }
        book.library.warn(format!("{}暂按墨线最后一次见到的样子，不能修改：{fault}", source.label()));
        Ok(rows)
    }

    /// `None` when there is no such file.
    pub fn file(&self, file: OwnFile) -> Result<Option<&TiedFile>> {
        self.files[&file].as_ref().map(Option::as_deref).map_err(Error::clone)
    }
}

impl TiedFile {
    pub fn settled(&self, toc: &Toc) -> TiedFile {
        let mut settled = self.clone();
        settled.ties.0.values_mut().for_each(|anchor| toc.settle(anchor));
        settled
    }

    /// With the numbers of `toc`. `None` if it has them.
    pub fn followed(&self, file: OwnFile, toc: &Toc) -> Option<TiedFile> {
        let (text, ties) = self.ties.follow(file, &self.content.text, toc)?;
        let content = if text == self.content.text { self.content.clone() } else { FileText::of(text) };
        Some(TiedFile { content, ties })
    }

    pub fn shown(&self, file: OwnFile, toc: &Toc) -> String {
        self.followed(file, toc).map_or_else(|| self.content.text.clone(), |followed| followed.content.text)
    }

    pub fn state(&self) -> FileState {
        let ties = if self.ties.0.is_empty() { Hash::NONE } else { Hash::of(self.ties.to_bytes()) };
        FileState { hash: self.content.hash, ties }
    }

    /// Adds its text and its ties to the versions. `earlier` is what it follows.
    pub fn keep(&self, earlier: FileState, log: &mut Log, packer: &mut Packer) -> Result<()> {
        log.versions.keep(&self.content.bytes, earlier.hash, packer)?;
        if self.ties.0.is_empty() {
            return Ok(());
        }
        log.versions.keep(&self.ties.to_bytes(), earlier.ties, packer)
    }

    /// As the log has it.
    pub fn load(file: OwnFile, state: FileState, log: &mut Log) -> Result<TiedFile> {
        let content = file.decode(log.versions.read(state.hash)?, file.name().as_ref())?;
        Ok(TiedFile { content, ties: load_ties(state, log).unwrap_or_default() })
    }
}

impl StoredFiles {
    /// `earlier` is the table of contents of the look before, under which a file may have been edited.
    pub fn refresh(
        &mut self,
        book: &BookHandle,
        log: &mut Log,
        toc: &Toc,
        earlier: Option<&Toc>,
        fault: Option<Error>,
    ) {
        if self.now.fault != fault {
            Arc::make_mut(&mut self.now).fault = fault;
        }
        RowSource::all().for_each(|source| self.refresh_table(book, log, source));
        OwnFile::all().for_each(|file| self.refresh_file(book, log, file, toc, earlier));
    }

    /// What has changed elsewhere, and has yet to be logged.
    pub fn unlogged(&self) -> Vec<Edit> {
        let rows = RowSource::all()
            .filter_map(|source| self.tables.get(&source))
            .flat_map(|table| table.unlogged.clone());
        let files = OwnFile::all().filter_map(|file| self.files.get(&file)?.unlogged.clone());
        rows.chain(files.map(Edit::File)).collect()
    }

    fn refresh_table(&mut self, book: &BookHandle, log: &mut Log, source: RowSource) {
        let watched = self.tables.entry(source).or_default();
        let path = book.library.root.join(source.place(&book.name));
        let has_changed = watched
            .file
            .refresh(&path, |bytes| book.library.path(&path).and_then(|path| RowFile::parse(&bytes, &path)));
        let unread = book.unread.iter().find(|(kind, ..)| RowSource::from(*kind) == source);
        let mut fault = watched.file.value.as_ref().err().or(unread.map(|(.., error)| error)).cloned();
        let progress = Some((log.epoch, log.index.step_count(source.name())));
        if !has_changed && watched.compared_at == progress && self.now.tables[&source].fault == fault {
            return;
        }
        let file = watched.file.value.clone().ok().flatten().or(unread.map(|(_, rows, _)| rows.clone()));
        let seen = file.as_ref().and_then(|file| file.seen.clone());
        let mut rows = file.as_ref().map(|file| source.keyed(file)).unwrap_or_default();
        let is_whole = file.is_some() && seen.is_none();
        let is_put_back = seen.as_ref().is_some_and(|seen| log.is_put_back(seen));
        let replayed = if is_whole || is_put_back {
            Ok(())
        } else {
            log.replay(source.name(), &mut rows, seen.as_ref())
        };
        let unlogged = replayed.and_then(|()| match file {
            Some(_) if unread.is_none() => log.unlogged(source.name(), &rows),
            _ => Ok(Vec::new()),
        });
        watched.compared_at = progress.filter(|_| unlogged.is_ok());
        watched.unlogged = unlogged.unwrap_or_else(|error| {
            fault = fault.take().or(Some(error));
            Vec::new()
        });
        let table = Table { rows: Arc::new(RowFile::of_keyed(rows, seen)), fault };
        Arc::make_mut(&mut self.now).tables.insert(source, table);
    }

    fn refresh_file(
        &mut self,
        book: &BookHandle,
        log: &mut Log,
        file: OwnFile,
        toc: &Toc,
        earlier: Option<&Toc>,
    ) {
        let watched = self.files.entry(file).or_default();
        let path = book.library.root.join(file.place(book));
        let has_changed = watched
            .file
            .refresh(&path, |bytes| book.library.path(&path).and_then(|path| file.decode(bytes, &path)));
        let progress = Some((log.epoch, log.index.trail(FILE, file.name()).len() as u64));
        if !has_changed && watched.compared_at == progress {
            return;
        }
        watched.unlogged = None;
        watched.compared_at = progress;
        let tied = watched.file.value.clone().map(|content| {
            let content = FileText::clone(&*content?);
            let ties = logged_ties(file, content.hash, log).unwrap_or_else(|| {
                // Its version may not have arrived yet.
                watched.compared_at = None;
                new_ties(file, &content.text, log, toc, earlier)
            });
            Some(Arc::new(TiedFile { content, ties }))
        });
        if let Ok(tied) = &tied {
            let after = tied.as_ref().map(|tied| tied.state());
            if log.is_news(FILE, file.name(), after.unwrap_or_default().hash) {
                let before = last_state(file, log);
                watched.unlogged =
                    Some(FileEdit { name: file.name().into(), before, after, ..FileEdit::default() });
            }
        }
        Arc::make_mut(&mut self.now).files.insert(file, tied);
    }
}

fn state_after(step: &Step, log: &mut Log) -> Option<FileState> {
    let Edit::File(edit) = log.edit(step).ok()? else { return None };
    edit.after
}

pub(crate) fn last_state(file: OwnFile, log: &mut Log) -> Option<FileState> {
    let step = *log.index.trail(FILE, file.name()).iter().rfind(|step| step.is_state())?;
    state_after(&step, log)
}

fn load_ties(state: FileState, log: &mut Log) -> Option<Ties> {
    if state.ties.is_none() {
        return Some(Ties::default());
    }
    serde_json::from_slice(&log.versions.read(state.ties).ok()?).ok()
}

fn logged_ties(file: OwnFile, hash: Hash, log: &mut Log) -> Option<Ties> {
    let step =
        *log.index.trail(FILE, file.name()).iter().rfind(|step| step.is_own_state() && step.hash == hash)?;
    load_ties(state_after(&step, log)?, log)
}

/// The version that `text` was made from: an editor may have had the file open while its chapters moved.
fn edited_version(file: OwnFile, text: &str, log: &mut Log) -> Option<TiedFile> {
    let states = log.index.trail(FILE, file.name()).iter().rev().filter(|step| step.is_state());
    // A baseline names files, and a choice that is made again is of today's.
    let most = if file == OwnFile::Baseline { 1 } else { MOST_VERSIONS_BEHIND };
    let steps: Vec<Step> = states.take(most).copied().collect();
    let load = |step: &Step| {
        let state = state_after(step, log)?;
        TiedFile::load(file, state, log).ok()
    };
    let versions = steps.iter().map_while(load);
    versions.min_by_key(|version| Reverse(ties::names_in_common(file, &version.content.text, text)))
}

fn new_ties(file: OwnFile, text: &str, log: &mut Log, toc: &Toc, earlier: Option<&Toc>) -> Ties {
    let mut ties = match edited_version(file, text, log) {
        Some(old) => old.ties.after_edit(file, &old.content.text, text, toc),
        None => Ties::of(file, text, toc),
    };
    // A name that no chapter has now may have been right when it was written.
    for (name, anchor) in earlier.map(|earlier| Ties::of(file, text, earlier)).unwrap_or_default().0 {
        ties.0.entry(name).or_insert(anchor);
    }
    ties
}

/// A file from a later release is not damaged, and nothing may stand in for it.
pub(crate) fn is_from_a_later_release(error: &Error) -> bool {
    error.remedy == Some(Remedy::Upgrade)
}
