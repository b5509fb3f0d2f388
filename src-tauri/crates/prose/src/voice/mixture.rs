//! Whether a baseline holds two voices, which blunts every verdict taken from it.

use super::baseline::Baseline;
use crate::text::stats::mean;

/// Two groups are two voices when they are under this share as like each other as each is like itself.
const LIKENESS_SHARE: f64 = 0.3;
const REGROUPINGS: usize = 4;
/// One odd chapter is no second voice.
const LEAST_GROUP: usize = 2;

/// The cosine between every two chapters.
struct Likeness(Vec<Vec<f64>>);

impl Baseline<'_> {
    /// The smaller group's share, where the baseline falls into two that have next to nothing in common.
    pub fn second_voice(&self) -> Option<f64> {
        let likeness = Likeness::within(self);
        let (first, second) = likeness.least_alike()?;
        let mut groups = [vec![first], vec![second]];
        for _ in 0..REGROUPINGS {
            groups = likeness.regroup(&groups);
        }
        let [left, right] = &groups;
        let smaller = left.len().min(right.len());
        let within = likeness.between(left, left).min(likeness.between(right, right));
        let is_split = smaller >= LEAST_GROUP && likeness.between(left, right) < LIKENESS_SHARE * within;
        is_split.then_some(smaller as f64 / self.members.len() as f64)
    }
}

impl Likeness {
    fn within(baseline: &Baseline) -> Likeness {
        let specimens: Vec<_> = baseline.members.iter().map(|member| &member.specimen).collect();
        let sizes: Vec<f32> = specimens.iter().map(|one| one.in_common_with(one).sqrt()).collect();
        let mut table = vec![vec![1.0; specimens.len()]; specimens.len()];
        for a in 0..specimens.len() {
            for b in 0..a {
                let cosine = specimens[a].in_common_with(specimens[b]) / (sizes[a] * sizes[b]);
                table[a][b] = cosine.into();
                table[b][a] = cosine.into();
            }
        }
        Likeness(table)
    }

    fn least_alike(&self) -> Option<(usize, usize)> {
        let pairs = (0..self.0.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs.min_by(|x, y| self.0[x.0][x.1].total_cmp(&self.0[y.0][y.1]))
    }

    /// The mean over pairs of different chapters. A chapter alone is wholly like itself.
    fn between(&self, these: &[usize], those: &[usize]) -> f64 {
        let mut values = Vec::new();
        for &a in these {
            values.extend(those.iter().filter(|&&b| b != a).map(|&b| self.0[a][b]));
        }
        if values.is_empty() { 1.0 } else { mean(&values) }
    }

    /// Puts each chapter with the group that it is more like.
    fn regroup(&self, [left, right]: &[Vec<usize>; 2]) -> [Vec<usize>; 2] {
        let leans_left = |&at: &usize| self.between(&[at], left) > self.between(&[at], right);
        let (left, right) = (0..self.0.len()).partition(leans_left);
        [left, right]
    }
}
