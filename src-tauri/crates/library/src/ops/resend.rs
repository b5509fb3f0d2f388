//! Knows a model's "new" chapter for one that it has sent before, whole or in part.
//!
//! Clients time out and call again, drop the content, or cut it off. None of that may make two chapters.

use inkline_prose::measure::fingerprint::{Fingerprint, SAMPLE_SIZE};
use inkline_prose::text::chapter_name::title_in_heading;
use inkline_prose::text::document::Document;
use inkline_prose::text::unfinished::breaks_off;

use crate::book::chapter_text;
use crate::book::history::History;
use crate::book::toc::Chapter;
use crate::disk::hash::Hash;
use crate::{Actor, Book};

/// From this length two chapters never have the same text on purpose, whatever their titles.
const UNMISTAKABLE_CHARS: usize = 200;
/// A text that is sent again with changes was sent lately.
const RECENT_CHAPTERS: usize = 20;

pub struct Sent<'s> {
    number: Option<u32>,
    /// Empty if it has none.
    title: &'s str,
    document: &'s Document<'s>,
    print: Fingerprint,
}

impl<'s> Sent<'s> {
    pub fn of(number: Option<u32>, document: &'s Document<'s>) -> Sent<'s> {
        let title = title_in_heading(document.heading.unwrap_or_default());
        Sent { number, title, document, print: Fingerprint::of(document) }
    }

    /// The chapter that an earlier call with the same text made.
    pub fn already_saved<'b>(&self, book: &'b Book) -> Option<&'b Chapter> {
        if self.document.chars == 0 {
            let last = last_numbered(book).filter(|_| self.number.is_none())?;
            return Some(last).filter(|last| last.word_count() == 0 && self.has_title_of(last));
        }
        let is_unmistakable = self.number.is_none() && self.document.chars >= UNMISTAKABLE_CHARS;
        book.chapters().iter().rfind(|chapter| {
            chapter.entry.state.body == Hash(self.print.body)
                && chapter.is_model_written()
                && (self.number.is_none() || self.number == chapter.number)
                && (is_unmistakable || self.allows_title_of(chapter))
        })
    }

    /// The chapter that is waiting for this text: an empty one, or one that has only its beginning.
    pub fn completes<'b>(&self, book: &'b Book) -> Option<&'b Chapter> {
        let last = last_numbered(book).map(Chapter::id);
        let is_meant = |chapter: &Chapter| match self.number {
            Some(_) => chapter.number == self.number && self.allows_title_of(chapter),
            None if self.has_title_of(chapter) => chapter.number.is_some(),
            None => Some(chapter.id()) == last && self.allows_title_of(chapter) && is_models(book, chapter),
        };
        let mut meant =
            book.chapters().iter().filter(|chapter| !chapter.entry.marks.locked && is_meant(chapter));
        meant.find(|chapter| self.goes_on_from(book, chapter))
    }

    /// Another chapter that is mostly this text.
    pub fn twin<'b>(&self, book: &'b Book) -> Option<&'b Chapter> {
        let is_alike = |chapter: &&Chapter| {
            book.print(chapter).is_some_and(|print| 2 * print.shared_with(&self.print) > SAMPLE_SIZE)
        };
        let is_the_same = |chapter: &&Chapter| {
            self.print.is_distinctive() && chapter.entry.state.body == Hash(self.print.body)
        };
        let latest_first = || book.chapters().iter().rev();
        latest_first().find(is_the_same).or_else(|| latest_first().take(RECENT_CHAPTERS).find(is_alike))
    }

    fn has_title_of(&self, chapter: &Chapter) -> bool {
        !self.title.is_empty() && [chapter.title(), &chapter.entry.state.heading].contains(&self.title)
    }

    fn allows_title_of(&self, chapter: &Chapter) -> bool {
        self.title.is_empty() || chapter.title().is_empty() || self.has_title_of(chapter)
    }

    fn goes_on_from(&self, book: &Book, chapter: &Chapter) -> bool {
        let Ok(saved) = chapter_text::read(book, chapter.file()) else { return false };
        let saved = Document::parse(&saved.text);
        let was_cut_off = chapter.is_model_written()
            && breaks_off(&saved).is_some()
            && self.document.text.starts_with(saved.text.trim_end());
        self.document.chars > saved.chars
            && (saved.chars == 0 || was_cut_off && saved.chars >= UNMISTAKABLE_CHARS)
    }
}

fn last_numbered(book: &Book) -> Option<&Chapter> {
    book.chapters().iter().rfind(|chapter| chapter.number.is_some())
}

/// An empty chapter that the author made may be one that they are about to write themselves.
fn is_models(book: &Book, chapter: &Chapter) -> bool {
    History::of(book, &chapter.entry).writer() == Some(Actor::Model)
}
