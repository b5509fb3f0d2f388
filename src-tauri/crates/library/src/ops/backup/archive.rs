//! One archive: what its name says, and what it holds.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

use inkline_prose::text::stable_hash;
use jiff::civil::Date;
use regex::Regex;
use zip::ZipArchive;

use super::requirements;
use crate::Library;
use crate::book::layout::{DATA, NOVELS};

/// An archive's comment is this and the library's name.
pub const MARK: &str = "Inkline backup of ";

static FILE_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^((.+)-[0-9a-f]{4})-([0-9]{4}-[0-9]{2}-[0-9]{2})(?:-([0-9]{1,6}))?\.zip$").expect("valid")
});

pub struct Archive {
    pub path: PathBuf,
    /// Which library it is of: see [`stem`].
    pub stem: String,
    pub library_name: String,
    pub date: Date,
    /// Counts the archives of one day, from 1.
    pub serial: u32,
}

/// Bytes of text, by the folder of the book that they are in.
pub type BookSizes = BTreeMap<String, u64>;

pub struct Holdings(BTreeMap<String, HeldFile>);

struct HeldFile {
    size: u64,
    checksum: u32,
}

pub fn library_name(library: &Library) -> String {
    library.root.file_name().map_or("书库".into(), |name| name.to_string_lossy().into())
}

/// Two libraries of one name may share a folder of backups.
pub fn stem(library: &Library) -> String {
    format!(
        "{}-{:04x}",
        library_name(library),
        stable_hash(library.root.as_os_str().as_encoded_bytes()) as u16
    )
}

pub fn path(library: &Library, folder: &Path, date: Date, serial: u32) -> PathBuf {
    match serial {
        1 => folder.join(format!("{}-{date}.zip", stem(library))),
        _ => folder.join(format!("{}-{date}-{serial}.zip", stem(library))),
    }
}

impl Archive {
    fn named(path: PathBuf) -> Option<Archive> {
        let parts = FILE_NAME.captures(path.file_name()?.to_str()?)?;
        Some(Archive {
            stem: parts[1].to_owned(),
            library_name: parts[2].to_owned(),
            date: parts[3].parse().ok()?,
            serial: parts.get(4).map_or("1", |serial| serial.as_str()).parse().ok()?,
            path,
        })
    }

    /// Of every library, oldest first.
    pub fn all_in(folder: &Path) -> Vec<Archive> {
        let files = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut archives: Vec<Archive> = files.filter_map(|file| Archive::named(file.path())).collect();
        archives.sort_by_key(|archive| (archive.date, archive.serial));
        archives
    }

    /// Oldest first.
    pub fn of_library(library: &Library, folder: &Path) -> Vec<Archive> {
        let stem = stem(library);
        Archive::all_in(folder).into_iter().filter(|archive| archive.stem == stem).collect()
    }

    pub fn made_at(&self) -> Option<SystemTime> {
        fs::metadata(&self.path).ok()?.modified().ok()
    }

    /// `None` if it cannot be read.
    pub fn holdings(&self) -> Option<Holdings> {
        Holdings::read(&File::open(&self.path).ok()?).ok()
    }

    pub fn book_sizes(&self) -> Option<BookSizes> {
        let mut sizes = BookSizes::new();
        for (path, file) in self.holdings()?.0 {
            if let Some(folder) = book_folder(&path).filter(|_| file.size > 0) {
                *sizes.entry(folder).or_default() += file.size;
            }
        }
        Some(sizes)
    }
}

/// In a project any folder of text files may be a book, and is taken for one.
fn book_folder(path: &str) -> Option<String> {
    match path.split('/').collect::<Vec<_>>()[..] {
        [DATA, ..] | [requirements::FILE] => None,
        [NOVELS, book, _, ..] => Some(format!("{NOVELS}/{book}")),
        [ref folders @ .., _] => Some(folders.join("/")),
        [] => None,
    }
}

impl Holdings {
    pub fn read(file: &File) -> io::Result<Holdings> {
        let mut zip = ZipArchive::new(BufReader::new(file))?;
        let mut files = BTreeMap::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index)?;
            if entry.is_file() {
                files.insert(
                    entry.name().to_owned(),
                    HeldFile { size: entry.size(), checksum: entry.crc32() },
                );
            }
        }
        Ok(Holdings(files))
    }

    /// Whether each file of `older` is here too, unchanged or longer. Growth elsewhere makes up for no loss.
    pub fn covers(&self, older: &Holdings) -> bool {
        older.0.iter().all(|(path, old)| {
            self.0.get(path).is_some_and(|new| new.size > old.size || new.checksum == old.checksum)
        })
    }
}
