//! Every earlier version of a chapter, byte for byte: `inkline/books/<book>/history/<file>/`.

use std::fs;
use std::path::PathBuf;

use inkline_prose::document::Document;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

use crate::book::ChapterText;
use crate::disk::hash::content_hash;
use crate::disk::json::{self, Object};
use crate::disk::write::Writer;
use crate::ledger::{FORMAT_VERSION, require_known_version};
use crate::retitle::Retitles;
use crate::{Actor, Book, Result, disk, fail, limits};

#[derive(Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Revision {
    pub id: String,
    pub hash: String,
    /// When it was put aside.
    pub kept_at: String,
    /// Absent for a version written outside Inkline.
    pub by: Option<Actor>,
    pub word_count: usize,
    pub note: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Index {
    /// The folder it was read from, which keeps the chapter's name from before any retitling.
    #[serde(skip)]
    folder: String,
    version: u32,
    /// The hash of the last version that Inkline wrote, and for whom.
    pub head: Option<(String, Actor)>,
    /// Oldest first.
    revisions: Vec<Revision>,
    #[serde(flatten)]
    unknown: Object,
}

#[derive(Serialize, TS)]
pub struct Change {
    /// `same`, `removed` or `added`.
    pub kind: &'static str,
    pub text: String,
}

impl Book {
    fn history_path(&self, folder: &str, name: &str) -> Result<PathBuf> {
        self.own_path(&format!("history/{folder}/{name}"))
    }

    /// The name under which a chapter's history began; the author may have retitled it since.
    fn history_folder(&self, file: &str) -> Result<String> {
        if self.own_path(&format!("history/{file}"))?.exists() {
            return Ok(file.to_owned());
        }
        let chapters = self.chapter_files()?;
        let retitles = Retitles::among(&chapters);
        let folders = fs::read_dir(self.own_path("history")?).into_iter().flatten().flatten();
        let names = folders.filter_map(|folder| folder.file_name().into_string().ok());
        Ok(names
            .filter(|name| retitles.successor(name) == Some(file))
            .min()
            .unwrap_or_else(|| file.to_owned()))
    }

    pub(crate) fn history_index(&self, file: &str) -> Result<Index> {
        let folder = self.history_folder(file)?;
        let path = self.history_path(&folder, "index.json")?;
        let index = Index { folder, ..json::read(&path)?.unwrap_or_default() };
        require_known_version(index.version, &path).map(|()| index)
    }

    /// Newest first.
    pub fn revisions(&self, file: &str) -> Result<Vec<Revision>> {
        Ok(self.history_index(file)?.revisions.into_iter().rev().collect())
    }

    /// Adds `version` to `index` and writes both, the bytes first. Returns the revision's id.
    pub(crate) fn keep(
        &self,
        writer: &Writer,
        mut index: Index,
        version: &ChapterText,
        by: Option<Actor>,
        note: &str,
    ) -> Result<String> {
        let (id, hash) = (format!("r{}", index.revisions.len() + 1), version.hash());
        writer.replace(&self.history_path(&index.folder, &format!("{hash}.txt"))?, &version.bytes)?;
        let word_count = Document::parse(&version.text).chars;
        index.revisions.push(Revision {
            id: id.clone(),
            hash,
            kept_at: disk::now(),
            by,
            word_count,
            note: note.to_owned(),
        });
        index.version = FORMAT_VERSION;
        writer.replace_json(&self.history_path(&index.folder, "index.json")?, &index).map(|()| id)
    }

    pub(crate) fn revision(&self, file: &str, id: &str) -> Result<(Revision, ChapterText)> {
        let is_it = |revision: &Revision| revision.id.trim_start_matches('r') == id.trim_start_matches('r');
        let index = self.history_index(file)?;
        let Some(revision) = index.revisions.into_iter().rfind(is_it) else {
            fail!(NotFound, "{file} 没有版本 {id}。请先查看它的历史（action=\"history\"）。");
        };
        let path = self.history_path(&index.folder, &format!("{}.txt", revision.hash))?;
        let bytes = disk::text::read_bytes(&path, limits::CHAPTER_BYTES)?;
        if content_hash(&bytes) != revision.hash {
            fail!(
                Damaged,
                "{} 被改动过，已不是当时的版本。请选别的版本，或手动从它复制文字。",
                path.display()
            );
        }
        Ok((revision, self.decode(file, bytes)?))
    }

    /// From a revision to the chapter as it is now, character by character.
    pub fn changes_since(&self, file: &str, id: &str) -> Result<Vec<Change>> {
        let [old, new] =
            [self.revision(file, id)?.1, self.read(file)?].map(|version| version.text.replace("\r\n", "\n"));
        let diff = TextDiff::configure().timeout(std::time::Duration::from_secs(2)).diff_chars(&old, &new);
        let mut changes: Vec<Change> = Vec::new();
        for change in diff.iter_all_changes() {
            let kind = match change.tag() {
                ChangeTag::Equal => "same",
                ChangeTag::Delete => "removed",
                ChangeTag::Insert => "added",
            };
            match changes.last_mut() {
                Some(last) if last.kind == kind => last.text.push_str(change.value()),
                _ => changes.push(Change { kind, text: change.value().to_owned() }),
            }
        }
        Ok(changes)
    }
}
