//! Words and idioms with a wrong character: those on a list, and idioms that the dictionary has by sound.

use std::collections::HashMap;
use std::sync::LazyLock;

use pinyin::ToPinyin;

use super::segmented::Segmented;
use super::{Fault, Kind};
use crate::story::finder::Finder;
use crate::text::{self, Span, is_han};
use crate::word_list::word_lists;
use crate::{dictionary, fold};

word_lists! {
    MISWRITTEN => "proofread/miswritten",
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

fn listed(segmented: &Segmented) -> Vec<Fault> {
    static LIST: LazyLock<(Vec<Vec<String>>, Finder)> = LazyLock::new(|| {
        let entries =
            MISWRITTEN.words().iter().map(|entry| entry.split(['=', '/']).map(str::to_owned).collect());
        let entries: Vec<Vec<String>> = entries.collect();
        let finder = Finder::new(entries.iter().map(|entry| &entry[1..]));
        (entries, finder)
    });
    let (entries, finder) = &*LIST;
    let mut faults = Vec::new();
    for (entry, span) in finder.whole_uses(segmented.text) {
        let fix = entries[entry][0].clone();
        let is_idiom = fix.chars().count() >= IDIOM_CHARS;
        if is_idiom || segmented.is_whole(&span) || gain(segmented.text, &span, &fix) >= LISTED_GAIN {
            faults.push(Fault { kind: if is_idiom { &IDIOM } else { &WORD }, span, fix });
        }
    }
    faults
}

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
            faults.push(Fault { kind: &IDIOM, span, fix });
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
