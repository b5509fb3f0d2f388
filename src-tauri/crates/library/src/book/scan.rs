//! One pass of `stat` over a book's folder, reading only the files that have changed.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::chapter_file;
use super::chapter_text;
use super::folder::{self, KnownFiles};
use super::handle::BookHandle;
use super::measured::Measured;
use super::tree::Listing;
use crate::book::chapter_text::ChapterText;
use crate::disk::hash::Hash;
use crate::disk::stamp::Stamp;
use crate::error::has_gone;
use crate::{Code, Error, Result};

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
            let measured =
                match evicted.contains(&file) {
                    true => Err(Code::Unreadable
                        .error(format!("{file} 只在 iCloud 上，还没有下载。请联网并下载它。"))),
                    false => measure(book, &file, known.get(&file)),
                };
            Found { file, measured }
        };
        Ok(FolderScan { files: files.into_par_iter().map(visit).collect(), unlisted })
    }

    /// The scan after this process has itself removed and written those files.
    pub fn after(&self, book: &BookHandle, removed: &[String], written: &[String]) -> FolderScan {
        let mut files: HashMap<&str, Found> =
            self.files.iter().map(|found| (&found.file[..], found.clone())).collect();
        let by_hash: HashMap<Hash, Arc<Measured>> = removed
            .iter()
            .filter_map(|file| files.remove(&file[..])?.measured.ok())
            .map(|old| (old.hash, old))
            .collect();
        let visit = |file: &String| {
            let measured = measure_with(book, file, |hash| by_hash.get(&hash));
            Found { file: file.clone(), measured }
        };
        let written: Vec<(&str, Found)> = written.par_iter().map(|file| (&file[..], visit(file))).collect();
        files.extend(written);
        let mut files: Vec<Found> = files.into_values().collect();
        files.sort_unstable_by(|a, b| a.file.cmp(&b.file));
        FolderScan { files, unlisted: self.unlisted.clone() }
    }

    pub fn measurements(&self) -> impl Iterator<Item = (&String, &Arc<Measured>)> {
        self.files.iter().filter_map(|found| Some((&found.file, found.measured.as_ref().ok()?)))
    }
}

fn stamp_of(book: &BookHandle, file: &str) -> Result<Stamp> {
    Stamp::unless_link(&book.folder.join(file))
        .map_or_else(|| Stamp::of(&chapter_text::path(book, file)?), Ok)
}

fn measure(book: &BookHandle, file: &str, known: Option<&Arc<Measured>>) -> Result<Arc<Measured>> {
    match known {
        Some(known) if known.settled && known.stamp == stamp_of(book, file)? => Ok(known.clone()),
        _ => measure_with(book, file, |hash| known.filter(|known| known.hash == hash)),
    }
}

fn measure_with<'k>(
    book: &BookHandle,
    file: &str,
    known: impl Fn(Hash) -> Option<&'k Arc<Measured>>,
) -> Result<Arc<Measured>> {
    let stamp = stamp_of(book, file)?;
    let settled = stamp.is_settled();
    let bytes = chapter_text::read_bytes(book, file)?;
    let hash = Hash::of(&bytes);
    let measured = match known(hash) {
        Some(known) if known.stamp == stamp && known.settled == settled => return Ok(known.clone()),
        Some(known) => Measured::clone(known),
        None => {
            let ChapterText { text, lossy, .. } = chapter_text::decode(file, bytes)?;
            Measured::of(&chapter_file::document(file, &text), hash, lossy, stamp)
        }
    };
    Ok(Arc::new(Measured { stamp, settled, ..measured }))
}
