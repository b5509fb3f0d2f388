//! 的, 地 and 得, in the places where the grammar tells which it is.

use std::iter::Sum;

use super::segmented::Segmented;
use super::{Advice, Fault, Kind};
use crate::text::dictionary;
use crate::text::document::Document;
use crate::text::word_list::word_lists;
use crate::text::{self, is_han};

word_lists! {
    MANNERS => "proofread/manners",
    DEEDS => "proofread/deeds",
    CAUSES => "proofread/causes",
    STATES => "proofread/states",
    DEGREES => "proofread/degrees",
    INTRANSITIVES => "proofread/intransitives",
}

const KIND: Kind = Kind { key: "particle", title: "的、地、得", severity: 2 };
/// It is the author's way if they have written 的 in so many of these places, and in a third of them.
const LEAST_HABIT: usize = 8;
const ASPECTS: &str = "了着过起下出进上开到住向在一去来回道";
const PREPOSITIONS: [&str; 11] = ["把", "将", "朝", "向", "往", "从", "由", "在", "朝着", "对着", "向着"];
/// After these a verb cannot be a noun, as it is in 淡淡的笑在脸上.
const SURE_ASPECTS: [char; 6] = ['了', '着', '起', '出', '进', '道'];
/// These announce a noun: 一阵轻轻的笑, 是好好的.
const NOUN_LEADS: [char; 12] = ['是', '有', '个', '种', '阵', '声', '些', '份', '片', '丝', '这', '那'];
const SPEECH_VERBS: &str = "说问道喊叫答吼骂";
const PRONOUNS: [&str; 9] = ["我们", "你们", "他们", "她们", "自己", "我", "你", "他", "她"];

/// How often the author writes 的 for 地, and for 得.
#[derive(Default)]
pub struct Habits([Tally; 2]);

#[derive(Clone, Copy, Default)]
struct Tally {
    places: usize,
    lax: usize,
}

const STRICT: [char; 2] = ['地', '得'];

impl Habits {
    pub fn of(source: &str) -> Habits {
        let mut habits = Habits::default();
        for (place, right) in places(&Segmented::of(&Document::parse(source))) {
            if let Some(at) = STRICT.iter().position(|&strict| strict == right) {
                habits.0[at].places += 1;
                habits.0[at].lax += usize::from(place.written == '的');
            }
        }
        habits
    }

    /// The particles for which the author writes 的.
    fn lax(&self) -> impl Iterator<Item = char> {
        let is_habit = |tally: Tally| tally.lax >= LEAST_HABIT && 3 * tally.lax >= tally.places;
        STRICT
            .into_iter()
            .zip(self.0)
            .filter(move |&(_, tally)| is_habit(tally))
            .map(|(particle, _)| particle)
    }

    pub fn in_words(&self) -> Vec<String> {
        self.lax().map(|particle| format!("这本书习惯把「{particle}」写成「的」，所以不查这一项。")).collect()
    }
}

impl Sum for Habits {
    fn sum<I: Iterator<Item = Habits>>(all: I) -> Habits {
        let mut total = Habits::default();
        for habits in all {
            for (sum, tally) in total.0.iter_mut().zip(habits.0) {
                *sum = Tally { places: sum.places + tally.places, lax: sum.lax + tally.lax };
            }
        }
        total
    }
}

pub fn find(segmented: &Segmented, habits: &Habits) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (place, right) in places(segmented) {
        if place.written != right && !habits.lax().any(|lax| lax == right) {
            let span = place.at..place.at + place.written.len_utf8();
            faults.push(Fault { kind: &KIND, span, advice: Advice::of(right, place.is_surely(right)) });
        }
    }
    faults
}

/// Each particle whose right form is known, with that form.
fn places<'t>(segmented: &Segmented<'t>) -> Vec<(Occurrence<'t>, char)> {
    let mut places = Vec::new();
    for (at, written) in segmented.text.char_indices().filter(|&(_, c)| matches!(c, '的' | '地' | '得')) {
        let end = at + written.len_utf8();
        // 的确, 地方, 得到.
        let opens_word = segmented.word_at(at).is_some_and(|word| segmented.span(word).end > end);
        let place = Occurrence {
            at,
            before: text::last_chars(&segmented.text[..at], 8)
                .rsplit(|c| !is_han(c))
                .next()
                .unwrap_or_default(),
            after: text::first_chars(&segmented.text[end..], 12),
            written,
        };
        places.extend(place.right_form().filter(|_| !opens_word).map(|right| (place, right)));
    }
    places
}

struct Occurrence<'t> {
    at: usize,
    /// Within its clause.
    before: &'t str,
    written: char,
    after: &'t str,
}

