//! Finds the lines of a plan that have left no trace in the chapter. A writer is free to use other words.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::SURNAMES;
use super::sighting::{self, Kind, Sightings};
use crate::measure::units::Units;
use crate::text::document::Document;
use crate::text::fold;
use crate::text::lexicon::List;
use crate::text::word_list::word_lists;
use crate::text::{self, is_han};

const MAX_REPORTS: usize = 12;
/// So many characters are too many to have all been put in other words.
const TELLING_CHARS: usize = 7;
/// Fiction's commonest characters, up to this many, stand in any sentence by chance.
const COMMON_CHARS: usize = 400;

word_lists! {
    FILLER => "plan-filler",
    INSTRUCTIONS => "plan-instructions",
}

#[derive(Debug, PartialEq)]
pub enum PlanCheck {
    /// No line names anything that could be looked for.
    Unqualified,
    /// The lines that were not carried out; none when all were.
    Checked(Vec<Unfulfilled>),
}

#[derive(Debug, PartialEq)]
pub struct Unfulfilled {
    /// As the plan has it.
    pub line: String,
    /// It is long or names a thing, and has left not even a faint trace. Otherwise the chapter may have it in other words.
    pub is_sure: bool,
}

/// The runs of two or more Han characters that are left once filler and `names` are cut out.
pub(crate) fn fragments(line: &str, names: &[String]) -> Vec<String> {
    let mut runs = runs(line, names);
    runs.retain(|run| is_a_word(run));
    runs
}

fn is_a_word(run: &str) -> bool {
    run.chars().count() >= 2
}

/// [`fragments`], and the single characters between them.
fn runs(line: &str, names: &[String]) -> Vec<String> {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\[[^\]]*\]|【[^】]*】").expect("valid"));
    let mut line = fold::simplified(&LABEL.replace_all(line, " "));
    for name in names.iter().filter(|name| name.chars().count() >= 2) {
        line = line.replace(&fold::simplified(name), " ");
    }
    let mut seen = HashSet::new();
    FILLER
        .cut_from(&line)
        .split(|c| !is_han(c))
        .filter(|run| !run.is_empty() && seen.insert(run.to_string()))
        .map(str::to_owned)
        .collect()
}

/// What a line says will happen, without what it says of how to write or what to leave out.
fn events_in(line: &str) -> String {
    let line = fold::simplified(line);
    if line.split_once(['：', ':']).is_some_and(|(label, _)| INSTRUCTIONS.is_in(label)) {
        return String::new();
    }
    let clauses = line.split_inclusive(['，', '；', '。', ',', ';', '（', '(']);
    clauses.filter(|clause| !INSTRUCTIONS.is_in(clause)).collect()
}

/// `names` are the book's cast: that someone appears does not show that they did what was planned.
pub fn check(plan: &str, chapter: &Document, names: &[String]) -> PlanCheck {
    let names = &[names, &uncarded_names(chapter)].concat();
    let mut lines: Vec<(&str, Vec<String>)> =
        text::lines(plan).map(|line| (line, runs(&events_in(line), names))).collect();
    lines.retain(|(_, runs)| runs.iter().any(|run| is_a_word(run)));
    if lines.is_empty() {
        return PlanCheck::Unqualified;
    }
    let written = Written::of(chapter);
    let mut unfulfilled = Vec::new();
    for (line, runs) in lines.iter().filter(|(_, runs)| !written.has_trace_of(runs)).take(MAX_REPORTS) {
        let words = Vec::from_iter(runs.iter().map(String::as_str).filter(|run| is_a_word(run))).join("，");
        let has_thing = !Document::parse(&words).hits(List::Object).is_empty();
        let is_sure =
            (has_thing || text::letters(&words) >= TELLING_CHARS) && !written.has_faint_trace_of(runs);
        unfulfilled.push(Unfulfilled { line: text::trim(line).to_owned(), is_sure });
    }
    PlanCheck::Checked(unfulfilled)
}

/// Those who act in the chapter more than once, or by a name that has the form of one. The longest first.
fn uncarded_names(chapter: &Document) -> Vec<String> {
    let mut sightings = Sightings::default();
    sighting::sight(&mut sightings, chapter, Kind::Person);
    let times = |word: &str| sightings.get(word).map_or(0, |sighted| sighted.times);
    let is_name = |word: &&String| {
        let opening = text::first_chars(word, 2);
        let has_the_form = word.starts_with(['老', '小', '阿']) || SURNAMES.start_of(word).is_some();
        match times(word) {
            1 => has_the_form && opening == *word,
            often => often == times(opening),
        }
    };
    let mut names: Vec<String> = sightings.keys().filter(is_name).cloned().collect();
    names.sort_by(|a, b| (b.len(), b).cmp(&(a.len(), a)));
    names
}

