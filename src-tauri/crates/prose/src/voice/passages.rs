//! The stretches of a text that are not in its author's voice, even where the whole of it passes.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::background::ceiling;
use super::distance::{USUAL_LENGTH, Voice};
use super::verdict::{Basis, THRESHOLD};
use crate::measure::units::{Step, Units};
use crate::text::clip;
use crate::text::document::Document;
use crate::text::stats::percentile;

/// Counted characters in the window that slides along the text. Fewer would be mostly chance.
const WINDOW: usize = 500;
/// A passage reaches no further than this to either side of its strongest point.
const REACH: usize = 600;
/// It ends where the strength falls to this share of that point's.
const EDGE_SHARE: f32 = 0.58;
/// A longer text has more windows to stray by chance, so the limit rises by this for each e-fold.
const LIMIT_GROWTH: f32 = 0.1;
/// A story that has moved on lifts a whole chapter, so a passage must also stand out from its own: this
/// share of the chapter's middle strength does not count.
const SURROUNDING_SHARE: f32 = 0.3;
const MOST_PASSAGES: usize = 3;
const QUOTE_CHARS: usize = 30;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Passage {
    pub line: usize,
    pub line_end: usize,
    /// How it opens.
    pub quote: String,
}

/// How far the text strays around each of its counted characters.
struct Scan {
    steps: Vec<Step>,
    /// One for each step. Those near an end of the text have the strength of the window at that end.
    strengths: Vec<f32>,
}

impl Voice<'_> {
    /// The strongest first. A text that `strays` as a whole always has one.
    pub fn passages(&self, document: &Document, strays: bool) -> Vec<Passage> {
        if self.basis == Basis::People && !strays {
            return Vec::new();
        }
        let mut scan = self.scan(document);
        let excess_length = (scan.steps.len() as f32 / USUAL_LENGTH).max(1.0);
        let growth = 1.0 + LIMIT_GROWTH * excess_length.ln();
        let limit = match self.basis {
            Basis::Author => self.background.limits.passage * growth + scan.surrounding(),
            Basis::People => THRESHOLD as f32,
        };
        let mut passages: Vec<Passage> = Vec::new();
        for _ in 0..MOST_PASSAGES {
            let Some(peak) = scan.peak() else { break };
            let is_owed = strays && passages.is_empty();
            if scan.strengths[peak] <= limit && !is_owed {
                break;
            }
            let extent = scan.extent_around(peak);
            let found = scan.passage(document, &extent, peak);
            // The windows that overlap a passage owe their strength to it.
            let overlapping =
                extent.start.saturating_sub(WINDOW / 2)..scan.steps.len().min(extent.end + WINDOW / 2);
            scan.strengths[overlapping].fill(f32::NEG_INFINITY);
            if !passages.iter().any(|known| known.line <= found.line_end && found.line <= known.line_end) {
                passages.push(found);
            }
        }
        passages
    }

    /// What [`super::Limits::passage`] is a limit on.
    pub fn strongest_stretch(&self, document: &Document) -> f32 {
        let scan = self.scan(document);
        scan.strengths.iter().copied().fold(f32::MIN, f32::max) - scan.surrounding()
    }

    /// A window is too short for either distance alone, so its strength is the sum of both scores.
    fn scan(&self, document: &Document) -> Scan {
        let mut steps = Vec::new();
        Units::get().walk(&document.text, |step| steps.push(step));
        let width = WINDOW.min(steps.len());
        let mut window = Window::empty(self, width.max(1) as f32);
        let mut strengths = Vec::with_capacity(steps.len());
        for (at, &step) in steps.iter().enumerate() {
            window.shift(step, 1.0);
            if at >= width {
                window.shift(steps[at - width], -1.0);
            }
            if at + 1 >= width {
                let centre = at - width / 2;
                strengths.resize(centre + 1, window.strength);
            }
        }
        strengths.resize(steps.len(), window.strength);
        Scan { steps, strengths }
    }
}

/// A running strength, as characters enter and leave.
struct Window {
    units: Vec<WindowUnit>,
    strength: f32,
}

struct WindowUnit {
    count: f32,
    ceiling: f32,
    /// What one use adds to the strength.
    weight: f32,
}

impl Window {
    fn empty(voice: &Voice, width: f32) -> Window {
        let limits = voice.limits(width);
        let sum =
            |unlikeness: f32, modelward: f32| unlikeness / limits.unlikeness + modelward / limits.modelward;
        let mut units = Vec::new();
        for (unit, &typical) in voice.background.typical.iter().enumerate() {
            let weight = sum(voice.unlikeness.weights[unit], voice.modelward.weights[unit]) / width;
            units.push(WindowUnit { count: 0.0, ceiling: ceiling(typical, width), weight });
        }
        Window { units, strength: sum(voice.unlikeness.offset, voice.modelward.offset) }
    }

    fn shift(&mut self, step: Step, by: f32) {
        for unit in step.units {
            let Some(unit) = self.units.get_mut(usize::from(unit)) else { continue };
            let before = unit.count.min(unit.ceiling);
            unit.count += by;
            self.strength += unit.weight * (unit.count.min(unit.ceiling) - before);
        }
    }
}

impl Scan {
    fn surrounding(&self) -> f32 {
        SURROUNDING_SHARE * percentile(self.strengths.iter().map(|&strength| strength.into()), 50.0) as f32
    }

    fn peak(&self) -> Option<usize> {
        let unclaimed = (0..self.strengths.len()).filter(|&at| self.strengths[at].is_finite());
        unclaimed.max_by(|&a, &b| self.strengths[a].total_cmp(&self.strengths[b]))
    }

    fn extent_around(&self, peak: usize) -> Range<usize> {
        let edge = EDGE_SHARE * self.strengths[peak];
        let is_strong = |strength: &&f32| **strength >= edge;
        let before = self.strengths[..peak].iter().rev().take(REACH).take_while(is_strong).count();
        let after = self.strengths[peak + 1..].iter().take(REACH).take_while(is_strong).count();
        peak - before..peak + 1 + after
    }

    /// The paragraph at the peak, and those whose middle lies within `extent`.
    fn passage(&self, document: &Document, extent: &Range<usize>, peak: usize) -> Passage {
        let span = self.steps[extent.start].offset..=self.steps[extent.end - 1].offset;
        let mut first = document.paragraph_at(self.steps[peak].offset);
        let mut line_end = first.line;
        for paragraph in &document.paragraphs {
            if span.contains(&paragraph.span.start.midpoint(paragraph.span.end)) {
                line_end = line_end.max(paragraph.line);
                if paragraph.line < first.line {
                    first = paragraph;
                }
            }
        }
        Passage { line: first.line, line_end, quote: clip(&first.source, QUOTE_CHARS) }
    }
}
