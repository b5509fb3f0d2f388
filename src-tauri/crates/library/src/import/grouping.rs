//! Which book a loose manuscript belongs to, and where in it, going by its name, its folder and its head.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use inkline_prose::project::counting::{self, Counted, Named};
use inkline_prose::project::{self, Found, named_by, split_path};
use inkline_prose::text;
use inkline_prose::text::chapter_name::{self, EXTRAS, MAX_NUMBER};
use inkline_prose::text::section::{self, Section, volume_number};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::arrival::Arrival;
use super::placement::Placement;
use crate::book::chapter_file::{ChapterFile, without_extension};
use crate::book::{names, shelf};

/// How a group's book was chosen.
#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Forced,
    File,
    Content,
    Folder,
    Unclassified,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct FileRow {
    pub file: String,
    pub chapter: Option<u32>,
    pub title: String,
    pub chars: usize,
    pub placement: Option<Placement>,
}

pub struct Manuscript {
    pub path: PathBuf,
    pub row: FileRow,
    /// The name it keeps if its number does.
    pub name: String,
    pub bytes: Vec<u8>,
    pub book: Option<(String, Origin)>,
    /// The book that the folders put it in, if they do.
    pub found: Option<Found>,
    pub text: String,
    pub heading: String,
    /// Its place, where its name only keeps the files in order or it was split from a longer file.
    pub index: Option<u32>,
}

/// Gives the files of each folder their headings' numbers, where those in their names only keep the order.
pub fn count_by_headings(manuscripts: &mut [Manuscript]) {
    manuscripts.sort_by(|a, b| named_by(&a.row.file).0.cmp(named_by(&b.row.file).0));
    for folder in manuscripts.chunk_by_mut(|a, b| named_by(&a.row.file).0 == named_by(&b.row.file).0) {
        let named = folder.iter().map(|Manuscript { name, heading, .. }| Named {
            stem: without_extension(name),
            number: counting::stated_in(heading),
            title: chapter_name::title_in_heading(heading),
        });
        let counted = counting::count(&Vec::from_iter(named)).unwrap_or_default();
        for (manuscript, counted) in folder.iter_mut().zip(counted) {
            let Some(Counted { index, number, mut title }) = counted else { continue };
            if title.is_empty() {
                title = chapter_name::title_in_heading(&manuscript.heading).to_owned();
            }
            manuscript.index = Some(index);
            manuscript.row.chapter = number;
            manuscript.row.title = title;
        }
    }
}

pub fn is_extra(name: &str) -> bool {
    EXTRAS.iter().any(|extra| name.contains(extra))
}

pub fn book_in_name(prefix: &str) -> Option<String> {
    const FILLER: [&str; 10] =
        ["正文", "草稿", "初稿", "终稿", "定稿", "修改版", "副本", "章节", "新建", "draft"];
    let words = prefix
        .split([' ', '《', '》'])
        .filter(|word| !FILLER.contains(word) && !word.chars().all(char::is_numeric));
    let name = words
        .take_while(|word| volume_number(word).is_none() && !section::names_an_arc(word))
        .collect::<Vec<_>>()
        .join(" ");
    names::book(&name).ok()
}

/// Only a line above the story that is little more than the title counts: stories mention other books, and a
/// chapter may be called `own_title` after one.
pub fn book_in_head(text: &str, own_title: &str) -> Option<String> {
    text::lines(text).take(12).take_while(|line| !line.contains('。')).find_map(|line| {
        let line = text::trim(line).trim_start_matches(['#', ' ']).trim_start_matches("书名：");
        let (title, rest) = line.strip_prefix('《')?.split_once('》')?;
        ((2..=30).contains(&title.chars().count()) && !rest.contains('，') && !own_title.contains(title))
            .then(|| names::book(title).ok())?
    })
}

