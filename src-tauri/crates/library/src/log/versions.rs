//! Every text that the log names, byte for byte, stored once under its hash and never rewritten.
//!
//! A file is zstd frames, after a skippable one that lists them. A few versions get a file each; many at once
//! share a pack. A version may be packed against one that stands alone, and then takes next to no room.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use zstd::bulk::Compressor;

use crate::disk::batch::Batch;
use crate::disk::hash::Hash;
use crate::disk::system::read_at;
use crate::error::During;
use crate::{Result, fail, limits};

const LEVEL: i32 = 3;
const MOST_SINGLES: usize = 8;
const PACKS: &str = "packs";
const SKIPPABLE_FRAME: u32 = 0x184D_2A50;
const FRAME_HEAD_BYTES: u64 = 8;
/// A version's hash, its base's, and its packed length.
const ENTRY_BYTES: usize = 24;

pub struct Versions {
    folder: PathBuf,
    /// What the packs that have been opened hold.
    packed: HashMap<Hash, Vec<Stored>>,
    opened: HashSet<PathBuf>,
}

#[derive(Clone)]
struct Stored {
    path: std::sync::Arc<Path>,
    offset: u64,
    length: u64,
    base: Hash,
}

#[derive(Clone, Copy)]
enum Wanted {
    Any,
    /// One that can serve as a base.
    Alone,
}

/// Versions on their way to the disk.
#[derive(Default)]
pub struct Packer {
    entries: Vec<[u64; 3]>,
    frames: Vec<u8>,
    /// Each with whether it stands alone.
    hashes: HashMap<Hash, bool>,
    compressor: Option<Compressor<'static>>,
}

impl Versions {
    pub fn new(folder: PathBuf) -> Versions {
        Versions { folder, packed: HashMap::new(), opened: HashSet::new() }
    }

    pub fn read(&mut self, hash: Hash) -> Result<Vec<u8>> {
        if let Some((bytes, _)) = self.find(hash, Wanted::Any) {
            return Ok(bytes);
        }
        fail!(
            Damaged,
            "{} 里没有这个版本，或它已损坏。如果书库在同步，请等同步完成；否则请选别的版本。",
            self.folder.display()
        )
    }

    /// Its bytes, and the version that it is packed against.
    fn find(&mut self, hash: Hash, wanted: Wanted) -> Option<(Vec<u8>, Hash)> {
        if let Some(found) = self.in_single(hash, wanted) {
            return Some(found);
        }
        let mut packs: Option<Vec<PathBuf>> = None;
        loop {
            for stored in self.packed.get(&hash).cloned().unwrap_or_default() {
                if let Some(found) = self.unpack(hash, &stored, wanted) {
                    return Some(found);
                }
            }
            let pack = packs.get_or_insert_with(|| self.unopened_packs()).pop()?;
            if let Ok(table) = table(&pack)
                && self.opened.insert(pack)
            {
                table
                    .into_iter()
                    .for_each(|(hash, stored)| self.packed.entry(hash).or_default().push(stored));
            }
        }
    }

    fn in_single(&mut self, hash: Hash, wanted: Wanted) -> Option<(Vec<u8>, Hash)> {
        let paths = [false, true].map(|is_delta| self.single_path(hash, is_delta));
        let mut stored = paths.iter().flat_map(|path| table(path).unwrap_or_default());
        stored.find_map(|(_, stored)| self.unpack(hash, &stored, wanted))
    }

    /// Reads every version.
    pub fn damaged_files(&mut self) -> Vec<PathBuf> {
        let files =
            walkdir::WalkDir::new(&self.folder).into_iter().flatten().map(walkdir::DirEntry::into_path);
        let mut is_sound = |path: &Path| {
            table(path).is_ok_and(|table| {
                table.iter().all(|(hash, stored)| self.unpack(*hash, stored, Wanted::Any).is_some())
            })
        };
        files
            .filter(|path| path.extension().is_some_and(|extension| extension == "zst") && !is_sound(path))
            .collect()
    }

    /// The latest last.
    fn unopened_packs(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(self.folder.join(PACKS)).into_iter().flatten().flatten();
        let mut packs: Vec<PathBuf> =
            files.map(|file| file.path()).filter(|path| !self.opened.contains(path)).collect();
        packs.sort();
        packs
    }

    fn unpack(&mut self, hash: Hash, stored: &Stored, wanted: Wanted) -> Option<(Vec<u8>, Hash)> {
        let base = match wanted {
            _ if stored.base.is_none() => Vec::new(),
            Wanted::Any => self.find(stored.base, Wanted::Alone)?.0,
            Wanted::Alone => return None,
        };
        let frame = read_at(&stored.path, stored.offset, stored.length).ok()?;
        let bytes = decompress(&frame, &base).ok()?;
        Some((bytes, stored.base)).filter(|(bytes, _)| Hash::of(bytes) == hash)
    }

