//! Which chapter each number in a planning file means, and each file name in the baseline.
//!
//! The ties of a version are fixed when it is first seen. So it can be shown with today's numbers without being
//! rewritten, whichever of a rearrangement's files have arrived.

use std::collections::{BTreeMap, HashMap, HashSet};

use inkline_prose::text::chapter_name::{self, number_of_key};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::mentions::{self, Mention};
use super::own_file::OwnFile;
use super::references::{Anchor, Target};
use super::toc::Toc;
use crate::Object;
use crate::disk::fields::Field;
use crate::disk::json;
use crate::log::state::Leaving;
use crate::records::numbered_lines;
use crate::records::sheet::Sheet;

const CHOSEN: &str = "chapters";

/// By the key, or the file's name, that the text has.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ties(pub BTreeMap<String, Anchor>);

impl Ties {
    /// Of a text that goes by the chapters as they are in `toc`.
    pub fn of(file: OwnFile, text: &str, toc: &Toc) -> Ties {
        let anchor = |name: &str| match file {
            OwnFile::Baseline if let Some(at) = toc.position_of_file(name) => {
                toc.anchor(toc.chapters[at].key())
            }
            OwnFile::Baseline if !name.starts_with(super::toc::GONE) => None,
            _ => toc.anchor(name),
        };
        Ties(
            names_in(file, text)
                .into_iter()
                .filter_map(|(name, _)| Some((name.clone(), anchor(&name)?)))
                .collect(),
        )
    }

    /// Of a text that was edited from `old`. What the editor left where it was means what it did.
    pub fn after_edit(&self, file: OwnFile, old: &str, new: &str, toc: &Toc) -> Ties {
        let mut ties = Ties::of(file, new, toc);
        let in_order = names_in(file, new);
        let old: HashMap<String, String> = names_in(file, old).into_iter().collect();
        let new: HashMap<String, String> = in_order.iter().cloned().collect();
        let [old_words, new_words] = [&old, &new].map(|lines| HashSet::<_>::from_iter(lines.values()));
        for (name, words) in &new {
            let has_stayed = match old.get(name) {
                Some(_) if file == OwnFile::Baseline => !ties.0.contains_key(name),
                Some(before) => before == words || !new_words.contains(before) && !old_words.contains(words),
                None => false,
            };
            if let Some(anchor) = self.0.get(name).filter(|_| has_stayed) {
                ties.0.insert(name.clone(), anchor.clone());
            }
        }
        for [(above, _), (name, _)] in in_order.array_windows() {
            if file.has_numbered_lines() && !old.contains_key(name) {
                ties.count_on(above, name, toc);
            }
        }
        ties
    }

    /// A new line that counts on from the one above is of the next chapter, even if the file's numbers are behind.
    fn count_on(&mut self, above: &str, name: &str, toc: &Toc) {
        if let Some(typed) = number_of_key(above)
            && number_of_key(name) == Some(typed + 1)
            && let Some(today) = self.0.get(above).and_then(|anchor| toc.resolve_plan(anchor).number())
            && today != typed
            && let Some(anchor) = toc.anchor(&chapter_name::key(today + 1))
        {
            self.0.insert(name.to_owned(), anchor);
        }
    }

    /// The text as it reads with the chapters of `toc`, and its ties then. `None` if it reads the same.
    pub fn follow(&self, file: OwnFile, text: &str, toc: &Toc) -> Option<(String, Ties)> {
        let names = self.names_now(file, toc);
        if names.iter().all(|(old, new)| *old == new) {
            return None;
        }
        let rename = |name: &str| names.get(name).filter(|new| *new != name).cloned();
        let text = match file {
            OwnFile::Sheet(_) if file.has_numbered_lines() => numbered_lines::rekey(text, rename),
            OwnFile::Sheet(_) => {
                let renamed = |mention: Mention| rename(&mention.key).map(|key| (mention, key));
                mentions::rekey(text, &ordinal_mentions(text).filter_map(renamed).collect::<Vec<_>>())
            }
            OwnFile::Baseline => {
                let mut stored: Object = serde_json::from_str(text).ok()?;
                let mut seen = HashSet::new();
                let renamed =
                    Field::of(&stored, CHOSEN).list().into_iter().map(|name| rename(&name).unwrap_or(name));
                stored.insert(CHOSEN.into(), renamed.filter(|name| seen.insert(name.clone())).collect());
                String::from_utf8(json::to_bytes(&stored)).ok()?
            }
        };
        let mut ties = Ties::default();
        for (old, anchor) in &self.0 {
            ties.0.entry(names[old.as_str()].clone()).or_insert_with(|| anchor.clone());
        }
        Some((text, ties))
    }

