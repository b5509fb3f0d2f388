//! An author's voice as some chapters show it, and how far a text is from it.
//!
//! Both distances are weighted sums of a text's rates. So a text of any length can be measured, and
//! a distance can be traced to the habits and the lines that make it up.

use super::background::Background;
use super::people;
use super::vector::{add_scaled, dot};
use super::verdict::{BORDERLINE, Doubt, LEAST_BASELINE_CHAPTERS, LEAST_BASELINE_CHARS, LEAST_TEXT_CHARS};
use super::verdict::{Basis, Standing, THRESHOLD};
use crate::measure::profile::Profile;
use crate::measure::units::Counts;
use crate::text::stats::round;

/// The length of the chapters that the background was made from, and of a baseline of ten of them.
pub(super) const USUAL_LENGTH: f32 = 2800.0;
const USUAL_BASELINE_LENGTH: f32 = 10.0 * USUAL_LENGTH;
/// In a text this long, chance moves a rate about as much as the story does.
const CHANCE_LENGTH: f32 = 1200.0;
/// Unlikeness must be this many times what chance gives a text of its length.
const CHANCE_DEVIATIONS: f32 = 4.0;
/// Chapters that share nothing are taken to share this much of their average, to avoid dividing by zero.
const LEAST_SHARED: f32 = 0.05;

/// One baseline chapter, ready to be combined with any of the others.
pub struct Specimen {
    chars: usize,
    pub(super) length: f32,
    /// Its rates less the background's.
    departure: Vec<f32>,
    /// Weights that recognise that departure.
    weights: Vec<f32>,
}

/// A weighted sum of rates.
#[derive(Clone)]
pub(super) struct Gauge {
    pub weights: Vec<f32>,
    pub offset: f32,
}

#[derive(Clone, Copy)]
pub struct Distances {
    /// The share of the author's habits that the text lacks: near 0 for them, near 1 for anyone else.
    pub unlikeness: f32,
    /// How much further towards model prose it is than the baseline.
    pub modelward: f32,
}

#[derive(Clone)]
pub struct Voice<'b> {
    pub basis: Basis,
    pub(super) background: &'b Background,
    pub(super) usual_rates: Vec<f32>,
    pub(super) unlikeness: Gauge,
    pub(super) modelward: Gauge,
    /// It has enough chapters to give a score.
    is_comparable: bool,
    chars: usize,
    /// There is enough of it for a verdict.
    suffices: bool,
    length: f32,
    /// The standard deviation that chance gives the unlikeness of a text of the usual length.
    chance: f32,
}

impl Specimen {
    pub fn of_each(background: &Background, chapters: &[&Profile]) -> Vec<Specimen> {
        let mut departures = Vec::new();
        for chapter in chapters {
            let mut departure = background.rates(&chapter.counts);
            add_scaled(&mut departure, &background.mean, -1.0);
            departures.push(departure);
        }
        let all_weights = background.whiten(&departures);
        let mut specimens = Vec::new();
        for ((chapter, departure), weights) in chapters.iter().zip(departures).zip(all_weights) {
            let length = chapter.counts.length.max(1) as f32;
            specimens.push(Specimen { chars: chapter.chars, length, departure, weights });
        }
        specimens
    }

    pub(super) fn in_common_with(&self, other: &Specimen) -> f32 {
        dot(&self.weights, &other.departure)
    }

    /// How much further towards model prose it is than people are.
    pub(super) fn beyond(&self, people: &Voice) -> f32 {
        let background = people.background;
        people.modelward.read(&background.mean) + dot(&background.model_weights, &self.departure)
    }

    /// A scrap of a chapter is mostly chance, and must not outvote whole ones.
    fn say(&self) -> f32 {
        self.length / (self.length + USUAL_LENGTH)
    }
}

impl Gauge {
    fn read(&self, rates: &[f32]) -> f32 {
        dot(&self.weights, rates) + self.offset
    }
}

