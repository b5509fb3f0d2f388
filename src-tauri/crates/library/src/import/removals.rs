//! What cleaning takes out of a novel, as a preview shows it.

use std::collections::BTreeMap;

use inkline_prose::split::{Cut, Junk};
use inkline_prose::text::{self, clip, span_of};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

/// How much of its line is shown on each side of a cut.
const CONTEXT_CHARS: usize = 24;

/// Cuts that are alike.
#[derive(Serialize, TS)]
pub struct Removal {
    pub reason: &'static str,
    /// The first of them, cut short.
    pub text: String,
    pub places: Vec<RemovalPlace>,
}

#[derive(Clone, Serialize, JsonSchema, TS)]
pub struct RemovalPlace {
    /// Its byte offset in the decoded text, by which it is kept.
    pub id: usize,
    pub line: usize,
    pub before: String,
    pub text: String,
    pub after: String,
    pub kept: bool,
}

/// The kinds likeliest to be mistaken come first, and of a kind the most frequent.
/// Lines that differ only in their figures are one removal, and so is a whole table of contents.
pub fn tally(source: &str, cuts: impl Iterator<Item = Cut>) -> Vec<Removal> {
    let line_starts: Vec<usize> = text::lines(source).map(|line| span_of(source, line).start).collect();
    let mut alike: BTreeMap<(Junk, String), Vec<RemovalPlace>> = BTreeMap::new();
    for cut in cuts {
        let place = place(source, &cut, line_starts.partition_point(|&start| start <= cut.span.start));
        let is_heading = matches!(cut.junk, Junk::Contents | Junk::RepeatedHeading);
        let shape = place.text.chars().filter(|c| !is_heading && !c.is_ascii_digit()).collect();
        alike.entry((cut.junk, shape)).or_default().push(place);
    }
    let mut groups = Vec::from_iter(alike);
    groups.sort_by_key(|((junk, _), places)| (*junk, std::cmp::Reverse(places.len()), places[0].id));
    let removal = |((junk, _), places): ((Junk, String), Vec<RemovalPlace>)| Removal {
        reason: junk.label(),
        text: clip(&places[0].text, 120),
        places,
    };
    groups.into_iter().map(removal).collect()
}

fn place(source: &str, cut: &Cut, line: usize) -> RemovalPlace {
    let before = &source[cut.line.start..cut.span.start];
    let near = text::last_chars(before, CONTEXT_CHARS);
    RemovalPlace {
        id: cut.span.start,
        line,
        before: if near.len() < before.len() { format!("…{near}") } else { near.to_owned() },
        text: source[cut.span.clone()].to_owned(),
        after: clip(&source[cut.span.end..cut.line.end], CONTEXT_CHARS),
        kept: cut.is_kept,
    }
}
