//! A table of contents without numbers: a run of short lines that come again, one by one and in order.

use std::collections::HashMap;

use super::{Line, html};

/// It stands at the top, after a blurb at most.
const LATEST_START: usize = 40;
const LEAST_ENTRIES: usize = 3;

pub struct Listing {
    /// Where each entry's line starts, and each heading's.
    pub entries: Vec<usize>,
    pub headings: Vec<usize>,
}

pub fn find(lines: &[Line], is_short: fn(&Line) -> bool) -> Option<Listing> {
    let mut uses: HashMap<&str, Vec<usize>> = HashMap::new();
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| is_short(line)) {
        uses.entry(html::within(line.text)).or_default().push(at);
    }
    let next_use = |of: usize, from: usize| {
        let places = uses.get(html::within(lines[of].text))?;
        places.get(places.partition_point(|&at| at < from)).copied()
    };
    let opens_list =
        |&at: &usize| next_use(at, at + 1).is_some() && lines[at..].iter().take(LEAST_ENTRIES).all(is_short);
    let first = (0..lines.len().min(LATEST_START)).find(opens_list)?;
    // The list ends where its first entry comes again, or where the story begins.
    let again = next_use(first, first + 1)?;
    let end = (first..again).find(|&at| !is_short(&lines[at])).unwrap_or(again);
    let mut listing = Listing { entries: Vec::new(), headings: Vec::new() };
    let mut from = end;
    for entry in first..end {
        if let Some(heading) = next_use(entry, from) {
            listing.entries.push(lines[entry].start);
            listing.headings.push(lines[heading].start);
            from = heading + 1;
        }
    }
    (listing.headings.len() >= LEAST_ENTRIES && 2 * listing.headings.len() > end - first).then_some(listing)
}
