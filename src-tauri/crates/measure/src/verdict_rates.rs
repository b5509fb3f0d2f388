//! How often a chapter is flagged, by whose it is.

use inkline_prose::measure::profile::Profile;
use inkline_prose::text::document::Document;
use inkline_prose::text::first_chars;
use inkline_prose::voice::{Baseline, Standing, Verdict};

use crate::corpus::{BASELINE_CHAPTERS, Book, Chapter, Origin};
use crate::tally::{Column, Row, Tally};
use crate::trial::Trial;

/// The chapters up to here are near the baseline; those after it are late.
const LAST_NEAR_CHAPTER: usize = 40;

const OWN: &str = "The author's own chapters";
const OWN_UNSURE: &str = "The author's own chapters left unsure";
const NEAR: &str = "The author's chapters 11-40, in the counted novels";
const LATE: &str = "The author's chapters from 41 on";
const OWN_TEXT: &str = "The author's own chapters, in the books with text";
const OTHER_BOOK: &str = "The author's other book";
const OTHER_AUTHOR: &str = "Another author";
const OTHER_PASSED: &str = "Another author called in style";
const MODEL: &str = "A model, on another story";
const PLAIN: &str = "A model plainly continuing the same story";
const MATCHING: &str = "A model told to match a chapter it has read";
const IMITATION: &str = "A model imitating 红楼梦";
const RIVAL: &str = "One model-written book against another's baseline";

pub const MAIN_ROWS: &[Row] = &[
    (NEAR, NEAR, Tally::percent),
    (LATE, LATE, Tally::percent),
    ("The same, in the worst book", LATE, Tally::worst_book),
    (OTHER_BOOK, OTHER_BOOK, Tally::percent),
    (OWN_TEXT, OWN_TEXT, Tally::percent),
    (OTHER_AUTHOR, OTHER_AUTHOR, Tally::percent),
    (MODEL, MODEL, Tally::percent),
    (PLAIN, PLAIN, Tally::fraction),
    (IMITATION, IMITATION, Tally::fraction),
    (MATCHING, MATCHING, Tally::fraction),
];

pub const SETTING_ROWS: &[Row] = &[
    (OWN, OWN, Tally::percent),
    (OWN_UNSURE, OWN_UNSURE, Tally::percent),
    (OTHER_AUTHOR, OTHER_AUTHOR, Tally::percent),
    (OTHER_PASSED, OTHER_PASSED, Tally::percent),
    (MODEL, MODEL, Tally::percent),
    (PLAIN, PLAIN, Tally::fraction),
    (IMITATION, IMITATION, Tally::percent),
    (RIVAL, RIVAL, Tally::percent),
];

pub struct Setting {
    pub label: &'static str,
    baseline_chapters: usize,
    /// The baseline is the book's last chapters instead of its first.
    from_the_end: bool,
    /// What each judged text is cut to. Only books with text can be.
    length: Option<usize>,
}

pub const FIRST_TEN: Setting =
    Setting { label: "First 10", baseline_chapters: BASELINE_CHAPTERS, from_the_end: false, length: None };

pub const SETTINGS: [Setting; 6] = [
    FIRST_TEN,
    Setting { label: "Last 10", from_the_end: true, ..FIRST_TEN },
    Setting { label: "First 5", baseline_chapters: 5, ..FIRST_TEN },
    Setting { label: "First 3", baseline_chapters: 3, ..FIRST_TEN },
    Setting { label: "1,000 characters", length: Some(1000), ..FIRST_TEN },
    Setting { label: "500 characters", length: Some(500), ..FIRST_TEN },
];

impl Setting {
    fn judge(&self, baseline: &Baseline, chapter: &Chapter) -> Option<Standing> {
        match self.length {
            None => Some(baseline.standing(None, &chapter.profile)),
            Some(_) if chapter.text.is_empty() => None,
            Some(length) => {
                let cut = Document::parse(first_chars(&chapter.text, length));
                Some(baseline.standing(None, &Profile::of(&cut)))
            }
        }
    }
}

pub fn measure(trial: &Trial, setting: &Setting, column: &mut Column) {
    for home in trial.books_of(Origin::Human).chain(trial.books_of(Origin::Model)) {
        let mut chapters = home.numbered();
        if setting.from_the_end {
            chapters.reverse();
        }
        let baseline = Baseline::chosen(trial.table, &chapters[..setting.baseline_chapters]);
        for &(at, _) in chapters[BASELINE_CHAPTERS..].iter().filter(|_| home.origin == Origin::Human) {
            if let Some(standing) = setting.judge(&baseline, &home.chapters[at]) {
                add_own(column, home, &home.chapters[at], standing);
            }
        }
        for guest in trial.books {
            let Some(row) = row_for(home, guest) else { continue };
            for standing in guest.some_chapters().into_iter().filter_map(|c| setting.judge(&baseline, c)) {
                column.add(row, &home.name, standing.has_drifted());
                if row == OTHER_AUTHOR {
                    column.add(OTHER_PASSED, &home.name, standing.verdict == Verdict::InStyle);
                }
            }
        }
    }
}

fn add_own(column: &mut Column, book: &Book, chapter: &Chapter, standing: Standing) {
    let mut flag = |row| column.add(row, &book.name, standing.has_drifted());
    flag(OWN);
    if chapter.position > LAST_NEAR_CHAPTER {
        flag(LATE);
    } else if !book.has_text() {
        flag(NEAR);
    }
    if book.has_text() {
        flag(OWN_TEXT);
    }
    column.add(OWN_UNSURE, &book.name, standing.verdict == Verdict::Unsure);
}

fn row_for(home: &Book, guest: &Book) -> Option<&'static str> {
    let is_same_book = home.name == guest.name;
    let is_same_author = home.author == guest.author;
    match (home.origin, guest.origin) {
        (Origin::Human, Origin::Human) if !is_same_author => Some(OTHER_AUTHOR),
        (Origin::Human, Origin::Human) if !is_same_book => Some(OTHER_BOOK),
        (Origin::Human, Origin::Model) => Some(MODEL),
        (Origin::Human, Origin::Imitation) if is_same_author => Some(IMITATION),
        (Origin::Human, Origin::PlainContinuation) if is_same_book => Some(PLAIN),
        (Origin::Human, Origin::MatchingContinuation) if is_same_book => Some(MATCHING),
        (Origin::Model, Origin::Model) if !is_same_book => Some(RIVAL),
        _ => None,
    }
}
