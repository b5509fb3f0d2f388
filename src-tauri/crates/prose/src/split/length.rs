//! Cuts text that has no headings into pieces of a wanted length.

use super::wrap::Wrap;
use crate::text::{self, span_of};

/// A place where a piece may end, and the length of everything before it.
#[derive(Clone, Copy, Default)]
struct Stop {
    offset: usize,
    chars: usize,
    paragraphs: usize,
}

/// Every paragraph's end, and sentence ends inside the paragraphs that no piece could hold.
fn stops(source: &str, wrap: Option<&Wrap>, max: usize) -> Vec<Stop> {
    let (mut stops, mut stop, mut previous) = (Vec::new(), Stop::default(), None);
    for line in text::lines(source).filter(|line| !text::trim(line).is_empty()) {
        let start = span_of(source, line).start;
        if previous.is_some_and(|previous| !wrap.is_some_and(|wrap| wrap.continues(previous, line, false))) {
            stop.paragraphs += 1;
            stops.push(Stop { offset: start, ..stop });
        }
        previous = Some(line);
        let chars = text::visible_chars(line);
        if chars > max {
            let (mut since, mut before, mut inner) = (0, ' ', stop);
            for (at, c) in line.char_indices().filter(|&(_, c)| !text::is_blank(c)) {
                if "。！？”」".contains(before) && (text::is_letter(c) || "“「".contains(c))
                    || since >= max * 4 / 5
                {
                    stops.push(Stop { offset: start + at, ..inner });
                    since = 0;
                }
                (inner.chars, since, before) = (inner.chars + 1, since + 1, c);
            }
        }
        stop.chars += chars;
    }
    stops.push(Stop { offset: source.len(), ..stop });
    stops
}

/// Where each piece starts. The pieces are made even, so that no stub is left at the end.
pub fn starts(source: &str, wrap: Option<&Wrap>, min: usize, max: usize) -> Vec<usize> {
    let stops = stops(source, wrap, max);
    let (mut starts, mut from, mut rest) = (Vec::new(), Stop::default(), &stops[..]);
    while let Some(end) = rest.last() {
        starts.push(from.offset);
        // Too short is judged without line breaks and too long with them, so both ways of counting agree.
        let padded = |to: &Stop| to.chars - from.chars + 2 * (to.paragraphs - from.paragraphs);
        let miss = |to: &Stop| min.saturating_sub(to.chars - from.chars) + padded(to).saturating_sub(max);
        let left = end.chars - from.chars;
        let pieces = (4 * left / (min + max)).div_ceil(2).max(padded(end).div_ceil(max)).max(1);
        let reach = rest.partition_point(|to| padded(to) <= max).min(rest.len() - 1);
        let distance =
            |at: &usize| (miss(&rest[*at]), (rest[*at].chars - from.chars).abs_diff(left / pieces));
        let at = if pieces == 1 { rest.len() - 1 } else { (0..=reach).min_by_key(distance).unwrap_or(reach) };
        (from, rest) = (rest[at], &rest[at + 1..]);
    }
    starts
}
