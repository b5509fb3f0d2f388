//! How often the drift verdict and the onset are right, for authors that the background has never seen.

use std::collections::{BTreeMap, BTreeSet};

use inkline_prose::document::Document;
use inkline_prose::drift::timeline::Timeline;
use inkline_prose::drift::{Background, LEAST_TEXT_CHARS, Point, Verdict, Voice};
use inkline_prose::profile::Profile;
use inkline_prose::text::first_chars;
use rayon::prelude::*;

use crate::corpus::{Book, Origin};
use crate::tally::Tally;
use crate::training::{Digest, train};

/// A column of the table.
struct Setting {
    label: &'static str,
    baseline: usize,
    /// How far through its book the baseline starts. The author's judged chapters follow it, wrapping round.
    start: f64,
    /// What each judged text is cut to.
    length: Option<usize>,
}

const FIRST_TEN: Setting = Setting { label: "First 10", baseline: 10, start: 0.0, length: None };
const SETTINGS: [Setting; 7] = [
    FIRST_TEN,
    Setting { label: "10 from the middle", start: 0.5, ..FIRST_TEN },
    Setting { label: "First 5", baseline: 5, ..FIRST_TEN },
    Setting { label: "First 3", baseline: 3, ..FIRST_TEN },
    Setting { label: "1,000 characters", length: Some(1000), ..FIRST_TEN },
    Setting { label: "500", length: Some(500), ..FIRST_TEN },
    Setting { label: "300", length: Some(300), ..FIRST_TEN },
];
const JUDGED: usize = 30;

const OWN: &str = "The author's next 30 chapters flagged";
const OTHER: &str = "Another author's chapters flagged";
const MODEL: &str = "Model-written chapters flagged";
const RIVAL: &str = "One model-written book against another's baseline";
const IMITATION: &str = "Model continuations against the book they continue";
const UNSURE: &str = "The author's own chapters left unsure";
const SPLICED: &str = "Onset within one chapter, in spliced books";
const UNSPLICED: &str = "No onset, in unspliced books";
const MIXED: &str = "Two-voices warning, on a baseline of two books";
const PURE: &str = "Two-voices warning, on a baseline of one book";

/// A row of the table, a column, the baseline's book, and whether the thing counted happened.
type Outcome<'a> = (&'static str, usize, &'a str, bool);

pub fn report(digests: &[Digest]) {
    let authors: BTreeSet<&str> = digests.iter().map(|digest| digest.book.author.as_str()).collect();
    let pairs: Vec<(&str, &str)> =
        authors.iter().flat_map(|&a| authors.range(a..).map(move |&b| (a, b))).collect();
    let mut table: BTreeMap<(&str, usize), Tally> = BTreeMap::new();
    for (row, column, book, happened) in
        pairs.par_iter().flat_map(|&(a, b)| trial(digests, a, b)).collect::<Vec<_>>()
    {
        table.entry((row, column)).or_default().add(book, happened);
    }
    println!("| Baseline chapters, or length of the text | {} |", SETTINGS.map(|it| it.label).join(" | "));
    println!("|---|{}", "---|".repeat(SETTINGS.len()));
    let print = |label: &str, row: &str, cell: fn(&Tally) -> String| {
        let cells: Vec<String> =
            (0..SETTINGS.len()).map(|column| table.get(&(row, column)).map_or(String::new(), cell)).collect();
        println!("| {label} | {} |", cells.join(" | "));
    };
    print(OWN, OWN, Tally::average);
    print("The same, in the worst book", OWN, Tally::worst);
    [UNSURE, OTHER, MODEL, RIVAL, IMITATION].into_iter().for_each(|row| print(row, row, Tally::average));
    println!("\n| Whole books | Rate |\n|---|---|");
    for row in [SPLICED, UNSPLICED, MIXED, PURE] {
        println!("| {row} | {} |", table.get(&(row, 0)).map_or(String::new(), Tally::fraction));
    }
    for (column, setting) in SETTINGS.iter().enumerate().take(2) {
        println!("\nOwn chapters flagged, by book ({}): {}", setting.label, table[&(OWN, column)].by_book());
    }
}

