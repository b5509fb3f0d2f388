//! The words of a chapter that stand where a name would.

use std::ops::{AddAssign, RangeInclusive};

use foldhash::HashMap;

use super::SPEAKING;
use crate::text::dictionary;
use crate::text::document::Document;
use crate::text::lexicon::List;
use crate::text::word_list::{WordList, word_lists};
use crate::text::{first_chars, is_han, span_of};

const NAME_CHARS: RangeInclusive<usize> = 2..=4;
const VERB_WITHIN_CHARS: usize = 4;

word_lists! {
    ARRIVING => "story/arriving",
    HOLDING => "story/holding",
    NOT_IN_NAMES => "story/not-in-names",
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Person,
    Location,
    Thing,
    /// Any word that is the book's own.
    Term,
}

pub type Sightings = HashMap<String, Sighted>;

#[derive(Clone, Copy, Default)]
pub struct Sighted {
    pub times: usize,
    /// Of those, the times that it is the one who speaks.
    pub speaking: usize,
}

impl AddAssign for Sighted {
    fn add_assign(&mut self, more: Sighted) {
        self.times += more.times;
        self.speaking += more.speaking;
    }
}

pub fn sight(sightings: &mut Sightings, chapter: &Document, kind: Kind) {
    let found = match kind {
        Kind::Person => subjects(chapter),
        Kind::Location => objects_of(&chapter.text, &ARRIVING),
        Kind::Thing => objects_of(&chapter.text, &HOLDING),
        Kind::Term => {
            let nouns = dictionary::words(&chapter.text).into_iter().filter(dictionary::Word::is_noun);
            nouns.map(|noun| (noun.text, false)).chain(subjects(chapter)).collect()
        }
    };
    for (word, speaks) in found {
        let once = Sighted { times: 1, speaking: usize::from(speaks) };
        // Not `entry`, which would copy the word at every sighting.
        match sightings.get_mut(word) {
            Some(sighted) => *sighted += once,
            None => _ = sightings.insert(word.to_owned(), once),
        }
    }
}

/// The starts of each clause of narration in which someone acts, and whether they speak.
fn subjects<'d>(chapter: &'d Document) -> Vec<(&'d str, bool)> {
    let mut subjects = Vec::new();
    for clause in chapter.text.split(|c| !is_han(c)) {
        let span = span_of(&chapter.text, clause);
        if clause.is_empty() || chapter.is_spoken(span.start) {
            continue;
        }
        let is_beside_speech =
            chapter.char_before(span.start) == '”' || chapter.text[span.end..].starts_with("：“");
        for name in prefixes(clause) {
            let after = first_chars(&clause[name.len()..], VERB_WITHIN_CHARS);
            let following = span.start + name.len()..span.start + name.len() + after.len();
            let does = |list| !chapter.hits_within(list, &following).is_empty();
            let says = SPEAKING.is_in(&after.replace("知道", ""));
            let speaks = says && (is_beside_speech || span.end == following.end);
            if says || does(List::Action) || does(List::Perception) || is_beside_speech {
                subjects.push((name, speaks || is_beside_speech && chapter.char_after(span.end) == '：'));
            }
        }
    }
    subjects
}

fn objects_of<'t>(text: &'t str, cues: &WordList) -> Vec<(&'t str, bool)> {
    let cued = cues.words().iter().flat_map(|cue| text.match_indices(cue));
    let objects = cued.flat_map(|(at, cue)| prefixes(text[at + cue.len()..].trim_start_matches('了')));
    objects.map(|object| (object, false)).collect()
}

/// Those that are as long as a name, and have no character that a name would not.
fn prefixes(text: &str) -> impl Iterator<Item = &str> {
    let chars = text.char_indices().take(*NAME_CHARS.end());
    let plain = chars.take_while(|&(_, c)| is_han(c) && !NOT_IN_NAMES.has_char(c));
    plain.skip(NAME_CHARS.start() - 1).map(|(at, c)| &text[..at + c.len_utf8()])
}
