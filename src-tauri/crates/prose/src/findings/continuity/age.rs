//! An age that is not the card's.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Scene, Subject};
use crate::findings::{Clash, Rule, Test};
use crate::text::Span;
use crate::text::numerals;

pub const RULE: Rule = Rule {
    key: "wrong_age",
    title: "年龄和人物卡不符",
    advice: "照人物卡改；如果故事里已经过了几年，请更新人物卡",
    test: Test::Clash { find, severity: 4 },
};

/// Ages are counted in two ways, a year apart.
const LEEWAY_YEARS: u32 = 1;
const NUMBER: &str = "[0-9０-９一二两三四五六七八九十廿百]{1,4}";

static AGE: LazyLock<Regex> = LazyLock::new(|| {
    let stated = format!("(?:年龄[：: ]*|今年|年方|年仅)(?P<bare>{NUMBER})(?:[了，。；\\s]|$)");
    Regex::new(&format!("(?P<years>{NUMBER}) ?(?P<more>[多来几])?周?[岁歲]|{stated}")).expect("valid")
});

fn find(scene: &Scene) -> Vec<Clash> {
    if scene.people().next().is_none() {
        return Vec::new();
    }
    let mut clashes = Vec::new();
    for (stated, span) in ages_in(&scene.document.text) {
        let Some(person) = whose(scene, &span).filter(|_| scene.is_happening(span.start)) else { continue };
        let on_card = |words: &'_ String| Some((ages_in(words).next()?, words.clone()));
        let Some(((recorded, at), words)) =
            person.statements.iter().filter(|words| is_own(words)).find_map(on_card)
        else {
            continue;
        };
        if *stated.start() > recorded.end() + LEEWAY_YEARS || stated.end() + LEEWAY_YEARS < *recorded.start()
        {
            let detail = format!(
                "{}在人物卡上是{}，这里写成了{}",
                person.name(),
                &words[at],
                scene.document.slice(&span)
            );
            clashes.push(Clash { span, detail, record: person.record(&words) });
        }
    }
    clashes
}

/// Those that someone is now, not those at which something happened.
fn ages_in(text: &str) -> impl Iterator<Item = (RangeInclusive<u32>, Span)> {
    const OF_A_TIME: [&str; 12] =
        ["时", "的时", "那", "上", "起", "就", "便", "以", "之", "前", "后", "开始"];
    AGE.captures_iter(text).filter_map(move |found| {
        let span = found.name("bare").or(found.get(0))?.range();
        let is_a_gap = text[..span.start]
            .trim_end_matches(['了', '他', '她', '我', '你'])
            .ends_with(['大', '小', '长', '差']);
        let is_of_a_time = OF_A_TIME.iter().any(|word| text[span.end..].starts_with(word));
        Some((years(&found)?, span)).filter(|_| !is_a_gap && !is_of_a_time)
    })
}

/// 十二三岁 and 四十多岁 are ranges.
fn years(found: &Captures) -> Option<RangeInclusive<u32>> {
    let numeral = found.name("years").or(found.name("bare"))?.as_str();
    let is_digit = |c: char| "一二两三四五六七八九".contains(c);
    let chars: Vec<char> = numeral.chars().collect();
    let Some(at) = chars.windows(2).position(|pair| is_digit(pair[0]) && is_digit(pair[1])) else {
        let least = numerals::parse(numeral)?;
        return Some(least..=least + if found.name("more").is_some() { 9 } else { 0 });
    };
    let without = |skipped: usize| {
        let kept = chars.iter().enumerate().filter(|(at, _)| *at != skipped);
        numerals::parse(&kept.map(|(_, c)| c).collect::<String>())
    };
    Some(without(at + 1)?..=without(at)?)
}

/// A card may give a relative's age too.
fn is_own(statement: &str) -> bool {
    const OTHERS: [&str; 10] = ["有个", "有一", "儿子", "女儿", "岁的弟", "岁的妹", "丧", "入", "离", "拜"];
    let starts_with_age =
        AGE.find(statement).is_some_and(|found| found.start() == 0 && !statement.contains("岁的"));
    starts_with_age && statement.ends_with(['岁', '歲'])
        || !OTHERS.iter().any(|word| statement.contains(word))
}

fn whose<'s>(scene: &Scene<'s>, age: &Span) -> Option<&'s Subject> {
    static LINK: LazyLock<Regex> = LazyLock::new(|| {
        let linking = "今年|现在|如今|年方|年仅|年纪|年龄|已经|已|才|只有|只|不过|也就|也|都|还|就|是|刚刚|刚|满|过|有|快|大约|约莫|毕竟|虽然|虽|其实|一个|个|一位|一名|，| ";
        Regex::new(&format!("^(?:{linking})*$")).expect("valid")
    });
    let Scene { document, .. } = scene;
    let named = scene.people_within(&scene.paragraph_around(age.start));
    let is_described =
        |name: &Span| name.start >= age.end && ["的", ""].contains(&&document.text[age.end..name.start]);
    if let Some((person, _)) = named.iter().find(|(_, name)| is_described(name)) {
        return Some(person);
    }
    let (last, name) = named.iter().rfind(|(_, name)| name.end <= age.start).or(named.first())?;
    if name.end <= age.start && LINK.is_match(&document.text[name.end..age.start]) {
        return Some(*last).filter(|_| !document.text[..name.start].ends_with(['比', '和', '跟', '与']));
    }
    let clause = scene.clause_before(age.start);
    let says_age = |pronouns: &[char]| clause.strip_prefix(pronouns).is_some_and(|rest| LINK.is_match(rest));
    if document.is_spoken(age.start) {
        return speaker(scene, age.start).filter(|_| says_age(&['我']));
    }
    // Any other pronoun is trusted only where the paragraph has one person in it.
    let is_alone = named.iter().all(|(person, _)| person.name() == last.name());
    let is_on_stage = !document.is_spoken(name.start) && scene.is_subject(name);
    Some(*last).filter(|_| is_alone && is_on_stage && says_age(&['他', '她']))
}

/// The one named as the subject just before the speech, or just after it.
fn speaker<'s>(scene: &Scene<'s>, offset: usize) -> Option<&'s Subject> {
    let speech = scene.document.speech_at(offset)?;
    let lead = scene.sentence_around(speech.start).start..speech.start;
    let before = scene.people_within(&lead).into_iter().find(|(_, name)| scene.is_subject(name));
    let after = || scene.people_within(&(speech.end..speech.end + 1)).into_iter().next();
    before.or_else(after).map(|(person, _)| person)
}

#[cfg(test)]
mod tests {
    use super::super::{Facts, testing::*};
    use super::*;

    #[test]
    fn only_the_persons_own_age_now_is_compared() {
        let statements = vec!["五岁那年丧父".into(), "11岁".into()];
        let facts =
            Facts { people: vec![Subject { statements, ..subject(&["小满"]) }], ..Facts::default() };
        let hits = [
            "小满今年十六岁。",
            "十六岁的小满站在船头。",
            "小满已经16岁了。",
            "小满是个十七八岁的姑娘。",
            "“我今年十六了。”小满说。",
            "小满放下碗。她才七岁。",
        ];
        let misses = [
            "小满今年十二岁。",
            "小满十来岁。",
            "小满五岁那年，桥塌了。",
            "他比小满大五岁。",
            "小满的哥哥十六岁。",
            "小满看见一个四十岁的男人。",
            "那一年，小满才六岁。",
        ];
        assert_finds(&RULE, facts, &hits, &misses);
    }
}
