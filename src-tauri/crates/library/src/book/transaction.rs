//! The one way to change a book: take its lock, look once, say what is to be, and commit once.
//!
//! Committing works out the change from the difference, so nothing can be written and left out of the log.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use inkline_prose::text::document::Document;

use super::chapter_text;
use super::contents::{self, Entry};
use super::handle::BookHandle;
use super::identity;
use super::index::BookIndex;
use super::own_file::{FileText, OwnFile};
use super::references::{Anchor, Target};
use super::stored::{RowSource, TiedFile};
use super::ties::Ties;
use super::toc::{Chapter, Toc};
use super::trash::{self, Discard, TrashedChapter};
use super::view::Book;
use crate::Result;
use crate::book::chapter_text::ChapterText;
use crate::disk::batch::Batch;
use crate::disk::hash::Hash;
use crate::disk::text::require_text;
use crate::disk::write::Writer;
use crate::log::authorship::Authorship;
use crate::log::change::{ChapterEdit, Edit, FileEdit, Neighbours, PartUndone, Role};
use crate::log::maker::Maker;
use crate::log::state::{self, ChapterState, Departure, FileState, Leaving};
use crate::records::row_file::RowFile;

/// The kind under which the log has the book's name.
pub(crate) const NAME: &str = "name";

pub(crate) struct Transaction {
    pub(super) before: Book,
    pub(super) index: Arc<BookIndex>,
    pub(super) writer: Writer,
    /// Those of `before` in their order, and then the new, whose positions `added` has by id.
    entries: Vec<Arc<Entry>>,
    added: HashMap<String, usize>,
    /// Ids of the new chapters that may be ones that were planned.
    planned: HashSet<String>,
    pub(super) texts: HashMap<String, Retyped>,
    pub(super) tables: HashMap<RowSource, RowFile>,
    /// `None` for one that is to go.
    pub(super) files: HashMap<OwnFile, Option<TiedFile>>,
    /// What is logged as it is given, each with the texts that it names.
    pub(super) asides: Vec<(Edit, Vec<Vec<u8>>)>,
    /// For files that are no items of the book.
    pub batch: Batch,
    pub moved: Option<Neighbours>,
    pub undoes: Option<i64>,
    pub undoes_part: Option<PartUndone>,
}

pub(super) struct Retyped {
    /// Absent for a chapter that has no file yet.
    pub old: Option<ChapterText>,
    pub new: ChapterText,
    pub role: Role,
    pub writer: Option<Maker>,
}

/// Whose words a chapter's new text is. By default what it adds is the actor's, and the rest stays whose it was.
#[derive(Clone, Default)]
pub(crate) struct Provenance {
    pub authorship: Option<Authorship>,
    pub writer: Option<Maker>,
    pub role: Role,
}

impl Transaction {
    /// Returns the book as it is under the lock, against which references are to be resolved.
    pub fn begin(book: &BookHandle) -> Result<(Book, Transaction)> {
        let index = BookIndex::of(book)?;
        let writer = book.writer()?;
        let before = index.look_under_lock(book, &writer)?;
        let transaction = Transaction {
            entries: before.toc.shared_entries(),
            added: HashMap::new(),
            before: before.clone(),
            index,
            writer,
            planned: HashSet::new(),
            texts: HashMap::new(),
            tables: HashMap::new(),
            files: HashMap::new(),
            asides: Vec::new(),
            batch: Batch::default(),
            moved: None,
            undoes: None,
            undoes_part: None,
        };
        Ok((before, transaction))
    }

    /// The lock, for work on the book's files as a whole. Nothing is committed.
    pub fn into_writer(self) -> Writer {
        self.writer
    }

    fn position(&self, id: &str) -> Option<usize> {
        self.before.toc.position_of_entry(id).or_else(|| self.added.get(id).copied())
    }

    /// Whether any chapter that was in the book is no longer as it was.
    pub(super) fn changes_a_chapter(&self) -> bool {
        let is_changed = |(chapter, entry): (&Chapter, &Arc<Entry>)| {
            !Arc::ptr_eq(&chapter.entry, entry) && chapter.entry != *entry
        };
        self.before.chapters().iter().zip(&self.entries).any(is_changed)
    }

    pub fn entry(&self, id: &str) -> &Entry {
        &self.entries[self.position(id).expect("the book has it")]
    }

