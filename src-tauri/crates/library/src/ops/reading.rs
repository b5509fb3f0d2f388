//! Listing books and chapters, and reading one.

use std::cmp::Reverse;

use inkline_prose::text::{self, utf16_len};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::store::cache::{self, Chapter};
use crate::store::chapters;
use crate::store::marks::{self, ChapterMarks};
use crate::style::timeline;
use crate::sync::open;
use crate::{Book, Library, Result, disk, fail};

const PAGE_CHARS: usize = 20_000;

#[derive(Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct BookRow {
    pub name: String,
    pub chapters: usize,
    /// UTF-16 units of the whole files, as dsh-novel-writer counted.
    pub chars: usize,
    pub word_count: usize,
}

#[derive(Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct ChapterRow {
    pub file: String,
    pub number: Option<u32>,
    pub title: String,
    pub chars: usize,
    pub word_count: usize,
    pub lines: usize,
    pub updated: String,
    pub model_written: bool,
    pub locked: bool,
    /// Why the file could not be read.
    pub problem: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Line {
    pub number: usize,
    pub text: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    pub book: String,
    pub chapter: String,
    pub file: String,
    pub path: String,
    pub hash: String,
    pub offset: usize,
    pub total_lines: usize,
    pub chars: usize,
    pub truncated: bool,
    pub lines: Vec<Line>,
}

impl ChapterRow {
    pub(crate) fn of(chapter: &Chapter, marks: &ChapterMarks) -> ChapterRow {
        let measured = chapter.measured.as_ref();
        ChapterRow {
            file: chapter.name.file.clone(),
            number: chapter.name.number,
            title: chapter.title().to_owned(),
            chars: measured.map_or(0, |measured| measured.utf16_chars),
            word_count: chapter.word_count(),
            lines: measured.map_or(0, |measured| measured.lines),
            updated: measured.map_or(String::new(), |measured| disk::timestamp(measured.modified())),
            model_written: marks.model_written.contains(&chapter.name.file),
            locked: marks.locked.contains(&chapter.name.file),
            problem: measured.err().map(ToString::to_string),
        }
    }
}

/// Largest first. A book that cannot be read is left out, with a warning.
pub fn books(library: &Library) -> Result<Vec<BookRow>> {
    let row = |name: String| {
        let chapters = library.tolerate(
            &format!("《{name}》"),
            Book::new(library, name.clone()).and_then(|book| cache::survey(&book)),
        )?;
        Some(BookRow {
            name,
            chapters: chapters.len(),
            chars: chapters
                .iter()
                .flat_map(|chapter| &chapter.measured)
                .map(|measured| measured.utf16_chars)
                .sum(),
            word_count: chapters.iter().map(Chapter::word_count).sum(),
        })
    };
    let mut books: Vec<BookRow> = library.book_names()?.into_iter().filter_map(row).collect();
    books.sort_by_key(|book| Reverse(book.chars));
    Ok(books)
}

pub fn chapters(book: &Book) -> Result<Vec<ChapterRow>> {
    let chapters = cache::survey(book)?;
    let marks = marks::of_measured(book, &chapters);
    let shared = chapters.chunk_by(|a, b| a.name.number.is_some() && a.name.number == b.name.number);
    for twins in shared.filter(|twins| twins.len() > 1).take(5) {
        let files: Vec<&str> = twins.iter().take(5).map(|chapter| chapter.name.file.as_str()).collect();
        book.library.warn(format!("同章号多文件：{}。读写时请用完整的文件名。", files.join("、")));
    }
    Ok(chapters.iter().map(|chapter| ChapterRow::of(chapter, &marks)).collect())
}

/// Up to `limit` lines from line `offset`. A line is never cut, so every word can be read and quoted.
pub fn page(book: &Book, reference: &str, offset: usize, limit: usize) -> Result<Page> {
    let file = chapters::find(book, reference)?.file;
    let chapter = chapters::read(book, &file)?;
    let total_lines = if chapter.text.is_empty() { 0 } else { text::lines(&chapter.text).count() };
    if offset == 0 || offset > total_lines.max(1) {
        fail!(Invalid, "{file} 共 {total_lines} 行，offset 要在 1 到 {} 之间。", total_lines.max(1));
    }
    if chapter.lossy {
        book.library.warn(format!("{file} 里有无法识别的字节，显示为 \u{FFFD}。"));
    }
    let (mut lines, mut chars) = (Vec::new(), 0);
    for (number, line) in (1..=total_lines).zip(text::lines(&chapter.text)).skip(offset - 1).take(limit) {
        let with_line = chars + utf16_len(line) + usize::from(!lines.is_empty());
        if with_line > PAGE_CHARS && !lines.is_empty() {
            break;
        }
        chars = with_line;
        lines.push(Line { number, text: line.to_owned() });
    }
    Ok(Page {
        book: book.name.clone(),
        chapter: file.clone(),
        path: book.folder.join(&file).display().to_string(),
        file,
        hash: chapter.hash(),
        offset,
        total_lines,
        chars,
        truncated: offset + lines.len() <= total_lines,
        lines,
    })
}

/// Each book with a sentence on its course.
pub fn book_states(library: &Library) -> Result<Vec<(BookRow, String)>> {
    let with_state = |row: BookRow| {
        let course = open::book(library, &row.name).and_then(|book| timeline::timeline(&book));
        (row, course.map_or_else(|error| error.message, |course| course.summary))
    };
    Ok(books(library)?.into_iter().map(with_state).collect())
}
