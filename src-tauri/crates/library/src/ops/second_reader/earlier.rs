//! What the book has already said that a chapter could contradict: its facts, and its own sentences.

use inkline_prose::story::relevance;
use inkline_prose::text::document::Document;
use inkline_prose::text::letters;

use crate::Book;
use crate::book::chapters;
use crate::ops::brief::budget::Line;
use crate::story::cast::Entity;
use crate::story::dossier::Dossier;

/// No packet has room for more.
const MOST_FACTS: usize = 400;
/// The latest facts about each of those whom the chapter names come before all others.
const LATEST_FACTS: usize = 3;
/// Any other fact about one of them counts for so much more than one about someone else.
const NAMED_WEIGHT: f64 = 3.0;
const SEARCHED_CHAPTERS: usize = 30;
const MOST_SENTENCES: usize = 120;
const SENTENCE_LETTERS: std::ops::RangeInclusive<usize> = 8..=90;

pub struct Statement {
    /// Its chapter's place in the book, and its line.
    place: (usize, usize),
    words: String,
}

impl Line for Statement {
    fn line(&self) -> String {
        self.words.clone()
    }
}

pub fn in_story_order(mut statements: Vec<Statement>) -> Vec<String> {
    statements.sort_by_key(|statement| statement.place);
    statements.into_iter().map(|statement| statement.words).collect()
}

fn best_first(mut scored: Vec<(f64, Statement)>, most: usize) -> Vec<Statement> {
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.place.cmp(&a.1.place)));
    scored.into_iter().take(most).map(|(_, statement)| statement).collect()
}

/// Those that hold as the chapter of that number opens, the most telling first.
pub fn facts(dossier: &Dossier, named: &[&Entity], number: u32, chapter: &Document) -> Vec<Statement> {
    let mut weighted = Vec::new();
    for entity in &dossier.entities {
        let is_named = named.iter().any(|other| std::ptr::eq(*other, entity));
        for (age, fact) in entity.facts_before(number).iter().rev().enumerate() {
            let weight = match is_named {
                true if age < LATEST_FACTS => f64::INFINITY,
                true => NAMED_WEIGHT,
                false => 1.0,
            };
            weighted.push((weight, fact));
        }
    }
    let texts: Vec<&str> = weighted.iter().map(|(_, fact)| fact.text.as_str()).collect();
    let mut scored = Vec::new();
    for (score, (weight, fact)) in relevance::scores(chapter, &texts).into_iter().zip(&weighted) {
        let words = format!("{} {}", fact.chapter, fact.in_words());
        scored.push(((1.0 + score) * weight, Statement { place: fact.place, words }));
    }
    best_first(scored, MOST_FACTS)
}

/// From the chapters before the one at `at`, the most telling first. They stand in for what no one recorded.
pub fn sentences(book: &Book, at: usize, chapter: &Document) -> Vec<Statement> {
    let mut texts = Vec::new();
    let mut places = Vec::new();
    for place in at.saturating_sub(SEARCHED_CHAPTERS)..at {
        let earlier = &book.chapters()[place];
        let Some(read) = chapters::read_or_warn(book, earlier.file()) else { continue };
        let document = earlier.document(&read.text);
        for sentence in &document.sentences {
            if SENTENCE_LETTERS.contains(&letters(document.slice(&sentence.span))) {
                texts.push(document.slice(&sentence.span).to_owned());
                places.push((place, sentence.span.start));
            }
        }
    }
    let mut scored = Vec::new();
    for ((score, text), place) in relevance::scores(chapter, &texts).into_iter().zip(texts).zip(places) {
        let words = format!("{} {text}", book.chapters()[place.0].key());
        scored.extend((score > 0.0).then_some((score, Statement { place, words })));
    }
    best_first(scored, MOST_SENTENCES)
}
