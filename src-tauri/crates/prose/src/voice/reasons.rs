//! The habits that make up most of a score, in a writer's words, each with its lines.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::background::Background;
use super::distance::Voice;
use super::verdict::Basis;
use crate::findings::AuditedProfile;
use crate::findings::{Habits, Rule, rules};
use crate::measure::profile::Profile;
use crate::measure::units::Units;
use crate::text::document::{Document, Paragraph};
use crate::text::stats::per_thousand;
use crate::text::wording::{compare_rates, compare_with_people, list_lines};
use crate::text::{Span, clip};
use crate::voice::anchors::{Anchor, Pool};

const FEWEST_REASONS: usize = 3;
const MOST_REASONS: usize = 5;
/// Beyond the fewest, a reason must make up this much of the score.
const NOTABLE_CONTRIBUTION: f32 = 0.05;
/// A count must be this many Poisson deviations from the author's, and differ by this factor.
const LEAST_DEVIATIONS: f64 = 1.0;
const LEAST_FACTOR: f64 = 1.15;
const MOST_LINES: usize = 3;
/// A paragraph shorter than this cannot show a habit any better for being shorter still.
const LEAST_TELLING_CHARS: usize = 40;
const QUOTE_CHARS: usize = 30;

/// A line of `words/habits.txt`.
pub struct Habit {
    characters: &'static str,
    pub(super) counted: &'static str,
    too_much: &'static str,
    too_little: &'static str,
    pub(super) rule: Option<&'static Rule>,
    /// The units that hold any of its characters.
    units: Vec<usize>,
}

#[derive(Clone, Serialize, JsonSchema, TS)]
pub struct Reason {
    /// The habit and its figures.
    pub text: String,
    /// Where it is strongest, the strongest first, and how that line opens.
    pub lines: Vec<usize>,
    pub quote: String,
    /// A passage of the same kind by the author.
    pub example: Option<Anchor>,
    #[serde(skip)]
    pub habit: &'static Habit,
    /// The uses beyond the author's rate; negative for too few.
    #[serde(skip)]
    pub surplus: f64,
}

static HABITS: LazyLock<Vec<Habit>> = LazyLock::new(|| {
    let lines = include_str!("../../words/habits.txt").lines().filter(|line| !line.starts_with('#'));
    let mut habits: Vec<Habit> = lines.map(Habit::parse).collect();
    let mut owners = std::collections::HashMap::new();
    for (owner, habit) in habits.iter().enumerate() {
        owners.extend(habit.characters.chars().map(|c| (c, owner)));
    }
    for (unit, name) in Units::get().names.iter().enumerate() {
        for &owner in name.chars().filter_map(|c| owners.get(&c)) {
            if habits[owner].units.last() != Some(&unit) {
                habits[owner].units.push(unit);
            }
        }
    }
    habits
});

pub(super) fn habits() -> impl Iterator<Item = &'static Habit> {
    HABITS.iter()
}

impl Habit {
    fn parse(line: &'static str) -> Habit {
        let fields: Vec<&str> = line.split(" | ").collect();
        Habit {
            characters: fields[0],
            counted: fields[1],
            too_much: fields[2],
            too_little: fields[3],
            rule: fields.get(4).map(|key| rules::named(key).expect("a habit names a rule that exists")),
            units: Vec::new(),
        }
    }

    pub(super) fn uses(&self, text: &AuditedProfile) -> usize {
        match self.rule {
            Some(rule) => text.tallies.uses(rule.key),
            None => self.characters.chars().map(|c| text.profile.counts.uses(c)).sum(),
        }
    }

    /// Uses in 1,000 characters, from the `rates` of every unit.
    pub(super) fn rate_among_people(&self, rates: &[f32]) -> f64 {
        if let Some(rate) = self.rule.and_then(Rule::rate_among_people) {
            return rate;
        }
        let mut total = 0.0;
        for c in self.characters.chars() {
            let rate = Units::get().single(c).map_or(0.0, |unit| f64::from(rates[unit]));
            total += 1000.0 * rate / Units::counted_for_one_use(c) as f64;
        }
        total
    }

    /// How far towards a model's prose a text moves by using it twice as much as people do.
    pub(super) fn modelward_pull(&self, background: &Background) -> f32 {
        self.units.iter().map(|&unit| background.model_weights[unit] * background.people[unit]).sum()
    }

    /// Each use, in order.
    pub fn find(&self, document: &Document) -> Vec<Span> {
        if let Some(rule) = self.rule {
            return rule.find(document);
        }
        let mut spans: Vec<Span> = self.characters.chars().flat_map(|c| document.runs_of(c)).collect();
        spans.sort_by_key(|span| span.start);
        spans
    }
}

