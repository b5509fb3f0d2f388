//! Deleting a book: its own files, and no other book's, go to the trash, all or none.

use std::fs;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use crate::disk::batch::Batch;
use crate::store::belongings::{self, Belonging, CHAPTERS};
use crate::store::cache;
use crate::store::trash::{self, Discard};
use crate::sync::open;
use crate::{Actor, Book, Result, fail};

/// What the settings hold for the book, which is in no file of its own.
const PROFILE: &str = "profile";

#[derive(Serialize, JsonSchema)]
pub struct Target {
    pub key: String,
    pub label: &'static str,
    pub files: u64,
    pub bytes: u64,
    #[serde(skip)]
    paths: Vec<PathBuf>,
}

/// All that the book has, or of that only `keys`.
pub fn targets(book: &Book, keys: Option<&[String]>) -> Result<Vec<Target>> {
    let mut all = belongings::of(book)?;
    all.push(Belonging { key: PROFILE.into(), label: "创作要求", paths: Vec::new() });
    let known: Vec<&str> = all.iter().map(|belonging| &belonging.key[..]).collect();
    if keys.is_some_and(|keys| keys.is_empty() || keys.iter().any(|key| !known.contains(&&key[..]))) {
        fail!(Invalid, "要删的项目只能从这些里面选：{}。", known.join("、"));
    }
    let has_profile = !book.library.home.settings()?.profile_of(&book.name).is_null();
    let mut targets = Vec::new();
    for Belonging { key, label, paths } in all {
        let is_there = !paths.is_empty() || key == PROFILE && has_profile;
        if is_there && keys.is_none_or(|keys| keys.contains(&key)) {
            let (files, bytes): (Vec<u64>, Vec<u64>) = paths.iter().map(|path| trash::size_of(path)).unzip();
            targets.push(Target { key, label, files: files.iter().sum(), bytes: bytes.iter().sum(), paths });
        }
    }
    Ok(targets)
}

/// Returns the id in the trash.
pub fn delete(book: &Book, keys: Option<&[String]>) -> Result<String> {
    // Only a model is held back by locks, so an author can delete a book whose contents are damaged.
    let (book, writer) = match book.library.actor {
        Actor::Model => open::for_writing(book)?,
        Actor::Author => (book.clone(), book.writer()?),
    };
    let targets = targets(&book, keys)?;
    let takes = |key: &str| targets.iter().any(|target| target.key == key);
    if targets.is_empty() {
        fail!(NotFound, "书库里没有《{}》的任何文件，没有删除什么。请检查书名。", book.name);
    }
    let has_locked = book.chapters().iter().any(|chapter| chapter.entry.locked);
    if book.library.actor == Actor::Model && takes(CHAPTERS) && has_locked {
        fail!(Forbidden, "《{}》里有作者锁定的章节，模型不能删除这本书。请作者在墨线里操作。", book.name);
    }
    let mut discard = Discard { book: &book.name, ..Discard::default() };
    for target in &targets {
        discard.paths.extend(target.paths.iter().map(|path| (&target.key[..], path.as_path())));
    }
    if takes(PROFILE) {
        discard.profile = Some(book.library.home.settings()?.profile_of(&book.name).clone());
    }
    let mut batch = Batch::default();
    let id = trash::put(&book.library, discard, &mut batch)?;
    batch.commit(&writer).map_err(|error| error.code.error(format!("{error}没有删除任何文件。")))?;
    if takes(PROFILE) {
        book.library.home.uncancellable().update(|settings| {
            settings.table("creationProfiles").shift_remove(&book.name);
            Ok(())
        })?;
    }
    fs::remove_file(cache::path(&book)?).ok();
    Ok(id)
}
