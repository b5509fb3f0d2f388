//! Whether words that were changed belong to the story, which says nothing of taste.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::story::subject::{PLACE_ENDINGS, THING_ENDINGS};
use crate::story::{SPEAKING, SURNAMES, TITLES};
use crate::text::document::Document;
use crate::text::lexicon::List;
use crate::text::word_list::word_lists;
use crate::text::{self, is_han};

word_lists! {
    PARTICULARS => "story/particulars",
    ROLES => "story/roles",
}

const LONGEST_NAME_CHARS: usize = 4;
/// A word that opens a clause this often, in a chapter that the author let stand, is someone's name.
const LEAST_USES_OF_A_NAME: usize = 2;

pub(super) struct StoryWords<'s> {
    /// Those that have a card.
    names: &'s [String],
    /// The chapters as the author left them.
    pub texts: Vec<&'s str>,
    /// Most cuts open with the same few names, and counting one means reading every text.
    clauses_opened: RefCell<HashMap<String, usize>>,
}

impl<'s> StoryWords<'s> {
    pub fn new(names: &'s [String], texts: Vec<&'s str>) -> StoryWords<'s> {
        StoryWords { names, texts, clauses_opened: RefCell::default() }
    }

    /// A clause without the pronoun or the name that it opens with.
    pub fn without_subject<'c>(&self, clause: &'c str) -> &'c str {
        let carded = self.names.iter().map(String::as_str).filter(|name| clause.starts_with(name));
        let pronouns = ["他们", "她们", "我们", "他", "她", "我", "你"]
            .into_iter()
            .filter(|word| clause.starts_with(word));
        let subject = carded
            .chain(pronouns)
            .max_by_key(|word| word.len())
            .or_else(|| self.uncarded_name_opening(clause));
        let rest = &clause[subject.map_or(0, str::len)..];
        if subject.is_some() { rest.trim_start_matches('的') } else { rest }
    }

    /// A name of three characters is as common as its first two.
    fn uncarded_name_opening<'c>(&self, clause: &'c str) -> Option<&'c str> {
        let [short, long] = [2, 3].map(|count| text::first_chars(clause, count));
        if !opens_as_a_name(short) {
            return None;
        }
        let uses = self.clauses_opened_by(short);
        if uses < LEAST_USES_OF_A_NAME || !has_the_form_of_a_name(short) {
            return None;
        }
        Some(if self.clauses_opened_by(long) == uses { long } else { short })
    }

    fn clauses_opened_by(&self, word: &str) -> usize {
        let count_in = |text: &&str| {
            let uses = memchr::memmem::find_iter(text.as_bytes(), word);
            uses.filter(|&at| !text[..at].ends_with(is_han)).count()
        };
        let mut known = self.clauses_opened.borrow_mut();
        *known.entry(word.to_owned()).or_insert_with(|| self.texts.iter().map(count_in).sum())
    }

    /// Someone, somewhere, a thing, or a particular such as a number or a colour.
    pub fn is_in(&self, words: &str) -> bool {
        let is_short = words.chars().count() <= LONGEST_NAME_CHARS;
        let is_named = self.names.iter().any(|name| {
            words.contains(name) || is_short && words.chars().count() > 1 && name.contains(words)
        });
        let is_a_noun = [&PLACE_ENDINGS, &THING_ENDINGS, &TITLES, &ROLES]
            .iter()
            .any(|list| list.end_of(words).is_some_and(|end| end != "子"));
        let has_figure = words.contains(|c| !is_han(c));
        is_named
            || has_figure
            || is_short
                && (is_a_noun
                    || has_the_form_of_a_name(words)
                    || PARTICULARS.is_in(words)
                    || has_thing(words))
    }

    /// Whether it stands as only a name does: at the head of a clause, most of the times that it is used.
    pub fn is_used_as_a_name(&self, word: &str) -> bool {
        let uses: usize = self.texts.iter().map(|text| text::uses(text, word)).sum();
        let opened = self.clauses_opened_by(word);
        opened >= LEAST_USES_OF_A_NAME && 2 * opened > uses && !SPEAKING.is_in(word) && !is_manner(word)
    }
}

fn opens_as_a_name(word: &str) -> bool {
    word.starts_with(['老', '小', '阿']) || SURNAMES.start_of(word).is_some()
}

fn has_the_form_of_a_name(word: &str) -> bool {
    opens_as_a_name(word) && (2..=3).contains(&word.chars().count()) && !is_manner(word)
}

pub(super) fn has_thing(words: &str) -> bool {
    !Document::parse(words).hits(List::Object).is_empty()
}

/// It is all one word of how a thing is told, such as 仿佛, 于是 or 缓缓.
pub(super) fn is_manner(word: &str) -> bool {
    let document = Document::parse(word);
    let lists = [List::Marker, List::Hedge, List::Adverb, List::Simile, List::Modifier, List::Gesture];
    lists.iter().any(|&list| document.hits(list).iter().any(|hit| hit.span.len() == word.len()))
}
