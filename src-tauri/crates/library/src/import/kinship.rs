//! Finds an arrival's text in a book when its bytes are not there: edited, joined to another or cut in two.

use std::collections::{HashMap, HashSet};

use inkline_prose::text::document::Document;
use inkline_prose::text::stable_hash;
use rayon::prelude::*;

use super::arrival::Arrival;
use crate::Book;
use crate::book::chapters;

/// Any chapter may have a shorter sentence.
const LEAST_LETTERS: usize = 5;

/// Each has a place among the entries of the table of contents: its chapters, and then those that are gone.
#[derive(Clone, Copy)]
pub enum Kin {
    /// The book has all of it, mostly in that chapter.
    Held(usize),
    /// It is that chapter, in this version or another.
    Version(usize),
    /// It has text of that chapter and text of its own, and cannot simply take its place.
    Tangled(usize),
}

impl Kin {
    pub fn at(self) -> usize {
        let (Kin::Held(at) | Kin::Version(at) | Kin::Tangled(at)) = self;
        at
    }
}

/// The letters in each sentence, by its hash.
#[derive(Default)]
struct Text(HashMap<u64, usize>);

impl Text {
    fn of(document: &Document) -> Text {
        let telling = document.sentences.iter().filter(|sentence| sentence.letters >= LEAST_LETTERS);
        Text(
            telling.map(|sentence| (stable_hash(document.slice(&sentence.span)), sentence.letters)).collect(),
        )
    }

    fn letters(&self) -> usize {
        self.0.values().sum()
    }
}

/// Whether a fifth of the shorter text is in the other. Less may be a refrain.
pub fn have_much_in_common(text: &str, other: &str) -> bool {
    let [own, theirs] = [text, other].map(|text| Text::of(&Document::parse(text)));
    let shared: usize = own.0.keys().filter_map(|sentence| theirs.0.get(sentence)).sum();
    shared > 0 && 5 * shared >= own.letters().min(theirs.letters())
}

/// Each sentence, with the one text that has it. One that several have is a refrain and tells nothing.
fn owners<'t>(texts: impl Iterator<Item = (usize, &'t Text)>) -> HashMap<u64, Option<usize>> {
    let mut owners = HashMap::new();
    for (at, text) in texts {
        for sentence in text.0.keys() {
            owners.entry(*sentence).and_modify(|owner| *owner = None).or_insert(Some(at));
        }
    }
    owners
}

/// `known` has the entry that each arrival is already known to be. Those arrivals get `None`.
/// `earlier` are the texts that entries were imported with, and have no more.
pub fn find(
    book: &Book,
    arrivals: &[Arrival],
    known: &[Option<usize>],
    earlier: &HashMap<usize, String>,
) -> Vec<Option<Kin>> {
    let position = |file| book.toc.position_of_file(file).unwrap_or_default();
    let mut held: HashMap<usize, Text> = chapters::map(book, Text::of)
        .into_iter()
        .map(|(chapter, text)| (position(chapter.file()), text))
        .collect();
    let standing: HashSet<u64> = held.values().flat_map(|text| text.0.keys().copied()).collect();
    for (&at, text) in earlier {
        let Text(mut sentences) = Text::of(&Document::parse(text));
        sentences.retain(|sentence, _| !standing.contains(sentence));
        held.entry(at).or_default().0.extend(sentences);
    }
    let arriving: Vec<Text> =
        arrivals.par_iter().map(|arrival| Text::of(&Document::parse(&arrival.text()))).collect();
    let in_book = owners(held.iter().map(|(at, text)| (*at, text)));
    let in_arrivals = owners(arriving.iter().enumerate());

    // The chapters that make up much of an arrival, or that it has most of. The one that gives most is first.
    let sources = |text: &Text| {
        let mut shared: HashMap<usize, usize> = HashMap::new();
        for (sentence, letters) in text.0.iter().filter(|(sentence, _)| in_arrivals[sentence].is_some()) {
            if let Some(&Some(chapter)) = in_book.get(sentence) {
                *shared.entry(chapter).or_default() += letters;
            }
        }
        let is_mostly_known = 2 * shared.values().sum::<usize>() >= text.letters();
        let mut sources = Vec::from_iter(shared);
        sources.retain(|&(at, letters)| {
            2 * letters >= held[&at].letters() || is_mostly_known && 5 * letters >= text.letters()
        });
        sources.sort_by_key(|&(at, letters)| (std::cmp::Reverse(letters), at));
        Vec::from_iter(sources.into_iter().map(|(at, _)| at))
    };
    let sources: Vec<Vec<usize>> = arriving
        .iter()
        .zip(known)
        .map(|(text, known)| known.map_or_else(|| sources(text), |at| vec![at]))
        .collect();
    let (mut claimed, mut contested) = (HashSet::new(), HashSet::<&usize>::new());
    contested.extend(sources.iter().flatten().filter(|&&at| !claimed.insert(at)));

    let kin = |nth: usize| {
        let (text, &first) = (&arriving[nth], sources[nth].first().filter(|_| known[nth].is_none())?);
        let is_held = text.0.keys().all(|sentence| in_book.contains_key(sentence));
        Some(match sources[nth].len() == 1 && !contested.contains(&first) {
            true => Kin::Version(first),
            false if is_held => Kin::Held(first),
            false => Kin::Tangled(first),
        })
    };
    (0..arrivals.len()).map(kin).collect()
}
