//! Where a book lies that is not under `novels/`, and the author's corrections: `inkline/books/<book>/place.json`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Not;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use super::layout;
use super::library::Library;
use crate::disk::format::{self, FORMAT_VERSION};
use crate::disk::json::{self, Object};
use crate::{Result, fail};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct ProjectPlace {
    version: u32,
    /// From the library's root, with `/` between its parts. Empty for the root itself.
    pub folder: String,
    /// Files in it that the author says are chapters, and files that they say are not.
    pub taken: BTreeSet<String>,
    pub left: BTreeSet<String>,
    /// Files, from the library's root, that the author says are the book's notes, or are not.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub notes: BTreeMap<String, bool>,
    /// The author says that this is no book.
    #[serde(skip_serializing_if = "Not::not")]
    pub dismissed: bool,
    #[serde(flatten)]
    unknown: Object,
}

impl ProjectPlace {
    pub fn at(folder: &str) -> ProjectPlace {
        ProjectPlace { version: FORMAT_VERSION, folder: folder.to_owned(), ..ProjectPlace::default() }
    }

    pub fn load(library: &Library, book: &str) -> Result<Option<ProjectPlace>> {
        let path = library.root.join(layout::place(book));
        let Some(place): Option<ProjectPlace> = json::read(&path)? else { return Ok(None) };
        format::require_known(place.version, &path)?;
        if !is_inner_path(&place.folder) {
            fail!(
                Damaged,
                "{} 里的 folder 不是书库里面的文件夹。请改正它，或删掉这个文件让墨线重新找。",
                path.display()
            );
        }
        Ok(Some(place))
    }

    pub fn moved_to(self, folder: &str) -> ProjectPlace {
        ProjectPlace { folder: folder.to_owned(), ..self }
    }

    pub fn is_stored(&self, library: &Library, book: &str) -> bool {
        matches!(ProjectPlace::load(library, book), Ok(Some(stored)) if stored.folder == self.folder)
    }

    pub fn exists(&self, library: &Library) -> bool {
        library.root.join(&self.folder).is_dir()
    }
}

pub fn is_inner_path(path: &str) -> bool {
    Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}
