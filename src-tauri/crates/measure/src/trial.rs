//! Books to be judged, with the table to judge them through.

use inkline_prose::voice::Background;

use crate::corpus::{Book, Origin};

pub struct Trial<'a> {
    pub table: &'a Background,
    pub books: &'a [&'a Book],
}

impl<'a> Trial<'a> {
    pub fn books_of(&self, origin: Origin) -> impl Iterator<Item = &'a Book> + use<'a> {
        self.books.iter().copied().filter(move |book| book.origin == origin)
    }

    pub fn human_texts(&self) -> impl Iterator<Item = &'a Book> + use<'a> {
        self.books_of(Origin::Human).filter(|book| book.has_text())
    }
}
