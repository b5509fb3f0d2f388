//! One rule to a file: its matcher, its message, then its hits and near misses.

pub(super) mod bare_dialogue;
mod ending_preach;
pub(super) mod slop;

use super::Rule;

pub use slop::{SlopSummary, summarise as summarise_slop};

pub const ALL: &[&Rule] = &[&ending_preach::RULE, &bare_dialogue::RULE, &slop::RULE];

/// What to do about a finding.
pub fn advice(key: &str) -> &'static str {
    ALL.iter().find(|rule| rule.key == key).map_or("", |rule| rule.advice)
}

#[cfg(test)]
mod testing {
    use crate::audit::{Context, Finding, Habits, Rule, audit_with};
    use crate::document::Document;
    use crate::profile::Profile;

    pub fn run(rule: &Rule, text: &str, context: &Context) -> Option<Finding> {
        audit_with(&[rule], &Document::parse(text), context).pop()
    }

    /// Judges `text` for an author whose three baseline chapters each read `usual`.
    pub fn run_for_author(rule: &Rule, text: &str, usual: &str) -> Option<Finding> {
        let profile = Profile::of(&Document::parse(usual));
        run(rule, text, &Context { habits: Habits(vec![&profile; 3]), ..Context::default() })
    }

    #[track_caller]
    pub fn assert_places(rule: &Rule, text: &str, expected: usize) {
        let found = run(rule, text, &Context::default()).map_or(0, |finding| finding.places.len());
        assert_eq!(found, expected, "{text}");
    }
}