impl Occurrence<'_> {
    fn right_form(&self) -> Option<char> {
        let is_adverbial = self.follows_manner() && self.precedes_deed();
        let is_complement = self.is_complement();
        match self.written {
            // 高兴地跳起来 and 高兴得跳起来 are both right.
            '得' if is_adverbial && !self.follows_doubled() => Some('得').filter(|_| is_complement),
            _ if is_adverbial => Some('地'),
            _ if is_complement => Some('得'),
            '的' => None,
            _ => self.is_possessive().then_some('的'),
        }
    }

    /// Whether no other reading is left.
    fn is_surely(&self, right: char) -> bool {
        // A later 的 may close a phrase that this one is part of.
        if self.clause_after().contains('的') {
            return false;
        }
        match right {
            '地' => self.surely_follows_manner() && self.surely_precedes_deed(),
            '得' => self.is_surely_complement(),
            _ => false,
        }
    }

    fn clause_after(&self) -> &str {
        self.after.split(|c| !is_han(c)).next().unwrap_or_default()
    }

    /// 婷婷 is doubled too, and 胖胖的 may be someone.
    fn surely_follows_manner(&self) -> bool {
        let Some(last) = dictionary::words(self.before).pop() else { return false };
        let lead = &self.before[..self.before.len() - last.text.len()];
        let is_doubled_word = self.follows_doubled() && last.text.chars().count() > 1 && !last.is_noun();
        (MANNERS.has(last.text) || is_doubled_word) && !text::last_chars(lead, 3).contains(NOUN_LEADS)
    }

    fn surely_precedes_deed(&self) -> bool {
        let words = dictionary::words(self.clause_after());
        let governs_object =
            |word: &dictionary::Word| ["把", "朝", "向", "往", "朝着", "对着"].contains(&word.text);
        if words.len() > 2 && governs_object(&words[0]) {
            return true;
        }
        let Some(deed) = DEEDS.start_of(self.after) else { return false };
        deed.ends_with(SURE_ASPECTS) || self.after[deed.len()..].starts_with(SURE_ASPECTS)
    }

    /// 他说的很对 is about what he said, and 走的很多 about those who left. 比活的更好 compares things.
    fn is_surely_complement(&self) -> bool {
        let clause = self.clause_after();
        let follows_verb =
            dictionary::words(self.before).last().is_some_and(|last| INTRANSITIVES.has(last.text));
        let compares = self.before.contains('比')
            || clause.starts_with('比')
            || text::first_chars(clause, 3).contains(['多', '少', '能', '会']);
        follows_verb && DEGREES.start_of(clause).is_some() && !compares
    }

    /// 慢慢, 仔仔细细, 气呼呼; but not 妈妈.
    fn follows_doubled(&self) -> bool {
        let last = text::last_chars(self.before, 2);
        let mut chars = last.chars();
        let is_kin = "爸妈爹娘哥姐弟妹爷奶叔婶舅姑姨伯公婆太嫂姥宝娃星猩".contains(text::last_chars(last, 1));
        !last.is_empty() && chars.next() == chars.next() && !is_kin
    }

    fn follows_manner(&self) -> bool {
        let is_idiom = || {
            let last = text::last_chars(self.before, 4);
            last.chars().count() == 4
                && dictionary::entry(last).is_some_and(|word| word.is_idiom() || word.is_adverb())
        };
        let is_adverb = || {
            let last = text::last_chars(self.before, 2);
            last.chars().count() == 2
                && (last.ends_with('然') || dictionary::entry(last).is_some_and(|word| word.is_adverb()))
        };
        MANNERS.end_of(self.before).is_some() || self.follows_doubled() || is_idiom() || is_adverb()
    }

    /// A verb that is at work as one, and not a noun as in 淡淡的笑.
    fn precedes_deed(&self) -> bool {
        let words = dictionary::words(self.after);
        let Some(first) = words.first() else { return false };
        let has_aspect = |word: &dictionary::Word| ["了", "着"].contains(&word.text);
        if PREPOSITIONS.contains(&first.text) || first.is_verb() && words.get(1).is_some_and(has_aspect) {
            return true;
        }
        let Some(deed) =
            DEEDS.start_of(self.after).filter(|_| !first.is_noun() || first.text.chars().count() == 1)
        else {
            return false;
        };
        let next = self.after[deed.len()..].chars().next().unwrap_or('\n');
        let is_at_work = ASPECTS.contains(next)
            || deed.chars().count() > 1
            || SPEECH_VERBS.contains(deed) && !is_han(next);
        // 慢慢的走来的人 describes someone.
        is_at_work && !self.clause_after()[deed.len()..].starts_with(['的', '声'])
    }

    /// 跑得很快, 气得直跺脚, 觉得.
    fn is_complement(&self) -> bool {
        let clause = self.clause_after();
        let (before, after) = (dictionary::words(self.before), dictionary::words(clause));
        let (Some(last), Some(next)) = (before.last(), after.first()) else { return false };
        // 累的还是他 is about the one who is tired.
        if text::first_chars(clause, 3).contains('是') {
            return false;
        }
        // 和气地笑 tells how, whichever way 和气 is cut.
        if CAUSES.has(last.text) && self.written != '地' {
            return !next.is_noun() && next.text != "了";
        }
        // 太阳 and 真相 only start like a degree.
        let degree = DEGREES.start_of(clause).filter(|degree| degree.starts_with(next.text));
        let has_degree = degree.is_some() && !clause.contains('的');
        has_degree && (STATES.has(last.text) || DEEDS.has(last.text) && last.text.chars().count() == 1)
    }

    /// 他地手, 她得声音.
    fn is_possessive(&self) -> bool {
        let is_owned = || {
            let words = dictionary::words(self.after);
            // In 他得买票 it means "must", though the dictionary takes 买票 for a noun.
            let could_be_a_duty = |word: &str| {
                let first = text::first_chars(word, 1);
                first == word || dictionary::entry(first).is_some_and(|first| first.is_verb())
            };
            let is_thing = |word: &dictionary::Word| {
                word.is_common_noun() && (self.written == '地' || !could_be_a_duty(word.text))
            };
            words.first().is_some_and(is_thing)
                && !PREPOSITIONS.iter().any(|word| self.after.starts_with(word))
        };
        PRONOUNS.iter().any(|pronoun| self.before.ends_with(pronoun)) && is_owned()
    }
}
