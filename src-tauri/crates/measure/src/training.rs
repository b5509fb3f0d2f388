//! Derives the background table, all but its limits. The same books always give the same table.

use std::collections::BTreeMap;

use inkline_prose::measure::profile::Profile;
use inkline_prose::measure::units::Counts;
use inkline_prose::text::document::Document;
use inkline_prose::text::stats::{per_thousand, spread};
use inkline_prose::text::{first_chars, lexicon};
use inkline_prose::voice::{Background, StoryDirection};
use nalgebra::{DMatrix, DVector};

use crate::algebra::{Direction, principal_directions, ridge};
use crate::corpus::{BASELINE_CHAPTERS, Book, Chapter, Origin};

/// More add next to nothing, and each costs 3 KB of the table.
const STORY_DIRECTIONS: usize = 128;
/// What moves a whole stretch of a book is no less the story than what moves one chapter, so it counts extra.
const STRETCH_WEIGHT: f32 = 2.0;
const STRETCHES_A_BOOK: usize = 4;
/// Added to every variance, in units of a single rate's own. A few dozen authors fix no finer structure.
const SHRINKAGE: f32 = 1.0;
/// Keeps a unit that no training book has from dividing by zero.
const LEAST_DEVIATION: f32 = 1e-5;
/// What the plain continuations weigh together, beside 1 for all the books.
const TAKEOVERS_WEIGHT: f32 = 0.05;
/// Longer continuations fall into the author's manner. They tell a takeover better, and a whole book worse.
const SHORT_SCENE_CHARS: usize = 1800;

type Rates = DVector<f32>;

/// A book's chapters as rates under the table's ceilings.
struct Rated<'b> {
    book: &'b Book,
    chapters: Vec<Rates>,
}

/// Imitations are not learnt from: one that passes is what the product is for.
pub fn train(all: &[&Book]) -> Background {
    let mut books = all.to_vec();
    books.retain(|book| matches!(book.origin, Origin::Human | Origin::Model));
    let mut background = Background { typical: typical_rates(&books), ..Background::default() };
    let mut rated = Vec::new();
    for book in &books {
        let rates = book.chapters.iter().map(|chapter| background.rates(&chapter.profile.counts).into());
        rated.push(Rated { book, chapters: rates.collect() });
    }
    let centres: Vec<Rates> = rated.iter().map(|book| average(&book.chapters)).collect();
    background.mean = average(&centres).data.into();
    background.people = centre_of(&rated, Origin::Human).data.into();
    let (chapters, stretches) = variation_within_authors(&rated);
    let deviation = deviation_of(&chapters);
    // The way from people to models has its own score. Left in this one, it would make all models alike.
    let modelward = centre_of(&rated, Origin::Model) - centre_of(&rated, Origin::Human);
    let columns = chapters.iter().chain(&stretches).chain([&modelward]);
    let columns: Vec<Rates> = columns.map(|column| column.component_div(&deviation)).collect();
    background.story_directions = story_directions(&DMatrix::from_columns(&columns));
    background.deviation = deviation.data.into();
    let mut with_short_scenes = all.to_vec();
    with_short_scenes.retain(|book| {
        book.origin != Origin::PlainContinuation || book.chapters[0].profile.chars < SHORT_SCENE_CHARS
    });
    background.model_weights = model_weights(&rated, &takeovers(&background, &with_short_scenes)).data.into();
    background.takeover_weights = model_weights(&rated, &takeovers(&background, all)).data.into();
    background.word_rates = word_rates(&books);
    background
}

fn average(vectors: &[Rates]) -> Rates {
    vectors.iter().sum::<Rates>() / vectors.len() as f32
}

fn centre_of(books: &[Rated], origin: Origin) -> Rates {
    let of_origin = books.iter().filter(|rated| rated.book.origin == origin);
    average(&of_origin.map(|rated| average(&rated.chapters)).collect::<Vec<_>>())
}

/// For columns that are already centred and weighted.
fn deviation_of(columns: &[Rates]) -> Rates {
    let variance: Rates = columns.iter().map(|column| column.component_mul(column)).sum();
    variance.map(|variance| variance.sqrt().max(LEAST_DEVIATION))
}

fn typical_rates(books: &[&Book]) -> Vec<f32> {
    let mut rates = Vec::new();
    for book in books {
        let counts = || book.chapters.iter().map(|chapter| &chapter.profile.counts);
        let uses: Rates = counts().map(|counts| Rates::from(counts.each())).sum();
        rates.push(uses / counts().map(|counts| counts.length as f32).sum::<f32>());
    }
    average(&rates).data.into()
}

