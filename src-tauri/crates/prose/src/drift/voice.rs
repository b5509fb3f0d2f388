//! An author's voice as the baseline shows it, and a text's score against it.

use super::background::{Background, Point, add_scaled, dot};
use crate::profile::Profile;
use crate::stats::{deviation, mean, ratio, round, spread};

/// Scores are scaled so that the line is always here.
pub const THRESHOLD: f64 = 1.0;

/// More chapters than this sharpen nothing, so a longer baseline is sampled evenly.
const MOST_CHAPTERS: usize = 48;
/// A text has drifted when it keeps under this share of the likeness that the author's own chapters have.
const LIKENESS_SHARE: f64 = 0.35;
/// Unrelated prose reaches this likeness by chance.
const CHANCE_LIKENESS: f64 = 0.1;
/// It has also drifted when it lies this many of the author's deviations towards model prose.
const MODELWARD_DEVIATIONS: f64 = 3.0;

pub struct Voice<'a> {
    pub(super) background: &'a Background,
    pub(super) chapters: Vec<&'a Profile>,
    pub(super) points: Vec<Point>,
    sum: Vec<f32>,
    /// How like the rest a baseline chapter is, had it no chance variation from its length.
    likeness: f64,
    modelward: (f64, f64),
}

pub(super) fn cosine(a: &[f32], b: &[f32]) -> f64 {
    ratio(dot(a, b).into(), f64::from(dot(a, a) * dot(b, b)).sqrt())
}

/// The share of its true likeness that a text of this length shows.
fn clarity(length: f64) -> f64 {
    (1.0 + 1600.0 / length).sqrt().recip()
}

/// How a deviation along the model axis grows in a short text; 1 for a usual chapter.
fn unsteadiness(length: f64) -> f64 {
    ((1.0 + 1000.0 / length) / 1.35).sqrt()
}

/// A scrap of a chapter is mostly chance, and must not outvote whole ones.
fn weight(point: &Point) -> f32 {
    clarity(point.length).powi(2) as f32
}

fn without(sum: &[f32], point: &Point) -> Vec<f32> {
    let mut rest = sum.to_vec();
    add_scaled(&mut rest, &point.direction, -weight(point));
    rest
}

impl<'a> Voice<'a> {
    pub fn of(background: &'a Background, baseline: &[&'a Profile]) -> Voice<'a> {
        let chapters: Vec<&Profile> =
            spread(baseline.len(), MOST_CHAPTERS).into_iter().map(|at| baseline[at]).collect();
        let points: Vec<Point> = chapters.iter().map(|chapter| background.locate(&chapter.counts)).collect();
        let mut sum = vec![0.0; background.chars.len()];
        points.iter().for_each(|point| add_scaled(&mut sum, &point.direction, weight(point)));
        let each = |value: &dyn Fn(&Point) -> f64| points.iter().map(value).collect::<Vec<_>>();
        let likeness =
            mean(&each(&|point| cosine(&point.direction, &without(&sum, point)) / clarity(point.length)));
        let centre = mean(&each(&|point| point.modelward));
        let seen = deviation(&each(&|point| (point.modelward - centre) / unsteadiness(point.length)));
        // A few chapters may agree by luck, so their spread is pooled with that of three typical ones.
        let count = points.len() as f64;
        let spread = ((seen * seen * count + 3.0) / (count + 2.0)).sqrt().max(1.0);
        Voice { background, chapters, points, sum, likeness, modelward: (centre, spread) }
    }

    pub fn score(&self, point: &Point) -> f64 {
        self.score_against(point, &self.sum)
    }

    /// For any chapter of the book: one that is part of this voice is compared with the rest of it.
    pub fn score_chapter(&self, chapter: &Profile, point: &Point) -> f64 {
        match self.chapters.iter().any(|member| std::ptr::eq(*member, chapter)) {
            true => self.score_against(point, &without(&self.sum, point)),
            false => self.score(point),
        }
    }

    fn score_against(&self, point: &Point, centre: &[f32]) -> f64 {
        if self.points.len() < 2 {
            return 0.0;
        }
        let usual = (self.likeness * clarity(point.length)).max(CHANCE_LIKENESS + 0.05);
        let line = (LIKENESS_SHARE * usual).max(CHANCE_LIKENESS);
        let unlike = (usual - cosine(&point.direction, centre)) / (usual - line);
        let shift = (point.modelward - self.modelward.0) / (self.modelward.1 * unsteadiness(point.length));
        // Far along the axis there is nothing more to learn, and the chart should stay readable.
        let modelward = (shift / MODELWARD_DEVIATIONS).min(1.8) + 0.2 * unlike;
        round(unlike.max(modelward).max(0.0), 2)
    }

    /// The size of the smaller group, where the baseline falls into two that share next to nothing.
    pub fn second_voice(&self) -> Option<usize> {
        let count = self.points.len();
        let norms: Vec<f32> =
            self.points.iter().map(|point| dot(&point.direction, &point.direction).sqrt()).collect();
        let likeness = |a: usize, b: usize| {
            f64::from(dot(&self.points[a].direction, &self.points[b].direction) / (norms[a] * norms[b]))
        };
        let table: Vec<Vec<f64>> = (0..count).map(|a| (0..a).map(|b| likeness(a, b)).collect()).collect();
        let between = |a: usize, b: usize| table[a.max(b)][a.min(b)];
        let pairs = || (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        let (left, right) = pairs().min_by(|x, y| between(x.0, x.1).total_cmp(&between(y.0, y.1)))?;
        let mut sides: Vec<Option<bool>> =
            (0..count).map(|at| [left, right].contains(&at).then_some(at == left)).collect();
        for _ in 0..4 {
            let pull = |at: usize, side: bool| {
                let members = (0..count).filter(|&other| other != at && sides[other] == Some(side));
                let pulls: Vec<f64> = members.map(|other| between(at, other)).collect();
                if pulls.is_empty() { f64::MAX } else { mean(&pulls) }
            };
            sides = (0..count).map(|at| Some(pull(at, true) > pull(at, false))).collect();
        }
        let among = |test: &dyn Fn(usize, usize) -> bool| {
            mean(&pairs().filter(|&(a, b)| test(a, b)).map(|(a, b)| between(a, b)).collect::<Vec<_>>())
        };
        let within = |side| among(&|a, b| sides[a] == Some(side) && sides[b] == Some(side));
        let smaller = sides.iter().filter(|side| **side == Some(true)).count();
        let smaller = smaller.min(count - smaller);
        let is_split = among(&|a, b| sides[a] != sides[b]) < LIKENESS_SHARE * within(true).min(within(false));
        (smaller >= 2 && is_split).then_some(smaller)
    }

    pub fn chapter_count(&self) -> usize {
        self.chapters.len()
    }
}
