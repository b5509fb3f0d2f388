//! Which books a library has: the folders under `novels/`, and books that are opened where they lie.

use std::fs;
use std::path::{Path, PathBuf};

use inkline_prose::project::{self, Found, within};

use super::chapter_file::ChapterFile;
use super::layout::{self, DATA, NOVELS, PLANNING_FOLDER};
use super::library::{Library, RootSource};
use super::place::ProjectPlace;
use super::{names, tree};
use crate::Result;
use crate::error::During;

const UNTITLED: &str = "未命名";

impl Library {
    /// Sorted.
    pub fn book_names(&self) -> Result<Vec<String>> {
        let mut names = self.known_names()?;
        names.extend(self.newly_found().into_iter().map(|(name, _)| name));
        names.sort();
        Ok(names)
    }

    /// The books that take no search to find.
    pub(crate) fn known_names(&self) -> Result<Vec<String>> {
        let mut names = self.names_under_novels()?;
        for name in self.stored_names() {
            // One whose place is damaged is listed, so that opening it says what is wrong.
            let is_placed = |place: Option<ProjectPlace>| {
                place.is_some_and(|place| !place.dismissed && place.exists(self))
            };
            if !names.contains(&name) && ProjectPlace::load(self, &name).map_or(true, is_placed) {
                names.push(name);
            }
        }
        Ok(names)
    }

    fn names_under_novels(&self) -> Result<Vec<String>> {
        self.require_root()?;
        let novels = self.path(NOVELS)?;
        if !novels.exists() {
            return Ok(Vec::new());
        }
        let folders =
            fs::read_dir(&novels).during("读取", &novels)?.flatten().filter(|entry| entry.path().is_dir());
        let mut names: Vec<String> =
            folders.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.retain(|name| !name.starts_with('.') && name != PLANNING_FOLDER);
        Ok(names)
    }

    /// The names under which Inkline has stored something, whether or not a folder has them now.
    pub(crate) fn stored_names(&self) -> Vec<String> {
        let folders = fs::read_dir(self.root.join(layout::own_folders())).into_iter().flatten().flatten();
        let mut names: Vec<String> =
            folders.filter_map(|folder| folder.file_name().into_string().ok()).collect();
        names.retain(|name| name != layout::ALL_BOOKS);
        names.sort();
        names
    }

    /// Those that no book has now.
    pub(crate) fn homeless_names(&self) -> &[String] {
        self.homeless.get_or_init(|| {
            let is_placed =
                |name: &str| matches!(ProjectPlace::load(self, name), Ok(Some(place)) if place.exists(self));
            let mut names = self.stored_names();
            names.retain(|name| !self.root.join(layout::book_folder(name)).is_dir() && !is_placed(name));
            names
        })
    }

    /// Those whose folders are still there, dismissed or not.
    pub(crate) fn stored_places(&self) -> Vec<(String, ProjectPlace)> {
        let placed = |name: String| Some((name.clone(), ProjectPlace::load(self, &name).ok()??));
        self.stored_names().into_iter().filter_map(placed).filter(|(_, place)| place.exists(self)).collect()
    }

    /// Whether books are looked for outside `novels/`. A working directory may be anyone's home folder.
    pub fn is_searched(&self) -> bool {
        self.source != RootSource::WorkingDirectory
    }

    /// Whether the folder is the author's own, with Inkline a guest in it.
    pub fn is_project(&self) -> bool {
        let has_placed =
            || self.stored_names().iter().any(|name| self.root.join(layout::place(name)).exists());
        self.is_searched() && (!self.root.join(NOVELS).is_dir() || has_placed())
    }

    /// The books that lie in a project and have not been opened yet.
    pub(crate) fn newly_found(&self) -> Vec<(String, ProjectPlace)> {
        if !self.is_searched() {
            return Vec::new();
        }
        let stored = self.stored_places();
        let mut taken: Vec<String> = self.names_under_novels().unwrap_or_default();
        taken.extend(stored.iter().map(|(name, _)| name.clone()));
        // What the author has settled for a project is not reopened when its folders change.
        let is_settled = |book: &Found| {
            stored.iter().any(|(_, place)| {
                project::place_of(&place.folder).home == book.home
                    || within(&place.folder, &book.folder).is_some() && book.folder != book.home
            })
        };
        let mut found = Vec::new();
        for book in self.search().iter().filter(|book| !is_settled(book)) {
            let name = self.name_for(book, &taken);
            taken.push(name.clone());
            found.push((name, ProjectPlace::at(&book.folder)));
        }
        found
    }

