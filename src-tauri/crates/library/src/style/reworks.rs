//! Where the log shows the author at work on a model's text.

use std::cmp::Reverse;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use inkline_prose::findings::taste::Rework;
use inkline_prose::voice::{Background, Basis, Voice};

use super::measured::MeasuredBook;
use crate::book::chapter_text;
use crate::book::references::Target;
use crate::log::authorship::Authorship;
use crate::log::change::Purpose;
use crate::log::index::{CHAPTER, Index, Step};
use crate::log::maker::Maker;
use crate::log::state::Leaving;

/// Only the latest are read, so a long log costs no more, and a taste that has changed is forgotten.
const MOST_SITTINGS: usize = 40;
/// Of the chapters that no model was seen to write, so many of the latest are asked whether one did.
const MOST_UNSEEN: usize = 10;

/// A chapter before and after the author's edits, with nobody else's in between.
#[derive(Clone)]
struct Sitting {
    id: String,
    before: Step,
    after: Step,
    /// The log has a model writing in this chapter.
    was_seen: bool,
}

impl MeasuredBook {
    /// The latest first. Never ask inside parallel work: it reads the log.
    pub(super) fn reworks(&self) -> Vec<Arc<Rework>> {
        let mut reworks = Vec::new();
        for sitting in self.sittings().iter() {
            let Some(at) = self.holder_of(&sitting.id) else { continue };
            if !sitting.was_seen && !self.reads_as_a_models(at) {
                continue;
            }
            let key =
                hash_of(("rework", &sitting.id, sitting.before.hash, sitting.after.hash, sitting.was_seen));
            reworks
                .extend(Option::clone(&self.book.remember(key, || self.rework(at, sitting).map(Arc::new))));
        }
        reworks
    }

    /// The chapter that has the text of that id: its own, or the one that it was merged into.
    pub(super) fn holder_of(&self, id: &str) -> Option<usize> {
        let toc = &self.book.toc;
        // A duplicate's edits are its original's over again.
        let is_duplicate = toc.entry(id)?.1.state.how_it_left() == Some(Leaving::Duplicate);
        match toc.heir_of(id) {
            Target::Chapter(heir) if !is_duplicate => toc.position_of_id(heir.id()),
            _ => None,
        }
    }

    fn sittings(&self) -> Arc<Vec<Sitting>> {
        let log = self.book.log();
        self.book.remember(hash_of(("sittings", log.generation)), || latest_sittings(&log.index))
    }

    fn reads_as_a_models(&self, chapter: usize) -> bool {
        let people = || Voice::of_people(Background::embedded());
        self.chapters()[chapter].is_model_written()
            || self.yardstick(None).basis() == Basis::People
            || self.profile(chapter).is_some_and(|profile| people().standing(profile).has_drifted())
    }

    /// `None` while a version has yet to arrive from another machine, or if it is damaged.
    fn rework(&self, chapter: usize, sitting: &Sitting) -> Option<Rework> {
        let file = self.file(chapter);
        let mut log = self.book.log();
        let before = chapter_text::decode(file, log.versions.read(sitting.before.hash).ok()?).ok()?;
        let after = chapter_text::decode(file, log.versions.read(sitting.after.hash).ok()?).ok()?;
        let authorship =
            if sitting.was_seen { log.state(&sitting.before)?.authorship } else { Authorship::Whole(true) };
        drop(log);
        let old = self.chapters()[chapter].document(&before.text);
        let new = self.chapters()[chapter].document(&after.text);
        Some(Rework::of(&sitting.id, &old, &new, &authorship.models_lines_in(&before.text, file)))
    }
}

pub(super) fn hash_of(parts: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}

fn latest_sittings(index: &Index) -> Vec<Sitting> {
    let mut sittings = Vec::new();
    for (id, trail) in index.trails(CHAPTER).filter(|(_, trail)| trail.len() > 1) {
        sittings.extend(sittings_in(index, id, trail));
    }
    sittings.sort_by(|a, b| (Reverse(a.after.at), &a.id).cmp(&(Reverse(b.after.at), &b.id)));
    let mut unseen = 0;
    sittings.retain(|sitting| {
        unseen += usize::from(!sitting.was_seen);
        sitting.was_seen || unseen <= MOST_UNSEEN
    });
    sittings.truncate(MOST_SITTINGS);
    sittings
}

/// Only what a run of edits comes to counts, so an edit that was taken back teaches nothing.
fn sittings_in(index: &Index, id: &str, trail: &[Step]) -> Vec<Sitting> {
    let mut sittings: Vec<Sitting> = Vec::new();
    let mut was_seen = false;
    let mut previous: Option<Step> = None;
    let mut is_open = false;
    for &step in trail.iter().filter(|step| step.is_own_state() && !step.is_gone) {
        match (previous, sittings.last_mut()) {
            (Some(previous), _) if previous.body == step.body => {}
            (Some(_), Some(sitting)) if is_open && continues_a_sitting(index, &step) => sitting.after = step,
            (Some(before), _) if begins_a_sitting(index, &step) => {
                sittings.push(Sitting { id: id.to_owned(), before, after: step, was_seen });
                is_open = true;
            }
            _ => is_open = false,
        }
        // A merge or a split brings in a model's words too.
        was_seen |= step.writer == Maker::Model || step.models_chars > 0;
        previous = Some(step);
    }
    sittings.retain(|sitting| sitting.before.body != sitting.after.body);
    sittings
}

fn purpose(index: &Index, step: &Step) -> Purpose {
    index.lines[step.line as usize].purpose
}

fn begins_a_sitting(index: &Index, step: &Step) -> bool {
    let is_an_edit = matches!(purpose(index, step), Purpose::Edit | Purpose::Replacement | Purpose::Undo);
    step.by != Maker::Model && step.writer != Maker::Model && is_an_edit
}

/// Going back to an earlier version, by whomever, takes back the edits that it undoes.
fn continues_a_sitting(index: &Index, step: &Step) -> bool {
    match purpose(index, step) {
        Purpose::Undo => true,
        Purpose::Edit | Purpose::Replacement => step.by != Maker::Model,
        _ => false,
    }
}
