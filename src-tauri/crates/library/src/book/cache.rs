//! One device's measurements of a book, and its index of the log. Losing it costs only time.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use inkline_prose::measure::profile::Profile;

use super::handle::BookHandle;
use super::layout;
use super::scan::Measurements;
use crate::disk::hash::Hash;
use crate::disk::staged::Staged;
use crate::log::index::Index;

/// Raise this with any change to what is cached.
const REVISION: u64 = 2;

pub fn path(book: &BookHandle) -> Option<PathBuf> {
    book.library.path(layout::cache(book.library.home.device(), &book.name)).ok()
}

pub fn load(book: &BookHandle) -> Option<(Measurements, Index)> {
    let bytes = fs::read(path(book)?).ok()?;
    let (_, body) = bytes.split_first_chunk().filter(|(stored, body)| **stored == checksum(body))?;
    postcard::from_bytes(body).ok()
}

pub fn encode(measurements: &Measurements, index: &Index) -> Option<Vec<u8>> {
    postcard::to_stdvec(&(measurements, index)).ok()
}

/// A read-only or full disk leaves the next process slower and just as right.
pub fn store(book: &BookHandle, body: &[u8]) -> Option<()> {
    let path = path(book)?;
    let staging = book.library.path(layout::staging()).ok()?;
    fs::create_dir_all(path.parent()?).and_then(|()| fs::create_dir_all(&staging)).ok()?;
    let staged = Staged::empty(&staging).ok()?;
    staged.file().write_all(&checksum(body)).and_then(|()| staged.file().write_all(body)).ok()?;
    staged.replace(&path).ok()
}

/// Fails for a damaged cache and for one that another release wrote alike.
fn checksum(body: &[u8]) -> [u8; 8] {
    (Hash::of(body).0 ^ Profile::fingerprint() ^ Hash::of(env!("CARGO_PKG_VERSION")).0 ^ REVISION)
        .to_le_bytes()
}
