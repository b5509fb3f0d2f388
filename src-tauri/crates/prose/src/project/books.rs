//! Where the books lie in a project.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::chapters::{is_extras, sort};
use super::evidence::Sample;
use super::hints::{self, Hint};
use super::{File, Read, Why, by_folder, joined, listed_order, split_path, strays, within};
use crate::text::section::{self, Section};

/// Numbered texts this short, beside chapters several times as long, are summaries.
const SUMMARY_CHARS: usize = 400;
const TIMES_AS_LONG: usize = 5;
const NUMBERS_COMPARED: usize = 3;
/// Without numbers, only files of such a length pass for chapters.
const CHAPTER_CHARS: std::ops::RangeInclusive<usize> = 300..=30_000;
const LEAST_UNORDERED: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    /// What its chapters and volumes are in: `books/渡口/chapters`.
    pub folder: String,
    /// What it is named for: `books/渡口`.
    pub home: String,
}

pub struct Survey<'a> {
    pub books: Vec<Found>,
    /// Every file that is no chapter of theirs.
    pub left: BTreeMap<&'a str, Why>,
}

/// The folders of chapters that would make one book.
#[derive(Default)]
struct Claim {
    numbers: BTreeSet<u32>,
    chapters: usize,
    samples: Vec<Sample>,
}

impl Claim {
    fn absorb(&mut self, other: Claim) {
        self.numbers.extend(other.numbers);
        self.chapters += other.chapters;
        self.samples.extend(other.samples);
    }

    fn usual_chars(&self) -> usize {
        self.samples.iter().map(Sample::usual_chars).max().unwrap_or(0)
    }

    fn weight(&self) -> usize {
        self.chapters * self.usual_chars()
    }

    fn shares_text_with(&self, other: &Claim) -> bool {
        self.samples.iter().any(|own| other.samples.iter().any(|theirs| own.shares_text_with(theirs)))
    }
}

/// The book that the chapters in `folder` would belong to.
pub fn place_of(folder: &str) -> Found {
    let (mut place, mut home) = (folder, folder);
    while !home.is_empty() {
        let parent = split_path(home).0;
        match hints::of_path(home) {
            Hint::Volume => place = parent,
            Hint::Manuscript | Hint::Draft => {}
            _ => break,
        }
        home = parent;
    }
    Found { folder: place.to_owned(), home: home.to_owned() }
}

pub fn books(paths: &[&str], read: Read) -> Vec<Found> {
    judge(&without_strays(paths, read).0, read).0
}

/// Whether the chapters among `paths` are a copy of those among `others`, as an import's source is.
pub fn is_copy(paths: &[&str], others: &[&str], read: Read) -> bool {
    let [own, theirs] = [paths, others].map(by_folder);
    let numbers: BTreeSet<u32> = own.values().flatten().filter_map(File::number).collect();
    let numbers: Vec<u32> = numbers.into_iter().take(NUMBERS_COMPARED).collect();
    let sample = |folders: BTreeMap<&str, Vec<File>>| {
        let files = folders
            .into_values()
            .flatten()
            .filter(|file| file.number().is_some_and(|own| numbers.contains(&own)));
        Sample::of(&Vec::from_iter(files), read)
    };
    sample(own).shares_text_with(&sample(theirs))
}

fn without_strays<'a>(paths: &[&'a str], read: Read) -> (BTreeMap<&'a str, Vec<File<'a>>>, HashSet<&'a str>) {
    let mut folders = by_folder(paths);
    let strays = strays::find(&folders, read, &|_| false);
    folders.values_mut().for_each(|files| files.retain(|file| !strays.contains(file.path)));
    (folders, strays)
}

