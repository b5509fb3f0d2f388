//! How often the author uses each device, so that a habit of theirs is no fault.

use std::collections::BTreeMap;

use super::ending::Closings;
use super::finding::Flag;
use crate::measure::profile::Profile;
use crate::text::Span;
use crate::text::document::Document;
use crate::text::lexicon::{Hit, List};
use crate::text::person::{Narration, Person};
use crate::text::stats::{per_thousand, percentile};
use crate::text::wording::{compare_rates, compare_with_people};

/// With less text than this, the author's rates are not known.
const LEAST_CHARS: usize = 500;
const LEAST_CHAPTERS: usize = 3;
/// Where the author's fullest chapter is not known, it is taken to have this multiple of the usual rate.
const FULLEST_FACTOR: f64 = 1.5;
/// Poisson deviations above the author's fullest chapter, and the severity that each earns.
const SEVERITY_BY_EXCESS: [(f64, u8); 4] = [(7.0, 4), (SERIOUS_EXCESS, 3), (1.5, 2), (0.5, 1)];
pub(super) const SERIOUS_EXCESS: f64 = 2.5;
/// A phrase used this often in 1,000 characters of the baseline is the author's own.
const OWN_PHRASE_RATE: f64 = 0.5;
/// One phrase must come this many times in a chapter to be a tic.
const LEAST_REPEATS: usize = 4;
/// A shortfall under this many Poisson deviations is chance.
const SCARCE_DEVIATIONS: f64 = 2.5;
/// The share of chapters that must be told in one person for the book to have one.
const SETTLED_SHARE: f64 = 0.8;

/// One chapter's counts, for the rules that compare with the baseline.
#[derive(Clone, Debug, PartialEq)]
pub struct Tallies {
    /// How many places each rule finds, by its key.
    pub(super) uses: Vec<(&'static str, usize)>,
    /// Each stock phrase and each stock gesture, once for every use.
    pub(super) stock_phrases: Vec<u16>,
    pub(super) gestures: Vec<u16>,
    pub(crate) bare_dialogue_run: usize,
    pub(super) stutters: usize,
    pub(crate) actions: usize,
    pub(crate) objects: usize,
    pub(crate) abstractions: usize,
    pub(crate) unquoted_speech_chars: usize,
    pub(crate) closings: Closings,
    pub(crate) senses: [usize; 5],
    pub(super) narration: Narration,
}

impl Tallies {
    pub(crate) fn uses(&self, key: &str) -> usize {
        self.uses.iter().find(|(rule, _)| *rule == key).map_or(0, |&(_, count)| count)
    }

    fn uses_of_phrase(&self, word: u16) -> usize {
        self.stock_phrases.iter().chain(&self.gestures).filter(|&&used| used == word).count()
    }
}

/// A profile with what every audit rule finds. Only a baseline's chapters and the text being judged get one.
#[derive(Clone, Debug, PartialEq)]
pub struct AuditedProfile {
    pub profile: Profile,
    pub tallies: Tallies,
}

/// With no chapters, rules go by people's rates.
#[derive(Clone, Default)]
pub struct Habits<'a> {
    /// The baseline's.
    pub chapters: Vec<&'a AuditedProfile>,
    pub(super) narrations: Vec<&'a Narration>,
}

impl<'a> Habits<'a> {
    pub fn of(chapters: Vec<&'a AuditedProfile>) -> Habits<'a> {
        Habits { narrations: chapters.iter().map(|chapter| &chapter.tallies.narration).collect(), chapters }
    }

    /// A voice may be borrowed, but a book is told in the person of its `own` chapters.
    pub fn told_as(self, own: Habits<'a>) -> Habits<'a> {
        Habits { narrations: own.narrations, ..self }
    }

    /// A model's habits excuse nothing, but the person that it told the book in is still the book's.
    pub fn of_narration_alone(self) -> Habits<'a> {
        Habits { chapters: Vec::new(), ..self }
    }
}

impl Habits<'_> {
    pub(crate) fn chars(&self) -> usize {
        self.chapters.iter().map(|chapter| chapter.profile.chars).sum()
    }

    pub fn chapter_length(&self) -> Option<usize> {
        let lengths = self.chapters.iter().map(|chapter| chapter.profile.chars as f64);
        Some(percentile(lengths, 50.0) as usize).filter(|&length| length > 0)
    }

    /// The author's uses in 1,000 characters.
    pub(crate) fn rate(&self, uses: impl Fn(&AuditedProfile) -> usize) -> f64 {
        per_thousand(self.chapters.iter().map(|chapter| uses(chapter)).sum(), self.chars())
    }

    /// A percentile over chapters, where there are enough to have one.
    pub(crate) fn percentile(&self, percent: f64, value: impl Fn(&AuditedProfile) -> f64) -> Option<f64> {
        let values = self.chapters.iter().map(|chapter| value(chapter));
        Some(percentile(values, percent)).filter(|_| self.chapters.len() >= LEAST_CHAPTERS)
    }

