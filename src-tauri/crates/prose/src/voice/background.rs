//! What Chinese fiction has in common, so that what is left of a chapter is its author.
//!
//! `data/background.bin` is made by `cargo measure background`. It holds statistics and no text.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::vector::{add_scaled, divide, dot};
use crate::measure::units::Counts;

const TABLE: &[u8] = include_bytes!("../../data/background.bin");

/// A unit stops counting at this multiple of its usual count, plus one use and some chance. So a name,
/// a topic or a word stuffed in can move a score only so far.
const CEILING_MULTIPLE: f32 = 2.0;
const CEILING_DEVIATIONS: f32 = 1.5;

/// Each vector has one value for each unit. A rate is uses per counted character.
#[derive(Default, Serialize, Deserialize)]
pub struct Background {
    /// The rates of a typical book, before any ceiling.
    pub typical: Vec<f32>,
    /// The same under the ceilings.
    pub mean: Vec<f32>,
    /// The same in people's books alone.
    pub people: Vec<f32>,
    /// How much a rate varies within one author's work.
    pub deviation: Vec<f32>,
    pub story_directions: Vec<StoryDirection>,
    /// Weights under which a model's prose is about 2 higher than a person's.
    pub model_weights: Vec<f32>,
    /// The same, for holding a text against the book that it goes on with.
    pub takeover_weights: Vec<f32>,
    pub limits: Limits,
    /// Uses per 1,000 characters of each marker word in a typical book.
    pub word_rates: Vec<(String, f32)>,
}

/// A way in which many rates move together within one author's work: scene, mood, share of dialogue.
#[derive(Serialize, Deserialize)]
pub struct StoryDirection {
    /// At one byte a value, to keep the table small.
    pub along: Vec<i8>,
    /// How much of `along` is taken away for each unit of a vector's dot product with it.
    pub damping: f32,
}

/// Where an author's own writing ends. They are set from authors left out of the table.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Limits {
    pub unlikeness: f32,
    pub modelward: f32,
    /// For the strongest stretch of a chapter.
    pub passage: f32,
}

/// The most that a unit of this typical rate counts for in a text of `length` characters.
pub(super) fn ceiling(typical: f32, length: f32) -> f32 {
    let expected = typical * length;
    CEILING_MULTIPLE * expected + 1.0 + CEILING_DEVIATIONS * expected.sqrt()
}

impl Background {
    /// Read on first use, so that starting costs nothing.
    pub fn embedded() -> &'static Background {
        static EMBEDDED: LazyLock<Background> =
            LazyLock::new(|| postcard::from_bytes(TABLE).expect("the table is well formed"));
        &EMBEDDED
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("plain numbers serialise")
    }

    /// Each unit's rate, under its ceiling.
    pub fn rates(&self, counts: &Counts) -> Vec<f32> {
        let length = counts.length.max(1) as f32;
        let mut rates = counts.each();
        for (rate, &typical) in rates.iter_mut().zip(&self.typical) {
            *rate = rate.min(ceiling(typical, length)) / length;
        }
        rates
    }

    /// Turns each departure from the mean into weights that recognise it in another text. What varies
    /// within one author's work is weighted down.
    pub(super) fn whiten(&self, departures: &[Vec<f32>]) -> Vec<Vec<f32>> {
        let mut weights = departures.to_vec();
        for vector in &mut weights {
            divide(vector, &self.deviation);
        }
        for direction in &self.story_directions {
            let along: Vec<f32> = direction.along.iter().map(|&value| value.into()).collect();
            for vector in &mut weights {
                let extent = dot(vector, &along);
                add_scaled(vector, &along, -direction.damping * extent);
            }
        }
        for vector in &mut weights {
            divide(vector, &self.deviation);
        }
        weights
    }
}
