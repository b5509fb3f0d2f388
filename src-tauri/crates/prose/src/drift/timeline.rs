//! Every chapter's score, and the chapter where the book left its author's voice.

use std::ops::Range;

use super::background::{Background, Point, add_scaled};
use super::centre::cosine;
use super::trend::{self, Trend};
use super::voice::{THRESHOLD, Voice};
use super::{LEAST_BASELINE_CHAPTERS, LEAST_TEXT_CHARS};
use crate::profile::Profile;
use crate::stats::mean;

/// With no baseline chosen, a book is taken to open in its author's voice, for at most this long.
const OPENING_CHAPTERS: usize = 10;
/// How far past the threshold a stretch's scores must add up to. One odd chapter stays below it.
const LEAST_EXCESS: f64 = 0.9;

/// Chapters are named by their index in the list given.
pub struct Timeline<'a> {
    pub voice: Voice<'a>,
    pub reference: Vec<usize>,
    pub scores: Vec<f64>,
    pub onset: Option<usize>,
    pub trends: Vec<Trend>,
}

impl<'a> Timeline<'a> {
    /// `points` are the chapters located in `background`; `chosen` is the author's baseline, if any.
    pub fn of(
        background: &'a Background,
        chapters: &[&'a Profile],
        points: &[Point],
        chosen: Option<Vec<usize>>,
    ) -> Timeline<'a> {
        let against = |reference: Vec<usize>| {
            let voice = Voice::of(background, &reference.iter().map(|&at| chapters[at]).collect::<Vec<_>>());
            let scores: Vec<f64> = chapters
                .iter()
                .zip(points)
                .map(|(chapter, point)| voice.score_chapter(chapter, point))
                .collect();
            let from = reference.first().copied().filter(|_| reference.len() >= LEAST_BASELINE_CHAPTERS);
            let onset = from.and_then(|from| onset(&scores, chapters, points, from + 1));
            Timeline { voice, reference, scores, onset, trends: Vec::new() }
        };
        let mut timeline = match chosen {
            Some(chosen) => against(chosen),
            None => {
                // A first look from the fewest chapters shows how many more can be trusted.
                let opening = |count: usize| against((0..count.min(chapters.len())).collect());
                let early = opening(LEAST_BASELINE_CHAPTERS).onset.unwrap_or(usize::MAX);
                opening(early.clamp(LEAST_BASELINE_CHAPTERS, OPENING_CHAPTERS))
            }
        };
        timeline.trends = trend::trends(chapters, background);
        let gradual = timeline.trends.iter().filter(|trend| trend.is_of_voice).map(|trend| trend.start).min();
        let is_sudden = |onset: usize| onset > 0 && timeline.scores[onset] - timeline.scores[onset - 1] > 0.4;
        timeline.onset = timeline.onset.filter(|&onset| is_sudden(onset)).or(timeline
            .onset
            .into_iter()
            .chain(gradual)
            .min());
        timeline
    }
}

/// The first stretch whose scores run over the threshold by enough.
fn drifted_stretch(excess: &[f64], from: usize) -> Option<Range<usize>> {
    let (mut start, mut sum, mut best, mut stretch) = (from, 0.0, 0.0, None);
    for (at, over) in excess.iter().enumerate().skip(from) {
        sum += over;
        if sum <= 0.0 && stretch.is_some() {
            break;
        } else if sum <= 0.0 {
            (start, sum) = (at + 1, 0.0);
        } else if sum > best && sum >= LEAST_EXCESS.max(0.08 * (at + 1 - start).min(20) as f64) {
            (best, stretch) = (sum, Some(start..at + 1));
        }
    }
    stretch
}

fn onset(scores: &[f64], chapters: &[&Profile], points: &[Point], from: usize) -> Option<usize> {
    let over = |(score, chapter): (&f64, &&Profile)| {
        if chapter.chars < LEAST_TEXT_CHARS { 0.0 } else { (score - THRESHOLD).min(0.6) }
    };
    let stretch = drifted_stretch(&scores.iter().zip(chapters).map(over).collect::<Vec<_>>(), from)?;
    // A slow slide crosses the threshold long after it begins.
    let (first, end) = (stretch.start.saturating_sub(60).max(from - 1), stretch.end.min(stretch.start + 12));
    let fit = |shape| trend::fit(&scores[first..end], 1..stretch.start + 1 - first, shape);
    if let (Some(ramp), Some(step)) = (fit(|steps| steps), fit(|_| 1.0))
        && ramp.unexplained < 0.5 * step.unexplained
    {
        return Some(first + ramp.start);
    }
    Some(nearest_boundary(points, first.max(stretch.start.saturating_sub(12))..end, stretch.start))
}

/// Moves a rough boundary to where chapters stop being more like those before than those after.
fn nearest_boundary(points: &[Point], around: Range<usize>, rough: usize) -> usize {
    let likeness = |at: usize, side: Range<usize>| {
        let mut sum = vec![0.0; points[at].direction.len()];
        side.filter(|&other| other != at)
            .for_each(|other| add_scaled(&mut sum, &points[other].direction, 1.0));
        cosine(&points[at].direction, &sum)
    };
    let lean: Vec<f64> = around
        .clone()
        .map(|at| likeness(at, rough..around.end) - likeness(at, around.start..rough))
        .collect();
    let split = |boundary: &usize| {
        let (before, after) = lean.split_at(boundary - around.start);
        let middle = (mean(&lean[..rough - around.start]) + mean(&lean[rough - around.start..])) / 2.0;
        after.iter().map(|lean| lean - middle).sum::<f64>()
            - before.iter().map(|lean| lean - middle).sum::<f64>()
    };
    let nearby = rough.saturating_sub(4).max(around.start + 1)..(rough + 5).min(around.end);
    nearby.max_by(|a, b| split(a).total_cmp(&split(b))).unwrap_or(rough)
}
