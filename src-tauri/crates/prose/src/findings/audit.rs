//! Running the rules on a chapter.

use std::cmp::Reverse;

use super::continuity::Scene;
use super::ending::Closings;
use super::finding::{Finding, Flag};
use super::habits::{AuditedProfile, Habits, Tallies, severity_of_excess};
use super::rule::{Context, Rate, Rule, Test};
use super::{remark_rules, rules};
use crate::measure::profile::Profile;
use crate::text::Span;
use crate::text::document::Document;
use crate::text::lexicon::{List, SENSES};
use crate::text::person::{Narration, unquoted_speech_chars};

/// Runs every rule; the gravest finding comes first.
pub fn audit(document: &Document, context: &Context) -> Vec<Finding> {
    audit_with(&[&remark_rules::RULES, rules::ALL].concat(), document, context)
}

pub fn audit_with(rules: &[&Rule], document: &Document, context: &Context) -> Vec<Finding> {
    if document.chars == 0 {
        return Vec::new();
    }
    let mut findings = Vec::new();
    let scene = Scene::of(document, &context.facts);
    for rule in rules {
        findings.extend(rule.judge(&scene, context));
    }
    findings.sort_by_key(|finding| Reverse(finding.severity));
    findings
}

impl Rule {
    fn judge(&self, scene: &Scene, context: &Context) -> Option<Finding> {
        let document = scene.document;
        let spans = context.without_allowed(document, self.find(document));
        let flag = match &self.test {
            Test::Rate(rate) => context.habits.judge_rate(self, rate, spans, document.chars),
            Test::Slip { .. } if spans.is_empty() || context.habits.is_routine(self.key) => None,
            &Test::Slip { severity, detail, .. } => {
                Some(Flag { severity: severity(document, &spans), detail: detail.to_owned(), spans })
            }
            Test::Custom(test) => test(document, context),
            &Test::Remarked { kind, severity } => {
                return remark_rules::finding(kind, severity, document, context);
            }
            &Test::Clash { find, severity } => {
                let mut clashes = find(scene);
                if !clashes.is_empty() {
                    let allowed = context.allowed_spans(document);
                    clashes.retain(|clash| !allowed.touches(&clash.span));
                }
                return Finding::from_clashes(
                    self.key,
                    self.title,
                    severity,
                    clashes,
                    document,
                    &context.dismissed,
                );
            }
        };
        Finding::from_flag(self.key, self.title, flag?, document, &context.dismissed)
    }
}

impl Habits<'_> {
    fn judge_rate(&self, rule: &Rule, rate: &Rate, spans: Vec<Span>, chars: usize) -> Option<Flag> {
        let uses = |chapter: &AuditedProfile| chapter.tallies.uses(rule.key);
        let excess = self.excess(spans.len(), chars, rate.default_rate, uses);
        let severity = severity_of_excess(excess).filter(|_| spans.len() >= rate.least)?;
        Some(Flag { severity, detail: self.compare(spans.len(), chars, rate.default_rate, uses), spans })
    }
}

impl AuditedProfile {
    pub fn of(document: &Document) -> AuditedProfile {
        AuditedProfile { profile: Profile::of(document), tallies: Tallies::of(document) }
    }
}

impl Tallies {
    pub fn of(document: &Document) -> Tallies {
        let stock_phrases: Vec<u16> =
            rules::slop::stock_phrases(document).iter().map(|(_, hit)| hit.word).collect();
        let gestures: Vec<u16> =
            rules::stock_gesture::gestures(document).iter().map(|hit| hit.word).collect();
        let mut uses = vec![
            (rules::slop::RULE.key, stock_phrases.len()),
            (rules::stock_gesture::RULE.key, gestures.len()),
        ];
        uses.extend(rules::ALL.iter().map(|rule| (rule.key, rule.find(document).len())));
        Tallies {
            uses,
            abstractions: document.narrated(List::Abstract).count(),
            unquoted_speech_chars: unquoted_speech_chars(document),
            closings: Closings::of(document),
            stutters: rules::comma_stutter::find(document).len(),
            stock_phrases,
            gestures,
            bare_dialogue_run: rules::bare_dialogue::longest_run(document).len(),
            actions: document.hits(List::Action).len(),
            objects: document.hits(List::Object).len(),
            senses: SENSES.map(|(list, _)| document.hits(list).len()),
            narration: Narration::of(document),
        }
    }
}
