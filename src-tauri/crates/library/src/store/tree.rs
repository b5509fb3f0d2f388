//! The text files under a folder that an author keeps.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::chapter_file::{ChapterFile, is_hidden};
use super::layout::{JOURNAL, NOVELS};
use super::library::Library;
use crate::error::During;
use crate::{Result, disk, fail, limits};

const MOST_DEPTH: usize = 12;
const MOST_ENTRIES: usize = 10 * limits::BOOK_CHAPTERS;
/// Programs keep thousands of files in these.
const PROGRAM_FOLDERS: [&str; 4] = ["node_modules", "site-packages", "__pycache__", "AppData"];

/// Paths from `folder`, sorted. Another library inside it, and the pieces of a split novel, are passed over.
pub fn text_files(folder: &Path) -> Result<Vec<String>> {
    let is_foreign = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_other_folder = || {
            name == NOVELS
                || PROGRAM_FOLDERS.contains(&&*name)
                || Library::is_library(entry.path())
                || entry.path().join(JOURNAL).exists()
        };
        is_hidden(&name) || entry.file_type().is_dir() && is_other_folder()
    };
    std::fs::read_dir(folder).during("读取", folder)?;
    let walk = WalkDir::new(folder).min_depth(1).max_depth(MOST_DEPTH).into_iter();
    let mut files = Vec::new();
    for (seen, entry) in walk.filter_entry(|entry| !is_foreign(entry)).flatten().enumerate() {
        if seen == MOST_ENTRIES {
            fail!(
                TooLarge,
                "{} 里的文件超过了 {MOST_ENTRIES} 个。请改选放着稿子的那一层文件夹。",
                folder.display()
            );
        }
        let path = relative(entry.path(), folder);
        files.extend((!entry.file_type().is_dir() && ChapterFile::is_named_like_one(&path)).then_some(path));
    }
    files.sort_unstable();
    Ok(files)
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
