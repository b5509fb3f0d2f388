//! Measures a whole book, reading only the chapters that changed. Losing the cache costs only time.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use inkline_prose::document::Document;
use inkline_prose::fingerprint::Fingerprint;
use inkline_prose::markup::Syntax;
use inkline_prose::profile::{Profile, Study};
use inkline_prose::text::{self, stable_hash};
use rayon::prelude::*;

use crate::disk::staged::Staged;
use crate::disk::stamp::Stamp;
use crate::error::has_gone;
use crate::store::chapters::ChapterText;
use crate::store::toc::{Chapter, Measured};
use crate::store::version::FORMAT_VERSION;
use crate::store::{chapters, folder, layout};
use crate::{Book, Result};

const CHAPTERS_PER_OUTDATED: usize = 200;

/// A file in a book's folder.
#[derive(Clone)]
pub struct Found {
    pub file: String,
    pub measured: Result<Arc<Measured>>,
}

/// A book's cache file, in memory.
struct Loaded {
    path: PathBuf,
    stamp: Stamp,
    entries: HashMap<String, Arc<Measured>>,
}

impl PartialEq for Found {
    fn eq(&self, other: &Found) -> bool {
        let measured_alike = match (&self.measured, &other.measured) {
            (Ok(own), Ok(other)) => (own.hash, own.stamp) == (other.hash, other.stamp),
            (own, other) => own.as_ref().err() == other.as_ref().err(),
        };
        self.file == other.file && measured_alike
    }
}

/// Sorted by name.
pub fn survey(book: &Book) -> Result<Vec<Found>> {
    let found = list_and_measure(book)?;
    // A file that has gone may be there under a new name, so it is not just left out.
    let is_outdated = found.iter().any(|file| has_gone(&file.measured));
    if is_outdated { list_and_measure(book) } else { Ok(found) }
}

fn list_and_measure(book: &Book) -> Result<Vec<Found>> {
    // A survey uses every core, and one that waits its turn finds the cache filled.
    static LAST_READ: Mutex<Option<Loaded>> = Mutex::new(None);
    let mut last_read = LAST_READ.lock().unwrap_or_else(PoisonError::into_inner);
    let earlier = last_read.take();
    let (files, loaded) = rayon::join(|| folder::list(book), || load_cache(book, earlier));
    *last_read = loaded;
    let mut known = last_read.as_mut().map(|loaded| &mut loaded.entries);
    let look_up = |file: &str| known.as_ref()?.get(file).cloned();
    let visit = |file: String| match measure(book, &file, look_up(&file)) {
        Ok((measured, is_news)) => (Found { file, measured: Ok(measured) }, is_news),
        Err(error) => (Found { file, measured: Err(error) }, false),
    };
    let (found, is_news): (Vec<Found>, Vec<bool>) = files?.into_par_iter().map(visit).unzip();
    let news: Vec<&Found> =
        found.iter().zip(is_news).filter_map(|(file, is_news)| is_news.then_some(file)).collect();
    let gone = known.as_ref().map_or(0, |known| known.len().saturating_sub(found.len()));
    // Measuring a few chapters again is quicker than writing out a long book's cache.
    if news.len() + gone > found.len() / CHAPTERS_PER_OUTDATED {
        // A read-only or full disk leaves the next call slower and just as right.
        store_cache(book, &found);
    } else if let Some(known) = &mut known {
        known.extend(news.iter().filter_map(|news| Some((news.file.clone(), news.measured.clone().ok()?))));
    }
    Ok(found)
}

/// Also says whether the result is news to the cache.
fn measure(book: &Book, file: &str, known: Option<Arc<Measured>>) -> Result<(Arc<Measured>, bool)> {
    let stamp = Stamp::unless_link(&book.folder.join(file))
        .map_or_else(|| Stamp::of(&chapters::path(book, file)?), Ok)?;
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
    let ChapterText { text, lossy, .. } = chapters::decode(file, bytes)?;
    let document = Document::of(&text, Syntax::of_file(file));
    let measured = Measured {
        stamp,
        settled,
        hash,
        lossy,
        print: Fingerprint::of(&document),
        heading: document.heading.unwrap_or_default().to_owned(),
        lines: if text.is_empty() { 0 } else { text::lines(&text).count() },
        utf16_chars: text::utf16_len(&text),
        profile: Profile::of(&document),
        study: OnceLock::new(),
    };
    Ok((Arc::new(measured), true))
}

/// `None` for a chapter that cannot be read.
pub(crate) fn study<'c>(book: &Book, chapter: &'c Chapter) -> Option<&'c Study> {
    let known = &chapter.measured.as_ref().ok()?.study;
    if let Some(study) = known.get() {
        return Some(study);
    }
    let text = chapters::read(book, chapter.file()).ok()?.text;
    Some(known.get_or_init(|| Box::new(Study::of(&Document::parse(&text)))))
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

fn store_cache(book: &Book, chapters: &[Found]) -> Option<()> {
    let entries: Vec<(&str, &Arc<Measured>)> = chapters
        .iter()
        .filter_map(|chapter| Some((chapter.file.as_str(), chapter.measured.as_ref().ok()?)))
        .collect();
    let body = postcard::to_stdvec(&entries).ok()?;
    let (path, staging) = (path(book).ok()?, book.library.path(layout::staging()).ok()?);
    book.exists().then_some(())?;
    fs::create_dir_all(path.parent()?).and_then(|()| fs::create_dir_all(&staging)).ok()?;
    let staged = Staged::empty(&staging).ok()?;
    staged.file().write_all(&checksum(&body)).and_then(|()| staged.file().write_all(&body)).ok()?;
    staged.replace(&path).ok()
}

/// Fails for a damaged cache and for one that another release wrote alike.
fn checksum(body: &[u8]) -> [u8; 8] {
    (stable_hash(body)
        ^ Profile::fingerprint()
        ^ stable_hash(env!("CARGO_PKG_VERSION"))
        ^ u64::from(FORMAT_VERSION))
    .to_le_bytes()
}
