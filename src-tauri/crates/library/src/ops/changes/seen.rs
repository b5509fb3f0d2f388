//! Which changes the author has looked over on this computer. It is kept with the settings, not in the library.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::list::{self, Filter};
use super::{parts, typing};
use crate::disk::hash::Hash;
use crate::disk::json;
use crate::log::change::Purpose;
use crate::log::maker::Maker;
use crate::log::reader::Log;
use crate::{Book, Result};

const FOLDER: &str = "seen";

/// By the device that made them, since another's changes may arrive late.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Seen(BTreeMap<String, OfDevice>);

/// A change is named by its time.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct OfDevice {
    /// All up to this one.
    through: i64,
    later: BTreeSet<i64>,
    /// The hunks of those that are seen only in part.
    hunks: BTreeMap<i64, BTreeSet<usize>>,
}

pub fn unseen_count(book: &Book) -> usize {
    let seen = Seen::of(book);
    seen.unseen(&book.log()).len()
}

/// With no `hunks`, all of the change.
pub fn keep(book: &Book, id: &str, hunks: &[usize]) -> Result<()> {
    let (line, count, undone) = {
        let log = &mut *book.log();
        let line = list::line_of(book, log, id)?;
        let change = typing::whole_change(log, line)?;
        (line, parts::parts_of(book, &change, log).len(), list::undone_hunks(log, change.at))
    };
    update(book, |seen, log| {
        let (own, at) = seen.of_line_mut(log, line);
        let kept = own.hunks.entry(at).or_default();
        kept.extend(hunks);
        if hunks.is_empty() || (1..=count).all(|n| kept.contains(&n) || undone.contains(&n)) {
            own.later.insert(at);
        }
    })
}

/// `newest` is the latest that the author was shown: what has come since stays unseen.
pub fn keep_all(book: &Book, filter: &Filter, newest: &str) -> Result<()> {
    let lines = list::lines(book, filter)?;
    let newest = list::line_of(book, &book.log(), newest)?;
    update(book, |seen, log| {
        for line in lines {
            let (own, at) = seen.of_line_mut(log, line);
            if at <= log.index.lines[newest as usize].at {
                own.later.insert(at);
            }
        }
    })
}

fn update(book: &Book, change: impl FnOnce(&mut Seen, &Log)) -> Result<()> {
    let writer = book.library.home.writer()?;
    let mut seen = Seen::of(book);
    let log = book.log();
    change(&mut seen, &log);
    seen.shorten(&log);
    drop(log);
    writer.replace_json(&path(book), &seen)
}

/// By its id, a book keeps it through a change of name.
fn path(book: &Book) -> PathBuf {
    let name = Hash::of(format!("{} {}", book.library.root.display(), book.toc.book_id()));
    book.library.home.folder().join(FOLDER).join(format!("{name}.json"))
}

impl Seen {
    /// Losing it only shows changes as unseen again.
    pub fn of(book: &Book) -> Seen {
        json::read(&path(book)).ok().flatten().unwrap_or_default()
    }

    /// The lines that wait for the author. Their own never do, nor those that were taken back.
    pub fn unseen(&self, log: &Log) -> HashSet<u32> {
        let undone = list::undone(log);
        let mut unseen = HashSet::new();
        for (line, place) in (0..).zip(&log.index.lines) {
            let is_news = place.by != Maker::Author && place.purpose != Purpose::Beginning;
            if is_news && place.own_items > 0 && !undone.contains(&place.at) && !self.has(log, line) {
                unseen.insert(line);
            }
        }
        unseen
    }

    pub fn has_hunk(&self, log: &Log, line: u32, n: usize) -> bool {
        let (device, at) = name_of(log, line);
        let hunks = self.0.get(device).and_then(|own| own.hunks.get(&at));
        self.has(log, line) || hunks.is_some_and(|hunks| hunks.contains(&n))
    }

    fn has(&self, log: &Log, line: u32) -> bool {
        let (device, at) = name_of(log, line);
        self.0.get(device).is_some_and(|own| at <= own.through || own.later.contains(&at))
    }

    fn of_line_mut(&mut self, log: &Log, line: u32) -> (&mut OfDevice, i64) {
        let (device, at) = name_of(log, line);
        (self.0.entry(device.to_owned()).or_default(), at)
    }

    /// Moves each `through` up to the first change that waits, so that the file does not grow with the log.
    fn shorten(&mut self, log: &Log) {
        let unseen = self.unseen(log);
        for (device, own) in &mut self.0 {
            let waiting = unseen.iter().map(|&line| name_of(log, line)).filter(|(of, _)| of == device);
            let first_waiting = waiting.map(|(_, at)| at).min().unwrap_or(i64::MAX);
            own.through = own.later.range(..first_waiting).fold(own.through, |through, &at| through.max(at));
            own.later.retain(|&at| at > own.through);
            own.hunks.retain(|at, _| *at > own.through && !own.later.contains(at));
        }
    }
}

fn name_of(log: &Log, line: u32) -> (&str, i64) {
    let place = &log.index.lines[line as usize];
    (&log.index.devices[usize::from(place.device)].id, place.at)
}
