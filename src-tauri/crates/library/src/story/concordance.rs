//! Which chapters have each of any number of words, from one pass over a book with one automaton.

use std::collections::{BTreeSet, HashMap};

use inkline_prose::story::finder::Finder;

use crate::Book;
use crate::book::chapters;
use crate::book::toc::Chapter;

/// A word in more than one chapter in so many is the book's, not a scene's, unless it is in only a few.
const COMMON_ONE_IN: usize = 4;
const FEW_CHAPTERS: usize = 8;

pub struct Concordance<'b> {
    /// Those that could be read.
    pub chapters: Vec<&'b Chapter>,
    /// Places in `chapters`, in order.
    by_word: HashMap<String, Vec<usize>>,
}

impl<'b> Concordance<'b> {
    pub fn of<'w>(book: &'b Book, words: impl Iterator<Item = &'w String>) -> Concordance<'b> {
        let words: Vec<&String> = BTreeSet::from_iter(words).into_iter().collect();
        let finder = Finder::new(words.iter().map(|&word| std::slice::from_ref(word)));
        let found = chapters::map(book, |chapter| finder.owners_in(&chapter.text));
        let mut places = vec![Vec::new(); words.len()];
        for (at, (_, own_words)) in found.iter().enumerate() {
            own_words.iter().for_each(|&word| places[word].push(at));
        }
        Concordance {
            chapters: found.into_iter().map(|(chapter, _)| chapter).collect(),
            by_word: words.into_iter().cloned().zip(places).collect(),
        }
    }

    pub fn count(&self, word: &str) -> usize {
        self.by_word.get(word).map_or(0, Vec::len)
    }

    /// The most chapters that a rare word is in.
    pub fn most_for_rare(&self) -> usize {
        FEW_CHAPTERS.max(self.chapters.len() / COMMON_ONE_IN)
    }

    /// Those with any of the words, in reading order.
    pub fn chapters_with(&self, words: &[String]) -> Vec<&'b Chapter> {
        let mut places: Vec<usize> =
            words.iter().filter_map(|word| self.by_word.get(word)).flatten().copied().collect();
        places.sort();
        places.dedup();
        places.into_iter().map(|at| self.chapters[at]).collect()
    }
}
