//! Turns a transaction into one change in the log, and one batch that writes the files and that change together.

use super::chapter_text;
use super::contents::{self, Contents, Entry, MARKS};
use super::copies;
use super::index::Written;
use super::known::Known;
use super::layout;
use super::own_file::OwnFile;
use super::permission::require_permitted;
use super::sighting::{self, Extent};
use super::stored::{RowSource, TiedFile};
use super::toc::{Chapter, Toc};
use super::transaction::{Retyped, Transaction};
use super::view::Book;
use crate::disk::batch::Batch;
use crate::disk::hash::Hash;
use crate::disk::write::require_writable;
use crate::log::change::{Change, ChapterEdit, Edit, FileEdit, LineupChange, Purpose, Role};
use crate::log::reader::Log;
use crate::log::rows;
use crate::log::versions::Packer;
use crate::{Object, Result};

/// A change that is being put together.
struct Draft<'d> {
    transaction: &'d Transaction,
    toc: &'d Toc,
    /// Some chapter leaves the book, or takes another number.
    displaces: bool,
    log: &'d mut Log,
    at: i64,
    items: Vec<Edit>,
    batch: Batch,
    packer: Packer,
    removed_files: Vec<String>,
    written_files: Vec<String>,
}

impl Transaction {
    /// Fails where committing would be refused at the outset, and changes nothing.
    pub fn check(mut self) -> Result<()> {
        self.prepare(Purpose::Edit, String::new())?.map_or(Ok(()), |(batch, _)| batch.check())
    }

    /// Returns the book afterwards. If nothing differs, nothing is written.
    pub fn commit(mut self, purpose: Purpose, summary: impl Into<String>) -> Result<Book> {
        if self.changes_a_chapter() {
            self.index.log_sighting(&self.before, &self.writer, Extent::Beginning)?;
        }
        let Some((batch, written)) = self.prepare(purpose, summary.into())? else { return Ok(self.before) };
        batch.commit_and(&self.writer, || self.index.after(&self.before, written))
    }

    fn prepare(&mut self, purpose: Purpose, summary: String) -> Result<Option<(Batch, Written)>> {
        let toc = self.toc();
        let lineup = Some(toc.lineup()).filter(|lineup| *lineup != self.before.toc.lineup());
        if lineup.is_some() {
            self.before.toc.require_whole()?;
        }
        require_permitted(&self.before, &toc, &summary)?;
        let is_displaced =
            |chapter: &Chapter| toc.chapter(chapter.id()).is_none_or(|now| now.key() != chapter.key());
        let displaces = self.before.chapters().iter().any(is_displaced);
        self.fasten_rows(lineup.is_some(), displaces);
        let contents_seen = self.index.contents_seen();
        let contents_agree = self.index.contents_agree_with(&toc);
        let batch = std::mem::take(&mut self.batch);
        let book = &self.before;
        let mut log = book.log();
        let mut floor = contents_seen.clone().unwrap_or_default();
        for (device, at) in self.tables.values().flat_map(|file| file.seen.iter().flatten()) {
            floor.entry(device.clone()).and_modify(|latest| *latest = *at.max(latest)).or_insert(*at);
        }
        let mut draft = Draft {
            at: log.next_time(&floor),
            transaction: self,
            toc: &toc,
            displaces,
            log: &mut log,
            items: Vec::new(),
            batch,
            packer: Packer::default(),
            removed_files: Vec::new(),
            written_files: Vec::new(),
        };
        toc.entries().try_for_each(|entry| draft.add_chapter(entry))?;
        // Typing is saved at every pause, and the log has all that the contents would.
        let is_typing = |edit: &Edit| matches!(edit, Edit::Chapter(edit) if edit.role == Role::Continued && !edit.after.is_gone());
        let rewrites_contents = !contents_agree || !draft.items.iter().all(is_typing);
        let has_chapters = toc.entries().next().is_some();
        let fields = if has_chapters {
            sighting::with_book_id(&toc.fields, &book.name, &toc)
        } else {
            toc.fields.clone()
        };
        let marks_before = contents::marks_as_rows(book.toc.entries(), &book.toc.fields);
        draft.items.extend(rows::edits_between(
            MARKS,
            &marks_before,
            &contents::marks_as_rows(toc.entries(), &fields),
        ));
        RowSource::all().try_for_each(|source| draft.add_rows(source))?;
        OwnFile::all().try_for_each(|file| draft.add_file(file))?;
        for (edit, texts) in &self.asides {
            for bytes in texts {
                draft.log.versions.keep(bytes, Hash::NONE, &mut draft.packer)?;
            }
            draft.items.push(edit.clone());
        }
        let Draft { at, items, mut batch, packer, removed_files, written_files, .. } = draft;
        if items.is_empty() && batch.is_empty() {
            return Ok(None);
        }
        let mut stored_contents = None;
        if rewrites_contents {
            let seen = log.seen_with(&contents_seen.unwrap_or_default(), at);
            let contents = Contents::of(toc.shared_entries(), fields.clone(), seen);
            let bytes = contents.to_bytes();
            batch.write(book.path(layout::contents)?, bytes.clone())?;
            stored_contents = Some((bytes, contents));
        }
        sighting::add_housekeeping(book, &log, &mut batch)?;
        log.versions.store(packer, at, &mut batch)?;
        let change = Change {
            at,
            by: book.library.actor.into(),
            client: book.library.client.clone(),
            undoes: self.undoes,
            undoes_part: self.undoes_part.clone(),
            lineup: lineup.map(|outcome| LineupChange { outcome, moved: self.moved.clone() }),
            purpose,
            summary,
            items,
        };
        if !change.items.is_empty() {
            log.append(&[change], &mut batch);
        }
        let known = Known { entries: toc.shared_entries(), fields, unlogged: Vec::new() };
        Ok(Some((batch, Written { contents: stored_contents, known, toc, removed_files, written_files })))
    }

