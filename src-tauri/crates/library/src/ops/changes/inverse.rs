//! What taking a change back has to work with, and how it says that it cannot.

use super::parts::{self, Part};
use crate::book::transaction::Transaction;
use crate::log::change::{Change, Edit, Purpose};
use crate::log::hunks::Hunk;
use crate::log::index::{CHAPTER, FILE, Step};
use crate::log::maker::{Actor, Maker};
use crate::{Book, Code, Error};

const MOST_VERSIONS_TRIED: usize = 50;

pub(super) struct Inverse<'i> {
    pub book: &'i Book,
    pub transaction: &'i mut Transaction,
    pub change: &'i Change,
    /// `None` for all.
    pub parts: Option<Vec<Part>>,
}

impl Inverse<'_> {
    /// Whether the item itself goes back, and not just passages or fields of it.
    pub fn takes_item(&self, nth: usize) -> bool {
        self.parts.as_ref().is_none_or(|parts| parts.contains(&Part::Item(nth)))
    }

    pub fn passages(&self, nth: usize) -> Vec<Hunk> {
        let passage = |part: &Part| match part {
            Part::Passage(own, hunk) if *own == nth => Some(hunk.clone()),
            _ => None,
        };
        self.parts.iter().flatten().filter_map(passage).collect()
    }

    pub fn takes_field(&self, nth: usize, field: &str) -> bool {
        self.takes_item(nth)
            || self.parts.iter().flatten().any(|part| *part == Part::Field(nth, field.to_owned()))
    }

    /// It names the latest change to the item, which is the one in the way.
    pub fn conflict(&self, edit: &Edit) -> Error {
        let later = self.later_steps(edit);
        let log = self.book.log();
        // Renumbering a chapter is in nothing's way.
        let is_telling = |step: &&Step| {
            log.index.lines[step.line as usize].purpose != Purpose::Arrangement || step.is_gone
        };
        let in_the_way = later.iter().rfind(is_telling).or(later.last()).copied();
        drop(log);
        self.refusal(edit, in_the_way)
    }

    /// For a text, it names the change since which every version has stood in the way.
    pub fn conflict_in_text(&self, edit: &Edit, is_in_the_way: impl Fn(&str) -> bool) -> Error {
        let later = self.later_steps(edit);
        let stands_in_the_way = |step: &&Step| {
            parts::version(step.hash, &mut self.book.log()).is_ok_and(|text| is_in_the_way(&text))
        };
        match later.iter().rev().take(MOST_VERSIONS_TRIED).take_while(stands_in_the_way).last() {
            Some(first) => self.refusal(edit, Some(*first)),
            None => self.conflict(edit),
        }
    }

    fn later_steps(&self, edit: &Edit) -> Vec<Step> {
        let (kind, key) = match edit {
            Edit::Chapter(edit) => (CHAPTER, &edit.id),
            Edit::File(edit) => (FILE, &edit.name),
            Edit::Row(edit) => (&edit.kind[..], &edit.key),
        };
        let is_later = |step: &&Step| step.is_own_state() && step.at > self.change.at;
        self.book.log().index.trail(kind, key).iter().filter(is_later).copied().collect()
    }

    fn refusal(&self, edit: &Edit, later: Option<Step>) -> Error {
        let is_anothers =
            self.book.library.actor == Actor::Model && later.is_none_or(|step| step.by != Maker::Model);
        let remedy = if is_anothers {
            "请在现在的文字上直接改，或请作者在墨线的「改动」里撤销"
        } else {
            "可以先撤销后来的那一次"
        };
        let later = later
            .and_then(|step| self.book.log().change(step.line).ok())
            .map_or_else(|| "别处的改动".to_owned(), |change| change.summary.clone());
        Code::Conflict.error(format!(
            "「{}」之后，{}又改过（{later}），撤销会丢掉后来的改动，所以一处也没有动。{remedy}。",
            self.change.summary,
            parts::subject_of(self.book, edit)
        ))
    }
}
