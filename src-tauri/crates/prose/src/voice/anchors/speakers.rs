//! Lines that the people of a scene have spoken before, so that each goes on talking in their own way.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Candidate, Pool};
use crate::story::{GRAMMAR, SPEAKING};
use crate::text::document::Document;
use crate::text::lexicon::List;
use crate::text::stats::spread;
use crate::text::{Span, first_chars, fold, is_han, letters};

const MOST_SPEAKERS: usize = 5;
const MOST_LINES: usize = 3;
/// A line of this length shows a manner. A shorter one serves only where there are too few.
const TELLING_LETTERS: RangeInclusive<usize> = 8..=50;
const LEAST_LETTERS: usize = 2;
const NAME_CHARS: RangeInclusive<usize> = 2..=4;
/// Someone without a card is known by opening the words round so many speeches.
const LEAST_SPEECHES: usize = 2;
const PRONOUNS: [char; 4] = ['他', '她', '我', '你'];

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Speaker {
    pub name: String,
    /// As the author typed them, quote marks and all.
    pub lines: Vec<String>,
}

/// One speech whose speaker the text names.
pub struct Speech {
    /// The folded clause that opens with the speaker.
    tag: String,
    words: String,
}

impl Speaker {
    pub fn line(&self) -> String {
        format!("{}：{}", self.name, self.lines.concat())
    }

    /// Those whom `scene` names, in its order. Each of `cast` is one person's names, the main one first.
    /// Speeches that are `quoted` elsewhere already serve only for someone who has too few others.
    pub fn in_scene(scene: &str, cast: &[&[String]], fresh: &[Speech], quoted: &[Speech]) -> Vec<Speaker> {
        let speeches: Vec<&Speech> = fresh.iter().chain(quoted).collect();
        let scene = fold::simplified(scene);
        let mut people: Vec<(String, Vec<String>)> = Vec::new();
        for names in cast.iter().filter(|names| !names.is_empty()) {
            people.push((names[0].clone(), names.iter().map(|name| fold::simplified(name)).collect()));
        }
        for name in uncarded_names(&scene, &speeches) {
            if !people
                .iter()
                .flat_map(|(_, names)| names)
                .any(|known| known.contains(name) || name.contains(known))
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
                if nth < fresh.len() || lines.len() < LEAST_SPEECHES {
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

impl Speech {
    pub fn is_in(&self, passage: &str) -> bool {
        passage.contains(&self.words)
    }

    /// 周伯的儿子说 is not 周伯.
    fn is_by(&self, name: &str) -> bool {
        self.tag.strip_prefix(name).is_some_and(|rest| !rest.starts_with(['的', '们', '家']))
    }
}

fn most_telling(mut lines: Vec<&str>) -> Vec<String> {
    lines.sort_by_key(|line| !TELLING_LETTERS.contains(&letters(line)));
    let telling = lines.iter().filter(|line| TELLING_LETTERS.contains(&letters(line))).count();
    lines.truncate(telling.max(MOST_LINES));
    let mut chosen: Vec<String> =
        spread(lines.len(), MOST_LINES).into_iter().map(|at| lines[at].to_owned()).collect();
    chosen.dedup();
    chosen
}

/// The words of `scene` that open several tags. Of 刘四 and 刘四爷, the longer, unless it is the rarer.
fn uncarded_names<'s>(scene: &str, speeches: &[&'s Speech]) -> Vec<&'s str> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for speech in speeches {
        let mut openings = Vec::from_iter(NAME_CHARS.map(|count| first_chars(&speech.tag, count)));
        openings.dedup();
        for opening in
            openings.into_iter().filter(|opening| could_be_a_name(opening) && scene.contains(opening))
        {
            *counts.entry(opening).or_default() += 1;
        }
    }
    let is_best = |name: &str, count: usize| {
        counts.iter().all(|(&other, &others)| {
            let is_outdone_by_longer = other != name && other.starts_with(name) && others == count;
            let is_outdone_by_shorter = name.starts_with(other) && others > count;
            !is_outdone_by_longer && !is_outdone_by_shorter
        })
    };
    let named = counts.iter().filter(|&(name, &count)| count >= LEAST_SPEECHES && is_best(name, count));
    named.map(|(&name, _)| name).collect()
}

