//! A chapter's file, as bytes and as text.

use std::fs::{self, Metadata};
use std::path::{Component, Path, PathBuf};

use inkline_prose::text::document::Document;
use inkline_prose::text::span_of;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::handle::BookHandle;
use crate::disk::hash::content_hash;
use crate::disk::text::{self, Decoded};
use crate::error::During;
use crate::{Result, fail, limits};

const BOM: &str = "\u{FEFF}";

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

/// `file` comes from the book's folder or its contents, which someone may have edited.
fn within_folder(book: &BookHandle, file: &str) -> Result<PathBuf> {
    if !Path::new(file).components().all(|part| matches!(part, Component::Normal(_))) {
        fail!(Invalid, "「{file}」不是章节的文件名。");
    }
    Ok(book.folder.join(file))
}

pub(crate) fn path(book: &BookHandle, file: &str) -> Result<PathBuf> {
    let path = within_folder(book, file)?;
    // The folder is known to be inside the root, and a volume is never a link.
    if path.is_symlink() { book.library.path(path) } else { Ok(path) }
}

/// [`path`] with what is there, in one look at a file that is no link.
pub(super) fn locate(book: &BookHandle, file: &str) -> Result<(PathBuf, Metadata)> {
    let path = within_folder(book, file)?;
    let mut metadata = fs::symlink_metadata(&path).during("读取", &path)?;
    if metadata.is_symlink() {
        metadata = fs::metadata(book.library.path(&path)?).during("读取", &path)?;
    }
    Ok((path, metadata))
}

pub(crate) fn read_bytes(book: &BookHandle, file: &str) -> Result<Vec<u8>> {
    let (path, metadata) = locate(book, file)?;
    text::read_described(&path, &metadata, limits::CHAPTER_BYTES)
}

pub(crate) fn decode(file: &str, bytes: Vec<u8>) -> Result<ChapterText> {
    let Decoded { text, lossy, encoding } = text::decode(&bytes, Path::new(file))?;
    limits::check_text(&format!("{file} "), &text)?;
    Ok(ChapterText { bytes, text, lossy, encoding })
}

pub(crate) fn read(book: &BookHandle, file: &str) -> Result<ChapterText> {
    decode(file, read_bytes(book, file)?)
}

/// A chapter's file that lies elsewhere, as in the trash.
pub(crate) fn read_at(path: &Path) -> Result<ChapterText> {
    decode(&path.to_string_lossy(), text::read_bytes(path, limits::CHAPTER_BYTES)?)
}
