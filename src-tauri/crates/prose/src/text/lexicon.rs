//! The word lists, matched in three scans, so that measuring a chapter pays only for the lists that it needs.
//!
//! A file in `words/` holds words separated by whitespace, and `#` comments. A word opening with `!`
//! is an exception: it hides the shorter entries it covers, as `!打算` hides the verb `打`.
//!
//! A word with `~` is a pattern for a phrase and its variants. `眉|眉头~皱|锁` is any word before the `~`
//! followed, within a few letters of the same clause, by any word after it: 眉头微微皱起.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use crate::text::{Span, is_letter, stable_hash};

/// The most letters between the two parts of a pattern.
const MOST_GAP: usize = 5;

macro_rules! lists {
    ($($list:ident => $file:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum List { $($list),* }
        const SOURCES: &[&str] = &[$(include_str!(concat!("../../words/", $file, ".txt"))),*];
    };
}

lists! {
    Modifier => "modifiers",
    Abstract => "abstract",
    Action => "actions",
    Perception => "perception",
    Hedge => "hedges",
    Marker => "markers",
    Thought => "thought",
    Object => "objects",
    Sight => "senses/sight",
    Hearing => "senses/hearing",
    Touch => "senses/touch",
    Smell => "senses/smell",
    Temperature => "senses/temperature",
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

/// The lists of each scan: those of the six metrics, the markers, and the rest.
const SCANS: [Range<usize>; 3] = [
    0..List::Marker as usize,
    List::Marker as usize..List::Thought as usize,
    List::Thought as usize..SOURCES.len(),
];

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

/// Words are short and few, so looking each character up is several times quicker than an automaton.
struct Lexicon {
    /// Each word, and the last part of each pattern: by last character, and then the longest first.
    endings: Vec<Ending>,
    /// For each slot, where its endings start.
    starts: Vec<u16>,
}

struct Ending {
    text: &'static str,
    /// Its last character but one, which rules out most places at a glance.
    before_last: Option<char>,
    meanings: Vec<Meaning>,
}

/// Characters share slots only beyond the basic plane.
fn slot_of(c: char) -> usize {
    usize::from(c as u16)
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

static LEXICONS: [OnceLock<Lexicon>; SCANS.len()] = [const { OnceLock::new() }; SCANS.len()];

/// Each entry with its list. Its place here is its id.
static ENTRIES: LazyLock<Vec<(usize, &str)>> = LazyLock::new(|| {
    let of_list = |list: usize| words_in(SOURCES[list]).map(move |entry| (list, entry));
    (0..SOURCES.len()).flat_map(of_list).collect()
});

impl Lexicon {
    fn of(lists: Range<usize>) -> Lexicon {
        let mut by_text: BTreeMap<&str, Vec<Meaning>> = BTreeMap::new();
        for (id, &(list, entry)) in (0..).zip(&*ENTRIES).filter(|(_, (list, _))| lists.contains(list)) {
            let exception = entry.starts_with('!');
            let (heads, tails) = word(id).split_once('~').unwrap_or(("", word(id)));
            for tail in tails.split('|') {
                let heads: Vec<&str> = heads.split_terminator('|').collect();
                let head_ends = heads.iter().filter_map(|head| head.chars().next_back()).collect();
                by_text.entry(tail).or_default().push(Meaning {
                    list,
                    word: id,
                    exception,
                    heads,
                    head_ends,
                });
            }
        }
        let ending = |(text, meanings): (&'static str, _)| Ending {
            text,
            before_last: text.chars().rev().nth(1),
            meanings,
        };
        let slot = |ending: &Ending| ending.text.chars().next_back().map_or(0, slot_of);
        let mut endings: Vec<Ending> = by_text.into_iter().map(ending).collect();
        endings.sort_by_key(|ending| (slot(ending), Reverse(ending.text.len())));
        let mut starts = Vec::new();
        for (at, ending) in (0..).zip(&endings) {
            starts.resize(slot(ending) + 1, at);
        }
        starts.resize(usize::from(u16::MAX) + 2, endings.len() as u16);
        Lexicon { endings, starts }
    }

    /// The hits of each list.
    fn scan(&self, text: &str) -> Vec<Vec<Hit>> {
        let mut lists: Vec<Vec<Hit>> = SOURCES.iter().map(|_| Vec::new()).collect();
        let mut previous = '\n';
        for (at, c) in text.char_indices() {
            let slot = slot_of(c);
            for ending in &self.endings[self.starts[slot].into()..self.starts[slot + 1].into()] {
                if ending.before_last.is_none_or(|before| before == previous) {
                    ending.add_hits(&text[..at + c.len_utf8()], &mut lists);
                }
            }
            previous = c;
        }
        lists.iter_mut().for_each(|hits| hits.retain(|hit| !hit.exception));
        lists
    }
}

pub fn word(id: u16) -> &'static str {
    let (_, entry) = ENTRIES[usize::from(id)];
    entry.trim_start_matches('!')
}

/// Changes whenever a list does, so that cached counts can be dropped.
pub fn fingerprint() -> u64 {
    SOURCES.iter().fold(0, |hash, source| hash.rotate_left(7) ^ stable_hash(source))
}

impl Ending {
    /// If `text` ends with this.
    fn add_hits(&self, text: &str, lists: &mut [Vec<Hit>]) {
        let Some(before) = text.strip_suffix(self.text) else { return };
        for meaning in &self.meanings {
            if let Some(start) = meaning.start(before) {
                let hit = Hit { span: start..text.len(), word: meaning.word, exception: meaning.exception };
                keep_longest(&mut lists[meaning.list], hit);
            }
        }
    }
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

/// Of one text. Each scan is made when one of its lists is first asked for.
#[derive(Default)]
pub(crate) struct Hits([OnceLock<Vec<Vec<Hit>>>; SCANS.len()]);

impl Hits {
    pub fn of(&self, list: List, text: &str) -> &[Hit] {
        let scan = SCANS.partition_point(|lists| lists.end <= list as usize);
        let lexicon = || LEXICONS[scan].get_or_init(|| Lexicon::of(SCANS[scan].clone()));
        &self.0[scan].get_or_init(|| lexicon().scan(text))[list as usize]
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
