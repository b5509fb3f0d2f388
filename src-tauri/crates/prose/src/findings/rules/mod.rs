//! One rule to a file: its matcher, its message, then its hits and near misses.

mod abstraction;
mod action_thin;
mod adverb_pile;
mod anaphora;
pub(super) mod bare_dialogue;
mod chatter;
pub(super) mod comma_stutter;
mod cut_off;
mod dash_overuse;
mod ending_preach;
mod ending_trailer;
mod escapes;
mod foreign;
mod learned;
mod length;
mod long_paragraphs;
mod markdown;
mod miscount;
mod negative_chain;
mod not_but;
mod object_thin;
mod opening_replay;
mod person_shift;
pub(crate) mod quotes;
mod repetition;
mod sense_mono;
mod simile_pile;
pub(super) mod slop;
mod staccato;
pub(super) mod stock_gesture;

use super::Rule;
use crate::findings::continuity;

pub use slop::{SlopSummary, summarise as summarise_slop};
pub use stock_gesture::stock_reactions;

pub const ALL: &[&Rule] = &[
    &cut_off::RULE,
    &escapes::RULE,
    &continuity::absent::RULE,
    &continuity::lost::RULE,
    &continuity::misnamed::RULE,
    &continuity::age::RULE,
    &continuity::rank::RULE,
    &continuity::wording::BANNED,
    &continuity::wording::STAND_IN,
    &continuity::wording::RITUAL,
    &continuity::wording::ADDRESS,
    &continuity::overdue::RULE,
    &learned::PHRASE,
    &learned::ENDING,
    &chatter::RULE,
    &foreign::RULE,
    &repetition::RULE,
    &opening_replay::RULE,
    &person_shift::RULE,
    &miscount::RULE,
    &markdown::RULE,
    &quotes::RULE,
    &length::RULE,
    &long_paragraphs::RULE,
    &ending_preach::RULE,
    &ending_trailer::RULE,
    &not_but::RULE,
    &negative_chain::RULE,
    &dash_overuse::RULE,
    &staccato::RULE,
    &comma_stutter::RULE,
    &anaphora::RULE,
    &slop::RULE,
    &stock_gesture::RULE,
    &adverb_pile::RULE,
    &simile_pile::RULE,
    &bare_dialogue::RULE,
    &abstraction::RULE,
    &action_thin::RULE,
    &object_thin::RULE,
    &sense_mono::RULE,
];

pub fn named(key: &str) -> Option<&'static Rule> {
    ALL.iter().copied().chain(super::remark_rules::RULES).find(|rule| rule.key == key)
}

/// Uses in 1,000 characters that a rule goes by when there is no baseline.
pub(crate) fn rate_among_people(key: &str) -> f64 {
    match key {
        _ if key == slop::RULE.key => slop::DEFAULT_RATE,
        _ if key == stock_gesture::RULE.key => stock_gesture::DEFAULT_RATE,
        _ => named(key).and_then(Rule::rate_among_people).unwrap_or_default(),
    }
}

/// What to do about a finding.
pub fn advice(key: &str) -> &'static str {
    named(key).map_or("", |rule| rule.advice)
}

#[cfg(test)]
mod testing {
    use crate::findings::AuditedProfile;
    use crate::findings::{Context, Finding, Habits, Rule, audit_with};
    use crate::text::document::Document;

    pub fn run(rule: &Rule, text: &str, context: &Context) -> Option<Finding> {
        audit_with(&[rule], &Document::parse(text), context).pop()
    }

    /// Judges `text` for an author whose three baseline chapters each read `usual`.
    pub fn run_for_author(rule: &Rule, text: &str, usual: &str) -> Option<Finding> {
        let audited_profile = AuditedProfile::of(&Document::parse(usual));
        run(rule, text, &Context { habits: Habits::of(vec![&audited_profile; 3]), ..Context::default() })
    }

    /// A bare chapter is a fault for an author who writes concretely, and their own chapter is not.
    #[track_caller]
    pub fn assert_scarcity_is_relative(rule: &Rule) {
        let usual = "她推开门，拿起碗，把伞靠在桌边，听见雨声，闻到一股香味。".repeat(40);
        assert!(run_for_author(rule, &"事情大抵如此，也没有什么可说的。".repeat(60), &usual).is_some());
        assert!(run_for_author(rule, &usual, &usual).is_none());
    }

    #[track_caller]
    pub fn assert_places(rule: &Rule, text: &str, expected: usize) {
        let found = run(rule, text, &Context::default()).map_or(0, |finding| finding.places.len());
        assert_eq!(found, expected, "{text}");
    }
}
