//! Archives of a whole library, one a day, in a folder that the author chose.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use inkline_prose::text::stable_hash;
use jiff::civil::Date;
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::disk::path::canonical;
use crate::disk::staged::{self, Staged};
use crate::disk::{self, system};
use crate::error::During;
use crate::store::{layout, names, tree};
use crate::{Code, Library, Result, fail};

const SETTING: &str = "backupFolder";
const DAYS_KEPT: usize = 7;
const MONTHS_KEPT: usize = 12;
/// The day's archive is made again this often, so that it holds the day's work.
const RENEWED_AFTER: Duration = Duration::from_secs(4 * 3600);
/// An archive's comment is this and the library's name.
const MARK: &str = "Inkline backup of ";

pub fn folder(library: &Library) -> Result<Option<PathBuf>> {
    Ok(library.home.settings()?.get(SETTING).as_str().filter(|path| !path.is_empty()).map(PathBuf::from))
}

/// `None` turns backups off.
pub fn choose_folder(library: &Library, folder: Option<&Path>) -> Result<()> {
    let folder = folder.map(|folder| canonical(folder).during("打开", folder)).transpose()?;
    folder.as_deref().map(|folder| require_apart(library, folder)).transpose()?;
    let stored = folder.map(|folder| folder.display().to_string());
    let change = |settings: &mut crate::Settings| {
        settings.set(SETTING, stored);
        Ok(())
    };
    library.home.update(change).map(drop)
}

fn require_apart(library: &Library, folder: &Path) -> Result<()> {
    if library.contains(folder) {
        fail!(
            Invalid,
            "备份不能放在书库里面，书库坏了它也会一起丢。请选别处的文件夹，最好在另一块磁盘或网盘里。"
        );
    }
    Ok(())
}

/// When the latest archive in `folder` was made.
pub fn last_made(library: &Library, folder: &Path) -> Option<SystemTime> {
    let latest = *dates(library, folder).last()?;
    fs::metadata(archive_path(library, folder, latest)).ok()?.modified().ok()
}

pub fn is_due(library: &Library, folder: &Path) -> bool {
    let now = SystemTime::now();
    let is_fresh = |made| now.duration_since(made).is_ok_and(|age| age < RENEWED_AFTER);
    let is_todays = archive_path(library, folder, disk::local_date(now)).exists();
    !(is_todays && last_made(library, folder).is_some_and(is_fresh))
}

/// Writes today's archive, and only then removes those no longer kept.
pub fn make(library: &Library, folder: &Path) -> Result<PathBuf> {
    require_apart(library, folder)?;
    if !folder.is_dir() {
        fail!(NotFound, "备份文件夹 {} 不见了。请接上它所在的磁盘，或另选一个文件夹。", folder.display());
    }
    staged::sweep(folder, None);
    let path = archive_path(library, folder, disk::local_date(SystemTime::now()));
    let staged = Staged::empty(folder).during("写入", &path)?;
    let books = library.book_names()?;
    // No change to several files is under way while these are held.
    let writers = library.writers(books.iter().map(String::as_str).chain([layout::ALL_BOOKS]))?;
    pack(library, staged.file(), &path)?;
    drop(writers);
    system::sync(staged.file()).and_then(|()| staged.replace(&path)).during("写入", &path)?;
    for date in expired(&dates(library, folder)) {
        let old = archive_path(library, folder, date);
        library.tolerate("删除旧备份", fs::remove_file(&old).during("删除", &old));
    }
    Ok(path)
}

/// Unpacks into a new folder inside `parent`, which is returned. No library is touched.
pub fn restore(archive: &Path, parent: &Path) -> Result<PathBuf> {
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
    let (inner, root) = (unpacked.path().join(&name), parent.join(&name));
    zip.extract(&inner).map_err(|error| damaged(&error))?;
    system::rename_new(&inner, &root).during("创建", &root).map(|()| root)
}

