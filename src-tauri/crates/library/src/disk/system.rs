//! The system calls that real disks hold up or do not offer.
//!
//! Antivirus and sync clients open a file for a moment after every change. exFAT and network shares may
//! have no exclusive rename and no sync.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::error::is_held;
use std::io::{Read, Seek};

const PATIENCE: Duration = Duration::from_secs(4);
const FIRST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(200);
const MOST_SYNCING_THREADS: usize = 32;

/// Each disk has its own way to say so.
pub(super) fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    const CODES: [i32; 4] = [libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOLCK, libc::ENOTTY];
    // "Incorrect function" and "The request is not supported".
    #[cfg(windows)]
    const CODES: [i32; 2] = [1, 50];
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| CODES.contains(&code))
}

fn retry<T>(may_pass: fn(&io::Error) -> bool, mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let deadline = Instant::now() + PATIENCE;
    let mut pause = FIRST_PAUSE;
    loop {
        match call() {
            Err(error) if may_pass(&error) && Instant::now() < deadline => std::thread::sleep(pause),
            outcome => return outcome,
        }
        pause = LONGEST_PAUSE.min(pause.mul_f32(1.0 + fastrand::f32()));
    }
}

/// Windows and its shares also answer "access denied" to renaming what another program has open.
fn may_be_held(error: &io::Error) -> bool {
    is_held(error) || error.kind() == ErrorKind::PermissionDenied
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    retry(is_held, || fs::read(path))
}

/// Replaces what is at `to`.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry(may_be_held, || fs::rename(from, to))
}

/// Never replaces what is at `to`. Where the disk cannot promise that, only the look before it does.
pub fn rename_new(from: &Path, to: &Path) -> io::Result<()> {
    retry(may_be_held, || {
        if to.symlink_metadata().is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        match rename_exclusive(from, to) {
            Err(error) if is_unsupported(&error) => fs::rename(from, to),
            outcome => outcome,
        }
    })
}

pub(super) fn rename_exclusive(from: &Path, to: &Path) -> io::Result<()> {
    renamore::rename_exclusive(long_form(from)?, long_form(to)?)
}

/// Outside the standard library, Windows takes a path over 260 characters only in its canonical form.
fn long_form(path: &Path) -> io::Result<PathBuf> {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if cfg!(windows) => {
            Ok(folder.canonicalize().or_else(|_| std::path::absolute(folder))?.join(name))
        }
        _ => Ok(path.to_owned()),
    }
}

/// Waits until the file is on the disk, as far as the disk can tell.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that asks for more than a share offers, which may still have the plain call.
    #[cfg(target_os = "macos")]
    let synced = match synced {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        outcome => outcome,
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// Makes a rename durable. Windows cannot open a folder for this, and its file system does not need it.
pub(super) fn sync_folder(folder: &Path) {
    if let Ok(folder) = File::open(folder) {
        sync(&folder).ok();
    }
}

/// For work that syncs. That waits on the disk, which takes many files at once as readily as one.
pub(super) fn side_by_side<T: Sync>(
    items: &[T],
    work: impl Fn(&T) -> crate::Result<()> + Sync,
) -> crate::Result<()> {
    let work_on = |share: &[T]| share.iter().try_for_each(&work);
    let mut shares = items.chunks(items.len().div_ceil(MOST_SYNCING_THREADS).max(1));
    let own = shares.next().unwrap_or_default();
    std::thread::scope(|scope| {
        let threads: Vec<_> = shares.map(|share| scope.spawn(|| work_on(share))).collect();
        work_on(own)?;
        threads.into_iter().try_for_each(|thread| thread.join().expect("writing a file does not panic"))
    })
}

pub(crate) fn read_at(path: &Path, offset: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut file = fs::File::open(path)?;
    file.seek(io::SeekFrom::Start(offset))?;
    let mut bytes = Vec::new();
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}
