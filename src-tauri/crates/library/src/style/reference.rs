//! The chapters that stand for the author.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use inkline_prose::voice::{Background, Baseline, Numbered};
use rayon::prelude::*;

use crate::Book;
use crate::book::scope::Mode;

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
    pub baseline: Arc<Baseline<'static>>,
}

impl Reference {
    pub fn chosen(book: &Book, mode: Mode, chapters: Vec<usize>) -> Reference {
        let sampled: Vec<usize> =
            Baseline::sample(chapters.len()).into_iter().map(|nth| chapters[nth]).collect();
        Reference { origin: Origin::Chosen(mode), baseline: baseline(book, &sampled, false), chapters }
    }

    /// The first of `chapters`, less what a model wrote or what has drifted.
    pub fn opening(book: &Book, mut chapters: Vec<usize>) -> Reference {
        let is_by_hand = |at: &usize| !book.chapters()[*at].is_model_written();
        let is_all_models = !chapters.is_empty() && !chapters.iter().any(is_by_hand);
        chapters.retain(|at| is_all_models || is_by_hand(at));
        chapters
            .truncate(Baseline::opening_length(chapters.iter().map(|&at| book.chapters()[at].word_count())));
        let baseline = baseline(book, &chapters, true);
        let origin = if is_all_models { Origin::ModelsOpening } else { Origin::Opening };
        Reference { origin, chapters: baseline.chapters().collect(), baseline }
    }
}

/// It is made once, and kept for as long as those chapters are where and what they are.
fn baseline(book: &Book, members: &[usize], is_opening: bool) -> Arc<Baseline<'static>> {
    let mut hasher = DefaultHasher::new();
    ("baseline", is_opening).hash(&mut hasher);
    members.iter().for_each(|&at| (at, book.chapters()[at].entry.state.hash).hash(&mut hasher));
    book.remember(hasher.finish(), || {
        // Its habits are wanted next, and one reading gives both.
        let studied = |&at: &usize| Some((at, &book.audited_profile(&book.chapters()[at])?.profile));
        let profiles: Vec<Numbered> = members.par_iter().filter_map(studied).collect();
        let make = if is_opening { Baseline::opening } else { Baseline::chosen };
        make(Background::embedded(), &profiles)
    })
}
