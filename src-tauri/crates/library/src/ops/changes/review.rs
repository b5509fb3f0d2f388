//! Changes as the author looks them over in the panel: with the changed characters marked, and what is decided.

use inkline_prose::text::clip;
use serde::Serialize;
use ts_rs::TS;

use super::list::{self, ChangeRow, Filter};
use super::parts::{self, Part};
use super::seen::Seen;
use super::{typing, undo};
use crate::log::change::{Change, Edit, Role};
use crate::log::hunks::{self, Stretch};
use crate::log::reader::Log;
use crate::ops::versions;
use crate::{Book, Result};

/// So much of its paragraph is shown on each side of a passage.
const CONTEXT_CHARS: usize = 30;

#[derive(Serialize, TS)]
pub struct ChangePage {
    pub total: usize,
    /// How many of them wait for the author.
    pub unseen: usize,
    /// The id of the first on the first page.
    pub newest: Option<String>,
    pub changes: Vec<ListedChange>,
}

#[derive(Serialize, TS)]
pub struct ListedChange {
    #[serde(flatten)]
    pub change: ChangeRow,
    pub unseen: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct MarkedChange {
    #[serde(flatten)]
    pub listed: ListedChange,
    pub can_undo: bool,
    /// The whole of a text that was only kept, and never was in the book.
    pub draft: Option<String>,
    /// How many hunks there are to show, and how many more are outside the chapter asked for.
    pub total: usize,
    pub outside: usize,
    pub hunks: Vec<MarkedHunk>,
}

#[derive(Serialize, TS)]
pub struct MarkedHunk {
    pub n: usize,
    pub subject: String,
    /// The id of the chapter that it is in, while the book has that.
    pub chapter: Option<String>,
    pub stretches: Vec<Stretch>,
    pub decision: Option<Decision>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    Kept,
    Undone,
}

pub fn page(
    book: &Book,
    filter: &Filter,
    only_unseen: bool,
    skipped: usize,
    most: usize,
) -> Result<ChangePage> {
    let mut lines = list::lines(book, filter)?;
    let seen = Seen::of(book);
    let log = &mut *book.log();
    let unseen = seen.unseen(log);
    let undone = list::undone(log);
    lines.retain(|line| !only_unseen || unseen.contains(line));
    let mut changes = Vec::new();
    for &line in lines.iter().skip(skipped).take(most) {
        changes.push(ListedChange { change: list::row(log, line, &undone)?, unseen: unseen.contains(&line) });
    }
    Ok(ChangePage {
        total: lines.len(),
        unseen: lines.iter().filter(|line| unseen.contains(line)).count(),
        newest: lines.first().map(|&line| log.id_of(line)),
        changes,
    })
}

/// With `chapter`, only the hunks that bear on it.
pub fn show(
    book: &Book,
    id: &str,
    chapter: Option<&str>,
    skipped: usize,
    most: usize,
) -> Result<MarkedChange> {
    let only = chapter.map(|reference| versions::entry_meant(book, reference)).transpose()?;
    let seen = Seen::of(book);
    let mut log = book.log();
    let line = list::line_of(book, &log, id)?;
    let change = typing::whole_change(&mut log, line)?;
    let undone = list::undone(&log);
    let row = list::row(&mut log, line, &undone)?;
    let undone_hunks = list::undone_hunks(&mut log, change.at);
    let all = parts::parts_of(book, &change, &mut log);
    let is_wanted = |part: &Part| {
        *part == Part::Everything || only.is_none_or(|entry| chapter_of(&change, part) == Some(&entry.id))
    };
    let wanted: Vec<(usize, &Part)> = (1..).zip(all.iter()).filter(|(_, part)| is_wanted(part)).collect();
    let mut hunks = Vec::new();
    for &(n, part) in wanted.iter().skip(skipped).take(most) {
        let (subject, stretches) = compare(book, &mut log, &change, part);
        let decision = if row.undone || undone_hunks.contains(&n) {
            Some(Decision::Undone)
        } else if seen.has_hunk(&log, line, n) {
            Some(Decision::Kept)
        } else {
            None
        };
        let chapter = chapter_of(&change, part).filter(|id| book.toc.chapter(id).is_some()).cloned();
        hunks.push(MarkedHunk { n, subject, chapter, stretches, decision });
    }
    let listed = ListedChange { change: row, unseen: seen.unseen(&log).contains(&line) };
    let draft = draft_in(&change, &mut log)?;
    drop(log);
    let can_undo = undo::require_undoable(book, &change).is_ok();
    Ok(MarkedChange {
        listed,
        can_undo,
        draft,
        total: wanted.len(),
        outside: all.len() - wanted.len(),
        hunks,
    })
}

fn chapter_of<'c>(change: &'c Change, part: &Part) -> Option<&'c String> {
    let (Part::Item(nth) | Part::Passage(nth, _) | Part::Field(nth, _)) = part else { return None };
    let Edit::Chapter(edit) = &change.items[*nth] else { return None };
    Some(&edit.id)
}

fn draft_in(change: &Change, log: &mut Log) -> Result<Option<String>> {
    let hash = match &change.items[..] {
        [Edit::Chapter(edit)] if edit.role == Role::Aside => Some(edit.after.hash),
        [Edit::File(edit)] if edit.aside => edit.after.map(|state| state.hash),
        _ => None,
    };
    hash.map(|hash| parts::version(hash, log)).transpose()
}

/// What a part is in, and how it changed.
fn compare(book: &Book, log: &mut Log, change: &Change, part: &Part) -> (String, Vec<Stretch>) {
    let (subject, [before, after]) = parts::describe(book, log, change, part);
    let (lead, trail) = match part {
        Part::Everything => return (subject, hunks::as_replaced(&before, &after)),
        Part::Passage(nth, hunk) => {
            let text = text_after(&change.items[*nth], log).unwrap_or_default();
            surroundings(&text, hunk)
        }
        _ => Default::default(),
    };
    let mut stretches = vec![Stretch { kind: "same", text: lead }];
    stretches.extend(hunks::for_reading(&before, &after));
    stretches.push(Stretch { kind: "same", text: trail });
    stretches.retain(|stretch| !stretch.text.is_empty());
    (subject, stretches)
}

fn text_after(edit: &Edit, log: &mut Log) -> Option<String> {
    let [_, after] = edit.hashes()?;
    parts::version(after, log).ok()
}

/// What stands before and after a passage in its paragraph.
fn surroundings(text: &str, hunk: &hunks::Hunk) -> (String, String) {
    let lead = text.get(..hunk.after.start).and_then(|lead| lead.rsplit('\n').next()).unwrap_or_default();
    let trail = text.get(hunk.after.end..).and_then(|trail| trail.split('\n').next()).unwrap_or_default();
    let lead = match lead.char_indices().nth_back(CONTEXT_CHARS) {
        Some((at, _)) => format!("…{}", &lead[at..]),
        None => lead.to_owned(),
    };
    (lead, clip(trail, CONTEXT_CHARS))
}
