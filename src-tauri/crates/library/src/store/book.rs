//! A handle on one book. What can be done with it is in the functions of each store and operation.

use std::path::PathBuf;

use super::layout;
use super::library::Library;
use crate::Result;
use crate::disk::write::Writer;

#[derive(Clone)]
pub struct Book {
    pub library: Library,
    pub name: String,
    pub folder: PathBuf,
}

impl Book {
    pub(crate) fn new(library: &Library, name: String) -> Result<Book> {
        Ok(Book { folder: library.path(layout::book_folder(&name))?, library: library.clone(), name })
    }

    pub fn exists(&self) -> bool {
        self.folder.is_dir()
    }

    /// One lock covers a book's chapters and all its records.
    pub(crate) fn writer(&self) -> Result<Writer> {
        self.library.writer(&self.name)
    }

    pub(crate) fn path(&self, place: layout::BookPath) -> Result<PathBuf> {
        self.library.path(place(&self.name))
    }
}
