//! Taking back what a replacement did to the author's own notes.

use super::inverse::Inverse;
use super::parts;
use crate::Result;
use crate::book::note_file;
use crate::disk::hash::Hash;
use crate::log::change::FileEdit;
use crate::log::hunks::{self, Unit};

impl Inverse<'_> {
    pub fn reverse_note(&mut self, nth: usize, edit: &FileEdit, file: &str) -> Result<()> {
        let passages = self.passages(nth);
        let Some([before, after]) = edit.hashes().filter(|_| self.takes_item(nth) || !passages.is_empty())
        else {
            return Ok(());
        };
        let now = note_file::read(self.book, file)?;
        if passages.is_empty() && Hash::of(&now.bytes) == after {
            let bytes = self.book.log().versions.read(before)?;
            return self.transaction.write_note(file, now.bytes, bytes);
        }
        let mut wanted = parts::version(before, &mut self.book.log())?;
        let base = parts::version(after, &mut self.book.log())?;
        if !passages.is_empty() {
            wanted = hunks::without(&wanted, &base, &passages);
        }
        let merged = hunks::merge(&base, &now.text.replace("\r\n", "\n"), &wanted, Unit::Sentence);
        if merged.conflicts > 0 {
            return Err(self.conflict(&self.change.items[nth]));
        }
        let new = now.rewritten(&merged.text);
        self.transaction.write_note(file, now.bytes, new.bytes)
    }
}
