//! Looking at a book: what has changed since its contents were stored, and storing that.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::renaming::Renaming;
use super::update::{Placed, update};
use super::{follow, migrate, rehome};
use crate::disk::batch::Batch;
use crate::disk::json;
use crate::disk::stamp::Stamp;
use crate::disk::write::Writer;
use crate::store::cache::{self, Found};
use crate::store::contents::{self, Contents, Leaving};
use crate::store::toc::Toc;
use crate::store::{folder, layout};
use crate::{Book, Result};

const CHAPTERS_NAMED: usize = 5;

/// The book last found to be as stored. While that holds, its table of contents is used again.
struct Unchanged {
    folder: PathBuf,
    folder_stamp: Option<Stamp>,
    found: Vec<Found>,
    toc: Arc<Toc>,
}

static LAST: Mutex<Option<Arc<Unchanged>>> = Mutex::new(None);

fn last_seen(book: &Book, stored: &Arc<Contents>) -> Option<Arc<Unchanged>> {
    let last = LAST.lock().unwrap_or_else(PoisonError::into_inner).clone()?;
    (last.folder == book.folder && Arc::ptr_eq(&last.toc.contents, stored)).then_some(last)
}

/// The last table of contents, if no file has been added, removed or renamed since.
pub fn with_same_names(book: &Book) -> Option<Arc<Toc>> {
    let last = last_seen(book, &contents::load(&book.library, &book.name).ok()??)?;
    // A folder's stamp says nothing of its subfolders, and on some disks nothing at all.
    let is_flat = last.toc.chapters.iter().all(|chapter| chapter.name.folder().is_empty());
    let is_unchanged = is_flat
        && last.folder_stamp == Some(Stamp::of(&book.folder).ok()?)
        && folder::list(book).ok()?.iter().eq(last.found.iter().map(|found| &found.file));
    is_unchanged.then(|| last.toc.clone())
}

/// One look at a book: the files that it has, and what is stored about them.
pub struct Sight {
    /// Absent while it is too new to go by.
    folder_stamp: Option<Stamp>,
    found: Vec<Found>,
    stored: Result<Option<Arc<Contents>>>,
    needs_migrating: Result<bool>,
    /// The book lies outside `novels/`, and that has not been stored yet.
    is_unplaced: bool,
}

impl Sight {
    pub fn of(book: &Book) -> Result<Sight> {
        Ok(Sight {
            // Windows does not date a change to a folder on a FAT disk.
            folder_stamp: Stamp::of(&book.folder).ok().filter(|stamp| stamp.is_settled() && !cfg!(windows)),
            found: cache::survey(book)?,
            stored: contents::load(&book.library, &book.name),
            needs_migrating: migrate::is_due(book),
            is_unplaced: book.place.as_ref().is_some_and(|place| !place.is_stored(&book.library, &book.name)),
        })
    }

    fn contents(&self) -> Option<&Arc<Contents>> {
        self.stored.as_ref().ok()?.as_ref()
    }

    fn is_up_to_date(&self) -> bool {
        self.needs_migrating == Ok(false) && !self.is_unplaced
    }

    fn remembered(&self, book: &Book) -> Option<Arc<Toc>> {
        let last = last_seen(book, self.contents()?).filter(|last| last.found == self.found)?;
        self.is_up_to_date().then(|| self.remember(book, last.toc.clone(), Some(last)))
    }

    fn remember(&self, book: &Book, toc: Arc<Toc>, last: Option<Arc<Unchanged>>) -> Arc<Toc> {
        if last.is_none_or(|last| last.folder_stamp != self.folder_stamp) {
            let (folder, found) = (book.folder.clone(), self.found.clone());
            let seen = Unchanged { folder, folder_stamp: self.folder_stamp, found, toc: toc.clone() };
            *LAST.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(seen));
        }
        toc
    }

    pub fn is_of_stored_book(&self) -> bool {
        self.contents().is_some_and(|stored| rehome::holds(&self.found, stored))
    }

    pub fn follow_renamed_folders(&self, book: &Book) {
        book.library.tolerate("改了名的书的资料", rehome::follow_renamed_folders(book, &self.found));
    }

    /// Takes the book's lock only if something has changed.
    pub fn into_toc(self, book: &Book) -> Arc<Toc> {
        if let Some(toc) = self.remembered(book) {
            return toc;
        }
        if !self.is_of_stored_book() {
            self.follow_renamed_folders(book);
        }
        if !book.exists() {
            return Arc::default();
        }
        let unknown = Arc::new(Contents::new(&book.name));
        let stored = self.contents().unwrap_or(&unknown);
        let (contents, placed) = update(stored, &self.found);
        if self.contents().is_some() && contents == **stored && self.is_up_to_date() {
            return self.remember(book, Arc::new(placed.into_toc(stored.clone())), None);
        }
        let store = || {
            let writer = book.writer()?;
            let now = Sight::of(book)?;
            let is_still_so = now.found == self.found
                && now.contents().map(Arc::as_ptr) == self.contents().map(Arc::as_ptr);
            now.store(book, &writer, is_still_so.then_some((contents, placed)))
        };
        book.library.tolerate("更新目录", store()).unwrap_or_else(|| {
            let (contents, placed) = update(stored, &self.found);
            Arc::new(placed.into_toc(Arc::new(contents)))
        })
    }

    /// Stores the contents as they are now, and moves each record with its chapter, all at once.
    pub fn store(
        &self,
        book: &Book,
        writer: &Writer,
        updated: Option<(Contents, Placed)>,
    ) -> Result<Arc<Toc>> {
        if let Some(toc) = self.remembered(book) {
            return Ok(toc);
        }
        let stored = self.stored.clone()?.unwrap_or_else(|| Arc::new(Contents::new(&book.name)));
        let (mut contents, placed) = updated.unwrap_or_else(|| update(&stored, &self.found));
        if self.contents().is_none() && !book.exists() {
            return Ok(Arc::new(placed.into_toc(Arc::new(contents))));
        }
        let mut batch = Batch::default();
        if self.needs_migrating.clone()? {
            migrate::absorb(book, &mut contents, &mut batch)?;
        }
        if let Some(place) = book.place.as_deref().filter(|_| self.is_unplaced) {
            batch.write(book.path(layout::place)?, json::to_bytes(place))?;
        }
        let contents = Arc::new(contents);
        let renaming = follow::add_to(&mut batch, book, &stored, contents.clone())?;
        batch.commit(writer)?;
        warn_of_departures(book, &renaming);
        Ok(self.remember(book, Arc::new(placed.into_toc(contents)), None))
    }
}

fn warn_of_departures(book: &Book, renaming: &Renaming) {
    let outcomes = [
        (Leaving::Vanished, "已不在书里"),
        (Leaving::Unsure, "整个换了文字或有了几个副本，认不出哪个文件是原来的那一章"),
    ];
    for (how, outcome) in outcomes {
        let left =
            renaming.moved.iter().filter(|(_, new)| new.left.as_ref().is_some_and(|left| left.how == how));
        let named: Vec<String> =
            left.map(|(old, new)| format!("{}（现记作「{}」）", old.file, new.key)).collect();
        if !named.is_empty() {
            let more =
                if named.len() > CHAPTERS_NAMED { format!("等 {} 章", named.len()) } else { String::new() };
            book.library.warn(format!(
                "《{}》的 {}{more}{outcome}。锁定、摘要和历史仍记在它名下，没有交给别的章。",
                book.name,
                named[..named.len().min(CHAPTERS_NAMED)].join("、")
            ));
        }
    }
}