/// Chapters, and stretches of chapters, less their author's average. Each book weighs the same.
fn variation_within_authors(books: &[Rated]) -> (Vec<Rates>, Vec<Rates>) {
    let humans: Vec<&Rated> = books.iter().filter(|rated| rated.book.origin == Origin::Human).collect();
    let book_weight = 1.0 / humans.len() as f32;
    let mut chapters = Vec::new();
    let mut stretches = Vec::new();
    for rated in &humans {
        let by_author = humans.iter().filter(|other| other.book.author == rated.book.author);
        let centre = average(&by_author.map(|other| average(&other.chapters)).collect::<Vec<_>>());
        let weight = book_weight / rated.chapters.len() as f32;
        chapters.extend(rated.chapters.iter().map(|chapter| (chapter - &centre) * weight.sqrt()));
        let windows: Vec<&[Rates]> = rated.chapters.windows(BASELINE_CHAPTERS).collect();
        let weight = STRETCH_WEIGHT * book_weight / STRETCHES_A_BOOK as f32;
        for at in spread(windows.len(), STRETCHES_A_BOOK) {
            stretches.push((average(windows[at]) - &centre) * weight.sqrt());
        }
    }
    (chapters, stretches)
}

/// Each direction is damped down to the variance of the least of them, which stands for all the rest.
fn story_directions(columns: &DMatrix<f32>) -> Vec<StoryDirection> {
    let directions = principal_directions(columns, STORY_DIRECTIONS);
    let rest = directions[directions.len() - 1].variance;
    let store = |Direction { along, variance }: &Direction| {
        let rounded = (along * f32::from(i8::MAX) / along.amax()).map(f32::round);
        let share = (variance - rest) / (variance + SHRINKAGE);
        StoryDirection {
            along: rounded.iter().map(|&value| value as i8).collect(),
            damping: share / rounded.norm_squared(),
        }
    };
    directions.iter().map(store).collect()
}

/// Human and model books weigh half each, however many there are of either.
fn balanced_weight(book: &Book, books: &[&Book]) -> f32 {
    0.5 / books.iter().filter(|other| other.origin == book.origin).count() as f32
}

/// Each plain continuation less the book that it continues. The story is the same, so what is left is the
/// model. Ceilings depend on length, so the book's chapters are cut to the continuation's.
fn takeovers(background: &Background, books: &[&Book]) -> Vec<Rates> {
    let mut takeovers = Vec::new();
    for continuation in books.iter().filter(|book| book.origin == Origin::PlainContinuation) {
        let is_continued = |book: &&&Book| book.origin == Origin::Human && book.name == continuation.name;
        let Some(home) = books.iter().find(is_continued) else { continue };
        let Profile { chars, counts, .. } = &continuation.chapters[0].profile;
        let cut = |chapter: &Chapter| Counts::of(&Document::parse(first_chars(&chapter.text, *chars)).text);
        let own: Vec<Rates> =
            home.chapters.iter().map(|chapter| background.rates(&cut(chapter)).into()).collect();
        takeovers.push(Rates::from(background.rates(counts)) - average(&own));
    }
    takeovers
}

/// A ridge regression of 1 for a model's chapter and -1 for a person's, and so of 2 for a takeover.
fn model_weights(rated: &[Rated], takeovers: &[Rates]) -> Rates {
    let books: Vec<&Book> = rated.iter().map(|rated| rated.book).collect();
    let centre = (centre_of(rated, Origin::Model) + centre_of(rated, Origin::Human)) / 2.0;
    let mut columns = Vec::new();
    let mut targets = Vec::new();
    for Rated { book, chapters } in rated {
        let weight = (balanced_weight(book, &books) / chapters.len() as f32).sqrt();
        let target = if book.origin == Origin::Model { 1.0 } else { -1.0 };
        for chapter in chapters {
            columns.push((chapter - &centre) * weight);
            targets.push(target * weight);
        }
    }
    let deviation = deviation_of(&columns);
    for takeover in takeovers {
        let weight = (TAKEOVERS_WEIGHT / takeovers.len() as f32).sqrt();
        columns.push(takeover * weight);
        targets.push(2.0 * weight);
    }
    for column in &mut columns {
        column.component_div_assign(&deviation);
    }
    ridge(&DMatrix::from_columns(&columns), &targets.into(), SHRINKAGE).component_div(&deviation)
}

fn word_rates(books: &[&Book]) -> Vec<(String, f32)> {
    let with_text: Vec<&Book> = books.iter().copied().filter(|book| book.has_text()).collect();
    let mut rates: BTreeMap<String, f32> = BTreeMap::new();
    for book in &with_text {
        let chars = book.chapters.iter().map(|chapter| chapter.profile.chars).sum();
        let weight = balanced_weight(book, &with_text);
        for &(word, count) in book.chapters.iter().flat_map(|chapter| &chapter.profile.manner.words) {
            *rates.entry(lexicon::word(word).into()).or_default() +=
                weight * per_thousand(count.into(), chars) as f32;
        }
    }
    rates.into_iter().collect()
}
