//! Puts a book of format version 1 or 2 together as version 3: its contents, its records, and its past as a log.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use inkline_prose::measure::fingerprint::Fingerprint;

use super::old_history::{self, OldHistory, OldRevision};
use super::version_2::{self, OldBook};
use super::{dsh, version_1};
use crate::book::chapter_text::{self, ChapterText};
use crate::book::contents::{self, Contents, Entry, MARKS};
use crate::book::index::BookIndex;
use crate::book::own_file::OwnFile;
use crate::book::reconcile::{self, Evidence, FoundFile, KnownChapter, Presence};
use crate::book::scan::Found;
use crate::book::stored::TiedFile;
use crate::book::ties::Ties;
use crate::book::toc::{Chapter, Toc};
use crate::book::{copies, identity, layout, sighting, summary_print, view};
use crate::disk::batch::Batch;
use crate::disk::fields::Field;
use crate::disk::hash::Hash;
use crate::disk::write::Writer;
use crate::disk::{self, json, text};
use crate::error::During;
use crate::log::authorship::Authorship;
use crate::log::change::{Change, ChapterEdit, Edit, FileEdit, Purpose, Role};
use crate::log::index::Seen;
use crate::log::maker::{Actor, Maker};
use crate::log::rows::{self, Rows};
use crate::log::state::{ChapterState, Departure, FileState};
use crate::log::versions::Packer;
use crate::records::row_file::RowFile;
use crate::{BookHandle, Object, Result, limits};

struct Assembly<'a> {
    book: &'a BookHandle,
    /// In any order, with their times as they were.
    past: Vec<Change>,
    /// What the book has now.
    present: Vec<Edit>,
    packer: Packer,
    batch: Batch,
}

pub fn migrate(book: &BookHandle, writer: &Writer) -> Result<()> {
    let index = BookIndex::of(book)?;
    let scan = index.scan(book)?;
    let (files, _) = copies::set_apart(book, &scan.files);
    let mut old = version_2::read(book)?.unwrap_or_default();
    let mut texts = match_files(book, &mut old, &files);
    let mut histories = names_in(&book.path(old_history::folder)?)?;
    let owners = version_1::absorb(book, &mut old.entries, &histories)?;
    for orphan in histories.iter().filter(|name| !owners.contains_key(*name)) {
        if old.entries.iter().all(|entry| entry.id != *orphan) {
            old.entries.push(without_contents(orphan));
        }
    }
    let mut histories: HashMap<String, String> =
        histories.drain(..).map(|name| (owners.get(&name).unwrap_or(&name).clone(), name)).collect();
    let mut toc = Toc::of(old.entries.clone(), old.fields.clone());
    toc.unlisted.clone_from(&scan.unlisted);
    toc.require_whole()?;
    identity::give_ordinals(&mut toc, |_| true);

    let mut assembly = Assembly {
        book,
        past: Vec::new(),
        present: Vec::new(),
        packer: Packer::default(),
        batch: Batch::default(),
    };
    let mut entries: Vec<Entry> = toc.entries().cloned().collect();
    for entry in &mut entries {
        assembly.add_chapter(entry, histories.remove(&entry.id), texts.remove(&entry.id))?;
    }
    let fields = sighting::with_book_id(&old.fields, &book.name, &toc);
    assembly.present.extend(rows::edits_between(
        MARKS,
        &Rows::new(),
        &contents::marks_as_rows(entries.iter(), &fields),
    ));
    assembly.add_own_files(&toc)?;
    assembly.add_rules()?;
    assembly.keep_last_copies()?;
    let print_of = |chapter: &Chapter, summary: &Object| match old.rewritten_at.get(chapter.id()) {
        Some(rewritten_at) if Field::of(summary, "updatedAt").text() < *rewritten_at => {
            Some(summary_print::of_no_text())
        }
        _ => old.prints.get(chapter.id()).map(summary_print::spell),
    };
    dsh::add_to(book, &toc, &print_of, &mut assembly.batch)?;

    let Assembly { mut past, present, packer, mut batch, .. } = assembly;
    let log = index.log()?;
    let summary = "升级墨线时的样子".to_owned();
    past.sort_by_key(|change| change.at);
    past.push(Change {
        at: log.next_time(&Seen::new()),
        purpose: Purpose::Beginning,
        summary,
        items: present,
        ..Change::default()
    });
    let mut latest = 0;
    for change in &mut past {
        change.at = change.at.max(latest + 1);
        latest = change.at;
    }
    let contents = Contents::of(entries, fields, log.seen_with(&Seen::new(), latest));
    batch.write(book.path(layout::contents)?, contents.to_bytes())?;
    for folder in version_2::replaced_folders(&book.name).into_iter().chain([old_history::folder(&book.name)])
    {
        let path = book.library.path(folder)?;
        if path.exists() {
            batch.remove(path);
        }
    }
    sighting::add_housekeeping(book, &log, &mut batch)?;
    log.versions.store(packer, latest, &mut batch)?;
    log.append(&past, &mut batch);
    drop(log);
    batch.commit(writer)
}

