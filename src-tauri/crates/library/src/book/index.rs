//! One open book. It stays in the process between calls, and each call checks it against the files once.
//!
//! The book's lock is always taken before this index's own, never while that is held.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::contents::{Contents, Entry};
use super::handle::BookHandle;
use super::identity::{self, Identified};
use super::known::Known;
use super::scan::{FolderScan, Measurements};
use super::sighting::{Extent, Sighting};
use super::stored::StoredFiles;
use super::toc::{Chapter, Toc};
use super::view::{Book, Lasting};
use super::{cache, layout};
use crate::disk::batch::Batch;
use crate::disk::hash::Hash;
use crate::disk::watched::Watched;
use crate::disk::write::Writer;
use crate::log::change::ChapterEdit;
use crate::log::index::{CHAPTER, Seen};
use crate::log::reader::Log;
use crate::log::spare::Spare;
use crate::log::versions::Versions;
use crate::{Error, Result};

/// Measuring a few chapters again is quicker than writing out a long book's cache.
const CHAPTERS_PER_UNCACHED: usize = 200;
const MOST_UNCACHED_LOG_BYTES: u64 = 64 * 1024;

pub(crate) struct BookIndex {
    lasting: Arc<Lasting>,
    spare: Spare,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    measurements: Measurements,
    /// How many measurements, and parts of them, the cache lacks, and how many parts it has.
    uncached: usize,
    cached_parts: usize,
    contents: Watched<Contents>,
    known: Known,
    /// The generation of the log that `known` takes in.
    known_at: Option<u64>,
    /// Why the contents or the log could not be read.
    fault: Option<Error>,
    scan: Arc<FolderScan>,
    /// Absent until the first look, and whenever `known` has changed since it was made.
    toc: Option<Arc<Toc>>,
    earlier_toc: Option<Arc<Toc>>,
    /// The last that a look or a transaction made. The next is made from it.
    recent_toc: Arc<Toc>,
    unlogged: Vec<ChapterEdit>,
    files: StoredFiles,
    /// The epoch of the log in which it was found to lack nothing that its spare has.
    whole_at: Option<u64>,
}

/// What a transaction has just done.
pub(super) struct Written {
    pub contents: Option<(Vec<u8>, Contents)>,
    pub known: Known,
    pub toc: Toc,
    pub removed_files: Vec<String>,
    pub written_files: Vec<String>,
}

/// For each chapter in a book, the texts that it is known to have had, and its latest version.
pub(crate) type Texts = Vec<(HashSet<Hash>, Hash)>;

impl BookIndex {
    pub fn of(book: &BookHandle) -> Result<Arc<BookIndex>> {
        let [own, changes, versions] =
            [layout::own_folder, layout::changes, layout::versions].map(|place| place(&book.name));
        let home = &book.library.home;
        let [changes, versions] = [book.library.path(changes)?, book.library.path(versions)?];
        let spare = Spare { folder: book.library.path(layout::spare_log(home.device(), &book.name))? };
        Ok(home.resident.kept(&book.library.root.join(own), || {
            let (measurements, index) = cache::load(book).unwrap_or_default();
            let log = Log::new(changes, Versions::new(versions), home.device().to_owned(), index);
            let cached_parts = parts_made(&measurements);
            BookIndex {
                lasting: Arc::new(Lasting { log: Mutex::new(log), remembered: Mutex::default() }),
                spare,
                state: Mutex::new(State { measurements, cached_parts, ..State::default() }),
            }
        }))
    }

