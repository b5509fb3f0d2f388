//! Last lines that sum the chapter up or advertise the next.

use crate::audit::{Rule, Test};
use crate::document::Document;
use crate::lexicon::List;
use crate::text::{Span, last_chars};

pub const RULE: Rule = Rule {
    key: "ending_trailer",
    title: "总结或预告式结尾",
    advice: "停在最后一个真正发生的动作上",
    test: Test::Slip { find, severity: 3, detail: "最后几句在总结或预告，而不是在讲故事" },
};

const ENDING_CHARS: usize = 100;

fn find(document: &Document) -> Vec<Span> {
    let ending = document.text.len() - last_chars(&document.text, ENDING_CHARS).len();
    let last_speech = document.dialogue.last().map_or(0, |speech| speech.end);
    let closers = document.hits_within(List::Closer, &(ending.max(last_speech)..document.text.len()));
    let mut spans: Vec<Span> = closers.iter().map(|hit| document.sentence_span_at(hit.span.start)).collect();
    spans.dedup();
    spans
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn only_the_last_lines_count() {
        assert_places(&RULE, "他收起刀。\n谁也没想到，一场风暴即将席卷全城。", 1);
        assert_places(&RULE, "船即将靠岸。\n“到了。”她说。", 0);
    }
}
