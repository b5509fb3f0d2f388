//! How often a book is noticed to have no voice of its author's, and how texts then fare.

use inkline_prose::findings::{Context, SERIOUS, audit};
use inkline_prose::measure::profile::Profile;
use inkline_prose::text::document::Document;
use inkline_prose::text::first_chars;
use inkline_prose::voice::{Baseline, Basis, Verdict, Voice};

use crate::corpus::{Book, Origin};
use crate::finding_rates::recent;
use crate::tally::{Column, Row, Tally};
use crate::trial::Trial;

const MODEL_BOOKS: &str = "Model-written books noticed";
const MODEL_STARTS: &str = "The same, from their first three chapters";
const HUMAN_BOOKS: &str = "People's books taken for a model's";
const HUMAN_STARTS: &str = "The same, from their first three";
const MODEL_DRIFTS: &str = "A model's chapters called drift";
const MODEL_PASSES: &str = "A model's chapters called within people's range";
const HUMAN_DRIFTS: &str = "People's chapters called drift";
const SHORT_DRIFTS: &str = "The same, cut to 500 characters";
const MODEL_FINDINGS: &str = "A model's chapters with a serious finding";
const HUMAN_FINDINGS: &str = "People's chapters with one, at people's rates";

pub const ROWS: &[Row] = &[
    (MODEL_BOOKS, MODEL_BOOKS, Tally::fraction),
    (MODEL_STARTS, MODEL_STARTS, Tally::fraction),
    (HUMAN_BOOKS, HUMAN_BOOKS, Tally::fraction),
    (HUMAN_STARTS, HUMAN_STARTS, Tally::fraction),
    (MODEL_DRIFTS, MODEL_DRIFTS, Tally::fraction),
    (MODEL_PASSES, MODEL_PASSES, Tally::fraction),
    (HUMAN_DRIFTS, HUMAN_DRIFTS, Tally::fraction),
    (SHORT_DRIFTS, SHORT_DRIFTS, Tally::fraction),
    (MODEL_FINDINGS, MODEL_FINDINGS, Tally::fraction),
    (HUMAN_FINDINGS, HUMAN_FINDINGS, Tally::fraction),
];

pub fn measure(trial: &Trial, column: &mut Column) {
    let people = Voice::of_people(trial.table);
    for book in trial.books_of(Origin::Model) {
        column.add(MODEL_BOOKS, &book.name, is_noticed(trial, book, book.chapters.len()));
        column.add(MODEL_STARTS, &book.name, is_noticed(trial, book, 3));
        for (at, chapter) in book.chapters.iter().enumerate() {
            let verdict = people.standing(&chapter.profile).verdict;
            column.add(MODEL_DRIFTS, &book.name, verdict == Verdict::Drifted);
            column.add(MODEL_PASSES, &book.name, verdict == Verdict::InStyle);
            column.add(MODEL_FINDINGS, &book.name, has_serious_finding(book, at));
        }
    }
    for book in trial.books_of(Origin::Human) {
        column.add(HUMAN_BOOKS, &book.name, is_noticed(trial, book, book.chapters.len()));
        column.add(HUMAN_STARTS, &book.name, is_noticed(trial, book, 3));
        for (at, chapter) in book.chapters.iter().enumerate() {
            column.add(HUMAN_DRIFTS, &book.name, people.standing(&chapter.profile).has_drifted());
            if book.has_text() {
                let short = Profile::of(&Document::parse(first_chars(&chapter.text, 500)));
                column.add(SHORT_DRIFTS, &book.name, people.standing(&short).has_drifted());
                column.add(HUMAN_FINDINGS, &book.name, has_serious_finding(book, at));
            }
        }
    }
}

fn is_noticed(trial: &Trial, book: &Book, chapters: usize) -> bool {
    Baseline::opening(trial.table, &book.numbered()[..chapters]).or_people(false).basis() == Basis::People
}

fn has_serious_finding(book: &Book, at: usize) -> bool {
    let context = Context { recent: recent(book, at), ..Context::default() };
    audit(&Document::parse(&book.chapters[at].text), &context)
        .iter()
        .any(|finding| finding.severity >= SERIOUS)
}
