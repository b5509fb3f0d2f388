//! A book's changes, the newest first.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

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

#[derive(Serialize, TS)]
pub struct ChangePage {
    pub total: usize,
    pub changes: Vec<ChangeRow>,
}

pub fn list(book: &Book, filter: &Filter, skipped: usize, most: usize) -> Result<ChangePage> {
    let chapter =
        filter.chapter.as_ref().map(|reference| versions::entry_meant(book, reference)).transpose()?;
    let mut log = book.log();
    let mut lines = match chapter {
        Some(entry) => {
            let own = log.index.trail(CHAPTER, &entry.id).iter().filter(|step| step.echo.is_none());
            own.rev().map(|step| step.line).collect()
        }
        None => newest_first(&log),
    };
    lines.retain(|&line| filter.by.is_none_or(|by| log.index.lines[line as usize].by == by));
    // Two machines that each migrated the book both have its past.
    lines.dedup_by_key(|line| {
        let place = log.index.lines[*line as usize];
        (place.at, Some(place.device).filter(|_| place.purpose != Purpose::Beginning))
    });
    let undone = undone(&log);
    let mut changes = Vec::new();
    for &line in lines.iter().skip(skipped).take(most) {
        changes.push(row(&mut log, line, &undone)?);
    }
    Ok(ChangePage { total: lines.len(), changes })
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

pub(super) fn line_of(book: &Book, log: &Log, id: &str) -> Result<u32> {
    match log.line_of(id) {
        Some(line) => Ok(line),
        None => fail!(NotFound => Remedy::ListChanges, "《{}》没有这条改动。", book.name),
    }
}
