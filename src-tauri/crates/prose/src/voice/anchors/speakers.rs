//! Lines that the people of a scene have spoken before, so that each goes on talking in their own way.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Serialize;

use super::speech::{MOST_LETTERS, Speech, is_a_predicate};
use crate::story::{GRAMMAR, SPEAKING, SURNAMES};
use crate::text::stats::spread;
use crate::text::{first_chars, fold, is_han, letters};

const MOST_SPEAKERS: usize = 5;
const MOST_LINES: usize = 3;
/// A line of this length shows a manner. A shorter one serves only where there are too few.
const TELLING_LETTERS: RangeInclusive<usize> = 8..=MOST_LETTERS;
const NAME_CHARS: RangeInclusive<usize> = 2..=4;
/// Someone without a card is known by opening the words round so many speeches.
const LEAST_SPEECHES: usize = 2;
/// Words that say who spoke are worth so many that only say who acted.
const SAID_WEIGHT: usize = 2;
/// A longer name must open one in so many of the tags that its first characters do.
const LONGER_ONE_IN: usize = 3;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Speaker {
    pub name: String,
    /// As the author typed them, quote marks and all.
    pub lines: Vec<String>,
}

impl Speaker {
    pub fn line(&self) -> String {
        format!("{}：{}", self.name, self.lines.concat())
    }

    /// Those whom `scene` names, in its order. Each of `cast` is one person's names, the main one first.
    /// Speeches that are `quoted` elsewhere already serve only for someone who has too few others.
    pub fn in_scene(scene: &str, cast: &[&[String]], fresh: &[Speech], quoted: &[Speech]) -> Vec<Speaker> {
        let mut speeches = Vec::from_iter(fresh);
        speeches.sort_by_key(|speech| !speech.is_said);
        speeches.extend(quoted);
        let scene = fold::simplified(scene);
        let mut people: Vec<(String, Vec<String>)> = Vec::new();
        for names in cast.iter().filter(|names| !names.is_empty()) {
            people.push((names[0].clone(), names.iter().map(|name| fold::simplified(name)).collect()));
        }
        for name in uncarded_names(&scene, &speeches) {
            if !people
                .iter()
                .flat_map(|(_, names)| names)
                .any(|known| known.contains(name) || name.contains(known.as_str()))
            {
                people.push((name.to_owned(), vec![name.to_owned()]));
            }
        }
        let mut spoken: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        for (nth, speech) in speeches.iter().enumerate() {
            let opening =
                |names: &[String]| names.iter().filter(|name| speech.is_by(name)).map(String::len).max();
            let longest =
                people.iter().enumerate().filter_map(|(at, (_, names))| Some((opening(names)?, at))).max();
            if let Some((_, person)) = longest {
                let lines = spoken.entry(person).or_default();
                let is_wanted = if nth < fresh.len() {
                    speech.is_said || lines.iter().filter(|line| is_telling(line)).count() < MOST_LINES
                } else {
                    lines.len() < LEAST_SPEECHES
                };
                if is_wanted {
                    lines.push(&speech.words);
                }
            }
        }
        let mut speakers = Vec::new();
        for (person, lines) in spoken {
            let (name, names) = &people[person];
            if let Some(first_named) = names.iter().filter_map(|name| scene.find(name)).min() {
                speakers.push((first_named, Speaker { name: name.clone(), lines: most_telling(lines) }));
            }
        }
        speakers.sort_by_key(|(first_named, _)| *first_named);
        speakers.into_iter().take(MOST_SPEAKERS).map(|(_, speaker)| speaker).collect()
    }
}

fn is_telling(line: &str) -> bool {
    TELLING_LETTERS.contains(&letters(line))
}

fn most_telling(mut lines: Vec<&str>) -> Vec<String> {
    lines.sort_by_key(|line| !is_telling(line));
    let telling = lines.iter().filter(|line| is_telling(line)).count();
    lines.truncate(telling.max(MOST_LINES));
    let mut chosen: Vec<String> =
        spread(lines.len(), MOST_LINES).into_iter().map(|at| lines[at].to_owned()).collect();
    chosen.dedup();
    chosen
}

