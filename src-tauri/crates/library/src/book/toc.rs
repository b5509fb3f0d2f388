//! A book's table of contents: its chapters in reading order, as one call sees them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet};
use inkline_prose::measure::profile::Measures;
use inkline_prose::project;
use inkline_prose::text::Span;
use inkline_prose::text::document::Document;
use inkline_prose::text::is_letter;
use inkline_prose::text::markup::{self, ReadAs, Syntax};
use inkline_prose::text::{chapter_name, section};

use super::chapter_file::{ChapterFile, without_extension};
use super::contents::{Anchor, Entry};
use super::measured::Measured;
use super::{names, naming, order};
use crate::disk::fields::Field;
use crate::disk::hash::Hash;
use crate::log::state::{Departure, Leaving};
use crate::{Code, Error, Object, Result};

/// Starts the key of a chapter that is gone, which no chapter can take and which reads as no number.
pub const GONE: &str = "已删的章";

#[derive(Default)]
pub struct Toc {
    pub chapters: Vec<Chapter>,
    /// Each with its key, the first to leave first.
    pub(crate) gone: Vec<(String, Entry)>,
    /// The book's own, as `contents.json` has them.
    pub(crate) fields: Object,
    /// Folders that could not be listed, each with why.
    pub(crate) unlisted: Vec<(String, Error)>,
    positions: Arc<Positions>,
}

/// Among the chapters, and then the gone.
#[derive(Default)]
struct Positions {
    by_id: HashMap<String, usize>,
    by_key: HashMap<String, usize>,
    by_file: HashMap<String, usize>,
}

pub struct Chapter {
    /// Every table of contents in which it is unchanged has the same one.
    pub(crate) entry: Arc<Entry>,
    pub(crate) name: Arc<ChapterFile>,
    key: String,
    /// Counted through the book.
    pub number: Option<u32>,
    pub volume: Option<String>,
    /// Files that a sync client has left beside it.
    pub copies: Vec<String>,
    /// The files of its earlier drafts, in a project.
    pub drafts: Vec<String>,
    /// One unreadable file never fails the book.
    pub(crate) measured: Result<Arc<Measured>>,
}

impl Toc {
    /// Its chapters are yet to be given their files' measurements.
    pub(crate) fn of(entries: impl IntoIterator<Item = impl Into<Arc<Entry>>>, fields: Object) -> Toc {
        Toc::default().with(entries.into_iter().map(Into::into).collect(), fields)
    }

    /// The same as [`Toc::of`], and quicker where this table has worked out the names or the order already.
    pub(crate) fn with(&self, mut present: Vec<Arc<Entry>>, fields: Object) -> Toc {
        let mut gone: Vec<Entry> =
            present.extract_if(.., |entry| entry.state.is_gone()).map(Arc::unwrap_or_clone).collect();
        gone.sort_by_cached_key(|entry| {
            (entry.state.left.as_ref().map(|left| left.at.clone()), entry.id.clone())
        });
        let (chapters, positions) = match self.in_same_places(&present, &gone) {
            Some(chapters) => (chapters, self.positions.clone()),
            None => {
                let chapters = self.in_order(&present, &gone);
                let positions = Positions::of(&chapters, &gone);
                (chapters, Arc::new(positions))
            }
        };
        Toc { chapters, gone: with_keys(gone), fields, unlisted: Vec::new(), positions }
    }

    /// `None` unless all that the order goes by is as it is here.
    fn in_same_places(&self, present: &[Arc<Entry>], gone: &[Entry]) -> Option<Vec<Chapter>> {
        if present.len() != self.chapters.len() || !self.gone.iter().map(|(_, entry)| entry).eq(gone) {
            return None;
        }
        let mut entries = vec![None; present.len()];
        for entry in present {
            entries[self.position_of_id(&entry.id)?] = Some(entry);
        }
        let mut chapters = Vec::with_capacity(present.len());
        for (Chapter { entry: was, name, key, number, volume, .. }, entry) in
            self.chapters.iter().zip(entries)
        {
            let entry = entry.filter(|entry| order::stand_alike(entry, was))?;
            chapters.push(Chapter::new(entry, name, key.clone(), *number, volume.clone()));
        }
        Some(chapters)
    }

    fn in_order(&self, present: &[Arc<Entry>], gone: &[Entry]) -> Vec<Chapter> {
        let names =
            naming::names_of(present, |file| Some(self.chapters[self.position_of_file(file)?].name.clone()));
        let chapter = |order::Ordered { entry, number, key, volume }| {
            Chapter::new(&present[entry], &names[entry], key, number, volume)
        };
        order::ordered(present, &names, &lent_volumes(gone)).into_iter().map(chapter).collect()
    }

