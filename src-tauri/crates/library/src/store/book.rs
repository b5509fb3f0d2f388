//! A handle on one book, with its chapters as they were when it was opened.

use std::path::PathBuf;
use std::sync::Arc;

use super::layout;
use super::library::Library;
use super::toc::{Chapter, Toc};
use crate::Result;
use crate::disk::write::Writer;

#[derive(Clone)]
pub struct Book {
    pub library: Library,
    pub name: String,
    pub folder: PathBuf,
    pub(crate) toc: Arc<Toc>,
}

impl Book {
    /// Without its chapters, which only `sync` can tell.
    pub(crate) fn unopened(library: &Library, name: &str) -> Result<Book> {
        let folder = library.path(layout::book_folder(name))?;
        Ok(Book { library: library.clone(), name: name.to_owned(), folder, toc: Arc::default() })
    }

    pub fn exists(&self) -> bool {
        self.folder.is_dir()
    }

    /// In reading order.
    pub fn chapters(&self) -> &[Chapter] {
        &self.toc.chapters
    }

    /// One lock covers a book's chapters and all its records.
    pub(crate) fn writer(&self) -> Result<Writer> {
        self.library.writer(&self.name)
    }

    pub(crate) fn path(&self, place: layout::BookPath) -> Result<PathBuf> {
        self.library.path(place(&self.name))
    }
}
