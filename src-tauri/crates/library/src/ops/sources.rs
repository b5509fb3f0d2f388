//! What was taken from a project folder and what was left, and the author's corrections of that.

use std::collections::BTreeMap;

use inkline_prose::notes::Topic;
use inkline_prose::project::{self, Survey, Why, split_path, within};
use serde::Serialize;
use ts_rs::TS;

use crate::book::place::{ProjectPlace, is_inner_path};
use crate::book::{folder, layout, tree};
use crate::open;
use crate::story::notes;
use crate::{Book, BookHandle, Library, Result, fail};

#[derive(Serialize, TS)]
pub struct SourceFolder {
    /// From the library's root. Empty for the root itself.
    pub folder: String,
    pub files: usize,
    /// The book that it is open as, or else why it is none.
    pub book: Option<String>,
    pub why: Option<&'static str>,
}

#[derive(Serialize, TS)]
pub struct SourceFile {
    pub file: String,
    /// Absent for a chapter.
    pub why: Option<&'static str>,
}

/// The books' folders first, then every other that holds text. Those under `novels/` are not among them.
pub fn folders(library: &Library) -> Result<Vec<SourceFolder>> {
    if !library.is_searched() {
        return Ok(Vec::new());
    }
    let places: Vec<(String, ProjectPlace)> =
        library.stored_places().into_iter().chain(library.newly_found()).collect();
    let files = tree::text_files(&library.root)?;
    let Survey { left, .. } =
        project::survey(&Vec::from_iter(files.iter().map(String::as_str)), &tree::reader(&library.root));
    let mut rows: BTreeMap<String, SourceFolder> = BTreeMap::new();
    for file in &files {
        let holders = places.iter().filter(|(_, place)| within(file, &place.folder).is_some());
        let (folder, book, why) = match holders.max_by_key(|(_, place)| place.folder.len()) {
            Some((_, place)) if place.dismissed => (place.folder.clone(), None, Some(Why::Unticked.label())),
            Some((name, place)) => (place.folder.clone(), Some(name.clone()), None),
            None => {
                let why = left.get(&file[..]).copied().unwrap_or(Why::Elsewhere);
                (project::place_of(split_path(file).0).folder, None, Some(why.label()))
            }
        };
        rows.entry(folder.clone()).or_insert(SourceFolder { folder, files: 0, book, why }).files += 1;
    }
    let mut rows: Vec<SourceFolder> = rows.into_values().collect();
    rows.sort_by_key(|row| row.book.is_none());
    Ok(rows)
}

/// The text files in the book's folder, those left out first. None for a book under `novels/`.
pub fn files(book: &Book) -> Result<Vec<SourceFile>> {
    let Some(place) = &book.place else { return Ok(Vec::new()) };
    let known = book.chapters().iter().map(|chapter| chapter.file()).collect();
    let mut rows: Vec<SourceFile> = folder::sort(book, place, tree::text_files(&book.folder)?, &known)
        .into_iter()
        .map(|(file, why)| SourceFile { file, why: why.map(Why::label) })
        .collect();
    rows.sort_by_key(|row| (row.why.is_none(), book.toc.position_of_file(&row.file)));
    Ok(rows)
}

#[derive(Serialize, TS)]
pub struct SourceNote {
    pub file: String,
    /// What it is read as. Absent for a file that is not read.
    pub topic: Option<&'static str>,
}

/// The project's other text files, those that are read as the book's notes first.
pub fn notes(book: &Book) -> Result<Vec<SourceNote>> {
    let row =
        |found: notes::Candidate| SourceNote { topic: found.topic().map(Topic::label), file: found.file };
    let mut rows: Vec<SourceNote> = notes::candidates(book)?.into_iter().map(row).collect();
    rows.sort_by_key(|row| row.topic.is_none());
    Ok(rows)
}

/// Says whether a file of the project is among the book's notes.
pub fn take_note(book: &BookHandle, file: &str, is_note: bool) -> Result<()> {
    let Some(place) = book.place.as_ref().filter(|_| is_inner_path(file)) else {
        fail!(Invalid, "《{}》所在的文件夹里没有「{file}」。请重新打开这个列表。", book.name);
    };
    change(&book.library, &book.name, &place.folder, |place| {
        place.notes.insert(file.to_owned(), is_note);
    })
}

/// Says whether a folder of the project is a book.
pub fn take_folder(library: &Library, folder: &str, is_book: bool) -> Result<()> {
    if !is_inner_path(folder) || !library.path(folder)?.is_dir() {
        fail!(NotFound, "书库里没有「{folder}」这个文件夹，它可能被移走了。请重新打开这个列表。");
    }
    // Stores the books found so far, which the author has seen and not objected to.
    for (name, _) in library.newly_found() {
        open::book(library, &name)?;
    }
    let stored = library.stored_places().into_iter().find(|(_, place)| place.folder == folder);
    let name = stored.map_or_else(
        || {
            let taken = [library.book_names().unwrap_or_default(), library.stored_names()].concat();
            library.name_for(&project::place_of(folder), &taken)
        },
        |(name, _)| name,
    );
    change(library, &name, folder, |place| place.dismissed = !is_book)
}

/// Says whether a file in the book's folder is a chapter.
pub fn take_file(book: &BookHandle, file: &str, is_chapter: bool) -> Result<()> {
    let Some(place) = &book.place else {
        fail!(Invalid, "《{}》文件夹里的稿子都是它的章节。不要的请移走或删除。", book.name);
    };
    change(&book.library, &book.name, &place.folder, |place| {
        let (into, from) = if is_chapter {
            (&mut place.taken, &mut place.left)
        } else {
            (&mut place.left, &mut place.taken)
        };
        into.insert(file.to_owned());
        from.remove(file);
    })?;
    open::book(&book.library, &book.name)?;
    // That a chapter has left the book is no news to the author who unticked it.
    book.library.take_warnings();
    Ok(())
}

fn change(library: &Library, book: &str, folder: &str, change: impl FnOnce(&mut ProjectPlace)) -> Result<()> {
    let writer = library.writer(book)?;
    let mut place = ProjectPlace::load(library, book)?.unwrap_or_else(|| ProjectPlace::at(folder));
    change(&mut place);
    writer.replace_json(&library.path(layout::place(book))?, &place)
}
