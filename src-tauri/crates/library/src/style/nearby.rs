//! The chapters around one that is checked. They show which words are the book's own.

use std::ops::Range;
use std::sync::OnceLock;

use inkline_prose::text;
use inkline_prose::text::fold;

use crate::Book;
use crate::book::chapter_text;

/// On either side.
const NEARBY_CHAPTERS: usize = 15;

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

fn reach(book: &Book, run: Range<usize>) -> Range<usize> {
    run.start.saturating_sub(NEARBY_CHAPTERS)..book.chapters().len().min(run.end + NEARBY_CHAPTERS)
}
