//! The stated limits. Below them time and memory grow linearly; beyond them comes a quick refusal.

use std::path::Path;

use crate::{Remedy, Result, fail};

pub const TEXT_CHARS: usize = 200_000;
/// No encoding spends more than four bytes on a character.
pub const CHAPTER_BYTES: u64 = 4 * TEXT_CHARS as u64 + 4;
pub const BOOK_CHAPTERS: usize = 20_000;
/// Looking up every word is slow, so one call proofreads no more and says where it stopped.
pub const PROOFREAD_CHAPTERS: usize = 300;
pub const NOTE_CHARS: usize = 1_000_000;
pub const VOICE_NOTE_CHARS: usize = 500;
/// The usual length of a compact brief, and the most that an author can raise it to.
pub const BRIEF_CHARS: std::ops::RangeInclusive<usize> = 4_000..=40_000;
pub const SOURCE_BYTES: u64 = 100 * 1024 * 1024;
/// Of an archive, or of a folder that is imported at once.
pub const UNPACKED_BYTES: u64 = 3 * SOURCE_BYTES;
pub const DATA_FILE_BYTES: u64 = 32 * 1024 * 1024;
pub const WORD_LIST_BYTES: u64 = 4 * 1024 * 1024;
pub fn check_text(what: &str, text: &str) -> Result<()> {
    if text.len() > TEXT_CHARS && text.chars().nth(TEXT_CHARS).is_some() {
        fail!(TooLarge => Remedy::SplitNovel,
            "{what}超过了 {TEXT_CHARS} 字的上限。请分成几章。"
        );
    }
    Ok(())
}

/// What Inkline reads again is never written past the size at which it would refuse to.
pub fn check_stored(path: &Path, bytes: &[u8]) -> Result<()> {
    let is_read_again =
        path.extension().is_some_and(|own| ["json", "jsonl", "md"].iter().any(|kind| own == *kind));
    if is_read_again && bytes.len() as u64 > DATA_FILE_BYTES {
        let megabytes = DATA_FILE_BYTES >> 20;
        fail!(
            TooLarge,
            "这样改，{} 会超过 {megabytes} MB 的上限，所以没有改。请先删掉用不着的条目。",
            path.display()
        );
    }
    Ok(())
}

pub fn check_chapter_count(book: &str, count: usize) -> Result<()> {
    if count > BOOK_CHAPTERS {
        fail!(TooLarge, "《{book}》超过了每本书 {BOOK_CHAPTERS} 章的上限。请把它分成几本书。");
    }
    Ok(())
}

pub fn check_note(file: &str, text: &str) -> Result<()> {
    if text.chars().nth(NOTE_CHARS).is_some() {
        fail!(
            TooLarge,
            "{file} 超过了 {NOTE_CHARS} 字的上限。请把它分成几个文件，或在「哪些是正文」里勾掉。"
        );
    }
    Ok(())
}

pub fn check_voice_note(note: &str) -> Result<()> {
    if note.chars().count() > VOICE_NOTE_CHARS {
        fail!(TooLarge, "文风说明最多 {VOICE_NOTE_CHARS} 字，每次动笔前模型都要读一遍。请只留最要紧的几条。");
    }
    Ok(())
}