impl<'b> Voice<'b> {
    pub fn of(background: &'b Background, specimens: &[&Specimen]) -> Voice<'b> {
        let total_say: f32 = specimens.iter().map(|specimen| specimen.say()).sum();
        let mut departure = vec![0.0; background.mean.len()];
        let mut weights = departure.clone();
        let mut with_themselves = 0.0;
        let mut share_of_pairs = 1.0;
        for specimen in specimens {
            let share = specimen.say() / total_say;
            add_scaled(&mut departure, &specimen.departure, share);
            add_scaled(&mut weights, &specimen.weights, share);
            with_themselves += share * share * specimen.in_common_with(specimen);
            share_of_pairs -= share * share;
        }
        // What two different chapters have in common is the voice. One with itself would add its chance.
        let whole = dot(&weights, &departure).max(1.0);
        let between_pairs =
            if specimens.len() < 2 { whole } else { (whole - with_themselves) / share_of_pairs };
        let shared = between_pairs.max(LEAST_SHARED * whole);
        for weight in &mut weights {
            *weight /= -shared;
        }
        let mut usual_rates = departure;
        add_scaled(&mut usual_rates, &background.mean, 1.0);
        let chars = specimens.iter().map(|specimen| specimen.chars).sum();
        Voice {
            basis: Basis::Author,
            background,
            unlikeness: Gauge { offset: 1.0 - dot(&weights, &background.mean), weights },
            modelward: Gauge {
                offset: -dot(&background.takeover_weights, &usual_rates),
                weights: background.takeover_weights.clone(),
            },
            usual_rates,
            is_comparable: specimens.len() >= 2,
            chars,
            suffices: specimens.len() >= LEAST_BASELINE_CHAPTERS && chars >= LEAST_BASELINE_CHARS,
            length: specimens.iter().map(|specimen| specimen.length).sum(),
            chance: whole.sqrt() / shared,
        }
    }

    /// People write in every way, so no text is unlike them: it can only be too near to a model's.
    pub fn of_people(background: &'b Background) -> Voice<'b> {
        Voice {
            basis: Basis::People,
            background,
            usual_rates: background.people.clone(),
            unlikeness: Gauge { weights: vec![0.0; background.people.len()], offset: 0.0 },
            modelward: Gauge {
                offset: -dot(&background.model_weights, &background.people),
                weights: background.model_weights.clone(),
            },
            is_comparable: true,
            chars: 0,
            suffices: true,
            length: f32::INFINITY,
            chance: 0.0,
        }
    }

    /// The voice of all but one of this one's chapters. The least baseline can still judge its own members.
    pub(super) fn of_the_rest(&self, specimens: &[&Specimen]) -> Voice<'b> {
        let rest = Voice::of(self.background, specimens);
        Voice { suffices: self.suffices && rest.chars >= LEAST_BASELINE_CHARS / 2, ..rest }
    }

    pub fn distances(&self, text: &Counts) -> Distances {
        let rates = self.background.rates(text);
        Distances { unlikeness: self.unlikeness.read(&rates), modelward: self.modelward.read(&rates) }
    }

    /// The table's limits, widened where a short text or a small baseline leaves more to chance.
    pub(super) fn limits(&self, text_length: f32) -> Distances {
        let variance = |text: f32, baseline: f32| 1.0 + CHANCE_LENGTH / text + CHANCE_LENGTH / baseline;
        let usual_variance = variance(USUAL_LENGTH, USUAL_BASELINE_LENGTH);
        let widening = (variance(text_length, self.length) / usual_variance).sqrt();
        let by_chance = CHANCE_DEVIATIONS * self.chance * (USUAL_LENGTH / text_length).sqrt();
        let limits = self.background.limits;
        let modelward = match self.basis {
            Basis::Author => limits.modelward * widening.max(1.0),
            Basis::People => people::limit(text_length),
        };
        Distances { unlikeness: limits.unlikeness.max(by_chance), modelward }
    }

    /// Each distance as a multiple of its limit. The greater is the score.
    pub(super) fn scores(&self, text: &Counts) -> Distances {
        let distances = self.distances(text);
        let limits = self.limits(text.length.max(1) as f32);
        Distances {
            unlikeness: distances.unlikeness / limits.unlikeness,
            modelward: distances.modelward / limits.modelward,
        }
    }

    /// The verdict, wherever one is shown.
    pub fn standing(&self, text: &Profile) -> Standing {
        let is_comparable = self.is_comparable && text.counts.length > 0;
        let mut score = 0.0;
        if is_comparable {
            let scores = self.scores(&text.counts);
            score = round(scores.unlikeness.max(scores.modelward).max(0.0).into(), 2);
        }
        if !self.suffices {
            Standing::unsure(score, Doubt::BaselineTooSmall)
        } else if text.chars < LEAST_TEXT_CHARS || (text.counts.length as usize) < LEAST_TEXT_CHARS / 2 {
            Standing::unsure(score, Doubt::TextTooShort)
        } else if score > THRESHOLD {
            Standing::drifted(score)
        } else if self.is_borderline(&text.counts) {
            Standing::unsure(score, Doubt::Borderline)
        } else {
            Standing::in_style(score)
        }
    }

    /// By the table's own limits: widening them spares a text a flag, but must not earn it a pass.
    fn is_borderline(&self, text: &Counts) -> bool {
        let distances = self.distances(text);
        let limits = self.background.limits;
        let modelward = match self.basis {
            Basis::Author => BORDERLINE * limits.modelward,
            Basis::People => people::EDGE,
        };
        distances.unlikeness > BORDERLINE * limits.unlikeness || distances.modelward > modelward
    }
}
