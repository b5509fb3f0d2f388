//! Measures a whole book, reading only the chapters that changed. Losing the cache costs only time.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use inkline_prose::document::Document;
use inkline_prose::profile::Profile;
use inkline_prose::text::{self, stable_hash};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::disk::stamp::Stamp;
use crate::disk::write::staged_file;
use crate::store::chapters::{self, ChapterFile};
use crate::store::layout;
use crate::{Book, Result};

const CHAPTERS_PER_OUTDATED: usize = 200;

pub struct Chapter {
    pub name: ChapterFile,
    /// One unreadable file never fails the book.
    pub measured: Result<Arc<Measured>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Measured {
    stamp: Stamp,
    /// The stamp alone shows that the file is unchanged; until then its hash must.
    settled: bool,
    pub hash: u64,
    pub heading: String,
    pub lines: usize,
    pub utf16_chars: usize,
    pub profile: Profile,
}

/// A book's cache file, in memory.
struct Loaded {
    path: PathBuf,
    stamp: Stamp,
    entries: HashMap<String, Arc<Measured>>,
}

impl Measured {
    pub fn modified(&self) -> SystemTime {
        self.stamp.modified
    }
}

impl Chapter {
    /// `None` for a chapter that is unreadable or too short to measure.
    pub fn profile(&self) -> Option<&Profile> {
        self.measured
            .as_ref()
            .ok()
            .map(|measured| &measured.profile)
            .filter(|profile| profile.is_measurable())
    }

    pub fn word_count(&self) -> usize {
        self.measured.as_ref().map_or(0, |measured| measured.profile.chars)
    }

    pub fn title(&self) -> &str {
        match &self.measured {
            Ok(measured) if self.name.title.is_empty() => &measured.heading,
            _ => &self.name.title,
        }
    }
}

pub(crate) fn survey(book: &Book) -> Result<Vec<Chapter>> {
    // A survey uses every core, and one that waits its turn finds the cache filled.
    static LAST_READ: Mutex<Option<Loaded>> = Mutex::new(None);
    let mut last_read = LAST_READ.lock().unwrap_or_else(PoisonError::into_inner);
    let earlier = last_read.take();
    let (files, loaded) = rayon::join(|| chapters::list(book), || load_cache(book, earlier));
    *last_read = loaded;
    let known = |file: &str| last_read.as_ref()?.entries.get(file).cloned();
    let work: Vec<_> = files?.into_iter().map(|name| (known(&name.file), name)).collect();
    let gone = last_read.as_ref().map_or(0, |loaded| loaded.entries.len())
        - work.iter().filter(|(known, _)| known.is_some()).count();
    let (chapters, fresh): (Vec<Chapter>, Vec<bool>) = work
        .into_par_iter()
        .map(|(known, name)| match measure(book, &name.file, known) {
            Ok((measured, fresh)) => (Chapter { name, measured: Ok(measured) }, fresh),
            Err(error) => (Chapter { name, measured: Err(error) }, false),
        })
        .unzip();
    // Measuring a few chapters again is quicker than writing out a long book's cache.
    let outdated = fresh.iter().filter(|&&fresh| fresh).count() + gone;
    if outdated > chapters.len() / CHAPTERS_PER_OUTDATED {
        // A read-only or full disk leaves the next call slower and just as right.
        store_cache(book, &chapters);
    }
    let mut unreadable = chapters.iter().filter_map(|chapter| chapter.measured.as_ref().err());
    if let Some(first) = unreadable.next() {
        book.library.warn(format!(
            "《{}》有 {} 个文件读不了，没有计入：{first}",
            book.name,
            unreadable.count() + 1
        ));
    }
    Ok(chapters)
}

/// Also says whether the result is news to the cache.
fn measure(book: &Book, file: &str, known: Option<Arc<Measured>>) -> Result<(Arc<Measured>, bool)> {
    let stamp = Stamp::of(&chapters::path(book, file)?)?;
    let known = match known {
        Some(known) if known.settled && known.stamp == stamp => return Ok((known, false)),
        other => other,
    };
    let settled = stamp.is_settled();
    let bytes = chapters::read_bytes(book, file)?;
    let hash = stable_hash(&bytes);
    if let Some(known) = known.filter(|known| known.hash == hash) {
        return Ok((Arc::new(Measured { stamp, settled, ..Arc::unwrap_or_clone(known) }), settled));
    }
    let text = chapters::decode(file, bytes)?.text;
    let document = Document::parse(&text);
    let heading = document.heading.map_or_else(String::new, |heading| text::clip(&title_of(heading), 60));
    let lines = if text.is_empty() { 0 } else { text::lines(&text).count() };
    let (utf16_chars, profile) = (text::utf16_len(&text), Profile::of(&document));
    Ok((Arc::new(Measured { stamp, settled, hash, heading, lines, utf16_chars, profile }), true))
}

pub(crate) fn path(book: &Book) -> Result<PathBuf> {
    book.path(layout::cache)
}

/// `earlier` is used again while the file it came from stays the same.
fn load_cache(book: &Book, earlier: Option<Loaded>) -> Option<Loaded> {
    let path = path(book).ok()?;
    let stamp = Stamp::of(&path).ok()?;
    if let Some(earlier) = earlier.filter(|earlier| earlier.path == path && earlier.stamp == stamp) {
        return Some(earlier);
    }
    let bytes = fs::read(&path).ok()?;
    let (_, body) = bytes.split_first_chunk().filter(|(stored, body)| **stored == checksum(body))?;
    Some(Loaded { path, stamp, entries: postcard::from_bytes(body).ok()? })
}

fn store_cache(book: &Book, chapters: &[Chapter]) -> Option<()> {
    let entries: Vec<(&str, &Arc<Measured>)> = chapters
        .iter()
        .filter_map(|chapter| Some((chapter.name.file.as_str(), chapter.measured.as_ref().ok()?)))
        .collect();
    let body = postcard::to_stdvec(&entries).ok()?;
    let (path, staging) = (path(book).ok()?, book.library.path(layout::staging()).ok()?);
    book.exists().then_some(())?;
    fs::create_dir_all(path.parent()?).and_then(|()| fs::create_dir_all(&staging)).ok()?;
    let mut staged = staged_file(&staging).ok()?;
    staged.write_all(&checksum(&body)).and_then(|()| staged.write_all(&body)).ok()?;
    staged.persist(path).ok().map(drop)
}

/// Fails for a damaged cache and for one that another release wrote alike.
fn checksum(body: &[u8]) -> [u8; 8] {
    (stable_hash(body) ^ Profile::fingerprint() ^ stable_hash(env!("CARGO_PKG_VERSION"))).to_le_bytes()
}

fn title_of(heading: &str) -> String {
    let name = inkline_prose::chapter_name::parse(heading);
    if name.number.is_some() && heading.starts_with('第') { name.title } else { heading.to_owned() }
}
