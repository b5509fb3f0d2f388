//! A chapter's versions in formats 1 and 2: `history/<file or id>/index.json`, and a file for each.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::book::layout;
use crate::disk::hash::Hash;
use crate::disk::{json, text};
use crate::log::maker::Actor;
use crate::log::versions::decompress;
use crate::{Result, limits};

const INDEX: &str = "index.json";
const DRAFT_NOTE: &str = "没有保存上的草稿";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct OldHistory {
    /// Version 1 noted only the hash of what it last wrote, and for whom.
    pub head: Option<(Hash, Actor)>,
    /// Oldest first.
    pub revisions: Vec<OldRevision>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldRevision {
    pub hash: Hash,
    /// When it was put aside, or else saved.
    pub kept_at: String,
    pub by: Option<Actor>,
    #[serde(default)]
    pub word_count: usize,
    /// Empty until Inkline replaced it.
    #[serde(default)]
    pub note: String,
    pub model_written: Option<bool>,
    base: Option<Hash>,
}

pub fn folder(book: &str) -> PathBuf {
    layout::own_folder(book).join("history")
}

impl OldHistory {
    /// Whether every version can be read, and each of `files` is one of them or the index.
    pub fn accounts_for(&self, folder: &Path, files: &[String]) -> bool {
        let is_listed = |file: &String| {
            file == INDEX
                || self.revisions.iter().any(|revision| file.starts_with(&revision.hash.to_string()))
        };
        files.iter().all(is_listed) && self.revisions.iter().all(|revision| revision.bytes(folder).is_some())
    }

    pub fn read(folder: &Path) -> Result<OldHistory> {
        Ok(json::read(&folder.join(INDEX))?.unwrap_or_default())
    }
}

impl OldRevision {
    pub fn is_a_draft(&self) -> bool {
        self.note == DRAFT_NOTE
    }

    /// `None` if its file is lost or damaged.
    pub fn bytes(&self, folder: &Path) -> Option<Vec<u8>> {
        let base = self.base.map_or(Some(Vec::new()), |base| unpack(folder, base, &[]))?;
        unpack(folder, self.hash, &base)
    }
}

fn unpack(folder: &Path, hash: Hash, base: &[u8]) -> Option<Vec<u8>> {
    let read = |extension: &str| {
        text::read_bytes(&folder.join(format!("{hash}.{extension}")), limits::CHAPTER_BYTES).ok()
    };
    // Version 1 kept each as it was.
    let bytes = read("zst").and_then(|packed| decompress(&packed, base).ok()).or_else(|| read("txt"));
    bytes.filter(|bytes| Hash::of(bytes) == hash)
}
