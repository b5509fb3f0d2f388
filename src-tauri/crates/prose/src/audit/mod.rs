//! Findings: what an author would want changed in a chapter, and where. Every tool and the panel use this.

mod dismissal;
mod ending;
mod finding;
mod habits;
pub mod remarks;
pub mod rules;

use std::cmp::Reverse;
use std::collections::BTreeSet;

pub use finding::{Finding, Place};
pub use habits::{Habits, Tallies};

use crate::continuity::{Facts, Scene};
use crate::document::Document;
use crate::text::Span;

/// From this severity a finding is worth a revision.
pub const SERIOUS: u8 = 3;

/// What a chapter is judged against. The default is a book with no baseline and no wishes.
#[derive(Default)]
pub struct Context<'a> {
    pub habits: Habits<'a>,
    /// The chapters just before this one, nearest first, by name.
    pub recent: Vec<(&'a str, Document<'a>)>,
    pub target_chars: Option<usize>,
    pub facts: Facts<'a>,
    pub allowed: Vec<String>,
    /// Ids of the places, and of the findings without a place, that the author has dismissed.
    pub dismissed: BTreeSet<String>,
    /// What a second reader said of the chapter.
    pub remarks: Vec<remarks::Remark>,
    /// In a game or "system" story, multiples and percentages are part of the plot.
    pub numbers_are_plot: bool,
}

pub struct Rule {
    pub key: &'static str,
    pub title: &'static str,
    /// What to do instead. It is put positively and quotes no cliché, so as not to prime the writer.
    pub advice: &'static str,
    pub(crate) test: Test,
}

pub(crate) enum Test {
    /// A device that is a fault only when used more than the author uses it.
    Rate(Rate),
    /// A fault wherever it occurs, unless the author does it in chapter after chapter.
    Slip {
        find: fn(&Document) -> Vec<Span>,
        severity: fn(&Document, &[Span]) -> u8,
        detail: &'static str,
    },
    Custom(fn(&Document, &Context) -> Option<Flag>),
    /// A contradiction of the story's records.
    Clash {
        find: fn(&Scene) -> Vec<Clash>,
        severity: u8,
    },
    /// What a second reader found.
    Remarked {
        kind: remarks::Kind,
        severity: u8,
    },
}

pub(crate) struct Clash {
    pub span: Span,
    pub detail: String,
    /// What it contradicts.
    pub record: String,
}

pub(crate) struct Rate {
    find: fn(&Document) -> Vec<Span>,
    /// Fewer uses in a chapter are never reported.
    least: usize,
    /// Uses per 1,000 characters that stand in for the author's when there is no baseline.
    default_rate: f64,
}

pub(crate) struct Flag {
    severity: u8,
    /// It leaves out how many places there are, which changes as the author dismisses them.
    detail: String,
    spans: Vec<Span>,
}

/// Where a chapter has a phrase that the author allows: in order, and none overlapping.
struct AllowedSpans(Vec<Span>);

impl AllowedSpans {
    fn new(mut spans: Vec<Span>) -> AllowedSpans {
        spans.sort_by_key(|span| span.start);
        let mut apart: Vec<Span> = Vec::new();
        for span in spans {
            match apart.last_mut() {
                Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
                _ => apart.push(span),
            }
        }
        AllowedSpans(apart)
    }

    fn touches(&self, span: &Span) -> bool {
        let next = self.0.partition_point(|allowed| allowed.end <= span.start);
        self.0.get(next).is_some_and(|allowed| allowed.start < span.end)
    }
}

impl Context<'_> {
    fn allowed_spans(&self, document: &Document) -> AllowedSpans {
        AllowedSpans::new(self.allowed.iter().flat_map(|phrase| document.find(phrase)).collect())
    }

    fn without_allowed(&self, document: &Document, mut spans: Vec<Span>) -> Vec<Span> {
        if !spans.is_empty() {
            let allowed = self.allowed_spans(document);
            spans.retain(|span| !allowed.touches(span));
        }
        spans
    }
}

/// Runs every rule; the gravest finding comes first.
pub fn audit(document: &Document, context: &Context) -> Vec<Finding> {
    audit_with(&[&remarks::RULES, rules::ALL].concat(), document, context)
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
    pub fn severity(&self) -> Option<u8> {
        match self.test {
            Test::Clash { severity, .. } | Test::Remarked { severity, .. } => Some(severity),
            _ => None,
        }
    }

    pub fn needs_records(&self) -> bool {
        matches!(self.test, Test::Clash { .. })
    }

    /// Every use of what the rule looks for, fault or not. A custom rule has none to show.
    pub fn find(&self, document: &Document) -> Vec<Span> {
        match self.test {
            Test::Rate(Rate { find, .. }) | Test::Slip { find, .. } => find(document),
            Test::Custom(_) | Test::Clash { .. } | Test::Remarked { .. } => Vec::new(),
        }
    }

    fn judge(&self, scene: &Scene, context: &Context) -> Option<Finding> {
        let document = scene.document;
        let spans = context.without_allowed(document, self.find(document));
        let flag = match &self.test {
            Test::Rate(rate) => context.habits.judge_rate(self, rate, spans, document.chars),
            Test::Slip { .. } if spans.is_empty() || context.habits.is_routine(self) => None,
            &Test::Slip { severity, detail, .. } => {
                Some(Flag { severity: severity(document, &spans), detail: detail.to_owned(), spans })
            }
            Test::Custom(test) => test(document, context),
            &Test::Remarked { kind, severity } => return remarks::finding(kind, severity, document, context),
            &Test::Clash { find, severity } => {
                let mut clashes = find(scene);
                if !clashes.is_empty() {
                    let allowed = context.allowed_spans(document);
                    clashes.retain(|clash| !allowed.touches(&clash.span));
                }
                return Finding::from_clashes(self, severity, clashes, document, &context.dismissed);
            }
        };
        Finding::from_flag(self, flag?, document, &context.dismissed)
    }
}
