//! The model's words to its user, left in the chapter.

use crate::findings::{Rule, Test};
use crate::text::Span;
use crate::text::document::Document;
use crate::text::lexicon::List;
use crate::text::unfinished::elisions;
use crate::text::word_list::word_lists;

word_lists! {
    SHOP_TALK => "shop-talk",
}

pub const RULE: Rule = Rule {
    key: "chatter",
    title: "混入了模型的话",
    advice: "正文里只留故事本身",
    test: Test::Slip { find, severity: |_, _| 4, detail: "这是对用户说的话或占位的说明" },
};

fn find(document: &Document) -> Vec<Span> {
    let mut spans = document.narrated_spans(List::Chatter);
    spans.extend(elisions(document));
    for sentence in shop_talk(document) {
        if !spans.iter().any(|span| sentence.contains(&span.start)) {
            spans.push(sentence);
        }
    }
    spans.sort_by_key(|span| span.start);
    spans
}

/// The sentences of narration that speak of the chapter as something being planned.
fn shop_talk(document: &Document) -> Vec<Span> {
    let mut sentences = Vec::new();
    for word in SHOP_TALK.lines().next().unwrap_or_default() {
        for at in memchr::memmem::find_iter(document.text.as_bytes(), word) {
            let sentence = document.sentence_span_at(at);
            let words = SHOP_TALK.words().iter().filter(|word| document.slice(&sentence).contains(**word));
            // 教学大纲 and 基本章程 are things in a story.
            let is_in_a_word = "学试习基根原日".contains(document.char_before(at));
            if !document.is_spoken(at) && !is_in_a_word && words.count() >= 2 {
                sentences.push(sentence);
            }
        }
    }
    sentences
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn a_character_may_say_it() {
        assert_places(&RULE, "好的，以下是续写的内容。\n雨停了。\n（后文不变）", 2);
        assert_places(&RULE, "“希望您喜欢。”她递过盒子。", 0);
    }

    #[test]
    fn talk_of_the_plan_is_one_place_a_sentence() {
        for talk in [
            "按照大纲，本章的爽点是她夺回账本。",
            "（这里为下一章埋个伏笔）",
            "本章节奏要快。",
            "上一章的悬念在此解开。",
        ] {
            assert_places(&RULE, &format!("雨停了。{talk}"), 1);
        }
        for story in [
            "他按照教学大纲讲课。",
            "“按照大纲写。”编辑说。",
            "她把这一章读了三遍。",
            "剧情任务里主角总是不死。",
        ] {
            assert_places(&RULE, story, 0);
        }
    }
}
