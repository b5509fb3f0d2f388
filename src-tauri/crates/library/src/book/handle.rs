//! Which book is meant, and where it lies. It has not been looked at.

use std::path::PathBuf;
use std::sync::Arc;

use super::layout;
use super::library::Library;
use super::place::ProjectPlace;
use crate::disk::write::Writer;
use crate::records::kind::RecordKind;
use crate::records::row_file::RowFile;
use crate::{Error, Result};

#[derive(Clone)]
pub struct BookHandle {
    pub library: Library,
    pub name: String,
    pub folder: PathBuf,
    /// For a book that is opened where it lies, and not under `novels/`.
    pub(crate) place: Option<Arc<ProjectPlace>>,
    /// Why what an earlier format stored could not be taken in. Until it is, the book is only read.
    pub(crate) unmigrated: Option<Error>,
    /// Records that could not be taken in, each with as much as could be read. They are unknown, not empty.
    pub(crate) unread: Vec<(RecordKind, Arc<RowFile>, Error)>,
}

impl BookHandle {
    pub(crate) fn locate(library: &Library, name: &str) -> Result<BookHandle> {
        let place = library.place_of(name)?.map(Arc::new);
        let folder = match &place {
            Some(place) => place.folder.split('/').filter(|part| !part.is_empty()).collect(),
            None => layout::book_folder(name),
        };
        let folder = library.path(folder)?.components().collect();
        Ok(BookHandle { folder, place, ..BookHandle::by_name_alone(library, name) })
    }

    /// Enough to find what is stored of a book that does not open.
    pub(crate) fn by_name_alone(library: &Library, name: &str) -> BookHandle {
        let folder = library.root.join(layout::book_folder(name));
        BookHandle {
            library: library.clone(),
            name: name.to_owned(),
            folder,
            place: None,
            unmigrated: None,
            unread: Vec::new(),
        }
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

    /// One lock covers a book's chapters and all its records.
    pub(crate) fn writer(&self) -> Result<Writer> {
        self.library.writer(&self.name)
    }

    pub(crate) fn path(&self, place: layout::BookPath) -> Result<PathBuf> {
        self.library.path(place(&self.name))
    }
}