/// A chapter that names no book joins the one book its neighbours name, else is named after its folder.
pub fn classify(mut manuscripts: Vec<Manuscript>, src: &Path, forced: Option<&str>) -> Vec<Manuscript> {
    let home = |manuscript: &Manuscript| {
        let found =
            manuscript.found.clone().unwrap_or_else(|| project::place_of(named_by(&manuscript.row.file).0));
        src.join(found.home)
    };
    let mut named: BTreeMap<PathBuf, BTreeMap<String, Origin>> = BTreeMap::new();
    for manuscript in &manuscripts {
        named.entry(home(manuscript)).or_default().extend(manuscript.book.clone());
    }
    for manuscript in &mut manuscripts {
        let folder = home(manuscript);
        let neighbours = named[&folder].first_key_value().filter(|_| named[&folder].len() == 1);
        let by_folder = || Some((shelf::name_of_home(&folder), Origin::Folder));
        if let Some(book) = forced {
            manuscript.book = Some((book.to_owned(), Origin::Forced));
        } else if manuscript.book.is_none()
            && (manuscript.found.is_some()
                || manuscript.index.is_some()
                || manuscript.row.chapter.is_some()
                || is_extra(&manuscript.name)
                || chapter_name::interlude(&manuscript.name).is_some())
        {
            manuscript.book = neighbours.map(|(book, origin)| (book.clone(), *origin)).or_else(by_folder);
        }
    }
    manuscripts
}

/// Compared field by field.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Volume {
    number: u32,
    /// The lowest chapter number in its folder.
    first: Option<u32>,
    folder: String,
    title: Option<String>,
}

/// Orders one book's files, and continues the count where a volume starts it again.
pub(super) fn number_through(manuscripts: &mut [Manuscript]) -> Vec<Arrival> {
    let mut first_numbers: BTreeMap<String, u32> = BTreeMap::new();
    for FileRow { file, chapter, .. } in manuscripts.iter().map(|manuscript| &manuscript.row) {
        let first = first_numbers.entry(named_by(file).0.to_owned()).or_insert(u32::MAX);
        *first = chapter.unwrap_or(u32::MAX).min(*first);
    }
    let volume = |manuscript: &Manuscript| {
        let (folder, name) = named_by(&manuscript.row.file);
        let inner = manuscript.found.as_ref().and_then(|found| project::within(folder, &found.folder));
        let folder = project::story_folder(inner.unwrap_or(split_path(folder).1));
        let prefix = chapter_name::parse(name).prefix;
        let number =
            volume_number(&folder).or(chapter_name::parse(&folder).number).or(volume_number(&prefix));
        let title = project::volume_title(&folder)
            .filter(|_| inner.is_some())
            .or((number.is_some() || section::names_an_arc(&prefix)).then_some(&prefix[..]));
        Volume {
            number: number.unwrap_or(if folder.is_empty() { 0 } else { u32::MAX }),
            first: first_numbers.get(named_by(&manuscript.row.file).0).copied(),
            title: title
                .filter(|title| !title.is_empty() && Section::of(title) == Section::Other)
                .map(str::to_owned),
            folder,
        }
    };
    manuscripts.sort_by_cached_key(|manuscript| {
        (
            volume(manuscript),
            manuscript.index.or(manuscript.row.chapter).unwrap_or(u32::MAX),
            manuscript.index.is_none().then(|| section::sort_key(&manuscript.row.title)),
        )
    });
    let (mut highest, mut arrivals, mut last_title) = (0, Vec::new(), None);
    for files in manuscripts.chunk_by_mut(|a, b| volume(a) == volume(b)) {
        let first = files.iter().find_map(|manuscript| manuscript.row.chapter);
        let offset = if first.is_some_and(|first| first <= highest) { highest } else { 0 };
        let title = volume(&files[0]).title;
        let mut opens = title.clone().filter(|_| title != last_title);
        last_title = title;
        for Manuscript { row, name, bytes, index, .. } in files {
            row.chapter = row.chapter.map(|number| (number + offset).min(MAX_NUMBER));
            highest = highest.max(row.chapter.unwrap_or(0));
            let mut arrival = Arrival::new(row.chapter, &row.title, std::mem::take(bytes));
            arrival.volume = opens.take_if(|_| row.chapter.is_some());
            arrival.is_in_order = index.is_some();
            let kept =
                index.is_none() && ChapterFile::named(name).is_some_and(|named| named.number == row.chapter);
            if kept && names::segment(name).is_ok_and(|clean| clean == *name) {
                arrival.file = name.clone();
            }
            arrivals.push(arrival);
        }
    }
    arrivals
}

pub fn may_be_same(a: &str, b: &str) -> bool {
    let shared = a.chars().filter(|&c| b.contains(c)).count();
    a.contains(b) || b.contains(a) || shared * 10 >= 6 * a.chars().count().max(b.chars().count())
}
