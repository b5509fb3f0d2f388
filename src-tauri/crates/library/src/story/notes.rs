//! The notes that an author keeps in a project folder, read where they lie.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use inkline_prose::notes::{self, Horizon, Naming, Note, Occasion, Selection, Topic};
use inkline_prose::project::{self, joined, split_path, within};
use inkline_prose::text::fold;
use inkline_prose::text::stable_hash;

use super::secrets::{self, Secrets};
use crate::book::place::ProjectPlace;
use crate::book::toc::Chapter;
use crate::book::{chapter_text, tree};
use crate::disk::text;
use crate::disk::watched::Watched;
use crate::{Book, Result, limits};

/// So many files whose names say nothing are judged by their shape.
const MOST_UNNAMED: usize = 300;
/// No reply has room for more, and counting them as left out would say nothing.
const MOST_EXCERPTS: usize = 80;

/// A text file in the project that is no chapter.
pub struct Candidate {
    /// From the library's root.
    pub file: String,
    /// Present if it is taken as notes of this book.
    pub note: Option<Arc<Note>>,
}

/// What the last call worked out, by file.
#[derive(Default)]
struct Cache {
    namings: HashMap<String, Naming>,
    notes: HashMap<String, Watched<Note>>,
}

impl Candidate {
    pub fn topic(&self) -> Option<Topic> {
        Some(self.note.as_ref()?.topic.unwrap_or(Topic::General))
    }
}

/// Each with its file. What cannot be read is left out, with a warning.
pub fn of(book: &Book) -> Vec<(String, Arc<Note>)> {
    let candidates = book.library.tolerate("文件夹里的设定和大纲", candidates(book)).unwrap_or_default();
    candidates.into_iter().filter_map(|Candidate { file, note }| Some((file, note?))).collect()
}

/// Under `novels/`, an outline or a cast in the book's folder is listed with its chapters.
fn among_chapters(book: &Book) -> Vec<(String, Arc<Note>)> {
    let read = |chapter: &Chapter| {
        let note = Note::read(chapter.file(), &chapter_text::read(book, chapter.file()).ok()?.text);
        note.topic.is_some().then(|| (chapter.file().to_owned(), Arc::new(note)))
    };
    book.chapters().iter().filter(|chapter| !chapter.is_story()).filter_map(read).collect()
}

#[derive(Default)]
pub struct Bearing {
    /// Each after its file's name, the most pressing first.
    pub excerpts: Vec<String>,
    pub withholds: bool,
}

/// The parts that bear on a chapter.
pub fn bearing_on(book: &Book, number: u32, secrets: &Secrets, scene: &str, lately: &str) -> Bearing {
    let files = [of(book), among_chapters(book)].concat();
    if files.is_empty() {
        return Bearing::default();
    }
    let volume = secrets::volume_at(book, number);
    let occasion = &Occasion {
        horizon: &Horizon { number, volume, gives_away: &|words| secrets.are_in(words) },
        scene: &fold::simplified(scene),
        lately: &fold::script(lately),
        is_latest: number >= book.next_number(),
    };
    let all: Vec<&Note> = files.iter().map(|(_, note)| &**note).collect();
    let Selection { excerpts, withholds } = notes::bearing_on(&all, occasion);
    let excerpts = excerpts.iter().take(MOST_EXCERPTS);
    let excerpts = excerpts.map(|(at, excerpt)| format!("〔{}〕{}", files[*at].0, excerpt.text)).collect();
    Bearing { excerpts, withholds }
}

/// None for a book under `novels/`.
pub fn candidates(book: &Book) -> Result<Vec<Candidate>> {
    let Some(place) = &book.place else { return Ok(Vec::new()) };
    let home = project::place_of(&place.folder).home;
    let chapter_files = book.chapters().iter().flat_map(|chapter| chapter.files());
    let chapters: HashSet<String> = chapter_files.map(|file| joined(&place.folder, file)).collect();
    let others = other_books(book, place, &home);
    let cache = book.remember(stable_hash("notes"), Mutex::<Cache>::default);
    let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
    let Cache { namings, notes: kept } = &mut *cache;
    let mut earlier = std::mem::take(kept);
    let mut unnamed = 0;
    let mut candidates = Vec::new();
    for file in tree::text_files(&book.library.root)? {
        if chapters.contains(&file) || others.iter().any(|folder| within(&file, folder).is_some()) {
            continue;
        }
        let path = as_seen_from(&home, &file);
        let said = place.notes.get(&file).copied();
        let naming = path.map(|path| *namings.entry(path.to_owned()).or_insert_with(|| notes::naming(path)));
        let is_worth_reading = said.unwrap_or_else(|| match naming {
            Some(Naming::About(_)) => true,
            Some(Naming::Silent) => {
                unnamed += 1;
                unnamed <= MOST_UNNAMED && within(&file, &home).is_some()
            }
            Some(Naming::Against) | None => false,
        });
        let mut note = None;
        if is_worth_reading {
            let watched = kept.entry(file.clone()).or_insert(earlier.remove(&file).unwrap_or_default());
            let read = read(book, &file, path.unwrap_or(&file), watched);
            let is_expected = said.is_some() || naming != Some(Naming::Silent);
            note =
                if is_expected { book.library.tolerate(&file, read).flatten() } else { read.ok().flatten() };
        }
        note = note.filter(|note| said.is_some() || note.topic.is_some());
        candidates.push(Candidate { file, note });
    }
    Ok(candidates)
}

fn read(book: &Book, file: &str, seen_as: &str, watched: &mut Watched<Note>) -> Result<Option<Arc<Note>>> {
    let mut path = book.library.root.join(file);
    if path.is_symlink() {
        path = book.library.path(file)?;
    }
    watched.refresh(&path, |bytes| {
        let text = text::decode(&bytes, &path)?.text;
        limits::check_note(file, &text)?;
        Ok(Note::read(seen_as, &text))
    });
    watched.value.clone()
}

/// The folders that are other books' own.
fn other_books(book: &Book, place: &ProjectPlace, home: &str) -> Vec<String> {
    let mut folders = Vec::new();
    for (_, other) in book.library.stored_places().into_iter().filter(|(_, other)| !other.dismissed) {
        let their_home = project::place_of(&other.folder).home;
        let own = if within(home, &their_home).is_some() { other.folder } else { their_home };
        folders.extend(Some(own).filter(|folder| within(&place.folder, folder).is_none()));
    }
    folders
}

/// `file` from the nearest folder that also holds `home`. Outside `home`, it must lead through a name for
/// notes at once: any other folder there may be another book's.
fn as_seen_from<'f>(home: &str, file: &'f str) -> Option<&'f str> {
    if let Some(inner) = within(file, home) {
        return Some(inner);
    }
    let mut folder = split_path(home).0;
    let rest = loop {
        match within(file, folder) {
            Some(rest) => break rest,
            None => folder = split_path(folder).0,
        }
    };
    let first = rest.split('/').next()?;
    project::names_notes(first.split('.').next()?).then_some(rest)
}
