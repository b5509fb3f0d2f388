//! Cross-process locks, which are released when their holder dies.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant, SystemTime};

use super::cancel::Cancel;
use super::system::is_unsupported;
use crate::error::During;
use crate::{Result, fail};

const PATIENCE: Duration = Duration::from_secs(30);
const RENEWED_EVERY: Duration = Duration::from_secs(1);
/// Well over the two seconds in which exFAT counts time.
const STALE_AFTER: Duration = Duration::from_secs(10);

/// Held until dropped.
pub enum Lock {
    System { _file: File },
    Marked { _marker: Marker },
}

impl Lock {
    /// `None` while another holder has it.
    pub fn try_acquire(path: &Path) -> Result<Option<Lock>> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).during("创建文件夹", folder)?;
        }
        let file =
            File::options().create(true).write(true).truncate(false).open(path).during("写入", path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Lock::System { _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) if is_unsupported(&error) => {
                let marker = Marker::try_place(path.with_added_extension("held")).during("锁定", path)?;
                Ok(marker.map(|marker| Lock::Marked { _marker: marker }))
            }
            Err(TryLockError::Error(error)) => Err(error).during("锁定", path),
        }
    }

    pub fn acquire(path: &Path, cancel: &Cancel) -> Result<Lock> {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            let lock = Lock::try_acquire(path)?;
            cancel.check()?;
            if let Some(lock) = lock {
                return Ok(lock);
            }
            std::thread::sleep(Duration::from_micros(fastrand::u64(500..5000)));
        }
        fail!(Busy, "另一个程序一直在写入（{}），本次没有做任何改动，请稍后重试。", path.display())
    }
}

/// Stands in on a disk without locks: a file that only one can create, and that its holder keeps fresh.
pub struct Marker {
    path: PathBuf,
    /// Dropping it ends the renewals.
    _renewing: Sender<()>,
}

impl Marker {
    fn try_place(path: PathBuf) -> io::Result<Option<Marker>> {
        match File::create_new(&path) {
            Ok(file) => Ok(Some(Marker { path, _renewing: keep_fresh(file) })),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                let renewed = fs::metadata(&path).and_then(|marker| marker.modified());
                if renewed.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > STALE_AFTER)) {
                    fs::remove_file(&path).ok();
                }
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}

/// By this computer's clock from the start, since a share's may be another.
fn keep_fresh(file: File) -> Sender<()> {
    let renew = move || drop(file.set_modified(SystemTime::now()));
    renew();
    let (renewing, released) = mpsc::channel();
    std::thread::spawn(move || {
        while released.recv_timeout(RENEWED_EVERY) == Err(RecvTimeoutError::Timeout) {
            renew();
        }
    });
    renewing
}

impl Drop for Marker {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}
