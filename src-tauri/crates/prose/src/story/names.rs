//! Finds the names in a book that no one has listed: of people, and of places and things.
//!
//! One pass sights the words that stand where a name would. A second sees how the book uses each.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::finder::Finder;
use super::sighting::{Kind, Sighted, Sightings};
use super::{GRAMMAR, SPEAKING, SURNAMES, TITLES};
use crate::text::dictionary;
use crate::text::document::Document;
use crate::text::is_han;
use crate::text::lexicon::List;
use crate::text::word_list::word_lists;

const LEAST_SIGHTINGS: usize = 2;
const MOST_CANDIDATES: usize = 1000;
/// A word is only part of a name if this share of its uses go on, each time with one of a few characters.
const PART_SHARE: f64 = 0.7;
const USUAL_NEIGHBOUR_SHARE: f64 = 0.15;
/// A longer word with under this share of a name's uses is that name and the next word.
const OVERRUN_SHARE: f64 = 0.3;
/// A word that the dictionary has met more often is no name, unless it knows it for one.
const EVERYDAY_FREQUENCY: usize = 1000;
/// The least shares of its uses in which a name has a possession or follows a preposition, acts, and speaks.
const NOUN_SHARE: f64 = 0.02;
const ACTING_SHARE: f64 = 0.04;
const SPEAKING_SHARE: f64 = 0.01;
/// For a name that is also an ordinary word.
const WORD_SPEAKING_SHARE: f64 = 0.025;
/// One who is named so often, and acts in such a share of those places, need not speak.
const SILENT_USES: usize = 10;
const BUSY_SHARE: f64 = 0.15;
/// So many speeches make a name sure, and so many one that is not formed like a name.
const SURE_SPEECHES: usize = 3;
const SURE_SPEECHES_OF_A_WORD: usize = 10;

word_lists! {
    ROLES => "story/roles",
}

/// The words sighted most, to be followed through the whole book.
pub struct Candidates {
    kind: Kind,
    words: Vec<(String, Sighted)>,
    finder: Finder,
}

#[derive(Clone)]
pub struct Name {
    /// As the book spells it.
    pub word: String,
    pub uses: usize,
    /// It is formed as people's names are, and speaks as people do.
    pub is_sure: bool,
}

/// How some chapters use the candidates, by their indices.
#[derive(Default)]
pub struct Uses(HashMap<usize, Usage>);

/// How the book uses a candidate: how often, and beside which characters.
#[derive(Clone, Default)]
struct Usage {
    uses: usize,
    before: HashMap<char, usize>,
    after: HashMap<char, usize>,
    /// As the author first typed it.
    spelling: Option<String>,
}

impl Usage {
    fn absorb(&mut self, later: Usage) {
        self.uses += later.uses;
        for (own, more) in [(&mut self.before, later.before), (&mut self.after, later.after)] {
            for (neighbour, times) in more {
                *own.entry(neighbour).or_default() += times;
            }
        }
        self.spelling = self.spelling.take().or(later.spelling);
    }

    fn share(&self, times: usize) -> f64 {
        times as f64 / self.uses as f64
    }

    fn is_part_of_a_longer_word(&self) -> bool {
        let is_in_a_word =
            |c: char| is_han(c) && !SPEAKING.has_char(c) && (!GRAMMAR.has_char(c) || c == '太');
        let share_of_usual = |neighbours: &HashMap<char, usize>| -> f64 {
            let shares =
                neighbours.iter().filter(|(c, _)| is_in_a_word(**c)).map(|(_, &times)| self.share(times));
            shares.filter(|&share| share >= USUAL_NEIGHBOUR_SHARE).sum()
        };
        let is_always_followed = self.after.iter().any(|(&c, &times)| is_han(c) && times == self.uses);
        is_always_followed || share_of_usual(&self.before).max(share_of_usual(&self.after)) >= PART_SHARE
    }

    /// An adverb opens a clause and is followed by a verb too, but is never 对X or X的.
    fn is_a_noun(&self) -> bool {
        let before: usize = "对和跟给向与同让叫见把是".chars().filter_map(|c| self.before.get(&c)).sum();
        self.share(before + self.after.get(&'的').unwrap_or(&0)) >= NOUN_SHARE
    }
}

impl Candidates {
    pub fn of(kind: Kind, sightings: Vec<Sightings>) -> Candidates {
        let mut all = Sightings::default();
        for (word, sighted) in sightings.into_iter().flatten() {
            *all.entry(word).or_default() += sighted;
        }
        let mut words: Vec<_> =
            all.into_iter().filter(|(_, sighted)| sighted.times >= LEAST_SIGHTINGS).collect();
        words.retain(|(word, _)| word.chars().count() >= 2 && !is_everyday(word) && !ROLES.has(word));
        words.sort_by_key(|(word, sighted)| (Reverse(sighted.times), word.clone()));
        words.truncate(MOST_CANDIDATES);
        let finder = Finder::new(words.iter().map(|(word, _)| std::slice::from_ref(word)));
        Candidates { kind, words, finder }
    }

