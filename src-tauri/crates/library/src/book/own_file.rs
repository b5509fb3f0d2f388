//! The files beside a book's chapters that are kept as text: the planning files and the baseline.
//!
//! Other programs read them, so they name chapters by number or by file, and are rewritten when those move.

use std::path::{Path, PathBuf};

use super::chapter_file::{CopyName, Sureness, without_extension};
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

    pub fn has_numbered_lines(self) -> bool {
        matches!(self, OwnFile::Sheet(Sheet::Outline | Sheet::Hooks))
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

/// What a sync client has left beside the planning files, by name.
pub fn conflict_copies(book: &BookHandle) -> Vec<String> {
    let folder = book.library.root.join(book.planning_folder()(&book.name));
    let is_of_a_sheet = |copy: CopyName| {
        copy.sureness == Sureness::Declared && OwnFile::named(without_extension(&copy.original)).is_some()
    };
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = files.filter_map(|file| file.file_name().into_string().ok()).collect();
    names.retain(|name| {
        OwnFile::named(without_extension(name)).is_none() && CopyName::of(name).is_some_and(is_of_a_sheet)
    });
    names.sort();
    names
}

impl FileText {
    pub fn of(text: String) -> FileText {
        FileText { hash: Hash::of(&text), bytes: text.clone().into_bytes(), text }
    }
}
