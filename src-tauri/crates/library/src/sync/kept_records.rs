//! Records as they were before an action. Undoing it puts one back whole if nothing has changed it since.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::follow::Rewrite;
use crate::Book;
use crate::disk::hash::content_hash;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KeptRecord {
    /// From the root.
    path: PathBuf,
    text: String,
    hash_after: String,
}

pub fn keep(book: &Book, rewrites: &[Rewrite]) -> Vec<KeptRecord> {
    let keep = |Rewrite { path, old, new }: &Rewrite| {
        let path = path.strip_prefix(&book.library.root).ok()?.to_owned();
        Some(KeptRecord { path, text: String::from_utf8(old.clone()).ok()?, hash_after: content_hash(new) })
    };
    rewrites.iter().filter_map(keep).collect()
}

/// Returns the paths of those that have changed since, and so stay.
pub fn put_back(book: &Book, records: Vec<KeptRecord>, rewrites: &mut Vec<Rewrite>) -> Vec<PathBuf> {
    let mut changed = Vec::new();
    for record in records {
        if let Ok(path) = book.library.path(&record.path)
            && let Ok(old) = fs::read(&path)
            && content_hash(&old) == record.hash_after
        {
            rewrites.retain(|rewrite| rewrite.path != path);
            rewrites.push(Rewrite { path, old, new: record.text.into_bytes() });
        } else {
            changed.push(record.path);
        }
    }
    changed
}
