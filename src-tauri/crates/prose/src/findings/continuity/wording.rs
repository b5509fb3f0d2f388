//! Words that the author has ruled out of this book's world.

use super::{Ban, Scene};
use crate::findings::{Clash, Rule, Test};
use crate::story::SURNAMES;
use crate::story::finder::Finder;
use crate::text::last_chars;

pub const BANNED: Rule = Rule {
    key: "banned_word",
    title: "用了禁用词",
    advice: "只用这本书的世界里有的说法",
    test: Test::Clash { find: |scene| uses(scene, &scene.facts.wording.banned, "禁用词"), severity: 4 },
};

pub const STAND_IN: Rule = Rule {
    key: "stand_in",
    title: "该用词表里的说法",
    advice: "用作者在词表里定下的说法",
    test: Test::Clash { find: stand_ins, severity: 3 },
};

pub const RITUAL: Rule = Rule {
    key: "wrong_ritual",
    title: "礼俗不合世界观",
    advice: "照这本书的世界里的礼俗写",
    test: Test::Clash { find: rituals, severity: 3 },
};

pub const ADDRESS: Rule = Rule {
    key: "wrong_address",
    title: "称呼不合世界观",
    advice: "照世界观里定下的称呼写",
    test: Test::Clash { find: addresses, severity: 3 },
};

fn uses(scene: &Scene, bans: &[Ban], list: &str) -> Vec<Clash> {
    let finder = Finder::new(bans.iter().map(|ban| std::slice::from_ref(&ban.word)));
    let clash = |(at, span): (usize, _)| {
        let Ban { word, instead } = &bans[at];
        let detail = instead
            .as_ref()
            .map_or(format!("「{word}」"), |instead| format!("「{word}」宜作「{instead}」"));
        Clash { span, record: format!("{list}：{word}"), detail }
    };
    finder.whole_uses(&scene.document.text).into_iter().map(clash).collect()
}

/// 箱 is no stand-in inside 藤箱.
fn stand_ins(scene: &Scene) -> Vec<Clash> {
    let mut clashes = uses(scene, &scene.facts.wording.stand_ins, "词表里要避开的说法");
    clashes.retain(|Clash { span, .. }| !scene.names_touching(span).any(|name| name.len() > span.len()));
    clashes
}

fn rituals(scene: &Scene) -> Vec<Clash> {
    let mut clashes = Vec::new();
    for (pattern, instead) in &scene.facts.wording.rituals {
        for sentence in &scene.document.sentences {
            let found = pattern.find(scene.document.slice(&sentence.span)).filter(|found| !found.is_empty());
            clashes.extend(found.map(|found| Clash {
                span: sentence.span.start + found.start()..sentence.span.start + found.end(),
                detail: format!("「{}」不合这个世界的礼俗。{instead}", found.as_str()),
                record: format!("不该有的礼俗：{pattern}"),
            }));
        }
    }
    clashes
}

/// A name with 小姐, where the rule for titles speaks against that.
fn addresses(scene: &Scene) -> Vec<Clash> {
    const TITLE: &str = "小姐";
    let rule = &scene.facts.wording.titles;
    let forbids =
        |clause: &str| clause.contains(TITLE) && clause.contains(['不', '禁', '勿', '别', '避', '忌']);
    if !rule.split(['，', '；', '。', ',', ';']).any(forbids) {
        return Vec::new();
    }
    let text = &scene.document.text;
    let mut clashes = Vec::new();
    for (at, _) in text.match_indices(TITLE) {
        let before = last_chars(&text[..at], 1);
        if SURNAMES.has(before) || scene.names_touching(&(at - before.len()..at)).next().is_some() {
            let detail = format!("世界观里的称呼是：{rule}");
            clashes.push(Clash { span: at..at + TITLE.len(), detail, record: format!("称呼：{rule}") });
        }
    }
    clashes
}

#[cfg(test)]
mod tests {
    use super::super::{Facts, Wording, testing::*};
    use super::*;

    #[test]
    fn a_banned_word_is_found_in_speech_and_in_either_script() {
        let banned = ["手機", "电话"].map(|word| Ban { word: word.into(), instead: None }).into();
        let facts = Facts { wording: Wording { banned, ..Wording::default() }, ..Facts::default() };
        assert_finds(
            &BANNED,
            facts,
            &["“手机呢？”", "手機響了。", "他們說這個時候沒有電話。"],
            &["他写了信。"],
        );
    }
}
