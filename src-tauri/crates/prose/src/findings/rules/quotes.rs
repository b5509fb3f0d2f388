//! A quote that never closes, or closes without opening.

use crate::findings::{Rule, Test};
use crate::text::Span;
use crate::text::document::Document;

pub const RULE: Rule = Rule {
    key: "unbalanced_quotes",
    title: "引号不成对",
    advice: "让每一对引号都有头有尾",
    test: Test::Slip { find, severity: |_, _| 2, detail: "这一段的引号少了一半" },
};

/// A speech may run over this many paragraphs.
const REACH: usize = 12;

pub(crate) fn find(document: &Document) -> Vec<Span> {
    let (paragraphs, mut spans, mut closed_at) = (&document.paragraphs, Vec::new(), None);
    for (at, paragraph) in paragraphs.iter().enumerate() {
        if paragraph.stray_close_quote && closed_at != Some(at) {
            let mark = document.slice(&paragraph.span).rfind('”').unwrap_or(0);
            spans.push(document.sentence_span_at(paragraph.span.start + mark));
        } else if paragraph.unclosed_quote {
            let next_quoted = (at + 1..paragraphs.len())
                .take(REACH)
                .find(|&at| paragraphs[at].has_dialogue || paragraphs[at].stray_close_quote);
            closed_at = next_quoted.filter(|&at| paragraphs[at].stray_close_quote);
            // By convention each paragraph of a long speech opens a quote and only the last closes it.
            let goes_on = paragraph.chars > 40
                && next_quoted == Some(at + 1)
                && document.char_after(paragraphs[at + 1].span.start) == '“';
            let opened = document.dialogue.partition_point(|speech| speech.start < paragraph.span.end);
            spans.extend((closed_at.is_none() && !goes_on).then(|| document.dialogue[opened - 1].clone()));
        }
    }
    spans
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn a_speech_may_span_paragraphs() {
        assert_places(&RULE, "“船不开了。她说。\n雨还在下。", 1);
        assert_places(&RULE, "船不开了。”她说。", 1);
        assert_places(&RULE, "他念道：“月落乌啼，\n江枫渔火。”", 0);
    }
}
