//! A file of the author's own notes, on the rare occasion that they ask for it to be changed.

use std::path::PathBuf;

use super::chapter_text::ChapterText;
use super::handle::BookHandle;
use super::place::is_inner_path;
use super::transaction::Transaction;
use crate::disk::hash::Hash;
use crate::log::change::{Edit, FileEdit};
use crate::log::state::FileState;
use crate::{Result, disk, fail, limits};

/// In the log, before its path from the library's root.
const PREFIX: &str = "笔记 ";

/// The note that an item of the log is.
pub fn named(name: &str) -> Option<&str> {
    name.strip_prefix(PREFIX)
}

fn path(book: &BookHandle, file: &str) -> Result<PathBuf> {
    if !is_inner_path(file) || !super::chapter_file::ChapterFile::is_named_like_one(file) {
        fail!(Invalid, "「{file}」不是书库里的笔记。");
    }
    book.library.path(file)
}

/// Fails for one that could not be written back whole.
pub fn read(book: &BookHandle, file: &str) -> Result<ChapterText> {
    let Some(bytes) = disk::text::read_if_present(&path(book, file)?, limits::DATA_FILE_BYTES)? else {
        fail!(NotFound, "{file} 已经不在原处了。");
    };
    let disk::text::Decoded { text, lossy, encoding, .. } = disk::text::decode(&bytes, file.as_ref())?;
    if lossy {
        fail!(Damaged, "{file} 里有无法识别的字节。文件原样保留，请用编辑器把它另存为 UTF-8。");
    }
    Ok(ChapterText { bytes, text, lossy, encoding })
}

impl Transaction {
    /// The file must still hold `old` at the commit. Both versions go into the log.
    pub fn write_note(&mut self, file: &str, old: Vec<u8>, new: Vec<u8>) -> Result<()> {
        let state = |bytes: &[u8]| Some(FileState { hash: Hash::of(bytes), ties: Hash::NONE });
        let edit = FileEdit {
            name: format!("{PREFIX}{file}"),
            before: state(&old),
            after: state(&new),
            ..FileEdit::default()
        };
        self.batch.replace(&path(&self.before, file)?, old.clone(), new.clone());
        self.asides.push((Edit::File(edit), vec![old, new]));
        Ok(())
    }
}
