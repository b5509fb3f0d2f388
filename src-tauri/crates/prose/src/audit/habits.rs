//! How often the author uses each device, so that a habit of theirs is no fault.

use serde::{Deserialize, Serialize};

use super::{Flag, Rate, Rule, Test, rules};
use crate::document::Document;
use crate::lexicon::{List, SENSES};
use crate::profile::Profile;
use crate::stats::{per_thousand, percentile, round};
use crate::text::Span;

/// One chapter's counts, for the rules that compare with the baseline.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tallies {
    /// One for each rate rule, in the order of [`rules::ALL`].
    uses: Vec<u32>,
    /// Each stock phrase, once for every use.
    pub(super) stock_phrases: Vec<u16>,
    pub(super) bare_dialogue_run: usize,
    pub(super) actions: usize,
    pub(super) objects: usize,
    pub(super) senses: [usize; 5],
}

fn rate_rules() -> impl Iterator<Item = (&'static str, &'static Rate)> {
    rules::ALL.iter().filter_map(|rule| match &rule.test {
        Test::Rate(rate) => Some((rule.key, rate)),
        Test::Custom(_) => None,
    })
}

impl Tallies {
    pub fn of(document: &Document) -> Tallies {
        Tallies {
            uses: rate_rules().map(|(_, rate)| (rate.find)(document).len() as u32).collect(),
            stock_phrases: rules::slop::stock_phrases(document).iter().map(|(_, hit)| hit.word).collect(),
            bare_dialogue_run: rules::bare_dialogue::longest_run(document).len(),
            actions: document.hits(List::Action).len(),
            objects: document.hits(List::Object).len(),
            senses: SENSES.map(|(list, _)| document.hits(list).len()),
        }
    }
}

/// The baseline's chapters.
#[derive(Default)]
pub struct Habits<'a>(pub Vec<&'a Profile>);

impl Habits<'_> {
    fn chars(&self) -> usize {
        self.0.iter().map(|chapter| chapter.chars).sum()
    }

    /// A percentile over chapters; it takes three to have one.
    pub(super) fn percentile(&self, percent: f64, value: impl Fn(&Profile) -> f64) -> Option<f64> {
        (self.0.len() >= 3).then(|| percentile(self.0.iter().map(|chapter| value(chapter)), percent))
    }

    pub(super) fn uses_phrase_habitually(&self, word: u16) -> bool {
        let uses = self
            .0
            .iter()
            .flat_map(|chapter| &chapter.tallies.stock_phrases)
            .filter(|&&used| used == word)
            .count();
        uses >= 2 && self.chars() >= 500 && per_thousand(uses, self.chars()) >= 0.5
    }

    pub(super) fn judge_rate(
        &self,
        rule: &Rule,
        rate: &Rate,
        spans: Vec<Span>,
        chars: usize,
    ) -> Option<Flag> {
        let index = rate_rules().position(|(key, _)| key == rule.key)?;
        let uses = |chapter: &Profile| chapter.tallies.uses[index] as usize;
        let known = self.chars() >= 500;
        let usual = if known {
            per_thousand(self.0.iter().map(|c| uses(c)).sum(), self.chars())
        } else {
            rate.default_rate
        };
        let most = self
            .percentile(95.0, |chapter| per_thousand(uses(chapter), chapter.chars))
            .unwrap_or(usual * 1.5);
        // Uses come by chance, so the allowance is the author's fullest chapter plus Poisson noise.
        let expected = most.max(usual) * chars as f64 / 1000.0;
        let excess = (spans.len() as f64 - expected) / (expected + 1.0).sqrt();
        let severity = match excess {
            _ if spans.len() < rate.least => return None,
            7.0.. => 4,
            2.8.. => 3,
            1.5.. => 2,
            _ => return None,
        };
        let whose = if known { "你通常" } else { "一般" };
        let here = round(per_thousand(spans.len(), chars), 1);
        Some(Flag {
            severity,
            detail: format!("{} 处，每千字 {here}，{whose} {}", spans.len(), round(usual, 1)),
            spans,
        })
    }
}
