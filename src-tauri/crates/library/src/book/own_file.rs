//! The files beside a book's chapters that are kept as text: the planning files and the baseline.
//!
//! Other programs read them, so they name chapters by number or by file, and are rewritten when those move.

use std::path::{Path, PathBuf};

use super::handle::BookHandle;
use super::layout;
use crate::disk::hash::Hash;
use crate::disk::text;
use crate::records::sheet::Sheet;
use crate::{Result, fail};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum OwnFile {
    Sheet(Sheet),
    Baseline,
}

/// One version of one.
#[derive(Clone)]
pub struct FileText {
    pub bytes: Vec<u8>,
    pub text: String,
    pub hash: Hash,
}

impl OwnFile {
    pub fn all() -> impl Iterator<Item = OwnFile> {
        Sheet::ALL.into_iter().map(OwnFile::Sheet).chain([OwnFile::Baseline])
    }

    /// For people, and in the log.
    pub fn name(self) -> &'static str {
        match self {
            OwnFile::Sheet(sheet) => sheet.title(),
            OwnFile::Baseline => "基线范围",
        }
    }

    pub fn named(name: &str) -> Option<OwnFile> {
        OwnFile::all().find(|file| file.name() == name)
    }

    /// From the library's root.
    pub fn place(self, book: &BookHandle) -> PathBuf {
        match self {
            OwnFile::Sheet(sheet) => book.planning_folder()(&book.name).join(format!("{}.md", sheet.title())),
            OwnFile::Baseline => layout::baseline(&book.name),
        }
    }

    pub fn path(self, book: &BookHandle) -> Result<PathBuf> {
        book.library.path(self.place(book))
    }

    pub fn decode(self, bytes: Vec<u8>, path: &Path) -> Result<FileText> {
        if self == OwnFile::Baseline {
            crate::disk::json::parse::<crate::Object>(&bytes, path)?;
        }
        let decoded = text::decode(&bytes, path)?;
        if decoded.lossy {
            fail!(
                Damaged,
                "{} 里有无法识别的字节。文件原样保留，请用编辑器把它另存为 UTF-8。",
                path.display()
            );
        }
        Ok(FileText { hash: Hash::of(&bytes), text: decoded.text, bytes })
    }
}

impl FileText {
    pub fn of(text: String) -> FileText {
        FileText { hash: Hash::of(&text), bytes: text.clone().into_bytes(), text }
    }
}