    pub fn follow(&self, uses: &mut Uses, chapter: &Document) {
        for (at, span) in self.finder.uses(&chapter.text) {
            let usage = uses.0.entry(at).or_default();
            usage.uses += 1;
            *usage.before.entry(chapter.char_before(span.start)).or_default() += 1;
            *usage.after.entry(chapter.char_after(span.end)).or_default() += 1;
            usage.spelling.get_or_insert_with(|| chapter.source_of(&span).to_owned());
        }
    }

    /// The most frequent first.
    pub fn names(&self, uses: Vec<Uses>) -> Vec<Name> {
        let mut usages = vec![Usage::default(); self.words.len()];
        for (at, usage) in uses.into_iter().flat_map(|uses| uses.0) {
            usages[at].absorb(usage);
        }
        let mut names: Vec<Name> = Vec::new();
        for ((word, sighted), usage) in self.words.iter().zip(usages) {
            if !usage.is_part_of_a_longer_word() && self.could_be_a_name(word, sighted, &usage) {
                let is_sure = self.kind == Kind::Person && is_surely_a_person(word, sighted, &usage);
                names.push(Name { word: usage.spelling.unwrap_or_default(), uses: usage.uses, is_sure });
            }
        }
        names.sort_by_key(|name| (Reverse(name.uses), name.word.clone()));
        let runs_over = |Name { word, uses, .. }: &&Name| {
            let is_within = |Name { word: name, uses: name_uses, .. }: &Name| {
                let is_full_name = word.strip_suffix(name).is_some_and(|surname| SURNAMES.has(surname));
                name != word
                    && word.contains(name)
                    && !is_full_name
                    && (*uses as f64) < OVERRUN_SHARE * *name_uses as f64
            };
            names.iter().any(is_within)
        };
        names.iter().filter(|name| !runs_over(name)).cloned().collect()
    }

    fn could_be_a_name(&self, word: &str, sighted: &Sighted, usage: &Usage) -> bool {
        let is_noun = || dictionary::words(word).last().is_some_and(dictionary::Word::is_noun);
        match self.kind {
            Kind::Person => is_personal_name(word, sighted, usage),
            Kind::Location | Kind::Thing => is_noun(),
            Kind::Term => {
                is_personal_name(word, sighted, usage) || dictionary::entry(word).is_some() && is_noun()
            }
        }
    }
}

fn is_everyday(word: &str) -> bool {
    let is_proper = || dictionary::entry(word).is_some_and(|entry| entry.is_personal() || entry.is_place());
    dictionary::frequency(word) >= EVERYDAY_FREQUENCY && !is_proper()
}

fn is_personal_name(word: &str, sighted: &Sighted, usage: &Usage) -> bool {
    let last = word.chars().next_back().unwrap_or_default();
    let ends_badly = SPEAKING.has_char(last)
        || "里上中下边前后间时".contains(last)
        || GRAMMAR.has_char(last) && last != '太';
    let has_surname = SURNAMES.start_of(word).is_some();
    let is_a_phrase = word.contains(['一', '两']) || !Document::parse(word).hits(List::Action).is_empty();
    if ends_badly || is_a_phrase && !has_surname || usage.share(sighted.times) < ACTING_SHARE {
        return false;
    }
    let entry = dictionary::entry(word);
    let is_familiar = word.starts_with(['老', '小', '阿']) || TITLES.end_of(word).is_some();
    let is_known = entry.as_ref().is_some_and(dictionary::Word::is_personal);
    let speaks =
        |least_share| sighted.speaking >= LEAST_SIGHTINGS && usage.share(sighted.speaking) >= least_share;
    let is_busy = usage.uses >= SILENT_USES && usage.share(sighted.times) >= BUSY_SHARE;
    match entry {
        Some(entry) if !is_known => {
            usage.is_a_noun() && speaks(if entry.is_grammar() { BUSY_SHARE } else { WORD_SPEAKING_SHARE })
        }
        _ if (has_surname || is_familiar || is_known) && !has_everyday_part(word) => {
            let is_full_name = has_surname && word.chars().count() == 3 && usage.uses >= SILENT_USES;
            let signs = [usage.is_a_noun(), sighted.speaking > 0, is_busy, is_full_name];
            signs.iter().filter(|&&sign| sign).count() >= 2
        }
        _ => {
            usage.is_a_noun()
                && speaks(SPEAKING_SHARE)
                && (has_surname || is_familiar || !has_everyday_part(word))
        }
    }
}

fn is_surely_a_person(word: &str, sighted: &Sighted, usage: &Usage) -> bool {
    let entry = dictionary::entry(word);
    let is_known = entry.as_ref().is_some_and(dictionary::Word::is_personal);
    let is_formed = SURNAMES.start_of(word).is_some()
        || word.starts_with(['老', '小', '阿'])
        || TITLES.end_of(word).is_some();
    let is_name_like = (is_known || is_formed && entry.is_none()) && !has_everyday_part(word);
    let least = if is_name_like { SURE_SPEECHES } else { SURE_SPEECHES_OF_A_WORD };
    sighted.speaking >= least && usage.share(sighted.speaking) >= SPEAKING_SHARE && usage.is_a_noun()
}

/// 中年男人, 发现自己
fn has_everyday_part(word: &str) -> bool {
    let parts = dictionary::words(word);
    parts.iter().any(|part| part.text.chars().count() >= 2 && part.text != word && is_everyday(part.text))
}
