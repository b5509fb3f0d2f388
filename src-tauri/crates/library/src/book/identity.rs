//! The table of contents that a book has now, from what is known and the files found. It writes nothing.

use std::sync::Arc;

use foldhash::{HashMap, HashSet, HashSetExt};
use inkline_prose::measure::fingerprint::Fingerprint;
use inkline_prose::text::document::Document;

use super::chapter_file::ChapterFile;
use super::chapter_text;
use super::contents::{self, Contents, Entry};
use super::handle::BookHandle;
use super::known::{self, Known};
use super::measured::Measured;
use super::reconcile::{self, Evidence, FoundFile, KnownChapter, Presence};
use super::scan::{self, FolderScan, Found};
use super::toc::Toc;
use super::{copies, first_order, view};
use crate::disk;
use crate::disk::hash::Hash;
use crate::log::authorship::Authorship;
use crate::log::change::{ChapterEdit, Role};
use crate::log::index::{CHAPTER, Step};
use crate::log::maker::Maker;
use crate::log::reader::Log;
use crate::log::state::{ChapterState, Departure, Leaving, title_in};

pub struct Identified {
    pub toc: Toc,
    /// What has changed elsewhere, and has yet to be logged.
    pub unlogged: Vec<ChapterEdit>,
}

struct Reading<'r> {
    book: &'r BookHandle,
    log: &'r mut Log,
    known: &'r [Arc<Entry>],
    /// What the contents say of each chapter, by id.
    stored: HashMap<&'r str, &'r ChapterState>,
    files: &'r [&'r Found],
    /// The body that Inkline last wrote in each chapter.
    written: HashSet<Hash>,
}

/// `recent` is any recent table of contents. It only saves work.
pub(super) fn identify(
    book: &BookHandle,
    log: &mut Log,
    known: &Known,
    stored: Option<&Contents>,
    scan: &FolderScan,
    recent: &Toc,
) -> Identified {
    let (mut files, copies) = copies::set_apart(book, &scan.files);
    let drafts = copies::take_drafts(book, &mut files);
    let unknown = in_unlisted_folders(known, scan);
    files.extend(&unknown);
    let stored =
        stored.into_iter().flat_map(Contents::all).map(|entry| (&entry.id[..], &entry.state)).collect();
    let last_writes = known.entries.iter().filter_map(|entry| log.index.last_write(&entry.id));
    let written = last_writes.filter(|step| !step.is_gone).map(|step| step.body).collect();
    let mut reading = Reading { book, log, known: &known.entries, stored, files: &files, written };
    let reconciled = reading.reconcile();

    let mut ids: HashSet<String> = HashSet::new();
    let mut entries = Vec::with_capacity(files.len());
    let mut is_found = vec![false; known.entries.len()];
    for (file, identity) in files.iter().zip(&reconciled.identities) {
        let mut entry = identity.map(|at| known.entries[at].clone()).unwrap_or_default();
        if !is_as_found(&entry.state, file) {
            reading.refresh(Arc::make_mut(&mut entry), file);
        }
        if let Some(at) = *identity {
            is_found[at] = true;
        } else {
            if ids.is_empty() {
                ids.extend(known.entries.iter().map(|entry| entry.id.clone()));
            }
            Arc::make_mut(&mut entry).id = contents::new_chapter_id(&entry.state, |id| ids.contains(id));
            ids.insert(entry.id.clone());
        }
        entries.push(entry);
    }
    let mut earlier = None;
    for (at, entry) in known.entries.iter().enumerate().filter(|(at, _)| !is_found[*at]) {
        let mut entry = entry.clone();
        if !entry.state.is_gone() {
            let earlier =
                earlier.get_or_insert_with(|| recent.with(known.entries.clone(), Default::default()));
            let rivals = reconciled.unsure.get(&at).into_iter().flatten();
            let heirs = rivals.map(|&file| entries[file].id.clone()).collect();
            let merged = reading.merged_again(&entry, &entries[..files.len()]);
            let left = merged.unwrap_or_else(|| reading.departure(&entry, earlier, heirs));
            Arc::make_mut(&mut entry).state.left = Some(Box::new(left));
        }
        // The log that shows it to be a duplicate may arrive long after it has gone.
        if let Some(original) = reading.original_of(&entry, &entries[..files.len()])
            && let Some(left) = &mut Arc::make_mut(&mut entry).state.left
        {
            left.how = Leaving::Duplicate;
            left.heirs = vec![original];
        }
        entries.push(entry);
    }
    pass_marks_on(&mut entries);
    if known.entries.is_empty() {
        first_order::pin_as_listed(book, &mut entries);
    }

    let mut toc = recent.with(entries, known.fields.clone());
    let before: HashMap<&str, &ChapterState> =
        known.entries.iter().map(|entry| (&entry.id[..], &entry.state)).collect();
    give_ordinals(&mut toc, |id| !before.contains_key(id));
    for found in &files {
        let at = toc.position_of_file(&found.file).expect("each file is a chapter");
        toc.chapters[at].measured = scan::within_bounds(book, &toc.chapters[at], found);
        toc.chapters[at].copies = copies::beside(&copies, found);
        toc.chapters[at].drafts = copies::beside(&drafts, found);
    }
    toc.unlisted.clone_from(&scan.unlisted);
    let unlogged = unlogged(&toc, &before, log);
    Identified { toc, unlogged }
}

