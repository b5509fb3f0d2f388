//! A chapter that closes by explaining what it all meant.

use crate::findings::ending::{closing_sentences, stands_apart};
use crate::findings::{Rule, Test};
use crate::text::Span;
use crate::text::document::Document;
use crate::text::lexicon::List;

pub const RULE: Rule = Rule {
    key: "ending_preach",
    title: "章末升华",
    advice: "让这一章停在一个动作、一个声音或半句话上",
    test: Test::Slip {
        find,
        severity: |document, spans| if stands_apart(document, spans) { 4 } else { 2 },
        detail: "结尾离开了场景，替读者总结感悟，或用了现成的收束句",
    },
};

/// A moral has a frame, such as 终于明白, and a large word, such as 人生. Either alone is plain narration.
fn find(document: &Document) -> Vec<Span> {
    let closing = closing_sentences(document);
    let has = |list, span: &Span| !document.hits_within(list, span).is_empty();
    let mut spans = Vec::new();
    for (at, sentence) in closing.iter().enumerate() {
        let with_previous = closing[at.saturating_sub(1)].start..sentence.end;
        let is_moral = has(List::Generality, sentence) && has(List::Realisation, &with_previous);
        if is_moral || has(List::StockEnding, sentence) {
            spans.push(sentence.clone());
        }
    }
    spans
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn finds_a_moral_however_it_is_framed() {
        for moral in [
            "那一刻她终于懂得，人生就是一场漫长的告别。",
            "他终于明白，有些路只能一个人走。",
            "原来，真正的勇敢，是带着害怕继续往前走。",
            "她忽然就懂了。有的人，一转身就是一辈子。",
            "也许长大就是学着和自己和解。",
            "直到这时他才知道，世上最远的从来不是路。",
            "所谓故乡，不过是再也回不去的地方。",
        ] {
            assert_places(&RULE, &format!("雨停了。\n{moral}"), 1);
        }
    }

    #[test]
    fn a_discovery_a_speech_and_a_moral_before_the_end_pass() {
        assert_places(&RULE, "他终于明白，钥匙是老邱拿的。", 0);
        assert_places(&RULE, "原来是三婶。她有些不好意思。", 0);
        assert_places(&RULE, "那一刻她终于懂得，人生就是一场漫长的告别。\n她把钥匙压在碗底，带上了门。", 0);
        assert_places(&RULE, "“你终于懂得人生了。”", 0);
    }

    #[test]
    fn an_author_who_ends_so_may_go_on() {
        let moral = "雨停了。\n他终于明白，有些路只能一个人走。";
        assert!(run_for_author(&RULE, moral, moral).is_none());
    }
}
