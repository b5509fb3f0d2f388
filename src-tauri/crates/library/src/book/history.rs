//! A chapter's versions, as the log has them.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::chapter_text;
use super::contents::Entry;
use super::transaction::Provenance;
use super::view::Book;
use crate::book::chapter_text::ChapterText;
use crate::disk;
use crate::log::change::{Purpose, Role};
use crate::log::index::{CHAPTER, Step};
use crate::log::maker::{Actor, Maker};
use crate::log::reader::Log;
use crate::{Remedy, Result, fail};

/// Typing leaves a version in history this often, and before more than so many characters go at once.
const SITTING_MS: i64 = 600_000;
const SLIGHT_LOSS_CHARS: usize = 50;

#[derive(Clone, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Revision {
    pub id: String,
    pub hash: String,
    /// When it was put aside, or else saved.
    pub kept_at: String,
    /// Absent for a version written outside Inkline.
    pub by: Option<Actor>,
    pub word_count: usize,
    pub note: String,
}

/// Steps that carry one text on are one version.
#[derive(Clone, Copy)]
struct Version {
    first: Step,
    last: Step,
    /// The step that ended it.
    replaced: Option<Step>,
}

pub(crate) struct History<'b> {
    book: &'b Book,
    entry: &'b Entry,
    /// Oldest first. A version's id is its place here.
    versions: Vec<Version>,
}

impl<'b> History<'b> {
    pub fn of(book: &'b Book, entry: &'b Entry) -> History<'b> {
        History { book, entry, versions: versions(&book.log(), &entry.id) }
    }

    /// The version that the chapter still is.
    fn standing(&self) -> Option<usize> {
        let state = &self.entry.state;
        let is_it = |version: &Version| version.last.is_state() && version.last.hash == state.hash;
        self.versions.iter().rposition(is_it).filter(|_| !state.is_gone())
    }

    /// `None` for text that Inkline did not write.
    pub fn writer(&self) -> Option<Actor> {
        self.versions[self.standing()?].first.writer.actor()
    }

    /// The id of the latest earlier version that has this hash.
    pub fn id_with(&self, hash: &str) -> Option<String> {
        self.versions
            .iter()
            .rposition(|version| version.replaced.is_some() && version.last.hash.to_string() == hash)
            .map(id_of)
    }

    pub fn earlier_count(&self) -> usize {
        self.versions.len() - usize::from(self.standing().is_some())
    }

    /// Newest first, without the version that the chapter still is.
    pub fn earlier(&self, skipped: usize, most: usize) -> Vec<Revision> {
        let standing = self.standing();
        let mut log = self.book.log();
        let earlier = self.versions.iter().enumerate().rev().filter(|(at, _)| Some(*at) != standing);
        let revision = |(at, Version { first, last, replaced }): (usize, &Version)| {
            let mut summary =
                |step: &Step| log.change(step.line).map(|change| change.summary.clone()).unwrap_or_default();
            let note = match replaced {
                _ if !last.is_state() => summary(last),
                Some(next) if !next.is_sighting() || next.written_ago.is_none() => {
                    format!("{}之前", summary(next))
                }
                None if last.is_gone => "离开这本书之前".to_owned(),
                _ => "被别处的改动替换之前".to_owned(),
            };
            Revision {
                id: id_of(at),
                hash: last.hash.to_string(),
                kept_at: disk::timestamp(disk::from_millis(replaced.map_or(last.at, |next| next.at))),
                by: first.writer.actor(),
                word_count: last.chars as usize,
                note,
            }
        };
        earlier.skip(skipped).take(most).map(revision).collect()
    }

    pub fn read(&self, id: &str) -> Result<(ChapterText, Provenance)> {
        let file = &self.entry.state.file;
        let at = id.trim_start_matches('r').parse::<usize>().ok().and_then(|nth| nth.checked_sub(1));
        let Some(version) = at.and_then(|at| self.versions.get(at)) else {
            fail!(NotFound => Remedy::ListHistory, "{file} 没有版本 {id}。");
        };
        let mut log = self.book.log();
        let text = chapter_text::decode(file, log.versions.read(version.last.hash)?)?;
        let authorship =
            log.state(&version.last).filter(|_| version.last.is_state()).map(|state| state.authorship);
        Ok((text, Provenance { authorship, writer: Some(version.first.writer), role: Role::New }))
    }

    /// The latest version that passes `test`, and when it was saved.
    pub fn latest(&self, test: impl Fn(&ChapterText) -> bool) -> Option<(ChapterText, String)> {
        let read = |(at, version): (usize, &Version)| {
            let (text, _) =
                self.read(&id_of(at)).ok().filter(|(text, _)| version.last.is_state() && test(text))?;
            Some((text, disk::timestamp(disk::from_millis(version.last.at))))
        };
        self.versions.iter().enumerate().rev().find_map(read)
    }

    /// Whether the author was typing this just now, and loses little by going on to `next_chars`.
    pub fn is_in_a_sitting(&self, next_chars: usize) -> bool {
        let Some(Version { first, last, .. }) = self.standing().map(|at| self.versions[at]) else {
            return false;
        };
        let log = self.book.log();
        let was_typed = first.by == Maker::Author
            && first.writer == Maker::Author
            && log.index.lines[first.line as usize].purpose == Purpose::Edit;
        let now = disk::millis(std::time::SystemTime::now());
        was_typed && now - first.at < SITTING_MS && last.chars as usize <= next_chars + SLIGHT_LOSS_CHARS
    }
}

fn id_of(at: usize) -> String {
    format!("r{}", at + 1)
}

fn versions(log: &Log, id: &str) -> Vec<Version> {
    let trail = log.index.trail(CHAPTER, id);
    let has_own = trail.iter().any(Step::is_own_state);
    let mut versions: Vec<Version> = Vec::new();
    let mut previous: Option<&Step> = None;

    let mut standing: Option<usize> = None;
    for step in trail.iter().filter(|step| (step.echo.is_none() || !has_own) && !step.hash.is_none()) {
        // Two machines that each migrated the book both have its past.
        if previous.replace(step).is_some_and(|previous| previous.at == step.at && previous.hash == step.hash)
        {
            continue;
        }
        let current = standing.map(|at| &mut versions[at]).filter(|_| step.is_state());
        match current {
            Some(version) if step.role == Role::Continued && carries_on(&version.last, step) => {
                version.last = *step
            }
            current => {
                if let Some(version) = current {
                    version.replaced = Some(*step);
                }
                if step.is_state() {
                    standing = Some(versions.len());
                }
                versions.push(Version { first: *step, last: *step, replaced: None });
            }
        }
    }
    versions
}

/// Another device's step may have come between, and its text must not be hidden.
fn carries_on(last: &Step, step: &Step) -> bool {
    last.body == step.body || last.device == step.device && last.by == step.by
}
