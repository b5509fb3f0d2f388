//! Checks that what a plan promised, line by line, is in the chapter.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::text::document::Document;
use crate::text::fold;
use crate::text::lexicon::List;
use crate::text::word_list::word_lists;
use crate::text::{self, is_han};

const MAX_REPORTS: usize = 12;
/// So many characters are too many to have all been put in other words.
const TELLING_CHARS: usize = 7;

word_lists! {
    FILLER => "plan-filler",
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
    pub missing: Vec<String>,
    /// Most of the line is missing, with a thing in it. Otherwise the chapter may have it in other words.
    pub is_sure: bool,
}

/// The runs of two or more Han characters that are left once filler and `names` are cut out.
pub(crate) fn fragments(line: &str, names: &[String]) -> Vec<String> {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\[[^\]]*\]|【[^】]*】").expect("valid"));
    let mut line = fold::simplified(&LABEL.replace_all(line, " "));
    for name in names.iter().filter(|name| name.chars().count() >= 2) {
        line = line.replace(&fold::simplified(name), " ");
    }
    let mut seen = HashSet::new();
    FILLER
        .cut_from(&line)
        .split(|c| !is_han(c))
        .filter(|run| run.chars().count() >= 2 && seen.insert(run.to_string()))
        .map(str::to_owned)
        .collect()
}

/// `names` are the book's cast: that someone appears does not show that they did what was planned.
pub fn check(plan: &str, chapter: &Document, names: &[String]) -> PlanCheck {
    let lines: Vec<Vec<String>> =
        text::lines(plan).map(|line| fragments(line, names)).filter(|f| !f.is_empty()).collect();
    if lines.is_empty() {
        return PlanCheck::Unqualified;
    }
    let written: Vec<char> = fold::simplified(&chapter.text).chars().filter(|&c| c != ' ').collect();
    // Pairs up to two characters apart, so that 剪断 is found in 剪不断 and 推开 in 推了开.
    let pairs: HashSet<(char, char)> =
        (1..=2).flat_map(|gap| written.iter().copied().zip(written.iter().copied().skip(gap))).collect();
    let plan = fold::simplified(plan);
    let verbs = Document::parse(&plan);
    let verbs: HashSet<char> =
        verbs.hits(List::Action).iter().map(|hit| verbs.char_after(hit.span.start)).collect();
    let done: HashSet<char> = written.iter().copied().filter(|c| verbs.contains(c)).collect();
    let unfulfilled = lines.iter().filter_map(|fragments| {
        let missing: Vec<String> =
            fragments.iter().flat_map(|fragment| gaps(fragment, &pairs, &done)).collect();
        let (planned_chars, missing_chars) =
            (text::letters(&fragments.concat()), text::letters(&missing.concat()));
        let has_thing = !Document::parse(&missing.join("，")).hits(List::Object).is_empty();
        let is_sure = 2 * missing_chars > planned_chars && (has_thing || missing_chars >= TELLING_CHARS);
        (!missing.is_empty()).then_some(Unfulfilled { missing, is_sure })
    });
    PlanCheck::Checked(unfulfilled.take(MAX_REPORTS).collect())
}

/// Stretches of two or more characters that the chapter lacks. A planned verb counts as found wherever
/// it stands, since its complement is free to change: 剪断缆绳 is carried out by 缆绳被一剪两段.
fn gaps(fragment: &str, pairs: &HashSet<(char, char)>, done: &HashSet<char>) -> Vec<String> {
    let chars: Vec<char> = fragment.chars().collect();
    let paired = |at: usize| at + 1 < chars.len() && pairs.contains(&(chars[at], chars[at + 1]));
    let found = |at: usize| done.contains(&chars[at]) || paired(at) || at > 0 && paired(at - 1);
    let marked: String = (0..chars.len()).map(|at| if found(at) { ' ' } else { chars[at] }).collect();
    marked.split(' ').filter(|gap| gap.chars().count() >= 2).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn missing(plan: &str, text: &str) -> Vec<String> {
        match check(plan, &Document::parse(text), &["阿禾".to_owned()]) {
            PlanCheck::Checked(lines) => lines.iter().map(|line| line.missing.join("+")).collect(),
            PlanCheck::Unqualified => vec!["unqualified".to_owned()],
        }
    }

    #[test]
    fn word_order_and_voice_do_not_matter() {
        assert_eq!(missing("阿禾剪断缆绳\n把账本塞进灶膛", "缆绳被阿禾一剪两段。"), ["账本塞进灶膛"]);
    }

    #[test]
    fn a_line_that_may_be_there_in_other_words_is_not_surely_missing() {
        let is_sure = |plan, text| match check(plan, &Document::parse(text), &["阿禾".to_owned()]) {
            PlanCheck::Checked(lines) => lines[0].is_sure,
            PlanCheck::Unqualified => panic!("{plan}"),
        };
        assert!(!is_sure("阿禾到望江楼盘问", "阿禾进了望江楼。“昨夜谁来过？”"));
        assert!(!is_sure("阿禾试探掌柜", "阿禾绕着弯子问了老板几句。"));
        assert!(is_sure("阿禾點燃油燈", "阿禾睡着了。"));
    }

    #[test]
    fn a_name_alone_fulfils_nothing() {
        assert_eq!(missing("1. 阿禾点燃油灯", "阿禾睡着了。"), ["点燃油灯"]);
    }

    #[test]
    fn a_plan_of_instructions_does_not_qualify() {
        assert_eq!(missing("按大纲推进\n保持节奏\n【备注】注意人物情绪", "雨停了。"), ["unqualified"]);
    }
}
