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
    /// How many places each rule finds, in the order of [`rules::ALL`].
    uses: Vec<u32>,
    /// Each stock phrase, once for every use.
    pub(super) stock_phrases: Vec<u16>,
    pub(super) bare_dialogue_run: usize,
    pub(super) stutters: usize,
    pub(super) actions: usize,
    pub(super) objects: usize,
    pub(super) senses: [usize; 5],
}

fn uses(chapter: &Profile, rule: &Rule) -> usize {
    let index = rules::ALL.iter().position(|other| other.key == rule.key);
    index.map_or(0, |index| chapter.tallies.uses[index] as usize)
}

impl Tallies {
    pub fn of(document: &Document) -> Tallies {
        let count = |rule: &&Rule| match rule.test {
            Test::Rate(Rate { find, .. }) | Test::Slip { find, .. } => find(document).len() as u32,
            Test::Custom(_) => 0,
        };
        Tallies {
            uses: rules::ALL.iter().map(count).collect(),
            stutters: rules::comma_stutter::find(document).len(),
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

    pub(super) fn is_routine(&self, rule: &Rule) -> bool {
        let with_it = self.0.iter().filter(|chapter| uses(chapter, rule) > 0).count();
        with_it >= 2 && with_it * 3 >= self.0.len()
    }

    /// The flag for something a chapter has less of than the author's leanest chapters do.
    pub(super) fn judge_scarcity(
        &self,
        what: &str,
        document: &Document,
        list: List,
        of: impl Fn(&Tallies) -> usize,
    ) -> Option<Flag> {
        let (count, chars) = (document.hits(list).len(), document.chars);
        let rate = |chapter: &Profile| per_thousand(of(&chapter.tallies), chapter.chars);
        let (lean, usual) = (self.percentile(10.0, rate)?, self.percentile(50.0, rate)?);
        let expected = lean * chars as f64 / 1000.0;
        // A shortfall that chance explains is none.
        let severity = match count as f64 / expected {
            _ if expected - (count as f64) < 2.5 * expected.sqrt() || expected == 0.0 => return None,
            ..=0.15 => 4,
            ..=0.35 => 3,
            ..=0.6 => 2,
            _ => return None,
        };
        let detail = format!(
            "{what}每千字 {}，你通常 {}；从这里起最少",
            round(per_thousand(count, chars), 1),
            round(usual, 1)
        );
        let marks: Vec<usize> = [0]
            .into_iter()
            .chain(document.hits(list).iter().map(|hit| hit.span.end))
            .chain([document.text.len()])
            .collect();
        let barest = marks.windows(2).max_by_key(|pair| pair[1] - pair[0])?[0];
        let next = document
            .sentences
            .iter()
            .find(|sentence| sentence.span.start >= barest)
            .or(document.sentences.last())?;
        Some(Flag { severity, detail, spans: vec![next.span.clone()] })
    }

    pub(super) fn judge_rate(
        &self,
        rule: &Rule,
        rate: &Rate,
        spans: Vec<Span>,
        chars: usize,
    ) -> Option<Flag> {
        let uses = |chapter: &Profile| uses(chapter, rule);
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
            0.5.. => 1,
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