fn could_be_a_name(word: &str) -> bool {
    NAME_CHARS.contains(&word.chars().count())
        && word.chars().all(is_han)
        && !GRAMMAR.is_in(word)
        && !SPEAKING.is_in(word)
}

impl Pool<'_> {
    pub fn speeches(&self) -> Vec<Speech> {
        let mut speeches = Vec::new();
        for Candidate { source, paragraph } in self.candidates() {
            let document = &source.document;
            let first = document.dialogue.partition_point(|speech| speech.end <= paragraph.span.start);
            for speech in
                document.dialogue[first..].iter().take_while(|speech| speech.start < paragraph.span.end)
            {
                let is_whole = document.slice(speech).ends_with('”') && !paragraph.stray_close_quote;
                let length = letters(document.slice(speech));
                if is_whole
                    && (LEAST_LETTERS..=*TELLING_LETTERS.end()).contains(&length)
                    && let Some(tag) = tag_of(document, speech, &paragraph.span)
                {
                    speeches
                        .push(Speech { tag: tag.to_owned(), words: document.source_of(speech).to_owned() });
                }
            }
        }
        speeches
    }
}

/// The clause that says who speaks: the one that leads into the speech, or else the one that follows it.
fn tag_of<'d>(document: &'d Document, speech: &Span, paragraph: &Span) -> Option<&'d str> {
    let before = &document.text[paragraph.start..speech.start];
    let lead = before.rsplit(['。', '！', '？', '”', '；']).next().unwrap_or_default();
    if let Some(lead) = lead.strip_suffix(['：', '，']) {
        let mut clauses = lead.rsplit('，');
        let last = clauses.next()?;
        // 周伯笑了笑，说： has its subject further back, and only a clause with none may be passed over.
        return if has_no_subject(document, last) {
            clauses.find(|clause| !has_no_subject(document, clause))
        } else {
            Some(last)
        };
    }
    let after = &document.text[speech.end..paragraph.end];
    let sentence = after.split(['。', '！', '？', '“']).next().unwrap_or_default();
    let tag = sentence.split('，').next().unwrap_or_default();
    Some(tag).filter(|tag| lead.is_empty() && !sentence.ends_with('：') && SPEAKING.is_in(tag))
}

fn has_no_subject(document: &Document, clause: &str) -> bool {
    let span = crate::text::span_of(&document.text, clause);
    let opens_with =
        |list| document.hits_within(list, &span).first().is_some_and(|hit| hit.span.start == span.start);
    let opens_with_a_verb = SPEAKING.start_of(clause).is_some()
        || [List::Action, List::Marker, List::Perception].into_iter().any(opens_with);
    let opens_with_grammar = GRAMMAR.start_of(clause).is_some()
        && !clause.starts_with(PRONOUNS)
        && !clause.starts_with(['这', '那']);
    opens_with_a_verb || opens_with_grammar
}

#[cfg(test)]
mod tests {
    use super::super::Source;
    use super::*;

    const TEXT: &str = "周伯说：“船不开了，明天再来。”\n“那我走回去。”小满说。\n周伯笑了笑，说：“走得回去么？”\n\
        周伯的儿子喊：“爹，吃饭了！”\n“你管不着。”小满笑道。\n周伯看着她，她说：“我不怕黑。”\n顺子说：“我送你。”";

    fn lines(scene: &str, cast: &[&[String]]) -> Vec<String> {
        let pool = Pool(vec![Source::new("", Document::parse(TEXT), Default::default())]);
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
    fn a_card_joins_a_persons_names() {
        let names = ["王顺".to_owned(), "顺子".to_owned()];
        assert_eq!(lines("王顺修船", &[&names]), ["王顺：“我送你。”"]);
    }
}
