//! A lasting change in one habit, too gradual or too narrow for any one chapter's score to show.

use super::Background;
use super::manner::Feature;
use crate::profile::Profile;
use crate::stats::{mean, ratio};

/// Only this many of the latest chapters are searched, which keeps a long serial linear.
const WINDOW: usize = 300;

pub struct Trend {
    /// The index of the first chapter that differs.
    pub start: usize,
    pub description: String,
    /// Paragraphing often comes from the typist, so it never sets an onset.
    pub is_of_voice: bool,
}

/// A level stretch, then a change: the best least-squares fit of that shape.
pub(super) struct Bend {
    pub start: usize,
    pub level: f64,
    /// The fitted change by the last value.
    pub change: f64,
    /// The share of the variance that is left over.
    pub unexplained: f64,
}

/// `shape` is the size of the change at 1, 2, … places past its start.
pub(super) fn fit(values: &[f64], starts: std::ops::Range<usize>, shape: fn(f64) -> f64) -> Option<Bend> {
    let centre = mean(values);
    let total: f64 = values.iter().map(|value| (value - centre).powi(2)).sum();
    let at = |start: usize| {
        let inputs: Vec<f64> = (0..values.len())
            .map(|at| if at < start { 0.0 } else { shape((at + 1 - start) as f64) })
            .collect();
        let middle = mean(&inputs);
        let covariance: f64 =
            inputs.iter().zip(values).map(|(input, value)| (input - middle) * (value - centre)).sum();
        let slope = ratio(covariance, inputs.iter().map(|input| (input - middle).powi(2)).sum());
        let change = slope * inputs.last().copied().unwrap_or(0.0);
        Bend {
            start,
            level: centre - slope * middle,
            change,
            unexplained: 1.0 - ratio(slope * covariance, total),
        }
    };
    starts.map(at).min_by(|a, b| a.unexplained.total_cmp(&b.unexplained))
}

pub fn trends(chapters: &[&Profile], background: &Background) -> Vec<Trend> {
    let skipped = chapters.len().saturating_sub(WINDOW);
    let trend = |(feature, least_ratio): (Feature, f64)| {
        let values: Vec<f64> = chapters[skipped..]
            .iter()
            .map(|chapter| feature.value(chapter, background).max(1.0).ln())
            .collect();
        // Three chapters on each side: one chapter full of dialogue is no trend.
        let starts = 3..values.len().saturating_sub(2);
        let (ramp, step) = (fit(&values, starts.clone(), |steps| steps)?, fit(&values, starts, |_| 1.0)?);
        let (bend, pace) = if ramp.unexplained <= step.unexplained { (ramp, "逐渐") } else { (step, "") };
        let last_three_moved =
            values[values.len() - 3..].iter().all(|value| (value - bend.level) / bend.change > 0.25);
        let (from, to) = (feature.amount(bend.level.exp()), feature.amount((bend.level + bend.change).exp()));
        (bend.change.abs() >= least_ratio.ln() && bend.unexplained < 0.45 && last_three_moved).then(|| {
            Trend {
                start: skipped + bend.start,
                description: format!(
                    "{}从 {from}{pace}{}到 {to}",
                    feature.label(),
                    if bend.change < 0.0 { "缩短" } else { "拉长" }
                ),
                is_of_voice: feature != Feature::Paragraph,
            }
        })
    };
    [(Feature::Sentence, 1.45), (Feature::Clause, 1.3), (Feature::Paragraph, 2.0)]
        .into_iter()
        .filter_map(trend)
        .collect()
}
