//! Which files in a book's folder are its chapters.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use inkline_prose::project::{self, Why};
use inkline_prose::section::{self, Section};

use super::chapter_file::{ChapterFile, CopyName, is_hidden};
use super::place::Place;
use super::{contents, tree};
use crate::error::During;
use crate::{Book, Result, limits};

/// A subfolder named with one of these holds no part of the story.
const ASIDE: [&str; 17] = [
    "备份", "備份", "草稿", "旧稿", "旧版", "废稿", "存档", "大纲", "细纲", "设定", "资料", "素材", "笔记",
    "报告", "backup", "draft", "old",
];

/// Paths from the book's folder, sorted by name. None for a book that does not exist yet.
pub fn list(book: &Book) -> Result<Vec<String>> {
    if !book.exists() {
        return Ok(Vec::new());
    }
    if let Some(place) = &book.place {
        let chapters: Vec<String> =
            sort(book, place)?.into_iter().filter_map(|(file, why)| why.is_none().then_some(file)).collect();
        return limits::check_chapter_count(&book.name, chapters.len()).map(|()| chapters);
    }
    let (mut files, subfolders) = read(book, &book.folder)?;
    let mut in_volumes = Vec::new();
    for name in subfolders {
        let (inner, _) = read(book, &book.folder.join(&name)).unwrap_or_default();
        if is_volume(&name, &inner, &files) {
            in_volumes.extend(inner.iter().map(|file| format!("{name}/{file}")));
        } else if !numbers_in(&inner).is_empty() {
            book.library.warn(format!(
                "子文件夹「{name}」里的章节不算在《{}》内；如果它是一卷，请把它改名为「第N卷」开头。",
                book.name
            ));
        }
        limits::check_chapter_count(&book.name, files.len() + in_volumes.len())?;
    }
    files.append(&mut in_volumes);
    files.sort_unstable();
    Ok(files)
}

/// Every text file under a book that lies among other files, with why it is no chapter if it is none.
pub fn sort(book: &Book, place: &Place) -> Result<BTreeMap<String, Option<&'static str>>> {
    let mut files = tree::text_files(&book.folder)?;
    let others = book.library.stored_places().into_iter().filter(|(_, other)| !other.dismissed);
    for (_, other) in others.filter(|(_, other)| other.folder != place.folder) {
        if let Some(inner) = project::within(&other.folder, &place.folder) {
            files.retain(|file| project::within(file, inner).is_none());
        }
    }
    let stored = contents::load(&book.library, &book.name).ok().flatten();
    let known: HashSet<&str> =
        stored.iter().flat_map(|stored| &stored.chapters).map(|entry| &entry.file[..]).collect();
    // A sync client's copy of a chapter is shown with that chapter.
    let is_its_copy = |file: &str| CopyName::of(file).is_some_and(|copy| known.contains(&copy.original[..]));
    let is_known = |file: &str| known.contains(file) || place.taken.contains(file) || is_its_copy(file);
    let judged: Vec<&str> =
        files.iter().filter(|file| !place.left.contains(*file)).map(String::as_str).collect();
    let left = project::sort(&judged, &tree::reader(&book.folder), &is_known);
    let why = |file: &String| match place.left.contains(file) {
        true => Some("你没有勾选"),
        false => left.get(&file[..]).copied().map(Why::label),
    };
    Ok(files.iter().map(|file| (file.clone(), why(file))).collect())
}

/// The names of the text files, and of the folders.
fn read(book: &Book, folder: &Path) -> Result<(Vec<String>, Vec<String>)> {
    let (mut files, mut subfolders) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(folder).during("读取", folder)? {
        let entry = entry.during("读取", folder)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if ChapterFile::is_named_like_one(&name) {
            files.push(name);
        } else if !is_hidden(&name) && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            subfolders.push(name);
        }
        limits::check_chapter_count(&book.name, files.len())?;
    }
    Ok((files, subfolders))
}

/// A folder that is not named as a volume is one if it holds chapters that the book has nowhere else.
fn is_volume(name: &str, inner: &[String], outer: &[String]) -> bool {
    let lowered = name.to_lowercase();
    if ASIDE.iter().any(|word| lowered.starts_with(word) || lowered.ends_with(word)) {
        return false;
    }
    if section::volume_number(name).is_some() || Section::of(name) != Section::Other {
        return true;
    }
    let numbers = numbers_in(inner);
    !numbers.is_empty() && numbers.is_disjoint(&numbers_in(outer))
}

fn numbers_in(files: &[String]) -> HashSet<u32> {
    files.iter().filter_map(|file| ChapterFile::named(file)?.number).collect()
}
