//! A book as one call sees it.

use std::any::Any;
use std::collections::HashMap;
use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use inkline_prose::findings::AuditedProfile;
use inkline_prose::measure::fingerprint::Fingerprint;
use inkline_prose::measure::profile::Profile;
use inkline_prose::text::document::Document;
use inkline_prose::text::markup::{ReadAs, Syntax};

use super::chapter_text;
use super::handle::BookHandle;
use super::measured::Measured;
use super::stored::Stored;
use super::toc::{Chapter, Toc};
use crate::disk::hash::Hash;
use crate::log::reader::Log;

/// Past this many, all that was remembered is forgotten.
const MOST_REMEMBERED: usize = 512;

#[derive(Clone)]
pub struct Book {
    pub(crate) handle: BookHandle,
    pub(crate) toc: Arc<Toc>,
    pub(crate) stored: Arc<Stored>,
    pub(super) lasting: Arc<Lasting>,
}

/// What outlives a call.
pub(super) struct Lasting {
    pub log: Mutex<Log>,
    pub remembered: Mutex<HashMap<u64, Arc<dyn Any + Send + Sync>>>,
}

impl Deref for Book {
    type Target = BookHandle;

    fn deref(&self) -> &BookHandle {
        &self.handle
    }
}

impl Lasting {
    pub fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Book {
    /// In reading order.
    pub fn chapters(&self) -> &[Chapter] {
        &self.toc.chapters
    }

    /// That of the chapter to be written next.
    pub fn next_number(&self) -> u32 {
        self.toc.highest_number() + 1
    }

    /// Never ask for it inside parallel work: its holder may be waiting for the same threads.
    pub(crate) fn log(&self) -> MutexGuard<'_, Log> {
        self.lasting.log()
    }

    /// Work that later calls can use again. `key` is a hash of all that it depends on.
    pub(crate) fn remember<T: Any + Send + Sync>(&self, key: u64, make: impl FnOnce() -> T) -> Arc<T> {
        let remembered = || self.lasting.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = remembered().get(&key).cloned().and_then(|known| known.downcast().ok()) {
            return known;
        }
        let made = Arc::new(make());
        let mut remembered = remembered();
        if remembered.len() >= MOST_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(key, made.clone());
        made
    }

    /// `None` for a chapter that is unreadable or too short to measure.
    pub fn profile<'c>(&self, chapter: &'c Chapter) -> Option<&'c Profile> {
        chapter.measures()?;
        if let Some(audited_profile) = chapter.measured.as_ref().ok()?.audited_profile.get() {
            return Some(&audited_profile.profile);
        }
        part(
            self,
            chapter.file(),
            chapter.read_as(),
            chapter.measured.as_ref().ok()?,
            |measured| &measured.profile,
            Profile::of,
        )
    }

    pub(crate) fn audited_profile<'c>(&self, chapter: &'c Chapter) -> Option<&'c AuditedProfile> {
        let make = |document: &Document| Box::new(AuditedProfile::of(document));
        Some(part(
            self,
            chapter.file(),
            chapter.read_as(),
            chapter.measured.as_ref().ok()?,
            |measured| &measured.audited_profile,
            make,
        )?)
    }

    pub(crate) fn print<'c>(&self, chapter: &'c Chapter) -> Option<&'c Fingerprint> {
        print(self, chapter.file(), chapter.measured.as_ref().ok()?)
    }
}

pub(crate) fn print<'m>(book: &BookHandle, file: &str, measured: &'m Measured) -> Option<&'m Fingerprint> {
    part(book, file, Syntax::of_file(file).into(), measured, |measured| &measured.print, Fingerprint::of)
}

/// `None` if the file has changed since it was measured.
fn part<'m, T>(
    book: &BookHandle,
    file: &str,
    read_as: ReadAs,
    measured: &'m Measured,
    which: fn(&Measured) -> &OnceLock<T>,
    make: impl FnOnce(&Document) -> T,
) -> Option<&'m T> {
    if let Some(made) = which(measured).get() {
        return Some(made);
    }
    let read = chapter_text::read(book, file).ok().filter(|read| Hash::of(&read.bytes) == measured.hash)?;
    let made = make(&Document::of(&read.text, read_as));
    Some(which(measured).get_or_init(|| made))
}
