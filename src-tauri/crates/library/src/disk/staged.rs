//! A file written under a temporary name, to be renamed into place. It is removed if that never happens.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::system;

const PREFIX: &str = ".staged-";
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

pub struct Staged(NamedTempFile);

impl Staged {
    /// `staging` must be on the same file system as the place it is meant for.
    pub fn empty(staging: &Path) -> io::Result<Staged> {
        Staged::marked(staging, "")
    }

    /// `mark` lets [`sweep`] know it for a dead process's.
    pub(super) fn marked(staging: &Path, mark: &str) -> io::Result<Staged> {
        // Opened like any document, since a temporary file's own permissions would shut out other users.
        let prefix = format!("{PREFIX}{mark}");
        tempfile::Builder::new().prefix(&prefix).make_in(staging, |path| File::create_new(path)).map(Staged)
    }

    /// Written and synced, with the permissions of the file at `path` if there is one.
    pub fn for_path(staging: &Path, path: &Path, bytes: &[u8]) -> io::Result<Staged> {
        Staged::empty(staging)?.filled(path, bytes)
    }

    pub(super) fn filled(self, path: &Path, bytes: &[u8]) -> io::Result<Staged> {
        fill(self.file(), path, bytes).map(|()| self)
    }

    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn replace(self, path: &Path) -> io::Result<()> {
        system::rename(&self.0.into_temp_path(), path)
    }

    /// Fails if `path` exists.
    pub fn create(self, path: &Path) -> io::Result<()> {
        system::rename_new(&self.0.into_temp_path(), path)
    }
}

/// Makes an empty `file` fit to take the place of `path`.
pub(super) fn fill(mut file: &File, path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Ok(existing) = fs::metadata(path) {
        // exFAT and some shares keep no permissions, and refuse to be told any.
        file.set_permissions(existing.permissions()).ok();
    }
    file.write_all(bytes)?;
    system::sync(file)
}

/// Removes what killed processes left half staged: what is old, and what has the mark of a lock now held.
pub(crate) fn sweep(staging: &Path, own_mark: Option<&str>) {
    for entry in fs::read_dir(staging).into_iter().flatten().flatten() {
        let modified = || entry.metadata().and_then(|metadata| metadata.modified()).ok();
        let is_abandoned = || modified().and_then(|time| time.elapsed().ok()) > Some(ABANDONED_AFTER);
        let is_left = |rest: &str| own_mark.is_some_and(|mark| rest.starts_with(mark)) || is_abandoned();
        if entry.file_name().to_string_lossy().strip_prefix(PREFIX).is_some_and(is_left) {
            fs::remove_file(entry.path()).ok();
        }
    }
}
