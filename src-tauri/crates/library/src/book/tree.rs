//! The text files under a folder that an author keeps.

use std::collections::HashSet;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::chapter_file::{ChapterFile, is_hidden};
use super::layout::{DATA, JOURNAL, NOVELS};
use crate::error::During;
use crate::{Code, Error, Result, disk, fail, limits};

const MOST_DEPTH: usize = 12;
const MOST_ENTRIES: usize = 10 * limits::BOOK_CHAPTERS;
/// Programs keep thousands of files in these.
const PROGRAM_FOLDERS: [&str; 4] = ["node_modules", "site-packages", "__pycache__", "AppData"];

#[derive(Default)]
pub struct Listing {
    /// Paths from the folder, sorted by name.
    pub files: Vec<String>,
    /// Those of them that iCloud has taken off this computer.
    pub evicted: HashSet<String>,
    /// Subfolders that could not be listed, each with why.
    pub unlisted: Vec<(String, Error)>,
}

/// Those that are on this computer.
pub fn text_files(folder: &Path) -> Result<Vec<String>> {
    let Listing { mut files, evicted, .. } = list(folder)?;
    files.retain(|file| !evicted.contains(file));
    Ok(files)
}

/// The file that `.<name>.icloud` stands in for.
pub fn evicted_file(name: &str) -> Option<&str> {
    name.strip_prefix('.')?.strip_suffix(".icloud").filter(|file| ChapterFile::is_named_like_one(file))
}

/// Its own `novels/`, another library that is in use, and the pieces of a split novel, are passed over.
pub fn list(folder: &Path) -> Result<Listing> {
    let is_foreign = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_other_folder = || {
            name == NOVELS && entry.depth() == 1
                || PROGRAM_FOLDERS.contains(&&*name)
                || entry.path().join(DATA).is_dir()
                || entry.path().join(JOURNAL).exists()
        };
        is_hidden(&name) && evicted_file(&name).is_none() || entry.file_type().is_dir() && is_other_folder()
    };
    std::fs::read_dir(folder).during("读取", folder)?;
    let walk = WalkDir::new(folder).min_depth(1).max_depth(MOST_DEPTH).into_iter();
    let mut listing = Listing::default();
    for (seen, entry) in walk.filter_entry(|entry| !is_foreign(entry)).enumerate() {
        if seen == MOST_ENTRIES {
            fail!(
                TooLarge,
                "{} 里的文件超过了 {MOST_ENTRIES} 个。请改选放着稿子的那一层文件夹。",
                folder.display()
            );
        }
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let error = Err::<(), _>(std::io::Error::from(error)).during("读取", &path).err();
                let unlisted = error.filter(|error| error.code != Code::NotFound);
                listing.unlisted.extend(unlisted.map(|error| (relative(&path, folder), error)));
                continue;
            }
        };
        let evicted =
            evicted_file(&entry.file_name().to_string_lossy()).map(|file| entry.path().with_file_name(file));
        let path = relative(evicted.as_deref().unwrap_or(entry.path()), folder);
        if entry.file_type().is_dir()
            || !ChapterFile::is_named_like_one(&path)
            || evicted.as_deref().is_some_and(Path::exists)
        {
            continue;
        }
        listing.evicted.extend(evicted.map(|_| path.clone()));
        listing.files.push(path);
    }
    listing.files.sort_unstable();
    Ok(listing)
}

/// With `/` between its parts on every system.
pub fn relative(path: &Path, folder: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// Reads files under `folder` as evidence. A link is not followed.
pub fn reader(folder: &Path) -> impl Fn(&str) -> Option<String> {
    move |file| {
        let path = Some(folder.join(file)).filter(|path| !path.is_symlink())?;
        Some(disk::text::read(&path, limits::CHAPTER_BYTES).ok()?.text)
    }
}
