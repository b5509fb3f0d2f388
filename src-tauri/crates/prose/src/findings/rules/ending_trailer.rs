//! Last lines that sum the chapter up or advertise the next.

use super::ending_preach;
use crate::findings::ending::{closing_sentences, stands_apart};
use crate::findings::{Rule, Test};
use crate::text::Span;
use crate::text::document::Document;
use crate::text::lexicon::List;

pub const RULE: Rule = Rule {
    key: "ending_trailer",
    title: "总结或预告式结尾",
    advice: "停在最后一个真正发生的动作上",
    test: Test::Slip {
        find,
        severity: |document, spans| if stands_apart(document, spans) { 3 } else { 2 },
        detail: "最后几句在总结或预告，而不是在讲故事",
    },
};

fn find(document: &Document) -> Vec<Span> {
    let morals = ending_preach::RULE.find(document);
    let mut closing = closing_sentences(document);
    closing.retain(|sentence| {
        !morals.contains(sentence) && !document.hits_within(List::Closer, sentence).is_empty()
    });
    closing
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn finds_a_forecast_a_vow_or_a_summing_up() {
        for closer in [
            "谁也没想到，一场风暴即将席卷全城。",
            "留给他的时间已经不多了。",
            "不管要付出什么，她都会查下去。",
            "这便是他自己选的路。",
            "她究竟能不能赶得上？",
        ] {
            assert_places(&RULE, &format!("他收起刀。\n{closer}"), 1);
        }
    }

    #[test]
    fn only_the_last_lines_count() {
        assert_places(&RULE, "船即将靠岸。\n“到了。”她说。", 0);
    }
}
