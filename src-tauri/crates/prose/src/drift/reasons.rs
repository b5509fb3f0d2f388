//! The few ways in which a text differs most from the baseline, each with both figures.

use super::Voice;
use super::manner::{Feature, PARTICLES, PUNCTUATION, SHAPE};
use crate::lexicon;
use crate::profile::Profile;
use crate::stats::{deviation, mean, per_thousand, ratio, round};

const FEWEST: usize = 3;
const MOST: usize = 5;
/// In the author's own deviations.
const STRIKING: f64 = 2.5;

impl Voice<'_> {
    pub fn reasons(&self, text: &Profile) -> Vec<String> {
        if self.chapters.is_empty() || !text.is_measurable() {
            return Vec::new();
        }
        let features =
            |features: &[Feature]| features.iter().map(|&feature| self.compare(feature, text)).collect();
        let words = text
            .manner
            .words
            .iter()
            .filter_map(|&(word, count)| self.overuse(word, count.into(), text.chars));
        let ranked = |mut reasons: Vec<(f64, String)>, most: usize| {
            reasons.sort_by(|a, b| b.0.total_cmp(&a.0));
            reasons.truncate(most);
            reasons
        };
        // No kind may crowd the others out.
        let kinds = [
            (features(&SHAPE), 3),
            (features(&PUNCTUATION), 1),
            (features(&PARTICLES), 1),
            (words.collect(), 2),
        ];
        let reasons =
            ranked(kinds.into_iter().flat_map(|(reasons, most)| ranked(reasons, most)).collect(), MOST);
        let kept = reasons
            .into_iter()
            .enumerate()
            .filter(|(rank, (distance, _))| *rank < FEWEST || *distance >= STRIKING);
        kept.map(|(_, (_, reason))| reason).collect()
    }

    fn compare(&self, feature: Feature, text: &Profile) -> (f64, String) {
        let values: Vec<f64> =
            self.chapters.iter().map(|chapter| feature.value(chapter, self.background)).collect();
        let value = feature.value(text, self.background);
        // Lengths are compared as ratios, so that halving one weighs as much as doubling it.
        let (scale, least_spread): (fn(f64) -> f64, f64) = match feature {
            Feature::Clause => (f64::ln_1p, 0.05),
            Feature::Sentence => (f64::ln_1p, 0.08),
            Feature::Paragraph => (f64::ln_1p, 0.18),
            Feature::Dialogue => (|share| share, 12.0),
            Feature::Mark(..) => (f64::sqrt, 0.2 + 0.5 * per_thousand(1, text.chars).sqrt()),
        };
        let scaled: Vec<f64> = values.iter().copied().map(scale).collect();
        let distance = (scale(value) - mean(&scaled)).abs() / deviation(&scaled).max(least_spread);
        (
            distance,
            format!(
                "{} {}，你通常 {}",
                feature.label(),
                feature.amount(value),
                feature.amount(mean(&values))
            ),
        )
    }

    fn overuse(&self, word: u16, count: usize, chars: usize) -> Option<(f64, String)> {
        let total = |of: &dyn Fn(&Profile) -> usize| {
            self.chapters.iter().map(|chapter| of(chapter)).sum::<usize>() as f64
        };
        let expected = ratio(total(&|chapter| chapter.manner.uses_of(word)), total(&|chapter| chapter.chars))
            * chars as f64;
        let (word, times) = (lexicon::word(word), ratio(count as f64, expected));
        let reason = match times {
            _ if count < 3 => return None,
            0.0 => format!("「{word}」用了 {count} 次，基线里是 0 次"),
            2.0.. => format!("「{word}」用了 {count} 次，是你平时的 {} 倍", round(times, 0)),
            _ => return None,
        };
        Some((2.0 * ((count as f64).sqrt() - (expected + 0.1).sqrt()), reason))
    }
}
