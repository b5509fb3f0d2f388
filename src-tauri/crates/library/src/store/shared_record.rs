//! The one way that a JSON record shared with dsh-novel-writer is changed: read whole, edited in place,
//! written whole. Keys we do not know ride along, and a file that does not parse is never written.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::disk::json::{self, Object};
use crate::{Book, Result, fail};

const PATIENCE: Duration = Duration::from_secs(5);
const STALE_AFTER_MS: i64 = 30_000;

pub(crate) fn change<T>(
    book: &Book,
    path: &Path,
    change: impl FnOnce(&mut Object) -> Result<T>,
) -> Result<T> {
    let writer = book.writer()?;
    let _courtesy = LockFile::acquire(path)?;
    let mut stored: Object = json::read(path)?.unwrap_or_default();
    let outcome = change(&mut stored)?;
    writer.replace_json(path, &stored)?;
    Ok(outcome)
}

/// dsh-novel-writer's `<file>.lock`, honoured in case it shares the library.
struct LockFile(PathBuf, String);

impl LockFile {
    fn acquire(record: &Path) -> Result<Option<LockFile>> {
        let (path, started) = (record.with_added_extension("lock"), Instant::now());
        while started.elapsed() < PATIENCE {
            let now = jiff::Timestamp::now().as_millisecond();
            match fs::File::create_new(&path) {
                Ok(mut file) => {
                    let claim = json!({ "pid": std::process::id(), "ts": now, "by": "inkline" }).to_string();
                    file.write_all(claim.as_bytes()).ok();
                    return Ok(Some(LockFile(path, claim)));
                }
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Ok(None),
                Err(_) => std::thread::sleep(Duration::from_millis(fastrand::u64(10..35))),
            }
            let holder: Value = fs::read(&path)
                .ok()
                .and_then(|claim| serde_json::from_slice(&claim).ok())
                .unwrap_or_default();
            // We hold the book's real lock, so one of our own claims can only be a dead process's.
            let is_stale = holder["ts"]
                .as_i64()
                .map_or(started.elapsed().as_millis() > 50, |ts| now - ts > STALE_AFTER_MS);
            if is_stale || holder["by"] == "inkline" {
                fs::remove_file(&path).ok();
            }
        }
        fail!(Busy, "另一个程序正在写 {}，本次没有做任何改动，请稍后重试。", record.display())
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        if fs::read_to_string(&self.0).is_ok_and(|claim| self.1.starts_with(&claim)) {
            fs::remove_file(&self.0).ok();
        }
    }
}
