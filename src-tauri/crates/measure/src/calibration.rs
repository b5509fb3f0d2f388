//! Sets a table's limits from authors that it was not made from.

use std::collections::BTreeSet;

use inkline_prose::text::document::Document;
use inkline_prose::text::stats::percentile;
use inkline_prose::voice::{Background, Limits};
use rayon::prelude::*;

use crate::corpus::{Book, Origin};
use crate::training::train;

const FOLDS: usize = 4;

/// Each limit is put where this percentage of chapters is on the wrong side of it. An author's own
/// chapters hardly ever reach the first, so that one is set by the other authors who stay under it.
const OTHER_AUTHORS_MISSED: f64 = 5.0;
const OWN_CHAPTERS_MODELWARD: f64 = 0.5;
const OWN_CHAPTERS_WITH_PASSAGE: f64 = 2.0;

/// Some authors' books, and everyone else's.
pub struct Fold<'b> {
    pub left_out: Vec<&'b Book>,
    pub rest: Vec<&'b Book>,
}

/// Each author is left out of one fold, with the models' imitations of them.
pub fn folds<'b>(books: &[&'b Book]) -> Vec<Fold<'b>> {
    // Ordered by kind first, so that every fold gets its share of models and of books with text.
    let kind_and_author =
        |book: &&'b Book| (book.origin == Origin::Model, book.has_text(), book.author.as_str());
    let authors: BTreeSet<_> = books.iter().map(kind_and_author).collect();
    let mut folds = Vec::new();
    for fold in 0..FOLDS {
        let out: Vec<&str> = authors.iter().skip(fold).step_by(FOLDS).map(|&(.., author)| author).collect();
        let (left_out, rest) = books.iter().partition(|book| out.contains(&book.author.as_str()));
        folds.push(Fold { left_out, rest });
    }
    folds
}

#[derive(Default)]
struct Readings {
    others_unlikeness: Vec<f32>,
    own_modelward: Vec<f32>,
    own_stretches: Vec<f32>,
}

/// A table from all of `books`.
pub fn calibrated(books: &[&Book]) -> Background {
    let folds = folds(books);
    let mut tables: Vec<Background> = folds.par_iter().map(|fold| train(&fold.rest)).collect();
    let at =
        |values: &[f32], percent: f64| percentile(values.iter().map(|&value| value.into()), percent) as f32;
    let mut readings = Readings::default();
    for (fold, table) in folds.iter().zip(&tables) {
        readings.add_distances(table, &fold.left_out);
    }
    let mut limits = Limits {
        unlikeness: at(&readings.others_unlikeness, OTHER_AUTHORS_MISSED),
        modelward: at(&readings.own_modelward, 100.0 - OWN_CHAPTERS_MODELWARD),
        passage: 0.0,
    };
    // A stretch's strength is in multiples of the first two limits.
    for (fold, table) in folds.iter().zip(&mut tables) {
        table.limits = limits;
        readings.add_stretches(table, &fold.left_out);
    }
    limits.passage = at(&readings.own_stretches, 100.0 - OWN_CHAPTERS_WITH_PASSAGE);
    Background { limits, ..train(books) }
}

impl Readings {
    fn add_distances(&mut self, table: &Background, books: &[&Book]) {
        let humans = || books.iter().filter(|book| book.origin == Origin::Human);
        for home in humans() {
            let baseline = home.first_ten(table);
            let voice = baseline.voice_for(None);
            for chapter in home.later_chapters() {
                self.own_modelward.push(voice.distances(&chapter.profile.counts).modelward);
            }
            for chapter in
                humans().filter(|guest| guest.author != home.author).flat_map(|guest| guest.some_chapters())
            {
                self.others_unlikeness.push(voice.distances(&chapter.profile.counts).unlikeness);
            }
        }
    }

    fn add_stretches(&mut self, table: &Background, books: &[&Book]) {
        for home in books.iter().filter(|book| book.origin == Origin::Human && book.has_text()) {
            let baseline = home.first_ten(table);
            for chapter in home.later_chapters() {
                self.own_stretches
                    .push(baseline.voice_for(None).strongest_stretch(&Document::parse(&chapter.text)));
            }
        }
    }
}
