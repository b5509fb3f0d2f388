//! A sentence chopped by commas into scraps.

use crate::findings::{Context, Flag, Rule, Test};
use crate::text::document::Document;
use crate::text::stats::{ratio, round};
use crate::text::{Span, is_han, letters, span_of};

pub const RULE: Rule = Rule {
    key: "comma_stutter",
    title: "逗号切得太碎",
    advice: "按说话的气口断句，把被切开的词连回去",
    test: Test::Custom(test),
};

pub fn find(document: &Document) -> Vec<Span> {
    let mut spans = Vec::new();
    for sentence in
        document.sentences.iter().filter(|s| !s.spoken && s.clauses >= 5 && s.letters <= 4 * s.clauses)
    {
        let clauses: Vec<&str> = document.slice(&sentence.span).trim_end_matches('。').split('，').collect();
        let runs = clauses.split(|clause| clause.chars().count() > 3 || !clause.chars().all(is_han));
        // Scraps with no grammar among them are a list, and scraps of one length are a chant.
        let has_grammar = |run: &[&str]| {
            run.iter().any(|clause| clause.contains(|c| "他她我你把了着在的地就没不".contains(c)))
        };
        let stutters = runs.filter(|run| {
            run.len() >= 5 && has_grammar(run) && run.iter().any(|clause| clause.len() != run[0].len())
        });
        spans.extend(stutters.map(|run| {
            span_of(&document.text, run[0]).start..span_of(&document.text, run[run.len() - 1]).end
        }));
    }
    spans
}

fn test(document: &Document, context: &Context) -> Option<Flag> {
    let spans = context.without_allowed(document, find(document));
    let most = context.habits.percentile(95.0, |chapter| chapter.tallies.stutters as f64).unwrap_or(0.0);
    let first = document.slice(spans.first().filter(|_| spans.len() as f64 > 2.0 * most)?);
    let here = round(ratio(letters(first) as f64, first.split('，').count() as f64), 1);
    let usual = context.habits.percentile(50.0, |chapter| chapter.profile.manner.clause_length());
    let usual =
        usual.map_or("一般 7 字上下".to_owned(), |usual| format!("你通常 {} 字", round(usual, 1)));
    let severity = if spans.len() >= 2 || first.split('，').count() >= 7 { 3 } else { 2 };
    Some(Flag { severity, detail: format!("这里的分句平均 {here} 字，{usual}"), spans })
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn a_list_is_no_stutter() {
        assert_places(&RULE, "她，把伞，收了，靠在，门边，没有，出声。", 1);
        assert_places(&RULE, "葱、姜、蒜都齐了。柴，米，油，盐，酱，醋。", 0);
    }
}
