//! Stock phrases piled up. The message names their kinds, never the phrases, so as not to prime the writer.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::findings::AuditedProfile;
use crate::findings::habits::SERIOUS_EXCESS;
use crate::findings::{Context, Flag, Rule, Test};
use crate::text::document::Document;
use crate::text::lexicon::{Hit, List};
use crate::text::stats::{per_thousand, round};

pub const RULE: Rule = Rule {
    key: "slop",
    title: "套话堆砌",
    advice: "写只有这个人在这个场合才会有的反应",
    test: Test::Custom(test),
};

/// Fewer different phrases than this are no pile.
const LEAST_PHRASES: usize = 5;
/// Uses in 1,000 characters that stand in for the author's when there is no baseline.
pub(super) const DEFAULT_RATE: f64 = 0.15;
const NAMED_CATEGORIES: usize = 3;

pub struct Category {
    list: List,
    key: &'static str,
    label: &'static str,
}

const CATEGORIES: [Category; 8] = [
    Category { list: List::StockGlance, key: "eye_cliche", label: "眼神套话" },
    Category { list: List::StockSmile, key: "smirk_cliche", label: "笑容套话" },
    Category { list: List::CrowdShock, key: "shock_crowd", label: "众人震惊" },
    Category { list: List::FillerTransition, key: "filler_transition", label: "空转过渡" },
    Category { list: List::ToldEmotion, key: "abstract_tell", label: "直陈情绪" },
    Category { list: List::StockEnding, key: "ending_preach", label: "章末预言" },
    Category { list: List::Officialese, key: "ai_ese", label: "公文翻译腔" },
    Category { list: List::Statistic, key: "stat_numeric", label: "倍数与百分比" },
];

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SlopSummary {
    pub total: usize,
    pub density_per1000: f64,
    pub top_categories: Vec<&'static str>,
    pub by_category: BTreeMap<&'static str, usize>,
}

/// Narrated stock phrases in order; those that finish one clause together count once: 概率87%.
pub fn stock_phrases<'d>(document: &'d Document) -> Vec<(&'static Category, &'d Hit)> {
    let ending =
        document.paragraphs.iter().rev().take(2).next_back().map_or(0, |paragraph| paragraph.span.start);
    let mut found: Vec<_> = CATEGORIES
        .iter()
        .flat_map(|category| document.narrated(category.list).map(move |hit| (category, hit)))
        .filter(|(category, hit)| category.list != List::StockEnding || hit.span.start >= ending)
        .collect();
    found.sort_by_key(|(_, hit)| hit.span.start);
    found.dedup_by(|(_, later), (_, earlier)| {
        later.span.start <= document.with_rest_of_clause(&earlier.span).end
    });
    found
}

fn faults<'d>(document: &'d Document, context: &Context) -> Vec<(&'static Category, &'d Hit)> {
    let mut found = stock_phrases(document);
    let allowed = context.allowed_spans(document);
    found.retain(|(category, hit)| match category.list {
        _ if allowed.touches(&hit.span) => false,
        List::Statistic => {
            !context.numbers_are_plot && !document.paragraph_at(hit.span.start).source.starts_with('【')
        }
        List::StockEnding => true,
        _ => !context.habits.uses_phrase_habitually(hit.word),
    });
    found
}

/// Every category with its count, the most used first.
fn ranked(found: &[(&Category, &Hit)]) -> Vec<(&'static Category, usize)> {
    let count = |category: &Category| found.iter().filter(|(of, _)| of.key == category.key).count();
    let mut counts: Vec<_> = CATEGORIES.iter().map(|category| (category, count(category))).collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

pub fn summarise(document: &Document, context: &Context) -> Option<SlopSummary> {
    let found = faults(document, context);
    let counts = ranked(&found);
    (!found.is_empty()).then(|| SlopSummary {
        total: found.len(),
        density_per1000: round(per_thousand(found.len(), document.chars), 2),
        top_categories: counts
            .iter()
            .filter(|(_, count)| *count > 0)
            .take(NAMED_CATEGORIES)
            .map(|(category, _)| category.key)
            .collect(),
        by_category: counts.iter().map(|(category, count)| (category.key, *count)).collect(),
    })
}

/// Many phrases piled up, or else one that keeps coming back.
fn test(document: &Document, context: &Context) -> Option<Flag> {
    let mut found = faults(document, context);
    let uses = |chapter: &AuditedProfile| chapter.tallies.stock_phrases.len();
    let excess = context.habits.excess(found.len(), document.chars, DEFAULT_RATE, uses);
    if found.len() < LEAST_PHRASES || excess < SERIOUS_EXCESS {
        let hits: Vec<&Hit> = found.iter().map(|&(_, hit)| hit).collect();
        let tics = context.habits.tics(&hits, document.chars);
        found.retain(|(_, hit)| tics.contains(&hit.word));
    }
    let severity = match found.len() {
        0 => return None,
        10.. => 5,
        7.. => 4,
        _ => 3,
    };
    let used = ranked(&found).into_iter().filter(|(_, count)| *count > 0);
    let kinds: Vec<&str> = used.take(NAMED_CATEGORIES).map(|(category, _)| category.label).collect();
    let spans = found.iter().map(|(_, hit)| document.with_rest_of_clause(&hit.span)).collect();
    Some(Flag { severity, detail: format!("多是{}", kinds.join("、")), spans })
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    const SMIRK: &str = "他嘴角勾起一抹笑。\n";

    #[test]
    fn five_uses_are_one_finding_and_one_use_is_none() {
        assert_places(&RULE, &SMIRK.repeat(5), 5);
        assert_places(&RULE, SMIRK, 0);
        assert_places(&RULE, &"“他嘴角勾起一抹笑。”\n".repeat(5), 0);
    }

    #[test]
    fn a_phrase_and_its_variants_are_found_however_long_the_chapter() {
        let plain = "她推开门，把伞靠在墙边。".repeat(100);
        let glances = [
            "眼中闪过一丝疑惑",
            "眼底飞快地掠过一抹惊讶",
            "眸子里划过一道光",
            "眼里闪过一丝笑",
            "目光中闪过不安",
        ];
        assert_eq!(run_for_author(&RULE, &glances.join(&plain), &plain).unwrap().places.len(), 5);
    }

    #[test]
    fn a_figure_is_one_place() {
        assert_places(&RULE, &"概率87%，成功率约为百分之九十。\n".repeat(3), 6);
    }

    #[test]
    fn the_authors_own_phrase_is_no_fault() {
        assert!(run_for_author(&RULE, &SMIRK.repeat(5), &SMIRK.repeat(30)).is_none());
    }
}