    /// Giving it another `file` renames the chapter.
    pub fn entry_mut(&mut self, id: &str) -> &mut Entry {
        let at = self.position(id).expect("the book has it");
        Arc::make_mut(&mut self.entries[at])
    }

    /// The table of contents as it would be if this were committed now. Its chapters have no measurements.
    pub fn toc(&self) -> Toc {
        let mut toc = self.before.toc.with(self.entries.clone(), self.before.toc.fields.clone());
        if !self.planned.is_empty() {
            identity::give_ordinals(&mut toc, |id| self.planned.contains(id));
        }
        toc
    }

    /// With what this has done to it so far.
    pub fn text(&self, id: &str) -> Result<ChapterText> {
        match (self.texts.get(id), self.before.toc.chapter(id)) {
            (Some(retyped), _) => Ok(retyped.new.clone()),
            (None, chapter) => chapter_text::read(
                &self.before,
                chapter.map_or(&self.entry(id).state.file[..], Chapter::file),
            ),
        }
    }

    /// `None` unless this has given it one.
    pub fn new_text(&self, id: &str) -> Option<&ChapterText> {
        Some(&self.texts.get(id)?.new)
    }

    /// Returns its id.
    pub fn add_chapter(&mut self, file: &str, text: ChapterText, provenance: Provenance) -> String {
        let mut entry = Entry::default();
        entry.state.file = file.to_owned();
        entry.marks.volume = Document::volume_of(&text.text).map(state::short);
        let by = provenance.writer.unwrap_or(self.before.library.actor.into());
        entry.state.authorship =
            provenance.authorship.unwrap_or_else(|| Authorship::carried(&[], &text.text, file, by));
        entry.state.describe(&text.bytes, &text.text);
        entry.id = contents::new_chapter_id(&entry.state, |id| self.position(id).is_some());
        let id = entry.id.clone();
        self.added.insert(id.clone(), self.entries.len());
        self.entries.push(Arc::new(entry));
        self.planned.insert(id.clone());
        self.texts
            .insert(id.clone(), Retyped { old: None, new: text, role: Role::New, writer: provenance.writer });
        id
    }

    /// A new chapter that is not the one planned for its number, as the second half of a split is not.
    pub fn disown_plans(&mut self, id: &str) {
        self.planned.remove(id);
    }

    /// `old` is what the chapter's file holds, which must still be so at the commit.
    pub fn set_text(&mut self, id: &str, old: ChapterText, new: ChapterText, provenance: Provenance) {
        let by = provenance.writer.unwrap_or(self.before.library.actor.into());
        let state = &mut self.entry_mut(id).state;
        let was = state.clone();
        state.describe(&new.bytes, &new.text);
        state.titled_by_heading |= state.heading != was.heading;
        if state.body != was.body {
            let carried = || Authorship::carried(&[(&old.text, &was.authorship)], &new.text, &was.file, by);
            state.authorship = provenance.authorship.unwrap_or_else(carried);
        }
        let Provenance { role, writer, .. } = provenance;
        match self.texts.get_mut(id) {
            Some(retyped) => retyped.new = new,
            None => drop(self.texts.insert(id.to_owned(), Retyped { old: Some(old), new, role, writer })),
        }
    }

    /// Its files go to the trash. `heir` is the chapter that it is merged into. Returns the id in the trash.
    pub fn remove_chapter(&mut self, chapter: &Chapter, heir: Option<&str>) -> Result<String> {
        let book = &self.before;
        let departure = identity::departure_from(&book.toc, chapter.id());
        let paths: Vec<_> = chapter.files().map(|file| book.folder.join(file)).collect();
        let trashed = TrashedChapter {
            book_id: book.toc.book_id(),
            id: chapter.id().into(),
            file: chapter.file().into(),
            after: departure.after.clone(),
        };
        let paths = paths.iter().map(|path| (trash::CHAPTERS, path.as_path())).collect();
        let discard = Discard { book: &book.name, paths, chapter: Some(trashed), ..Discard::default() };
        let trash_id = trash::put(&book.library, discard, &mut self.batch)?;
        self.entry_mut(chapter.id()).state.left = Some(Box::new(Departure {
            how: if heir.is_some() { Leaving::Merged } else { Leaving::Deleted },
            heirs: heir.map(str::to_owned).into_iter().collect(),
            trash_id: Some(trash_id.clone()),
            ..departure
        }));
        Ok(trash_id)
    }