    pub fn book_id(&self) -> String {
        Field::of(&self.fields, "id").text()
    }

    /// In reading order, and then the gone.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.chapters.iter().map(|chapter| &*chapter.entry).chain(self.gone.iter().map(|(_, entry)| entry))
    }

    /// The same, to keep.
    pub(crate) fn shared_entries(&self) -> Vec<Arc<Entry>> {
        let gone = self.gone.iter().map(|(_, entry)| Arc::new(entry.clone()));
        self.chapters.iter().map(|chapter| chapter.entry.clone()).chain(gone).collect()
    }

    /// Among [`Toc::entries`].
    pub(crate) fn position_of_entry(&self, id: &str) -> Option<usize> {
        self.positions.by_id.get(id).copied()
    }

    pub(crate) fn position_of_id(&self, id: &str) -> Option<usize> {
        self.position_of_entry(id).filter(|&at| at < self.chapters.len())
    }

    pub(crate) fn chapter(&self, id: &str) -> Option<&Chapter> {
        Some(&self.chapters[self.position_of_id(id)?])
    }

    /// With its key, whether or not it is gone.
    pub(crate) fn entry(&self, id: &str) -> Option<(&str, &Entry)> {
        let at = self.position_of_entry(id)?;
        Some(match at.checked_sub(self.chapters.len()) {
            Some(at) => (&self.gone[at].0, &self.gone[at].1),
            None => (self.chapters[at].key(), &self.chapters[at].entry),
        })
    }

    /// The chapter of that id or, if it is gone too, its own neighbour on that side.
    pub(crate) fn nearest(
        &self,
        id: &Option<String>,
        side: fn(&Departure) -> &Option<String>,
    ) -> Option<&Chapter> {
        let onward = |id: &&String| side(self.entry(id)?.1.state.left.as_ref()?).as_ref();
        std::iter::successors(id.as_ref(), onward).take(self.gone.len() + 1).find_map(|id| self.chapter(id))
    }

    /// Differs as soon as any chapter is added, removed, renamed or moved.
    pub(crate) fn lineup(&self) -> Hash {
        Hash::of(String::from_iter(self.chapters.iter().flat_map(|chapter| [chapter.id(), chapter.file()])))
    }

    /// For a change that depends on knowing every chapter.
    pub(crate) fn require_whole(&self) -> Result<()> {
        match self.unlisted.first() {
            Some((folder, error)) => Err(error
                .code
                .error(format!("不知道文件夹「{folder}」里有哪些章，所以没有做任何改动。{error}"))),
            None => Ok(()),
        }
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        self.positions.by_key.get(key).copied()
    }

    pub fn position_of_file(&self, file: &str) -> Option<usize> {
        self.positions.by_file.get(file).copied()
    }

    pub fn key_meant(&self, written: &str) -> String {
        key_meant(written, |key| self.positions.by_key.contains_key(key) || key.starts_with(GONE))
    }

    /// The number in the book of the chapter that a record names by its file, or else in words.
    pub fn number_meant(&self, written: &str) -> Option<u32> {
        match self.positions.by_file.get(written) {
            Some(&at) => self.chapters[at].number,
            None if written.starts_with(GONE) => None,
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

    /// Titles that were listed in order take up the first numbers, though they show none.
    pub fn highest_number(&self) -> u32 {
        let listed = || self.chapters.iter().filter(|chapter| chapter.is_listed_title()).count() as u32;
        let highest = self.chapters.iter().filter_map(|chapter| chapter.number).max();
        highest.or_else(|| Some(listed()).filter(|&count| count > 1)).unwrap_or(0)
    }

    /// Front matter and extras are not counted, unless the book has nothing else.
    pub fn chapter_count(&self) -> usize {
        match self.chapters.iter().filter(|chapter| chapter.number.is_some()).count() {
            0 => self.chapters.len(),
            numbered => numbered,
        }
    }
}

impl Positions {
    fn of(chapters: &[Chapter], gone: &[Entry]) -> Positions {
        let ids = chapters.iter().map(Chapter::id).chain(gone.iter().map(|entry| &entry.id[..]));
        Positions {
            by_id: ids.map(str::to_owned).zip(0..).collect(),
            by_key: chapters.iter().map(|chapter| chapter.key.clone()).zip(0..).collect(),
            by_file: chapters.iter().map(|chapter| chapter.file().to_owned()).zip(0..).collect(),
        }
    }
}

impl Chapter {
    fn new(
        entry: &Arc<Entry>,
        name: &Arc<ChapterFile>,
        key: String,
        number: Option<u32>,
        volume: Option<String>,
    ) -> Chapter {
        let measured = Err(Code::Unreadable.error(""));
        Chapter {
            entry: entry.clone(),
            name: name.clone(),
            key,
            number,
            volume,
            copies: Vec::new(),
            drafts: Vec::new(),
            measured,
        }
    }

    /// It lasts through every rename, renumbering and edit.
    pub fn id(&self) -> &str {
        &self.entry.id
    }

    pub fn file(&self) -> &str {
        &self.entry.state.file
    }

    pub fn read_as(&self) -> ReadAs<'_> {
        ReadAs { syntax: Syntax::of_file(self.file()), bounds: &self.entry.marks.bounds }
    }

    /// A version of its text, as it reads in this chapter.
    pub fn document<'t>(&self, text: &'t str) -> Document<'t> {
        Document::of(text, self.read_as())
    }

    /// What of that text is not for readers.
    pub fn notes(&self, text: &str) -> Vec<Span> {
        markup::all_notes(text, &self.entry.marks.bounds)
    }

    /// Its file's name, without the extension.
    pub fn name(&self) -> &str {
        without_extension(self.file())
    }

    /// How a record shows it today: `第03章`, or its name if it has no number to itself.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// With its number, if it has one.
    pub fn heading(&self) -> &str {
        self.measured.as_ref().map_or("", |measured| &measured.heading)
    }

    /// Its own, and those that are other versions of it.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        [self.file()].into_iter().chain(self.copies.iter().chain(&self.drafts).map(String::as_str))
    }

    /// From the file's name or its heading, whichever was changed last.
    pub fn title(&self) -> &str {
        let state = &self.entry.state;
        let names_a_draft = !project::versions::mark_of(self.name.stem()).is_empty();
        let by_heading = self.name.title.is_empty() || names_a_draft || state.titled_by_heading;
        if by_heading && !state.heading.is_empty() { &state.heading } else { &self.name.title }
    }

    /// `None` for a chapter that is unreadable or too short to measure.
    pub fn measures(&self) -> Option<&Measures> {
        Some(&self.measured.as_ref().ok()?.measures).filter(|measures| measures.is_measurable())
    }

    pub fn is_model_written(&self) -> bool {
        self.entry.state.is_model_written()
    }

    /// An outline or a note that lies among the chapters is not.
    pub fn is_story(&self) -> bool {
        self.number.is_some() || !project::names_notes(self.name.stem())
    }

    fn is_listed_title(&self) -> bool {
        let leads = self.entry.marks.pin.as_ref().is_some_and(|pin| pin.anchor == Anchor::Front);
        leads && self.is_story() && section::Section::of(self.name.stem()) == section::Section::Other
    }

    pub fn word_count(&self) -> usize {
        self.measured.as_ref().map_or(0, |measured| measured.measures.chars)
    }
}

