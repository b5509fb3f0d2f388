//! What a rule is, and what it is given to judge a chapter by.

use std::collections::BTreeSet;

use super::continuity::{Facts, Scene};
use super::finding::{Clash, Flag};
use super::habits::Habits;
use super::remarks;
use crate::text::Span;
use crate::text::document::Document;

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

pub(crate) struct Rate {
    pub find: fn(&Document) -> Vec<Span>,
    /// Fewer uses in a chapter are never reported.
    pub least: usize,
    /// Uses per 1,000 characters that stand in for the author's when there is no baseline.
    pub default_rate: f64,
}

/// Where a chapter has a phrase that the author allows: in order, and none overlapping.
pub(super) struct AllowedSpans(Vec<Span>);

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

    pub fn touches(&self, span: &Span) -> bool {
        let next = self.0.partition_point(|allowed| allowed.end <= span.start);
        self.0.get(next).is_some_and(|allowed| allowed.start < span.end)
    }
}

impl Context<'_> {
    pub(super) fn allowed_spans(&self, document: &Document) -> AllowedSpans {
        AllowedSpans::new(self.allowed.iter().flat_map(|phrase| document.find(phrase)).collect())
    }

    pub(super) fn without_allowed(&self, document: &Document, mut spans: Vec<Span>) -> Vec<Span> {
        if !spans.is_empty() {
            let allowed = self.allowed_spans(document);
            spans.retain(|span| !allowed.touches(span));
        }
        spans
    }
}

impl Rule {
    pub fn severity(&self) -> Option<u8> {
        match self.test {
            Test::Clash { severity, .. } | Test::Remarked { severity, .. } => Some(severity),
            _ => None,
        }
    }

    /// Uses in 1,000 characters, for a device that is judged by its rate.
    pub fn rate_among_people(&self) -> Option<f64> {
        match self.test {
            Test::Rate(Rate { default_rate, .. }) => Some(default_rate),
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
}