/// The words of `scene` that open several tags. Of 刘四 and 刘四爷, the longer, unless it is far the
/// rarer or runs on into what they did.
fn uncarded_names<'s>(scene: &str, speeches: &[&'s Speech]) -> Vec<&'s str> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for speech in speeches {
        let mut openings = Vec::from_iter(NAME_CHARS.map(|count| first_chars(&speech.tag, count)));
        openings.dedup();
        for opening in
            openings.into_iter().filter(|opening| could_be_a_name(opening) && scene.contains(opening))
        {
            *counts.entry(opening).or_default() += if speech.is_said { SAID_WEIGHT } else { 1 };
        }
    }
    counts.retain(|_, count| *count >= SAID_WEIGHT * LEAST_SPEECHES);
    let is_whole_name = |long: &str, short: &str| {
        counts[long] == counts[short]
            || LONGER_ONE_IN * counts[long] >= counts[short] && !is_a_predicate(&long[short.len()..])
    };
    let is_outdone = |name: &str, other: &str| {
        other.starts_with(name) && is_whole_name(other, name)
            || name.starts_with(other) && !is_whole_name(name, other)
    };
    let named =
        counts.keys().filter(|&name| counts.keys().all(|other| other == name || !is_outdone(name, other)));
    named.copied().collect()
}

fn could_be_a_name(word: &str) -> bool {
    NAME_CHARS.contains(&word.chars().count())
        && word.chars().all(is_han)
        && !GRAMMAR.is_in(word)
        && !SPEAKING.is_in(word)
        && !SURNAMES.has(word)
}

#[cfg(test)]
mod tests {
    use super::super::{Pool, Source};
    use super::*;
    use crate::text::document::Document;

    const TEXT: &str = "周伯说：“船不开了，明天再来。”\n“那我走回去。”小满说。\n周伯笑了笑，说：“走得回去么？”\n\
        周伯的儿子喊：“爹，吃饭了！”\n“你管不着。”小满笑道。\n周伯看着她，她说：“我不怕黑。”\n顺子说：“我送你。”";

    fn lines(scene: &str, cast: &[&[String]]) -> Vec<String> {
        lines_in(TEXT, scene, cast)
    }

    fn lines_in(text: &str, scene: &str, cast: &[&[String]]) -> Vec<String> {
        let pool = Pool(vec![Source::new("", Document::parse(text), Default::default())]);
        Speaker::in_scene(scene, cast, &pool.speeches(), &[]).iter().map(Speaker::line).collect()
    }

    #[test]
    fn each_of_a_scenes_people_gets_only_their_own_lines() {
        assert_eq!(
            lines("小满说服周伯开船", &[]),
            ["小满：“那我走回去。”“你管不着。”", "周伯：“船不开了，明天再来。”“走得回去么？”"]
        );
    }

    #[test]
    fn an_action_beside_a_speech_names_its_speaker_and_not_its_hearer() {
        let text = "\"先吃饭！\"桂香把碗推过去。\n桂香放下筷子。\"钱呢？\"\n\
            \"丢了。\"桂香听了，半天没动。\n\"桂香，别生气。\"桂香转过身去。";
        assert_eq!(lines_in(text, "桂香要钱", &[&["桂香".to_owned()]]), ["桂香：\"先吃饭！\"\"钱呢？\""]);
    }

    #[test]
    fn a_name_is_taken_whole() {
        let text = "“是我。”李的声音很低。\n“走吧。”李望着门外。\n“不走。”李明说。";
        assert_eq!(lines_in(text, "李出门", &[&["李".to_owned()]]), ["李：“是我。”“走吧。”"]);
        let text = "“让开。”欧阳川说。\n“快些。”欧阳川喊。\n“是，少爷。”欧阳福说。";
        assert_eq!(lines_in(text, "遇到欧阳川", &[]), ["欧阳川：“让开。”“快些。”"]);
    }

    #[test]
    fn a_card_joins_a_persons_names() {
        let names = ["王顺".to_owned(), "顺子".to_owned()];
        assert_eq!(lines("王顺修船", &[&names]), ["王顺：“我送你。”"]);
    }
}
