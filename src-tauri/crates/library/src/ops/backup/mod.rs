//! Archives of a whole library, made every day that it is used.

mod archive;
mod background;
mod pack;
mod requirements;
mod restore;
mod retention;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::book::layout;
use crate::disk::lock::Lock;
use crate::disk::path::canonical;
use crate::disk::staged::{self, Staged};
use crate::disk::{self, system};
use crate::error::During;
use crate::{Home, Library, Result, Settings, fail};
use archive::{Archive, Holdings};
pub use background::{finish, start_if_due};
pub use restore::{BackupRow, Unpacked, list, restore};

const SETTING: &str = "backupFolder";
/// The day's archive is made again this often, so that it holds the day's work.
const RENEWED_AFTER: Duration = Duration::from_secs(4 * 3600);
const RETRIED_AFTER: Duration = Duration::from_secs(300);
/// No book's name begins with a dot.
const LOCK: &str = ".backup";
/// The extension of the file, among the logs, that says what went wrong with a library's last backup.
pub const OUTCOME_EXTENSION: &str = "backup";

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "BackupDestination")]
pub enum Destination {
    /// In the user's data folder.
    Usual,
    Chosen(PathBuf),
    Off,
}

#[derive(Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct BackupState {
    /// Absent if the author has turned backups off.
    pub folder: Option<PathBuf>,
    pub is_usual_folder: bool,
    pub last_made: Option<String>,
    /// What went wrong at the last try, by whichever process.
    pub failure: Option<String>,
}

impl Destination {
    fn of(home: &Home) -> Destination {
        match settings(home).0.get(SETTING) {
            Some(Value::Null) => Destination::Off,
            Some(Value::String(path)) if !path.is_empty() => Destination::Chosen(path.into()),
            _ => Destination::Usual,
        }
    }

    fn folder(&self, home: &Home) -> Option<PathBuf> {
        match self {
            Destination::Usual => Some(home.backups_folder()),
            Destination::Chosen(folder) => Some(folder.clone()),
            Destination::Off => None,
        }
    }
}

/// Damaged settings do not stop a backup.
fn settings(home: &Home) -> Settings {
    home.settings().ok().or_else(|| home.last_good_settings()).unwrap_or_default()
}