    /// The book as it is now. It takes the lock only to log what has changed elsewhere, and goes on if it cannot.
    pub fn look(self: &Arc<Self>, book: &BookHandle) -> Result<Book> {
        let mut state = self.state();
        state.refresh(book, &mut self.lasting.log())?;
        let extent = if book.exists() { Extent::Urgent } else { Extent::Records };
        let has_lost_lines = self.lost_lines(&mut state, &mut self.lasting.log()).is_some();
        let is_due = state.fault.is_none()
            && (has_lost_lines || state.sighting(&self.lasting.log(), extent).is_due(book));
        let mut view = self.view(book, &state);
        drop(state);
        if is_due {
            let logged = book.writer().and_then(|writer| self.log_sighting(book, &writer, extent));
            view = book.library.lasting().tolerate("记下别处的改动", logged).unwrap_or(view);
        }
        if let Some(fault) = &view.stored.fault {
            book.library.lasting().warn(format!("《{}》暂时只能读，不能改：{fault}", book.name));
        }
        Ok(view)
    }

    /// The same for a writer, who must know all that it could write over.
    pub(super) fn look_under_lock(self: &Arc<Self>, book: &BookHandle, writer: &Writer) -> Result<Book> {
        self.state().refresh(book, &mut self.lasting.log())?;
        self.log_sighting(book, writer, Extent::Urgent)
    }

    pub(super) fn log_sighting(
        self: &Arc<Self>,
        book: &BookHandle,
        writer: &Writer,
        extent: Extent,
    ) -> Result<Book> {
        let mut state = self.state();
        let mut log = self.lasting.log();
        log.catch_up()?;
        if let Some(lines) = self.lost_lines(&mut state, &mut log) {
            let mut batch = Batch::default();
            batch.append(log.own_path(), lines);
            batch.commit(writer)?;
        }
        // Every batch ends by adding to the log, so the last look saw none half done unless the log has grown.
        if state.catch_up(book, &mut log) {
            state.refresh(book, &mut log)?;
        }
        state.fault.clone().map_or(Ok(()), Err)?;
        let sighting = state.sighting(&log, extent);
        if sighting.is_due(book) {
            let stored = state.files.now.clone();
            let toc = state.toc.clone().unwrap_or_default();
            let logged = sighting.store(book, writer, &toc, &stored, &mut log)?;
            log.catch_up()?;
            if let Some((bytes, contents)) = logged.contents {
                state.known.fields.clone_from(&contents.fields);
                state.contents.expect(&bytes, contents);
            }
            state.unlogged.retain(|edit| !logged.chapters.contains(&edit.id));
            state.known = Known {
                entries: toc.shared_entries(),
                fields: state.known.fields.clone(),
                unlogged: Vec::new(),
            };
            state.known_at = Some(log.generation);
            if toc.fields != state.known.fields {
                state.toc = None;
            }
            let scan = state.scan.clone();
            state.take_in(book, &mut log, scan);
        }
        drop(log);
        Ok(self.view(book, &state))
    }

    /// The book after a transaction, without another look at the files that it left alone.
    pub(super) fn after(self: &Arc<Self>, book: &BookHandle, written: Written) -> Book {
        let mut state = self.state();
        let mut log = self.lasting.log();
        let lines = log.index.lines.len();
        if let Some((bytes, contents)) = written.contents {
            state.contents.expect(&bytes, contents);
        }
        let is_only_ours = log.catch_up().is_ok() && log.index.lines.len() == lines + 1;
        state.known = written.known;
        state.known_at = Some(log.generation).filter(|_| is_only_ours);
        state.toc = None;
        state.recent_toc = Arc::new(written.toc);
        let scan = state.scan.after(book, &written.removed_files, &written.written_files);
        state.take_in(book, &mut log, Arc::new(scan));
        drop(log);
        self.view(book, &state)
    }

    /// What `contents.json` takes in of the log. `None` if there is no such file.
    pub(super) fn contents_seen(&self) -> Option<Seen> {
        Some(self.state().contents.value.as_ref().ok()?.as_ref()?.seen.clone())
    }

