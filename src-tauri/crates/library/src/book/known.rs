//! What is known of a book's chapters before its folder is looked at: `contents.json`, and the log since.
//!
//! Either may be ahead of the other, or be lost. The file need not be rewritten for what a call merely sees.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::contents::{self, Contents, Entry, MARKS, Marks};
use crate::disk::hash::Hash;
use crate::log::authorship::Authorship;
use crate::log::change::Edit;
use crate::log::index::{CHAPTER, Seen, Step};
use crate::log::reader::Log;
use crate::log::state::{ChapterState, Departure, Leaving};
use crate::records::row_file::OWN_FIELDS;
use crate::{Object, Result};

#[derive(Clone, Default)]
pub struct Known {
    pub entries: Vec<Arc<Entry>>,
    /// The book's own.
    pub fields: Object,
    /// Marks that were changed in the file, and have yet to be logged.
    pub unlogged: Vec<Edit>,
}

impl Known {
    pub fn of(stored: Option<&Contents>, log: &mut Log) -> Result<Known> {
        let mut entries: Vec<Entry> = stored.iter().flat_map(|stored| stored.all()).cloned().collect();
        let mut ids = HashSet::new();
        entries.retain(|entry| ids.insert(entry.id.clone()));
        let stored_fields = stored.map(|stored| stored.fields.clone()).unwrap_or_default();
        let mut marks = contents::marks_as_rows(entries.iter(), &stored_fields);
        log.replay(MARKS, &mut marks, stored.map(|stored| &stored.seen))?;
        let unlogged = if stored.is_some() { log.unlogged(MARKS, &marks)? } else { Vec::new() };

        let only_logged = log.index.trails(CHAPTER).map(|(id, _)| id).filter(|id| !ids.contains(*id));
        let mut only_logged: Vec<&str> = only_logged.collect();
        only_logged.sort_unstable();
        entries.extend(only_logged.into_iter().map(|id| Entry { id: id.to_owned(), ..Entry::default() }));
        let nothing = Seen::new();
        let seen = stored.map_or(&nothing, |stored| &stored.seen);
        // In the log's order, so that a change of many chapters is parsed once.
        let mut behind: Vec<(u32, &mut Entry)> = Vec::new();
        for entry in &mut entries {
            entry.marks = Marks::of_row(marks.get(&entry.id));
            let latest = log.index.trail(CHAPTER, &entry.id).iter().rfind(|step| step.is_state());
            let is_behind = |step: &&Step| {
                step.echo.is_some() || !log.index.has_seen(seen, step) || entry.state.file.is_empty()
            };
            if let Some(latest) = latest.filter(is_behind) {
                behind.push((latest.line, entry));
            }
        }
        behind.sort_by_key(|(line, _)| *line);
        behind.into_iter().for_each(|(_, entry)| catch_up(entry, seen, log));
        entries.retain(|entry| !entry.state.file.is_empty());
        let fields =
            marks.get(OWN_FIELDS).and_then(|fields| fields.as_object()).cloned().unwrap_or(stored_fields);
        Ok(Known { entries: entries.into_iter().map(Arc::new).collect(), fields, unlogged })
    }
}

/// Its file and text are what was last seen. The rest is what the device that made the change said.
fn catch_up(entry: &mut Entry, seen: &Seen, log: &mut Log) {
    let trail = log.index.trail(CHAPTER, &entry.id);
    let Some(latest) = trail.iter().rfind(|step| step.is_state()).copied() else { return };
    let own = trail.iter().rfind(|step| step.is_own_state()).copied();
    let has_unseen_writing = trail.iter().any(|step| step.is_write() && !log.index.has_seen(seen, step));
    let Some(mut state) = log.state(&latest) else { return };
    if latest.echo.is_some()
        && let Some(own) = own.and_then(|own| log.state(&own))
    {
        state.ordinal = own.ordinal;
        state.left = state.left.map(|seen| better_told(own.left, seen));
        state.authorship = authorship_of(&entry.id, state.body, log).unwrap_or(state.authorship);
    } else if state.hash == entry.state.hash && !has_unseen_writing {
        state.authorship = entry.state.authorship.clone();
    }
    if state.is_gone()
        && let Some(told) = told_departure(&entry.id, log)
    {
        state.left = Some(told);
    }
    entry.state = state;
}

/// That a file vanished says least about how its chapter left.
fn better_told(own: Option<Box<Departure>>, seen: Box<Departure>) -> Box<Departure> {
    own.filter(|own| own.how != Leaving::Vanished || seen.how == Leaving::Vanished).unwrap_or(seen)
}

/// How a chapter left, by the word of the device that made it leave. Another sees only that its file has gone.
pub fn told_departure(id: &str, log: &mut Log) -> Option<Box<Departure>> {
    let trail = log.index.trail(CHAPTER, id);
    let made = *log.index.last_write(id).filter(|step| step.is_gone)?;
    let came_back = |step: &Step| {
        step.at > made.at && step.device == made.device && step.is_unborrowed_state() && !step.is_gone
    };
    if trail.iter().any(came_back) {
        return None;
    }
    log.state(&made)?.left
}

/// Who wrote a text that the chapter has had before.
pub fn authorship_of(id: &str, body: Hash, log: &mut Log) -> Option<Authorship> {
    let step = *log.index.trail(CHAPTER, id).iter().rfind(|step| step.echo.is_none() && step.body == body)?;
    Some(log.state(&step)?.authorship)
}

/// The text that is the chapter's own: not another's that it has only been seen with, and not an empty one.
/// Returns its body's hash and its version's.
pub fn own_text(id: &str, state: &ChapterState, log: &Log) -> Option<(Hash, Hash)> {
    let trail = log.index.trail(CHAPTER, id);
    let is_logged = trail.iter().rev().any(|step| step.body == state.body);
    if !is_logged && !state.body.is_none() {
        return Some((state.body, state.hash));
    }
    // Only another program empties a file on the way to writing it.
    let is_emptying = |step: &Step| step.is_write() && step.body.is_none();
    let since = &trail[trail.iter().rposition(is_emptying).unwrap_or(0)..];
    let own = since.iter().rfind(|step| step.is_unborrowed_state() && !step.body.is_none())?;
    Some((own.body, own.hash))
}

/// Each device's last word on a chapter, where that is an empty file and no write or new text came after it.
pub fn names_while_empty(id: &str, log: &mut Log) -> Vec<(String, i64)> {
    let trail = log.index.trail(CHAPTER, id);
    let mut bodies = HashSet::from([Hash::NONE]);
    let mut last_words = HashMap::new();
    for step in trail.iter().filter(|step| step.is_state()) {
        let has_new_text = step.is_unborrowed_state() && bodies.insert(step.body);
        if has_new_text || step.is_write() {
            last_words.clear();
        }
        last_words.insert(step.device, *step);
    }
    last_words.retain(|_, step| !step.is_gone && step.body.is_none());
    last_words.values().filter_map(|step| Some((log.state(step)?.file, step.at))).collect()
}
