//! The headings that a chapter opens with: its own, and its volume's or its book's above that.

use crate::text::chapter_name::heading_numbering;
use crate::text::line_forms::{is_plain_heading, is_rule, is_volume_heading, markdown_heading};
use crate::text::section::{names_a_volume, names_an_arc};
use crate::text::{Span, markup};

#[derive(Default)]
pub(crate) struct Headings<'source> {
    /// Without its `#`. A chapter that has none may have a title in its notes.
    pub own: Option<&'source str>,
    pub volume: Option<&'source str>,
}

struct Heading<'source> {
    words: &'source str,
    level: usize,
    /// How many lines stand above it.
    nth: usize,
}

/// Whether a line with no `#` is a heading, given those above it.
pub(crate) fn is_unmarked_heading(line: &str, above: &[&str]) -> bool {
    let is_volume = |line: &str| {
        let words = markdown_heading(line).unwrap_or(line);
        is_volume_heading(words) && names_a_volume(words)
    };
    match above {
        [] => is_plain_heading(line) || markdown_heading(line).is_none() && is_volume(line),
        [first] => is_plain_heading(line) && is_volume(first),
        _ => false,
    }
}

impl<'source> Headings<'source> {
    pub fn of(source: &'source str, notes: &[Span]) -> Headings<'source> {
        let mut above = Vec::new();
        let lines = markup::lines(source, notes).map(|line| line.extent).filter(|line| !is_rule(line));
        let mut headings = lines.enumerate().filter_map(|(nth, line)| {
            let plain = line.strip_prefix("**").and_then(|rest| rest.strip_suffix("**")).unwrap_or(line);
            let words = markdown_heading(line).or(is_unmarked_heading(plain, &above).then_some(plain));
            above.extend((nth < 2).then_some(line));
            Some(Heading { words: words?, level: line.len() - line.trim_start_matches('#').len(), nth })
        });
        let Some(first) = headings.next() else {
            return Headings { own: markup::title(source, notes), volume: None };
        };
        let is_numbered =
            |heading: &Heading| heading_numbering(heading.words).is_some_and(|at| at.marker != at.numeral);
        let alone = Headings { own: Some(first.words), volume: None };
        if is_numbered(&first) {
            return alone;
        }
        let Some(second) = headings.next() else { return alone };
        let is_adjacent = first.nth == 0 && second.nth == 1;
        // A split novel has its volumes under `##`, above chapters under `#`.
        let is_volume = names_a_volume(first.words)
            || (first.level, second.level) == (2, 1)
                && first.nth == 0
                && (is_adjacent || is_numbered(&second))
            || names_an_arc(first.words) && is_numbered(&second);
        if is_volume || is_adjacent && is_numbered(&second) && second.words.contains(['章', '回']) {
            return Headings { own: Some(second.words), volume: is_volume.then_some(first.words) };
        }
        alone
    }
}