    fn search(&self) -> Vec<Found> {
        let search = || {
            let files =
                self.lasting().tolerate("在文件夹里找书", tree::text_files(&self.root)).unwrap_or_default();
            let files = Vec::from_iter(files.iter().map(String::as_str));
            let mut books = project::books(&files, &tree::reader(&self.root));
            self.drop_lesser(&mut books, &files);
            books
        };
        let mut found = self.found.lock().expect("no panic holds this");
        found.get_or_insert_with(search).clone()
    }

    /// Beside the books under `novels/`, a folder is one too if it has numbered chapters that they have not.
    fn drop_lesser(&self, books: &mut Vec<Found>, files: &[&str]) {
        let is_numbered = |file: &&str| ChapterFile::named(file).is_some_and(|name| name.number.is_some());
        for name in self.names_under_novels().unwrap_or_default() {
            if books.is_empty() {
                return;
            }
            let folder = format!("{NOVELS}/{name}");
            let theirs = tree::text_files(&self.root.join(&folder)).unwrap_or_default();
            let theirs = Vec::from_iter(theirs.iter().map(|file| project::joined(&folder, file)));
            let theirs = Vec::from_iter(theirs.iter().map(String::as_str));
            books.retain(|book| {
                let own = files.iter().copied().filter(|file| within(file, &book.folder).is_some());
                let own: Vec<&str> = own.filter(is_numbered).collect();
                !own.is_empty() && !project::is_copy(&own, &theirs, &tree::reader(&self.root))
            });
        }
    }

    /// For the rest of this call, manuscripts in `folder` are not a book where they lie.
    pub(crate) fn overlook(&self, folder: &Path) {
        if self.is_searched() {
            let mut books = self.search();
            books.retain(|book| !self.root.join(&book.folder).starts_with(folder));
            *self.found.lock().expect("no panic holds this") = Some(books);
        }
    }

    pub(crate) fn name_for(&self, book: &Found, taken: &[String]) -> String {
        let name = name_of_home(&self.root.join(&book.home));
        let is_taken = |name: &str| taken.iter().any(|other| names::are_alike(other, name));
        names::first_free(&name, |nth| format!("{name}（{nth}）"), is_taken)
    }

    /// `None` for a book under `novels/`, or one that would be made there.
    pub(crate) fn place_of(&self, book: &str) -> Result<Option<ProjectPlace>> {
        let stored = ProjectPlace::load(self, book)?;
        if stored.as_ref().is_some_and(|place| place.exists(self)) {
            return Ok(stored);
        } else if self.root.join(layout::book_folder(book)).is_dir() {
            return Ok(None);
        }
        let found = self.newly_found().into_iter().find(|(name, _)| name == book).map(|(_, place)| place);
        // Corrections go with a folder that was renamed.
        Ok(found.map(|place| stored.unwrap_or_else(|| place.clone()).moved_to(&place.folder)))
    }

    /// From the root, for telling a user where a book is.
    pub fn folder_of(&self, book: &str) -> String {
        match self.place_of(book) {
            Ok(Some(place)) if place.folder.is_empty() => ".".to_owned(),
            Ok(Some(place)) => place.folder,
            _ => format!("{NOVELS}/{book}"),
        }
    }

    /// The folders of the books that lie outside `novels/`.
    pub fn placed_folders(&self) -> Vec<PathBuf> {
        let places =
            self.stored_places().into_iter().chain(self.newly_found()).filter(|(_, place)| !place.dismissed);
        places.map(|(_, place)| self.root.join(place.folder)).collect()
    }

    /// Whether the file is in a book of this library, or of any other that has been written in.
    pub(crate) fn is_in_a_book(&self, file: &Path) -> bool {
        let is_used = |root: &Path| root == self.root || root.join(DATA).is_dir();
        let is_novels = |folder: &Path| folder.ends_with(NOVELS) && folder.parent().is_some_and(is_used);
        file.ancestors().skip(2).any(is_novels)
            || self.placed_folders().iter().any(|folder| file.starts_with(folder))
    }
}

/// A book is not named for a folder called 正文, but for the one that holds it.
pub(crate) fn name_of_home(home: &Path) -> String {
    let mut folders = home.iter().rev().map(|name| name.to_string_lossy());
    let named = folders.find(|name| !project::names_no_book(name));
    let title = named
        .as_deref()
        .map(|name| name.strip_prefix('《').and_then(|name| name.strip_suffix('》')).unwrap_or(name));
    title.and_then(|title| names::book(title).ok()).unwrap_or_else(|| UNTITLED.to_owned())
}
