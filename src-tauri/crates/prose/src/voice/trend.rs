//! A lasting change in one habit, too gradual or too narrow for any one chapter's score to show.

use std::ops::Range;

use super::feature::Feature;
use crate::measure::profile::Profile;
use crate::text::stats::{mean, ratio};

/// Only this many of the latest chapters are searched, which keeps a long serial linear.
const WINDOW: usize = 300;
/// Each feature watched, with the factor by which it must change.
const WATCHED: [(Feature, f64); 3] =
    [(Feature::Sentence, 1.45), (Feature::Clause, 1.3), (Feature::Paragraph, 2.0)];
/// Chapters needed on each side of the change: one chapter full of dialogue is no trend.
const LEAST_CHAPTERS: usize = 3;
const MOST_UNEXPLAINED: f64 = 0.45;
/// The latest chapters must each still show this share of the change.
const LASTING_SHARE: f64 = 0.25;

pub struct Trend {
    /// The index of the first chapter that differs.
    pub start: usize,
    pub description: String,
    /// Paragraphing often comes from the typist, so it never sets an onset.
    pub is_of_voice: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Step,
    Ramp,
}

/// A level stretch, then a change: the best least-squares fit of that shape.
pub(super) struct Bend {
    pub start: usize,
    level: f64,
    /// The fitted change by the last value.
    change: f64,
    /// The share of the variance that is left over.
    pub unexplained: f64,
}

pub(super) fn fit(values: &[f64], starts: Range<usize>, shape: Shape) -> Option<Bend> {
    starts.map(|start| fit_at(values, start, shape)).min_by(|a, b| a.unexplained.total_cmp(&b.unexplained))
}

fn fit_at(values: &[f64], start: usize, shape: Shape) -> Bend {
    let input = |at: usize| match shape {
        _ if at < start => 0.0,
        Shape::Step => 1.0,
        Shape::Ramp => (at + 1 - start) as f64,
    };
    let inputs: Vec<f64> = (0..values.len()).map(input).collect();
    let mean_input = mean(&inputs);
    let mean_value = mean(values);
    let mut covariance = 0.0;
    let mut input_variance = 0.0;
    let mut value_variance = 0.0;
    for (input, value) in inputs.iter().zip(values) {
        covariance += (input - mean_input) * (value - mean_value);
        input_variance += (input - mean_input).powi(2);
        value_variance += (value - mean_value).powi(2);
    }
    let slope = ratio(covariance, input_variance);
    Bend {
        start,
        level: mean_value - slope * mean_input,
        change: slope * input(values.len() - 1),
        unexplained: 1.0 - ratio(slope * covariance, value_variance),
    }
}

pub fn trends(chapters: &[&Profile]) -> Vec<Trend> {
    WATCHED.into_iter().filter_map(|(feature, least_factor)| trend(chapters, feature, least_factor)).collect()
}

fn trend(chapters: &[&Profile], feature: Feature, least_factor: f64) -> Option<Trend> {
    let skipped = chapters.len().saturating_sub(WINDOW);
    // In logarithms, so that halving a length weighs as much as doubling it.
    let values: Vec<f64> =
        chapters[skipped..].iter().map(|chapter| feature.value(chapter).max(1.0).ln()).collect();
    let starts = LEAST_CHAPTERS..(values.len() + 1).saturating_sub(LEAST_CHAPTERS);
    let ramp = fit(&values, starts.clone(), Shape::Ramp)?;
    let step = fit(&values, starts, Shape::Step)?;
    let (bend, pace) = if ramp.unexplained <= step.unexplained { (ramp, "逐渐") } else { (step, "") };
    let latest = &values[values.len() - LEAST_CHAPTERS..];
    let lasts = latest.iter().all(|value| (value - bend.level) / bend.change > LASTING_SHARE);
    if !lasts || bend.change.abs() < least_factor.ln() || bend.unexplained >= MOST_UNEXPLAINED {
        return None;
    }
    let from = feature.amount(bend.level.exp());
    let to = feature.amount((bend.level + bend.change).exp());
    let way = if bend.change < 0.0 { "缩短" } else { "拉长" };
    Some(Trend {
        start: skipped + bend.start,
        description: format!("{}从 {from}{pace}{way}到 {to}", feature.label()),
        is_of_voice: feature != Feature::Paragraph,
    })
}