fn is_as_found(state: &ChapterState, found: &Found) -> bool {
    let has_its_text = found.measured.as_ref().is_ok_and(|measured| measured.hash == state.hash);
    has_its_text && state.file == found.file && !state.is_gone()
}

/// They stay in the book, as files that cannot be read.
fn in_unlisted_folders(known: &Known, scan: &FolderScan) -> Vec<Found> {
    let mut unknown = Vec::new();
    for (folder, error) in &scan.unlisted {
        let within = known
            .entries
            .iter()
            .filter(|entry| !entry.state.is_gone() && entry.state.file.starts_with(&format!("{folder}/")));
        let unseen = within.filter(|entry| scan.files.iter().all(|found| found.file != entry.state.file));
        unknown.extend(
            unseen.map(|entry| Found { file: entry.state.file.clone(), measured: Err(error.clone()) }),
        );
    }
    unknown
}

impl Reading<'_> {
    fn reconcile(&mut self) -> reconcile::Reconciled {
        let (known, files) = (self.known, self.files);
        let mut chapters = Vec::with_capacity(known.len());
        for Entry { id, state, .. } in known.iter().map(Arc::as_ref) {
            let presence = match state.how_it_left() {
                None => Presence::InBook,
                Some(Leaving::Vanished | Leaving::Unsure) => Presence::Vanished,
                // These were judged before the log that tells of them had arrived.
                Some(Leaving::Duplicate) if self.has_had_its_own(id, state) => Presence::Vanished,
                Some(Leaving::Deleted | Leaving::Merged) if self.was_put_back(id) => Presence::Vanished,
                Some(Leaving::Deleted | Leaving::Merged | Leaving::Duplicate) => Presence::Deleted,
            };
            let own = known::own_text(id, state, self.log).map(|(body, _)| body);
            let own = own.filter(|&body| !self.has_passed_on(id, body)).unwrap_or(Hash::NONE);
            chapters.push(KnownChapter { file: &state.file, own, last_seen: state.body, presence });
        }
        let describe = |found: &'_ &Found| found.measured.as_ref().ok().map(|measured| measured.body);
        let found: Vec<FoundFile> =
            files.iter().map(|found| FoundFile { file: &found.file, body: describe(found) }).collect();
        reconcile::reconcile(&chapters, &found, self)
    }

    /// Whether Inkline took that text out of the chapter and wrote it in another, as a merge may.
    fn has_passed_on(&self, id: &str, body: Hash) -> bool {
        let has_lost_it = |write: &Step| write.is_gone || write.body != body;
        self.written.contains(&body) && self.log.index.last_write(id).is_some_and(has_lost_it)
    }

    fn stored_state(&self, id: &str) -> Option<&ChapterState> {
        self.stored.get(id).copied()
    }

    fn version(&mut self, hash: Hash) -> Option<String> {
        Some(chapter_text::decode("", self.log.versions.read(hash).ok()?).ok()?.text)
    }

    /// Makes the entry say what its file now is.
    fn refresh(&mut self, entry: &mut Entry, found: &Found) {
        let was_known = !entry.id.is_empty();
        if let Some(measured) =
            found.measured.as_ref().ok().filter(|measured| measured.hash != entry.state.hash)
        {
            if was_known && measured.body != entry.state.body {
                entry.state.authorship = self.authorship(entry, found, measured);
            }
            let state = &mut entry.state;
            state.titled_by_heading |= was_known && title_in(&measured.heading) != state.heading;
            state.set_heading(&measured.heading);
            state.hash = measured.hash;
            state.body = measured.body;
            state.chars = measured.measures.chars;
        }
        let state = &mut entry.state;
        if state.file != found.file {
            let title = |file: &str| ChapterFile::named(file).map(|name| name.title);
            state.titled_by_heading = state.titled_by_heading && title(&state.file) == title(&found.file);
            state.file.clone_from(&found.file);
        }
        state.left = None;
    }

    /// What was added elsewhere counts as the author's.
    fn authorship(&mut self, entry: &Entry, found: &Found, measured: &Measured) -> Authorship {
        if let Some(authorship) = known::authorship_of(&entry.id, measured.body, self.log) {
            return authorship;
        } else if let Some(stored) =
            self.stored_state(&entry.id).filter(|stored| stored.body == measured.body)
        {
            return stored.authorship.clone();
        }
        // An editor may empty a file before it writes it.
        let own = known::own_text(&entry.id, &entry.state, self.log).filter(|_| entry.state.body.is_none());
        let (earlier, hash) = match own {
            Some((body, hash)) => (known::authorship_of(&entry.id, body, self.log).unwrap_or_default(), hash),
            None => (entry.state.authorship.clone(), entry.state.hash),
        };
        if earlier.is_the_authors() {
            return earlier;
        }
        match self.version(hash).zip(chapter_text::read(self.book, &found.file).ok()) {
            Some((old, new)) => {
                Authorship::carried(&[(&old, &earlier)], &new.text, &found.file, Maker::Elsewhere)
            }
            None => earlier,
        }
    }

    fn departure(&mut self, entry: &Entry, earlier: &Toc, rivals: Vec<String>) -> Departure {
        if let Some(told) = known::told_departure(&entry.id, self.log) {
            return *told;
        }
        // Another device may have seen it go before its file went here.
        let own = self.log.index.trail(CHAPTER, &entry.id).iter().rfind(|step| step.is_own_state()).copied();
        if let Some(seen) = own.and_then(|own| self.log.state(&own)?.left) {
            return *seen;
        }
        let how = if rivals.is_empty() { Leaving::Vanished } else { Leaving::Unsure };
        Departure { how, heirs: rivals, ..departure_from(earlier, &entry.id) }
    }

    /// A merged chapter comes back and goes again as git checks out the commits on either side of the merge, or
    /// seems to while a sync renames the chapter that has its text now.
    fn merged_again(&mut self, entry: &Entry, present: &[Arc<Entry>]) -> Option<Departure> {
        let merge = *self.log.index.last_write(&entry.id)?;
        let left = self.log.state(&merge)?.left.filter(|left| left.how == Leaving::Merged)?;
        let is_its_text =
            |step: &Step| step.is_write() && step.at >= merge.at && step.body == entry.state.body;
        let had_its_heirs_text =
            left.heirs.iter().any(|heir| self.log.index.trail(CHAPTER, heir).iter().any(is_its_text));
        if had_its_heirs_text || self.has_passed_on(&entry.id, entry.state.body) {
            return Some(*left);
        }
        let heir = present.iter().find(|other| left.heirs.contains(&other.id))?;
        let merged = self.log.index.trail(CHAPTER, &heir.id).iter().find(|step| step.line == merge.line)?;
        Some(*left).filter(|_| merged.body == heir.state.body)
    }

    fn was_put_back(&self, id: &str) -> bool {
        self.log.index.last_write(id).is_some_and(|write| !write.is_gone)
    }

    fn has_had_its_own(&self, id: &str, state: &ChapterState) -> bool {
        self.log.index.last_write(id).is_some() || known::own_text(id, state, self.log).is_some()
    }

    /// The chapter that a lost one was only ever a second sight of: it had that one's text, or its empty file.
    fn original_of(&self, entry: &Entry, present: &[Arc<Entry>]) -> Option<String> {
        let Entry { id, state, .. } = entry;
        let is_lost = matches!(state.how_it_left(), Some(Leaving::Vanished | Leaving::Unsure));
        if !is_lost || self.has_had_its_own(id, state) {
            return None;
        }
        let trail = self.log.index.trail(CHAPTER, id);
        if let Some(first) = trail.first().filter(|first| !first.body.is_none()) {
            return self.log.index.first_holder(first.body).map(str::to_owned);
        }
        let is_leaving_now = trail.last().is_some_and(|step| !step.is_gone);
        let holder =
            present.iter().find(|other| other.state.file == state.file && other.state.body.is_none());
        holder.filter(|_| is_leaving_now).map(|holder| holder.id.clone())
    }
}

