//! The chapters around one that is checked. They show which words are the book's own.

use std::ops::Range;
use std::sync::OnceLock;

use inkline_prose::text;
use inkline_prose::text::fold;
use inkline_prose::text::long_phrases::LongPhrases;

use crate::Book;
use crate::book::chapter_text;

/// On either side.
const NEARBY_CHAPTERS: usize = 15;
/// A copied passage is looked for so far back, so that the cost does not grow with the book.
const COPIED_FROM_CHAPTERS: usize = 50;
const LEAST_PHRASES: usize = 3;
const MOST_SOURCES: usize = 3;

pub struct Nearby<'b> {
    book: &'b Book,
    first: usize,
    /// Each is read when it is first needed.
    texts: Vec<OnceLock<String>>,
}

impl<'b> Nearby<'b> {
    /// For any of a run of chapters, by their places in the book.
    pub fn of(book: &'b Book, run: Range<usize>) -> Nearby<'b> {
        let within_reach = reach(book, run);
        Nearby { book, first: within_reach.start, texts: within_reach.map(|_| OnceLock::new()).collect() }
    }

    /// How often the chapters around `own` use a word.
    pub fn uses(&self, own: usize, word: &str) -> usize {
        let others = reach(self.book, own..own + 1).filter(|&at| at != own);
        others.map(|at| text::uses(self.text(at), word)).sum()
    }

    fn text(&self, at: usize) -> &str {
        self.texts[at - self.first].get_or_init(|| {
            let read = chapter_text::read(self.book, self.book.chapters()[at].file());
            read.map(|chapter| fold::script(&chapter.text).into_owned()).unwrap_or_default()
        })
    }
}

/// The name and the text of the nearest chapters before `own` that have several of `phrases`.
pub fn earlier_with(book: &Book, own: usize, phrases: &[String]) -> Vec<(String, String)> {
    let phrases = LongPhrases::new(phrases);
    let mut sources = Vec::new();
    for chapter in book.chapters()[..own].iter().rev().take(COPIED_FROM_CHAPTERS) {
        let Ok(read) = chapter_text::read(book, chapter.file()) else { continue };
        if phrases.count_in(&read.text) >= LEAST_PHRASES {
            sources.push((chapter.name.stem().to_owned(), read.text));
        }
        if sources.len() == MOST_SOURCES {
            break;
        }
    }
    sources
}

fn reach(book: &Book, run: Range<usize>) -> Range<usize> {
    run.start.saturating_sub(NEARBY_CHAPTERS)..book.chapters().len().min(run.end + NEARBY_CHAPTERS)
}
