//! How the serial stands: today's words, the chapters in hand, and the weeks before.

use std::time::SystemTime;

use jiff::ToSpan;
use serde::Serialize;
use ts_rs::TS;

use crate::store::days::Day;
use crate::{Book, disk};

const WEEKS: i32 = 26;

#[derive(Serialize, TS)]
pub struct Progress {
    /// From a Monday to today.
    pub days: Vec<DayRow>,
    /// Chapters with text that are not published.
    pub unpublished: usize,
}

#[derive(Serialize, TS)]
pub struct DayRow {
    pub date: String,
    /// What the book grew by, or else 0.
    pub total: i32,
    #[serde(flatten)]
    pub words: Day,
}

pub fn of(book: &Book) -> Progress {
    let today = disk::local_date(SystemTime::now());
    let first =
        today.saturating_sub((7 * (WEEKS - 1) + i32::from(today.weekday().to_monday_zero_offset())).days());
    let mut days = Vec::new();
    for date in first.series(1.day()).take_while(|date| *date <= today).map(|date| date.to_string()) {
        let words = book.toc.contents.days.0.get(&date).copied().unwrap_or_default();
        let total = words.author.saturating_add(words.model).saturating_add(words.elsewhere).max(0);
        days.push(DayRow { date, total, words });
    }
    let in_hand = book.chapters().iter().filter(|chapter| !chapter.entry.published && chapter.is_story());
    Progress { days, unpublished: in_hand.filter(|chapter| chapter.word_count() > 0).count() }
}