    /// Whether `contents.json` lists exactly these chapters, under these names.
    pub(super) fn contents_agree_with(&self, toc: &Toc) -> bool {
        let state = self.state();
        let Ok(Some(contents)) = &state.contents.value else { return toc.entries().next().is_none() };
        let agrees = |(stored, chapter): (&Arc<Entry>, &Chapter)| {
            stored.id == chapter.id()
                && stored.state.file == chapter.file()
                && stored.marks == chapter.entry.marks
        };
        contents.chapters.len() == toc.chapters.len()
            && contents.chapters.iter().zip(&toc.chapters).all(agrees)
    }

    /// What is stored, without a look at the folder: each chapter's file and the hash of its bytes.
    pub fn known_files(&self, book: &BookHandle, most: usize) -> Vec<(String, Hash)> {
        let mut state = self.state();
        state.catch_up(book, &mut self.lasting.log());
        let present =
            state.known.entries.iter().filter(|entry| !entry.state.is_gone() && !entry.state.body.is_none());
        present.take(most).map(|entry| (entry.state.file.clone(), entry.state.hash)).collect()
    }

    pub fn known_texts(&self, book: &BookHandle) -> Texts {
        let mut state = self.state();
        let mut log = self.lasting.log();
        state.catch_up(book, &mut log);
        let mut texts = Vec::new();
        for entry in
            state.known.entries.iter().filter(|entry| !entry.state.is_gone() && !entry.state.body.is_none())
        {
            let earlier = log.index.trail(CHAPTER, &entry.id).iter().map(|step| step.body);
            texts.push((
                earlier.chain([entry.state.body]).filter(|body| !body.is_none()).collect(),
                entry.state.hash,
            ));
        }
        texts
    }

    /// The book's own id, without a look at the folder.
    pub fn book_id(&self, book: &BookHandle) -> Option<String> {
        let mut state = self.state();
        state.catch_up(book, &mut self.lasting.log());
        Some(state.known.fields.get("id")?.as_str()?.to_owned())
    }

    /// The log, read to its end.
    pub fn log(&self) -> Result<MutexGuard<'_, Log>> {
        let mut log = self.lasting.log();
        log.catch_up().map(|()| log)
    }

    /// The folder alone. Nothing is concluded from it.
    pub fn scan(&self, book: &BookHandle) -> Result<FolderScan> {
        let mut state = self.state();
        let scan = state.scan_folder(book)?;
        state.keep_measurements(&scan);
        Ok(scan)
    }

    fn lost_lines(&self, state: &mut State, log: &mut Log) -> Option<Vec<u8>> {
        if state.whole_at == Some(log.epoch) {
            return None;
        }
        let lines = self.spare.lost_lines(log);
        if lines.is_none() {
            state.whole_at = Some(log.epoch);
        }
        lines
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn view(self: &Arc<Self>, book: &BookHandle, state: &State) -> Book {
        let index = self.clone();
        let quiet = BookHandle { library: book.library.unheard(), ..book.clone() };
        let own_folder = book.library.root.join(layout::own_folder(&book.name));
        book.library.home.resident.when_idle(&own_folder, move || index.do_chores(&quiet));
        Book {
            handle: book.clone(),
            toc: state.toc.clone().unwrap_or_default(),
            stored: state.files.now.clone(),
            lasting: self.lasting.clone(),
        }
    }

    /// Keeps the first sight of a long book, and writes the spare log and the cache.
    fn do_chores(self: Arc<Self>, book: &BookHandle) {
        let is_there = || book.exists() && book.path(layout::own_folder).is_ok_and(|own| own.is_dir());
        let is_due = self.state().sighting(&self.lasting.log(), Extent::Beginning).is_due(book);
        if is_due
            && is_there()
            && let Ok(writer) = book.writer()
            && is_there()
        {
            self.log_sighting(book, &writer, Extent::Beginning).ok();
        }
        let mut state = self.state();
        let mut log = self.lasting.log();
        if is_there() {
            self.spare.keep_up(&log).ok();
        }
        let parts = parts_made(&state.measurements);
        let uncached = state.uncached + parts.saturating_sub(state.cached_parts);
        let is_behind = uncached > state.measurements.len() / CHAPTERS_PER_UNCACHED
            || log.uncached_bytes > MOST_UNCACHED_LOG_BYTES;
        if !is_behind || !is_there() {
            return;
        }
        let body = cache::encode(&state.measurements, &log.index);
        state.uncached = 0;
        state.cached_parts = parts;
        log.uncached_bytes = 0;
        drop(log);
        drop(state);
        body.and_then(|body| cache::store(book, &body));
    }
}

