//! Sentence after sentence opening with the same words.

use crate::findings::{Rate, Rule, Test};
use crate::text::document::{Document, Sentence};
use crate::text::{Span, first_chars};

pub const RULE: Rule = Rule {
    key: "anaphora",
    title: "句首重复排比",
    advice: "一个意思只用最有分量的一句说，其余写具体的事",
    test: Test::Rate(Rate { find, least: 1, default_rate: 0.1 }),
};

fn find(document: &Document) -> Vec<Span> {
    let opening = |sentence: &Sentence| first_chars(document.slice(&sentence.span), 3);
    // A name is three characters too, and may well open three sentences of plain narration.
    let is_frame =
        |sentence: &Sentence| opening(sentence).contains(|c| "他她我你它这那不没有是为也每".contains(c));
    let echoes = |a: &Sentence, b: &Sentence| {
        !a.spoken && !b.spoken && a.letters.max(b.letters) <= 24 && opening(a) == opening(b)
    };
    let runs = document.sentences.chunk_by(echoes).filter(|run| run.len() >= 3 && is_frame(&run[0]));
    runs.map(|run| run[0].span.start..run[run.len() - 1].span.end).collect()
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn three_alike_openings_are_one_place() {
        assert_places(&RULE, "他必须学会。他必须忍着。他必须往前走。", 1);
        assert_places(&RULE, "许青禾下了船。许青禾看了看天。许青禾走了。", 0);
    }
}
