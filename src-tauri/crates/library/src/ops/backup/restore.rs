//! Finding archives, and making a library of one.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;
use zip::ZipArchive;

use super::archive::{self, Archive, MARK};
use super::{Destination, requirements};
use crate::book::layout::{NOVELS, PIECES, PLANNING_FOLDER};
use crate::book::names;
use crate::disk::{self, json, system};
use crate::error::During;
use crate::{Code, Home, Library, Result, fail};

/// Every archive of the library itself is listed.
const LISTED_OF_OTHERS: usize = 20;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BackupRow {
    pub path: PathBuf,
    pub library: String,
    pub is_of_this_library: bool,
    pub made_at: String,
    /// The longest first. For a project, its folders of text files.
    pub books: Vec<String>,
    pub text_bytes: u64,
}

pub struct Unpacked {
    pub root: PathBuf,
    pub warning: Option<String>,
}

/// This library's first, then those of others, such as itself before it was moved. Newest first in each.
pub fn list(library: &Library) -> Vec<BackupRow> {
    let mut archives = Archive::all_in(&library.home.backups_folder());
    if let Destination::Chosen(folder) = Destination::of(&library.home) {
        let chosen = Archive::all_in(&folder);
        archives.retain(|archive| chosen.iter().all(|other| other.path != archive.path));
        archives.extend(chosen);
    }
    archives.sort_by_cached_key(|archive| Reverse((archive.date, archive.made_at(), archive.serial)));
    let stem = archive::stem(library);
    let own = archives.iter().filter(|archive| archive.stem == stem);
    let others = archives.iter().filter(|archive| archive.stem != stem).take(LISTED_OF_OTHERS);
    own.chain(others).filter_map(|archive| row(archive, archive.stem == stem)).collect()
}

fn row(archive: &Archive, is_of_this_library: bool) -> Option<BackupRow> {
    let mut sizes = Vec::from_iter(archive.book_sizes()?);
    sizes.sort_by_key(|(_, size)| Reverse(*size));
    let title = |folder: &str| match folder.split_once('/') {
        None if folder == NOVELS => None,
        None if folder.is_empty() => Some(archive.library_name.clone()),
        Some((NOVELS, PLANNING_FOLDER) | (PIECES, _)) => None,
        Some((NOVELS, book)) => Some(book.to_owned()),
        _ => Some(folder.to_owned()),
    };
    Some(BackupRow {
        path: archive.path.clone(),
        library: archive.library_name.clone(),
        is_of_this_library,
        made_at: disk::timestamp(archive.made_at()?),
        books: sizes.iter().filter_map(|(folder, _)| title(folder)).collect(),
        text_bytes: sizes.iter().map(|(_, size)| size).sum(),
    })
}

/// Unpacks into a new folder inside `parent`. No library is touched.
pub fn restore(home: &Home, archive: &Path, parent: &Path) -> Result<Unpacked> {
    let damaged = |cause: &dyn std::fmt::Display| {
        Code::Damaged
            .error(format!("没能解开 {}（{cause}）。请换一份备份，或换一个位置。", archive.display()))
    };
    let mut zip =
        ZipArchive::new(File::open(archive).during("读取", archive)?).map_err(|error| damaged(&error))?;
    let Some(name) = String::from_utf8_lossy(zip.comment()).strip_prefix(MARK).map(str::to_owned) else {
        fail!(Invalid, "{} 不是墨线做的备份。请选备份文件夹里的文件。", archive.display());
    };
    let wanted = names::segment(&format!("{name}（恢复）"))?;
    let name = names::first_free(&wanted, |nth| format!("{wanted}{nth}"), |name| parent.join(name).exists());
    let unpacked = tempfile::tempdir_in(parent).during("写入", parent)?;
    let inner = unpacked.path().join(&name);
    let root = parent.join(&name);
    zip.extract(&inner).map_err(|error| damaged(&error))?;
    let has_fitted = restore_requirements(home, &inner.join(requirements::FILE))?;
    system::rename_new(&inner, &root).during("创建", &root)?;
    let warning = format!(
        "这台电脑上已有不一样的创作要求，没有盖掉它。备份里的那份在 {}。",
        root.join(requirements::FILE).display()
    );
    Ok(Unpacked { root, warning: Some(warning).filter(|_| !has_fitted) })
}

/// The file stays unless all that it says is now in the settings.
fn restore_requirements(home: &Home, file: &Path) -> Result<bool> {
    let Some(archived) = json::read(file)? else { return Ok(true) };
    let mut has_fitted = false;
    home.update(|settings| {
        has_fitted = requirements::put_back(&archived, settings);
        Ok(())
    })?;
    if has_fitted {
        fs::remove_file(file).during("删除", file)?;
    }
    Ok(has_fitted)
}
