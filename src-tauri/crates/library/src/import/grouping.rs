//! Which book a loose manuscript belongs to, and where in it, going by its name, its folder and its head.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use inkline_prose::chapter_name::{self, EXTRAS, MAX_NUMBER};
use inkline_prose::section::{self, volume_number};
use inkline_prose::text;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::placement::{Arrival, Placement};
use crate::store::chapter_file::ChapterFile;
use crate::store::names;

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
    let name = words.take_while(|word| volume_number(word).is_none()).collect::<Vec<_>>().join(" ");
    names::book(&name).ok()
}

/// Only a line that is little more than the title counts: stories mention other books.
pub fn book_in_head(text: &str) -> Option<String> {
    text::lines(text).take(12).find_map(|line| {
        let line = text::trim(line).trim_start_matches(['#', ' ']).trim_start_matches("书名：");
        let (title, rest) = line.strip_prefix('《')?.split_once('》')?;
        ((2..=30).contains(&title.chars().count()) && !rest.contains(['。', '，']))
            .then(|| names::book(title).ok())?
    })
}

/// A chapter that names no book joins the one book its neighbours name, else is named after its folder.
pub fn classify(mut manuscripts: Vec<Manuscript>, src: &Path, forced: Option<&str>) -> Vec<Manuscript> {
    let home = |manuscript: &Manuscript| {
        let is_volume = |folder: &&Path| {
            *folder != src
                && volume_number(&folder.file_name().unwrap_or_default().to_string_lossy()).is_some()
        };
        manuscript.path.ancestors().skip(1).find(|folder| !is_volume(folder)).unwrap_or(src).to_owned()
    };
    let mut named: BTreeMap<PathBuf, BTreeMap<String, Origin>> = BTreeMap::new();
    for manuscript in &manuscripts {
        named.entry(home(manuscript)).or_default().extend(manuscript.book.clone());
    }
    for manuscript in &mut manuscripts {
        let folder = home(manuscript);
        let neighbours = named[&folder].first_key_value().filter(|_| named[&folder].len() == 1);
        let by_folder = || Some((names::book(&folder.file_name()?.to_string_lossy()).ok()?, Origin::Folder));
        if let Some(book) = forced {
            manuscript.book = Some((book.to_owned(), Origin::Forced));
        } else if manuscript.book.is_none()
            && (manuscript.row.chapter.is_some()
                || is_extra(&manuscript.name)
                || chapter_name::interlude(&manuscript.name).is_some())
        {
            manuscript.book = neighbours.map(|(book, origin)| (book.clone(), *origin)).or_else(by_folder);
        }
    }
    manuscripts
}

/// Orders one book's files, and continues the count where a volume starts it again.
pub(super) fn number_through(manuscripts: &mut [Manuscript]) -> Vec<Arrival> {
    let volume = |manuscript: &Manuscript| {
        let (folder, name) = manuscript.row.file.rsplit_once('/').unwrap_or(("", &manuscript.row.file));
        let last = folder.rsplit('/').next().unwrap_or(folder);
        let number = volume_number(last).or(chapter_name::parse(last).number).or(volume_number(name));
        (number.unwrap_or(if folder.is_empty() { 0 } else { u32::MAX }), folder.to_owned())
    };
    manuscripts.sort_by_cached_key(|manuscript| {
        (
            volume(manuscript),
            manuscript.row.chapter.unwrap_or(u32::MAX),
            section::sort_key(&manuscript.row.title),
        )
    });
    let (mut highest, mut arrivals) = (0, Vec::new());
    for files in manuscripts.chunk_by_mut(|a, b| volume(a) == volume(b)) {
        let offset = if files[0].row.chapter.is_some_and(|first| first <= highest) { highest } else { 0 };
        for Manuscript { row, name, bytes, .. } in files {
            row.chapter = row.chapter.map(|number| (number + offset).min(MAX_NUMBER));
            highest = highest.max(row.chapter.unwrap_or(0));
            let mut arrival = Arrival::new(row.chapter, &row.title, bytes);
            let kept = ChapterFile::named(name).is_some_and(|named| named.number == row.chapter);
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
