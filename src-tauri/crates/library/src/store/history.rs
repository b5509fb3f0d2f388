//! Every version of a chapter that Inkline has saved or replaced, byte for byte:
//! `inkline/books/<book>/history/<id>/`.

use std::path::{Path, PathBuf};

use inkline_prose::document::Document;
use inkline_prose::fingerprint::Fingerprint;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::chapters::{self, ChapterText};
use super::layout::{self, HISTORY_INDEX};
use super::version::{self, FORMAT_VERSION};
use crate::disk::batch::Batch;
use crate::disk::json::{self, Object};
use crate::disk::{self, packed};
use crate::{Actor, Book, Error, Remedy, Result, fail, limits};

/// Typing leaves a version in history this often, and before more than so many characters go at once.
const SITTING_SECONDS: i64 = 600;
const SLIGHT_LOSS_CHARS: usize = 50;
const REPLACED_ELSEWHERE: &str = "被别处的改动替换之前";

#[derive(Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Revision {
    pub id: String,
    pub hash: String,
    /// When it was put aside, or else saved.
    pub kept_at: String,
    /// Absent for a version written outside Inkline.
    pub by: Option<Actor>,
    pub word_count: usize,
    pub note: String,
}

/// Who wrote a version, and whether the chapter then counted as the model's.
#[derive(Clone, Copy)]
pub(crate) struct Authorship {
    pub by: Option<Actor>,
    pub model_written: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stored {
    /// Its note is empty until Inkline replaces it.
    #[serde(flatten)]
    revision: Revision,
    /// Of its body alone, which renumbering its heading leaves the same.
    body: Option<u64>,
    model_written: Option<bool>,
    /// The hash of the version that it is packed against.
    base: Option<String>,
    /// For a version saved as the author typed: when that stretch of typing began, in Unix seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    sitting: Option<i64>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Index {
    version: u32,
    /// Version 1 noted only the hash of what it last wrote, and for whom.
    #[serde(skip_serializing_if = "Option::is_none")]
    head: Option<(String, Actor)>,
    /// Oldest first.
    revisions: Vec<Stored>,
    #[serde(flatten)]
    unknown: Object,
}

pub(crate) struct History {
    folder: PathBuf,
    index: Index,
    /// Packed versions that are yet to be written.
    unsaved: Vec<(PathBuf, Vec<u8>)>,
    /// The hash of a version that typing has carried on.
    outgrown: Option<String>,
}

impl History {
    pub fn of(book: &Book, chapter_id: &str) -> Result<History> {
        let folder = book.library.path(layout::histories(&book.name).join(chapter_id))?;
        let index: Index = json::read(&folder.join(HISTORY_INDEX))?.unwrap_or_default();
        version::require_known(index.version, &folder.join(HISTORY_INDEX))?;
        Ok(History { folder, index, unsaved: Vec::new(), outgrown: None })
    }

    /// Newest first. `current` is the chapter's body now, whose version is not an earlier one.
    pub fn earlier(&self, current: Option<&Fingerprint>) -> Vec<Revision> {
        let standing = current.and_then(|print| self.standing(print));
        let mut revisions = Vec::new();
        for (at, stored) in self.index.revisions.iter().enumerate().rev() {
            let Revision { note, .. } = &stored.revision;
            let note = if note.is_empty() { REPLACED_ELSEWHERE } else { note };
            revisions.extend(
                (Some(at) != standing).then(|| Revision { note: note.into(), ..stored.revision.clone() }),
            );
        }
        revisions
    }

    /// The saved version that the chapter still is.
    fn standing(&self, current: &Fingerprint) -> Option<usize> {
        let is_it = |stored: &Stored| stored.revision.note.is_empty() && stored.body == Some(current.body);
        self.index.revisions.iter().rposition(is_it)
    }

    /// Keeps the chapter's present text, which is about to be replaced. Returns its id.
    pub fn put_aside(&mut self, present: &ChapterText, model_written: bool, note: &str) -> Result<String> {
        let hash = present.hash();
        let standing = self.standing(&Fingerprint::of(&Document::parse(&present.text)));
        if let Some(stored) = standing.map(|at| &mut self.index.revisions[at])
            && stored.revision.hash == hash
        {
            (stored.revision.note, stored.revision.kept_at) = (note.to_owned(), disk::now());
            stored.model_written = Some(model_written);
            return Ok(stored.revision.id.clone());
        }
        self.add(present, Authorship { by: self.writer_of(present, model_written), model_written }, note)
    }

    /// Drops the latest version if it is `present`, was typed just now, and loses little to the next.
    /// Returns when its sitting began.
    pub fn resume_sitting(&mut self, present: &ChapterText, next_chars: usize) -> Option<i64> {
        let Stored { revision, sitting, .. } = self.index.revisions.last()?;
        let began = (*sitting)?;
        let goes_on = revision.note.is_empty()
            && revision.hash == present.hash()
            && revision.word_count <= next_chars + SLIGHT_LOSS_CHARS
            && (began..began + SITTING_SECONDS).contains(&jiff::Timestamp::now().as_second());
        goes_on.then(|| {
            self.outgrown = self.index.revisions.pop().map(|stored| stored.revision.hash);
            began
        })
    }

    /// Says that the latest version was typed, in a sitting that began then or else begins now.
    pub fn mark_sitting(&mut self, began: Option<i64>) {
        if let Some(latest) = self.index.revisions.last_mut() {
            latest.sitting = began.or(Some(jiff::Timestamp::now().as_second()));
        }
    }

