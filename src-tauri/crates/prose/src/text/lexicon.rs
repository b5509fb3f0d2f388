//! The word lists, matched in three scans, so that measuring a chapter pays only for the lists that it needs.
//!
//! A file in `words/` holds words separated by whitespace, and `#` comments. A word opening with `!`
//! is an exception: it hides the shorter entries it covers, as `!打算` hides the verb `打`.
//!
//! A word with `~` is a pattern for a phrase and its variants. `眉|眉头~皱|锁` is any word before the `~`
//! followed, within a few letters of the same clause, by any word after it: 眉头微微皱起.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;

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
#[derive(Default)]
struct Lexicon {
    /// Each word, and the last part of each pattern: those of one character, and the rest by their last two.
    short: Endings,
    long: Endings,
}

/// The last character but one, and the last, each as its [`code`]. A short word has its one character twice.
type Tail = [u16; 2];

struct Endings {
    /// For each slot, whether some tail has it. This rules out most places at a glance.
    sieve: Box<[bool; SLOTS]>,
    /// The longest first.
    by_tail: HashMap<Tail, Vec<Ending>>,
}

struct Ending {
    text: &'static str,
    meanings: Vec<Meaning>,
}

const SLOTS: usize = 1 << 16;
const SIFTED_AT_ONCE: usize = u64::BITS as usize;

struct Sifted {
    /// After each character: how many bytes are left, and the tail there. Zeros past the end.
    places: [(u32, Tail); SIFTED_AT_ONCE],
    /// A bit for each place where a word may end.
    likely: u64,
}

fn slot_of([before, last]: Tail) -> usize {
    before.wrapping_mul(150).wrapping_add(last).into()
}

/// Of the character that `bytes` open with: a number that few others have, and its length. Decoding is slower.
#[inline(always)]
fn code(bytes: &[u8]) -> Option<(u16, usize)> {
    match *bytes {
        [lead @ 0xE0..0xF0, next, last, ..] => {
            Some((u16::from(lead) << 12 ^ u16::from(next) << 6 ^ u16::from(last), 3))
        }
        [lead, ..] => Some((lead.into(), lead.leading_ones().max(1) as usize)),
        [] => None,
    }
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
        let mut lexicon = Lexicon::default();
        for (id, &(list, entry)) in (0..).zip(&*ENTRIES).filter(|(_, (list, _))| lists.contains(list)) {
            let exception = entry.starts_with('!');
            let (heads, tails) = word(id).split_once('~').unwrap_or(("", word(id)));
            for text in tails.split('|') {
                let heads: Vec<&str> = heads.split_terminator('|').collect();
                let head_ends = heads.iter().filter_map(|head| head.chars().next_back()).collect();
                let meaning = Meaning { list, word: id, exception, heads, head_ends };
                let mut backwards =
                    text.char_indices().rev().filter_map(|(at, _)| code(&text.as_bytes()[at..]));
                let (last, _) = backwards.next().expect("no word is empty");
                match backwards.next() {
                    Some((before, _)) => lexicon.long.add([before, last], text, meaning),
                    None => lexicon.short.add([last, last], text, meaning),
                }
            }
        }
        lexicon
    }

    /// The next few characters of `rest`. Nothing here branches on one, which would be mispredicted at every word.
    #[inline(never)]
    fn sift(&self, mut rest: &[u8], mut last: u16) -> Sifted {
        let mut places = [(0, [0; 2]); SIFTED_AT_ONCE];
        let mut likely = 0;
        for (nth, place) in places.iter_mut().enumerate() {
            let Some((c, length)) = code(rest) else { break };
            rest = &rest[length..];
            *place = (rest.len() as u32, [last, c]);
            likely |= u64::from(self.long.may_have([last, c]) | self.short.may_have([c, c])) << nth;
            last = c;
        }
        Sifted { places, likely }
    }

    /// The hits of each list.
    fn scan(&self, text: &str) -> Vec<Vec<Hit>> {
        let mut lists: Vec<Vec<Hit>> = SOURCES.iter().map(|_| Vec::new()).collect();
        let (mut left, mut tail) = (text.len() as u32, [0; 2]);
        while left > 0 {
            let Sifted { places, mut likely } =
                self.sift(&text.as_bytes()[text.len() - left as usize..], tail[1]);
            (left, tail) = places[SIFTED_AT_ONCE - 1];
            while likely != 0 {
                let (left, [before, last]) = places[likely.trailing_zeros() as usize];
                let through = &text[..text.len() - left as usize];
                if self.long.may_have([before, last]) {
                    self.long.add_hits([before, last], through, &mut lists);
                }
                if self.short.may_have([last, last]) {
                    self.short.add_hits([last, last], through, &mut lists);
                }
                likely &= likely - 1;
            }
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

impl Default for Endings {
    fn default() -> Endings {
        Endings { sieve: Box::new([false; SLOTS]), by_tail: HashMap::default() }
    }
}

impl Endings {
    fn add(&mut self, tail: Tail, text: &'static str, meaning: Meaning) {
        self.sieve[slot_of(tail)] = true;
        let endings = self.by_tail.entry(tail).or_default();
        match endings.iter_mut().find(|ending| ending.text == text) {
            Some(ending) => ending.meanings.push(meaning),
            None => endings.push(Ending { text, meanings: vec![meaning] }),
        }
        endings.sort_by_key(|ending| Reverse(ending.text.len()));
    }

    fn may_have(&self, tail: Tail) -> bool {
        self.sieve[slot_of(tail)]
    }

    /// For each word that `text` ends with.
    #[inline(always)]
    fn add_hits(&self, tail: Tail, text: &str, lists: &mut [Vec<Hit>]) {
        let Some(endings) = self.by_tail.get(&tail) else { return };
        for ending in endings {
            // Byte by byte, since a call to compare them costs more than a word this short.
            let matched =
                ending.text.bytes().rev().zip(text.bytes().rev()).take_while(|(a, b)| a == b).count();
            if matched < ending.text.len() {
                continue;
            }
            let before = &text[..text.len() - matched];
            for meaning in &ending.meanings {
                if let Some(start) = meaning.start(before) {
                    let hit =
                        Hit { span: start..text.len(), word: meaning.word, exception: meaning.exception };
                    keep_longest(&mut lists[meaning.list], hit);
                }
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
