//! Which files in a book's folder are its chapters.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use inkline_prose::project::{self, Why};
use inkline_prose::text::section::{self, Section};

use super::chapter_file::{ChapterFile, CopyName, is_hidden};
use super::handle::BookHandle;
use super::place::ProjectPlace;
use super::tree::{self, Listing};
use crate::error::During;
use crate::{Code, Result, limits};

/// A subfolder named with one of these holds no part of the story.
const ASIDE: [&str; 17] = [
    "备份", "備份", "草稿", "旧稿", "旧版", "废稿", "存档", "大纲", "细纲", "设定", "资料", "素材", "笔记",
    "报告", "backup", "draft", "old",
];

/// The files that were chapters when the book was last seen.
pub type KnownFiles<'k> = &'k dyn Fn() -> HashSet<&'k str>;

/// Empty for a book that does not exist yet.
pub fn list(book: &BookHandle, known: KnownFiles) -> Result<Listing> {
    if !book.exists() {
        return Ok(Listing::default());
    }
    let mut listing = match &book.place {
        Some(place) => {
            let mut listing = tree::list(&book.folder)?;
            let sorted = sort(book, place, std::mem::take(&mut listing.files), &known());
            // An earlier draft is no chapter, but goes where its chapter does.
            let kept = sorted.into_iter().filter(|(_, why)| matches!(why, None | Some(Why::Superseded)));
            listing.files = kept.map(|(file, _)| file).collect();
            listing
        }
        None => list_with_volumes(book)?,
    };
    listing.unlisted.retain(|(folder, _)| !folder.split('/').any(is_aside));
    limits::check_chapter_count(&book.name, listing.files.len()).map(|()| listing)
}

fn list_with_volumes(book: &BookHandle) -> Result<Listing> {
    let mut listing = Listing::default();
    let (mut files, subfolders) = read(book, "", &mut listing.evicted)?;
    for name in subfolders {
        let inner = match read(book, &name, &mut listing.evicted) {
            Ok((inner, _)) => inner,
            Err(error) if error.code == Code::NotFound => continue,
            Err(error) => {
                listing.unlisted.push((name, error));
                continue;
            }
        };
        if is_volume(&name, &inner, &files) {
            listing.files.extend(inner.iter().map(|file| format!("{name}/{file}")));
        } else if !numbers_in(&inner).is_empty() {
            book.library.lasting().warn(format!(
                "子文件夹「{name}」里的章节不算在《{}》内；如果它是一卷，请把它改名为「第N卷」开头。",
                book.name
            ));
        }
        limits::check_chapter_count(&book.name, files.len() + listing.files.len())?;
    }
    listing.files.append(&mut files);
    listing.files.sort_unstable();
    listing.files.dedup();
    Ok(listing)
}

/// The text files under a book that lies among other files, each with why it is no chapter if it is none.
pub fn sort(
    book: &BookHandle,
    place: &ProjectPlace,
    mut files: Vec<String>,
    known: &HashSet<&str>,
) -> BTreeMap<String, Option<Why>> {
    let others = book.library.stored_places().into_iter().filter(|(_, other)| !other.dismissed);
    for (_, other) in others.filter(|(_, other)| other.folder != place.folder) {
        if let Some(inner) = project::within(&other.folder, &place.folder) {
            files.retain(|file| project::within(file, inner).is_none());
        }
    }
    // A sync client's copy of a chapter is shown with that chapter.
    let is_its_copy = |file: &str| CopyName::of(file).is_some_and(|copy| known.contains(&copy.original[..]));
    let is_known = |file: &str| known.contains(file) || place.taken.contains(file) || is_its_copy(file);
    let judged: Vec<&str> =
        files.iter().filter(|file| !place.left.contains(*file)).map(String::as_str).collect();
    let left = project::sort(&judged, &tree::reader(&book.folder), &is_known);
    let why = |file: &String| match place.left.contains(file) {
        true => Some(Why::Unticked),
        false => left.get(&file[..]).copied(),
    };
    files.iter().map(|file| (file.clone(), why(file))).collect()
}

/// The names of the text files, and of the folders.
fn read(book: &BookHandle, inner: &str, evicted: &mut HashSet<String>) -> Result<(Vec<String>, Vec<String>)> {
    let folder: &Path = &book.folder.join(inner).components().collect::<PathBuf>();
    let (mut files, mut subfolders) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(folder).during("读取", folder)? {
        let entry = entry.during("读取", folder)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if ChapterFile::is_named_like_one(&name) {
            files.push(name);
        } else if let Some(file) = tree::evicted_file(&name).filter(|file| !folder.join(file).exists()) {
            evicted.insert(project::joined(inner, file));
            files.push(file.to_owned());
        } else if !is_hidden(&name) && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            subfolders.push(name);
        }
        limits::check_chapter_count(&book.name, files.len())?;
    }
    Ok((files, subfolders))
}

/// A folder that is not named as a volume is one if it holds chapters that the book has nowhere else.
fn is_volume(name: &str, inner: &[String], outer: &[String]) -> bool {
    if is_aside(name) {
        return false;
    }
    if section::volume_number(name).is_some()
        || section::names_an_arc(name)
        || Section::of(name) != Section::Other
    {
        return true;
    }
    let numbers = numbers_in(inner);
    !numbers.is_empty() && numbers.is_disjoint(&numbers_in(outer))
}

fn is_aside(folder: &str) -> bool {
    let lowered = folder.to_lowercase();
    ASIDE.iter().any(|word| lowered.starts_with(word) || lowered.ends_with(word))
}

fn numbers_in(files: &[String]) -> HashSet<u32> {
    files.iter().filter_map(|file| ChapterFile::named(file)?.number).collect()
}
