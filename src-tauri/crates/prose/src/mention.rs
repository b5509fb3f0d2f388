//! Recognises a plot thread in a chapter by the words that are its own.

use crate::document::Document;
use crate::drift::Units;
use crate::lexicon::List;
use crate::plan;
use crate::text::pairs;

/// The commonest characters, up to this many, are in every other sentence.
const EVERYDAY_CHARS: usize = 450;

pub struct Clue {
    /// Any one of these is a mention: 铜铃.
    pub distinctive: Vec<String>,
    /// These count only together, in one paragraph: 半夜, 回来.
    plain: Vec<String>,
}

impl Clue {
    /// `names` are the cast, who appear whether or not the thread does.
    pub fn of(thread: &str, names: &[String]) -> Clue {
        let is_rare = |c: char| Units::get().single(c).is_none_or(|rank| rank > EVERYDAY_CHARS);
        let words = plan::fragments(thread, names).into_iter().flat_map(|fragment| pairs(&fragment)).take(40);
        let (mut distinctive, mut plain): (Vec<String>, Vec<String>) =
            words.partition(|word| word.chars().any(is_rare));
        // A thread is known by its things. What is done to them happens to other things too.
        let is_deed = |word: &String| !Document::parse(word).hits(List::Action).is_empty();
        if !distinctive.iter().all(is_deed) {
            plain.extend(distinctive.extract_if(.., |word| is_deed(word)));
        }
        Clue { distinctive, plain }
    }

    pub fn is_in(&self, chapter: &Document) -> bool {
        let needed = self.plain.len().clamp(1 + usize::from(!self.distinctive.is_empty()), 3);
        let present: Vec<&String> = self.plain.iter().filter(|word| chapter.text.contains(*word)).collect();
        let together = |line: &str| present.iter().filter(|word| line.contains(**word)).count() >= needed;
        self.distinctive.iter().any(|word| chapter.text.contains(word))
            || present.len() >= needed && chapter.text.lines().any(together)
    }
}

/// Words that stand where a name would, such as before a verb of speech; once for each time they do.
pub fn words_beside(text: &str, cues: &[&str], before_cue: bool) -> Vec<String> {
    let beside = |(at, cue): (usize, &str)| {
        let run = match before_cue {
            true => text[..at].rsplit(|c| !crate::text::is_han(c)).next()?,
            false => text[at + cue.len()..].split(|c| !crate::text::is_han(c)).next()?,
        };
        let word = plan::fragments(run, &[]).into_iter().next()?;
        let is_grammar =
            || word.contains(['什', '怎', '么']) || !Document::parse(&word).hits(List::Marker).is_empty();
        (run.starts_with(&word) && word.chars().count() <= 4 && !is_grammar()).then_some(word)
    };
    cues.iter().flat_map(|cue| text.match_indices(cue)).filter_map(beside).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_is_found_by_its_thing_and_not_by_its_people_or_everyday_words() {
        let clue = Clue::of("青禾发现门上的铜铃半夜自己响了", &["青禾".to_owned()]);
        assert!(clue.is_in(&Document::parse("他把铜铃摘了下来。")));
        assert!(!clue.is_in(&Document::parse("青禾半夜醒来。\n她发现雨停了。")));
    }
}
