//! Every word list, matched in one scan.
//!
//! A file in `words/` holds words separated by whitespace, and `#` comments. A word opening with `!`
//! is an exception: it hides the shorter entries it covers, as `!打算` hides the verb `打`.
//!
//! A word with `~` is a pattern for a phrase and its variants. `眉|眉头~皱|锁` is any word before the `~`
//! followed, within a few letters of the same clause, by any word after it: 眉头微微皱起.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use daachorse::CharwiseDoubleArrayAhoCorasick;

use crate::text::{Span, is_letter, stable_hash};

/// The most letters between the two parts of a pattern.
const MOST_GAP: usize = 5;

macro_rules! lists {
    ($($list:ident => $file:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum List { $($list),* }
        const SOURCES: &[&str] = &[$(include_str!(concat!("../words/", $file, ".txt"))),*];
    };
}

lists! {
    Modifier => "modifiers",
    Abstract => "abstract",
    Action => "actions",
    Perception => "perception",
    Hedge => "hedges",
    Thought => "thought",
    Object => "objects",
    Sight => "senses/sight",
    Hearing => "senses/hearing",
    Touch => "senses/touch",
    Smell => "senses/smell",
    Temperature => "senses/temperature",
    Marker => "markers",
    Gesture => "gestures",
    Adverb => "adverbs",
    Simile => "similes",
    Negative => "negatives",
    Closer => "closers",
    Chatter => "chatter",
    Realisation => "realisation",
    Generality => "generalities",
    StockGlance => "slop/glances",
    StockSmile => "slop/smiles",
    CrowdShock => "slop/crowds",
    FillerTransition => "slop/transitions",
    ToldEmotion => "slop/emotions",
    StockEnding => "slop/endings",
    Officialese => "slop/officialese",
    Statistic => "slop/statistics",
}

pub const SENSES: [(List, &str); 5] = [
    (List::Sight, "视觉"),
    (List::Hearing, "听觉"),
    (List::Touch, "触觉"),
    (List::Smell, "嗅觉"),
    (List::Temperature, "温度"),
];

pub struct Hit {
    pub span: Span,
    /// Identifies the word or pattern for as long as [`fingerprint`] stays the same.
    pub word: u16,
    exception: bool,
}

struct Lexicon {
    /// Finds each word, and the last part of each pattern. Its values index `meanings`.
    automaton: CharwiseDoubleArrayAhoCorasick<u32>,
    meanings: Vec<Vec<Meaning>>,
    words: Vec<&'static str>,
}

/// What a match counts as in one list.
struct Meaning {
    list: usize,
    word: u16,
    exception: bool,
    /// For a pattern, the words of which one must come before the match.
    heads: Vec<&'static str>,
    /// Their last characters, which rule out most places at a glance.
    head_ends: Vec<char>,
}

pub(crate) fn words_in(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace)
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut words = Vec::new();
    let mut by_text: BTreeMap<&str, Vec<Meaning>> = BTreeMap::new();
    for (list, source) in SOURCES.iter().enumerate() {
        for entry in words_in(source) {
            let word = words.len() as u16;
            let exception = entry.starts_with('!');
            let entry = entry.trim_start_matches('!');
            words.push(entry);
            let (heads, tails) = entry.split_once('~').unwrap_or(("", entry));
            for tail in tails.split('|') {
                let heads: Vec<&str> = heads.split_terminator('|').collect();
                let head_ends = heads.iter().filter_map(|head| head.chars().next_back()).collect();
                by_text.entry(tail).or_default().push(Meaning { list, word, exception, heads, head_ends });
            }
        }
    }
    let automaton = CharwiseDoubleArrayAhoCorasick::new(by_text.keys()).expect("the words are not empty");
    Lexicon { automaton, meanings: by_text.into_values().collect(), words }
});

pub fn word(id: u16) -> &'static str {
    LEXICON.words[usize::from(id)]
}

/// Changes whenever a list does, so that cached counts can be dropped.
pub fn fingerprint() -> u64 {
    SOURCES.iter().fold(0, |hash, source| hash.rotate_left(7) ^ stable_hash(source))
}

impl Meaning {
    /// Where the phrase begins, given the text before the match. `None` for a pattern that lacks its head.
    fn start(&self, before: &str) -> Option<usize> {
        if self.heads.is_empty() {
            return Some(before.len());
        }
        for (at, c) in before.char_indices().rev().take(MOST_GAP + 1) {
            if self.head_ends.contains(&c) {
                let through = &before[..at + c.len_utf8()];
                if let Some(rest) = self.heads.iter().find_map(|head| through.strip_suffix(head)) {
                    return Some(rest.len());
                }
            }
            if !is_letter(c) {
                break;
            }
        }
        None
    }
}

#[derive(Default)]
pub(crate) struct Hits(Vec<Vec<Hit>>);

impl Hits {
    pub fn scan(text: &str) -> Self {
        let mut lists: Vec<Vec<Hit>> = SOURCES.iter().map(|_| Vec::new()).collect();
        for found in LEXICON.automaton.find_overlapping_iter(text) {
            for meaning in &LEXICON.meanings[found.value() as usize] {
                if let Some(start) = meaning.start(&text[..found.start()]) {
                    let hit =
                        Hit { span: start..found.end(), word: meaning.word, exception: meaning.exception };
                    keep_longest(&mut lists[meaning.list], hit);
                }
            }
        }
        lists.iter_mut().for_each(|hits| hits.retain(|hit| !hit.exception));
        Hits(lists)
    }

    pub fn of(&self, list: List) -> &[Hit] {
        &self.0[list as usize]
    }
}

/// Matches arrive in order of their end, so a longer one comes after those it covers.
fn keep_longest(hits: &mut Vec<Hit>, hit: Hit) {
    let kept = hits.iter().rposition(|earlier| earlier.span.start < hit.span.start).map_or(0, |at| at + 1);
    if hits[..kept].last().is_none_or(|earlier| earlier.span.end <= hit.span.start) {
        hits.truncate(kept);
        hits.push(hit);
    }
}
