//! Which items of an author's notes bear on a chapter, and which of those matter most.

use std::collections::{HashMap, HashSet};

use super::items::Item;
use super::secrecy::chapters_of;
use super::{Excerpt, Horizon, Note, Topic, excerpts};
use crate::story::labels;
use crate::text::fold;
use crate::text::pairs;

const RECENT_CHAPTERS: u32 = 3;
/// An item that shares so many pairs of characters with the scene touches on it.
const SHARED_PAIRS: usize = 3;
const CLOSED: [&str; 9] = ["已回收", "已收", "已解决", "已揭", "已完成", "废弃", "resolved", "[x]", "✅"];

/// The chapter that is about to be written or read.
pub struct Occasion<'o> {
    pub horizon: &'o Horizon<'o>,
    /// What is known to happen in it, and what came just before. Both are in simplified characters.
    pub scene: &'o str,
    pub lately: &'o str,
    /// No later chapter is written, so a note of how things stand holds.
    pub is_latest: bool,
}

/// The most pressing first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Bearing {
    Planned,
    InTheScene,
    Lately = 3,
    Background = 5,
}

pub struct Selection {
    /// Each with the index of its note. Every subject has its first excerpt before any has many.
    pub excerpts: Vec<(usize, Excerpt)>,
    /// Something that bears on the chapter is left out, as still to come.
    pub withholds: bool,
}

pub fn bearing_on(notes: &[&Note], occasion: &Occasion) -> Selection {
    let Occasion { horizon, .. } = occasion;
    let all = notes.iter().flat_map(|note| &note.items);
    let plan: String =
        all.filter(|item| occasion.is_planned(item)).filter_map(|item| horizon.told(item)).collect();
    let scene = format!("{}\n{}", occasion.scene, fold::simplified(&plan));
    let occasion = Occasion { scene: &scene, ..*occasion };
    let scene_pairs = pairs(&scene).into_iter().collect();
    let mut ranked = Vec::new();
    let mut withholds = false;
    for (at, note) in notes.iter().enumerate() {
        let mut groups: Vec<(_, Vec<_>)> = Vec::new();
        for item in &note.items {
            let Some(key) = occasion.bearing(item, &scene_pairs) else { continue };
            let told = horizon.told(item);
            withholds |= told != Some(item.text());
            let Some(told) = told else { continue };
            match groups.last_mut().filter(|(last, _)| *last == key) {
                Some((_, items)) => items.push((item, told)),
                None => groups.push((key, vec![(item, told)])),
            }
        }
        let mut turns: HashMap<(Bearing, String), usize> = HashMap::new();
        for (key, items) in groups {
            let step = if key.0 == Bearing::Planned { 1 } else { 3 };
            let turn = turns.entry(key.clone()).or_insert(key.0 as usize);
            for excerpt in excerpts(items) {
                ranked.push((*turn, at, excerpt));
                *turn += step;
            }
        }
    }
    ranked.sort_by_key(|(turn, ..)| *turn);
    Selection { excerpts: ranked.into_iter().map(|(_, at, excerpt)| (at, excerpt)).collect(), withholds }
}

impl Occasion<'_> {
    fn is_planned(&self, item: &Item) -> bool {
        item.topic == Topic::Outline
            && item.chapters.as_ref().is_some_and(|run| run.contains(&self.horizon.number))
    }

    /// With the name by which it bears, if any.
    fn bearing(&self, item: &Item, scene_pairs: &HashSet<String>) -> Option<(Bearing, String)> {
        let number = self.horizon.number;
        let unnamed = |bearing| (bearing, String::new());
        match item.topic {
            Topic::Outline => return self.is_planned(item).then(|| unnamed(Bearing::Planned)),
            Topic::Recap => {
                let end = *item.chapters.as_ref()?.end();
                return (end < number && end + RECENT_CHAPTERS >= number)
                    .then(|| unnamed(Bearing::Background));
            }
            Topic::State if !self.is_latest => return None,
            Topic::Threads if is_closed(item) => return None,
            _ => {}
        }
        let names = &item.names;
        let named_in = |text: &str| names.iter().find(|name| text.contains(name.as_str())).cloned();
        let touches = || {
            let own: HashSet<String> = pairs(&fold::simplified(&item.text())).into_iter().collect();
            own.intersection(scene_pairs).count() >= SHARED_PAIRS
        };
        let is_due =
            || item.parts.iter().flat_map(|part| chapters_of(item, part)).any(|run| run.contains(&number));
        if let Some(name) = named_in(self.scene) {
            Some((Bearing::InTheScene, name))
        } else if item.topic == Topic::Threads && is_due() || item.topic != Topic::Cast && touches() {
            Some(unnamed(Bearing::InTheScene))
        } else if let Some(name) = named_in(self.lately) {
            Some((Bearing::Lately, name))
        } else {
            let is_of_the_whole = names.is_empty() && item.topic != Topic::Cast;
            (is_of_the_whole || matches!(item.topic, Topic::Threads | Topic::State))
                .then(|| unnamed(Bearing::Background))
        }
    }
}

fn is_closed(item: &Item) -> bool {
    let says_so =
        |words: &str| CLOSED.iter().any(|word| words.to_lowercase().replace("unresolved", "").contains(word));
    let mut values = item.parts.iter().map(|part| if item.is_row { labels::split(part).1 } else { part });
    item.trail[1..].iter().any(|heading| says_so(heading)) || values.any(says_so)
}
