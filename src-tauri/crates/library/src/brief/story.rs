//! What the book's records say that bears on a chapter.

use std::cmp::Reverse;

use inkline_prose::chapter_name::number_in_reference;
use inkline_prose::text::clip;
use schemars::JsonSchema;
use serde::Serialize;

use crate::story::table::{Row, Table};
use crate::story::threads::{is_open, recorded_chapters};
use crate::{Book, Object};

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

impl Book {
    /// Those the scene names, then those the previous chapter names most.
    pub(super) fn on_stage(&self, scene: &str, previous: &str, scale: usize) -> Vec<Card> {
        let mut cast = self.cast().unwrap_or_default();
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

    /// The longest unmentioned first; a thread of high priority counts as ten chapters older.
    pub(super) fn owed(&self, number: u32) -> Vec<Owed> {
        let threads = self.library.tolerate("伏笔", self.rows(Table::Threads)).unwrap_or_default();
        let distance = |thread: &Object| {
            number - recorded_chapters(thread).filter(|&chapter| chapter <= number).max().unwrap_or(number)
        };
        let is_planted =
            |thread: &&Object| recorded_chapters(thread).min().is_none_or(|first| first <= number);
        let mut open: Vec<&Object> =
            threads.iter().filter(|thread| is_open(thread)).filter(is_planted).collect();
        open.sort_by_cached_key(|thread| {
            Reverse(distance(thread) + if thread.keyword("priority") == "high" { 10 } else { 0 })
        });
        open.into_iter()
            .map(|thread| Owed {
                id: clip(&thread.text("id"), 16),
                content: clip(&thread.text("content"), 50),
                distance: distance(thread),
            })
            .collect()
    }

    /// The latest first.
    pub(super) fn recent_summaries(&self, number: u32, scale: usize) -> Vec<String> {
        let rows = self.library.tolerate("摘要", self.rows(Table::Summaries)).unwrap_or_default();
        let earlier = rows
            .iter()
            .rev()
            .filter(|row| number_in_reference(&row.text("chapter")).is_some_and(|other| other < number));
        earlier
            .take(3)
            .map(|row| clip(&format!("{}：{}", row.text("chapter"), row.text("summary")), 105 * scale))
            .collect()
    }
}
