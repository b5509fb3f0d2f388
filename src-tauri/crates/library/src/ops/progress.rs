//! How the serial stands: today's words, the chapters in hand, and the weeks before.

use std::collections::BTreeMap;
use std::time::SystemTime;

use jiff::ToSpan;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::log::index::CHAPTER;
use crate::log::maker::Maker;
use crate::{Book, disk};

const WEEKS: i32 = 26;
/// The field of the contents that has the counts from before the log began.
const EARLIER_DAYS: &str = "days";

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

/// Characters added, less those taken out.
#[derive(Clone, Copy, Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Day {
    pub author: i32,
    pub model: i32,
    /// In another program, by whom is not known.
    pub elsewhere: i32,
}

pub fn of(book: &Book) -> Progress {
    let today = disk::local_date(SystemTime::now());
    let first =
        today.saturating_sub((7 * (WEEKS - 1) + i32::from(today.weekday().to_monday_zero_offset())).days());
    let counts = words_by_day(book);
    let mut days = Vec::new();
    for date in first.series(1.day()).take_while(|date| *date <= today).map(|date| date.to_string()) {
        let words = counts.get(&date).copied().unwrap_or_default();
        let total = words.author.saturating_add(words.model).saturating_add(words.elsewhere).max(0);
        days.push(DayRow { date, total, words });
    }
    let in_hand =
        book.chapters().iter().filter(|chapter| !chapter.entry.marks.published && chapter.is_story());
    Progress { days, unpublished: in_hand.filter(|chapter| chapter.word_count() > 0).count() }
}

/// By the date where the author is. Each is what the book grew by, so words that were only moved count for nothing.
fn words_by_day(book: &Book) -> BTreeMap<String, Day> {
    const QUARTER_HOUR_MS: i64 = 900_000;
    let mut growths: BTreeMap<i64, Day> = BTreeMap::new();
    let log = book.log();
    for (_, trail) in log.index.trails(CHAPTER) {
        let mut chars = 0;
        for step in trail.iter().filter(|step| step.is_own_state()) {
            let now = if step.is_gone { 0 } else { step.chars as i32 };
            if let Some(ago) = step.written_ago {
                growths.entry((step.at - ago) / QUARTER_HOUR_MS).or_default().add(step.by, now - chars);
            }
            chars = now;
        }
    }
    let earlier = book.toc.fields.get(EARLIER_DAYS).and_then(|days| BTreeMap::deserialize(days).ok());
    let mut days: BTreeMap<String, Day> = earlier.unwrap_or_default();
    for (quarter, growth) in growths {
        let day = days
            .entry(disk::local_date(disk::from_millis(quarter * QUARTER_HOUR_MS)).to_string())
            .or_default();
        day.add(Maker::Author, growth.author);
        day.add(Maker::Model, growth.model);
        day.add(Maker::Elsewhere, growth.elsewhere);
    }
    days
}

impl Day {
    fn add(&mut self, by: Maker, growth: i32) {
        let count = match by {
            Maker::Author => &mut self.author,
            Maker::Model => &mut self.model,
            Maker::Elsewhere => &mut self.elsewhere,
        };
        *count = count.saturating_add(growth);
    }
}