pub fn choose(library: &Library, mut destination: Destination) -> Result<()> {
    if let Destination::Chosen(folder) = &mut destination {
        *folder = canonical(folder).during("打开", folder)?;
        require_apart(library, folder)?;
    }
    let change = |settings: &mut Settings| {
        match destination {
            Destination::Usual => drop(settings.0.shift_remove(SETTING)),
            Destination::Chosen(folder) => settings.set(SETTING, folder.display().to_string()),
            Destination::Off => settings.set(SETTING, Value::Null),
        }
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

pub fn state(library: &Library) -> BackupState {
    let destination = Destination::of(&library.home);
    let folder = destination.folder(&library.home);
    BackupState {
        is_usual_folder: matches!(destination, Destination::Usual),
        last_made: folder.as_ref().and_then(|folder| last_made(library, folder)).map(disk::timestamp),
        failure: folder.as_ref().and_then(|_| last_failure(library)),
        folder,
    }
}

fn last_made(library: &Library, folder: &Path) -> Option<SystemTime> {
    Archive::of_library(library, folder).last()?.made_at()
}

fn outcome_file(library: &Library) -> PathBuf {
    library.home.folder().join("logs").join(format!("{}.{OUTCOME_EXTENSION}", archive::stem(library)))
}

fn last_failure(library: &Library) -> Option<String> {
    fs::read_to_string(outcome_file(library)).ok().filter(|failure| !failure.is_empty())
}

/// It is written after a success too, which is how a window learns of another process's backup.
fn record_outcome(library: &Library, outcome: &Result<()>) {
    let file = outcome_file(library);
    let failure = outcome.as_ref().err().map(ToString::to_string).unwrap_or_default();
    let written =
        fs::create_dir_all(file.parent().unwrap_or(&file)).and_then(|()| fs::write(&file, &failure));
    if written.is_err() && !failure.is_empty() {
        eprintln!("inkline: 备份失败了：{failure}");
    }
}

fn is_due(library: &Library) -> bool {
    let Some(folder) = Destination::of(&library.home).folder(&library.home) else { return false };
    let is_within = |span, time: Option<SystemTime>| {
        time.and_then(|time| time.elapsed().ok()).is_some_and(|age| age < span)
    };
    let last_tried = fs::metadata(outcome_file(library)).and_then(|file| file.modified()).ok();
    if last_failure(library).is_some() && is_within(RETRIED_AFTER, last_tried) {
        return false;
    }
    let today = disk::local_date(SystemTime::now());
    let is_fresh = |archive: &Archive| archive.date == today && is_within(RENEWED_AFTER, archive.made_at());
    !Archive::of_library(library, &folder).iter().any(is_fresh)
}

/// Makes one whether or not it is due.
pub fn make_now(library: &Library) -> Result<()> {
    if !pack::has_anything(library) {
        fail!(NotFound, "书库里还没有可以备份的东西。");
    }
    let _turn = Lock::acquire(&library.path(layout::lock(LOCK))?, &library.home.cancel)?;
    let outcome = make(library);
    record_outcome(library, &outcome);
    outcome
}

fn make_if_due(library: &Library) {
    if !is_due(library) || !pack::has_anything(library) {
        return;
    }
    match library.path(layout::lock(LOCK)).and_then(|lock| Lock::try_acquire(&lock)) {
        Ok(Some(_turn)) if is_due(library) => record_outcome(library, &make(library)),
        // Another process is making it, or just has.
        Ok(_) => {}
        Err(error) => record_outcome(library, &Err(error)),
    }
}

/// Writes an archive, and only then removes those no longer kept.
fn make(library: &Library) -> Result<()> {
    let folder = match Destination::of(&library.home) {
        Destination::Off => return Ok(()),
        Destination::Usual => {
            let folder = library.home.backups_folder();
            fs::create_dir_all(&folder).during("创建文件夹", &folder)?;
            folder
        }
        Destination::Chosen(folder) if !folder.is_dir() => {
            fail!(NotFound, "备份文件夹 {} 不见了。请接上它所在的磁盘，或另选一个文件夹。", folder.display())
        }
        Destination::Chosen(folder) => require_apart(library, &folder).map(|()| folder)?,
    };
    staged::sweep(&folder, None);
    let staged = Staged::empty(&folder).during("写入", &folder)?;
    let left_out = pack::pack(library, &requirements::of(&settings(&library.home)), staged.file(), &folder)?;
    let holdings = Holdings::read(staged.file()).during("写入", &folder)?;
    let path = place_for(library, &folder, &holdings);
    system::sync(staged.file()).and_then(|()| staged.replace(&path)).during("写入", &path)?;
    for old in retention::expired(&Archive::of_library(library, &folder), Archive::book_sizes) {
        fs::remove_file(&old.path).during("删除旧备份", &old.path)?;
    }
    if let Some(first) = left_out.first() {
        fail!(Io, "有 {} 项读不了，没能备份；其余的都备份了。{first}", left_out.len());
    }
    Ok(())
}

/// In place of today's last archive if that holds nothing more, and else beside it.
fn place_for(library: &Library, folder: &Path, holdings: &Holdings) -> PathBuf {
    let today = disk::local_date(SystemTime::now());
    match Archive::of_library(library, folder).into_iter().rfind(|archive| archive.date == today) {
        Some(last) if last.holdings().is_some_and(|held| holdings.covers(&held)) => last.path,
        Some(last) => archive::path(library, folder, today, last.serial + 1),
        None => archive::path(library, folder, today, 1),
    }
}
