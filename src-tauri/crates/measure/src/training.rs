//! Derives the background table from whole books. The same books always give the same table.

use std::collections::{BTreeMap, BTreeSet};

use inkline_prose::document::Document;
use inkline_prose::drift::{Background, Manner, is_counted};
use inkline_prose::stats::{per_thousand, percentile};
use inkline_prose::{lexicon, text};
use nalgebra::{DMatrix, DVector};

use crate::corpus::{Book, Origin};

const CHARS: usize = 896;
/// Directions in which one book's chapters vary together: scene, mood, share of dialogue.
const SCENE_DIRECTIONS: usize = 32;
const SHRINKAGE: f32 = 0.2;
/// Directions in which human books fall into families, such as the old vernacular.
const FAMILY_DIRECTIONS: usize = 6;
const FAMILY_DAMPING: f32 = 0.7;
const SHORT_TEXT: usize = 600;

/// What training needs of a book, worked out once for the many tables of an evaluation.
pub struct Digest<'a> {
    pub book: &'a Book,
    folded: Vec<String>,
    char_shares: BTreeMap<char, f64>,
    word_rates: BTreeMap<&'static str, f64>,
}

impl Digest<'_> {
    pub fn of(book: &Book) -> Digest<'_> {
        let documents: Vec<Document> = book.chapters.iter().map(|chapter| Document::parse(chapter)).collect();
        let chars = documents.iter().map(|document| document.chars).sum();
        let (mut char_shares, mut word_rates) = (BTreeMap::new(), BTreeMap::new());
        for document in &documents {
            for c in document.text.chars().filter(|&c| is_counted(c)) {
                *char_shares.entry(c).or_default() += per_thousand(1, chars);
            }
            for (word, count) in Manner::of(document).words {
                *word_rates.entry(lexicon::word(word)).or_default() += per_thousand(count.into(), chars);
            }
        }
        Digest {
            book,
            folded: documents.into_iter().map(|document| document.text).collect(),
            char_shares,
            word_rates,
        }
    }
}

pub fn train(books: &[&Digest]) -> Background {
    // Human and model books weigh half each, however many there are of either.
    let weights: Vec<f32> = books
        .iter()
        .map(|a| 0.5 / books.iter().filter(|b| b.book.origin == a.book.origin).count() as f32)
        .collect();
    let mut background = Background::over(common_chars(books));
    let size = background.chars.len();
    let (mut centres, mut residuals) = (Vec::new(), Vec::new());
    let (mut mean, mut short_mean, mut inverse_length) = (DVector::zeros(size), DVector::zeros(size), 0.0);
    for (book, &weight) in books.iter().zip(&weights) {
        let share = weight / book.folded.len() as f32;
        let roots = |text: &str| DVector::from_vec(background.count(text).roots());
        let chapters: Vec<DVector<f32>> = book.folded.iter().map(|text| roots(text)).collect();
        let centre = chapters.iter().sum::<DVector<f32>>() / chapters.len() as f32;
        residuals.extend(chapters.iter().map(|chapter| (chapter - &centre) * share.sqrt()));
        for text in &book.folded {
            let middle = text::last_chars(text, text.chars().count() / 2);
            short_mean += roots(text::first_chars(middle, SHORT_TEXT)) * share;
            inverse_length += share / text.chars().count() as f32;
        }
        mean += &centre * weight;
        centres.push(centre);
    }
    let mut residuals = DMatrix::from_columns(&residuals);
    let deviation = residuals.map(|value| value * value).column_sum().map(f32::sqrt);
    residuals.column_iter_mut().for_each(|mut column| column.component_div_assign(&deviation));
    let scenes = principal_directions(&residuals, SCENE_DIRECTIONS);
    let rest = (size as f32 - scenes.iter().map(|(_, variance)| variance).sum::<f32>())
        / (size - scenes.len()) as f32;
    let shrunk = |variance: f32| (1.0 - SHRINKAGE) * variance + SHRINKAGE;
    let mut damped: Vec<_> = scenes
        .into_iter()
        .map(|(along, variance)| (along, 1.0 - (shrunk(rest) / shrunk(variance)).sqrt()))
        .collect();

    let whitened = |origin: Origin| {
        let of_origin = books.iter().zip(&centres).filter(|(book, _)| book.book.origin == origin);
        let whiten = |point: DVector<f32>, (along, share): &(DVector<f32>, f32)| {
            &point - along * (share * along.dot(&point))
        };
        of_origin
            .map(|(_, centre)| damped.iter().fold((centre - &mean).component_div(&deviation), whiten))
            .collect::<Vec<_>>()
    };
    let axis = whitened(Origin::Model).iter().sum::<DVector<f32>>().normalize();
    let humans: Vec<_> = whitened(Origin::Human).iter().map(|book| book - &axis * axis.dot(book)).collect();
    let families = principal_directions(&DMatrix::from_columns(&humans), FAMILY_DIRECTIONS);
    damped.extend(families.into_iter().map(|(along, _)| (along, FAMILY_DAMPING)));

    let brevity = (short_mean - &mean) / (1.0 / SHORT_TEXT as f32 - inverse_length);
    let plain = |vector: &DVector<f32>| vector.as_slice().to_vec();
    background.mean = plain(&(&mean - &brevity * inverse_length));
    (background.deviation, background.brevity, background.model_axis) =
        (plain(&deviation), plain(&brevity), plain(&axis));
    background.damped = damped.iter().map(|(along, share)| (plain(along), *share)).collect();
    background.word_rates = word_rates(books, &weights);
    background
}

/// Ranked by their share in the books that use them least.
fn common_chars(books: &[&Digest]) -> Vec<char> {
    let seen: BTreeSet<char> = books.iter().flat_map(|book| book.char_shares.keys().copied()).collect();
    let floor =
        |c: char| percentile(books.iter().map(|book| book.char_shares.get(&c).copied().unwrap_or(0.0)), 15.0);
    // Some e-texts lack a mark altogether, yet every mark is needed to explain a verdict.
    let mut ranked: Vec<(f64, char)> =
        seen.into_iter().map(|c| (if text::is_han(c) { floor(c) } else { f64::MAX }, c)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().take(CHARS).map(|(_, c)| c).collect()
}

fn word_rates(books: &[&Digest], weights: &[f32]) -> Vec<(String, f32)> {
    let mut rates: BTreeMap<String, f32> = BTreeMap::new();
    for (book, weight) in books.iter().zip(weights) {
        book.word_rates
            .iter()
            .for_each(|(word, rate)| *rates.entry((*word).into()).or_default() += weight * *rate as f32);
    }
    rates.into_iter().collect()
}

/// The leading unit directions of the columns, with their sums of squares, by subspace iteration.
fn principal_directions(columns: &DMatrix<f32>, count: usize) -> Vec<(DVector<f32>, f32)> {
    let (rows, width) = (columns.transpose(), (count + 16).min(columns.ncols()));
    let start = columns.select_columns(&inkline_prose::stats::spread(columns.ncols(), width));
    let basis = (0..8).fold(start, |basis, _| (columns * (&rows * basis)).qr().q());
    let projected = &rows * &basis;
    let eigen = (projected.transpose() * projected).symmetric_eigen();
    let mut directions: Vec<_> = eigen
        .eigenvectors
        .column_iter()
        .map(|mix| &basis * mix)
        .zip(eigen.eigenvalues.iter().copied())
        .collect();
    directions.sort_by(|a, b| b.1.total_cmp(&a.1));
    directions.truncate(count);
    directions
}
