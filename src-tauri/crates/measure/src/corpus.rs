//! A corpus folder: whole books in `human/`, `model/`, `imitation/` and `continued/`, and `counts/`.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use inkline_prose::findings::AuditedProfile;
use inkline_prose::measure::profile::Profile;
use inkline_prose::measure::units::{Counts, Units};
use inkline_prose::text::document::Document;
use inkline_prose::voice::{Background, Baseline, Numbered};

/// Model-written scenes that go on from the corpus books, in a folder for each length, each named as its book is.
const OWN_CONTINUATIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/continued");
/// How many chapters an author is asked to choose.
pub const BASELINE_CHAPTERS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Human,
    Model,
    /// A model writing as the human author that the book is named after.
    Imitation,
    /// A model's next scene of the human book of the same name, written without regard to voice.
    PlainContinuation,
    /// The same, told to match a chapter that it had just read.
    MatchingContinuation,
}

pub struct Book {
    pub name: String,
    /// The part of the name before `-`. Each model-written book is its own author.
    pub author: String,
    pub origin: Origin,
    pub chapters: Vec<Chapter>,
}

pub struct Chapter {
    /// Its place in the book, from 1. A counted book has only some of its chapters.
    pub position: usize,
    /// Empty in a book of which there are only counts.
    pub text: String,
    pub profile: Profile,
}

impl Book {
    pub fn has_text(&self) -> bool {
        !self.chapters[0].text.is_empty()
    }

    pub fn numbered(&self) -> Vec<Numbered<'_>> {
        self.chapters.iter().map(|chapter| &chapter.profile).enumerate().collect()
    }

    pub fn first_ten<'b>(&self, background: &'b Background) -> Baseline<'b> {
        Baseline::chosen(background, &self.numbered()[..BASELINE_CHAPTERS])
    }

    pub fn baseline_studies(&self) -> Vec<AuditedProfile> {
        let audited_profile = |chapter: &Chapter| AuditedProfile::of(&Document::parse(&chapter.text));
        self.chapters[..BASELINE_CHAPTERS].iter().map(audited_profile).collect()
    }

    pub fn later_chapters(&self) -> &[Chapter] {
        &self.chapters[BASELINE_CHAPTERS..]
    }

    /// A few chapters, to stand for the book when it is judged by another's baseline.
    pub fn some_chapters(&self) -> Vec<&Chapter> {
        match self.origin {
            Origin::Human | Origin::Model => self.chapters.iter().take(20).skip(2).step_by(3).collect(),
            _ => self.chapters.iter().collect(),
        }
    }
}

impl Chapter {
    pub fn of(position: usize, text: String) -> Chapter {
        Chapter { position, profile: Profile::of(&Document::parse(&text)), text }
    }
}

pub fn load(corpus: &Path) -> Result<Vec<Book>> {
    let mut books = Vec::new();
    for (part, origin) in
        [("human", Origin::Human), ("model", Origin::Model), ("imitation", Origin::Imitation)]
    {
        for folder in folders_in(&corpus.join(part))? {
            let book = read_book(&folder, origin, &sorted_entries(&folder)?)?;
            let is_long_enough = origin == Origin::Imitation || book.chapters.len() > BASELINE_CHAPTERS;
            ensure!(is_long_enough, "{} needs more than {BASELINE_CHAPTERS} chapters", book.name);
            books.push(book);
        }
    }
    for folder in folders_in(&corpus.join("continued"))? {
        for (file, origin) in
            [("plain.md", Origin::PlainContinuation), ("imitating.md", Origin::MatchingContinuation)]
        {
            books.push(read_book(&folder, origin, &[folder.join(file)])?);
        }
    }
    for folder in folders_in(Path::new(OWN_CONTINUATIONS))? {
        for file in sorted_entries(&folder)? {
            books.push(read_book(&file.with_extension(""), Origin::PlainContinuation, &[file])?);
        }
    }
    books.extend(read_counts(&corpus.join("counts/chapters.tsv.gz"))?);
    Ok(books)
}

fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn folders_in(part: &Path) -> Result<Vec<PathBuf>> {
    Ok(sorted_entries(part)?.into_iter().filter(|path| path.is_dir()).collect())
}

fn read_book(folder: &Path, origin: Origin, files: &[PathBuf]) -> Result<Book> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let author = match name.split_once('-') {
        Some((author, _)) if origin != Origin::Model => author.to_owned(),
        _ => name.clone(),
    };
    let mut chapters = Vec::new();
    for (position, file) in (1..).zip(files) {
        let text = fs::read_to_string(file).with_context(|| format!("reading {}", file.display()))?;
        chapters.push(Chapter::of(position, text));
    }
    Ok(Book { name, author, origin, chapters })
}

/// A row is an author, a title, a chapter's position, its length, and a count for each unit.
fn read_counts(path: &Path) -> Result<Vec<Book>> {
    let file = File::open(path).with_context(|| format!("reading {}", path.display()))?;
    let table = io::read_to_string(GzDecoder::new(file))?;
    let mut rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let header: HashMap<&str, usize> = rows.next().unwrap_or_default().into_iter().zip(0..).collect();
    let column_of = |unit: &&str| header.get(unit).copied().with_context(|| format!("no counts of {unit}"));
    let columns: Vec<usize> = Units::get().names.iter().map(column_of).collect::<Result<_>>()?;
    let mut books: Vec<Book> = Vec::new();
    for row in rows {
        let name = format!("{}-{}", row[0], row[1]);
        if books.last().is_none_or(|book| book.name != name) {
            books.push(Book { name, author: row[0].to_owned(), origin: Origin::Human, chapters: Vec::new() });
        }
        let length: u32 = row[3].parse()?;
        let each: Vec<u32> = columns.iter().map(|&column| row[column].parse()).collect::<Result<_, _>>()?;
        let profile =
            Profile { chars: length as usize, counts: Counts::new(&each, length), ..Profile::default() };
        let chapter = Chapter { position: row[2].parse()?, text: String::new(), profile };
        books.last_mut().expect("just made sure").chapters.push(chapter);
    }
    Ok(books)
}
