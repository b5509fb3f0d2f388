//! Whatever the book and its scope, every view and tool gives a chapter the same verdict.

use std::fs;

use inkline_library::book::chapters;
use inkline_library::book::marks::{self, Mark};
use inkline_library::book::scope::{Mode, Scope};
use inkline_library::open;
use inkline_library::ops::{brief, create, editing};
use inkline_library::style::check::{self, Subject};
use inkline_library::style::{choice, fix_plan, review, timeline};
use inkline_library::{Actor, Book, Home, Library, RootSource};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SAMPLE: &str = include_str!("../../../../tests/fixtures/short-chapters.md");

#[derive(Clone, Debug)]
struct Chapter {
    /// The sample's chapters that it is made of.
    parts: Vec<usize>,
    is_numbered: bool,
    by_model: bool,
    ticked: bool,
}

fn chapter() -> impl Strategy<Value = Chapter> {
    let parts = prop::collection::vec(0..14usize, 0..3);
    (parts, prop::bool::weighted(0.9), prop::bool::weighted(0.2), any::<bool>())
        .prop_map(|(parts, is_numbered, by_model, ticked)| Chapter { parts, is_numbered, by_model, ticked })
}

fn write_book(library: &Library, name: &str, chapters: &[Chapter], mut scope: Scope) -> Book {
    let sample: Vec<&str> = SAMPLE.split("# ").skip(1).map(|text| text.split_once('\n').unwrap().1).collect();
    let book = open::book_named(library, name).unwrap();
    create::book(&book, None).unwrap();
    for (number, chapter) in (1..).zip(chapters) {
        let file =
            if chapter.is_numbered { format!("第{number}章.md") } else { format!("番外{number}.md") };
        let text: String = chapter.parts.iter().map(|&part| sample[part]).collect();
        fs::write(book.folder.join(&file), text).unwrap();
        if chapter.by_model {
            marks::set(&open::look(&book).unwrap(), Mark::ModelWritten, &file, true).unwrap();
        }
        if chapter.ticked {
            scope.chapters.push(file);
        }
    }
    choice::set_scope(&book, scope).unwrap();
    open::look(&book).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn chart_chapter_brief_check_plan_and_verify_agree(
        chapters in prop::collection::vec(chapter(), 1..60),
        mode in prop::sample::select(vec![None, Some(Mode::All), Some(Mode::Custom)]),
        borrows in prop::bool::weighted(0.2),
        first in 0..12usize,
    ) {
        let root = tempfile::tempdir().unwrap();
        let home = Home::at(root.path().join("state.json"));
        let library = Library::at(root.path(), RootSource::Server, home, Actor::Author);
        let plain = |part| Chapter { parts: vec![part], is_numbered: true, by_model: false, ticked: false };
        let lender = write_book(&library, "前作", &(0..6).map(plain).collect::<Vec<_>>(), Scope::default());
        let from_book = Some(lender.name.clone()).filter(|_| borrows);
        let book = write_book(&library, "渡口", &chapters, Scope { mode, chapters: Vec::new(), from_book });

        let course = timeline::timeline(&book).unwrap();
        for row in course.timeline.iter().skip(first.min(course.timeline.len() / 2)).step_by(12) {
            let drift = check::check(&book, Subject::Chapter(&row.file)).unwrap().drift;
            let standing = drift.standing;
            prop_assert_eq!((standing.verdict, standing.score), (row.verdict, row.score));
            prop_assert_eq!(&drift.reference, &course.reference);

            let text = editing::open(&book, &row.file).unwrap().text;
            let review = review::review(&book, Subject::Text { text: &text, chapter: Some(&row.file) }).unwrap();
            prop_assert_eq!(review.check.drift.standing, standing);

            let brief = brief::brief(&book, Some(&(row.number + 1).to_string()), None, false).unwrap();
            prop_assert_eq!(brief.previous_drift, Some(standing));

            let file = chapters::find(&book, &row.file).unwrap();
            let plan = fix_plan::plan(&book, file).unwrap();
            prop_assert_eq!(plan.items.iter().any(|item| item.key == "drift"), standing.has_drifted());
            let verified = fix_plan::verify(&book, file).unwrap();
            let is_open = verified.iter().any(|item| item.title == "文风偏离" && item.status == "pending");
            prop_assert_eq!(is_open, standing.has_drifted());
        }
    }
}