/// A folder that cannot be listed is not an empty one.
fn names_in(folder: &Path) -> Result<Vec<String>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).during("读取", folder)? {
        names.extend(entry.during("读取", folder)?.file_name().into_string());
    }
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}

/// A chapter of which only the history is left.
fn without_contents(id: &str) -> Entry {
    let left = Some(Box::new(Departure { was: "找回的章".to_owned(), ..Departure::default() }));
    let state = ChapterState { file: "找回的章.md".to_owned(), left, ..ChapterState::default() };
    Entry { id: id.to_owned(), state, ..Entry::default() }
}

struct OldPrints<'p> {
    book: &'p BookHandle,
    old: &'p OldBook,
    files: &'p [&'p Found],
}

impl Evidence for OldPrints<'_> {
    fn earlier_bodies(&mut self, _: usize) -> Vec<Hash> {
        Vec::new()
    }

    fn chapter_print(&mut self, chapter: usize) -> Option<Fingerprint> {
        self.old.prints.get(&self.old.entries[chapter].id).cloned()
    }

    fn file_print(&mut self, file: usize) -> Option<Fingerprint> {
        let found = self.files[file];
        view::print(self.book, &found.file, found.measured.as_ref().ok()?).cloned()
    }
}

/// Returns the file that each chapter is now, by id. The entries keep their names, which the old records go by.
fn match_files(book: &BookHandle, old: &mut OldBook, files: &[&Found]) -> HashMap<String, String> {
    let mut known = Vec::new();
    for Entry { state, .. } in &old.entries {
        let presence = if state.is_gone() { Presence::Deleted } else { Presence::InBook };
        known.push(KnownChapter { file: &state.file, own: state.body, last_seen: state.body, presence });
    }
    let body = |found: &Found| Some(found.measured.as_ref().ok()?.body);
    let found: Vec<FoundFile> =
        files.iter().map(|found| FoundFile { file: &found.file, body: body(found) }).collect();
    let identities = reconcile::reconcile(&known, &found, &mut OldPrints { book, old, files }).identities;
    let has_no_ids = old.entries.is_empty();
    let mut texts = HashMap::new();
    for (found, identity) in files.iter().zip(identities) {
        if let Some(at) = identity {
            texts.insert(old.entries[at].id.clone(), found.file.clone());
        } else if has_no_ids {
            let state = ChapterState {
                file: found.file.clone(),
                body: body(found).unwrap_or_default(),
                ..ChapterState::default()
            };
            let id = contents::new_chapter_id(&state, |id| texts.contains_key(id));
            let print =
                found.measured.as_ref().ok().and_then(|measured| view::print(book, &found.file, measured));
            old.prints.extend(print.map(|print| (id.clone(), print.clone())));
            texts.insert(id.clone(), found.file.clone());
            old.entries.push(Entry { id, state, ..Entry::default() });
        }
    }
    texts
}

