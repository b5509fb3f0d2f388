//! What the book's records say that bears on a chapter.

use std::cmp::Reverse;

use inkline_prose::chapter_name::number_in_reference;
use inkline_prose::text::clip;
use schemars::JsonSchema;
use serde::Serialize;

use crate::Book;
use crate::story::rows::{self, Summary};
use crate::story::table::{self, Table};
use crate::story::{cast, threads};

const HIGH_PRIORITY_CHAPTERS: u32 = 10;
const RECENT_SUMMARIES: usize = 3;

#[derive(Serialize, JsonSchema)]
pub struct Card {
    pub name: String,
    pub description: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Owed {
    pub id: String,
    pub content: String,
    /// Chapters since it was last mentioned.
    pub distance: u32,
}

/// Those the scene names, then those the previous chapter names most.
pub(super) fn on_stage(book: &Book, scene: &str, previous: &str, scale: usize) -> Vec<Card> {
    let mut cast = cast::characters(book).unwrap_or_default();
    cast.retain(|character| character.mentions_in(scene) + character.mentions_in(previous) > 0);
    cast.sort_by_cached_key(|character| {
        Reverse((character.mentions_in(scene) > 0, character.mentions_in(previous)))
    });
    cast.iter()
        .map(|character| Card {
            name: clip(&character.name, 20),
            description: clip(&character.card, 70 * scale),
        })
        .collect()
}

/// The longest unmentioned first; a thread of high priority counts as some chapters older.
pub(super) fn owed(book: &Book, number: u32) -> Vec<Owed> {
    let mut ranked = Vec::new();
    for thread in book.library.tolerate("伏笔", threads::open(book)).unwrap_or_default() {
        let recorded = thread.recorded_chapters(book);
        let latest = recorded.iter().filter(|&&chapter| chapter <= number).max();
        let is_planted_later = latest.is_none() && !recorded.is_empty();
        if is_planted_later {
            continue;
        }
        let distance = latest.map_or(0, |latest| number - latest);
        let bonus = if thread.priority.keyword() == "high" { HIGH_PRIORITY_CHAPTERS } else { 0 };
        let owed =
            Owed { id: clip(&thread.id.text(), 16), content: clip(&thread.content.text(), 50), distance };
        ranked.push((Reverse(distance + bonus), owed));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, owed)| owed).collect()
}

/// The latest first.
pub(super) fn recent_summaries(book: &Book, number: u32, scale: usize) -> Vec<String> {
    let mut rows = book.library.tolerate("摘要", table::rows(book, Table::Summaries)).unwrap_or_default();
    table::warn_of_stale(book, &rows);
    rows.retain(|row| !table::is_stale(book, row));
    let rows: Vec<Summary> = rows.into_iter().map(rows::typed).collect();
    let is_earlier =
        |row: &&Summary| number_in_reference(&row.chapter.text()).is_some_and(|other| other < number);
    let line = |row: &Summary| clip(&format!("{}：{}", row.chapter.text(), row.summary.text()), 105 * scale);
    rows.iter().rev().filter(is_earlier).take(RECENT_SUMMARIES).map(line).collect()
}
