//! Cross-process locks, which the operating system releases when their holder dies.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::error::During;
use crate::{Result, fail};

const PATIENCE: Duration = Duration::from_secs(30);

/// Held until dropped.
pub struct Lock {
    _file: File,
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
            Ok(()) => Ok(Some(Lock { _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error).during("锁定", path),
        }
    }

    pub fn acquire(path: &Path) -> Result<Lock> {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            if let Some(lock) = Lock::try_acquire(path)? {
                return Ok(lock);
            }
            std::thread::sleep(Duration::from_micros(fastrand::u64(500..5000)));
        }
        fail!(Busy, "另一个程序一直在写入（{}），本次没有做任何改动，请稍后重试。", path.display())
    }
}