    /// Gives a chapter that is gone a file again. Its entry in the trash, if it has one, goes.
    pub fn bring_back(&mut self, id: &str, file: &str, text: ChapterText, authorship: Option<Authorship>) {
        let state = &mut self.entry_mut(id).state;
        let trash_id = state.left.take().and_then(|left| left.trash_id);
        let role = if Hash::of(&text.bytes) == state.hash { Role::Continued } else { Role::New };
        state.file = file.to_owned();
        state.authorship = authorship.unwrap_or_else(|| state.authorship.clone());
        state.describe(&text.bytes, &text.text);
        if let Some(trashed) = trash_id.and_then(|trash_id| trash::open(&self.before.library, &trash_id).ok())
            && trashed.chapter.is_some_and(|chapter| chapter.id == id)
        {
            self.batch.remove(trashed.folder);
        }
        self.texts.insert(id.to_owned(), Retyped { old: None, new: text, role, writer: None });
    }

    /// Puts a draft into a chapter's history.
    pub fn set_chapter_aside(&mut self, id: &str, draft: ChapterText) {
        let mut after = ChapterState { left: None, ..self.entry(id).state.clone() };
        let before = Some(after.clone());
        after.describe(&draft.bytes, &draft.text);
        let edit =
            ChapterEdit { id: id.to_owned(), before, after, role: Role::Aside, ..ChapterEdit::default() };
        self.asides.push((edit.into(), vec![draft.bytes]));
    }

    /// The same for a text of anything else. `name` is for people.
    pub fn set_text_aside(&mut self, name: &str, draft: &str) {
        let after = Some(FileState { hash: Hash::of(draft), ties: Hash::NONE });
        let before = OwnFile::named(name).and_then(|file| Some(self.before.stored.file(file).ok()??.state()));
        let edit = FileEdit { name: name.to_owned(), before, after, aside: true, follows: false };
        self.asides.push((Edit::File(edit), vec![draft.into()]));
    }

    /// As they are stored. Fails for a file that cannot be read.
    pub fn rows(&mut self, source: impl Into<RowSource>) -> Result<&mut RowFile> {
        let source = source.into();
        if !self.tables.contains_key(&source) {
            self.tables.insert(source, self.before.stored.rows(source)?.clone());
        }
        Ok(self.tables.get_mut(&source).expect("just put there"))
    }

    /// With what this has done to it so far, and the numbers that the chapters had when this began.
    pub fn file(&self, file: OwnFile) -> Result<Option<TiedFile>> {
        let tied = match self.files.get(&file) {
            Some(tied) => tied.as_ref(),
            None => self.before.stored.file(file)?,
        };
        Ok(tied.map(|tied| tied.followed(file, &self.before.toc).unwrap_or_else(|| tied.clone())))
    }

    /// `text` goes by the numbers that the chapters had when this began.
    pub fn write_file(&mut self, file: OwnFile, text: String) -> Result<()> {
        require_text(&text)?;
        let toc = &self.before.toc;
        let ties = match self.file(file)? {
            Some(old) if old.content.text == text => return Ok(()),
            Some(old) => old.ties.after_edit(file, &old.content.text, &text, toc),
            None => Ties::of(file, &text, toc),
        };
        self.put_file(file, Some(TiedFile { content: FileText::of(text), ties }));
        Ok(())
    }

    pub fn put_file(&mut self, file: OwnFile, tied: Option<TiedFile>) {
        self.files.insert(file, tied);
    }

    /// Hands what a file says of one chapter to another, for each pair of ids.
    pub fn retie(&mut self, file: OwnFile, handed: &[(&str, &str)]) {
        let Ok(Some(mut tied)) = self.file(file) else { return };
        let untouched = tied.ties.clone();
        for anchor in tied.ties.0.values_mut() {
            if let Target::Chapter(chapter) = self.before.toc.resolve(anchor)
                && let Some((_, to)) = handed.iter().find(|(from, _)| *from == chapter.id())
            {
                *anchor = Anchor::Chapter((*to).to_owned());
            }
        }
        if tied.ties != untouched {
            self.put_file(file, Some(tied));
        }
    }
}
