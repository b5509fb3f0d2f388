//! The files of the log: `changes/<device>.jsonl`, one change to a line.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::change::{Change, Edit};
use super::index::{Device, Index, Seen, Step};
use super::state::ChapterState;
use super::versions::Versions;
use crate::disk::batch::Batch;
use crate::disk::hash::Hash;
use crate::disk::stamp::Stamp;
use crate::disk::system::read_at;
use crate::error::During;
use crate::{Result, disk, fail};

const EXTENSION: &str = "jsonl";
const ENDING_BYTES: u64 = 256;
/// So much of the log stays parsed in memory.
const REMEMBERED_BYTES: usize = 1 << 20;
/// A clock that is further ahead than this is not followed.
const MOST_LEAD_MS: i64 = 24 * 3600 * 1000;

pub struct Log {
    folder: PathBuf,
    device: String,
    pub index: Index,
    pub versions: Versions,
    /// It grows whenever the index changes.
    pub generation: u64,
    /// How often the index has been read from the start.
    pub epoch: u64,
    /// How much has been read that the cached index lacks.
    pub uncached_bytes: u64,
    stamps: HashMap<String, Stamp>,
    parsed: HashMap<u32, Arc<Change>>,
    parsed_bytes: usize,
}

impl Log {
    pub(super) fn device(&self) -> &str {
        &self.device
    }

    /// `index` is what was cached of it, or empty.
    pub fn new(folder: PathBuf, versions: Versions, device: String, index: Index) -> Log {
        Log {
            folder,
            device,
            index,
            versions,
            generation: 0,
            epoch: 0,
            uncached_bytes: 0,
            stamps: HashMap::new(),
            parsed: HashMap::new(),
            parsed_bytes: 0,
        }
    }

    pub fn path_of(&self, device: &str) -> PathBuf {
        self.folder.join(format!("{device}.{EXTENSION}"))
    }

    pub fn own_path(&self) -> PathBuf {
        self.path_of(&self.device)
    }

    /// How much of this device's file has been read.
    pub fn own_length(&self) -> u64 {
        self.index.devices.iter().find(|device| device.id == self.device).map_or(0, |device| device.length)
    }

    /// Reads what has been added to any device's file.
    pub fn catch_up(&mut self) -> Result<()> {
        let stamps = self.list()?;
        if stamps == self.stamps && stamps.len() == self.index.devices.len() {
            return Ok(());
        }
        // git, a backup or a sync client may put an older file in the place of a newer.
        if !self.index.devices.iter().all(|device| self.has_only_grown(device, &stamps)) {
            self.index = Index::default();
            self.parsed.clear();
            self.epoch += 1;
            self.generation += 1;
        }
        let first_line = self.index.lines.len();
        let mut ids: Vec<&String> = stamps.keys().collect();
        ids.sort();
        let read = ids
            .into_iter()
            .try_for_each(|id| self.read_on(id, stamps[id].size).during("读取", &self.path_of(id)));
        if self.index.lines.len() > first_line {
            self.index.mark_echoes(first_line);
            self.generation += 1;
        }
        read.map(|()| self.stamps = stamps)
    }

