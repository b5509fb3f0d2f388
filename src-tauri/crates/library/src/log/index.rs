//! What every device's log says, item by item, without the bulk. It is cached, and only ever grows by the tail.
//!
//! A device also logs what it merely sees. While another's files are still arriving, that may be the other's
//! own work, or a text under the wrong chapter's name. Such steps are echoes, and never outrank their source.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::change::{Change, Edit, Purpose, Role};
use super::maker::Maker;
use crate::Object;
use crate::disk::hash::Hash;

pub const CHAPTER: &str = "chapter";
pub const FILE: &str = "file";

/// For each device, the time of its last change that a stored file takes in.
pub type Seen = BTreeMap<String, i64>;

#[derive(Default, Serialize, Deserialize)]
pub struct Index {
    pub devices: Vec<Device>,
    /// In the order in which they were read.
    pub lines: Vec<Line>,
    kinds: foldhash::HashMap<String, Trails>,
}

/// One log file, as far as it has been read.
#[derive(Default, Serialize, Deserialize)]
pub struct Device {
    pub id: String,
    pub length: u64,
    /// Of its last bytes, which shows that it has only been added to.
    pub ending: Hash,
    pub latest: i64,
    pub damaged_lines: usize,
}

/// One change.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Line {
    pub device: u16,
    pub offset: u64,
    pub length: u32,
    pub at: i64,
    pub by: Maker,
    pub purpose: Purpose,
    pub undoes: Option<i64>,
    /// How many of its items are no echo.
    pub own_items: u32,
}

#[derive(Default, Serialize, Deserialize)]
struct Trails {
    steps: u64,
    /// Each item's steps, oldest first.
    by_key: foldhash::HashMap<String, Vec<Step>>,
}

/// One item in one change.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Step {
    /// Among the index's lines, and then among that change's items.
    pub line: u32,
    pub nth: u32,
    pub at: i64,
    pub device: u16,
    pub by: Maker,
    pub writer: Maker,
    /// Of what the item then was.
    pub hash: Hash,
    pub body: Hash,
    pub chars: u32,
    /// Those of them that a model wrote.
    pub models_chars: u32,
    pub is_gone: bool,
    pub role: Role,
    /// How long before `at` it was written. `None` for what was only brought in.
    pub written_ago: Option<i64>,
    pub echo: Option<Echo>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Echo {
    /// Another device had this version of the item first.
    Repeated,
    /// Another chapter had this text first.
    Borrowed,
}

impl Step {
    pub fn is_sighting(&self) -> bool {
        self.by == Maker::Elsewhere
    }

    /// It says what the item was, as a draft that was set aside does not.
    pub fn is_state(&self) -> bool {
        self.role != Role::Aside
    }

    pub fn is_write(&self) -> bool {
        self.is_state() && !self.is_sighting()
    }

    pub fn is_unborrowed_state(&self) -> bool {
        self.is_state() && self.echo != Some(Echo::Borrowed)
    }

    pub fn is_own_state(&self) -> bool {
        self.is_state() && self.echo.is_none()
    }
}

pub fn row_hash(row: Option<&Object>) -> Hash {
    row.map_or(Hash::NONE, |row| Hash::of(serde_json::to_vec(row).unwrap_or_default()))
}

impl Index {
    pub fn trail(&self, kind: &str, key: &str) -> &[Step] {
        self.kinds.get(kind).and_then(|trails| trails.by_key.get(key)).map_or(&[], Vec::as_slice)
    }

