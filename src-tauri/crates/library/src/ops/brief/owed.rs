//! The open threads, in the order in which they bear on a chapter.

use std::cmp::Reverse;

use inkline_prose::text::{clip, pairs};
use schemars::JsonSchema;
use serde::Serialize;

use super::budget::Line;
use super::story::Story;
use crate::disk::fields::Field;
use crate::records::rows::Thread;
use crate::story::threads;

/// A thread of high priority counts as so many chapters older.
const HIGH_PRIORITY_CHAPTERS: u32 = 10;
const SOON_CHAPTERS: u32 = 3;
const ID_CHARS: usize = 16;
const PART_CHARS: usize = 60;
/// A plan that shares so many pairs of characters with a thread touches on it.
const SHARED_PAIRS: usize = 2;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Owed {
    pub id: String,
    pub content: String,
    /// Chapters since it was last mentioned.
    pub distance: u32,
    pub due_chapter: Option<u32>,
    /// What its due chapter means for this one.
    pub due: Option<String>,
    pub note: Option<String>,
    pub payoff_condition: Option<String>,
}

impl Line for Owed {
    fn line(&self) -> String {
        let mut parts = vec![format!("[{}] {}（已隔 {} 章）", self.id, self.content, self.distance)];
        parts.extend(self.due.clone());
        parts.extend(self.payoff_condition.as_ref().map(|condition| format!("回收条件：{condition}")));
        parts.extend(self.note.as_ref().map(|note| format!("备注：{note}")));
        parts.join("｜")
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    DueNow,
    Overdue { since: Reverse<u32> },
    InThePlan,
    DueSoon { at: u32 },
    Undated,
    DueLater { at: u32 },
}

impl Story<'_> {
    /// Where nothing else decides, the longest unmentioned comes first.
    pub fn owed(&self) -> Vec<Owed> {
        let book = &self.measured.book;
        let mut ranked = Vec::new();
        let owed = book.library.tolerate("伏笔", threads::owed_at(book, self.number)).unwrap_or_default();
        for thread in owed.iter().filter(|thread| !thread.is_secret_at(self.number)) {
            let recorded =
                thread.recorded_chapters(book).into_iter().filter(|&chapter| chapter <= self.number);
            let distance = recorded.max().map_or(0, |latest| self.number - latest);
            let bonus = if thread.priority.keyword() == "high" { HIGH_PRIORITY_CHAPTERS } else { 0 };
            ranked.push(((self.urgency(thread), Reverse(distance + bonus)), self.shown(thread, distance)));
        }
        ranked.sort_by(|a, b| a.0.cmp(&b.0));
        ranked.into_iter().map(|(_, owed)| owed).collect()
    }

    fn urgency(&self, thread: &Thread) -> Urgency {
        match thread.due() {
            _ if thread.revealed_in() == Some(self.number) => Urgency::DueNow,
            Some(due) if due == self.number => Urgency::DueNow,
            Some(due) if due < self.number => Urgency::Overdue { since: Reverse(due) },
            _ if self.is_in_the_plan(thread) => Urgency::InThePlan,
            Some(at) if at <= self.number + SOON_CHAPTERS => Urgency::DueSoon { at },
            Some(at) => Urgency::DueLater { at },
            None => Urgency::Undated,
        }
    }

    fn is_in_the_plan(&self, thread: &Thread) -> bool {
        let is_named = thread.keywords.list().iter().any(|word| self.scene.contains(word));
        is_named
            || pairs(&thread.content.text())
                .iter()
                .filter(|pair| self.scene_without_cast.contains(*pair))
                .count()
                >= SHARED_PAIRS
    }

    fn shown(&self, thread: &Thread, distance: u32) -> Owed {
        let part = |field: &Field| {
            Some(clip(&self.secrets.strike_from(&field.text()), self.budget.scaled(PART_CHARS)))
                .filter(|text| !text.is_empty())
        };
        let due = |due: u32| match due.cmp(&self.number) {
            std::cmp::Ordering::Less => format!("本该在第 {due} 章回收，已逾期"),
            std::cmp::Ordering::Equal => "本章到期，该回收了".to_owned(),
            std::cmp::Ordering::Greater => format!("到第 {due} 章再回收"),
        };
        let reveals = thread.revealed_in() == Some(self.number);
        Owed {
            id: clip(&thread.id.text(), ID_CHARS),
            content: part(&thread.content).unwrap_or_default(),
            distance,
            due_chapter: thread.due(),
            due: thread.due().map(due).or(reveals.then(|| "此前一直保密，本章可以揭晓".to_owned())),
            note: part(&thread.note),
            payoff_condition: part(&thread.payoff_condition),
        }
    }
}
