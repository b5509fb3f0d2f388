//! The editor saves at every pause. People read a run of those saves as one change, named by its last.

use std::collections::HashSet;
use std::sync::Arc;

use crate::Result;
use crate::log::change::{Change, Edit, Purpose, Role};
use crate::log::index::{CHAPTER, Step};
use crate::log::maker::Maker;
use crate::log::reader::Log;

const LONGEST_PAUSE_MS: i64 = 120_000;

/// The lines that a later save carries on.
pub(super) fn carried_on(log: &Log) -> HashSet<u32> {
    let mut lines = HashSet::new();
    for (_, trail) in log.index.trails(CHAPTER) {
        let later = (1..trail.len()).filter(|&at| carries_on(log, trail, at));
        lines.extend(later.map(|at| trail[at - 1].line));
    }
    lines
}

/// The change on that line, from the start of its run.
pub(super) fn whole_change(log: &mut Log, line: u32) -> Result<Arc<Change>> {
    let change = log.change(line)?;
    let [Edit::Chapter(last)] = &change.items[..] else { return Ok(change) };
    let trail = log.index.trail(CHAPTER, &last.id);
    let Some(end) = trail.iter().rposition(|step| step.line == line) else { return Ok(change) };
    let mut start = end;
    while carries_on(log, trail, start) {
        start -= 1;
    }
    if start == end {
        return Ok(change);
    }
    let first = trail[start];
    let Edit::Chapter(mut whole) = log.edit(&first)? else { return Ok(change) };
    whole.after = last.after.clone();
    Ok(Arc::new(Change { items: vec![Edit::Chapter(whole)], ..Change::clone(&change) }))
}

/// Whether the step at `at` goes on with the typing of the one before it.
fn carries_on(log: &Log, trail: &[Step], at: usize) -> bool {
    let [.., previous, step] = &trail[..=at] else { return false };
    let is_saved = step.role == Role::Continued && is_typed(log, trail, at) && is_typed(log, trail, at - 1);
    step.device == previous.device && (is_saved || extends_draft(previous, step))
}

/// Typing that cannot be saved is set aside at every pause.
fn extends_draft(previous: &Step, step: &Step) -> bool {
    let are_drafts = [previous, step].iter().all(|step| step.role == Role::Aside && step.by == Maker::Author);
    are_drafts && step.chars >= previous.chars && step.at - previous.at < LONGEST_PAUSE_MS
}

/// Making a chapter, bringing it back and marking it are changes of their own.
fn is_typed(log: &Log, trail: &[Step], at: usize) -> bool {
    let [.., previous, step] = &trail[..=at] else { return false };
    let line = &log.index.lines[step.line as usize];
    let is_authors_edit = line.by == Maker::Author && line.purpose == Purpose::Edit && line.own_items == 1;
    is_authors_edit && step.is_state() && !previous.is_gone && previous.hash != step.hash
}
