//! A book's chapters: which one a reference means, and its text.

use std::path::{Component, Path, PathBuf};

use inkline_prose::document::Document;
use inkline_prose::text::span_of;
use inkline_prose::{chapter_name, section};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::chapter_file::without_extension;
use super::names::composed;
use super::toc::Chapter;
use crate::disk::hash::content_hash;
use crate::disk::text::{self, Decoded};
use crate::{Book, Remedy, Result, fail, limits};

const BOM: &str = "\u{FEFF}";
const FILES_NAMED: usize = 6;
const CHAPTERS_PER_TALLY: usize = 50;

/// Text in an editor, with the hash of the file it was opened from.
#[derive(Serialize, Deserialize, TS)]
pub struct Opened {
    pub text: String,
    pub hash: String,
}

#[derive(Clone)]
pub struct ChapterText {
    pub bytes: Vec<u8>,
    pub text: String,
    /// Some bytes could not be read, so writing `text` back would lose them.
    pub lossy: bool,
    pub encoding: &'static str,
}

impl ChapterText {
    pub fn of(text: String) -> ChapterText {
        ChapterText { bytes: text.clone().into_bytes(), text, lossy: false, encoding: "UTF-8" }
    }

    /// The file's next version: `text` as UTF-8, with a BOM if this one has that.
    pub fn followed_by(&self, text: String) -> ChapterText {
        let mut next = ChapterText::of(text);
        if self.bytes.starts_with(BOM.as_bytes()) {
            next.bytes.splice(..0, BOM.bytes());
        }
        next
    }

    /// The same, with this one's line ends.
    pub fn rewritten(&self, text: &str) -> ChapterText {
        self.followed_by(with_line_ends_of(&self.text, text))
    }

    /// Every other byte stays as it is, unless the file's encoding cannot spell `heading`.
    pub fn with_heading(&self, heading: &str) -> Vec<u8> {
        let Some(old) = Document::heading_of(&self.text) else { return self.bytes.clone() };
        let at = span_of(&self.text, old);
        // With what comes before it, it cannot be mistaken for the same words elsewhere.
        let (before, after) = (&self.text[..at.end], format!("{}{heading}", &self.text[..at.start]));
        text::replace_first(&self.bytes, self.encoding, before, &after)
            .unwrap_or_else(|| [&after, &self.text[at.end..]].concat().into_bytes())
    }

    pub fn hash(&self) -> String {
        content_hash(&self.bytes)
    }
}

pub(crate) fn with_line_ends_of(model: &str, text: &str) -> String {
    let line_end = ["\r\n", "\r"].into_iter().find(|end| model.contains(end)).unwrap_or("\n");
    text.replace("\r\n", "\n").replace('\n', line_end)
}

pub fn find<'b>(book: &'b Book, reference: &str) -> Result<&'b Chapter> {
    Ok(&book.chapters()[position(book, reference)?])
}

/// By id or file name, then name without extension, then number, then part of the name or the title.
pub(crate) fn position(book: &Book, reference: &str) -> Result<usize> {
    let chapters = book.chapters();
    if let Some(at) = chapters.iter().position(|chapter| [chapter.file(), chapter.id()].contains(&reference))
    {
        return Ok(at);
    }
    let plain = |name: &str| composed(name).to_lowercase();
    let wanted = plain(reference.trim()).replace('\\', "/");
    let number = chapter_name::number_in_reference(&wanted);
    let volume = section::volume_number(&chapter_name::parse(&wanted).prefix);
    let is_in_volume =
        |chapter: &Chapter| chapter.volume.as_deref().and_then(section::volume_number) == volume;
    let is_digits = wanted.chars().all(char::is_numeric);
    // A bare number is the book's, though a volume that counts anew may have a file of that name.
    let is_bare = number.is_some() && chapter_name::parse(&wanted).title.is_empty();
    let tests: [&dyn Fn(&Chapter) -> bool; 7] = [
        &|chapter| !is_digits && plain(chapter.file()) == wanted,
        &|chapter| !is_digits && plain(without_extension(chapter.file())) == wanted,
        &|chapter| volume.is_some() && chapter.name.number == number && is_in_volume(chapter),
        &|chapter| !is_bare && plain(chapter.name.stem()) == wanted.trim_end_matches(".md"),
        &|chapter| number.is_some() && chapter.number == number,
        &|chapter| !is_digits && plain(chapter.name.stem()).contains(&wanted),
        &|chapter| !is_digits && number.is_none() && plain(&chapter.entry.heading).contains(&wanted),
    ];
    for test in tests {
        let matches: Vec<usize> = (0..chapters.len()).filter(|&at| test(&chapters[at])).collect();
        if let [only] = matches[..] {
            return Ok(only);
        } else if !matches.is_empty() {
            let files: Vec<&str> = matches.iter().take(FILES_NAMED).map(|&at| chapters[at].file()).collect();
            let (count, files) = (matches.len(), files.join("、"));
            fail!(Invalid, "「{reference}」对应 {count} 个文件（{files}），请改用完整的文件名。");
        }
    }
    fail!(NotFound => Remedy::ListChapters, "《{}》共 {} 章，其中找不到「{reference}」。", book.name, book.toc.chapter_count())
}

/// `file` comes from the book's folder or its contents, which someone may have edited.
pub(crate) fn path(book: &Book, file: &str) -> Result<PathBuf> {
    if !Path::new(file).components().all(|part| matches!(part, Component::Normal(_))) {
        fail!(Invalid, "「{file}」不是章节的文件名。");
    }
    let path = book.folder.join(file);
    // The folder is known to be inside the root, and a volume is never a link.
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
pub(crate) fn map<T: Send>(book: &Book, work: impl Fn(&Document) -> T + Sync) -> Vec<(&Chapter, T)> {
    map_texts(book, &Vec::from_iter(book.chapters()), |text| work(&Document::parse(text)))
}

/// Adds each readable chapter to a tally. Each run of chapters has its own, so that all cores can count.
pub(crate) fn tally<T: Default + Send>(book: &Book, add: impl Fn(&mut T, &Document) + Sync) -> Vec<T> {
    let tally_of = |run: &[Chapter]| {
        let mut tally = T::default();
        for read in run.iter().filter_map(|chapter| read_or_warn(book, chapter.file())) {
            add(&mut tally, &Document::parse(&read.text));
        }
        tally
    };
    book.chapters().par_chunks(CHAPTERS_PER_TALLY).map(tally_of).collect()
}

/// As [`map`] for some chapters, unparsed.
pub(crate) fn map_texts<'c, T: Send>(
    book: &Book,
    chapters: &[&'c Chapter],
    work: impl Fn(&str) -> T + Sync,
) -> Vec<(&'c Chapter, T)> {
    let visit = |&chapter: &&'c Chapter| Some((chapter, work(&read_or_warn(book, chapter.file())?.text)));
    chapters.par_iter().filter_map(visit).collect()
}

/// For work on many chapters, which one unreadable file must not fail.
pub(crate) fn read_or_warn(book: &Book, file: &str) -> Option<ChapterText> {
    book.library.tolerate("一个章节", read(book, file))
}

pub(crate) fn read(book: &Book, file: &str) -> Result<ChapterText> {
    decode(file, read_bytes(book, file)?)
}
