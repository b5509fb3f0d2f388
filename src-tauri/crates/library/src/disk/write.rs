//! Writes that leave a file whole or untouched: staged elsewhere, synced, then renamed into place.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::lock::Lock;
use crate::error::During;
use crate::{Result, disk};

const STAGED_PREFIX: &str = ".staged-";
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// The right to write. It cannot exist without its lock.
pub struct Writer {
    staging: PathBuf,
    _lock: Lock,
}

impl Writer {
    /// `staging` must be on the same file system as the files to be written.
    pub fn acquire(lock: &Path, staging: PathBuf) -> Result<Writer> {
        let _lock = Lock::acquire(lock)?;
        fs::create_dir_all(&staging).during("创建文件夹", &staging)?;
        sweep(&staging);
        Ok(Writer { staging, _lock })
    }

    /// Fails, changing nothing, if `path` exists.
    pub fn create(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.stage(path, bytes)?
            .persist_noclobber(path)
            .map_err(|failure| failure.error)
            .during("创建", path)?;
        sync_folder_of(path);
        Ok(())
    }

    pub fn replace(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        // Renaming over a link would cut it, and leave the real file stale.
        let path = &dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let staged = self.stage(path, bytes)?;
        if let Ok(existing) = fs::metadata(path) {
            staged.as_file().set_permissions(existing.permissions()).during("写入", path)?;
        }
        staged.persist(path).map_err(|failure| failure.error).during("写入", path)?;
        sync_folder_of(path);
        Ok(())
    }

    pub fn replace_json(&self, path: &Path, value: &impl serde::Serialize) -> Result<()> {
        self.replace(path, &disk::json::to_bytes(value))
    }

    fn stage(&self, path: &Path, bytes: &[u8]) -> Result<NamedTempFile> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).during("创建文件夹", folder)?;
        }
        let mut staged = staged_file(&self.staging).during("写入", path)?;
        staged.write_all(bytes).and_then(|()| staged.as_file().sync_all()).during("写入", path)?;
        Ok(staged)
    }
}

pub fn staged_file(staging: &Path) -> std::io::Result<NamedTempFile> {
    // Opened like any document, since a temporary file's own permissions would shut out other users.
    tempfile::Builder::new().prefix(STAGED_PREFIX).make_in(staging, |path| fs::File::create_new(path))
}

/// Makes a rename durable. Windows cannot open a folder for this, and its file system does not need it.
fn sync_folder_of(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(fs::File::open) {
        folder.sync_all().ok();
    }
}

/// Removes what killed processes left half staged.
fn sweep(staging: &Path) {
    for entry in fs::read_dir(staging).into_iter().flatten().flatten() {
        let age = entry
            .metadata()
            .and_then(|metadata| metadata.modified())
            .ok()
            .and_then(|time| time.elapsed().ok());
        if entry.file_name().to_string_lossy().starts_with(STAGED_PREFIX) && age > Some(ABANDONED_AFTER) {
            fs::remove_file(entry.path()).ok();
        }
    }
}