/// Everything that sets one author's books against another's, or against their own when `a` is `b`.
fn trial<'a>(digests: &'a [Digest], a: &str, b: &str) -> Vec<Outcome<'a>> {
    let (judged, others): (Vec<&Digest>, Vec<&Digest>) =
        digests.iter().partition(|digest| [a, b].contains(&digest.book.author.as_str()));
    let background = train(
        &others.into_iter().filter(|digest| digest.book.origin != Origin::Imitation).collect::<Vec<_>>(),
    );
    let profiles = |book: &Book, length: Option<usize>| -> Vec<Profile> {
        let texts = book.chapters.iter().take(if length.is_some() { 10 + JUDGED } else { usize::MAX });
        texts
            .map(|text| {
                Profile::against(
                    &Document::parse(first_chars(text, length.unwrap_or(usize::MAX))),
                    &background,
                )
            })
            .collect()
    };
    let lengths = BTreeSet::from(SETTINGS.map(|setting| setting.length));
    let at_each_length = |book| lengths.iter().map(|&length| (length, profiles(book, length))).collect();
    let measured: Vec<(&Book, BTreeMap<_, _>)> =
        judged.iter().map(|digest| (digest.book, at_each_length(digest.book))).collect();
    let mut outcomes = Vec::new();
    for (home, own) in measured.iter().filter(|(book, _)| book.origin != Origin::Imitation) {
        let own: Vec<&Profile> = own[&None].iter().collect();
        for (guest, texts) in &measured {
            let Some(row) = row_for(home, guest, a == b, &judged) else { continue };
            let mut record =
                |row, column, happened| outcomes.push((row, column, home.name.as_str(), happened));
            for (column, Setting { baseline, start, length, .. }) in SETTINGS.into_iter().enumerate() {
                let (start, mut chapters) = ((start * own.len() as f64) as usize, own.clone());
                chapters.rotate_left(start);
                let voice = Voice::of(&background, &chapters[..baseline]);
                let (skipped, left) =
                    if row == OWN { (start + 10, own.len() - 10) } else { (0, texts[&length].len()) };
                for text in texts[&length].iter().cycle().skip(skipped).take(left.min(JUDGED)) {
                    // Shorter texts are judged too, to show why the product declines to.
                    let verdict = voice
                        .verdict(
                            text.chars.max(LEAST_TEXT_CHARS),
                            voice.score(&background.locate(&text.counts)),
                        )
                        .0;
                    record(row, column, verdict == Verdict::Drifted);
                    (row == OWN).then(|| record(UNSURE, column, verdict == Verdict::Unsure));
                }
            }
            let guest: Vec<&Profile> = texts[&None].iter().collect();
            let has_two_voices =
                |chapters: &[&Profile]| Voice::of(&background, chapters).second_voice().is_some();
            if row == OWN {
                record(UNSPLICED, 0, onset(&background, &own).is_none());
                record(PURE, 0, has_two_voices(&own[..own.len().min(20)]));
            } else if guest.len() >= 15 {
                for cut in [5, 15] {
                    let found = onset(&background, &[&own[..cut], &guest[..guest.len().min(20)]].concat());
                    record(SPLICED, 0, found.is_some_and(|found| found.abs_diff(cut) <= 1));
                }
                record(MIXED, 0, has_two_voices(&[&own[..10], &guest[..5]].concat()));
            }
        }
    }
    outcomes
}

fn row_for(home: &Book, guest: &Book, alone: bool, judged: &[&Digest]) -> Option<&'static str> {
    let has_one_book = || judged.iter().filter(|digest| digest.book.origin == Origin::Human).count() == 1;
    match (home.origin, guest.origin) {
        _ if home.name == guest.name => alone.then_some(OWN),
        (_, Origin::Imitation) => (alone && has_one_book()).then_some(IMITATION),
        _ if home.author == guest.author => None,
        (_, Origin::Human) => Some(OTHER),
        (Origin::Model, _) => Some(RIVAL),
        _ => Some(MODEL),
    }
}

fn onset(background: &Background, chapters: &[&Profile]) -> Option<usize> {
    let points: Vec<Point> = chapters.iter().map(|chapter| background.locate(&chapter.counts)).collect();
    Timeline::of(background, chapters, &points, None).onset
}
