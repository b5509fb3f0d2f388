//! Deleting a book: its own files, and no other book's, go to the trash, all or none.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use crate::book::layout;
use crate::book::transaction::Transaction;
use crate::book::trash::{self, CHAPTERS, Discard};
use crate::disk::batch::Batch;
use crate::log::change::Purpose;
use crate::open::book_files::{self, FileGroup};
use crate::records::kind::RecordKind;
use crate::{Actor, BookHandle, Result, fail};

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
    #[serde(skip)]
    kinds: Vec<RecordKind>,
}

/// All that the book has, or of that only `keys`.
pub fn targets(book: &BookHandle, keys: Option<&[String]>) -> Result<Vec<Target>> {
    let mut all = book_files::groups(book)?;
    all.push(FileGroup { key: PROFILE.into(), label: "创作要求", paths: Vec::new(), kinds: Vec::new() });
    let known: Vec<&str> = all.iter().map(|group| &group.key[..]).collect();
    if keys.is_some_and(|keys| keys.is_empty() || keys.iter().any(|key| !known.contains(&&key[..]))) {
        fail!(Invalid, "要删的项目只能从这些里面选：{}。", known.join("、"));
    }
    let has_profile = !book.library.home.settings()?.profile_of(&book.name).is_null();
    let mut targets = Vec::new();
    for FileGroup { key, label, paths, kinds } in all {
        let is_there = !paths.is_empty() || key == PROFILE && has_profile;
        if is_there && keys.is_none_or(|keys| keys.contains(&key)) {
            let (files, bytes): (Vec<u64>, Vec<u64>) = paths.iter().map(|path| trash::size_of(path)).unzip();
            targets.push(Target {
                key,
                label,
                files: files.iter().sum(),
                bytes: bytes.iter().sum(),
                paths,
                kinds,
            });
        }
    }
    Ok(targets)
}

/// Returns the id in the trash.
pub fn delete(book: &BookHandle, keys: Option<&[String]>) -> Result<String> {
    // Only a model is held back by locks, so an author can delete a book whose contents are damaged.
    let (has_locked, writer) = match book.library.actor {
        Actor::Model => {
            let (seen, transaction) = Transaction::begin(book)?;
            (seen.chapters().iter().any(|chapter| chapter.entry.marks.locked), transaction.into_writer())
        }
        Actor::Author => (false, book.writer()?),
    };
    let targets = targets(book, keys)?;
    let takes = |key: &str| targets.iter().any(|target| target.key == key);
    if targets.is_empty() {
        fail!(NotFound, "书库里没有《{}》的任何文件，没有删除什么。请检查书名。", book.name);
    }
    if takes(CHAPTERS) && has_locked && !book.library.consent.can_be_asked {
        fail!(Forbidden, "《{}》里有作者锁定的章节，模型不能删除这本书。请作者在墨线里操作。", book.name);
    }
    book.library.consent.require(question(book, &targets, takes(CHAPTERS) && has_locked))?;
    let mut discard = Discard { book: &book.name, ..Discard::default() };
    for target in &targets {
        discard.paths.extend(target.paths.iter().map(|path| (&target.key[..], path.as_path())));
    }
    let own_folder = book.path(layout::own_folder)?;
    let is_taken = |file: &Path| discard.paths.iter().any(|(_, path)| file.starts_with(path));
    if takes(CHAPTERS)
        && own_folder.exists()
        && trash::files_under(&own_folder).all(|file| is_taken(file.path()))
    {
        discard.paths.retain(|(_, path)| !path.starts_with(&own_folder));
        discard.paths.push((CHAPTERS, &own_folder));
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
    drop(writer);
    if !takes(CHAPTERS) {
        log_emptying(book, &targets)?;
    }
    Ok(id)
}

fn question(book: &BookHandle, targets: &[Target], takes_locked: bool) -> String {
    let labels: Vec<&str> = targets.iter().map(|target| target.label).collect();
    let locked = if takes_locked { "，其中有你锁定的章" } else { "" };
    format!(
        "模型要把《{}》的{}移入回收站{locked}。同意吗？之后可以在墨线里恢复。",
        book.name,
        labels.join("、")
    )
}

/// Or the log would bring back the rows whose files have gone.
fn log_emptying(book: &BookHandle, targets: &[Target]) -> Result<()> {
    let (_, mut transaction) = Transaction::begin(book)?;
    for kind in targets.iter().flat_map(|target| &target.kinds) {
        let file = transaction.rows(*kind)?;
        file.rows.clear();
        file.fields.clear();
    }
    let labels: Vec<&str> = targets.iter().map(|target| target.label).collect();
    transaction.commit(Purpose::Edit, format!("把{}移入回收站", labels.join("、"))).map(drop)
}
