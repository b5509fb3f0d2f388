//! A book's changes, the newest first.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::typing;
use crate::log::change::Purpose;
use crate::log::index::CHAPTER;
use crate::log::maker::Maker;
use crate::log::reader::Log;
use crate::ops::versions;
use crate::{Book, Remedy, Result, disk, fail};

#[derive(Default, Deserialize, TS)]
#[ts(rename = "ChangeFilter")]
pub struct Filter {
    /// Any reference to a chapter.
    pub chapter: Option<String>,
    pub by: Option<Maker>,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct ChangeRow {
    pub id: String,
    pub by: Maker,
    pub at: String,
    pub summary: String,
    /// The name that a model's client gave.
    pub client: Option<String>,
    /// It has been taken back whole.
    pub undone: bool,
}

pub struct ChangeList {
    pub total: usize,
    pub changes: Vec<ChangeRow>,
}

pub fn list(book: &Book, filter: &Filter, skipped: usize, most: usize) -> Result<ChangeList> {
    let lines = lines(book, filter)?;
    let mut log = book.log();
    let undone = undone(&log);
    let mut changes = Vec::new();
    for &line in lines.iter().skip(skipped).take(most) {
        changes.push(row(&mut log, line, &undone)?);
    }
    Ok(ChangeList { total: lines.len(), changes })
}

pub(super) fn lines(book: &Book, filter: &Filter) -> Result<Vec<u32>> {
    let chapter =
        filter.chapter.as_ref().map(|reference| versions::entry_meant(book, reference)).transpose()?;
    let log = book.log();
    let mut lines = match chapter {
        Some(entry) => {
            let own = log.index.trail(CHAPTER, &entry.id).iter().filter(|step| step.echo.is_none());
            own.rev().map(|step| step.line).collect()
        }
        None => newest_first(&log),
    };
    let carried_on = typing::carried_on(&log);
    lines.retain(|line| !carried_on.contains(line));
    lines.retain(|&line| filter.by.is_none_or(|by| log.index.lines[line as usize].by == by));
    // Two machines that each migrated the book both have its past.
    lines.dedup_by_key(|line| {
        let place = log.index.lines[*line as usize];
        (place.at, Some(place.device).filter(|_| place.purpose != Purpose::Beginning))
    });
    Ok(lines)
}

pub(super) fn row(log: &mut Log, line: u32, undone: &HashSet<i64>) -> Result<ChangeRow> {
    let change = log.change(line)?;
    Ok(ChangeRow {
        id: log.id_of(line),
        by: change.by,
        at: disk::timestamp(disk::from_millis(change.at)),
        summary: change.summary.clone(),
        client: change.client.clone(),
        undone: undone.contains(&change.at),
    })
}

/// Without those that only echo another device's.
pub(super) fn newest_first(log: &Log) -> Vec<u32> {
    let all = &log.index.lines;
    let mut lines: Vec<u32> =
        (0..all.len() as u32).filter(|&line| all[line as usize].own_items > 0).collect();
    lines.sort_by_key(|&line| all[line as usize].at);
    lines.reverse();
    lines
}

/// The times of the changes that stand taken back. An undo may itself have been.
pub(super) fn undone(log: &Log) -> HashSet<i64> {
    let mut undos: Vec<(i64, i64)> =
        log.index.lines.iter().filter_map(|line| Some((line.at, line.undoes?))).collect();
    undos.sort_unstable();
    let mut undone = HashSet::new();
    for (at, target) in undos.into_iter().rev() {
        if !undone.contains(&at) {
            undone.insert(target);
        }
    }
    undone
}

/// The numbers of the hunks that stand taken back by themselves, of the change made `at`.
pub(super) fn undone_hunks(log: &mut Log, at: i64) -> HashSet<usize> {
    let undone = undone(log);
    let mut hunks = HashSet::new();
    for line in 0..log.index.lines.len() {
        let place = log.index.lines[line];
        let is_partial = place.purpose == Purpose::Undo && place.undoes.is_none();
        if is_partial
            && place.at > at
            && !undone.contains(&place.at)
            && let Ok(undo) = log.change(line as u32)
            && let Some(part) = undo.undoes_part.as_ref().filter(|part| part.at == at)
        {
            hunks.extend(&part.hunks);
        }
    }
    hunks
}

pub(super) fn line_of(book: &Book, log: &Log, id: &str) -> Result<u32> {
    match log.line_of(id) {
        Some(line) => Ok(line),
        None => fail!(NotFound => Remedy::ListChanges, "《{}》没有这条改动。", book.name),
    }
}
