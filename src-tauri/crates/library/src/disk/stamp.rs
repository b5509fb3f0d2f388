//! Tells that a file has not changed without reading it.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::During;

/// FAT's clock, the coarsest in use.
const CLOCK_GRAIN: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    size: u64,
    pub modified: SystemTime,
    /// The inode's own change time, which a program that restores `modified` cannot hide.
    changed: (i64, i64),
    /// When the file was created, in microseconds. It outlasts a rename, and not every disk keeps it.
    pub born: Option<u64>,
}

impl Stamp {
    pub fn of(path: &Path) -> Result<Stamp> {
        Ok(Stamp::from(fs::metadata(path).during("读取", path)?))
    }

    /// `None` for a link, whose target the caller has yet to check.
    pub fn unless_link(path: &Path) -> Option<Stamp> {
        fs::symlink_metadata(path).ok().filter(|metadata| !metadata.is_symlink()).map(Stamp::from)
    }

    fn from(metadata: fs::Metadata) -> Stamp {
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let changed = (0, 0);
        let modified = metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH).max(SystemTime::UNIX_EPOCH);
        let born = metadata.created().ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
        Stamp { size: metadata.len(), modified, changed, born: born.map(|age| age.as_micros() as u64) }
    }

    /// A file written moments ago may be written again and keep its stamp.
    pub fn is_settled(&self) -> bool {
        let changed = SystemTime::UNIX_EPOCH + Duration::from_secs(self.changed.0.max(0) as u64);
        self.modified.max(changed).elapsed().is_ok_and(|age| age > CLOCK_GRAIN)
    }
}