    /// `None` for text that Inkline did not write.
    pub fn writer_of(&self, present: &ChapterText, model_written: bool) -> Option<Actor> {
        let hash = present.hash();
        let standing = self.standing(&Fingerprint::of(&Document::parse(&present.text)));
        let same_bytes = self.index.revisions.iter().rposition(|stored| stored.revision.hash == hash);
        match (standing.or(same_bytes), &self.index.head) {
            (None, Some((written, by))) => Some(*by).filter(|_| *written == hash),
            (Some(at), _) => self.index.revisions[at].revision.by,
            (None, None) => Some(Actor::Model).filter(|_| model_written && self.index.revisions.is_empty()),
        }
    }

    /// Returns its id. Without a note it is the version being saved as the chapter.
    pub fn add(&mut self, version: &ChapterText, authorship: Authorship, note: &str) -> Result<String> {
        let hash = version.hash();
        let base = match self.index.revisions.iter().find(|stored| stored.revision.hash == hash) {
            Some(same) if self.bytes_of(same).is_ok() => same.base.clone(),
            _ => self.pack(&hash, &version.bytes)?,
        };
        let document = Document::parse(&version.text);
        let id = format!("r{}", self.index.revisions.len() + 1);
        let (kept_at, note) = (disk::now(), note.to_owned());
        self.index.revisions.push(Stored {
            revision: Revision {
                id: id.clone(),
                hash,
                kept_at,
                by: authorship.by,
                word_count: document.chars,
                note,
            },
            body: Some(Fingerprint::of(&document).body),
            model_written: Some(authorship.model_written),
            base,
            sitting: None,
        });
        Ok(id)
    }

    /// Packs against the latest version that stands alone, if that saves half. Returns that version's hash.
    fn pack(&mut self, hash: &str, bytes: &[u8]) -> Result<Option<String>> {
        let alone = packed::pack(bytes, &[])?;
        let latest = self.index.revisions.iter().rfind(|stored| stored.base.is_none());
        let mut smallest = (alone, None);
        if let Some(base) = latest
            && let Ok(base_bytes) = self.bytes_of(base)
            && let delta = packed::pack(bytes, &base_bytes)?
            && 2 * delta.len() < smallest.0.len()
        {
            smallest = (delta, Some(base.revision.hash.clone()));
        }
        self.unsaved.push((self.packed_path(hash), smallest.0));
        Ok(smallest.1)
    }

    pub fn save(mut self, batch: &mut Batch) -> Result<()> {
        self.index.version = FORMAT_VERSION;
        let is_needed = |hash: &String| {
            let needs = |stored: &Stored| stored.revision.hash == *hash || stored.base.as_ref() == Some(hash);
            self.index.revisions.iter().any(needs)
        };
        let outgrown =
            self.outgrown.as_ref().filter(|hash| !is_needed(hash)).map(|hash| self.packed_path(hash));
        outgrown.filter(|path| path.exists()).into_iter().for_each(|path| batch.remove(path));
        for (path, bytes) in self.unsaved {
            batch.write(path, bytes)?;
        }
        batch.write(self.folder.join(HISTORY_INDEX), json::to_bytes(&self.index))
    }

    /// `file` names the chapter in errors.
    pub fn read(&self, file: &str, id: &str) -> Result<(ChapterText, Authorship)> {
        let is_it =
            |stored: &&Stored| stored.revision.id.trim_start_matches('r') == id.trim_start_matches('r');
        let Some(stored) = self.index.revisions.iter().rfind(is_it) else {
            fail!(NotFound => Remedy::ListHistory, "{file} 没有版本 {id}。");
        };
        let by = stored.revision.by;
        let model_written = stored.model_written.unwrap_or(by == Some(Actor::Model));
        Ok((chapters::decode(file, self.bytes_of(stored)?)?, Authorship { by, model_written }))
    }

    /// The files of the versions that cannot be read, each with why.
    pub fn spoilt(&self) -> Vec<(PathBuf, Error)> {
        let mut spoilt = Vec::new();
        for stored in &self.index.revisions {
            let packed = self.packed_path(&stored.revision.hash);
            let plain = Some(packed.with_extension("txt")).filter(|plain| plain.exists());
            spoilt.extend(self.bytes_of(stored).err().map(|error| (plain.unwrap_or(packed), error)));
        }
        spoilt
    }

    fn bytes_of(&self, stored: &Stored) -> Result<Vec<u8>> {
        let base = stored.base.as_ref().map(|base| self.unpack(base, &[])).transpose()?;
        self.unpack(&stored.revision.hash, &base.unwrap_or_default())
    }

    fn unpack(&self, hash: &str, base: &[u8]) -> Result<Vec<u8>> {
        let path = self.packed_path(hash);
        let read = |path: &Path| disk::text::read_bytes(path, limits::CHAPTER_BYTES);
        let bytes = match self.unsaved.iter().find(|(unsaved, _)| *unsaved == path) {
            Some((_, packed)) => packed::unpack(packed, base, limits::CHAPTER_BYTES),
            None if path.exists() => packed::unpack(&read(&path)?, base, limits::CHAPTER_BYTES),
            // Version 1 kept each as it was.
            None => Some(read(&path.with_extension("txt"))?),
        };
        match bytes {
            Some(bytes) if disk::hash::content_hash(&bytes) == hash => Ok(bytes),
            _ => fail!(
                Damaged,
                "{} 里的一个版本被改动过，已不是当时的文字。请选别的版本。",
                self.folder.display()
            ),
        }
    }

    fn packed_path(&self, hash: &str) -> PathBuf {
        self.folder.join(format!("{}.zst", hash.replace(|c: char| !c.is_ascii_hexdigit(), "")))
    }
}
