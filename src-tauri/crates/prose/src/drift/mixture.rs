//! Whether a baseline holds two voices, which blunts every verdict taken from it.

use super::background::dot;
use super::voice::{LIKENESS_SHARE, Voice};
use crate::stats::mean;

impl Voice<'_> {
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
}
