//! The chapters that stand for the author.

use inkline_prose::drift::{Background, Baseline, Numbered};

use crate::store::scope::Mode;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Chosen(Mode),
    /// Nothing is chosen, so the author's first chapters serve.
    Opening,
    /// The same in a book of which a model wrote every chapter.
    ModelsOpening,
}

pub(crate) struct Reference {
    pub origin: Origin,
    /// Indices into the book's chapters, in order.
    pub chapters: Vec<usize>,
    pub baseline: Baseline<'static>,
}

impl Reference {
    pub fn chosen(mode: Mode, chapters: &[Numbered]) -> Reference {
        Reference {
            origin: Origin::Chosen(mode),
            chapters: chapters.iter().map(|&(at, _)| at).collect(),
            baseline: Baseline::chosen(Background::embedded(), chapters),
        }
    }

    /// The first of `chapters`, less what a model wrote or what has drifted.
    pub fn opening(chapters: &[Numbered], is_model_written: impl Fn(usize) -> bool) -> Reference {
        let by_hand: Vec<Numbered> =
            chapters.iter().copied().filter(|&(at, _)| !is_model_written(at)).collect();
        let is_all_models = by_hand.is_empty() && !chapters.is_empty();
        let baseline =
            Baseline::opening(Background::embedded(), if is_all_models { chapters } else { &by_hand });
        let origin = if is_all_models { Origin::ModelsOpening } else { Origin::Opening };
        Reference { origin, chapters: baseline.chapters().collect(), baseline }
    }
}
