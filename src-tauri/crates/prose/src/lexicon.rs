//! Every word list, matched in one scan.
//!
//! A file in `words/` holds words separated by whitespace, and `#` comments. A word opening with `!`
//! is an exception: it hides the shorter entries it covers, as `!打算` hides the verb `打`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use daachorse::CharwiseDoubleArrayAhoCorasick;

use crate::text::{Span, stable_hash};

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
    /// Identifies the word for as long as [`fingerprint`] stays the same.
    pub word: u16,
    exception: bool,
}

struct Lexicon {
    automaton: CharwiseDoubleArrayAhoCorasick<Entry>,
    words: Vec<&'static str>,
}

/// A word, with one bit for each list that has it and for each that has it as an exception.
#[derive(Clone, Copy, Default)]
struct Entry {
    word: u16,
    lists: u32,
    exceptions: u32,
}

const _: () = assert!(SOURCES.len() <= u32::BITS as usize);

pub(crate) fn words_in(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace)
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut entries: BTreeMap<&str, Entry> = BTreeMap::new();
    for (list, source) in SOURCES.iter().enumerate() {
        for word in words_in(source) {
            let entry = entries.entry(word.trim_start_matches('!')).or_default();
            entry.lists |= 1 << list;
            entry.exceptions |= u32::from(word.starts_with('!')) << list;
        }
    }
    let numbered = entries.iter().zip(0..).map(|((text, entry), word)| (text, Entry { word, ..*entry }));
    let automaton =
        CharwiseDoubleArrayAhoCorasick::with_values(numbered).expect("the words are distinct and not empty");
    Lexicon { automaton, words: entries.into_keys().collect() }
});

pub fn word(id: u16) -> &'static str {
    LEXICON.words[usize::from(id)]
}

/// Changes whenever a list does, so that cached counts can be dropped.
pub fn fingerprint() -> u64 {
    SOURCES.iter().fold(0, |hash, source| hash.rotate_left(7) ^ stable_hash(source))
}

#[derive(Default)]
pub(crate) struct Hits(Vec<Vec<Hit>>);

impl Hits {
    pub fn scan(text: &str) -> Self {
        let mut lists: Vec<Vec<Hit>> = SOURCES.iter().map(|_| Vec::new()).collect();
        for found in LEXICON.automaton.find_overlapping_iter(text) {
            let Entry { word, lists: mut unvisited, exceptions } = found.value();
            while unvisited != 0 {
                let list = unvisited.trailing_zeros();
                let hit =
                    Hit { span: found.start()..found.end(), word, exception: exceptions >> list & 1 == 1 };
                keep_longest(&mut lists[list as usize], hit);
                unvisited &= unvisited - 1;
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