/// A chapter, made ready to be searched.
struct Written {
    /// Up to two characters apart, so that 剪断 is found in 剪不断 and 推开 in 推了开.
    pairs: HashSet<(char, char)>,
    sentences: Vec<String>,
}

impl Written {
    fn of(chapter: &Document) -> Written {
        let text = fold::simplified(&chapter.text);
        let chars: Vec<char> = text.chars().filter(|&c| c != ' ').collect();
        let apart = |gap| chars.iter().copied().zip(chars.iter().copied().skip(gap));
        Written {
            pairs: apart(1).chain(apart(2)).collect(),
            sentences: text.split(['。', '！', '？', '\n']).map(str::to_owned).collect(),
        }
    }

    /// A word of the line, or two of its telling characters in one sentence: 割断缆绳 in 绳子被他割了.
    fn has_trace_of(&self, runs: &[String]) -> bool {
        let has_word =
            |run: &String| run.chars().zip(run.chars().skip(1)).any(|pair| self.pairs.contains(&pair));
        let (telling, _) = characters(runs);
        runs.iter().any(has_word) || self.sentences.iter().any(|sentence| count_in(sentence, &telling) >= 2)
    }

    /// A telling character in one sentence with another of the line's: 搭车去工厂 in 他下了车，往厂里走.
    fn has_faint_trace_of(&self, runs: &[String]) -> bool {
        let (telling, common) = characters(runs);
        self.sentences
            .iter()
            .any(|sentence| count_in(sentence, &telling) > 0 && count_in(sentence, &common) > 0)
    }
}

/// The telling ones, and the common ones.
fn characters(runs: &[String]) -> (HashSet<char>, HashSet<char>) {
    let is_telling = |c: &char| Units::get().single(*c).is_none_or(|rank| rank >= COMMON_CHARS);
    runs.iter().flat_map(|run| run.chars()).partition(is_telling)
}

fn count_in(sentence: &str, characters: &HashSet<char>) -> usize {
    characters.iter().filter(|&&c| sentence.contains(c)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn missing(plan: &str, text: &str) -> Vec<String> {
        match check(plan, &Document::parse(text), &["阿禾".to_owned()]) {
            PlanCheck::Checked(lines) => lines.iter().map(|line| line.line.clone()).collect(),
            PlanCheck::Unqualified => vec!["unqualified".to_owned()],
        }
    }

    #[test]
    fn word_order_and_voice_do_not_matter() {
        assert_eq!(missing("阿禾剪断缆绳\n把账本塞进灶膛", "缆绳被阿禾一剪两段。"), ["把账本塞进灶膛"]);
    }

    #[test]
    fn any_trace_of_a_line_is_enough() {
        assert!(missing("阿禾到望江楼盘问", "阿禾进了望江楼。“昨夜谁来过？”").is_empty());
        assert!(missing("阿禾割断缆绳", "绳子被阿禾割了。").is_empty());
        assert!(missing("阿禾等车，被溅了泥", "汽车进站，溅了她一裤腿泥。").is_empty());
    }

    #[test]
    fn instructions_are_not_looked_for() {
        let plan = "不要写感情戏\n视角：第三人称\n基调：压抑，克制\n阿禾点燃油灯，别写得太煽情";
        assert_eq!(missing(plan, "阿禾睡着了。"), ["阿禾点燃油灯，别写得太煽情"]);
    }

    #[test]
    fn a_line_that_may_be_there_in_other_words_is_not_surely_missing() {
        let is_sure = |plan, text| match check(plan, &Document::parse(text), &["阿禾".to_owned()]) {
            PlanCheck::Checked(lines) => lines[0].is_sure,
            PlanCheck::Unqualified => panic!("{plan}"),
        };
        assert!(!is_sure("阿禾试探掌柜", "阿禾绕着弯子问了老板几句。"));
        assert!(!is_sure("搭车去工厂", "阿禾下了车，往厂里走。"));
        assert!(is_sure("阿禾點燃油燈", "阿禾睡着了。"));
    }

    #[test]
    fn a_name_alone_fulfils_nothing() {
        assert_eq!(missing("1. 阿禾点燃油灯", "阿禾睡着了。"), ["1. 阿禾点燃油灯"]);
        assert_eq!(missing("秦守业点燃油灯", "秦守业推开门。秦守业坐下了。"), ["秦守业点燃油灯"]);
    }

    #[test]
    fn a_plan_of_instructions_does_not_qualify() {
        assert_eq!(missing("按大纲推进\n保持节奏\n【备注】注意人物情绪", "雨停了。"), ["unqualified"]);
    }
}
