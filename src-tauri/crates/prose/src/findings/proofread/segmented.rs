//! A text cut into the dictionary's words.

use crate::text::dictionary::{self, Word};
use crate::text::document::Document;
use crate::text::{Span, span_of};

pub struct Segmented<'d> {
    pub document: &'d Document<'d>,
    pub text: &'d str,
    pub words: Vec<Word<'d>>,
}

impl<'d> Segmented<'d> {
    pub fn of(document: &'d Document) -> Segmented<'d> {
        Segmented { document, text: &document.text, words: dictionary::words(&document.text) }
    }

    pub fn span(&self, word: &Word) -> Span {
        span_of(self.text, word.text)
    }

    /// The word that holds the character at `offset`.
    pub fn word_at(&self, offset: usize) -> Option<&Word<'d>> {
        self.words.get(self.words.partition_point(|word| self.span(word).end <= offset))
    }

    /// Whether it cuts no word in two.
    pub fn is_whole(&self, span: &Span) -> bool {
        let is_between_words =
            |offset| self.word_at(offset).is_none_or(|word| self.span(word).start == offset);
        is_between_words(span.start) && is_between_words(span.end)
    }
}
