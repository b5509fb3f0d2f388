//! A book's folder: which files are its chapters, and which one a reference means.

use std::fs;
use std::path::{Path, PathBuf};

use inkline_prose::chapter_name;
use inkline_prose::document::Document;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::disk::hash::content_hash;
use crate::disk::text::{self, Decoded};
use crate::error::During;
use crate::{Book, Remedy, Result, fail, limits};

/// Text in an editor, with the hash of the file it was opened from.
#[derive(Serialize, Deserialize, TS)]
pub struct Opened {
    pub text: String,
    pub hash: String,
}

#[derive(Clone, Debug)]
pub struct ChapterFile {
    pub file: String,
    pub number: Option<u32>,
    /// From the file name alone.
    pub title: String,
}

pub struct ChapterText {
    pub bytes: Vec<u8>,
    pub text: String,
    /// Some bytes could not be read, so writing `text` back would lose them.
    pub lossy: bool,
    pub encoding: &'static str,
}

impl ChapterText {
    pub fn hash(&self) -> String {
        content_hash(&self.bytes)
    }
}

impl ChapterFile {
    /// `None` for a name that is no chapter's.
    pub(crate) fn named(file: &str) -> Option<ChapterFile> {
        let (stem, extension) = file.rsplit_once('.')?;
        let is_text = ["md", "markdown", "txt"].iter().any(|known| extension.eq_ignore_ascii_case(known));
        (is_text && !is_hidden(file)).then(|| {
            let name = chapter_name::parse(stem);
            ChapterFile { file: file.to_owned(), number: name.number, title: name.title }
        })
    }

    pub fn stem(&self) -> &str {
        self.file.rsplit_once('.').map_or(&self.file, |(stem, _)| stem)
    }

    /// By number, the unnumbered last, ties by name. 上, 中 and 下 do not sort in that order by themselves.
    pub(crate) fn order(&self) -> (u32, String) {
        (
            self.number.unwrap_or(u32::MAX),
            self.file.replace('上', "\u{1}").replace('中', "\u{2}").replace('下', "\u{3}"),
        )
    }
}

/// What editors and macOS leave beside a manuscript.
pub(crate) fn is_hidden(file: &str) -> bool {
    file.starts_with('.') || file.starts_with("~$")
}

/// In reading order; none for a book that does not exist yet.
pub fn list(book: &Book) -> Result<Vec<ChapterFile>> {
    if !book.exists() {
        return Ok(Vec::new());
    }
    let mut chapters = Vec::new();
    for entry in fs::read_dir(&book.folder).during("读取", &book.folder)? {
        let entry = entry.during("读取", &book.folder)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        match ChapterFile::named(&name) {
            Some(chapter) => chapters.push(chapter),
            None if !is_hidden(&name) && holds_chapters(&entry.path()) => book
                .library
                .warn(format!("子文件夹「{name}」里的章节不算在《{}》内；可用导入把它们并进来。", book.name)),
            None => {}
        }
        limits::check_chapter_count(&book.name, chapters.len())?;
    }
    chapters.sort_by_cached_key(ChapterFile::order);
    Ok(chapters)
}

pub fn find(book: &Book, reference: &str) -> Result<ChapterFile> {
    find_among(book, &list(book)?.iter().collect::<Vec<_>>(), reference).cloned()
}

/// By file name, then name without extension, then number, then part of the name.
pub(crate) fn find_among<'c>(
    book: &Book,
    chapters: &[&'c ChapterFile],
    reference: &str,
) -> Result<&'c ChapterFile> {
    let wanted = reference.trim().to_lowercase();
    let number = chapter_name::number_in_reference(&wanted);
    let is_digits = wanted.chars().all(char::is_numeric);
    let tests: [&dyn Fn(&ChapterFile) -> bool; 5] = [
        &|chapter| chapter.file == reference,
        &|chapter| chapter.file.to_lowercase() == wanted,
        &|chapter| chapter.stem().to_lowercase() == wanted,
        &|chapter| number.is_some() && chapter.number == number,
        &|chapter| !is_digits && chapter.stem().to_lowercase().contains(&wanted),
    ];
    for test in tests {
        match chapters.iter().copied().filter(|chapter| test(chapter)).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => return Ok(only),
            ref several => {
                let files: Vec<&str> = several.iter().take(6).map(|chapter| chapter.file.as_str()).collect();
                fail!(
                    Invalid,
                    "「{reference}」对应 {} 个文件（{}），请改用完整的文件名。",
                    several.len(),
                    files.join("、")
                );
            }
        }
    }
    // A title may stand only inside its file, which is worth reading once every name has failed.
    let titled = |chapter: &&&ChapterFile| {
        heading_of(book, chapter).is_some_and(|heading| heading.contains(reference.trim()))
    };
    match chapters
        .iter()
        .filter(|chapter| number.is_none() && !is_digits && chapter.title.is_empty())
        .find(titled)
    {
        Some(chapter) => Ok(chapter),
        None => fail!(NotFound => Remedy::ListChapters,
            "《{}》共 {} 章，其中找不到「{reference}」。",
            book.name,
            chapters.len()
        ),
    }
}

fn heading_of(book: &Book, chapter: &ChapterFile) -> Option<String> {
    let text = read(book, &chapter.file).ok()?.text;
    text.lines().find_map(|line| line.strip_prefix("# ")).map(str::to_owned)
}

pub(crate) fn path(book: &Book, file: &str) -> Result<PathBuf> {
    if Path::new(file).file_name().is_none_or(|name| name != file) {
        fail!(Invalid, "「{file}」不是章节的文件名。");
    }
    let path = book.folder.join(file);
    // The folder is known to be inside the root, so only a link needs resolving.
    if path.is_symlink() { book.library.path(path) } else { Ok(path) }
}

pub(crate) fn read_bytes(book: &Book, file: &str) -> Result<Vec<u8>> {
    text::read_bytes(&path(book, file)?, limits::CHAPTER_BYTES)
}

pub(crate) fn decode(file: &str, bytes: Vec<u8>) -> Result<ChapterText> {
    let Decoded { text, lossy, encoding } = text::decode(&bytes, Path::new(file))?;
    limits::check_text(&format!("{file} "), &text)?;
    Ok(ChapterText { bytes, text, lossy, encoding })
}

/// Runs `work` on every readable chapter, on all cores, holding only a few in memory.
pub(crate) fn map<T: Send>(
    book: &Book,
    work: impl Fn(&Document) -> T + Sync,
) -> Result<Vec<(ChapterFile, T)>> {
    let visit = |chapter: ChapterFile| {
        let text = book.library.tolerate("一个章节", read(book, &chapter.file))?.text;
        Some((chapter, work(&Document::parse(&text))))
    };
    Ok(list(book)?.into_par_iter().filter_map(visit).collect())
}

pub(crate) fn read(book: &Book, file: &str) -> Result<ChapterText> {
    decode(file, read_bytes(book, file)?)
}

fn holds_chapters(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| ChapterFile::named(&entry.file_name().to_string_lossy()).is_some())
}
