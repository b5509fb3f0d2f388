//! Tells that a file has not changed without reading it.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::During;

/// FAT's clock, the coarsest in use.
const CLOCK_GRAIN: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    pub size: u64,
    pub modified: SystemTime,
    /// The file's own change time in seconds and nanoseconds, which a program that restores `modified` cannot hide.
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Result<Stamp> {
        Ok(Stamp::new(path, &fs::metadata(path).during("读取", path)?))
    }

    /// `None` for a link, whose target the caller has yet to check.
    pub fn unless_link(path: &Path) -> Option<Stamp> {
        let metadata = fs::symlink_metadata(path).ok().filter(|metadata| !metadata.is_symlink())?;
        Some(Stamp::new(path, &metadata))
    }

    pub fn new(path: &Path, metadata: &Metadata) -> Stamp {
        let changed = change_time(path, metadata).unwrap_or_default();
        let modified = metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH).max(SystemTime::UNIX_EPOCH);
        Stamp { size: metadata.len(), modified, changed }
    }

    /// A file written moments ago may be written again and keep its stamp.
    pub fn is_settled(&self) -> bool {
        let changed = SystemTime::UNIX_EPOCH + Duration::from_secs(self.changed.0.max(0) as u64);
        self.modified.max(changed).elapsed().is_ok_and(|age| age > CLOCK_GRAIN)
    }
}

#[cfg(unix)]
fn change_time(_: &Path, metadata: &Metadata) -> Option<(i64, i64)> {
    use std::os::unix::fs::MetadataExt;

    Some((metadata.ctime(), metadata.ctime_nsec()))
}

/// Windows keeps one too, which the standard library does not yet pass on.
#[cfg(windows)]
fn change_time(path: &Path, _: &Metadata) -> Option<(i64, i64)> {
    use std::os::windows::fs::OpenOptionsExt;
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::Storage::FileSystem::{
        FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS, FILE_READ_ATTRIBUTES, FileBasicInfo,
        GetFileInformationByHandleEx,
    };

    const TICKS_A_SECOND: i64 = 10_000_000;
    const SECONDS_FROM_1601_TO_1970: i64 = 11_644_473_600;
    let mut options = fs::File::options();
    let file =
        options.access_mode(FILE_READ_ATTRIBUTES).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path).ok()?;
    let mut info = FILE_BASIC_INFO::default();
    let size = size_of_val(&info) as u32;
    // SAFETY: the handle is open, and `info` is the structure that this class fills, of the size given.
    let is_filled = unsafe {
        GetFileInformationByHandleEx(file.as_raw_handle(), FileBasicInfo, (&raw mut info).cast(), size) != 0
    };
    let ticks = info.ChangeTime;
    is_filled.then_some((ticks / TICKS_A_SECOND - SECONDS_FROM_1601_TO_1970, ticks % TICKS_A_SECOND * 100))
}
