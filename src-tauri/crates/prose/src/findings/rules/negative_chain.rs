//! A list of what is absent.

use crate::findings::{Rate, Rule, Test};
use crate::text::document::Document;
use crate::text::lexicon::List;
use crate::text::{Span, first_chars, is_letter};

pub const RULE: Rule = Rule {
    key: "negative_chain",
    title: "连串否定",
    advice: "写在场的那一样东西，让读者自己察觉少了什么",
    test: Test::Rate(Rate { find, least: 1, default_rate: 0.08 }),
};

fn find(document: &Document) -> Vec<Span> {
    let mut denials = document.narrated_spans(List::Negative);
    denials.retain(|span| document.slice(span) != "而是");
    let is_next_clause = |a: &Span, b: &Span| {
        let between = document.text[a.end..b.start].trim_end_matches(['也', '更']);
        let clause = between.strip_suffix('\n').unwrap_or(between).strip_suffix(['，', '。', '、', '；']);
        clause.is_some_and(|clause| (1..=30).contains(&clause.len()) && clause.chars().all(is_letter))
    };
    let chain = |run: &[Span]| {
        let (first, last) = (run.first()?, run.last()?);
        let next = first_chars(&document.text[last.end..], 30)
            .trim_start_matches(is_letter)
            .trim_start_matches(['，', '。', '—', '\n']);
        (run.len() >= 3 || run.len() == 2 && next.starts_with('只')).then_some(first.start..last.end)
    };
    denials.chunk_by(is_next_clause).filter_map(chain).collect()
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn three_denials_or_two_and_a_turn() {
        assert_places(&RULE, "没有风，没有灯，也没有人。", 1);
        assert_places(&RULE, "屋里没有灯，没有人，只有雨声。", 1);
        assert_places(&RULE, "他没有伞，也没有钱。", 0);
    }
}
