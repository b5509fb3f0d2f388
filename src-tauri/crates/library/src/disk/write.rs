//! Writes that leave a file whole or untouched: staged elsewhere, synced, then renamed into place.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rayon::prelude::*;
use tempfile::NamedTempFile;

use super::lock::Lock;
use crate::error::During;
use crate::{Result, disk, fail};

const STAGED_PREFIX: &str = ".staged-";
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// The right to write. It cannot exist without its lock.
pub struct Writer {
    pub(super) root: PathBuf,
    staging: PathBuf,
    /// Where this lock's batch is kept until it is complete.
    pub(super) pending: PathBuf,
    _lock: Lock,
}

impl Writer {
    /// `staging` and `pending` must be on the same file system as the files to be written, under `root`.
    pub fn acquire(root: &Path, lock: &Path, staging: PathBuf, pending: PathBuf) -> Result<Writer> {
        let _lock = Lock::acquire(lock)?;
        fs::create_dir_all(&staging).during("创建文件夹", &staging)?;
        sweep(&staging);
        Ok(Writer { root: root.to_owned(), staging, pending, _lock })
    }

    /// For single files in `folder`, outside any library.
    pub fn acquire_in(folder: &Path, lock: &Path) -> Result<Writer> {
        Writer::acquire(folder, lock, folder.to_owned(), lock.with_extension("pending"))
    }

    /// Fails, changing nothing, if `path` exists.
    pub fn create(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.put(path, bytes)?;
        sync_folder_of(path);
        Ok(())
    }

    /// [`Writer::create`] for many files of one folder, which is synced once.
    pub fn create_all(&self, files: &[(PathBuf, &[u8])]) -> Result<()> {
        files.par_iter().try_for_each(|(path, bytes)| self.put(path, bytes))?;
        files.iter().take(1).for_each(|(path, _)| sync_folder_of(path));
        Ok(())
    }

    fn put(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        publish_new(self.stage(path, bytes)?, path)
    }

    /// Moves a file or folder, never over another.
    pub fn relocate(&self, from: &Path, to: &Path) -> Result<()> {
        move_file(from, to).map(|()| [to, from].into_iter().for_each(sync_folder_of))
    }

    pub fn replace(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        // Renaming over a link would cut it, and leave the real file stale.
        let path = &dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        require_writable(path)?;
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
        stage_in(&self.staging, path, bytes)
    }
}

/// Renaming over a file would get past its read-only flag.
pub(super) fn require_writable(path: &Path) -> Result<()> {
    if fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly()) {
        fail!(
            Forbidden,
            "{} 是只读文件，没有改动它。要改的话，请先在文件属性里去掉「只读」。",
            path.display()
        );
    }
    Ok(())
}

/// Moves a file or folder, never over another. The caller syncs the folders.
pub(super) fn move_file(from: &Path, to: &Path) -> Result<()> {
    if to.symlink_metadata().is_ok() {
        return Err(io::Error::from(ErrorKind::AlreadyExists)).during("移动到", to);
    }
    let folder = to.parent().unwrap_or(to);
    if !folder.is_dir() {
        fs::create_dir_all(folder).during("创建文件夹", folder)?;
    }
    match fs::rename(from, to) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices => {
            let bytes = fs::read(from).during("读取", from)?;
            publish_new(stage_in(folder, to, &bytes)?, to)?;
            sync_folder(folder);
            fs::remove_file(from).during("移动", from)
        }
        moved => moved.during("移动", from),
    }
}

/// Writes and syncs what is to become `path`, under a temporary name in `staging`.
pub fn stage_in(staging: &Path, path: &Path, bytes: &[u8]) -> Result<NamedTempFile> {
    let mut staged = staged_file(staging).during("写入", path)?;
    staged.write_all(bytes).and_then(|()| staged.as_file().sync_all()).during("写入", path)?;
    Ok(staged)
}

fn publish_new(staged: NamedTempFile, path: &Path) -> Result<()> {
    staged.persist_noclobber(path).map(drop).map_err(|failure| failure.error).during("创建", path)
}

pub fn staged_file(staging: &Path) -> std::io::Result<NamedTempFile> {
    // Opened like any document, since a temporary file's own permissions would shut out other users.
    tempfile::Builder::new().prefix(STAGED_PREFIX).make_in(staging, |path| fs::File::create_new(path))
}

/// Makes a rename durable. Windows cannot open a folder for this, and its file system does not need it.
pub(super) fn sync_folder(folder: &Path) {
    if let Ok(folder) = fs::File::open(folder) {
        folder.sync_all().ok();
    }
}

fn sync_folder_of(path: &Path) {
    sync_folder(path.parent().unwrap_or(path));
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
