//! What the rules are told of the story's records.

use std::sync::Arc;

use regex::Regex;

use super::{Roster, Subject};
use crate::findings::taste::Lesson;

/// What the records say as one chapter opens.
#[derive(Default)]
pub struct Facts<'a> {
    pub people: Vec<Subject>,
    pub things: Vec<Subject>,
    /// Of those people and things.
    pub roster: Arc<Roster>,
    /// Each open thread that was due in an earlier chapter, in words.
    pub overdue: Vec<String>,
    pub wording: Wording,
    /// What the author has taken out of other chapters.
    pub lessons: Vec<Lesson>,
    /// How often the chapters around this one use a word.
    pub uses_nearby: Option<UsesNearby<'a>>,
    /// The name and the text of the earlier chapters that have several of some phrases.
    pub earlier_with: Option<EarlierWith<'a>>,
}

pub type UsesNearby<'a> = Box<dyn Fn(&str) -> usize + 'a>;
pub type EarlierWith<'a> = Box<dyn Fn(&[String]) -> Vec<(String, String)> + 'a>;

#[derive(Clone, Default)]
pub struct Wording {
    pub banned: Vec<Ban>,
    /// General words for which the book has a term of its own.
    pub stand_ins: Vec<Ban>,
    /// With what to write instead.
    pub rituals: Vec<(Regex, String)>,
    /// The rule for forms of address.
    pub titles: String,
}

#[derive(Clone, Hash)]
pub struct Ban {
    pub word: String,
    pub instead: Option<String>,
}