pub fn survey<'a>(paths: &[&'a str], read: Read) -> Survey<'a> {
    let (folders, strays) = without_strays(paths, read);
    let (books, refused) = judge(&folders, read);
    let mut by_book: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let mut left: BTreeMap<&str, Why> = strays.into_iter().map(|stray| (stray, Why::Copy)).collect();
    for (folder, files) in &folders {
        let holders = books.iter().filter(|book| within(folder, &book.folder).is_some());
        match holders.max_by_key(|book| book.folder.len()) {
            Some(book) => by_book.entry(&book.folder).or_default().extend(files.iter().map(|file| file.path)),
            None => {
                let is_in_project = books.iter().any(|book| within(folder, &book.home).is_some());
                let why = hints::against(folder).or(refused.get(&place_of(folder).folder).copied());
                let why = why.or(is_in_project.then_some(Why::Elsewhere));
                for file in files {
                    let is_notes = || file.evidence(read).is_some_and(|evidence| evidence.is_notes);
                    left.insert(
                        file.path,
                        why.unwrap_or_else(|| if is_notes() { Why::Notes } else { Why::Unnumbered }),
                    );
                }
            }
        }
    }
    for (folder, paths) in by_book {
        let inner: BTreeMap<&str, &str> =
            paths.iter().filter_map(|path| Some((within(path, folder)?, *path))).collect();
        let sorted =
            sort(&Vec::from_iter(inner.keys().copied()), &|file| read(&joined(folder, file)), &|_| false);
        left.extend(sorted.into_iter().map(|(file, why)| (inner[file], why)));
    }
    Survey { books, left }
}

/// The books, and why each other claim was refused.
fn judge(folders: &BTreeMap<&str, Vec<File>>, read: Read) -> (Vec<Found>, BTreeMap<String, Why>) {
    let mut claims = Vec::from_iter(claims(folders, read));
    let heaviest = claims.iter().map(|(_, claim)| claim.weight()).max().unwrap_or(0);
    let longest = claims.iter().map(|(_, claim)| claim.usual_chars()).max().unwrap_or(0);
    // A stray file must not outrank a book, but a copy that is only larger must not either.
    claims.sort_by_cached_key(|(folder, claim)| {
        let (home, hint) = (place_of(folder).home, hints::of(split_path(folder).1));
        let is_stray = hint != Hint::Manuscript && claim.weight() * 2 * TIMES_AS_LONG < heaviest;
        let later = (hint == Hint::Draft).then(|| section::sort_key(folder));
        (is_stray, hints::along(&home).count(), hint, Reverse(claim.chapters), Reverse(later), folder.len())
    });
    let (mut books, mut refused): (Vec<(Found, Claim)>, _) = (Vec::new(), BTreeMap::new());
    for (folder, claim) in claims {
        let found = Found { home: place_of(&folder).home, folder };
        let against = |(book, theirs): &(Found, Claim)| {
            // A project with a folder for its manuscript keeps other things in the others.
            let is_in_project = book.folder != book.home
                && within(&found.home, &book.home).is_some_and(|inner| !is_own_project(&found, inner));
            let is_around = within(&book.home, &found.home).is_some() && found.folder == found.home;
            let by_place = (is_in_project || is_around || book.home == found.home).then_some(Why::Elsewhere);
            claim.shares_text_with(theirs).then_some(Why::Copy).or(by_place)
        };
        let is_summaries =
            claim.usual_chars() < SUMMARY_CHARS.min(longest / TIMES_AS_LONG) && found.folder == found.home;
        match books.iter().find_map(against).or((is_summaries && claim.chapters > 1).then_some(Why::Notes)) {
            Some(why) => drop(refused.insert(found.folder, why)),
            None => books.push((found, claim)),
        }
    }
    let mut books: Vec<Found> = books.into_iter().map(|(book, _)| with_extras(book, folders)).collect();
    add_unnumbered(&mut books, folders, read);
    books.sort_by(|a, b| a.folder.cmp(&b.folder));
    (books, refused)
}

/// Whether a book that lies at `inner` in another's project is laid out as one of its own.
fn is_own_project(found: &Found, inner: &str) -> bool {
    let (shelves, name) = split_path(inner);
    let is_shelved = shelves.split('/').any(hints::is_shelf) && !hints::is_shelf(name);
    (is_shelved || found.folder != found.home && hints::of(split_path(&found.folder).1) == Hint::Manuscript)
        && !inner.split('/').any(hints::names_a_version)
}

