//! Reading a text. This file has the small facts about characters and lines that every module shares.

pub mod chapter_name;
pub(crate) mod dictionary;
pub mod document;
pub mod fold;
mod headings;
pub mod lexicon;
pub(crate) mod line_forms;
pub mod long_phrases;
pub mod markup;
pub mod numerals;
pub mod person;
pub mod plain;
pub mod quotes;
pub mod section;
pub mod stats;
pub mod unfinished;
pub(crate) mod word_list;
pub mod wording;

use std::ops::Range;

/// Half-open byte offsets into a named text.
pub type Span = Range<usize>;

pub fn is_han(c: char) -> bool {
    matches!(c, '\u{4E00}'..='\u{9FFF}' | '\u{3400}'..='\u{4DBF}' | '〇' | '\u{20000}'..='\u{323AF}')
}

pub(crate) const COMMON_HAN_BYTES: usize = 3;

/// The characters from U+4E00 to U+9FFF that `text` opens with, and the rest. Their bytes tell them.
pub(crate) fn split_common_han(text: &str) -> (&str, &str) {
    let (triples, _) = text.as_bytes().as_chunks::<COMMON_HAN_BYTES>();
    let is_common =
        |&&[lead, next, _]: &&[u8; 3]| (0xE4B8..0xEA00).contains(&u16::from_be_bytes([lead, next]));
    text.split_at(triples.iter().take_while(is_common).count() * COMMON_HAN_BYTES)
}

/// A character that is read aloud: neither punctuation nor space.
pub fn is_letter(c: char) -> bool {
    is_han(c)
        || (!matches!(c, '，' | '。' | '“' | '”' | '：' | '！' | '？' | '；' | '、' | '…' | '—')
            && c.is_alphanumeric())
}

/// Whitespace, and the invisible marks that editors and web pages leave behind.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}

/// U+FFFD, or a private-use character, with which sites hide words behind a font of their own.
pub fn is_garbled(c: char) -> bool {
    matches!(c, '\u{FFFD}' | '\u{E000}'..='\u{F8FF}' | '\u{F0000}'..)
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

pub fn letters(text: &str) -> usize {
    text.chars().filter(|&c| is_letter(c)).count()
}

/// Length as authors count it: every character but whitespace.
pub fn visible_chars(text: &str) -> usize {
    text.chars().filter(|&c| !is_blank(c)).count()
}

pub fn utf16_len(text: &str) -> usize {
    // Each leading byte is one unit, and one that leads four bytes is two.
    let units = |bytes: &[u8]| {
        bytes
            .iter()
            .map(|&byte| u8::from(byte & 0xC0 != 0x80) + u8::from(byte >= 0xF0))
            .fold(0, u8::wrapping_add)
    };
    text.as_bytes().chunks(96).map(|chunk| usize::from(units(chunk))).sum()
}

/// Lines ended by LF, CRLF or a lone CR. A final line break yields a last, empty line.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some(end) = memchr::memchr2(b'\n', b'\r', text.as_bytes()) else { return Some(text) };
        rest = Some(&text[end + if text[end..].starts_with("\r\n") { 2 } else { 1 }..]);
        Some(&text[..end])
    })
}

/// How many [`lines`] there are.
pub fn line_count(text: &str) -> usize {
    match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => lines(text).count(),
        None => memchr::memchr_iter(b'\n', text.as_bytes()).count() + 1,
    }
}

/// How many times `text` has `word`.
pub fn uses(text: &str, word: &str) -> usize {
    memchr::memmem::find_iter(text.as_bytes(), word).count()
}

/// Where `part`, a slice of `whole`, lies in it.
pub fn span_of(whole: &str, part: &str) -> Span {
    let start = part.as_ptr() as usize - whole.as_ptr() as usize;
    start..start + part.len()
}

pub fn first_chars(text: &str, count: usize) -> &str {
    if text.len() <= count {
        return text;
    }
    text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end])
}

pub fn last_chars(text: &str, count: usize) -> &str {
    text.char_indices().rev().take(count).last().map_or("", |(start, _)| &text[start..])
}

/// At most `limit` characters, ending in an ellipsis when some were dropped.
pub fn clip(text: &str, limit: usize) -> String {
    if first_chars(text, limit).len() == text.len() {
        return text.to_owned();
    }
    format!("{}…", first_chars(text, limit.saturating_sub(1)))
}

/// Every two neighbouring letters.
pub fn pairs(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().filter(|&c| is_letter(c)).collect();
    letters.windows(2).map(String::from_iter).collect()
}

/// Maps full-width ASCII forms (`１`, `ｗ`, `．`) to ASCII.
pub fn narrow(c: char) -> char {
    match c {
        '\u{FF01}'..='\u{FF5E}' => char::from((c as u32 - 0xFEE0) as u8),
        '\u{3000}' => ' ',
        _ => c,
    }
}

/// Stable across Rust releases and platforms, so it may be stored.
pub fn stable_hash(bytes: impl AsRef<[u8]>) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes.as_ref())
}