impl Evidence for Reading<'_> {
    fn earlier_bodies(&mut self, chapter: usize) -> Vec<Hash> {
        let id = &self.known[chapter].id;
        let trail = self.log.index.trail(CHAPTER, id);
        let own = trail.iter().rev().filter(|step| step.is_unborrowed_state());
        let stored = self
            .stored_state(id)
            .map(|state| state.body)
            .filter(|body| trail.iter().all(|step| step.body != *body));
        let bodies = stored.into_iter().chain(own.map(|step| step.body));
        bodies.filter(|&body| !self.has_passed_on(id, body)).collect()
    }

    fn names_while_empty(&mut self, chapter: usize) -> Vec<(String, i64)> {
        known::names_while_empty(&self.known[chapter].id, self.log)
    }

    fn chapter_print(&mut self, chapter: usize) -> Option<Fingerprint> {
        let Entry { id, state, .. } = &*self.known[chapter];
        let hash = known::own_text(id, state, self.log).map_or(state.hash, |(_, hash)| hash);
        Some(Fingerprint::of(&Document::parse(&self.version(hash)?)))
    }

    fn file_print(&mut self, file: usize) -> Option<Fingerprint> {
        let found = self.files[file];
        view::print(self.book, &found.file, found.measured.as_ref().ok()?).cloned()
    }
}