fn library_name(library: &Library) -> String {
    library.root.file_name().map_or("书库".into(), |name| name.to_string_lossy().into())
}

/// Two libraries of one name may share a folder of backups.
fn prefix(library: &Library) -> String {
    format!(
        "{}-{:04x}-",
        library_name(library),
        stable_hash(library.root.as_os_str().as_encoded_bytes()) as u16
    )
}

fn archive_path(library: &Library, folder: &Path, date: Date) -> PathBuf {
    folder.join(format!("{}{date}.zip", prefix(library)))
}

fn dates(library: &Library, folder: &Path) -> BTreeSet<Date> {
    let prefix = prefix(library);
    let date_of = |file: fs::DirEntry| {
        file.file_name().to_str()?.strip_prefix(&prefix)?.strip_suffix(".zip")?.parse().ok()
    };
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(date_of).collect()
}

/// Days and months without an archive are not counted, so a long pause costs none.
fn expired(dates: &BTreeSet<Date>) -> Vec<Date> {
    let mut firsts_of_months: Vec<Date> = dates.iter().copied().collect();
    firsts_of_months.dedup_by_key(|date| date.first_of_month());
    let kept = &firsts_of_months[firsts_of_months.len().saturating_sub(MONTHS_KEPT + 1)..];
    dates.iter().rev().skip(DAYS_KEPT).filter(|date| !kept.contains(date)).copied().collect()
}

fn pack(library: &Library, file: &File, path: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(BufWriter::new(file));
    zip.set_comment(format!("{MARK}{}", library_name(library)));
    let options = SimpleFileOptions::default().compression_level(Some(1));
    for inner in contents(library)? {
        let source = library.root.join(&inner);
        let written = match source.is_dir() {
            true => zip.add_directory(inner, options).map_err(io::Error::from),
            false => {
                let bytes = system::read(&source).during("备份", &source)?;
                zip.start_file(inner, options)
                    .map_err(io::Error::from)
                    .and_then(|()| io::Write::write_all(&mut zip, &bytes))
            }
        };
        written.during("写入", path)?;
    }
    let finished = zip.finish().map_err(io::Error::from);
    finished.and_then(|mut file| io::Write::flush(&mut file)).during("写入", path)
}

/// Paths from the root. Of a project that is every text file, since its notes are the author's work too.
fn contents(library: &Library) -> Result<BTreeSet<String>> {
    let root = &library.root;
    let mut paths =
        BTreeSet::from_iter(if library.is_project() { tree::text_files(root)? } else { Vec::new() });
    let remade = layout::disposable().into_iter().chain([layout::shared_folder(layout::EXPORTS)]);
    let remade: Vec<PathBuf> = remade.map(|folder| root.join(folder)).collect();
    let own_folders = [layout::NOVELS, layout::DATA, layout::PIECES].map(|folder| root.join(folder));
    for folder in own_folders.iter().filter(|folder| folder.is_dir()) {
        for entry in WalkDir::new(folder)
            .into_iter()
            .filter_entry(|entry| !remade.iter().any(|path| path == entry.path()))
        {
            let entry = entry.map_err(io::Error::from).during("备份", folder)?;
            paths.insert(tree::relative(entry.path(), root));
        }
    }
    // Nothing outside the library is read, and a link that leads nowhere holds nothing.
    paths.retain(|inner| {
        let path = root.join(inner);
        !path.is_symlink() || path.is_file() && library.contains(&path)
    });
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use jiff::ToSpan;
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_week_of_days_and_a_year_of_months_are_kept() {
        let mut kept = BTreeSet::new();
        for day in date(2025, 3, 10).series(1.day()).take_while(|day| *day <= date(2026, 12, 26)) {
            kept.insert(day);
            expired(&kept).iter().for_each(|old| assert!(kept.remove(old)));
        }
        let months = date(2025, 12, 1).series(1.month()).take(13);
        let week = date(2026, 12, 20).series(1.day()).take(7);
        assert_eq!(kept, months.chain(week).collect());
    }
}
