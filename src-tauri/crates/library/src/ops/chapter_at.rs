//! From a file's path to the chapter that it is. An agent asks this of every file that it writes, in any project.

use std::path::Path;

use crate::book::chapter_file::ChapterFile;
use crate::book::layout::{DATA, NOVELS};
use crate::book::tree;
use crate::disk::path::resolve;
use crate::{Actor, Book, Home, Library, Result, RootSource, open};

pub struct ChapterAt {
    pub book: Book,
    pub id: String,
    pub is_locked: bool,
}

/// `None` for a file that is no chapter.
pub fn chapter_at(home: &Home, server_root: Option<&Path>, file: &Path) -> Result<Option<ChapterAt>> {
    let file = resolve(file);
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let Some(named) = ChapterFile::named(&name).filter(|_| file.is_file()) else { return Ok(None) };
    let chosen = server_root.map(Path::to_owned).or_else(|| home.last_root()).map(|root| resolve(&root));
    for root in file.ancestors().skip(1) {
        // Any project may have a folder called `novels`, and opening a book leaves files beside it.
        let looks_like_one = named.number.is_some() && file.starts_with(root.join(NOVELS));
        let source = if chosen.as_deref() == Some(root) {
            RootSource::Server
        } else if root.join(DATA).is_dir() || looks_like_one {
            RootSource::WorkingDirectory
        } else {
            continue;
        };
        let library = Library::at(root, source, home.clone(), Actor::Model);
        if let Some(found) = in_library(&library, &file)? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

fn in_library(library: &Library, file: &Path) -> Result<Option<ChapterAt>> {
    let folder_of = |name: &String| resolve(&library.root.join(library.folder_of(name)));
    let mut names = library.book_names()?;
    names.retain(|name| file.starts_with(folder_of(name)));
    let Some(name) = names.iter().max_by_key(|name| folder_of(name)) else { return Ok(None) };
    let book = open::look(&open::named(library, name)?)?;
    let at = book.toc.position_of_file(&tree::relative(file, &resolve(&book.folder)));
    let chapter = at.map(|at| &book.chapters()[at]).filter(|chapter| chapter.is_story());
    Ok(chapter.map(|chapter| ChapterAt {
        book: book.clone(),
        id: chapter.id().to_owned(),
        is_locked: chapter.entry.marks.locked,
    }))
}
