//! Where the words also stand, that a replacement names and leaves as they are.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use inkline_prose::notes::links;
use rayon::prelude::*;

use super::NoteRewrite;
use crate::book::own_file::OwnFile;
use crate::book::toc::Chapter;
use crate::book::{rules, tree};
use crate::story::planning;
use crate::{Book, Result, disk, limits};

const NAMED: usize = 5;

/// Other programs know a chapter by its file's name, so that changes only when the author retitles it.
pub fn in_file_names(chapters: &[&Chapter], find: &str) -> Option<String> {
    let holders = chapters.iter().filter(|chapter| chapter.name.title.contains(find));
    listed("文件名里的标题", holders.map(|chapter| chapter.name().to_owned()).collect())
}

/// What is kept outside the book, what may mean the old word on purpose, and the author's own files.
pub(super) fn beside_the_chapters(book: &Book, find: &str, rewritten: &[NoteRewrite]) -> Result<Vec<String>> {
    let rules = rules::load(book)?;
    let mut left = Vec::new();
    for (label, texts) in [
        ("创作要求", planning::profile_rows(book)?),
        ("禁用语", rules.banned_phrases),
        ("永不提示的说法", rules.allowed_phrases),
    ] {
        if texts.iter().any(|text| text.contains(find)) {
            left.push(label.to_owned());
        }
    }
    let holds_it = |path: &PathBuf| {
        disk::text::read(path, limits::CHAPTER_BYTES).is_ok_and(|read| read.text.contains(find))
    };
    let mut untouched = notes_of(book);
    let mut with_links = Vec::new();
    for NoteRewrite { file, text, .. } in rewritten {
        untouched.remove(&book.library.root.join(file));
        if links(text).iter().any(|link| text[link.start..link.end].contains(find)) {
            with_links.push(file.clone());
        }
    }
    let holders = untouched.into_par_iter().filter(holds_it);
    let names = holders.map(|path| tree::relative(&path, &book.library.root)).collect();
    left.extend(listed("作者自己的笔记", names));
    left.extend(listed("笔记里的链接", with_links));
    Ok(left)
}

/// The text files about a book that are neither chapters nor planning files. In a project they lie anywhere.
fn notes_of(book: &Book) -> BTreeSet<PathBuf> {
    let root = &book.library.root;
    let mut folders = vec![root.join(book.planning_folder()(&book.name)), book.folder.clone()];
    let mut other_books = Vec::new();
    if book.place.is_some() {
        folders.push(root.clone());
        other_books = book.library.placed_folders();
        other_books.retain(|folder| !book.folder.starts_with(folder));
    }
    let mut known: HashSet<PathBuf> = OwnFile::all().map(|file| root.join(file.place(book))).collect();
    known.extend(book.chapters().iter().map(|chapter| book.folder.join(chapter.file())));
    let mut notes = BTreeSet::new();
    for folder in folders {
        notes.extend(tree::text_files(&folder).unwrap_or_default().iter().map(|file| folder.join(file)));
    }
    notes.retain(|path| {
        !known.contains(path)
            && !path.is_symlink()
            && !other_books.iter().any(|other| path.starts_with(other))
    });
    notes
}

pub fn listed(label: &str, names: Vec<String>) -> Option<String> {
    let more = if names.len() > NAMED { format!(" 等 {} 个", names.len()) } else { String::new() };
    (!names.is_empty()).then(|| format!("{label}（{}{more}）", names[..names.len().min(NAMED)].join("、")))
}
