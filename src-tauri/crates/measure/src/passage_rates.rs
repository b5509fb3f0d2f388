//! How often a model's stretch inside an author's chapter is shown, and how often one is shown for nothing.

use inkline_prose::measure::profile::Profile;
use inkline_prose::text::document::Document;
use inkline_prose::text::first_chars;
use inkline_prose::voice::{Passage, Voice};

use crate::corpus::{Book, Origin};
use crate::tally::{Column, Row, Tally};
use crate::trial::Trial;

const PLANTED_CHARS: usize = 600;
const CHAPTERS_A_BOOK: usize = 30;

const LOCATED: &str = "600 characters of a model's inside the author's chapter, located";
const SAME_STORY: &str = "The same, when they continue the author's story";
const NEEDLESS: &str = "A passage shown in the author's own chapter";

pub const ROWS: &[Row] = &[
    (LOCATED, LOCATED, Tally::percent),
    (SAME_STORY, SAME_STORY, Tally::percent),
    (NEEDLESS, NEEDLESS, Tally::percent),
];

pub fn measure(trial: &Trial, column: &mut Column) {
    let mut random = fastrand::Rng::with_seed(1);
    let models: Vec<&Book> = trial.books_of(Origin::Model).collect();
    for home in trial.human_texts() {
        let baseline = home.first_ten(trial.table);
        let voice = baseline.voice_for(None);
        let continuation = trial.books_of(Origin::PlainContinuation).find(|book| book.name == home.name);
        for chapter in home.later_chapters().iter().take(CHAPTERS_A_BOOK) {
            column.add(NEEDLESS, &home.name, !shown(&voice, &chapter.text).is_empty());
            for (row, source) in [(LOCATED, random.choice(&models).copied()), (SAME_STORY, continuation)] {
                if let Some(source) = source {
                    let stretch = stretch_of(source, &mut random);
                    column.add(row, &home.name, is_located(&voice, &chapter.text, stretch, &mut random));
                }
            }
        }
    }
}

fn shown(voice: &Voice, text: &str) -> Vec<Passage> {
    let document = Document::parse(text);
    voice.passages(&document, voice.standing(&Profile::of(&document)).strays())
}

fn stretch_of<'b>(book: &'b Book, random: &mut fastrand::Rng) -> &'b str {
    let text = &book.chapters[random.usize(..book.chapters.len())].text;
    let skipped = random.usize(..=text.chars().count().saturating_sub(PLANTED_CHARS));
    first_chars(&text[first_chars(text, skipped).len()..], PLANTED_CHARS)
}

/// A passage locates the stretch if each holds at least half of the other's characters.
fn is_located(voice: &Voice, chapter: &str, stretch: &str, random: &mut fastrand::Rng) -> bool {
    let mut lines: Vec<&str> = chapter.lines().collect();
    let start = random.usize(..=lines.len());
    let end = start + stretch.lines().count();
    lines.splice(start..start, stretch.lines());
    let chars = |from: usize, to: usize| {
        lines[from..to.max(from)].iter().map(|line| line.chars().count()).sum::<usize>()
    };
    shown(voice, &lines.join("\n")).iter().any(|passage| {
        let shared = chars(start.max(passage.line - 1), end.min(passage.line_end));
        2 * shared >= chars(start, end).max(chars(passage.line - 1, passage.line_end))
    })
}
