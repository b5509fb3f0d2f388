//! A book's registered names, made ready once to be looked for in any of its chapters.

use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::Subject;
use crate::story::finder::Finder;
use crate::text::fold;
use crate::text::is_han;

const NAME_CHARS: RangeInclusive<usize> = 2..=5;

#[derive(Default)]
pub struct Roster {
    /// People's owners come first, then things'.
    pub(super) finder: Finder,
    /// A name with one character wrong still has its first, or else its second.
    pub(super) by_early_char: HashMap<char, Vec<Lead>>,
}

/// A person's name that a character may be part of.
pub(super) struct Lead {
    pub person: usize,
    pub name: String,
    pub is_first_char: bool,
}

impl Roster {
    /// `other_names` are those of places and the book's terms, which are no one's name miswritten.
    pub fn of(people: &[Subject], things: &[Subject], other_names: &[String]) -> Roster {
        let mut by_early_char: HashMap<char, Vec<Lead>> = HashMap::default();
        for (person, subject) in people.iter().enumerate() {
            for name in subject.names.iter().map(|name| fold::simplified(name)) {
                if NAME_CHARS.contains(&name.chars().count()) && name.chars().all(is_han) {
                    for (c, is_first_char) in name.chars().zip([true, false]) {
                        let lead = Lead { person, name: name.clone(), is_first_char };
                        by_early_char.entry(c).or_default().push(lead);
                    }
                }
            }
        }
        let subjects = people.iter().chain(things).map(|subject| &subject.names[..]);
        Roster { finder: Finder::new(subjects.chain([other_names])), by_early_char }
    }
}
