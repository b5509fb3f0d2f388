//! Headings written another way than the rest, known by the gap in the count that they fill.

use std::collections::HashMap;
use std::ops::Range;

use super::candidates::{Candidate, ITEM_BYTES, Link};
use super::heading::{Family, Form};

/// A loose form has to count on so many times before it is believed.
const LEAST_LOOSE_RUN: usize = 3;

pub fn with_strays<'a>(chain: &[Link<'a>], candidates: &[Candidate<'a>]) -> Vec<Link<'a>> {
    let Some(first) = chain.first() else { return Vec::new() };
    let mut walk = Walk { candidates, counts: HashMap::new() };
    let mut all = walk.fill(0..first.at, 1..first.reading.number);
    // A numbered preface is not the start of a book that begins at chapter 50.
    if all.len() as u32 + 1 < first.reading.number {
        all.clear();
    }
    for (nth, link) in chain.iter().enumerate() {
        let (end, below) =
            chain.get(nth + 1).map_or((candidates.len(), u32::MAX), |next| (next.at, next.reading.number));
        all.push(link.clone());
        all.extend(walk.fill(link.at + 1..end, link.reading.number + 1..below));
    }
    all
}

struct Walk<'c, 'a> {
    candidates: &'c [Candidate<'a>],
    /// The number that each family had last, on a line that is no heading.
    counts: HashMap<Family, u32>,
}

impl<'a> Walk<'_, 'a> {
    /// The lines in `stretch` that count through `gap` from its start.
    fn fill(&mut self, stretch: Range<usize>, mut gap: Range<u32>) -> Vec<Link<'a>> {
        let mut found: Vec<Link> = Vec::new();
        for at in stretch {
            let Candidate { form: Form::Numbered(readings), junk: None, body, .. } = &self.candidates[at]
            else {
                continue;
            };
            // A list or a run of sections reaches the number by its own count.
            let counts_itself = |family| self.counts.get(&family).is_some_and(|last| last + 1 == gap.start);
            let fits =
                readings.iter().find(|reading| reading.number == gap.start && !counts_itself(reading.family));
            match fits.filter(|_| !gap.is_empty() && *body >= ITEM_BYTES) {
                Some(reading) => {
                    found.push(Link { at, reading: reading.clone() });
                    gap.start += 1;
                }
                None => self.counts.extend(readings.iter().map(|reading| (reading.family, reading.number))),
            }
        }
        let uses =
            |family| found.iter().filter(|link| link.reading.family == family).take(LEAST_LOOSE_RUN).count();
        let is_chance =
            |link: &Link| link.reading.family.is_loose() && uses(link.reading.family) < LEAST_LOOSE_RUN;
        found.truncate(found.iter().position(is_chance).unwrap_or(found.len()));
        found
    }
}
