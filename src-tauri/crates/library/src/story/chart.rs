//! Where each character appears and how long each thread has lain open, read from the chapters themselves.

use inkline_prose::chapter_name::number_in_reference;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::rows::Thread;
use crate::store::chapters;
use crate::story::{cast, threads};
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
    let cast = cast::characters(book)?;
    let open = threads::open(book)?;
    let clues = threads::clues(book, &open);
    let seen = chapters::map(book, |chapter| {
        let present =
            cast.iter().map(|character| character.names.iter().any(|name| chapter.source.contains(name)));
        present.chain(clues.iter().map(|clue| clue.is_in(chapter))).collect::<Vec<bool>>()
    });
    let numbered = || seen.iter().filter_map(|(chapter, has)| Some((chapter.number?, has)));
    let with =
        |at: usize| numbered().filter(|(_, has)| has[at]).map(|(number, _)| number).collect::<Vec<u32>>();
    let mut chapters: Vec<u32> = numbered().map(|(number, _)| number).collect();
    chapters.dedup();
    let lifecycle = |(at, thread): (usize, &Thread)| {
        let mut mentioned: Vec<u32> =
            with(cast.len() + at).into_iter().chain(thread.recorded_chapters(book)).collect();
        mentioned.sort_unstable();
        mentioned.dedup();
        let first_chapter = number_in_reference(&thread.chapter.text()).or(mentioned.first().copied());
        Lifecycle {
            id: thread.id.text(),
            content: thread.content.text(),
            priority: thread.priority.keyword(),
            first_chapter,
            last_chapter: mentioned.last().copied(),
            distance: first_chapter.zip(chapters.last()).map(|(first, last)| last.saturating_sub(first)),
            chapters: mentioned,
        }
    };
    Ok(StoryChart {
        characters: cast
            .iter()
            .enumerate()
            .map(|(at, character)| Presence { name: character.name.clone(), chapters: with(at) })
            .collect(),
        threads: open.iter().enumerate().map(lifecycle).collect(),
        chapters,
    })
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
