//! An author's voice as the baseline shows it, and a text's score against it.

use super::background::{Background, Point};
use super::centre::{Centre, Group};
use crate::profile::Profile;
use crate::stats::{deviation, mean, round, spread};

/// Scores are scaled so that the line is always here.
pub const THRESHOLD: f64 = 1.0;

/// More chapters than this sharpen nothing, so a longer baseline is sampled evenly.
const MOST_CHAPTERS: usize = 48;
/// A text has drifted when it keeps under this share of the likeness that the author's own chapters have.
pub(super) const LIKENESS_SHARE: f64 = 0.34;
/// Unrelated prose reaches this likeness by chance.
const CHANCE_LIKENESS: f64 = 0.1;
/// It has also drifted when it lies this many of the author's deviations towards model prose.
const MODELWARD_DEVIATIONS: f64 = 3.0;

pub struct Voice<'a> {
    pub(super) background: &'a Background,
    pub(super) chapters: Vec<&'a Profile>,
    pub(super) points: Vec<Point>,
    group: Group,
    centre: Centre,
    /// How like the rest a baseline chapter is, had it no chance variation from its length.
    likeness: f64,
    modelward: (f64, f64),
}

/// How a deviation along the model axis grows in a short text; 1 for a usual chapter.
fn unsteadiness(length: f64) -> f64 {
    ((1.0 + 1000.0 / length) / 1.35).sqrt()
}

impl<'a> Voice<'a> {
    pub fn of(background: &'a Background, baseline: &[&'a Profile]) -> Voice<'a> {
        let chapters: Vec<&Profile> =
            spread(baseline.len(), MOST_CHAPTERS).into_iter().map(|at| baseline[at]).collect();
        let points: Vec<Point> = chapters.iter().map(|chapter| background.locate(&chapter.counts)).collect();
        let group = Group::of(&points);
        let each = |value: &dyn Fn(&Point) -> f64| points.iter().map(value).collect::<Vec<_>>();
        let likeness = mean(&each(&|point| group.without(point).centre().likeness(point) / point.clarity()));
        let level = mean(&each(&|point| point.modelward));
        let seen = deviation(&each(&|point| (point.modelward - level) / unsteadiness(point.length)));
        // A few chapters may agree by luck, so their spread is pooled with that of three typical ones.
        let count = points.len() as f64;
        let spread = ((seen * seen * count + 3.0) / (count + 2.0)).sqrt().max(1.0);
        Voice {
            background,
            chapters,
            points,
            centre: group.centre(),
            group,
            likeness,
            modelward: (level, spread),
        }
    }

    pub fn score(&self, point: &Point) -> f64 {
        self.score_against(point, &self.centre)
    }

    /// For any chapter of the book: one that is part of this voice is compared with the rest of it.
    pub fn score_chapter(&self, chapter: &Profile, point: &Point) -> f64 {
        match self.chapters.iter().any(|member| std::ptr::eq(*member, chapter)) {
            true => self.score_against(point, &self.group.without(point).centre()),
            false => self.score(point),
        }
    }

    fn score_against(&self, point: &Point, centre: &Centre) -> f64 {
        if self.points.len() < 2 {
            return 0.0;
        }
        let usual = (self.likeness * point.clarity()).max(CHANCE_LIKENESS + 0.05);
        let line = (LIKENESS_SHARE * usual).max(CHANCE_LIKENESS);
        let unlike = (usual - centre.likeness(point)) / (usual - line);
        let shift = (point.modelward - self.modelward.0) / (self.modelward.1 * unsteadiness(point.length));
        // Far along the axis there is nothing more to learn, and the chart should stay readable.
        let modelward = (shift / MODELWARD_DEVIATIONS).min(1.8) + 0.2 * unlike;
        round(unlike.max(modelward).max(0.0), 2)
    }

    pub fn chapter_count(&self) -> usize {
        self.chapters.len()
    }
}
