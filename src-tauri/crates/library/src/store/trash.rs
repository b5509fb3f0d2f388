//! The trash, in dsh-novel-writer's layout. Nothing leaves it for good unless it is purged.

use std::fs;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
use walkdir::WalkDir;

use crate::config::settings::Switch;
use crate::disk::path::resolve;
use crate::disk::write::Writer;
use crate::disk::{self, json};
use crate::error::During;
use crate::store::chapters::ChapterFile;
use crate::store::{layout, names};
use crate::{Actor, Library, Remedy, Result, fail};

const SOURCES: &str = "sources";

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
    pub created_at: String,
    pub files: u64,
    pub bytes: u64,
    pub restorable: bool,
}

#[derive(Default, Serialize, JsonSchema, TS)]
pub struct Restored {
    pub restored: usize,
    /// Files left in the trash because others now have their names.
    pub conflicts: Vec<String>,
}

fn files_under(path: &Path) -> impl Iterator<Item = walkdir::DirEntry> {
    WalkDir::new(path).into_iter().flatten().filter(|entry| !entry.file_type().is_dir())
}

/// Files and bytes.
pub(crate) fn size_of(path: &Path) -> (u64, u64) {
    files_under(path)
        .fold((0, 0), |(files, bytes), file| (files + 1, bytes + file.metadata().map_or(0, |m| m.len())))
}

/// `moves` are a key, a path and its place in the entry; all are made or none. The manifest is
/// written first, so that whatever a crash leaves in the trash can be restored.
pub(crate) fn put(
    library: &Library,
    writer: &Writer,
    book: &str,
    moves: &[(&str, &Path, &Path)],
    profile: Option<Value>,
) -> Result<String> {
    let time = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S").to_string();
    let ids =
        (1..).map(|copy| if copy == 1 { format!("{book}-{time}") } else { format!("{book}-{time}-{copy}") });
    let trash = library.path(layout::trash())?;
    let id = ids.into_iter().find(|id| !trash.join(id).exists()).expect("the ids never run out");
    let item = |&(key, from, inner): &(&str, &Path, &Path)| {
        let (files, bytes) = size_of(from);
        Item {
            from: from.into(),
            to: trash.join(&id).join("files").join(inner),
            key: key.into(),
            dir: from.is_dir(),
            files,
            bytes,
        }
    };
    let items: Vec<Item> = moves.iter().map(item).collect();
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
    };
    let Ok(bytes) = serde_json::to_vec_pretty(&manifest) else {
        fail!(Invalid, "有的文件名不是合法的文字，无法放进回收站。请先给它改名。");
    };
    writer.create(&trash.join(&id).join("manifest.json"), &bytes)?;
    for (at, item) in manifest.items.iter().enumerate() {
        if let Err(error) = writer.relocate(&item.from, &item.to) {
            let mut moved = manifest.items[..at].iter().rev();
            if moved.try_for_each(|item| writer.relocate(&item.to, &item.from)).is_err() {
                return Err(error
                    .code
                    .error(format!("{error}已经移走的部分在回收站的「{id}」里，可以恢复。")));
            }
            fs::remove_dir_all(trash.join(&id)).ok();
            return Err(error.code.error(format!("{error}没有删除任何文件。")));
        }
    }
    Ok(id)
}

pub(crate) fn put_sources(library: &Library, src: &Path, files: &[PathBuf]) -> Result<String> {
    let moves: Vec<_> = files
        .iter()
        .filter_map(|file| Some((SOURCES, file.as_path(), file.strip_prefix(src).ok()?)))
        .collect();
    put(library, &library.writer("导入的原稿")?, "导入的原稿", &moves, None)
}

/// Newest first.
pub fn list(library: &Library) -> Result<Vec<TrashRow>> {
    let entries = fs::read_dir(library.path(layout::trash())?).into_iter().flatten().flatten();
    let row = |entry: fs::DirEntry| {
        let id = entry.file_name().to_string_lossy().into_owned();
        let manifest = json::read::<Manifest>(&entry.path().join("manifest.json")).ok().flatten();
        let restorable = manifest.is_some();
        let Manifest { book, created_at, files, bytes, .. } = manifest.unwrap_or_default();
        TrashRow {
            book: if restorable { book } else { id.clone() },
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

fn entry(library: &Library, id: &str) -> Result<PathBuf> {
    if !list(library)?.iter().any(|row| row.id == id) {
        fail!(NotFound => Remedy::ListTrash, "回收站里没有「{id}」。");
    }
    library.path(layout::trash().join(id))
}

/// Never overwrites. The entry stays until nothing is left in it.
pub fn restore(library: &Library, id: &str) -> Result<Restored> {
    let entry = entry(library, id)?;
    let Some(manifest) = json::read::<Manifest>(&entry.join("manifest.json"))? else {
        fail!(Damaged, "{} 里没有 manifest.json，不知道该放回哪里。请手动把文件移出来。", entry.display());
    };
    let writer = library.writer(&names::segment(&manifest.book)?)?;
    // The library may have been moved since.
    let rebased =
        |path: &Path| resolve(&library.root.join(path.strip_prefix(&manifest.root).unwrap_or(path)));
    let mut outcome = Restored::default();
    for item in &manifest.items {
        let (kept, home) = (rebased(&item.to), rebased(&item.from));
        let name = home.file_name().unwrap_or_default().to_string_lossy().replace(".docx", ".md");
        let is_source = item.key == SOURCES && kept.is_file() && ChapterFile::named(&name).is_some();
        if !kept.starts_with(&entry) || !library.contains(&home) && !is_source {
            continue;
        }
        if kept.is_dir() {
            fs::create_dir_all(&home).during("创建文件夹", &home)?;
        }
        for file in files_under(&kept).map(walkdir::DirEntry::into_path).collect::<Vec<_>>() {
            let target = home
                .components()
                .chain(file.strip_prefix(&kept).unwrap_or(&file).components())
                .collect::<PathBuf>();
            match writer.relocate(&file, &target) {
                Ok(()) => outcome.restored += 1,
                Err(error) if error.code == crate::Code::Exists => {
                    outcome.conflicts.push(target.display().to_string())
                }
                Err(error) => return Err(error),
            }
        }
    }
    if let Some(Profile { key, value }) = manifest.profile {
        library.home.update(|settings| {
            settings.table("creationProfiles").entry(key).or_insert(value);
            Ok(())
        })?;
    }
    match size_of(&entry).0.saturating_sub(1 + outcome.conflicts.len() as u64) {
        0 if outcome.conflicts.is_empty() => fs::remove_dir_all(&entry).during("删除", &entry)?,
        0 => {}
        left => {
            library.warn(format!("有 {left} 个文件不知道该放回哪里，仍在 {}，请手动取出。", entry.display()))
        }
    }
    Ok(outcome)
}

pub fn purge(library: &Library, id: &str) -> Result<()> {
    if library.actor == Actor::Model && !library.home.settings()?.is_on(Switch::AllowPurge) {
        fail!(
            Forbidden,
            "彻底删除无法撤销，作者没有允许模型这样做。请作者在墨线的「回收站」里自己删除，或在「工具开关」里允许。"
        );
    }
    let entry = entry(library, id)?;
    fs::remove_dir_all(&entry).during("删除", &entry)
}
