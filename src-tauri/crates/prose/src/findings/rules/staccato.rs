//! A run of very short sentences.

use crate::findings::{Rate, Rule, Test};
use crate::text::Span;
use crate::text::document::{Document, Sentence};

pub const RULE: Rule = Rule {
    key: "staccato",
    title: "短句连发",
    advice: "让相连的动作连成一句，短句留给要紧处",
    test: Test::Rate(Rate { find, least: 1, default_rate: 0.15 }),
};

const RUN: usize = 4;

fn find(document: &Document) -> Vec<Span> {
    let is_clipped = |sentence: &Sentence| {
        sentence.letters <= 7 && !sentence.spoken && document.char_before(sentence.span.end) == '。'
    };
    let runs = document.sentences.split(|sentence| !is_clipped(sentence));
    runs.flat_map(|run| run.chunks_exact(RUN)).map(|run| run[0].span.start..run[RUN - 1].span.end).collect()
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn four_clipped_sentences_are_a_run() {
        assert_places(&RULE, "他停下。\n回头。\n没有人。\n只有风。", 1);
        assert_places(&RULE, "“走。”“不走。”“为什么。”“不想。”", 0);
        assert_places(&RULE, "他停下。回头。巷子里一个人影也看不见。只有风。", 0);
    }
}
