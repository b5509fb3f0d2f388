//! How the serial stands: today's words, the chapters in hand, and the weeks before.

use std::collections::BTreeMap;
use std::time::SystemTime;

use jiff::ToSpan;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::log::index::{CHAPTER, Step};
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
        let mut previous = None;
        for step in trail.iter().filter(|step| step.is_own_state()) {
            if let Some(ago) = step.written_ago {
                growths.entry((step.at - ago) / QUARTER_HOUR_MS).or_default().add(growth(previous, step));
            }
            previous = Some(step);
        }
    }
    let earlier = book.toc.fields.get(EARLIER_DAYS).and_then(|days| BTreeMap::deserialize(days).ok());
    let mut days: BTreeMap<String, Day> = earlier.unwrap_or_default();
    for (quarter, growth) in growths {
        let day = days
            .entry(disk::local_date(disk::from_millis(quarter * QUARTER_HOUR_MS)).to_string())
            .or_default();
        day.add(growth);
    }
    days
}

/// Words count for whoever wrote them, also when another takes them out or puts them back.
fn growth(previous: Option<&Step>, step: &Step) -> Day {
    let [before, after] = [previous, Some(step)].map(|step| step.filter(|step| !step.is_gone));
    // Saying who wrote a text adds nothing to it.
    if before.map(|step| step.body) == after.map(|step| step.body) {
        return Day::default();
    }
    let grown_by = |count: fn(&Step) -> u32| after.map_or(0, count) as i32 - before.map_or(0, count) as i32;
    let model = grown_by(|step| step.models_chars);
    let rest = grown_by(|step| step.chars) - model;
    match step.by {
        Maker::Elsewhere => Day { author: 0, model, elsewhere: rest },
        Maker::Author | Maker::Model => Day { author: rest, model, elsewhere: 0 },
    }
}

impl Day {
    fn add(&mut self, growth: Day) {
        self.author = self.author.saturating_add(growth.author);
        self.model = self.model.saturating_add(growth.model);
        self.elsewhere = self.elsewhere.saturating_add(growth.elsewhere);
    }
}
