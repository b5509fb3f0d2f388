//! A handle on one book, with its chapters as they were when it was opened.

use std::path::PathBuf;
use std::sync::Arc;

use super::layout;
use super::library::Library;
use super::place::Place;
use super::toc::{Chapter, Toc};
use crate::Result;
use crate::disk::write::Writer;

#[derive(Clone)]
pub struct Book {
    pub library: Library,
    pub name: String,
    pub folder: PathBuf,
    /// For a book that is opened where it lies, and not under `novels/`.
    pub(crate) place: Option<Arc<Place>>,
    pub(crate) toc: Arc<Toc>,
}

impl Book {
    /// Without its chapters, which only `sync` can tell.
    pub(crate) fn unopened(library: &Library, name: &str) -> Result<Book> {
        let place = library.place_of(name)?.map(Arc::new);
        let folder = match &place {
            Some(place) => place.folder.split('/').filter(|part| !part.is_empty()).collect(),
            None => layout::book_folder(name),
        };
        let folder = library.path(folder)?.components().collect();
        library.note_opened(name);
        Ok(Book { folder, place, ..Book::by_name_alone(library, name) })
    }

    /// Enough to find the records of a book that does not open.
    pub(crate) fn by_name_alone(library: &Library, name: &str) -> Book {
        let folder = library.root.join(layout::book_folder(name));
        Book { library: library.clone(), name: name.to_owned(), folder, place: None, toc: Arc::default() }
    }

    pub fn shown_folder(&self) -> String {
        self.library.folder_of(&self.name)
    }

    pub fn planning_folder(&self) -> layout::BookPath {
        if self.place.is_some() { layout::planning_folder_aside } else { layout::planning_folder }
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