    /// A delta has a name of its own, so that one device's can never take the place of another's base.
    fn single_path(&self, hash: Hash, is_delta: bool) -> PathBuf {
        let name = hash.to_string();
        self.folder.join(&name[..2]).join(format!("{name}{}.zst", if is_delta { ".delta" } else { "" }))
    }

    /// Adds a version to `packer`, unless it has a file already. `earlier` is the one that it follows, or none.
    pub fn keep(&mut self, bytes: &[u8], earlier: Hash, packer: &mut Packer) -> Result<()> {
        let hash = Hash::of(bytes);
        if packer.hashes.contains_key(&hash) || self.in_single(hash, Wanted::Any).is_some() {
            return Ok(());
        }
        let found = if earlier.is_none() { None } else { self.find(earlier, Wanted::Any) };
        let base = match found {
            Some((bytes, base)) if base.is_none() => Some((earlier, bytes)),
            Some((_, base)) => self.find(base, Wanted::Alone).map(|(bytes, _)| (base, bytes)),
            None => None,
        };
        if base.as_ref().is_some_and(|(base, _)| *base == hash) {
            return Ok(());
        }
        packer.add(bytes, base).during("压缩", &self.folder)
    }

    pub fn store(&self, packer: Packer, at: i64, batch: &mut Batch) -> Result<()> {
        let Packer { entries, frames, .. } = packer;
        if entries.len() > MOST_SINGLES {
            let name = format!("{at:012x}-{}.zst", Hash::of(&frames));
            return batch.write(self.folder.join(PACKS).join(name), file(&entries, frames));
        }
        let mut rest = &frames[..];
        for entry @ [hash, base, length] in entries {
            let frame = rest.split_off(..length as usize).unwrap_or_default();
            batch.write(self.single_path(Hash(hash), base != 0), file(&[entry], frame.to_vec()))?;
        }
        Ok(())
    }
}

impl Packer {
    /// A version that it has, if another can be packed against that.
    pub fn as_base(&self, bytes: &[u8]) -> Option<(Hash, Vec<u8>)> {
        let hash = Hash::of(bytes);
        self.hashes.get(&hash).filter(|stands_alone| **stands_alone).map(|_| (hash, bytes.to_vec()))
    }

    /// It is packed against `base` if that saves half.
    pub fn add(&mut self, bytes: &[u8], base: Option<(Hash, Vec<u8>)>) -> io::Result<()> {
        let hash = Hash::of(bytes);
        if self.hashes.contains_key(&hash) {
            return Ok(());
        }
        let compressor = match &mut self.compressor {
            Some(compressor) => compressor,
            empty => empty.insert(Compressor::new(LEVEL)?),
        };
        let mut frame = compressor.compress(bytes)?;
        let mut against = Hash::NONE;
        if let Some((base, base_bytes)) = base {
            let delta = Compressor::with_dictionary(LEVEL, &base_bytes)?.compress(bytes)?;
            if 2 * delta.len() < frame.len() {
                frame = delta;
                against = base;
            }
        }
        self.hashes.insert(hash, against.is_none());
        self.entries.push([hash.0, against.0, frame.len() as u64]);
        self.frames.extend(frame);
        Ok(())
    }
}

fn file(entries: &[[u64; 3]], mut frames: Vec<u8>) -> Vec<u8> {
    let head = [SKIPPABLE_FRAME, (entries.len() * ENTRY_BYTES) as u32].map(u32::to_le_bytes);
    let listed = entries.iter().flatten().flat_map(|number| number.to_le_bytes());
    frames.splice(..0, Vec::from_iter(head.into_iter().flatten().chain(listed)));
    frames
}

fn table(path: &Path) -> io::Result<Vec<(Hash, Stored)>> {
    let head = read_at(path, 0, FRAME_HEAD_BYTES)?;
    let [magic, listed] = head.as_chunks().0 else { return Err(io::ErrorKind::InvalidData.into()) };
    if u32::from_le_bytes(*magic) != SKIPPABLE_FRAME {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let listed = u64::from(u32::from_le_bytes(*listed));
    let list = read_at(path, FRAME_HEAD_BYTES, listed)?;
    let numbers: Vec<u64> = list.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
    let path: std::sync::Arc<Path> = path.into();
    let mut offset = FRAME_HEAD_BYTES + listed;
    let mut table = Vec::new();
    for &[hash, base, length] in numbers.as_chunks().0 {
        table.push((Hash(hash), Stored { path: path.clone(), offset, length, base: Hash(base) }));
        offset = offset.saturating_add(length);
    }
    Ok(table)
}

pub fn decompress(frame: &[u8], base: &[u8]) -> io::Result<Vec<u8>> {
    let length = zstd::zstd_safe::get_frame_content_size(frame).ok().flatten();
    let capacity = length.unwrap_or(limits::CHAPTER_BYTES).min(limits::DATA_FILE_BYTES);
    zstd::bulk::Decompressor::with_dictionary(base)?.decompress(frame, capacity as usize)
}
