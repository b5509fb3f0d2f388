//! One chapter three ways: as it was last imported, as its source has it now, and as the book has it now.

use inkline_prose::text::chapter_name::title_in_heading;
use inkline_prose::text::document::Document;

use super::arrival::Arrival;
use super::kinship;
use crate::book::chapter_text::{self, ChapterText};
use crate::book::spelling::{Spelling, number_in_heading};
use crate::book::toc::Chapter;
use crate::log::hunks::{self, Unit};
use crate::{Book, Result};

pub enum Revision {
    /// The source has nothing new.
    None,
    /// Only the source has changed.
    Source(ChapterText),
    /// Each has changed other sentences. The source's own text comes second.
    Merged(ChapterText, ChapterText),
    /// Both have changed one sentence, the source is written anew, or nothing says which has changed.
    /// This is the source's text.
    Contested(ChapterText),
}

/// `last_import` is absent for a chapter that still has that text, or never had one.
pub fn of(
    book: &Book,
    spelling: &Spelling,
    chapter: &Chapter,
    last_import: Option<&str>,
    arrival: &Arrival,
) -> Result<Revision> {
    let current = chapter_text::read(book, chapter.file())?;
    // Either side may have been renumbered, which changes no word of it.
    let number = number_in_heading(chapter.heading());
    let source = renumbered(spelling, chapter_text::decode(chapter.file(), arrival.bytes.clone())?, number)?;
    let base = match last_import {
        Some(text) => Some(renumbered(spelling, ChapterText::of(text.to_owned()), number)?.text),
        None => (chapter.entry.marks.imported == Some(current.hash())).then(|| current.text.clone()),
    };
    if base.iter().chain([&current.text]).any(|text| read_alike(text, &source.text)) {
        return Ok(Revision::None);
    }
    let Some(base) = base else { return Ok(Revision::Contested(source)) };
    let [base, ours, theirs] =
        [&base, &current.text, &source.text].map(|text| text.replace("\r\n", "\n").replace('\r', "\n"));
    if base == ours {
        return Ok(Revision::Source(source));
    }
    // The book's edits were made to a text that the source no longer has.
    if !kinship::have_much_in_common(&base, &theirs) {
        return Ok(Revision::Contested(source));
    }
    let merged = hunks::merge(&base, &ours, &theirs, Unit::Sentence);
    Ok(match merged.conflicts {
        0 => Revision::Merged(current.rewritten(&merged.text), source),
        _ => Revision::Contested(source),
    })
}

/// With `number` in its heading, if that has one.
pub fn renumbered(spelling: &Spelling, text: ChapterText, number: Option<u32>) -> Result<ChapterText> {
    let heading = Document::heading_of(&text.text).unwrap_or_default();
    match spelling.heading(heading, number, None) {
        same if same == heading => Ok(text),
        other => chapter_text::decode("", text.with_heading(&other)),
    }
}

/// However they are indented, punctuated and encoded.
fn read_alike(text: &str, other: &str) -> bool {
    let [own, theirs] = [text, other].map(Document::whole);
    own.text == theirs.text && own.heading.map(title_in_heading) == theirs.heading.map(title_in_heading)
}