    fn list(&self) -> Result<HashMap<String, Stamp>> {
        let mut stamps = HashMap::new();
        let files = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(stamps),
            files => files.during("读取", &self.folder)?,
        };
        for file in files {
            let path = file.during("读取", &self.folder)?.path();
            if path.extension().is_some_and(|extension| extension == EXTENSION)
                && let Some(id) = path.file_stem().and_then(|stem| stem.to_str())
                && let Some(stamp) = Stamp::unless_link(&path)
            {
                stamps.insert(id.to_owned(), stamp);
            }
        }
        Ok(stamps)
    }

    fn has_only_grown(&self, device: &Device, stamps: &HashMap<String, Stamp>) -> bool {
        let Some(stamp) = stamps.get(&device.id) else { return false };
        self.stamps.get(&device.id) == Some(stamp)
            || ending(&self.path_of(&device.id), device.length).is_ok_and(|hash| hash == device.ending)
    }

    fn read_on(&mut self, id: &str, size: u64) -> io::Result<()> {
        let at = self.index.devices.iter().position(|device| device.id == id).unwrap_or_else(|| {
            self.index.devices.push(Device { id: id.to_owned(), ending: Hash::of([]), ..Device::default() });
            self.index.devices.len() - 1
        });
        let start = self.index.devices[at].length;
        if start == size {
            return Ok(());
        }
        let path = self.path_of(id);
        let mut file = BufReader::new(File::open(&path)?);
        file.seek(SeekFrom::Start(start))?;
        let mut line = Vec::new();
        // A last line without its break is still being written, or delivered.
        while file.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            let offset = self.index.devices[at].length;
            match serde_json::from_slice::<Change>(&line) {
                Ok(change) => {
                    self.index.add(&change, at as u16, offset, line.len() as u32);
                    self.remember(self.index.lines.len() as u32 - 1, change, line.len());
                }
                Err(_) => self.index.devices[at].damaged_lines += 1,
            }
            self.index.devices[at].length += line.len() as u64;
            self.uncached_bytes += line.len() as u64;
            line.clear();
        }
        self.index.devices[at].ending = ending(&path, self.index.devices[at].length)?;
        Ok(())
    }

    fn remember(&mut self, line: u32, change: Change, bytes: usize) -> Arc<Change> {
        if self.parsed_bytes > REMEMBERED_BYTES {
            self.parsed.clear();
            self.parsed_bytes = 0;
        }
        self.parsed_bytes += bytes;
        self.parsed.entry(line).insert_entry(Arc::new(change)).get().clone()
    }

    /// The change on one of the index's lines.
    pub fn change(&mut self, line: u32) -> Result<Arc<Change>> {
        if let Some(change) = self.parsed.get(&line) {
            return Ok(change.clone());
        }
        let place = self.index.lines[line as usize];
        let path = self.path_of(&self.index.devices[usize::from(place.device)].id);
        let bytes = read_at(&path, place.offset, place.length.into()).during("读取", &path)?;
        match serde_json::from_slice::<Change>(&bytes) {
            Ok(change) if change.at == place.at => Ok(self.remember(line, change, bytes.len())),
            _ => fail!(
                Damaged,
                "{} 里的一条改动记录被改过，读不出来了。请从备份里找回这个文件。",
                path.display()
            ),
        }
    }

    pub fn edit(&mut self, step: &Step) -> Result<Edit> {
        match self.change(step.line)?.items.get(step.nth as usize) {
            Some(edit) => Ok(edit.clone()),
            None => fail!(Damaged, "{} 里的一条改动记录不完整。请从备份里找回它。", self.folder.display()),
        }
    }

    /// What a chapter was after that step.
    pub fn state(&mut self, step: &Step) -> Option<ChapterState> {
        let Edit::Chapter(edit) = self.edit(step).ok()? else { return None };
        Some(edit.after)
    }

    /// Whether an item that is now `hash` has yet to be logged. Another device's log may be ahead of its files.
    pub fn is_news(&self, kind: &str, key: &str, hash: Hash) -> bool {
        let mut states = self.index.trail(kind, key).iter().rev().filter(|step| step.is_state());
        let is_it = |step: Option<&Step>| step.map_or(Hash::NONE, |step| step.hash) == hash;
        !is_it(states.clone().next()) && !is_it(states.find(|step| self.is_from_here(step.device)))
    }

    pub fn is_from_here(&self, device: u16) -> bool {
        self.index.devices[usize::from(device)].id == self.device
    }

    /// Whether another device writes this book too.
    pub fn is_shared(&self) -> bool {
        self.index.devices.iter().any(|device| device.id != self.device)
    }

    /// The time for the next change: after every one that is known, so that cause comes before effect.
    pub fn next_time(&self, floor: &Seen) -> i64 {
        let now = disk::millis(SystemTime::now());
        let known = self.index.devices.iter().map(|device| (&device.id, &device.latest)).chain(floor);
        let followed = known.filter(|(id, at)| **id == self.device || **at < now + MOST_LEAD_MS);
        followed.map(|(_, at)| at + 1).fold(now, i64::max)
    }

    /// What a file takes in that had taken in `earlier`, and is written with a change at `at`.
    pub fn seen_with(&self, earlier: &Seen, at: i64) -> Seen {
        let mut seen = earlier.clone();
        for device in &self.index.devices {
            let latest = seen.entry(device.id.clone()).or_default();
            *latest = device.latest.max(*latest);
        }
        seen.insert(self.device.clone(), at);
        seen
    }

    /// They must be in order of time.
    pub fn append(&self, changes: &[Change], batch: &mut Batch) {
        let mut lines = Vec::new();
        for change in changes {
            serde_json::to_writer(&mut lines, change).expect("a change has string keys");
            lines.push(b'\n');
        }
        batch.append(self.own_path(), lines);
    }

    /// Each device's file that has lines which do not parse, with how many.
    pub fn damaged_files(&self) -> Vec<(PathBuf, usize)> {
        let mut damaged = Vec::new();
        for device in &self.index.devices {
            let is_cut_short = self.stamps.get(&device.id).is_some_and(|stamp| stamp.size > device.length);
            let lines = device.damaged_lines + usize::from(is_cut_short);
            damaged.extend(Some((self.path_of(&device.id), lines)).filter(|_| lines > 0));
        }
        damaged
    }

    /// How callers name the change on that line.
    pub fn id_of(&self, line: u32) -> String {
        let line = &self.index.lines[line as usize];
        format!("{:x}-{}", line.at, self.index.devices[usize::from(line.device)].id)
    }

    pub fn line_of(&self, id: &str) -> Option<u32> {
        let (at, device) = id.trim().split_once('-')?;
        let at = i64::from_str_radix(at, 16).ok()?;
        let device = self.index.devices.iter().position(|known| known.id == device)?;
        let line =
            self.index.lines.iter().rposition(|line| line.at == at && usize::from(line.device) == device)?;
        Some(line as u32)
    }
}

pub(super) fn ending(path: &Path, length: u64) -> io::Result<Hash> {
    let start = length.saturating_sub(ENDING_BYTES);
    Ok(Hash::of(read_at(path, start, length - start)?))
}