/// Where a chapter of `toc` stands, for when it leaves.
pub fn departure_from(toc: &Toc, id: &str) -> Departure {
    let at = toc.position_of_id(id).expect("it is in the book");
    let id_at = |at: Option<usize>| Some(toc.chapters.get(at?)?.id().to_owned());
    let previous = id_at(at.checked_sub(1));
    let stood_between = |left: &Departure| {
        left.before.as_deref() == Some(id)
            && toc.nearest(&left.after, |left| &left.after).map(|chapter| chapter.id()) == previous.as_deref()
    };
    let between = toc.gone.iter().find(|(_, gone)| gone.state.left.as_deref().is_some_and(stood_between));
    Departure {
        at: disk::now(),
        was: toc.chapters[at].key().to_owned(),
        after_gone: between.map(|(_, gone)| gone.id.clone()),
        after: previous,
        before: id_at(Some(at + 1)),
        volume: toc.chapters[at].volume.clone(),
        ..Departure::default()
    }
}

/// Where identity is unclear, a lock or a published mark stays on.
fn pass_marks_on(entries: &mut [Arc<Entry>]) {
    for at in 0..entries.len() {
        let is_unclear = |left: &&Departure| matches!(left.how, Leaving::Unsure | Leaving::Duplicate);
        let Some(heirs) = entries[at].state.left.as_deref().filter(is_unclear).map(|left| left.heirs.clone())
        else {
            continue;
        };
        let marks = entries[at].marks.clone();
        entries
            .iter_mut()
            .filter(|entry| heirs.contains(&entry.id))
            .for_each(|heir| Arc::make_mut(heir).marks.inherit(&marks));
        let marks = &mut Arc::make_mut(&mut entries[at]).marks;
        marks.locked = false;
        marks.published = false;
    }
}

/// A newcomer beyond the last chapter is the one that was planned for its number.
pub fn give_ordinals(toc: &mut Toc, is_new: impl Fn(&str) -> bool) {
    let earlier = toc.chapters.iter().filter(|chapter| !is_new(chapter.id()));
    let highest = earlier.filter_map(|chapter| chapter.number).max().unwrap_or(0);
    let last = toc.last_ordinal();
    for chapter in toc.chapters.iter_mut().filter(|chapter| chapter.number > Some(highest)) {
        Arc::make_mut(&mut chapter.entry).state.ordinal =
            chapter.number.map(|number| last + number - highest);
    }
}

fn unlogged(toc: &Toc, before: &HashMap<&str, &ChapterState>, log: &Log) -> Vec<ChapterEdit> {
    let mut edits = Vec::new();
    for Entry { id, state, .. } in toc.entries() {
        let is_logged = !log.index.trail(CHAPTER, id).is_empty();
        let before = before.get(&id[..]).copied();
        let lacks_text = !state.is_gone() && log.is_news(CHAPTER, id, state.hash);
        let is_unchanged = before.is_some_and(|before| before.is_same_as(state));
        if is_unchanged && !lacks_text {
            continue;
        }
        let measured = toc.chapter(id).and_then(|chapter| chapter.measured.as_ref().ok());
        edits.push(ChapterEdit {
            id: id.clone(),
            role: if is_logged && !lacks_text { Role::Continued } else { Role::New },
            before: before.filter(|_| is_logged || !is_unchanged).cloned(),
            after: state.clone(),
            saved_at: measured.map(|measured| disk::millis(measured.stamp.modified)),
            writer: None,
        });
    }
    edits
}
