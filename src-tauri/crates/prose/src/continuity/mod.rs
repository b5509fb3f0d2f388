//! Where a chapter contradicts the story's records. Each check is one file, and an audit rule.

pub(crate) mod absent;
pub(crate) mod age;
pub(crate) mod lost;
pub(crate) mod misnamed;
pub(crate) mod overdue;
pub(crate) mod rank;
mod roster;
mod scene;
pub(crate) mod wording;

use std::sync::Arc;

use regex::Regex;

use crate::audit::{Rule, remarks};
use crate::story::state::State;
pub use roster::Roster;
pub(crate) use scene::Scene;

/// The audit's rules that rest on a record, with the type that dsh-novel-writer's callers know each by.
pub const RULES: [(&Rule, &str); 12] = [
    (&remarks::CONTRADICTION, remarks::CONTRADICTION.title),
    (&remarks::LEAK, remarks::LEAK.title),
    (&absent::RULE, "人物状态"),
    (&misnamed::RULE, "人名笔误"),
    (&age::RULE, "年龄不符"),
    (&rank::RULE, "等级不符"),
    (&lost::RULE, "道具状态"),
    (&overdue::RULE, "伏笔逾期"),
    (&wording::BANNED, "用语冲突"),
    (&wording::RITUAL, "语用冲突·仪式"),
    (&wording::ADDRESS, "语用冲突·称谓"),
    (&wording::STAND_IN, "词表·泛称"),
];

/// Whether the words give someone an age or a rank.
pub fn tells_age_or_rank(words: &str) -> bool {
    words.contains(['岁', '歲']) || rank::is_in(words)
}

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
    /// How often the chapters around this one use a word.
    pub uses_nearby: Option<UsesNearby<'a>>,
}

pub type UsesNearby<'a> = Box<dyn Fn(&str) -> usize + 'a>;

/// A person or a thing.
#[derive(Clone, Default)]
pub struct Subject {
    /// Its own name first.
    pub names: Vec<String>,
    /// With the words of the card that say so.
    pub absence: Option<(State, String)>,
    /// What its card says, the latest first.
    pub statements: Vec<String>,
    pub owner: String,
}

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

#[cfg(test)]
mod testing {
    use super::{Facts, Roster, Subject};
    use crate::audit::{Context, Rule, audit_with};
    use crate::document::Document;

    pub fn subject(names: &[&str]) -> Subject {
        Subject { names: names.iter().map(|&name| name.to_owned()).collect(), ..Subject::default() }
    }

    #[track_caller]
    pub fn assert_finds(rule: &Rule, facts: Facts, hits: &[&str], misses: &[&str]) {
        let roster = Roster::of(&facts.people, &facts.things, &[]).into();
        let context = Context { facts: Facts { roster, ..facts }, ..Context::default() };
        let is_found = |text: &&&str| !audit_with(&[rule], &Document::parse(text), &context).is_empty();
        let missed: Vec<_> = hits.iter().filter(|text| !is_found(text)).collect();
        let mistaken: Vec<_> = misses.iter().filter(is_found).collect();
        assert!(missed.is_empty() && mistaken.is_empty(), "missed {missed:?}, mistaken {mistaken:?}");
    }
}
