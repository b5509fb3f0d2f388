//! Every earlier version of a chapter, byte for byte: `inkline/books/<book>/history/<file>/`.

use std::fs;
use std::path::PathBuf;

use inkline_prose::document::Document;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

use crate::disk::hash::content_hash;
use crate::disk::json::{self, Object};
use crate::disk::write::Writer;
use crate::store::chapters::{self, ChapterText};
use crate::store::layout;
use crate::store::marks::{FORMAT_VERSION, require_known_version};
use crate::store::retitle::Retitles;
use crate::{Actor, Book, Remedy, Result, disk, fail, limits};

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

fn history_path(book: &Book, folder: &str, name: &str) -> Result<PathBuf> {
    book.library.path(layout::histories(&book.name).join(folder).join(name))
}

/// The name under which a chapter's history began; the author may have retitled it since.
fn history_folder(book: &Book, file: &str) -> Result<String> {
    if book.path(layout::histories)?.join(file).exists() {
        return Ok(file.to_owned());
    }
    let chapters = chapters::list(book)?;
    let retitles = Retitles::among(&chapters);
    let folders = fs::read_dir(book.path(layout::histories)?).into_iter().flatten().flatten();
    let names = folders.filter_map(|folder| folder.file_name().into_string().ok());
    Ok(names.filter(|name| retitles.successor(name) == Some(file)).min().unwrap_or_else(|| file.to_owned()))
}

pub(crate) fn index(book: &Book, file: &str) -> Result<Index> {
    let folder = history_folder(book, file)?;
    let path = history_path(book, &folder, "index.json")?;
    let index = Index { folder, ..json::read(&path)?.unwrap_or_default() };
    require_known_version(index.version, &path).map(|()| index)
}

/// Newest first.
pub fn revisions(book: &Book, file: &str) -> Result<Vec<Revision>> {
    Ok(index(book, file)?.revisions.into_iter().rev().collect())
}

/// Adds `version` to `index` and writes both, the bytes first. Returns the revision's id.
pub(crate) fn keep(
    book: &Book,
    writer: &Writer,
    mut index: Index,
    version: &ChapterText,
    by: Option<Actor>,
    note: &str,
) -> Result<String> {
    let (id, hash) = (format!("r{}", index.revisions.len() + 1), version.hash());
    writer.replace(&history_path(book, &index.folder, &format!("{hash}.txt"))?, &version.bytes)?;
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
    writer.replace_json(&history_path(book, &index.folder, "index.json")?, &index).map(|()| id)
}

pub(crate) fn revision(book: &Book, file: &str, id: &str) -> Result<(Revision, ChapterText)> {
    let is_it = |revision: &Revision| revision.id.trim_start_matches('r') == id.trim_start_matches('r');
    let index = index(book, file)?;
    let Some(revision) = index.revisions.into_iter().rfind(is_it) else {
        fail!(NotFound => Remedy::ListHistory, "{file} 没有版本 {id}。");
    };
    let path = history_path(book, &index.folder, &format!("{}.txt", revision.hash))?;
    let bytes = disk::text::read_bytes(&path, limits::CHAPTER_BYTES)?;
    if content_hash(&bytes) != revision.hash {
        fail!(Damaged, "{} 被改动过，已不是当时的版本。请选别的版本，或手动从它复制文字。", path.display());
    }
    Ok((revision, chapters::decode(file, bytes)?))
}

/// From a revision to the chapter as it is now, character by character.
pub fn changes_since(book: &Book, file: &str, id: &str) -> Result<Vec<Change>> {
    let [old, new] = [revision(book, file, id)?.1, chapters::read(book, file)?]
        .map(|version| version.text.replace("\r\n", "\n"));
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