impl Reason {
    /// In one line.
    pub fn sentence(&self) -> String {
        format!("{}（{}最明显）", self.text, list_lines(&self.lines))
    }
}

impl Voice<'_> {
    /// The habits that add most to the score, among those in which the text plainly differs from `author`.
    pub fn reasons(
        &self,
        document: &Document,
        text: &AuditedProfile,
        author: &Habits,
        pool: &Pool,
    ) -> Vec<Reason> {
        let mut reasons = Vec::new();
        for (contribution, habit) in self.contributions(&text.profile) {
            let least = if reasons.len() < FEWEST_REASONS { 0.0 } else { NOTABLE_CONTRIBUTION };
            if contribution <= least || reasons.len() == MOST_REASONS {
                break;
            }
            reasons.extend(explain(self, habit, document, text, author, pool));
        }
        reasons
    }

    /// How far the score would fall if each habit were the author's, the greatest first.
    fn contributions(&self, text: &Profile) -> Vec<(f32, &'static Habit)> {
        let scores = self.scores(&text.counts);
        let limits = self.limits(text.counts.length as f32);
        let (gauge, limit) = if scores.modelward > scores.unlikeness {
            (&self.modelward, limits.modelward)
        } else {
            (&self.unlikeness, limits.unlikeness)
        };
        let rates = self.background.rates(&text.counts);
        let mut contributions = Vec::new();
        for habit in HABITS.iter() {
            let share = |&unit: &usize| gauge.weights[unit] * (rates[unit] - self.usual_rates[unit]) / limit;
            contributions.push((habit.units.iter().map(share).sum::<f32>(), habit));
        }
        contributions.sort_by(|a, b| b.0.total_cmp(&a.0));
        contributions
    }
}

/// `None` where a reader would not see the difference.
fn explain(
    voice: &Voice,
    habit: &'static Habit,
    document: &Document,
    text: &AuditedProfile,
    author: &Habits,
    pool: &Pool,
) -> Option<Reason> {
    let usual = match voice.basis {
        Basis::Author => author.rate(|chapter| habit.uses(chapter)),
        Basis::People => habit.rate_among_people(&voice.usual_rates),
    };
    let uses = habit.uses(text) as f64;
    let expected = usual * document.chars as f64 / 1000.0;
    let surplus = uses - expected;
    let is_plain = surplus.abs() >= LEAST_DEVIATIONS * (expected + 1.0).sqrt()
        && uses.max(expected) >= LEAST_FACTOR * uses.min(expected);
    if !is_plain {
        return None;
    }
    let strongest = strongest_paragraphs(habit, document, usual, surplus.signum());
    let first = strongest.first()?;
    let wording = if surplus > 0.0 { habit.too_much } else { habit.too_little };
    let here = per_thousand(habit.uses(text), document.chars);
    let (wording, figures) = match voice.basis {
        Basis::Author => (wording.to_owned(), compare_rates(here, usual)),
        Basis::People => (wording.replace('你', "一般作者"), compare_with_people(here, usual)),
    };
    Some(Reason {
        text: format!("{wording}：{}{figures}", habit.counted),
        lines: strongest.iter().map(|paragraph| paragraph.line).collect(),
        quote: clip(&first.source, QUOTE_CHARS),
        example: pool.like(document, first, |passage| {
            let uses = habit.characters.chars().map(|c| passage.matches(c).count()).sum();
            (per_thousand(uses, passage.chars().count()) - usual).abs()
        }),
        habit,
        surplus,
    })
}

/// Those with most uses beyond the `usual` rate, or with `sign` negative, most uses short of it.
fn strongest_paragraphs<'d>(
    habit: &Habit,
    document: &'d Document,
    usual: f64,
    sign: f64,
) -> Vec<&'d Paragraph<'d>> {
    let spans = habit.find(document);
    let uses_before = |offset: usize| spans.partition_point(|span| span.start < offset);
    let mut ranked = Vec::new();
    for paragraph in &document.paragraphs {
        let uses = uses_before(paragraph.span.end) - uses_before(paragraph.span.start);
        let surplus = uses as f64 - usual * paragraph.chars as f64 / 1000.0;
        // In units of chance, or the longest paragraphs would always win.
        let strength = sign * surplus / (paragraph.chars.max(LEAST_TELLING_CHARS) as f64).sqrt();
        if strength > 0.0 {
            ranked.push((strength, paragraph));
        }
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().take(MOST_LINES).map(|(_, paragraph)| paragraph).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_habit_is_part_of_the_score_and_none_asks_for_a_character() {
        for habit in HABITS.iter() {
            assert!(!habit.units.is_empty(), "{}", habit.counted);
            assert!(!habit.too_little.contains('「') && !habit.counted.contains('「'), "{}", habit.counted);
        }
    }
}
