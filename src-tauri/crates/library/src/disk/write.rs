//! Writes that leave a file whole or untouched: staged elsewhere, synced, then renamed into place.

use std::fs;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use inkline_prose::text::stable_hash;

use super::cancel::Cancel;
use super::lock::Lock;
use super::path::resolve;
use super::staged::{self, Staged};
use super::system::{self, sync_folder};
use crate::error::During;
use crate::{Result, disk, fail, limits};

/// The right to write. It cannot exist without its lock.
pub struct Writer {
    pub(super) root: PathBuf,
    staging: PathBuf,
    /// It is in the name of what this lock's holders stage.
    mark: String,
    /// Where this lock's batch is kept until it is complete.
    pub(super) pending: PathBuf,
    pub(super) cancel: Cancel,
    _lock: Lock,
}

/// Where a writer keeps its own files. All must be on the same file system as the files to be written.
pub struct Workplace {
    pub lock: PathBuf,
    pub staging: PathBuf,
    pub pending: PathBuf,
}

impl Writer {
    /// For files under `root`.
    pub fn acquire(root: &Path, workplace: Workplace, cancel: &Cancel) -> Result<Writer> {
        let Workplace { lock, staging, pending } = workplace;
        let _lock = Lock::acquire(&lock, cancel)?;
        fs::create_dir_all(&staging).during("创建文件夹", &staging)?;
        let mark =
            format!("{:08x}", stable_hash(lock.file_name().unwrap_or_default().as_encoded_bytes()) as u32);
        staged::sweep(&staging, Some(&mark));
        Ok(Writer { root: root.to_owned(), staging, mark, pending, cancel: cancel.clone(), _lock })
    }

    /// For single files in `folder`, outside any library.
    pub fn acquire_in(folder: &Path, lock: PathBuf, cancel: &Cancel) -> Result<Writer> {
        let pending = lock.with_extension("pending");
        Writer::acquire(folder, Workplace { lock, staging: folder.to_owned(), pending }, cancel)
    }

    /// Fails, changing nothing, if `path` exists.
    pub fn create(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.stage(path, bytes)?.create(path).during("创建", path)?;
        sync_folder_of(path);
        Ok(())
    }

    pub fn replace(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        // Renaming over a link would cut it, and leave the real file stale.
        let path = &resolve(path);
        require_writable(path)?;
        self.stage(path, bytes)?.replace(path).during("写入", path)?;
        sync_folder_of(path);
        Ok(())
    }

    pub fn replace_json(&self, path: &Path, value: &impl serde::Serialize) -> Result<()> {
        self.replace(path, &disk::json::to_bytes(value))
    }

    fn stage(&self, path: &Path, bytes: &[u8]) -> Result<Staged> {
        limits::check_stored(path, bytes)?;
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).during("创建文件夹", folder)?;
        }
        Staged::marked(&self.staging, &self.mark)
            .and_then(|staged| staged.filled(path, bytes))
            .during("写入", path)
    }
}

/// Renaming over a file would get past its read-only flag.
pub(crate) fn require_writable(path: &Path) -> Result<()> {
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
    let folder = to.parent().unwrap_or(to);
    if !folder.is_dir() {
        fs::create_dir_all(folder).during("创建文件夹", folder)?;
    }
    match system::rename_new(from, to) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(error).during("移动到", to),
        Err(error) if error.kind() == ErrorKind::CrossesDevices => {
            let bytes = system::read(from).during("读取", from)?;
            Staged::for_path(folder, to, &bytes).and_then(|copy| copy.create(to)).during("创建", to)?;
            sync_folder(folder);
            fs::remove_file(from).during("移动", from)
        }
        moved => moved.during("移动", from),
    }
}

/// A last line that a kill or a full disk cut short stays a line of its own.
pub(super) fn append_line(path: &Path, line: &[u8]) -> Result<()> {
    let append = || -> io::Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = fs::File::options().read(true).append(true).create(true).open(path)?;
        let length = file.metadata()?.len();
        let mut last = *b"\n";
        if length > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        let line_break: &[u8] = if last == *b"\n" { b"" } else { b"\n" };
        let written = file.write_all(&[line_break, line].concat()).and_then(|()| system::sync(&file));
        if written.is_err() {
            file.set_len(length).ok();
        } else if length == 0 {
            sync_folder_of(path);
        }
        written
    };
    if path.is_symlink() {
        fail!(OutsideRoot, "{} 是一个链接，已拒绝写入。请把它换成真正的文件。", path.display());
    }
    append().during("写入", path)
}

fn sync_folder_of(path: &Path) {
    sync_folder(path.parent().unwrap_or(path));
}
