//! A book's table of contents: its chapters in reading order, as one call sees them.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use inkline_prose::fingerprint::Fingerprint;
use inkline_prose::profile::{Profile, Study};
use inkline_prose::text::is_letter;
use inkline_prose::{chapter_name, project, section};
use serde::{Deserialize, Serialize};

use super::chapter_file::{ChapterFile, without_extension};
use super::contents::{Contents, Entry};
use crate::Result;
use crate::disk::stamp::Stamp;

#[derive(Default)]
pub struct Toc {
    pub chapters: Vec<Chapter>,
    /// What is stored. Its entries are in the same order.
    pub(crate) contents: Arc<Contents>,
    by_key: HashMap<String, usize>,
    by_file: HashMap<String, usize>,
}

pub struct Chapter {
    pub(crate) entry: Entry,
    pub(crate) name: ChapterFile,
    /// Counted through the book.
    pub number: Option<u32>,
    pub volume: Option<String>,
    /// Files that a sync client has left beside it.
    pub copies: Vec<String>,
    /// One unreadable file never fails the book.
    pub(crate) measured: Result<Arc<Measured>>,
}

/// All that is known of a file without reading it again.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Measured {
    pub stamp: Stamp,
    /// The stamp alone shows that the file is unchanged; until then its hash must.
    pub settled: bool,
    pub hash: u64,
    pub lossy: bool,
    pub print: Fingerprint,
    pub heading: String,
    pub lines: usize,
    pub utf16_chars: usize,
    pub profile: Profile,
    /// Made when it is first asked for.
    #[serde(skip)]
    pub study: OnceLock<Box<Study>>,
}

impl Toc {
    pub(crate) fn new(chapters: Vec<Chapter>, contents: Arc<Contents>) -> Toc {
        let index = |name: fn(&Chapter) -> &str| {
            chapters.iter().map(|chapter| name(chapter).to_owned()).zip(0..).collect()
        };
        Toc { by_key: index(Chapter::key), by_file: index(Chapter::file), chapters, contents }
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        self.by_key.get(key).copied()
    }

    pub fn position_of_file(&self, file: &str) -> Option<usize> {
        self.by_file.get(file).copied()
    }

    pub fn key_meant(&self, written: &str) -> String {
        key_meant(written, |key| self.by_key.contains_key(key))
    }

    /// The number in the book of the chapter that a record names by its file, or else in words.
    pub fn number_meant(&self, written: &str) -> Option<u32> {
        match self.by_file.get(written) {
            Some(&at) => self.chapters[at].number,
            None => chapter_name::number_in_reference(written),
        }
    }

    /// The numbers of the chapters in the volume, or the run of chapters, that a record names.
    pub fn stretch(&self, key: &str) -> Option<RangeInclusive<u32>> {
        if let Some((first, last)) = chapter_name::run(key) {
            return Some(first..=last);
        }
        let number = section::volume_number(key).filter(|_| section::names_a_volume(key));
        let is_it = |title: &str| title == key || number.is_some() && section::volume_number(title) == number;
        let is_in_it = |chapter: &&Chapter| chapter.volume.as_deref().is_some_and(is_it);
        let mut numbers = self.chapters.iter().filter(is_in_it).filter_map(|chapter| chapter.number);
        let first = numbers.next()?;
        Some(first..=numbers.next_back().unwrap_or(first))
    }

    /// An earlier chapter with the same title.
    pub fn namesake(&self, chapter: &Chapter) -> Option<&Chapter> {
        let letters =
            |chapter: &Chapter| -> String { chapter.title().chars().filter(|&c| is_letter(c)).collect() };
        let title = Some(letters(chapter)).filter(|title| !title.is_empty())?;
        let initial = title.chars().next()?;
        let mut earlier = self.chapters.iter().take_while(|other| other.id() != chapter.id());
        earlier.find(|other| other.title().contains(initial) && letters(other) == title)
    }

    /// Each group of files that have one number.
    pub fn twins(&self) -> impl Iterator<Item = &[Chapter]> {
        self.chapters
            .chunk_by(|a, b| a.number.is_some() && a.number == b.number)
            .filter(|group| group.len() > 1)
    }

    pub fn highest_number(&self) -> u32 {
        self.chapters.iter().filter_map(|chapter| chapter.number).max().unwrap_or(0)
    }

    /// Front matter and extras are not counted, unless the book has nothing else.
    pub fn chapter_count(&self) -> usize {
        match self.chapters.iter().filter(|chapter| chapter.number.is_some()).count() {
            0 => self.chapters.len(),
            numbered => numbered,
        }
    }
}

impl Chapter {
    /// It lasts through every rename, renumbering and edit.
    pub fn id(&self) -> &str {
        &self.entry.id
    }

    pub fn file(&self) -> &str {
        &self.entry.file
    }

    /// Its file's name, without the extension.
    pub fn name(&self) -> &str {
        without_extension(self.file())
    }

    /// What the book's records call it.
    pub fn key(&self) -> &str {
        &self.entry.key
    }

    /// With its number, if it has one.
    pub fn heading(&self) -> &str {
        self.measured.as_ref().map_or("", |measured| &measured.heading)
    }

    /// From the file's name or its heading, whichever was changed last.
    pub fn title(&self) -> &str {
        let by_heading = self.name.title.is_empty() || self.entry.titled_by_heading;
        if by_heading && !self.entry.heading.is_empty() { &self.entry.heading } else { &self.name.title }
    }

    /// `None` for a chapter that is unreadable or too short to measure.
    pub fn profile(&self) -> Option<&Profile> {
        let profile = &self.measured.as_ref().ok()?.profile;
        Some(profile).filter(|profile| profile.is_measurable())
    }

    /// An outline or a note that lies among the chapters is not.
    pub fn is_story(&self) -> bool {
        self.number.is_some() || !project::names_notes(self.name.stem())
    }

    pub fn word_count(&self) -> usize {
        self.measured.as_ref().map_or(0, |measured| measured.profile.chars)
    }
}

/// The key that a record means by `written`: `2`, `第二章` and `第02章.md` are one.
pub(crate) fn key_meant(written: &str, is_key: impl Fn(&str) -> bool) -> String {
    let name = written.trim().trim_start_matches('#').trim_end_matches(".md").trim();
    match (chapter_name::run(name), chapter_name::number_in_reference(name)) {
        _ if is_key(name) => name.to_owned(),
        (Some((first, last)), _) => chapter_name::run_key(first, last),
        (None, Some(number)) if !section::names_a_volume(name) => chapter_name::key(number),
        _ => name.to_owned(),
    }
}