fn parts_made(measurements: &Measurements) -> usize {
    measurements.values().map(|measured| measured.parts_made()).sum()
}

impl State {
    fn refresh(&mut self, book: &BookHandle, log: &mut Log) -> Result<()> {
        self.catch_up(book, log);
        let scan = self.scan_folder(book)?;
        self.take_in(book, log, Arc::new(scan));
        Ok(())
    }

    fn scan_folder(&self, book: &BookHandle) -> Result<FolderScan> {
        let files = || {
            self.known
                .entries
                .iter()
                .filter(|entry| !entry.state.is_gone())
                .map(|entry| &entry.state.file[..])
                .collect()
        };
        FolderScan::of(book, &self.measurements, &files)
    }

    /// Brings `known` up to date with the contents and the log. Returns whether the table of contents is behind.
    fn catch_up(&mut self, book: &BookHandle, log: &mut Log) -> bool {
        let mut fault = log.catch_up().err().or(book.unmigrated.clone());
        let path = book.library.root.join(layout::contents(&book.name));
        let parse = |bytes: Vec<u8>| book.library.path(&path).and_then(|path| Contents::parse(&bytes, &path));
        let has_changed = self.contents.refresh(&path, parse);
        fault = fault.or(self.contents.value.as_ref().err().cloned());
        if has_changed || self.known_at != Some(log.generation) {
            let stored = self.contents.value.clone().ok().flatten();
            match Known::of(stored.as_deref(), log) {
                Ok(known) => {
                    self.known = known;
                    self.known_at = Some(log.generation);
                }
                Err(error) => {
                    self.known_at = None;
                    fault = fault.or(Some(error));
                }
            }
            self.toc = None;
        }
        self.fault = fault;
        self.toc.is_none()
    }

    fn keep_measurements(&mut self, scan: &FolderScan) {
        let mut found = 0;
        for (file, measured) in scan.measurements() {
            found += 1;
            if !self.measurements.get(file).is_some_and(|known| Arc::ptr_eq(known, measured)) {
                self.measurements.insert(file.clone(), measured.clone());
                self.uncached += 1;
            }
        }
        if found < self.measurements.len() {
            self.uncached += self.measurements.len() - found;
            self.measurements =
                scan.measurements().map(|(file, measured)| (file.clone(), measured.clone())).collect();
        }
    }

    fn take_in(&mut self, book: &BookHandle, log: &mut Log, scan: Arc<FolderScan>) {
        self.keep_measurements(&scan);
        let toc = match self.toc.take().filter(|_| scan == self.scan) {
            Some(toc) => toc,
            None => {
                let stored = self.contents.value.clone().ok().flatten();
                let Identified { toc, unlogged } =
                    identity::identify(book, log, &self.known, stored.as_deref(), &scan, &self.recent_toc);
                self.unlogged = unlogged;
                self.scan = scan;
                Arc::new(toc)
            }
        };
        self.files.refresh(book, log, &toc, self.earlier_toc.as_deref(), self.fault.clone());
        self.earlier_toc = Some(toc.clone());
        self.recent_toc = toc.clone();
        self.toc = Some(toc);
    }

    fn sighting(&self, log: &Log, extent: Extent) -> Sighting {
        let stored = self.contents.value.as_ref().ok().and_then(Option::as_deref);
        let others = [self.known.unlogged.clone(), self.files.unlogged()].concat();
        Sighting::of(&self.unlogged, others, self.toc.as_deref(), &self.scan, stored, log, extent)
    }
}
