//! Listing books and chapters, and reading one.

use std::cmp::Reverse;

use inkline_prose::text::{self, utf16_len};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::book::chapter_text;
use crate::book::chapters;
use crate::book::toc::Chapter;
use crate::open;
use crate::style::timeline;
use crate::{Book, Library, Result, disk, fail};

const NAMED: usize = 5;
pub const PAGE_CHARS: usize = 20_000;

#[derive(Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct BookRow {
    pub id: String,
    pub name: String,
    /// Where its chapters are, from the library's root.
    pub folder: String,
    /// Without front matter and extras.
    pub chapters: usize,
    /// UTF-16 units of the whole files, as dsh-novel-writer counted.
    pub chars: usize,
    pub word_count: usize,
}

#[derive(Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct ChapterRow {
    pub id: String,
    pub file: String,
    pub number: Option<u32>,
    pub title: String,
    pub volume: Option<String>,
    pub chars: usize,
    pub word_count: usize,
    pub lines: usize,
    pub updated: String,
    pub model_written: bool,
    pub locked: bool,
    pub published: bool,
    /// How many conflict copies a sync client has left of it.
    pub copies: Option<usize>,
    /// Why the file could not be read.
    pub problem: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Line {
    pub number: usize,
    pub text: String,
    /// The next line is more of this one.
    pub continues: Option<bool>,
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
    pub(crate) fn of(chapter: &Chapter) -> ChapterRow {
        let measured = chapter.measured.as_ref();
        ChapterRow {
            id: chapter.id().to_owned(),
            file: chapter.file().to_owned(),
            number: chapter.number,
            title: chapter.title().to_owned(),
            volume: chapter.volume.clone(),
            chars: measured.map_or(0, |measured| measured.utf16_chars),
            word_count: chapter.word_count(),
            lines: measured.map_or(0, |measured| measured.lines),
            updated: measured.map_or(String::new(), |measured| disk::timestamp(measured.stamp.modified)),
            model_written: chapter.is_model_written(),
            locked: chapter.entry.marks.locked,
            published: chapter.entry.marks.published,
            copies: Some(chapter.copies.len()).filter(|&count| count > 0),
            problem: measured.err().map(ToString::to_string),
        }
    }
}

impl BookRow {
    pub fn of(book: &Book) -> BookRow {
        let measured = book.chapters().iter().flat_map(|chapter| &chapter.measured);
        BookRow {
            id: book.toc.book_id(),
            name: book.name.clone(),
            folder: book.shown_folder(),
            chapters: book.toc.chapter_count(),
            chars: measured.map(|measured| measured.utf16_chars).sum(),
            word_count: book.chapters().iter().map(Chapter::word_count).sum(),
        }
    }
}

/// Largest first. A book that cannot be read is left out, with a warning.
pub fn books(library: &Library) -> Result<Vec<BookRow>> {
    let row = |name: &String| {
        Some(BookRow::of(&library.lasting().tolerate(
            &format!("《{name}》"),
            open::named(library, name).and_then(|book| open::look(&book)),
        )?))
    };
    let mut books: Vec<BookRow> = library.book_names()?.iter().filter_map(row).collect();
    books.sort_by_key(|book| Reverse(book.chars));
    Ok(books)
}

/// Up to `limit` rows after the first `skipped`.
pub fn chapters(book: &Book, skipped: usize, limit: usize) -> Vec<ChapterRow> {
    for twins in book.toc.twins().take(NAMED) {
        let files: Vec<&str> = twins.iter().take(NAMED).map(Chapter::file).collect();
        book.library.warn(format!("同章号多文件：{}。读写时请用完整的文件名。", files.join("、")));
    }
    let copies: Vec<&str> =
        book.chapters().iter().flat_map(|chapter| &chapter.copies).take(NAMED).map(String::as_str).collect();
    if !copies.is_empty() {
        book.library.warn(format!("{} 是冲突副本，不算一章；可以在那一章的历史里对比。", copies.join("、")));
    }
    book.chapters().iter().skip(skipped).take(limit).map(ChapterRow::of).collect()
}

/// A line longer than `most_chars` counts as several, which share its number.
fn lines_of(text: &str, most_chars: usize) -> Vec<Line> {
    let mut lines = Vec::new();
    for (number, mut rest) in (1..).zip(text::lines(text)).filter(|_| !text.is_empty()) {
        while let Some((most, _)) = rest.char_indices().nth(most_chars) {
            let sentence_end = rest[..most].rfind('。').filter(|&at| 2 * at > most);
            let (piece, after) = rest.split_at(sentence_end.map_or(most, |at| at + '。'.len_utf8()));
            lines.push(Line { number, text: piece.to_owned(), continues: Some(true) });
            rest = after;
        }
        lines.push(Line { number, text: rest.to_owned(), continues: None });
    }
    lines
}

/// Up to `limit` lines from line `offset`, none longer than `line_chars`.
pub fn page(book: &Book, reference: &str, offset: usize, limit: usize, line_chars: usize) -> Result<Page> {
    let file = chapters::find(book, reference)?.file().to_owned();
    let chapter = chapter_text::read(book, &file)?;
    let all = lines_of(&chapter.text, line_chars);
    let total_lines = all.len();
    if offset == 0 || offset > total_lines.max(1) {
        fail!(Invalid, "{file} 共 {total_lines} 行，offset 要在 1 到 {} 之间。", total_lines.max(1));
    }
    if chapter.lossy {
        book.library.warn(format!("{file} 里有无法识别的字节，显示为 \u{FFFD}。"));
    }
    let (mut lines, mut chars) = (Vec::new(), 0);
    for line in all.into_iter().skip(offset - 1).take(limit) {
        let with_line = chars + utf16_len(&line.text) + usize::from(!lines.is_empty());
        if with_line > PAGE_CHARS && !lines.is_empty() {
            break;
        }
        chars = with_line;
        lines.push(line);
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
        let course = open::named(&library.lasting(), &row.name)
            .and_then(|book| open::look(&book))
            .and_then(|book| timeline::timeline(&book));
        (row, course.map_or_else(|error| error.message, |course| course.summary))
    };
    Ok(books(library)?.into_iter().map(with_state).collect())
}
