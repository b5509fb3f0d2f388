//! Finds any number of words in one pass over a text.

use std::collections::{HashMap, HashSet};

use daachorse::CharwiseDoubleArrayAhoCorasick;

use crate::text::Span;
use crate::text::fold;

/// Each word has an owner, such as the person whose name it is.
#[derive(Default)]
pub struct Finder {
    /// Its values index `owners`.
    automaton: Option<CharwiseDoubleArrayAhoCorasick<u32>>,
    owners: Vec<Vec<usize>>,
}

impl Finder {
    /// An owner is known by its place among `words_by_owner`.
    pub fn new<'w>(words_by_owner: impl IntoIterator<Item = &'w [String]>) -> Finder {
        let mut by_word: HashMap<String, Vec<usize>> = HashMap::new();
        for (owner, words) in words_by_owner.into_iter().enumerate() {
            for spelling in words.iter().flat_map(|word| fold::spellings(word)) {
                by_word.entry(spelling).or_default().push(owner);
            }
        }
        let (words, owners): (Vec<String>, Vec<Vec<usize>>) = by_word.into_iter().unzip();
        Finder { automaton: CharwiseDoubleArrayAhoCorasick::new(words).ok(), owners }
    }

    /// Every use with its owner, in the order of their ends.
    pub fn uses(&self, folded: &str) -> Vec<(usize, Span)> {
        let mut uses = Vec::new();
        for found in self.automaton.iter().flat_map(|automaton| automaton.find_overlapping_iter(folded)) {
            let owners = &self.owners[found.value() as usize];
            uses.extend(owners.iter().map(|&owner| (owner, found.start()..found.end())));
        }
        uses
    }

    /// The same in the order of their starts, less each use inside a longer one: 青禾 in 许青禾.
    pub fn whole_uses(&self, folded: &str) -> Vec<(usize, Span)> {
        let mut uses = self.uses(folded);
        uses.sort_by_key(|(owner, span)| (span.start, usize::MAX - span.end, *owner));
        let mut outer = 0..0;
        uses.retain(|(_, span)| {
            if span.end > outer.end {
                outer = span.clone();
            }
            *span == outer
        });
        uses.dedup();
        uses
    }

    /// The owners whose words the text has, in order.
    pub fn owners_in(&self, folded: &str) -> Vec<usize> {
        let found = self.automaton.iter().flat_map(|automaton| automaton.find_overlapping_iter(folded));
        let words: HashSet<u32> = found.map(|found| found.value()).collect();
        let mut owners: Vec<usize> =
            words.iter().flat_map(|&word| &self.owners[word as usize]).copied().collect();
        owners.sort_unstable();
        owners.dedup();
        owners
    }
}
