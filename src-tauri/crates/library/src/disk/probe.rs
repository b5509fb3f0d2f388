//! Finds out by trying what a disk cannot do.

use std::fs::{self, TryLockError};
use std::io;
use std::path::Path;

use super::staged::Staged;
use super::system::{is_unsupported, rename_exclusive};

#[derive(Clone, Copy)]
pub enum Lack {
    Locks,
    Sync,
    ExclusiveRename,
}

pub fn lacks(staging: &Path) -> io::Result<Vec<Lack>> {
    fs::create_dir_all(staging)?;
    let trial = Staged::empty(staging)?;
    let locked = match trial.file().try_lock() {
        Err(TryLockError::Error(error)) => Err(error),
        _ => Ok(()),
    };
    let synced = trial.file().sync_all();
    let renamed_to = trial.path().with_added_extension("renamed");
    let renamed = rename_exclusive(trial.path(), &renamed_to);
    fs::remove_file(renamed_to).ok();
    let mut lacks = Vec::new();
    for (lack, outcome) in [(Lack::Locks, locked), (Lack::Sync, synced), (Lack::ExclusiveRename, renamed)] {
        if outcome.is_err_and(|error| is_unsupported(&error)) {
            lacks.push(lack);
        }
    }
    Ok(lacks)
}