    fn names_now(&self, file: OwnFile, toc: &Toc) -> HashMap<&str, String> {
        let mut names = HashMap::new();
        let mut yielding = Vec::new();
        for (old, anchor) in &self.0 {
            let target = match anchor {
                // A line stays with the half of a merged chapter that it was about, which merging has dealt with.
                Anchor::Chapter(id)
                    if file.has_numbered_lines()
                        && let Some((key, entry)) = toc.entry(id)
                        && entry.state.how_it_left() == Some(Leaving::Merged) =>
                {
                    Target::Gone(key, entry)
                }
                _ if file == OwnFile::Sheet(Sheet::Outline) => toc.resolve_plan(anchor),
                _ => toc.resolve(anchor),
            };
            let name = match target {
                Target::Chapter(chapter) if file == OwnFile::Baseline => chapter.file().to_owned(),
                _ if file.has_numbered_lines() || file == OwnFile::Baseline => target.key(old),
                _ => target.mentioned_as(old),
            };
            let may_stay = match (file, target) {
                (OwnFile::Baseline, Target::Gone(..) | Target::Lost) => toc.position_of_file(old).is_none(),
                // An author who deletes a file may mean to write that chapter anew.
                (OwnFile::Sheet(Sheet::Outline), Target::Gone(_, entry)) => {
                    let is_new = |at: usize| {
                        toc.chapters[at]
                            .entry
                            .state
                            .ordinal
                            .is_none_or(|own| Some(own) == entry.state.ordinal)
                    };
                    entry.state.how_it_left() == Some(Leaving::Vanished)
                        && toc.position(old).is_none_or(is_new)
                }
                _ => false,
            };
            yielding.extend(Some(old.as_str()).filter(|_| may_stay));
            names.insert(old.as_str(), name);
        }
        if !yielding.is_empty() {
            let taken: HashSet<String> = names.values().cloned().collect();
            names.extend(
                yielding.into_iter().filter(|old| !taken.contains(*old)).map(|old| (old, old.to_owned())),
            );
        }
        names
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("its keys are strings")
    }
}

/// How many of its names an edited text has from `earlier`, each with the same words.
pub fn names_in_common(file: OwnFile, earlier: &str, edited: &str) -> usize {
    let earlier: HashSet<(String, String)> = names_in(file, earlier).into_iter().collect();
    names_in(file, edited).iter().filter(|name| earlier.contains(name)).count()
}

fn ordinal_mentions(text: &str) -> impl Iterator<Item = Mention> {
    mentions::all(text).into_iter().filter(|mention| mention.is_ordinal)
}

/// Each with what the text says under it.
fn names_in(file: OwnFile, text: &str) -> Vec<(String, String)> {
    match file {
        OwnFile::Sheet(Sheet::Outline | Sheet::Hooks) => numbered_lines::all(text)
            .into_iter()
            .flat_map(|line| line.keys().into_iter().map(move |key| (key, line.about.to_owned())))
            .collect(),
        // Its 第一章 is a rule for whichever chapter comes first.
        OwnFile::Sheet(Sheet::Bible) => Vec::new(),
        OwnFile::Sheet(_) => {
            let mut names = Vec::new();
            for line in text.lines() {
                let words = line.replace(char::is_numeric, "");
                names.extend(ordinal_mentions(line).map(|mention| (mention.key, words.clone())));
            }
            names
        }
        OwnFile::Baseline => {
            let stored: Value = serde_json::from_str(text).unwrap_or_default();
            Field(stored).get(CHOSEN).list().into_iter().map(|name| (name, String::new())).collect()
        }
    }
}