/// The key that a record means by `written`: `2`, `第二章` and `第02章.md` are one.
fn key_meant(written: &str, is_key: impl Fn(&str) -> bool) -> String {
    let name = written.trim().trim_start_matches('#').trim_end_matches(".md").trim();
    match (chapter_name::run(name), chapter_name::number_in_reference(name)) {
        _ if is_key(name) => name.to_owned(),
        (Some((first, last)), _) => chapter_name::run_key(first, last),
        (None, Some(number)) if !section::names_a_volume(name) => chapter_name::key(number),
        _ => name.to_owned(),
    }
}

fn with_keys(gone: Vec<Entry>) -> Vec<(String, Entry)> {
    let mut keys = HashSet::default();
    let mut keyed = Vec::new();
    for entry in gone {
        let name = gone_name(entry.state.left.as_ref().map_or("", |left| &left.was));
        let again = |nth| format!("{GONE}（{name}之{nth}）");
        let key = names::first_free(&format!("{GONE}（{name}）"), again, |key| keys.contains(key));
        keys.insert(key.clone());
        keyed.push((key, entry));
    }
    keyed
}

fn gone_name(key: &str) -> String {
    let name = if ChapterFile::is_named_like_one(key) { without_extension(key) } else { key };
    match chapter_name::number_of_key(name) {
        Some(number) => number.to_string(),
        None => name.replace(['第', '章', '回', ' ', '-', '_', '.', '（', '）'], ""),
    }
}

/// While the file of a volume's first chapter is away, the chapter that followed it opens the volume.
fn lent_volumes(gone: &[Entry]) -> HashMap<String, String> {
    let mut lent: HashMap<String, String> = HashMap::new();
    for entry in gone {
        if let Some(left) =
            entry.state.left.as_ref().filter(|left| !matches!(left.how, Leaving::Deleted | Leaving::Merged))
            && let Some(heir) = &left.before
            && let Some(volume) = entry.marks.volume.clone().or_else(|| lent.get(&entry.id).cloned())
        {
            lent.insert(heir.clone(), volume);
        }
    }
    lent
}
