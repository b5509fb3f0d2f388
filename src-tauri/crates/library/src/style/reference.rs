//! The chapters that stand for the author.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use inkline_prose::voice::{Background, Baseline, Basis, Numbered};
use rayon::prelude::*;

use crate::Book;
use crate::book::scope::Mode;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Chosen(Mode),
    /// Nothing is chosen, so the author's first chapters serve.
    Opening,
    /// The same in a book of which a model saved every chapter.
    ModelsOpening,
    /// The opening reads as a model's, so no chapter stands for the author.
    People,
}

/// What a baseline makes of the chapters that it is given.
#[derive(Clone, Copy, Hash)]
enum Trust {
    Whole,
    /// All but those that have drifted from the rest.
    Opening,
    /// The same, unless they read as a model's.
    OpeningIfHuman {
        was_seen: bool,
    },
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
        Reference { origin: Origin::Chosen(mode), baseline: baseline(book, &sampled, Trust::Whole), chapters }
    }

    /// The first of `chapters`, less what a model wrote or what has drifted. A book that
    /// `is_chosen` to lend its voice has one, whatever it reads like.
    pub fn opening(book: &Book, mut chapters: Vec<usize>, is_chosen: bool) -> Reference {
        let is_by_hand = |at: &usize| !book.chapters()[*at].is_model_written();
        let is_all_models = !chapters.is_empty() && !chapters.iter().any(is_by_hand);
        chapters.retain(|at| is_all_models || is_by_hand(at));
        chapters
            .truncate(Baseline::opening_length(chapters.iter().map(|&at| book.chapters()[at].word_count())));
        let trust =
            if is_chosen { Trust::Opening } else { Trust::OpeningIfHuman { was_seen: is_all_models } };
        let baseline = baseline(book, &chapters, trust);
        if baseline.basis() == Basis::People {
            return Reference { origin: Origin::People, chapters: Vec::new(), baseline };
        }
        let origin = if is_all_models { Origin::ModelsOpening } else { Origin::Opening };
        Reference { origin, chapters: baseline.chapters().collect(), baseline }
    }
}

/// It is made once, and kept for as long as those chapters are where and what they are.
fn baseline(book: &Book, members: &[usize], trust: Trust) -> Arc<Baseline<'static>> {
    let mut hasher = DefaultHasher::new();
    ("baseline", trust).hash(&mut hasher);
    members.iter().for_each(|&at| {
        (at, book.chapters()[at].entry.state.hash, book.chapters()[at].word_count()).hash(&mut hasher)
    });
    book.remember(hasher.finish(), || {
        // Its habits are wanted next, and one reading gives both.
        let studied = |&at: &usize| Some((at, &book.audited_profile(&book.chapters()[at])?.profile));
        let profiles: Vec<Numbered> = members.par_iter().filter_map(studied).collect();
        let background = Background::embedded();
        match trust {
            Trust::Whole => Baseline::chosen(background, &profiles),
            Trust::Opening => Baseline::opening(background, &profiles),
            Trust::OpeningIfHuman { was_seen } => {
                Baseline::opening(background, &profiles).or_people(was_seen)
            }
        }
    })
}