    /// A chapter that was named by hand, or before it was written, is tied before the numbers change.
    fn fasten_rows(&mut self, lineup_changes: bool, displaces: bool) {
        let toc = self.before.toc.clone();
        for source in RowSource::all() {
            let RowSource::Record(kind) = source else { continue };
            let stored = self.before.stored.rows(source).ok().filter(|_| lineup_changes);
            let Some(file) = self.tables.get(&source).or(stored) else { continue };
            let fastened = |(at, row)| Some((at, toc.fastened(kind, row, displaces)?));
            let changed: Vec<(usize, Object)> = file.rows.iter().enumerate().filter_map(fastened).collect();
            if !changed.is_empty()
                && let Ok(file) = self.rows(source)
            {
                changed.into_iter().for_each(|(at, row)| file.rows[at] = row);
            }
        }
    }
}

impl Draft<'_> {
    fn add_chapter(&mut self, entry: &Entry) -> Result<()> {
        let book = &self.transaction.before;
        let before = book.toc.entry(&entry.id).map(|(_, before)| before);
        let present = book.toc.chapter(&entry.id);
        if before.is_some_and(|before| before.state.is_same_as(&entry.state)) {
            return Ok(());
        }
        let retyped = self.transaction.texts.get(&entry.id);
        if let Some(Retyped { old, new, .. }) = retyped {
            let earlier = before.map(|before| before.state.hash).unwrap_or_default();
            // It may have been saved elsewhere since the look.
            if let Some(old) = old.as_ref().filter(|old| Hash::of(&old.bytes) != earlier) {
                self.log.versions.keep(&old.bytes, earlier, &mut self.packer)?;
            }
            self.log.versions.keep(&new.bytes, earlier, &mut self.packer)?;
        }
        self.place(present, entry, retyped)?;
        self.items.push(Edit::from(ChapterEdit {
            id: entry.id.clone(),
            before: before.map(|before| before.state.clone()),
            after: entry.state.clone(),
            role: retyped.map_or(Role::Continued, |retyped| retyped.role),
            writer: retyped.and_then(|retyped| retyped.writer),
            saved_at: None,
        }));
        Ok(())
    }

    /// Adds the steps that give a chapter its file.
    fn place(&mut self, present: Option<&Chapter>, entry: &Entry, retyped: Option<&Retyped>) -> Result<()> {
        let book = &self.transaction.before;
        let file = &entry.state.file;
        self.removed_files.extend(present.iter().flat_map(|chapter| chapter.files()).map(str::to_owned));
        if entry.state.is_gone() {
            return Ok(());
        }
        chapter_text::path(book, file)?;
        self.written_files.push(file.clone());
        let Some(chapter) = present else {
            self.batch.create(
                book.folder.join(file),
                retyped.map(|retyped| retyped.new.bytes.clone()).unwrap_or_default(),
            );
            return Ok(());
        };
        let from = book.folder.join(chapter.file());
        if let Some(Retyped { old: Some(old), new, .. }) = retyped {
            chapter_text::path(book, chapter.file())?;
            self.batch.replace(&from, old.bytes.clone(), new.bytes.clone());
        }
        self.batch.relocate(from, book.folder.join(file));
        for (copy, renamed) in copies::renamed(chapter, file) {
            self.batch.relocate(book.folder.join(copy), book.folder.join(&renamed));
            self.written_files.push(renamed);
        }
        Ok(())
    }

    fn add_rows(&mut self, source: RowSource) -> Result<()> {
        let Some(after) = self.transaction.tables.get(&source) else { return Ok(()) };
        let book = &self.transaction.before;
        let before = book.stored.rows(source)?;
        let edits = rows::edits_between(source.name(), &source.keyed(before), &source.keyed(after));
        if edits.is_empty() {
            return Ok(());
        }
        self.items.extend(edits);
        let seen = self.log.seen_with(&before.seen.clone().unwrap_or_default(), self.at);
        self.batch.write(book.library.path(source.place(&book.name))?, after.to_bytes(Some(seen)))
    }

    fn add_file(&mut self, file: OwnFile) -> Result<()> {
        let book = &self.transaction.before;
        let wanted = self.transaction.files.get(&file);
        let before = match book.stored.file(file) {
            // Its ties are in the log, and hold once it can be read again.
            Err(_) if wanted.is_none() => return Ok(()),
            before => before?,
        };
        let tied = wanted.map_or(before, Option::as_ref);
        let followed = tied.and_then(|tied| match self.displaces {
            true => tied.settled(&book.toc).followed(file, self.toc),
            false => tied.followed(file, self.toc),
        });
        // The device that moved the chapters has rewritten it, and that version may still be on its way.
        let is_anothers_to_rewrite = |followed: &TiedFile| {
            self.log.is_shared()
                && tied.is_some_and(|tied| tied.shown(file, &book.toc) == followed.content.text)
        };
        if wanted.is_none() && followed.as_ref().is_none_or(is_anothers_to_rewrite) {
            return Ok(());
        }
        let after = followed.as_ref().or(tied);
        let [old_state, new_state] = [before, after].map(|tied| tied.map(|tied| tied.state()));
        let path = file.path(book)?;
        // One that is read-only goes on being shown with today's numbers.
        if old_state == new_state || wanted.is_none() && require_writable(&path).is_err() {
            return Ok(());
        }
        match (before, after) {
            (Some(old), Some(new)) => {
                self.batch.replace(&path, old.content.bytes.clone(), new.content.bytes.clone())
            }
            (None, Some(new)) => self.batch.create(path, new.content.bytes.clone()),
            (_, None) => self.batch.remove(path),
        }
        if let Some(after) = after {
            after.keep(old_state.unwrap_or_default(), self.log, &mut self.packer)?;
        }
        let follows = wanted.is_none();
        self.items.push(Edit::File(FileEdit {
            name: file.name().into(),
            before: old_state,
            after: new_state,
            follows,
            aside: false,
        }));
        Ok(())
    }
}
