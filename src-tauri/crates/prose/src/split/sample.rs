//! A line that the author has pointed at: "headings look like this".

use super::Line;
use super::heading::{self, Family, Form, Reading};
use super::label::{self, Parted};
use crate::text::chapter_name::MAX_NUMBER;
use crate::text::{self, is_blank, narrow};

const LONGEST_HEADING_BYTES: usize = 300;

/// A sample with a number in it, which other lines have in the same place.
pub struct Sample {
    label: String,
    /// What follows the number: a unit, a mark, or nothing.
    unit: Option<char>,
}

impl Sample {
    /// `None` if no other line is numbered like it.
    pub fn numbered(sample: &str, lines: &[Line]) -> Option<Sample> {
        label::partings(heading::bare(sample)).find_map(|parted| {
            let (own, sample) = (parted.number, Sample::around(&parted));
            let mut readings = lines.iter().filter_map(|line| sample.reading(line.text));
            let has_company = readings.any(|reading| reading.number.abs_diff(own) == 1);
            has_company.then_some(sample)
        })
    }

    fn around(parted: &Parted) -> Sample {
        let label = parted.before.chars().map(narrow).filter(|&c| c != ' ').collect();
        Sample { label, unit: parted.after.chars().next().map(narrow).filter(|&c| !is_blank(c)) }
    }

    fn reading<'a>(&self, line: &'a str) -> Option<Reading<'a>> {
        let line = (line.len() <= LONGEST_HEADING_BYTES).then(|| heading::bare(line))?;
        let is_alike = |parted: &Parted| {
            let Sample { label, unit } = Sample::around(parted);
            label == self.label && unit == self.unit && parted.number <= MAX_NUMBER
        };
        let Parted { number, after, .. } = label::partings(line).find(is_alike)?;
        let title = heading::title(after[text::first_chars(after, 1).len()..].trim_start_matches('，'));
        Some(Reading { family: Family::Sample, number, title, certain: false })
    }

    pub fn form<'a>(&self, line: &'a str) -> Option<Form<'a>> {
        Some(Form::Numbered(vec![self.reading(line)?]))
    }
}