    /// The person that the book is told in. A book that changes narrator has none.
    pub fn person(&self) -> Option<Person> {
        let is_settled = |person: &Person| {
            let told_so = self.narrations.iter().filter(|narration| narration.person() == *person);
            told_so.count() as f64 >= SETTLED_SHARE * self.narrations.len() as f64
        };
        let settled = [Person::First, Person::Second, Person::Third].into_iter().find(is_settled);
        settled
            .filter(|_| self.narrations.iter().map(|narration| narration.chars).sum::<usize>() >= LEAST_CHARS)
    }

    pub(super) fn uses_phrase_habitually(&self, word: u16) -> bool {
        let uses: usize = self.chapters.iter().map(|chapter| chapter.tallies.uses_of_phrase(word)).sum();
        uses >= 2 && self.chars() >= LEAST_CHARS && per_thousand(uses, self.chars()) >= OWN_PHRASE_RATE
    }

    /// The author does it in a third of their chapters or more.
    pub(crate) fn is_routine(&self, key: &str) -> bool {
        let with_it = self.chapters.iter().filter(|chapter| chapter.tallies.uses(key) > 0).count();
        with_it >= 2 && with_it * 3 >= self.chapters.len()
    }

    /// How many Poisson deviations `count` is above the author's fullest chapter. `default_rate` stands in
    /// for an author who is not known.
    pub(super) fn excess(
        &self,
        count: usize,
        chars: usize,
        default_rate: f64,
        uses: impl Fn(&AuditedProfile) -> usize,
    ) -> f64 {
        let usual = if self.chars() >= LEAST_CHARS { self.rate(&uses) } else { default_rate };
        let fullest = self.percentile(95.0, |chapter| per_thousand(uses(chapter), chapter.profile.chars));
        let expected = fullest.unwrap_or(usual * FULLEST_FACTOR).max(usual) * chars as f64 / 1000.0;
        (count as f64 - expected) / (expected + 1.0).sqrt()
    }

    /// The phrases that the chapter repeats as the author does not.
    pub(super) fn tics(&self, hits: &[&Hit], chars: usize) -> Vec<u16> {
        let mut counts: BTreeMap<u16, usize> = BTreeMap::new();
        for hit in hits {
            *counts.entry(hit.word).or_default() += 1;
        }
        counts.retain(|&word, &mut count| {
            let uses = |chapter: &AuditedProfile| chapter.tallies.uses_of_phrase(word);
            count >= LEAST_REPEATS && self.excess(count, chars, 0.0, uses) >= SERIOUS_EXCESS
        });
        counts.into_keys().collect()
    }

    /// A chapter's rate beside the author's.
    pub(super) fn compare(
        &self,
        count: usize,
        chars: usize,
        default_rate: f64,
        uses: impl Fn(&AuditedProfile) -> usize,
    ) -> String {
        let here = per_thousand(count, chars);
        if self.chars() >= LEAST_CHARS {
            format!("全章{}", compare_rates(here, self.rate(uses)))
        } else {
            format!("全章{}", compare_with_people(here, default_rate))
        }
    }

    /// The flag for something a chapter has less of than the author's leanest chapters do.
    pub(super) fn judge_scarcity(
        &self,
        what: &str,
        document: &Document,
        list: List,
        of: impl Fn(&Tallies) -> usize,
    ) -> Option<Flag> {
        let count = document.hits(list).len();
        let rate = |chapter: &AuditedProfile| per_thousand(of(&chapter.tallies), chapter.profile.chars);
        let expected = self.percentile(10.0, rate)? * document.chars as f64 / 1000.0;
        let severity = match count as f64 / expected {
            _ if expected - (count as f64) < SCARCE_DEVIATIONS * expected.sqrt() || expected == 0.0 => {
                return None;
            }
            ..=0.08 => 4,
            ..=0.2 => 3,
            ..=0.6 => 2,
            _ => return None,
        };
        let figures = compare_rates(per_thousand(count, document.chars), self.percentile(50.0, rate)?);
        let detail = format!("{what}{figures}；从这里起最少");
        Some(Flag { severity, detail, spans: vec![start_of_barest_stretch(document, list)?] })
    }
}

pub(super) fn severity_of_excess(excess: f64) -> Option<u8> {
    SEVERITY_BY_EXCESS.iter().find(|(least, _)| excess >= *least).map(|&(_, severity)| severity)
}

/// The first sentence of the longest stretch that has no word of the list.
fn start_of_barest_stretch(document: &Document, list: List) -> Option<Span> {
    let mut marks = vec![0];
    marks.extend(document.hits(list).iter().map(|hit| hit.span.end));
    marks.push(document.text.len());
    let barest = marks.windows(2).max_by_key(|pair| pair[1] - pair[0])?[0];
    let next = document.sentences.iter().find(|sentence| sentence.span.start >= barest);
    Some(next.or(document.sentences.last())?.span.clone())
}
