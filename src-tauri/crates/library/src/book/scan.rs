//! One pass of `stat` over a book's folder, reading only the files that have changed.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use inkline_prose::text::document::Document;
use inkline_prose::text::markup::Syntax;
use rayon::prelude::*;

use super::chapter_text;
use super::folder::{self, KnownFiles};
use super::handle::BookHandle;
use super::measured::Measured;
use super::toc::Chapter;
use super::tree::Listing;
use crate::book::chapter_text::ChapterText;
use crate::disk::hash::Hash;
use crate::disk::stamp::Stamp;
use crate::disk::text;
use crate::error::has_gone;
use crate::{Code, Error, Result, limits};

/// By file.
pub type Measurements = HashMap<String, Arc<Measured>>;

#[derive(Clone, Default, PartialEq)]
pub struct FolderScan {
    /// Sorted by name.
    pub files: Vec<Found>,
    /// Folders that could not be listed. What they hold is unknown, not gone.
    pub unlisted: Vec<(String, Error)>,
}

#[derive(Clone)]
pub struct Found {
    pub file: String,
    pub measured: Result<Arc<Measured>>,
}

impl PartialEq for Found {
    fn eq(&self, other: &Found) -> bool {
        let measured_alike = match (&self.measured, &other.measured) {
            (Ok(own), Ok(other)) => Arc::ptr_eq(own, other),
            (own, other) => own.as_ref().err() == other.as_ref().err(),
        };
        self.file == other.file && measured_alike
    }
}

impl FolderScan {
    pub fn of(book: &BookHandle, known: &Measurements, chapters: KnownFiles) -> Result<FolderScan> {
        let scan = FolderScan::once(book, known, chapters)?;
        // A file that has gone may be there under a new name, so it is not just left out.
        if scan.files.iter().any(|file| has_gone(&file.measured)) {
            return FolderScan::once(book, known, chapters);
        }
        Ok(scan)
    }

    fn once(book: &BookHandle, known: &Measurements, chapters: KnownFiles) -> Result<FolderScan> {
        let Listing { files, evicted, unlisted } = folder::list(book, chapters)?;
        let visit = |file: String| {
            if evicted.contains(&file) {
                let error =
                    Code::Unreadable.error(format!("{file} 只在 iCloud 上，还没有下载。请联网并下载它。"));
                return Found { file, measured: Err(error) };
            }
            let known = known.get(&file);
            let measured = measure(book, &file, known, |hash| known.filter(|known| known.hash == hash));
            Found { file, measured }
        };
        Ok(FolderScan { files: files.into_par_iter().map(visit).collect(), unlisted })
    }

    /// The scan after this process has itself removed and written those files.
    pub fn after(&self, book: &BookHandle, removed: &[String], written: &[String]) -> FolderScan {
        let touched: HashSet<&String> = removed.iter().chain(written).collect();
        let mut files = self.files.clone();
        let replaced = files.extract_if(.., |found| touched.contains(&found.file));
        let by_hash: HashMap<Hash, Arc<Measured>> =
            replaced.filter_map(|found| found.measured.ok()).map(|old| (old.hash, old)).collect();
        let visit = |file: &String| {
            let measured = measure(book, file, None, |hash| by_hash.get(&hash));
            Found { file: file.clone(), measured }
        };
        files.par_extend(written.par_iter().map(visit));
        files.sort_by(|a, b| a.file.cmp(&b.file));
        files.dedup_by(|a, b| a.file == b.file);
        FolderScan { files, unlisted: self.unlisted.clone() }
    }

    pub fn measurements(&self) -> impl Iterator<Item = (&String, &Arc<Measured>)> {
        self.files.iter().filter_map(|found| Some((&found.file, found.measured.as_ref().ok()?)))
    }
}

/// A scan knows files and not their chapters, so one whose body the author has marked out is measured again.
pub fn within_bounds(book: &BookHandle, chapter: &Chapter, scanned: &Found) -> Result<Arc<Measured>> {
    let measured = scanned.measured.clone()?;
    if chapter.entry.marks.bounds.is_found() {
        return Ok(measured);
    }
    let text = chapter_text::read(book, chapter.file())?.text;
    Ok(Arc::new(Measured::of(&chapter.document(&text), measured.hash, measured.lossy, measured.stamp)))
}

/// `last` is of the file of that name, and `known` gives that of any file with those bytes.
fn measure<'k>(
    book: &BookHandle,
    file: &str,
    last: Option<&Arc<Measured>>,
    known: impl Fn(Hash) -> Option<&'k Arc<Measured>>,
) -> Result<Arc<Measured>> {
    let (path, metadata) = chapter_text::locate(book, file)?;
    let stamp = Stamp::new(&path, &metadata);
    if let Some(last) = last.filter(|last| last.settled && last.stamp == stamp) {
        return Ok(last.clone());
    }
    let settled = stamp.is_settled();
    let bytes = text::read_described(&path, &metadata, limits::CHAPTER_BYTES)?;
    let hash = Hash::of(&bytes);
    let measured = match known(hash) {
        Some(known) if known.stamp == stamp && known.settled == settled => return Ok(known.clone()),
        Some(known) => Measured::clone(known),
        None => {
            let ChapterText { text, lossy, .. } = chapter_text::decode(file, bytes)?;
            Measured::of(&Document::of(&text, Syntax::of_file(file)), hash, lossy, stamp)
        }
    };
    Ok(Arc::new(Measured { stamp, settled, ..measured }))
}
