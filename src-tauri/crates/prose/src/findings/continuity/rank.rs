//! A rank that is not the card's: a realm of cultivation, an office, a numbered level.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::{Scene, Subject};
use crate::findings::{Clash, Rule, Test};
use crate::text::Span;
use crate::text::word_list::word_lists;
use crate::text::{fold, numerals};

pub const RULE: Rule = Rule {
    key: "wrong_rank",
    title: "等级或职位和人物卡不符",
    advice: "照人物卡改；如果已经升降过，请更新人物的现状",
    test: Test::Clash { find, severity: 4 },
};

word_lists! {
    RANKS => "story/ranks",
    RISING => "story/rising",
}

struct Rank {
    /// Its ladder's first rung, or its unit.
    ladder: String,
    rung: String,
    span: Span,
}

fn ranks_in(text: &str) -> Vec<Rank> {
    static RANK: LazyLock<Regex> = LazyLock::new(|| {
        let numbered = "(?P<level>[0-9一二三四五六七八九十]{1,3})(?P<unit>[级阶品段层重星])";
        Regex::new(&format!("{}|{numbered}", RANKS.words().join("|"))).expect("valid")
    });
    let rank = |found: regex::Captures| {
        let (whole, span) = (&found[0], found.get(0)?.range());
        let (ladder, rung) = match found.name("unit") {
            Some(unit) => (unit.as_str(), numerals::parse(&found["level"])?.to_string()),
            None => (
                RANKS.lines().find(|rungs| rungs.contains(&whole))?[0],
                whole.replace('练', "炼").replace("结丹", "金丹"),
            ),
        };
        Some(Rank { ladder: ladder.to_owned(), rung, span })
    };
    RANK.captures_iter(text).filter_map(rank).collect()
}

pub(super) fn is_in(words: &str) -> bool {
    !ranks_in(&fold::simplified(words)).is_empty()
}

fn find(scene: &Scene) -> Vec<Clash> {
    if scene.people().all(|(person, _)| person.statements.is_empty()) {
        return Vec::new();
    }
    let mut clashes: Vec<Clash> = Vec::new();
    let mut has_risen: HashSet<&str> = HashSet::new();
    for stated in ranks_in(&scene.document.text) {
        let sentence = scene.sentence_around(stated.span.start);
        if RISING.is_in(scene.document.slice(&sentence)) {
            has_risen.extend(scene.people_within(&sentence).iter().map(|(person, _)| person.name()));
        }
        let Some(person) = whose(scene, &stated.span, &sentence) else { continue };
        let on_ladder = |words: &&String| {
            let ranks = ranks_in(&fold::simplified(words)).into_iter();
            ranks.filter(|rank| rank.ladder == stated.ladder).map(|rank| rank.rung).collect::<Vec<_>>()
        };
        if let Some(words) = person.statements.iter().find(|words| !on_ladder(words).is_empty())
            && !on_ladder(&words).contains(&stated.rung)
            && !has_risen.contains(&person.name())
            && scene.is_happening(stated.span.start)
        {
            let detail = format!(
                "{}在人物卡上是「{words}」，这里写成了{}",
                person.name(),
                scene.document.slice(&stated.span)
            );
            clashes.push(Clash { span: stated.span, detail, record: person.record(words) });
        }
    }
    clashes
}

fn whose<'s>(scene: &Scene<'s>, rank: &Span, sentence: &Span) -> Option<&'s Subject> {
    static LINKS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let now = "如今|现在|目前|眼下|此时|已经|已|早已|不过|只|才|还|仍|也|可|毕竟|虽然|虽|好歹|就";
        let being = "是|乃|有|身为|作为|任|为|处于|停在|这个|这位";
        let realm = format!("(?:(?:{})[期境]?)?", RANKS.words().join("|"));
        let name_first = format!(
            "^(?:的?(?:修为|境界|实力|等级|军衔|官职))?(?:{now}|，)*(?:{being})*(?:一名|一个|一位|个|名|堂堂)?{realm}$"
        );
        let rank_first =
            "^[期境]?(?:初期|中期|后期|巅峰|圆满|[一二三四五六七八九]层)?(?:修为|修士|强者|高手|弟子)?的?$";
        [&name_first[..], rank_first].map(|link| Regex::new(link).expect("valid"))
    });
    let [name_first, rank_first] = &*LINKS;
    let text = &scene.document.text;
    let is_linked = |name: &Span| match name.end <= rank.start {
        true => {
            name_first.is_match(&text[name.end..rank.start]) && !text[name.end..rank.start].ends_with('，')
        }
        false => name.start >= rank.end && rank_first.is_match(&text[rank.end..name.start]),
    };
    scene.people_within(sentence).into_iter().find(|(_, name)| is_linked(name)).map(|(person, _)| person)
}

#[cfg(test)]
mod tests {
    use super::super::{Facts, testing::*};
    use super::*;

    #[test]
    fn a_rank_is_compared_on_its_own_ladder() {
        let statements = vec!["筑基三层".into(), "连长".into()];
        let facts =
            Facts { people: vec![Subject { statements, ..subject(&["林远"]) }], ..Facts::default() };
        let hits =
            ["林远如今已是金丹期。", "元婴期的林远笑了。", "林远的修为是筑基九层。", "林远团长走了进来。"];
        let misses = [
            "林远是筑基修士。",
            "林远看着那个金丹修士。",
            "林远终于突破到金丹期。\n金丹期的林远笑了。",
            "林远的师父是元婴期。",
            "林远是个秀才。",
        ];
        assert_finds(&RULE, facts, &hits, &misses);
    }
}
