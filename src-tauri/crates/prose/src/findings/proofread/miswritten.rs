//! Words and idioms with a wrong character: those on a list, and idioms that the dictionary has by sound.

use std::collections::HashMap;
use std::sync::LazyLock;

use pinyin::ToPinyin;

use super::segmented::Segmented;
use super::{Advice, Fault, Kind};
use crate::story::finder::Finder;
use crate::text::word_list::word_lists;
use crate::text::{self, Span, is_han};
use crate::text::{dictionary, fold};

word_lists! {
    MISWRITTEN => "proofread/miswritten",
    DOUBTFUL => "proofread/doubtful",
}

const WORD: Kind = Kind { key: "miswritten", title: "错别字", severity: 3 };
const IDIOM: Kind = Kind { key: "miswritten_idiom", title: "成语写错", severity: 3 };
const IDIOM_CHARS: usize = 4;
/// The dictionary has common misspellings too, as rare words.
const LEAST_IDIOM_USES: usize = 10;
/// How much likelier a fix must make the words round it, as a natural logarithm.
const LISTED_GAIN: f64 = 4.0;
const IDIOM_GAIN: f64 = 9.0;

pub fn find(segmented: &Segmented) -> Vec<Fault> {
    // The lists and the dictionary are in simplified characters.
    if fold::is_traditional(segmented.document.source) {
        return Vec::new();
    }
    let mut faults = listed(segmented);
    faults.extend(by_sound(segmented));
    faults
}

struct Entry {
    right: &'static str,
    wrong: Vec<String>,
    is_sure: bool,
}

fn entries() -> Vec<Entry> {
    let mut entries = Vec::new();
    for (list, is_sure) in [(&MISWRITTEN, true), (&DOUBTFUL, false)] {
        for (right, wrong) in list.words().iter().filter_map(|entry| entry.split_once('=')) {
            entries.push(Entry { right, wrong: wrong.split('/').map(str::to_owned).collect(), is_sure });
        }
    }
    entries
}

fn listed(segmented: &Segmented) -> Vec<Fault> {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(entries);
    static FINDER: LazyLock<Finder> =
        LazyLock::new(|| Finder::new(ENTRIES.iter().map(|entry| &entry.wrong[..])));
    let mut faults = Vec::new();
    for (entry, span) in FINDER.whole_uses(segmented.text) {
        let Entry { right, is_sure, .. } = ENTRIES[entry];
        let is_idiom = right.chars().count() >= IDIOM_CHARS;
        let stands_alone = is_idiom || segmented.is_whole(&span);
        if stands_alone || gain(segmented.text, &span, right) >= LISTED_GAIN {
            let may_be_two_words = !is_idiom && ends_in_next_word(segmented.text, &span);
            let advice = Advice::of(right, is_sure && stands_alone && !may_be_two_words);
            faults.push(Fault { kind: if is_idiom { &IDIOM } else { &WORD }, span, advice });
        }
    }
    faults
}

/// The dictionary has common misspellings, and so takes 按装 out of 按装好的顺序.
fn ends_in_next_word(text: &str, span: &Span) -> bool {
    let last = text::last_chars(&text[..span.end], 1);
    let from_last = &text[span.end - last.len()..];
    let mut words = (2..=IDIOM_CHARS).map(|length| text::first_chars(from_last, length));
    words.any(|word| word != last && dictionary::frequency(word) > 0)
}

/// Only guesses: 无心恋栈 is as good an idiom as 无心恋战.
fn by_sound(segmented: &Segmented) -> Vec<Fault> {
    let mut faults = Vec::new();
    for word in &segmented.words {
        let start = segmented.span(word).start;
        let written = text::first_chars(&segmented.text[start..], IDIOM_CHARS);
        let span = start..start + written.len();
        if written.chars().filter(|&c| is_han(c)).count() < IDIOM_CHARS || !segmented.is_whole(&span) {
            continue;
        }
        let is_known = written == word.text;
        let idiom = (!is_known).then(|| idiom_sounding_like(written)).flatten();
        if let Some(fix) = idiom.filter(|idiom| gain(segmented.text, &span, idiom) >= IDIOM_GAIN) {
            faults.push(Fault { kind: &IDIOM, span, advice: Advice::Guess(fix) });
        }
    }
    faults
}

fn idiom_sounding_like(written: &str) -> Option<String> {
    let mut variant = String::new();
    for (at, c) in written.char_indices() {
        for &other in homophones(c).iter().filter(|&&other| other != c) {
            variant.clear();
            variant.push_str(&written[..at]);
            variant.push(other);
            variant.push_str(&written[at + c.len_utf8()..]);
            if dictionary::frequency(&variant) >= LEAST_IDIOM_USES
                && dictionary::entry(&variant).is_some_and(|word| word.is_idiom())
            {
                return Some(variant);
            }
        }
    }
    None
}

/// The characters in use that sound like `c`, tones aside.
fn homophones(c: char) -> &'static [char] {
    const LEAST_USES: usize = 30;
    static BY_SOUND: LazyLock<HashMap<&str, Vec<char>>> = LazyLock::new(|| {
        let mut by_sound: HashMap<&str, Vec<char>> = HashMap::new();
        for c in ('一'..='龥').filter(|c| dictionary::frequency(&c.to_string()) >= LEAST_USES) {
            c.to_pinyin().into_iter().for_each(|sound| by_sound.entry(sound.plain()).or_default().push(c));
        }
        by_sound
    });
    c.to_pinyin().and_then(|sound| BY_SOUND.get(sound.plain())).map_or(&[], Vec::as_slice)
}

fn gain(text: &str, span: &Span, fix: &str) -> f64 {
    const REACH: usize = 3;
    let (before, after) =
        (text::last_chars(&text[..span.start], REACH), text::first_chars(&text[span.end..], REACH));
    let likelihood = |middle: &str| dictionary::log_likelihood(&[before, middle, after].concat());
    likelihood(fix) - likelihood(&text[span.clone()])
}
