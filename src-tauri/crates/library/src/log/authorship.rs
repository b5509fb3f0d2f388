//! Which of a chapter's words a model wrote. Words keep their writer when they are moved, cut or joined.

use std::collections::HashMap;
use std::ops::Range;

use inkline_prose::text::document::Document;
use serde::{Deserialize, Serialize};

use super::maker::Maker;
use inkline_prose::text::markup::Syntax;

/// Fewer characters in a row than this are the same by chance.
const KEPT_RUN: usize = 6;

/// Characters are counted as the 字数 counts them: those of the body, without blanks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Authorship {
    /// Whether all of it is a model's.
    Whole(bool),
    /// Where each of a model's stretches starts and ends.
    Stretches(Vec<(usize, usize)>),
}

impl Default for Authorship {
    fn default() -> Authorship {
        Authorship::Whole(false)
    }
}

impl Authorship {
    pub fn is_the_authors(&self) -> bool {
        *self == Authorship::Whole(false)
    }

    /// Of `new`, which `by` made out of `sources` for that file.
    pub fn carried(sources: &[(&str, &Authorship)], new: &str, file: &str, by: Maker) -> Authorship {
        let adds_a_models = by == Maker::Model;
        if sources.iter().all(|(_, authorship)| **authorship == Authorship::Whole(adds_a_models)) {
            return Authorship::Whole(adds_a_models);
        }
        let mut old = Vec::new();
        let mut old_owners = Vec::new();
        for (text, authorship) in sources {
            let characters = counted(text, file);
            old_owners.extend(authorship.owners(characters.len()));
            old.extend(characters);
        }
        let new = counted(new, file);
        let mut owners = vec![adds_a_models; new.len()];
        for (kept, from) in kept_runs(&old, &new) {
            owners[kept.clone()].copy_from_slice(&old_owners[from..from + kept.len()]);
        }
        Authorship::of(&owners)
    }

    pub fn is_mostly_a_models(&self, chars: usize) -> bool {
        chars > 0 && self.is_a_models_within(0..chars)
    }

    /// The lines of the paragraphs that are mostly a model's, in that file's text.
    pub fn models_lines_in(&self, text: &str, file: &str) -> Vec<usize> {
        if self.is_the_authors() {
            return Vec::new();
        }
        self.models_lines(&Document::of(text, Syntax::of_file(file)))
    }

    fn models_lines(&self, document: &Document) -> Vec<usize> {
        let mut lines = Vec::new();
        let mut start = 0;
        for paragraph in &document.paragraphs {
            if self.is_a_models_within(start..start + paragraph.chars) {
                lines.push(paragraph.line);
            }
            start += paragraph.chars;
        }
        lines
    }

    fn is_a_models_within(&self, span: Range<usize>) -> bool {
        match self {
            Authorship::Whole(is_a_models) => *is_a_models,
            Authorship::Stretches(_) => 2 * self.models_chars(span.clone()) > span.len(),
        }
    }

    pub fn models_chars(&self, span: Range<usize>) -> usize {
        let overlap =
            |&(start, end): &(usize, usize)| end.min(span.end).saturating_sub(start.max(span.start));
        match self {
            Authorship::Whole(true) => span.len(),
            Authorship::Whole(false) => 0,
            Authorship::Stretches(stretches) => stretches.iter().map(overlap).sum(),
        }
    }

    /// For each character, whether it is a model's.
    fn owners(&self, chars: usize) -> Vec<bool> {
        let mut owners = vec![*self == Authorship::Whole(true); chars];
        if let Authorship::Stretches(stretches) = self {
            for &(start, end) in stretches {
                owners.get_mut(start..end.min(chars)).unwrap_or_default().fill(true);
            }
        }
        owners
    }

    fn of(owners: &[bool]) -> Authorship {
        let mut stretches = Vec::new();
        let mut start = 0;
        for run in owners.chunk_by(|a, b| a == b) {
            if run[0] {
                stretches.push((start, start + run.len()));
            }
            start += run.len();
        }
        match stretches[..] {
            [] => Authorship::Whole(false),
            [(0, end)] if end == owners.len() => Authorship::Whole(true),
            _ => Authorship::Stretches(stretches),
        }
    }
}

fn counted(text: &str, file: &str) -> Vec<char> {
    Document::of(text, Syntax::of_file(file)).text.chars().filter(|c| !matches!(c, ' ' | '\n')).collect()
}

/// Each stretch of `new` that `old` has, with where it starts there.
fn kept_runs(old: &[char], new: &[char]) -> Vec<(Range<usize>, usize)> {
    let shared =
        |from: usize, at: usize| old[from..].iter().zip(&new[at..]).take_while(|(a, b)| a == b).count();
    let mut starts: HashMap<&[char], Vec<usize>> = HashMap::new();
    for (from, run) in old.windows(KEPT_RUN).enumerate() {
        starts.entry(run).or_default().push(from);
    }
    let mut at = shared(0, 0);
    let mut reached = at;
    let mut runs = vec![(0..at, 0)];
    while at < new.len() {
        let Some(places) = new.get(at..at + KEPT_RUN).and_then(|run| starts.get(run)) else {
            at += 1;
            continue;
        };
        // Of a phrase that recurs, the next use is the likeliest.
        let from = *places.get(places.partition_point(|&from| from < reached)).unwrap_or(&places[0]);
        let length = shared(from, at);
        runs.push((at..at + length, from));
        at += length;
        reached = from + length;
    }
    let ending = old.iter().rev().zip(new.iter().rev()).take(KEPT_RUN).take_while(|(a, b)| a == b).count();
    runs.push((new.len() - ending..new.len(), old.len() - ending));
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "雨停了，她推开门，渡船还停在对岸。";
    const SECOND: &str = "周伯蹲在石阶上补网，头也没有抬一下。";

    fn after(old: &str, authorship: &Authorship, new: &str, by: Maker) -> Authorship {
        Authorship::carried(&[(old, authorship)], new, "第01章.md", by)
    }

    #[test]
    fn a_models_small_edit_leaves_the_paragraph_the_authors() {
        let new = format!("{}\n{SECOND}", FIRST.replace("推开门", "拉开窗"));
        let authorship = after(&format!("{FIRST}\n{SECOND}"), &Authorship::default(), &new, Maker::Model);
        assert!(!authorship.is_the_authors());
        assert!(authorship.models_lines(&Document::parse(&new)).is_empty());
    }

    #[test]
    fn a_paragraph_keeps_its_writer_when_it_is_moved() {
        let both = format!("{FIRST}\n{SECOND}");
        let authorship = after(FIRST, &Authorship::default(), &both, Maker::Model);
        let swapped = format!("# 题\n\n　　{SECOND}\r\n{FIRST}");
        let moved = after(&both, &authorship, &swapped, Maker::Elsewhere);
        assert_eq!(moved.models_lines(&Document::parse(&swapped)), [3]);
    }

    #[test]
    fn a_chapter_retyped_a_character_at_a_time_becomes_the_authors() {
        let mut text: Vec<char> = FIRST.chars().collect();
        let mut authorship = Authorship::Whole(true);
        for (at, typed) in SECOND.chars().take(text.len()).enumerate() {
            let old = String::from_iter(&text);
            text[at] = typed;
            authorship = after(&old, &authorship, &String::from_iter(&text), Maker::Author);
        }
        assert!(!authorship.is_mostly_a_models(text.len()));
    }
}
