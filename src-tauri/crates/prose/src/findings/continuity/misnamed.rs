//! A name that is one character, or one homophone, from a registered one.

use foldhash::HashMap;
use pinyin::ToPinyin;

use super::roster::Lead;
use super::{Scene, Subject};
use crate::findings::{Clash, Rule, Test};
use crate::measure::units::Units;
use crate::story::{GRAMMAR, SPEAKING, SURNAMES, TITLES};
use crate::text::lexicon::List;
use crate::text::{self, Span, first_chars, is_han, span_of};

pub const RULE: Rule = Rule {
    key: "misspelt_name",
    title: "人名可能写错了",
    advice: "照人物卡上的名字写；如果是另一个人，请登记他",
    test: Test::Clash { find, severity: 4 },
};

/// A word that the chapters nearby use this often is one of the book's own.
const ESTABLISHED_USES: usize = 2;
/// A name used this often beside the registered one is someone else's, unless they sound the same.
const SECOND_PERSON_USES: usize = 3;
/// The commonest characters, up to this many, follow a short form of a name by chance.
const EVERYDAY_CHARS: usize = 300;

struct Slip<'s> {
    person: &'s Subject,
    name: &'s str,
    span: Span,
    /// Which character differs.
    at: usize,
}

fn find(scene: &Scene) -> Vec<Clash> {
    let mut slips = near_misses(scene);
    // What holds for a spelling is worked out once, however often it is used.
    let mut is_meant = HashMap::default();
    slips.retain(|slip| {
        let spelling = (slip.name, scene.document.slice(&slip.span));
        slip.is_plausible(scene) && !*is_meant.entry(spelling).or_insert_with(|| slip.is_meant(scene))
    });
    slips.dedup_by_key(|slip| slip.span.start);
    let clash = |Slip { person, name, span, .. }| {
        let detail = format!("「{}」和登记的「{name}」只差一个字", scene.document.slice(&span));
        Clash { span, detail, record: person.record("人物卡") }
    };
    slips.into_iter().map(clash).collect()
}

/// Every stretch of the text that differs from a name in exactly one character.
fn near_misses<'s>(scene: &Scene<'s>) -> Vec<Slip<'s>> {
    let leads = &scene.facts.roster.by_early_char;
    let text = &scene.document.text;
    let mut slips: Vec<Slip> = Vec::new();
    for (offset, c) in text.char_indices().filter(|_| !leads.is_empty()) {
        for Lead { person, name, is_first_char } in leads.get(&c).into_iter().flatten() {
            let start =
                if *is_first_char { offset } else { text.floor_char_boundary(offset.saturating_sub(1)) };
            // A name whose first character is right was already tried there.
            if let Some(at) = only_difference(name, &text[start..]).filter(|&at| (at > 0) == *is_first_char)
                && let written = first_chars(&text[start..], name.chars().count())
                && written.chars().all(is_han)
            {
                slips.push(Slip {
                    person: &scene.facts.people[*person],
                    name,
                    span: span_of(text, written),
                    at,
                });
            }
        }
    }
    slips
}

/// The one place at which `text` does not begin as `name` does.
fn only_difference(name: &str, text: &str) -> Option<usize> {
    let mut written = text.chars();
    let mut difference = None;
    for (at, own) in name.chars().enumerate() {
        if own != written.next()? && difference.replace(at).is_some() {
            return None;
        }
    }
    difference
}

impl Slip<'_> {
    /// The name's character, and what stands in its place.
    fn swap(&self, scene: &Scene) -> (char, char) {
        let mut pairs = self.name.chars().zip(scene.document.slice(&self.span).chars());
        pairs.nth(self.at).expect("it differs there")
    }

    /// It is one of the book's own words, or a second person's name.
    fn is_meant(&self, scene: &Scene) -> bool {
        let (chapter, written) = (&scene.document.text, scene.document.slice(&self.span));
        let (old, new) = self.swap(scene);
        let is_second_person = !sound_alike(old, new)
            && chapter.contains(self.name)
            && text::uses(chapter, written) >= SECOND_PERSON_USES;
        let is_established =
            || scene.facts.uses_nearby.as_ref().is_some_and(|uses| uses(written) >= ESTABLISHED_USES);
        is_second_person || is_established()
    }

    fn is_plausible(&self, scene: &Scene) -> bool {
        let Scene { document, .. } = scene;
        let written = document.slice(&self.span);
        let (old, new) = self.swap(scene);
        let new_start = self.span.start + first_chars(written, self.at).len();
        let new_span = new_start..new_start + new.len_utf8();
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
        let has_known_part = scene.names_touching(&self.span).next().is_some();
        let is_title = |name| TITLES.end_of(name).is_some();
        let fits_its_place = match self.at {
            0 => SURNAMES.has_char(new) && SURNAMES.has_char(old) && scene.is_subject(&self.span),
            last if last == length - 1 => !is_verb && !is_everyday && (!has_known_part || stands_as_a_person),
            _ => !is_verb,
        };
        length > 2 && fits_its_place && !is_title(self.name) && !is_title(written)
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
        let uses_nearby = |word: &str| if word == "许青岚" { 9 } else { 0 };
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
