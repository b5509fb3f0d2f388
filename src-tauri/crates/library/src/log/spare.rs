//! A second copy of this device's log, for when an older library is copied over a newer one.
//!
//! It is named by its length, so that the older library's spare lands beside it and not on it.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;

use super::change::{Change, Edit};
use super::reader::{Log, ending};
use crate::disk::system::read_at;

pub struct Spare {
    pub folder: PathBuf,
}

impl Spare {
    /// The lines that the log once ended with, if their texts are still in the library.
    pub fn lost_lines(&self, log: &mut Log) -> Option<Vec<u8>> {
        let longest = self.lengths().pop()?;
        let length = log.own_length();
        if length == 0 || length >= longest || !self.agrees_with(log, longest, length) {
            return None;
        }
        let lines = read_at(&self.path(longest), length, longest - length).ok()?;
        for change in serde_json::Deserializer::from_slice(&lines).into_iter::<Change>().flatten() {
            for edit in &change.items {
                if let Edit::Chapter(edit) = edit
                    && !edit.after.hash.is_none()
                {
                    log.versions.read(edit.after.hash).ok()?;
                }
            }
        }
        Some(lines)
    }

    /// Adds what the log has gained. It takes no lock: every process writes the same bytes in the same place.
    pub fn keep_up(&self, log: &Log) -> io::Result<()> {
        let length = log.own_length();
        let mut lengths = self.lengths();
        let continued = lengths.pop_if(|&mut longest| self.agrees_with(log, longest, longest.min(length)));
        for other in lengths {
            fs::remove_file(self.path(other))?;
        }
        let kept = continued.unwrap_or(0);
        if kept >= length {
            return Ok(());
        }
        fs::create_dir_all(&self.folder)?;
        let mut spare = File::options().write(true).create_new(continued.is_none()).open(self.path(kept))?;
        spare.seek(SeekFrom::Start(kept))?;
        spare.write_all(&read_at(&log.own_path(), kept, length - kept)?)?;
        fs::rename(self.path(kept), self.path(length))
    }

    /// Whether the spare of that length and the log are the same where byte `end` is.
    fn agrees_with(&self, log: &Log, length: u64, end: u64) -> bool {
        match (ending(&self.path(length), end), ending(&log.own_path(), end)) {
            (Ok(spare), Ok(own)) => spare == own,
            _ => false,
        }
    }

    /// Of the spares that there are, the longest last.
    fn lengths(&self) -> Vec<u64> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let plain = files.filter(|file| file.file_type().is_ok_and(|kind| kind.is_file()));
        let mut lengths: Vec<u64> =
            plain.filter_map(|file| file.file_name().to_str()?.parse().ok()).collect();
        lengths.sort_unstable();
        lengths
    }

    fn path(&self, length: u64) -> PathBuf {
        self.folder.join(length.to_string())
    }
}
