//! Where each character appears and how long each thread has lain open, read from the chapters themselves.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::cast::Entity;
use super::concordance::Concordance;
use super::dossier::Dossier;
use super::threads::{self, Mentions};
use crate::book::toc::Chapter;
use crate::records::kind::RecordKind;
use crate::records::rows::Thread;
use crate::{Book, Result};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StoryChart {
    /// The numbers of the book's chapters.
    pub chapters: Vec<u32>,
    pub characters: Vec<Presence>,
    pub threads: Vec<Lifecycle>,
}

#[derive(Serialize, TS)]
pub struct Presence {
    pub name: String,
    pub chapters: Vec<u32>,
}

#[derive(Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Lifecycle {
    pub id: String,
    pub content: String,
    pub priority: String,
    pub keywords: Vec<String>,
    pub first_chapter: Option<u32>,
    pub last_chapter: Option<u32>,
    /// Chapters since it was planted.
    pub distance: Option<u32>,
    pub chapters: Vec<u32>,
}

#[derive(Serialize, JsonSchema)]
pub struct Absence {
    pub name: String,
    pub from: u32,
    pub to: u32,
    pub length: usize,
}

pub fn draw(book: &Book) -> Result<StoryChart> {
    let dossier = Dossier::of(book);
    let open = threads::open(book)?;
    let words = threads::words_of(&dossier, &open);
    let names = dossier.in_table(RecordKind::Characters).flat_map(|person| &person.names);
    let concordance = Concordance::of(book, names.chain(words.iter().flatten()));
    let numbers_of = |chapters: &[&Chapter]| {
        let mut numbers: Vec<u32> = chapters.iter().filter_map(|chapter| chapter.number).collect();
        numbers.dedup();
        numbers
    };
    let numbers = numbers_of(&concordance.chapters);
    let presence = |person: &Entity| Presence {
        name: person.name.clone(),
        chapters: numbers_of(&concordance.chapters_with(&person.names)),
    };
    let characters = dossier.in_table(RecordKind::Characters).map(presence).collect();
    let lifecycle = |(thread, mentions): (&Thread, Mentions)| {
        let planted = book.toc.number_meant(&thread.chapter.text());
        let mut mentioned: Vec<u32> =
            mentions.chapters.iter().filter_map(|chapter| chapter.number).chain(planted).collect();
        mentioned.sort_unstable();
        mentioned.dedup();
        let first_chapter = planted.or(mentioned.first().copied());
        Lifecycle {
            id: thread.id.text(),
            content: thread.content.text(),
            priority: thread.priority.keyword(),
            keywords: mentions.words,
            first_chapter,
            last_chapter: mentioned.last().copied(),
            distance: first_chapter.zip(numbers.last()).map(|(first, last)| last.saturating_sub(first)),
            chapters: mentioned,
        }
    };
    let threads = open.iter().zip(threads::mentions_in(&concordance, &open, words)).map(lifecycle).collect();
    Ok(StoryChart { chapters: numbers, characters, threads })
}

impl StoryChart {
    /// Runs of `least` or more chapters without a character, after their first; the longest first.
    pub fn absences(&self, least: usize) -> Vec<Absence> {
        let mut absences = Vec::new();
        for Presence { name, chapters } in &self.characters {
            let runs = self.chapters.split(|number| chapters.binary_search(number).is_ok()).skip(1);
            let long = runs.filter(|run| run.len() >= least.max(1));
            absences.extend(long.map(|run| Absence {
                name: name.clone(),
                from: run[0],
                to: run[run.len() - 1],
                length: run.len(),
            }));
        }
        absences.sort_by_key(|absence| std::cmp::Reverse(absence.length));
        absences
    }
}
