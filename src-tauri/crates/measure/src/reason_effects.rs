//! Whether doing what a verdict's reasons say lowers its score. The text is really edited and judged again.

use std::collections::BTreeSet;

use inkline_prose::findings::AuditedProfile;
use inkline_prose::findings::Habits;
use inkline_prose::measure::profile::Profile;
use inkline_prose::text::document::Document;
use inkline_prose::text::stats::{mean, spread};
use inkline_prose::text::{first_chars, span_of};
use inkline_prose::voice::Reason;
use inkline_prose::voice::anchors::Pool;

use crate::corpus::{Book, Chapter, Origin};
use crate::trial::Trial;

const EDITS: [&str; 4] = [
    "Strike out the surplus uses of the first overused habit",
    "The same for every overused habit given",
    "Put the author's prose in place of the lines pointed at",
    "For comparison: in place of as much text picked at random",
];

/// The score before an edit and after it.
type Outcome = (f64, f64);

pub fn report(trials: &[Trial]) {
    let mut outcomes: [Vec<Outcome>; EDITS.len()] = Default::default();
    let mut random = fastrand::Rng::with_seed(1);
    for trial in trials {
        for home in trial.human_texts() {
            let baseline = home.first_ten(trial.table);
            let voice = baseline.voice_for(None);
            let audited_profiles = home.baseline_studies();
            let author = Habits::of(audited_profiles.iter().collect());
            for chapter in guests(trial, home) {
                let before = voice.standing(&chapter.profile);
                if !before.has_drifted() {
                    continue;
                }
                let document = Document::parse(&chapter.text);
                let reasons =
                    voice.reasons(&document, &AuditedProfile::of(&document), &author, &Pool::default());
                // A chapter outside the baseline, so that the new text is not liked for being part of it.
                let authors_prose = &home.later_chapters()[0].text;
                for (edited, outcomes) in
                    edit(&document, &reasons, authors_prose, &mut random).iter().zip(&mut outcomes)
                {
                    let Some(edited) = edited else { continue };
                    outcomes
                        .push((before.score, voice.standing(&Profile::of(&Document::parse(edited))).score));
                }
            }
        }
    }
    println!("| Edit to a flagged chapter | Chapters | Score falls in | Mean score |\n|---|---|---|---|");
    for (edit, outcomes) in EDITS.iter().zip(&outcomes) {
        let (before, after): (Vec<f64>, Vec<f64>) = outcomes.iter().copied().unzip();
        let fell = outcomes.iter().filter(|(before, after)| after < before).count();
        let share = 100.0 * fell as f64 / outcomes.len() as f64;
        println!(
            "| {edit} | {} | {share:.1}% | {:.2} → {:.2} |",
            outcomes.len(),
            mean(&before),
            mean(&after)
        );
    }
    println!();
}

fn guests<'b>(trial: &Trial<'b>, home: &Book) -> Vec<&'b Chapter> {
    let continuations = trial.books_of(Origin::PlainContinuation).filter(|book| book.name == home.name);
    trial.books_of(Origin::Model).chain(continuations).flat_map(Book::some_chapters).collect()
}

/// One text for each of [`EDITS`], where it applies.
fn edit(
    document: &Document,
    reasons: &[Reason],
    prose: &str,
    random: &mut fastrand::Rng,
) -> [Option<String>; 4] {
    let overused: Vec<&Reason> = reasons.iter().filter(|reason| reason.surplus > 0.0).collect();
    let pointed: BTreeSet<usize> = reasons.iter().flat_map(|reason| reason.lines.iter().copied()).collect();
    let at_random = as_much_at_random(document, &pointed, random);
    [
        overused.first().map(|&first| strike_out(document, &[first])),
        overused.first().map(|_| strike_out(document, &overused)),
        Some(rewrite(document, &pointed, prose)),
        Some(rewrite(document, &at_random, prose)),
    ]
}

fn strike_out(document: &Document, reasons: &[&Reason]) -> String {
    let mut struck = BTreeSet::new();
    for reason in reasons {
        let uses = reason.habit.find(document);
        for at in spread(uses.len(), reason.surplus.round() as usize) {
            struck.extend(span_of(document.source, document.source_of(&uses[at])));
        }
    }
    document.source.char_indices().filter(|(offset, _)| !struck.contains(offset)).map(|(_, c)| c).collect()
}

fn rewrite(document: &Document, lines: &BTreeSet<usize>, mut prose: &str) -> String {
    let mut paragraphs = Vec::new();
    for paragraph in &document.paragraphs {
        if lines.contains(&paragraph.line) {
            let replacement = first_chars(prose, paragraph.chars);
            prose = &prose[replacement.len()..];
            paragraphs.push(replacement);
        } else {
            paragraphs.push(&paragraph.source);
        }
    }
    paragraphs.join("\n")
}

fn as_much_at_random(
    document: &Document,
    lines: &BTreeSet<usize>,
    random: &mut fastrand::Rng,
) -> BTreeSet<usize> {
    let mut paragraphs: Vec<_> = document.paragraphs.iter().collect();
    let mut wanted: usize = paragraphs.iter().filter(|p| lines.contains(&p.line)).map(|p| p.chars).sum();
    random.shuffle(&mut paragraphs);
    let mut picked = BTreeSet::new();
    for paragraph in paragraphs {
        if paragraph.chars <= wanted {
            wanted -= paragraph.chars;
            picked.insert(paragraph.line);
        }
    }
    picked
}