    pub fn trails(&self, kind: &str) -> impl Iterator<Item = (&str, &[Step])> + use<'_> {
        let by_key = self.kinds.get(kind).into_iter().flat_map(|trails| &trails.by_key);
        by_key.map(|(key, steps)| (key.as_str(), steps.as_slice()))
    }

    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.kinds.keys().map(String::as_str)
    }

    /// It grows whenever an item of that kind gains a step.
    pub fn step_count(&self, kind: &str) -> u64 {
        self.kinds.get(kind).map_or(0, |trails| trails.steps)
    }

    pub fn has_seen(&self, seen: &Seen, step: &Step) -> bool {
        seen.get(&self.devices[usize::from(step.device)].id).is_some_and(|&at| step.at <= at)
    }

    /// What Inkline itself last made of a chapter.
    pub fn last_write(&self, id: &str) -> Option<&Step> {
        self.trail(CHAPTER, id).iter().rfind(|step| step.is_write())
    }

    /// The chapter that had this text first.
    pub fn first_holder(&self, body: Hash) -> Option<&str> {
        let holders = self
            .trails(CHAPTER)
            .filter_map(|(id, trail)| Some((trail.iter().find(|step| step.body == body)?.at, id)));
        holders.min().map(|(_, id)| id)
    }

    /// Adds a change that was read at `offset`. Call [`Index::mark_echoes`] after the last.
    pub fn add(&mut self, change: &Change, device: u16, offset: u64, length: u32) {
        let Change { at, by, purpose, undoes, .. } = *change;
        let line = self.lines.len() as u32;
        let own_items = change.items.len() as u32;
        self.lines.push(Line { device, offset, length, at, by, purpose, undoes, own_items });
        let latest = &mut self.devices[usize::from(device)].latest;
        *latest = at.max(*latest);
        for (nth, edit) in (0..).zip(&change.items) {
            let mut step = Step {
                line,
                nth,
                at,
                device,
                by,
                writer: by,
                hash: Hash::NONE,
                body: Hash::NONE,
                chars: 0,
                models_chars: 0,
                is_gone: false,
                role: Role::New,
                written_ago: None,
                echo: None,
            };
            let (kind, key) = describe(edit, purpose, &mut step);
            let trails = self.kinds.entry(kind.to_owned()).or_default();
            trails.steps += 1;
            let trail = trails.by_key.entry(key.to_owned()).or_default();
            trail.insert(trail.partition_point(|earlier| earlier.at <= at), step);
        }
    }

    /// Judges anew the steps that the lines from `first_line` on bear on.
    pub fn mark_echoes(&mut self, first_line: usize) {
        let new_lines = &self.lines[first_line..];
        let latest_before = self.lines[..first_line].iter().rev().take(1).map(|line| line.at).max();
        // A write in Inkline is no echo, and makes none of what came before it.
        let is_plain = |line: &Line| {
            line.by != Maker::Elsewhere && self.devices.len() == 1 && Some(line.at) > latest_before
        };
        if new_lines.iter().all(is_plain) {
            return;
        }
        let is_new = |step: &Step| step.line as usize >= first_line;
        let first_times = self.first_times_of_bodies(is_new);
        for trail in self.kinds.values_mut().flat_map(|trails| trails.by_key.values_mut()) {
            let has_new = trail.iter().any(is_new);
            if !has_new && !trail.iter().any(|step| first_times.get(step.body).is_some()) {
                continue;
            }
            for (at, echo) in echoes(trail, &first_times).into_iter().enumerate() {
                let step = &mut trail[at];
                let own_items = &mut self.lines[step.line as usize].own_items;
                *own_items = *own_items + u32::from(echo.is_none()) - u32::from(step.echo.is_none());
                step.echo = echo;
            }
        }
    }

    /// When any chapter first had each of the bodies that the new steps have.
    fn first_times_of_bodies(&self, is_new: impl Fn(&Step) -> bool) -> FirstTimes {
        let steps = || self.trails(CHAPTER).flat_map(|(_, trail)| trail).filter(|step| !step.body.is_none());
        let mut times =
            FirstTimes(steps().filter(|step| is_new(step)).map(|step| (step.body, step.at)).collect());
        times.0.sort_unstable();
        times.0.dedup_by_key(|(body, _)| *body);
        for step in steps() {
            if let Ok(at) = times.0.binary_search_by_key(&step.body, |(body, _)| *body) {
                times.0[at].1 = times.0[at].1.min(step.at);
            }
        }
        times
    }
}

/// Sorted by body.
struct FirstTimes(Vec<(Hash, i64)>);

impl FirstTimes {
    fn get(&self, body: Hash) -> Option<i64> {
        Some(self.0[self.0.binary_search_by_key(&body, |(body, _)| *body).ok()?].1)
    }
}

fn echoes(trail: &[Step], first_times: &FirstTimes) -> Vec<Option<Echo>> {
    let mut first_devices: HashMap<(Hash, bool), u16> = HashMap::new();
    let mut own_bodies: HashMap<Hash, bool> = HashMap::new();
    for step in trail {
        let is_own = match first_times.get(step.body) {
            Some(first) => step.at == first || !step.is_sighting(),
            None => step.echo != Some(Echo::Borrowed),
        };
        *own_bodies.entry(step.body).or_default() |= is_own;
    }
    let judge = |step: &Step| {
        let first_device = *first_devices.entry((step.hash, step.is_gone)).or_insert(step.device);
        if !step.is_sighting() {
            None
        } else if !own_bodies[&step.body] {
            Some(Echo::Borrowed)
        } else {
            Some(Echo::Repeated).filter(|_| first_device != step.device)
        }
    };
    trail.iter().map(judge).collect()
}

/// Fills in what `edit` says, and returns the kind and key of its item.
fn describe<'e>(edit: &'e Edit, purpose: Purpose, step: &mut Step) -> (&'e str, &'e str) {
    match edit {
        Edit::Chapter(edit) => {
            step.hash = edit.after.hash;
            step.body = edit.after.body;
            step.chars = edit.after.chars as u32;
            step.models_chars = edit.after.authorship.models_chars(0..edit.after.chars) as u32;
            step.is_gone = edit.after.is_gone();
            step.role = edit.role;
            step.writer = edit.writer.unwrap_or(step.by);
            if !matches!(purpose, Purpose::Import | Purpose::Beginning) {
                step.written_ago = Some(edit.saved_at.map_or(0, |saved| (step.at - saved).max(0)));
            }
            (CHAPTER, &edit.id)
        }
        Edit::Row(edit) => {
            step.hash = row_hash(edit.after.as_ref());
            step.is_gone = edit.after.is_none();
            (&edit.kind, &edit.key)
        }
        Edit::File(edit) => {
            step.hash = edit.after.unwrap_or_default().hash;
            step.is_gone = edit.after.is_none();
            step.role = if edit.aside { Role::Aside } else { Role::New };
            (FILE, &edit.name)
        }
    }
}
