//! The trash, in dsh-novel-writer's layout. Nothing leaves it for good unless it is purged.

use std::fs;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
use walkdir::WalkDir;

use super::chapter_file::ChapterFile;
use super::layout;
use super::names;
use crate::config::settings::Switch;
use crate::disk::batch::Batch;
use crate::disk::hash::Hash;
use crate::disk::path::resolve;
use crate::disk::{self, json};
use crate::error::During;
use crate::{Actor, Library, Remedy, Result, fail};

pub(crate) const MANIFEST: &str = "manifest.json";
/// The key of the manuscript, among what an entry holds.
pub(crate) const CHAPTERS: &str = "chapters";
const SOURCES: &str = "sources";
const SOURCES_TITLE: &str = "导入的原稿";

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Manifest {
    schema: u32,
    book: String,
    raw_book: String,
    safe_book: String,
    root: PathBuf,
    created_at: String,
    items: Vec<Item>,
    profile: Option<Profile>,
    files: u64,
    bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    chapter: Option<TrashedChapter>,
}

/// For an entry that holds one chapter.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TrashedChapter {
    pub book_id: String,
    pub id: String,
    pub file: String,
    /// The id of the chapter that it followed.
    pub after: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Item {
    from: PathBuf,
    to: PathBuf,
    key: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    dir: bool,
    files: u64,
    bytes: u64,
}

/// A book's entry in `creationProfiles`.
#[derive(Serialize, Deserialize)]
struct Profile {
    key: String,
    value: Value,
}

#[derive(Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct TrashRow {
    pub id: String,
    pub book: String,
    /// Its file, if the entry is one chapter and not the book.
    pub chapter: Option<String>,
    pub created_at: String,
    pub files: u64,
    pub bytes: u64,
    pub restorable: bool,
}

pub(crate) fn files_under(path: &Path) -> impl Iterator<Item = walkdir::DirEntry> {
    WalkDir::new(path).into_iter().flatten().filter(|entry| !entry.file_type().is_dir())
}

/// Files and bytes.
pub(crate) fn size_of(path: &Path) -> (u64, u64) {
    files_under(path)
        .fold((0, 0), |(files, bytes), file| (files + 1, bytes + file.metadata().map_or(0, |m| m.len())))
}

/// What is to go into the trash together.
#[derive(Default)]
pub(crate) struct Discard<'d> {
    pub book: &'d str,
    /// Each with the key of its kind.
    pub paths: Vec<(&'d str, &'d Path)>,
    /// The folder that their places in the entry are counted from, if it is not the root.
    pub base: Option<&'d Path>,
    pub profile: Option<Value>,
    pub chapter: Option<TrashedChapter>,
}

