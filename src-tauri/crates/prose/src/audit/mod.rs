//! Findings: what an author would want changed in a chapter, and where. Every tool and the panel use this.

mod finding;
mod habits;
pub mod rules;

use std::cmp::Reverse;
use std::collections::BTreeSet;

pub use finding::{Finding, Place};
pub use habits::{Habits, Tallies};

use crate::document::Document;
use crate::text::Span;

/// What a chapter is judged against. The default is a book with no baseline and no wishes.
#[derive(Default)]
pub struct Context<'a> {
    pub habits: Habits<'a>,
    /// The chapters just before this one, nearest first, by name.
    pub recent: Vec<(&'a str, Document<'a>)>,
    pub target_chars: Option<usize>,
    /// Each phrase the author has banned, with what to write instead.
    pub banned: Vec<(String, Option<String>)>,
    pub allowed: Vec<String>,
    /// Ids of the places, and of the findings without a place, that the author has dismissed.
    pub dismissed: BTreeSet<String>,
    /// In a game or "system" story, multiples and percentages are part of the plot.
    pub numbers_are_plot: bool,
}

pub struct Rule {
    pub key: &'static str,
    pub title: &'static str,
    /// What to do instead. It is put positively and quotes no cliché, so as not to prime the writer.
    pub advice: &'static str,
    test: Test,
}

enum Test {
    /// A device that is a fault only when used more than the author uses it.
    Rate(Rate),
    /// A fault wherever it occurs, unless the author does it in chapter after chapter.
    Slip {
        find: fn(&Document) -> Vec<Span>,
        severity: u8,
        detail: &'static str,
    },
    Custom(fn(&Document, &Context) -> Option<Flag>),
}

struct Rate {
    find: fn(&Document) -> Vec<Span>,
    /// Fewer uses in a chapter are never reported.
    least: usize,
    /// Uses per 1,000 characters that stand in for the author's when there is no baseline.
    default_rate: f64,
}

struct Flag {
    severity: u8,
    detail: String,
    spans: Vec<Span>,
}

impl Context<'_> {
    /// Drops the spans that touch a phrase the author has allowed.
    fn without_allowed(&self, document: &Document, mut spans: Vec<Span>) -> Vec<Span> {
        for allowed in self.allowed.iter().flat_map(|phrase| document.find(phrase)) {
            spans.retain(|span| span.end <= allowed.start || allowed.end <= span.start);
        }
        spans
    }
}

/// Runs every rule; the gravest finding comes first.
pub fn audit(document: &Document, context: &Context) -> Vec<Finding> {
    audit_with(rules::ALL, document, context)
}

pub fn audit_with(rules: &[&Rule], document: &Document, context: &Context) -> Vec<Finding> {
    let found = |find: fn(&Document) -> Vec<Span>| context.without_allowed(document, find(document));
    let run = |rule: &&Rule| {
        let flag = match &rule.test {
            Test::Rate(rate) => context.habits.judge_rate(rule, rate, found(rate.find), document.chars),
            &Test::Slip { find, severity, detail } => {
                let spans = found(find);
                let is_fault = !spans.is_empty() && !context.habits.is_routine(rule);
                is_fault.then(|| Flag { severity, detail: format!("{} 处：{detail}", spans.len()), spans })
            }
            Test::Custom(test) => test(document, context),
        };
        Finding::from_flag(rule, flag?, document, &context.dismissed)
    };
    let mut findings: Vec<Finding> = rules.iter().filter(|_| document.chars > 0).filter_map(run).collect();
    findings.sort_by_key(|finding| Reverse(finding.severity));
    findings
}
