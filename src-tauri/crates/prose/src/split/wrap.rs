//! Hard-wrapped text, whose lines end at a margin and not at the end of a paragraph.

use crate::text::stats::percentile;
use crate::text::{self, is_blank};

/// Editors break a line a little early to keep punctuation off the start of the next.
const SLACK: usize = 6;

pub struct Wrap {
    margin: usize,
    /// The indent of a line that continues a paragraph.
    hanging: usize,
    indents_paragraphs: bool,
}

fn columns(text: &str) -> usize {
    text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum()
}

fn width(line: &str) -> usize {
    columns(line.trim_end_matches(is_blank))
}

fn indent(line: &str) -> usize {
    columns(&line[..line.len() - line.trim_start_matches(is_blank).len()])
}

pub fn ends_sentence(line: &str) -> bool {
    text::trim(line).ends_with(|c| "。．！？…：”」』）】—.!?:\"".contains(c))
}

impl Wrap {
    /// `None` for text with one paragraph to a line.
    pub fn detect(source: &str) -> Option<Wrap> {
        let lines: Vec<&str> =
            text::lines(source).filter(|line| !text::trim(line).is_empty()).take(3000).collect();
        let margin = percentile(lines.iter().map(|line| width(line) as f64), 90.0) as usize;
        let broken = |line: &str| width(line).abs_diff(margin) <= SLACK && !ends_sentence(line);
        let continued: Vec<&str> =
            lines.windows(2).filter(|pair| broken(pair[0])).map(|pair| pair[1]).collect();
        let hanging = percentile(continued.iter().map(|line| indent(line) as f64), 50.0) as usize;
        let indented = lines.iter().filter(|line| indent(line) > hanging).count();
        // Verse also has even lines, but they end in commas.
        let mid_clause =
            lines.iter().filter(|line| broken(line) && text::trim(line).ends_with(text::is_letter)).count();
        (margin >= 36 && continued.len() * 4 >= lines.len() && mid_clause * 2 > continued.len())
            .then_some(Wrap { margin, hanging, indents_paragraphs: indented * 25 >= lines.len() })
    }

    /// `after_gap`: a blank line lies between the two.
    pub fn continues(&self, previous: &str, line: &str, after_gap: bool) -> bool {
        let full = width(previous) + SLACK >= self.margin;
        match self.indents_paragraphs {
            _ if indent(line) > self.hanging => false,
            _ if ends_sentence(previous) => full && self.indents_paragraphs && !after_gap,
            true => width(previous) * 3 >= self.margin * 2,
            false => full,
        }
    }
}
