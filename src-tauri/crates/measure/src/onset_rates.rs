//! What is said of a whole book: where it left its voice, and whether its baseline holds two.

use inkline_prose::measure::profile::Profile;
use inkline_prose::voice::onset::{self, Role};
use inkline_prose::voice::trend::trends;
use inkline_prose::voice::{Background, Baseline, Numbered};

use crate::corpus::{BASELINE_CHAPTERS, Book, Origin};
use crate::tally::{Column, Row, Tally};
use crate::trial::Trial;

/// A spliced book has one of these many chapters of its own, then the other's.
const CUTS: [usize; 2] = [5, 15];
const GUEST_CHAPTERS: usize = 20;

const MODEL_ONSET: &str = "Onset within one chapter, where a model takes over";
const HUMAN_ONSET: &str = "The same, where another author does";
const NO_ONSET: &str = "No onset, in an author's own book";
const MIXED: &str = "Two-voices warning, on a baseline of two books";
const PURE: &str = "Two-voices warning, on a baseline of one book";

pub const ROWS: &[Row] = &[
    (MODEL_ONSET, MODEL_ONSET, Tally::fraction),
    (HUMAN_ONSET, HUMAN_ONSET, Tally::fraction),
    (NO_ONSET, NO_ONSET, Tally::fraction),
    (MIXED, MIXED, Tally::fraction),
    (PURE, PURE, Tally::fraction),
];

pub fn measure(trial: &Trial, column: &mut Column) {
    for home in trial.human_texts() {
        let own = profiles(home, usize::MAX);
        column.add(NO_ONSET, &home.name, onset_of(trial.table, &own).is_none());
        column.add(PURE, &home.name, has_two_voices(trial.table, &profiles(home, 2 * BASELINE_CHAPTERS)));
        for guest in trial.human_texts().chain(trial.books_of(Origin::Model)) {
            if guest.author == home.author {
                continue;
            }
            let row = if guest.origin == Origin::Model { MODEL_ONSET } else { HUMAN_ONSET };
            for cut in CUTS.into_iter().filter(|&cut| cut <= own.len()) {
                let found =
                    onset_of(trial.table, &[profiles(home, cut), profiles(guest, GUEST_CHAPTERS)].concat());
                column.add(row, &home.name, found.is_some_and(|found| found.abs_diff(cut) <= 1));
            }
            let mixed = [profiles(home, BASELINE_CHAPTERS), profiles(guest, BASELINE_CHAPTERS / 2)].concat();
            column.add(MIXED, &home.name, has_two_voices(trial.table, &mixed));
        }
    }
}

fn profiles(book: &Book, count: usize) -> Vec<&Profile> {
    book.chapters.iter().take(count).map(|chapter| &chapter.profile).collect()
}

fn numbered<'p>(chapters: &[&'p Profile]) -> Vec<Numbered<'p>> {
    chapters.iter().copied().enumerate().collect()
}

fn has_two_voices(table: &Background, chapters: &[&Profile]) -> bool {
    Baseline::chosen(table, &numbered(chapters)).second_voice().is_some()
}

/// With no baseline chosen.
fn onset_of(table: &Background, chapters: &[&Profile]) -> Option<usize> {
    let baseline = Baseline::opening(table, &numbered(chapters));
    let mut standings = Vec::new();
    for (at, chapter) in chapters.iter().enumerate() {
        let role = if baseline.chapters().any(|member| member == at) { Role::Assumed } else { Role::Judged };
        standings.push((baseline.standing(Some(at), chapter), role));
    }
    onset::find(&standings, &trends(chapters))
}