fn claims(folders: &BTreeMap<&str, Vec<File>>, read: Read) -> BTreeMap<String, Claim> {
    let mut claims: BTreeMap<String, Claim> = BTreeMap::new();
    for (folder, files) in
        folders.iter().filter(|(folder, _)| hints::against(folder).is_none() && !is_extras(folder))
    {
        let numbers: BTreeSet<u32> = files.iter().filter_map(File::number).collect();
        let says_chapter = |file: &File| {
            file.numbering.as_ref().is_some_and(|at| at.marker != at.numeral) || file.number() == Some(1)
        };
        // `第三章_意见`, `第四章_意见`.
        let is_about_chapter = |file: &File| file.number().is_none() || hints::names_notes(file.title());
        let is_run =
            (numbers.len() > 1 || files.iter().any(says_chapter)) && !files.iter().all(is_about_chapter);
        if let Some(sample) = is_run.then(|| Sample::of(files, read)).filter(Sample::is_prose) {
            let claim = Claim { chapters: numbers.len(), numbers, samples: vec![sample] };
            claims.entry(place_of(folder).folder).or_default().absorb(claim);
        }
    }
    // A folder whose numbers go on from a neighbour's is a volume, whatever its name.
    for later in Vec::from_iter(claims.keys().cloned()) {
        let Some(first) = claims.get(&later).and_then(|claim| claim.numbers.first()).copied() else {
            continue;
        };
        let parent = split_path(&later).0;
        let leads_up = |(folder, claim): &(&String, &Claim)| {
            (*folder == parent || split_path(folder).0 == parent)
                && claim.numbers.contains(&(first - 1))
                && !claim.numbers.contains(&first)
        };
        let earlier = claims.iter().find(leads_up).map(|(folder, _)| folder.clone());
        if let Some(earlier) = earlier.filter(|_| hints::of(split_path(&later).1) != Hint::Draft) {
            let volumes: Vec<Claim> =
                [&earlier, &later].into_iter().filter_map(|folder| claims.remove(folder)).collect();
            let whole = claims.entry(parent.to_owned()).or_default();
            volumes.into_iter().for_each(|volume| whole.absorb(volume));
        }
    }
    claims
}

/// A 番外 folder or a 楔子 beside the manuscript's folder is in the book too.
fn with_extras(book: Found, folders: &BTreeMap<&str, Vec<File>>) -> Found {
    let is_story = |name: &str| {
        ![Section::Other, Section::Preface].contains(&Section::of(name))
            && hints::against_file(name).is_none()
    };
    let is_beside = |(folder, files): (&&str, &Vec<File>)| match within(folder, &book.home) {
        Some("") => files.iter().any(|file| is_story(file.stem)),
        Some(inner) => !inner.contains('/') && is_story(inner),
        None => false,
    };
    if folders.iter().any(is_beside) { Found { folder: book.home.clone(), ..book } } else { book }
}

/// Chapters that have only titles are a book in a folder that is named for chapters, or where something gives their
/// order. Failing those, and any other book, the fullest folder of prose is one.
fn add_unnumbered(books: &mut Vec<Found>, folders: &BTreeMap<&str, Vec<File>>, read: Read) {
    let mut candidates = Vec::new();
    for (folder, files) in folders.iter().filter(|(folder, _)| hints::against(folder).is_none()) {
        let texts: Vec<&File> =
            files.iter().filter(|file| hints::against_file(file.stem).is_none()).collect();
        let is_taken = books.iter().any(|book| within(folder, &book.home).is_some());
        if texts.len() > 1 && !is_taken && !is_extras(folder) {
            let sample = Sample::of(files, read);
            if sample.is_prose() && CHAPTER_CHARS.contains(&sample.usual_chars()) {
                candidates.push((*folder, Vec::from_iter(texts.iter().map(|file| file.path))));
            }
        }
    }
    candidates.sort_by_key(|(folder, paths)| (hints::of(split_path(folder).1), Reverse(paths.len())));
    let is_a_book = |folder: &str, paths: &[&str]| {
        let others = folders.values().flatten().map(|file| file.path).filter(|path| !paths.contains(path));
        hints::along(folder).last() == Some(Hint::Manuscript)
            || listed_order(paths, &Vec::from_iter(others), read).is_some()
    };
    for (folder, paths) in &candidates {
        let found = place_of(folder);
        let overlaps = |book: &Found| {
            within(&found.home, &book.home).is_some() || within(&book.home, &found.home).is_some()
        };
        if !books.iter().any(overlaps) && is_a_book(folder, paths) {
            books.push(found);
        }
    }
    if books.is_empty() {
        let has_enough =
            |(folder, paths): &&(&str, Vec<&str>)| folder.is_empty() || paths.len() >= LEAST_UNORDERED;
        let fullest = candidates.iter().filter(has_enough).max_by_key(|(_, paths)| paths.len());
        books.extend(fullest.map(|(folder, _)| place_of(folder)));
    }
}
