//! A name that is one character, or one homophone, from a registered one.

use foldhash::HashMap;
use pinyin::ToPinyin;

use super::{Scene, Subject};
use crate::audit::{Clash, Rule, Test};
use crate::drift::Units;
use crate::fold;
use crate::lexicon::List;
use crate::story::{GRAMMAR, SPEAKING, SURNAMES, TITLES};
use crate::text::{Span, first_chars, is_han, span_of};

pub const RULE: Rule = Rule {
    key: "misspelt_name",
    title: "人名可能写错了",
    advice: "照人物卡上的名字写；如果是另一个人，请登记他",
    test: Test::Clash { find, severity: 4 },
};

const NAME_CHARS: std::ops::RangeInclusive<usize> = 2..=5;
/// A word that the chapters nearby use this often is one of the book's own.
const ESTABLISHED_USES: usize = 2;
/// A name used this often beside the registered one is someone else's, unless they sound the same.
const SECOND_PERSON_USES: usize = 3;
/// The commonest characters, up to this many, follow a short form of a name by chance.
const EVERYDAY_CHARS: usize = 300;
const ANY: char = '*';

struct Slip<'s> {
    person: &'s Subject,
    name: String,
    span: Span,
    /// Which character differs.
    at: usize,
}

fn find(scene: &Scene) -> Vec<Clash> {
    let mut slips = near_misses(scene);
    slips.retain(|slip| slip.is_plausible(scene));
    slips.dedup_by_key(|slip| slip.span.start);
    let written: Vec<String> = slips.iter().map(|slip| scene.document.slice(&slip.span).to_owned()).collect();
    let count_nearby = scene.facts.uses_nearby.as_ref().filter(|_| !written.is_empty());
    let nearby = count_nearby.map_or_else(|| vec![0; written.len()], |count| count(&written));
    let mut clashes = Vec::new();
    for ((slip, written), nearby) in slips.into_iter().zip(written).zip(nearby) {
        if nearby < ESTABLISHED_USES {
            let detail = format!("「{written}」和登记的「{}」只差一个字", slip.name);
            clashes.push(Clash { span: slip.span, detail, record: slip.person.record("人物卡") });
        }
    }
    clashes
}

fn masked(word: &str, masked_at: usize) -> String {
    word.chars().enumerate().map(|(at, c)| if at == masked_at { ANY } else { c }).collect()
}

/// Every stretch of the text that differs from a name in exactly one character.
fn near_misses<'s>(scene: &Scene<'s>) -> Vec<Slip<'s>> {
    // By a character that it must have, and where: the first, or else the second.
    let mut names: HashMap<char, Vec<(&Subject, String, usize)>> = HashMap::default();
    for person in &scene.facts.people {
        for name in person.names.iter().map(|name| fold::simplified(name)) {
            if NAME_CHARS.contains(&name.chars().count()) && name.chars().all(is_han) {
                for (nth, c) in name.chars().take(2).enumerate() {
                    names.entry(c).or_default().push((person, name.clone(), nth));
                }
            }
        }
    }
    let text = &scene.document.text;
    let mut slips: Vec<Slip> = Vec::new();
    for (offset, c) in text.char_indices().filter(|_| !names.is_empty()) {
        for (person, name, nth) in names.get(&c).into_iter().flatten() {
            let start = if *nth == 0 { offset } else { text.floor_char_boundary(offset.saturating_sub(1)) };
            let written = first_chars(&text[start..], name.chars().count());
            let differing = name.chars().zip(written.chars()).position(|(own, other)| own != other);
            if let Some(at) =
                differing.filter(|&at| masked(name, at) == masked(written, at) && (at == 0) == (*nth == 1))
                && written.chars().all(is_han)
            {
                slips.push(Slip { person, name: name.clone(), span: span_of(text, written), at });
            }
        }
    }
    slips
}

impl Slip<'_> {
    fn is_plausible(&self, scene: &Scene) -> bool {
        let Scene { document, .. } = scene;
        let written = document.slice(&self.span);
        let (offset, new) = written.char_indices().nth(self.at).expect("it differs there");
        let old = self.name.chars().nth(self.at).expect("they are as long");
        let new_span = self.span.start + offset..self.span.start + offset + new.len_utf8();
        if GRAMMAR.has_char(new) || scene.names_touching(&new_span).next().is_some() {
            return false;
        }
        let is_verb = SPEAKING.has_char(new) || !document.hits_within(List::Action, &new_span).is_empty();
        let stands_as_a_person = scene.is_subject(&self.span) && scene.acts(&self.span);
        let length = self.name.chars().count();
        let is_everyday = Units::get().single(new).is_some_and(|rank| rank < EVERYDAY_CHARS);
        if sound_alike(old, new) {
            let may_be_a_word =
                is_verb || is_everyday || !document.hits_within(List::Object, &self.span).is_empty();
            return length > 2
                || stands_as_a_person
                || self.is_addressed(scene)
                || !may_be_a_word && self.stands_apart(scene);
        }
        let is_second_person = document.text.contains(&self.name)
            && document.text.matches(written).count() >= SECOND_PERSON_USES;
        let has_known_part = scene.names_touching(&self.span).next().is_some();
        let is_title = |name| TITLES.end_of(name).is_some();
        let fits_its_place = match self.at {
            0 => SURNAMES.has_char(new) && SURNAMES.has_char(old) && scene.is_subject(&self.span),
            last if last == length - 1 => !is_verb && !is_everyday && (!has_known_part || stands_as_a_person),
            _ => !is_verb,
        };
        length > 2 && fits_its_place && !is_second_person && !is_title(&self.name) && !is_title(written)
    }

    /// On one side at least it ends where a word does.
    fn stands_apart(&self, scene: &Scene) -> bool {
        let is_boundary = |c: char| !is_han(c) || GRAMMAR.has_char(c);
        is_boundary(scene.document.char_before(self.span.start))
            || is_boundary(scene.document.char_after(self.span.end))
    }

    /// 对小蛮说, “小蛮，…
    fn is_addressed(&self, scene: &Scene) -> bool {
        let (before, after) =
            (scene.document.char_before(self.span.start), scene.clause_after(self.span.end));
        before == '“' && after.is_empty()
            || "对向朝跟和".contains(before) && SPEAKING.start_of(after).is_some()
    }
}

/// Without tones, and without the difference between -n and -ng that many speakers do not make.
fn sound_alike(one: char, other: char) -> bool {
    let sound = |c: char| c.to_pinyin().map(|pinyin| pinyin.plain().trim_end_matches('g'));
    sound(one).is_some() && sound(one) == sound(other)
}

#[cfg(test)]
mod tests {
    use super::super::{Facts, testing::*};
    use super::*;

    #[test]
    fn a_near_miss_is_a_slip_unless_it_is_a_word_or_another_person() {
        let people = [&["许青禾", "青禾"][..], &["小满"], &["曹先生"], &["许青山"]].map(subject).into();
        let uses_nearby =
            |words: &[String]| words.iter().map(|word| if word == "许青岚" { 9 } else { 0 }).collect();
        let facts = Facts { people, uses_nearby: Some(Box::new(uses_nearby)), ..Facts::default() };
        let hits = [
            "她看着许青荷。",
            "许清禾没有答。",
            "徐青禾笑了。",
            "许青苗推开门。",
            "小蛮点了点头。",
            "“小曼，回来。”",
        ];
        let misses = [
            "许青山来了。",
            "许青岚来了。",
            "她对青禾说。",
            "王先生说。",
            "风小慢慢停了。",
            "小李说。",
            "也许青的更好。",
        ];
        assert_finds(&RULE, facts, &hits, &misses);
    }
}