impl Assembly<'_> {
    /// `history` is the name of its folder of versions, and `file` the one that has its text now.
    fn add_chapter(
        &mut self,
        entry: &mut Entry,
        history: Option<String>,
        file: Option<String>,
    ) -> Result<()> {
        let mut last = None;
        let mut head = None;
        if let Some(name) = history {
            let folder = self.book.path(old_history::folder)?.join(name);
            let read = OldHistory::read(&folder);
            if read.as_ref().is_err_and(|error| error.code != crate::Code::Damaged) {
                return read.map(drop);
            }
            let files = names_in(&folder)?;
            let is_whole = read.as_ref().is_ok_and(|history| history.accounts_for(&folder, &files));
            let history = read.unwrap_or_default();
            last = self.add_history(entry, &folder, &history.revisions)?;
            head = history.head;
            if !is_whole {
                self.set_aside(&folder, &files, "有一章的旧版本不全读得出来")?;
            }
        }
        match file.and_then(|file| chapter_text::read(self.book, &file).ok()) {
            Some(text) => {
                entry.state.describe(&text.bytes, &text.text);
                self.keep(&text, last.as_ref().map(|(_, text)| text))?;
            }
            None => {
                if let Some((state, _)) = &last {
                    entry.state.hash = state.hash;
                    entry.state.body = state.body;
                }
            }
        }
        let before = last.map(|(state, _)| state);
        let is_same = before.as_ref().is_some_and(|before| before.body == entry.state.body);
        let writer = match head {
            Some((hash, by)) => Some(by).filter(|_| hash == entry.state.hash),
            None => Some(Actor::Model).filter(|_| before.is_none() && entry.state.is_model_written()),
        };
        if !entry.state.hash.is_none() {
            self.present.push(Edit::from(ChapterEdit {
                id: entry.id.clone(),
                role: if is_same { Role::Continued } else { Role::New },
                after: entry.state.clone(),
                writer: writer.map(Maker::from),
                saved_at: None,
                before,
            }));
        }
        Ok(())
    }

    /// Each version keeps its place, and so its id. Returns the last that was the chapter.
    fn add_history(
        &mut self,
        entry: &Entry,
        folder: &Path,
        revisions: &[OldRevision],
    ) -> Result<Option<(ChapterState, ChapterText)>> {
        let millis = |time: &str| time.parse::<jiff::Timestamp>().map_or(0, jiff::Timestamp::as_millisecond);
        let mut last: Option<(ChapterState, ChapterText)> = None;
        let mut replaced: Option<&OldRevision> = None;
        let mut at = 0;
        for revision in revisions {
            let mut after = ChapterState {
                hash: revision.hash,
                body: Hash::NONE,
                chars: revision.word_count,
                left: None,
                ..entry.state.clone()
            };
            after.authorship =
                Authorship::Whole(revision.model_written.unwrap_or(revision.by == Some(Actor::Model)));
            let text = revision.bytes(folder).and_then(|bytes| chapter_text::decode("", bytes).ok());
            if let Some(text) = &text {
                after.describe(&text.bytes, &text.text);
                self.keep(text, last.as_ref().map(|(_, text)| text))?;
            }
            let (summary, made_at) = match replaced {
                _ if revision.is_a_draft() => (&revision.note[..], millis(&revision.kept_at)),
                Some(earlier) if !earlier.note.is_empty() => {
                    (earlier.note.trim_end_matches("之前"), millis(&earlier.kept_at))
                }
                Some(_) => ("被别处的改动替换", millis(&revision.kept_at) - 1),
                None => ("最早留下的版本", millis(&revision.kept_at) - 1),
            };
            at = made_at.max(at + 1);
            let edit = ChapterEdit {
                id: entry.id.clone(),
                before: last.as_ref().map(|(state, _)| state.clone()),
                after: after.clone(),
                role: if revision.is_a_draft() { Role::Aside } else { Role::New },
                ..ChapterEdit::default()
            };
            let by = revision.by.map_or(Maker::Elsewhere, Maker::from);
            self.past.push(Change {
                at,
                by,
                purpose: Purpose::Beginning,
                summary: summary.to_owned(),
                items: vec![edit.into()],
                ..Change::default()
            });
            if !revision.is_a_draft() {
                replaced = Some(revision);
                last = Some((after, text.unwrap_or_else(|| ChapterText::of(String::new()))));
            }
        }
        Ok(last)
    }

    fn keep(&mut self, text: &ChapterText, earlier: Option<&ChapterText>) -> Result<()> {
        let base = earlier.and_then(|earlier| self.packer.as_base(&earlier.bytes));
        self.packer.add(&text.bytes, base).during("压缩", &self.book.folder)
    }

    /// The last good copy of a record may be the only one.
    fn keep_last_copies(&mut self) -> Result<()> {
        let folder = self.book.library.root.join(version_2::good_copy(&self.book.name, ""));
        let mut names = names_in(&folder)?;
        names.retain(|name| {
            dsh::FOLDERS.iter().any(|kept| kept.good_copy == name && !kept.path(self.book).exists())
        });
        if names.is_empty() {
            return Ok(());
        }
        self.set_aside(&folder, &names, "有资料文件不见了，它最后一份完好的副本")
    }

    /// What cannot be taken in is kept as it is.
    fn set_aside(&mut self, folder: &Path, files: &[String], why: &str) -> Result<()> {
        let name = format!("{}-{}", self.book.name, folder.file_name().unwrap_or_default().display());
        let kept = self.book.library.path(layout::damaged().join(name))?;
        for file in files {
            let path = folder.join(file);
            self.batch.write(kept.join(file), fs::read(&path).during("读取", &path)?)?;
        }
        self.book.library.warn(format!("《{}》{why}，原样留在了 {}。", self.book.name, kept.display()));
        Ok(())
    }

    /// Their numbers are those of `toc`, whatever has been renamed since.
    fn add_own_files(&mut self, toc: &Toc) -> Result<()> {
        let copies = self.book.path(version_2::planning_copies)?;
        let mut kept: Vec<(String, PathBuf)> = Vec::new();
        for name in names_in(&copies)? {
            kept.push((
                name.rsplit_once('-').map_or(&name[..], |(title, _)| title).to_owned(),
                copies.join(&name),
            ));
        }
        for file in OwnFile::all() {
            let path = file.path(self.book)?;
            let read = text::read_if_present(&path, limits::DATA_FILE_BYTES).ok().flatten();
            let Some(content) = read.and_then(|bytes| file.decode(bytes, &path).ok()) else {
                let name = if file == OwnFile::Baseline { "baseline" } else { file.name() };
                kept.push((
                    file.name().to_owned(),
                    self.book.library.root.join(version_2::good_copy(&self.book.name, name)),
                ));
                continue;
            };
            let tied = TiedFile { ties: Ties::of(file, &content.text, toc), content };
            for bytes in [&tied.content.bytes, &tied.ties.to_bytes()] {
                self.packer.add(bytes, None).during("压缩", &path)?;
            }
            self.present.push(Edit::File(FileEdit {
                name: file.name().into(),
                after: Some(tied.state()),
                ..FileEdit::default()
            }));
        }
        for (name, path) in kept {
            let Some(bytes) = text::read_if_present(&path, limits::DATA_FILE_BYTES)? else { continue };
            self.packer.add(&bytes, None).during("压缩", &path)?;
            let at =
                disk::millis(fs::metadata(&path).and_then(|file| file.modified()).during("读取", &path)?);
            let summary = format!("{name}先前留下的一份");
            let after = Some(FileState { hash: Hash::of(&bytes), ties: Hash::NONE });
            let items = vec![Edit::File(FileEdit { name, after, aside: true, ..FileEdit::default() })];
            self.past.push(Change { at, purpose: Purpose::Beginning, summary, items, ..Change::default() });
        }
        Ok(())
    }

    /// With the new version in it, an earlier release refuses the book instead of overlooking its locks.
    fn add_rules(&mut self) -> Result<()> {
        let path = self.book.path(layout::book_rules)?;
        let bytes = json::to_bytes(
            &version_2::read_or_good::<Object>(self.book, layout::book_rules, "book")?.unwrap_or_default(),
        );
        let mut file = RowFile::parse(&bytes, &path)?;
        file.fields.retain(|field, _| !version_1::MARK_FIELDS.contains(&field.as_str()));
        self.batch.write(path, file.to_bytes(Some(Seen::new())))
    }
}
