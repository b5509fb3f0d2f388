//! What Chinese fiction has in common, so that what is left of a chapter is its author.
//!
//! `data/background.bin` is made by `cargo measure background`. It holds statistics and no text.

use std::sync::{LazyLock, OnceLock};

use serde::{Deserialize, Serialize};

use crate::text::stable_hash;

const TABLE: &[u8] = include_bytes!("../../data/background.bin");

/// Added to every frequency before its square root, so that one use of a rare character moves little.
const SMOOTHING: f32 = 0.0003;

#[derive(Default, Serialize, Deserialize)]
pub struct Background {
    /// Common in every book, which leaves names and topics out.
    pub chars: Vec<char>,
    pub mean: Vec<f32>,
    /// How much each varies between the chapters of one book.
    pub deviation: Vec<f32>,
    /// How far the mean moves for each unit of 1/length: a short text lacks characters by chance.
    pub brevity: Vec<f32>,
    /// Unit directions that say little of the author, each with the share of it to take away.
    pub damped: Vec<(Vec<f32>, f32)>,
    /// The unit direction from human towards model prose.
    pub model_axis: Vec<f32>,
    /// Uses per 1,000 characters of each marker word in a typical book.
    pub word_rates: Vec<(String, f32)>,
    #[serde(skip)]
    slots: OnceLock<Vec<u16>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    /// In the order of [`Background::chars`].
    pub each: Vec<u16>,
    pub total: u32,
}

/// A text's place among voices.
#[derive(Clone)]
pub struct Point {
    pub direction: Vec<f32>,
    pub modelward: f64,
    pub length: f64,
}

/// Quote marks and line breaks are the typist's, not the author's.
pub fn is_counted(c: char) -> bool {
    matches!(c, '\u{4E00}'..='\u{9FFF}' | '，' | '。' | '！' | '？' | '；' | '：' | '、' | '…' | '—')
}

/// Summed in lanes, which lets the compiler use vector instructions.
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..8 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    lanes.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

pub(super) fn add_scaled(to: &mut [f32], vector: &[f32], factor: f32) {
    to.iter_mut().zip(vector).for_each(|(to, value)| *to += factor * value);
}

impl Point {
    /// The share of its true likeness that a text of this length shows.
    pub(super) fn clarity(&self) -> f64 {
        (1.0 + 1600.0 / self.length).sqrt().recip()
    }
}

impl Counts {
    pub fn roots(&self) -> Vec<f32> {
        let total = self.total.max(1) as f32;
        self.each.iter().map(|&count| (f32::from(count) / total + SMOOTHING).sqrt()).collect()
    }
}

impl Background {
    pub fn embedded() -> &'static Background {
        static EMBEDDED: LazyLock<Background> =
            LazyLock::new(|| postcard::from_bytes(TABLE).expect("the table is well formed"));
        &EMBEDDED
    }

    pub fn over(chars: Vec<char>) -> Background {
        Background { chars, ..Background::default() }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("plain numbers serialise")
    }

    pub(crate) fn fingerprint() -> u64 {
        stable_hash(TABLE)
    }

    /// Its place in the table, which is in order of how common a character is.
    pub(crate) fn slot(&self, c: char) -> Option<usize> {
        Some(usize::from(*self.slots().get(c as usize)?)).filter(|&slot| slot < self.chars.len())
    }

    /// By code point. A character that is counted but not in the table has the slot after the last.
    fn slots(&self) -> &[u16] {
        self.slots.get_or_init(|| {
            let other = |code| {
                if char::from_u32(code).is_some_and(is_counted) { self.chars.len() as u16 } else { u16::MAX }
            };
            let mut slots: Vec<u16> = (0..=0xFFFF).map(other).collect();
            (0..).zip(&self.chars).for_each(|(slot, &c)| slots[c as usize] = slot);
            slots
        })
    }

    /// `folded` is a [`crate::document::Document::text`] or part of one.
    pub fn count(&self, folded: &str) -> Counts {
        let (slots, mut tally, mut before) = (self.slots(), vec![0u32; self.chars.len() + 1], ' ');
        for c in folded.chars() {
            let prolongs_mark = std::mem::replace(&mut before, c) == c && matches!(c, '…' | '—');
            if let Some(count) = slots.get(c as usize).and_then(|&slot| tally.get_mut(usize::from(slot))) {
                *count += u32::from(!prolongs_mark);
            }
        }
        let each = tally[..self.chars.len()].iter().map(|&count| count.min(u16::MAX.into()) as u16).collect();
        Counts { each, total: tally.iter().sum() }
    }

    pub fn locate(&self, counts: &Counts) -> Point {
        let mut direction = counts.roots();
        add_scaled(&mut direction, &self.mean, -1.0);
        add_scaled(&mut direction, &self.brevity, -1.0 / counts.total.max(400) as f32);
        direction.iter_mut().zip(&self.deviation).for_each(|(value, deviation)| *value /= deviation);
        for (along, share) in &self.damped {
            let extent = dot(&direction, along);
            add_scaled(&mut direction, along, -share * extent);
        }
        let modelward = dot(&direction, &self.model_axis);
        add_scaled(&mut direction, &self.model_axis, -modelward);
        Point { direction, modelward: modelward.into(), length: counts.total.max(1).into() }
    }
}