/// Returns the id that the entry will have once `batch` is committed.
pub(crate) fn put(library: &Library, discard: Discard, batch: &mut Batch) -> Result<String> {
    let Discard { book, paths, base, profile, chapter } = discard;
    let mut first_id = format!("{book}-{}", jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S"));
    // One batch may take away many chapters.
    first_id.extend(chapter.iter().map(|chapter| format!("-{}", Hash::of(&chapter.id))));
    let trash = library.path(layout::trash())?;
    let id = names::first_free(&first_id, |copy| format!("{first_id}-{copy}"), |id| trash.join(id).exists());
    let mut items = Vec::new();
    for (key, from) in paths {
        let inner = from.strip_prefix(base.unwrap_or(&library.root)).unwrap_or(from);
        let to: PathBuf = trash.join(&id).join("files").join(inner).components().collect();
        let (files, bytes) = size_of(from);
        batch.relocate(from.to_owned(), to.clone());
        items.push(Item { from: from.into(), to, key: key.into(), dir: from.is_dir(), files, bytes });
    }
    let manifest = Manifest {
        schema: 1,
        book: book.into(),
        raw_book: book.into(),
        safe_book: book.into(),
        root: library.root.clone(),
        created_at: disk::now(),
        profile: profile.map(|value| Profile { key: book.into(), value }),
        files: items.iter().map(|item| item.files).sum(),
        bytes: items.iter().map(|item| item.bytes).sum(),
        items,
        chapter,
    };
    let Ok(bytes) = serde_json::to_vec_pretty(&manifest) else {
        fail!(Invalid, "有的文件名不是合法的文字，无法放进回收站。请先给它改名。");
    };
    batch.create(trash.join(&id).join(MANIFEST), bytes);
    Ok(id)
}

pub(crate) fn put_sources(library: &Library, src: &Path, files: &[PathBuf]) -> Result<String> {
    let writer = library.writer(SOURCES_TITLE)?;
    let paths = files.iter().map(|file| (SOURCES, file.as_path())).collect();
    let mut batch = Batch::default();
    let id = put(
        library,
        Discard { book: SOURCES_TITLE, paths, base: Some(src), ..Discard::default() },
        &mut batch,
    )?;
    batch.commit(&writer).map(|()| id)
}

/// Newest first.
pub fn list(library: &Library) -> Result<Vec<TrashRow>> {
    let entries = fs::read_dir(library.path(layout::trash())?).into_iter().flatten().flatten();
    let row = |entry: fs::DirEntry| {
        let id = entry.file_name().to_string_lossy().into_owned();
        let manifest = json::read::<Manifest>(&entry.path().join(MANIFEST)).ok().flatten();
        let restorable = manifest.is_some();
        let Manifest { book, created_at, files, bytes, chapter, .. } = manifest.unwrap_or_default();
        TrashRow {
            book: if restorable { book } else { id.clone() },
            chapter: chapter.map(|chapter| chapter.file),
            id,
            created_at,
            files,
            bytes,
            restorable,
        }
    };
    let mut rows: Vec<TrashRow> = entries.filter(|entry| entry.path().is_dir()).map(row).collect();
    rows.sort_by(|a, b| b.created_at.cmp(&a.created_at));
    Ok(rows)
}

fn folder_of(library: &Library, id: &str) -> Result<PathBuf> {
    let is_one_name = Path::new(id).file_name().is_some_and(|name| name == id);
    if !is_one_name || !library.root.join(layout::trash()).join(id).is_dir() {
        fail!(NotFound => Remedy::ListTrash, "回收站里没有「{id}」。");
    }
    library.path(layout::trash().join(id))
}

/// An entry, read for taking things out of it.
pub(crate) struct Trashed {
    pub folder: PathBuf,
    pub book: String,
    /// Where each file or folder is kept, and where it was.
    pub items: Vec<(PathBuf, PathBuf)>,
    pub profile: Option<Value>,
    pub chapter: Option<TrashedChapter>,
}

/// Leaves out what a manifest would have put outside the library, but for an import's sources.
pub(crate) fn open(library: &Library, id: &str) -> Result<Trashed> {
    let folder = folder_of(library, id)?;
    let Some(manifest) = json::read::<Manifest>(&folder.join(MANIFEST))? else {
        fail!(Damaged, "{} 里没有 manifest.json，不知道该放回哪里。请手动把文件移出来。", folder.display());
    };
    // The library may have been moved since.
    let rebased =
        |path: &Path| resolve(&library.root.join(path.strip_prefix(&manifest.root).unwrap_or(path)));
    let mut items = Vec::new();
    for item in &manifest.items {
        let (kept, home) = (rebased(&item.to), rebased(&item.from));
        let name = home.file_name().unwrap_or_default().to_string_lossy().replace(".docx", ".md");
        let is_source = item.key == SOURCES && kept.is_file() && ChapterFile::is_named_like_one(&name);
        if kept.exists() && kept.starts_with(&folder) && (library.contains(&home) || is_source) {
            items.push((kept, home));
        }
    }
    let Manifest { book, profile, chapter, .. } = manifest;
    Ok(Trashed { folder, book, items, profile: profile.map(|profile| profile.value), chapter })
}

pub fn purge(library: &Library, id: &str) -> Result<()> {
    if library.actor == Actor::Model && !library.home.settings()?.is_on(Switch::AllowPurge) {
        fail!(
            Forbidden,
            "彻底删除无法撤销，作者没有允许模型这样做。请作者在墨线的「回收站」里自己删除，或在「工具开关」里允许。"
        );
    }
    let entry = folder_of(library, id)?;
    fs::remove_dir_all(&entry).during("删除", &entry)
}
