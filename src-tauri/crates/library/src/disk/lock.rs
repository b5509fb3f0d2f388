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
        if path.is_symlink() {
            fail!(
                OutsideRoot,
                "锁文件 {} 是一个链接，已拒绝使用。请删掉它，墨线会重新建一个。",
                path.display()
            );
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

/// Stands in on a disk without locks: a folder that only one can create, with a file that its holder keeps
/// fresh. The file's name is the holder's own, so no one can remove any marker but the one that they saw.
pub struct Marker {
    claim: PathBuf,
    /// Dropping it ends the renewals.
    _renewing: Sender<()>,
}

impl Marker {
    fn try_place(folder: PathBuf) -> io::Result<Option<Marker>> {
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                clear_if_lapsed(&folder);
                return Ok(None);
            }
            outcome => outcome?,
        }
        let claim = folder.join(format!("{:016x}", fastrand::u64(..)));
        let file = match File::create_new(&claim) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            outcome => outcome?,
        };
        let marker = Marker { claim, _renewing: keep_fresh(file) };
        // The folder may have been cleared and made again by another before the claim was in it.
        let is_alone = fs::read_dir(&folder)?.count() == 1;
        Ok(Some(marker).filter(|_| is_alone))
    }
}

fn clear_if_lapsed(folder: &Path) {
    let has_lapsed = |path: &Path| {
        let renewed = fs::symlink_metadata(path).and_then(|marker| marker.modified());
        renewed.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > STALE_AFTER))
    };
    let mut is_abandoned = has_lapsed(folder);
    if is_abandoned && !folder.symlink_metadata().is_ok_and(|marker| marker.is_dir()) {
        // Removing a file cannot remove the folder that another has since made in its place.
        fs::remove_file(folder).ok();
        return;
    }
    for claim in fs::read_dir(folder).into_iter().flatten().flatten() {
        is_abandoned = has_lapsed(&claim.path()) && fs::remove_file(claim.path()).is_ok();
    }
    if is_abandoned {
        // It fails while a live claim is in it.
        fs::remove_dir(folder).ok();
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
        fs::remove_file(&self.claim).ok();
        fs::remove_dir(self.claim.parent().unwrap_or(&self.claim)).ok();
    }
}
