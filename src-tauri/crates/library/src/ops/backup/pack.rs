//! Writes a library into a ZIP as it was at one moment, while others go on writing to it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::archive::{self, MARK};
use super::requirements;
use crate::book::{layout, tree};
use crate::disk::stamp::Stamp;
use crate::disk::{json, system};
use crate::error::During;
use crate::{Error, Library, Object, Result};

/// What there is to back up, by path from the root.
#[derive(Default)]
struct Listing {
    files: BTreeMap<PathBuf, Stamp>,
    folders: Vec<PathBuf>,
    unreadable: Vec<Error>,
}

pub fn has_anything(library: &Library) -> bool {
    let listing = Listing::of(library);
    library.root.is_dir() && !(listing.files.is_empty() && listing.unreadable.is_empty())
}

/// Returns why anything was left out: one bad file does not cost the rest their backup.
///
/// The slow part is a draft, made without any lock. Writers wait only while what has changed since is read.
pub fn pack(library: &Library, requirements: &Object, file: &File, folder: &Path) -> Result<Vec<Error>> {
    let draft = tempfile::tempfile_in(folder).during("写入", folder)?;
    let drafted = write_draft(library, &draft).during("写入", folder)?;

    let books = library.known_names()?;
    let writers = library.writers(books.iter().map(String::as_str).chain([layout::ALL_BOOKS]))?;
    let Listing { files, folders, mut unreadable } = Listing::of(library);
    let mut unchanged = Vec::new();
    let mut changed = Vec::new();
    for (inner, stamp) in files {
        match drafted.get(&inner) {
            Some(&(drafted_stamp, index)) if drafted_stamp == stamp => unchanged.push(index),
            _ => {
                let source = library.root.join(&inner);
                match system::read(&source).during("读取", &source) {
                    Ok(bytes) => changed.push((inner, bytes)),
                    Err(error) => unreadable.push(error),
                }
            }
        }
    }
    drop(writers);

    if !requirements.is_empty() {
        changed.push((requirements::FILE.into(), json::to_bytes(requirements)));
    }
    let write = || {
        let mut draft = ZipArchive::new(BufReader::new(&draft))?;
        let mut zip = ZipWriter::new(BufWriter::new(file));
        zip.set_comment(format!("{MARK}{}", archive::library_name(library)));
        for inner in &folders {
            zip.add_directory(entry_name(inner), SimpleFileOptions::default())?;
        }
        for index in unchanged {
            zip.raw_copy_file(draft.by_index_raw(index)?)?;
        }
        for (inner, bytes) in &changed {
            add(&mut zip, inner, bytes)?;
        }
        zip.finish()?.flush()
    };
    write().during("写入", folder).map(|()| unreadable)
}

/// For each file that it holds, the stamp from before it was read, and its index.
fn write_draft(library: &Library, draft: &File) -> io::Result<BTreeMap<PathBuf, (Stamp, usize)>> {
    let mut zip = ZipWriter::new(BufWriter::new(draft));
    let mut drafted = BTreeMap::new();
    for (inner, stamp) in Listing::of(library).files {
        if let Ok(bytes) = system::read(&library.root.join(&inner)) {
            add(&mut zip, &inner, &bytes)?;
            drafted.insert(inner, (stamp, drafted.len()));
        }
    }
    zip.finish()?.flush().map(|()| drafted)
}

fn add(zip: &mut ZipWriter<impl Write + Seek>, inner: &Path, bytes: &[u8]) -> io::Result<()> {
    zip.start_file(entry_name(inner), SimpleFileOptions::default().compression_level(Some(1)))?;
    zip.write_all(bytes)
}

/// A name that is not Unicode is spelt with escapes, so that two such names stay apart.
fn entry_name(inner: &Path) -> String {
    let spell = |part: &std::ffi::OsStr| match part.to_str() {
        Some(name) => name.to_owned(),
        None => part.as_encoded_bytes().escape_ascii().to_string().replace("\\x", "%"),
    };
    inner.iter().map(spell).collect::<Vec<_>>().join("/")
}

impl Listing {
    /// Of a project that is every text file, since its notes are the author's work too.
    fn of(library: &Library) -> Listing {
        let root = &library.root;
        let mut listing = Listing::default();
        let searched = if library.is_project() { vec![root.clone()] } else { library.placed_folders() };
        for folder in searched {
            match tree::text_files(&folder) {
                Ok(files) => files.iter().for_each(|file| listing.add(library, &folder.join(file))),
                Err(error) => listing.unreadable.push(error),
            }
        }
        let disposable = layout::disposable().map(|folder| root.join(folder));
        let own_folders = [layout::NOVELS, layout::DATA, layout::PIECES].map(|folder| root.join(folder));
        for folder in own_folders.iter().filter(|folder| folder.is_dir()) {
            let walk = WalkDir::new(folder).into_iter();
            for entry in walk.filter_entry(|entry| !disposable.iter().any(|path| path == entry.path())) {
                match entry {
                    Ok(entry) => listing.add(library, entry.path()),
                    Err(error) => {
                        let path = error.path().unwrap_or(folder).to_owned();
                        listing
                            .unreadable
                            .extend(Err::<(), _>(io::Error::from(error)).during("读取", &path).err());
                    }
                }
            }
        }
        listing
    }

    /// Nothing outside the library is read, and a link that leads nowhere holds nothing.
    fn add(&mut self, library: &Library, path: &Path) {
        let Ok(inner) = path.strip_prefix(&library.root) else { return };
        let Ok(metadata) = fs::symlink_metadata(path) else { return };
        if metadata.is_dir() {
            self.folders.push(inner.to_owned());
        } else if metadata.is_file() || path.is_file() && library.contains(path) {
            self.files.extend(Stamp::of(path).ok().map(|stamp| (inner.to_owned(), stamp)));
        }
    }
}
