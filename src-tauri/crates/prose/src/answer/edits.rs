//! An answer that is the changed passages of a chapter, each beside the words that it replaces.

use std::sync::LazyLock;

use regex::Regex;

use super::label::Label;
use super::line::{self, Aside, Line, Role, Why};
use super::records::{self, Records};
use super::talk;
use crate::text::{is_han, is_letter};

#[derive(Debug, Default, PartialEq)]
pub struct Rewrite {
    pub old: String,
    /// Empty where the old words are to go.
    pub new: String,
}

#[derive(Default)]
pub struct EditsAnswer {
    pub rewrites: Vec<Rewrite>,
    pub records: Records,
    pub asides: Vec<Aside>,
    pub is_cut_off: bool,
}

pub fn read_edits(pastes: &[String]) -> EditsAnswer {
    let mut answer = EditsAnswer::default();
    for paste in pastes {
        let mut all = line::lines_of(paste);
        for line in line::open(&mut all) {
            if let Some(rewrite) = rewrite_on_one_line(line) {
                answer.rewrites.push(rewrite);
                line.role = Role::Used;
            }
        }
        let mut lines = line::open(&mut all);
        let records_start = records::start_in(&lines).unwrap_or(lines.len());
        let (passages, block) = lines.split_at_mut(records_start);
        let first = passages.iter().position(|line| line.is(Label::Original));
        let greeting = passages.iter().take_while(|line| talk::is_opening(&line.text)).count();
        let start = first.unwrap_or(greeting);
        line::leave_opening(&mut passages[..start]);
        let end = start + line::leave_closing(&mut passages[start..]);
        let may_be_cut = block.is_empty() && end == passages.len();
        answer.is_cut_off = false;
        let pairs: Vec<_> = passages[start..end].chunk_by_mut(|_, next| !next.is(Label::Original)).collect();
        let count = pairs.len();
        for (nth, pair) in (1..).zip(pairs).filter(|_| first.is_some()) {
            match rewrite_in(pair).filter(|rewrite| !(may_be_cut && nth == count && stops_short(rewrite))) {
                Some(rewrite) => answer.rewrites.push(rewrite),
                None => {
                    answer.is_cut_off = may_be_cut && nth == count;
                    line::give(pair, Role::Left(Why::Unread));
                }
            }
        }
        let block_end = line::leave_closing(block);
        answer.records.read(&mut block[..block_end]);
        answer.asides.extend(line::asides(&all));
    }
    answer
}

/// Such as “甲” → “乙”.
fn rewrite_on_one_line(line: &Line) -> Option<Rewrite> {
    static PAIR: LazyLock<Regex> = LazyLock::new(|| {
        let quoted = r#"([“「"].+[”」"])"#;
        Regex::new(&format!(r"^(?:把|将)?{quoted}\s*(?:→|->|⇒|改为|改成)[：:]?\s*{quoted}。?$"))
            .expect("valid")
    });
    let words = talk::without_bullet(&line.value).unwrap_or(&line.value).replace("**", "");
    let found = PAIR.captures(&words).filter(|_| line.label.is_none() || line.is(Label::Original))?;
    Some(Rewrite { old: found[1].to_owned(), new: found[2].to_owned() })
}

fn stops_short(Rewrite { old, new }: &Rewrite) -> bool {
    let is_open = |words: &str| words.ends_with(|c| is_letter(c) || "，、：“「".contains(c));
    is_open(new) && !is_open(old)
}

/// The lines run from one 原文 to the next.
fn rewrite_in(lines: &mut [&mut Line]) -> Option<Rewrite> {
    let second = lines.iter().position(|line| line.is(Label::Replacement))?;
    let (old, new) = lines.split_at_mut(second);
    // What is to be replaced may itself be a model's talk.
    let old = passage(old, |line| line.is(Label::Reason));
    let new = passage(new, is_explanation);
    let new = if is_deletion(&new) { String::new() } else { Some(new).filter(|new| !new.is_empty())? };
    Some(Rewrite { old, new }).filter(|rewrite| !rewrite.old.is_empty())
}

/// A label's value and the lines under it, up to where the model starts to explain.
fn passage(lines: &mut [&mut Line], is_explanation: fn(&Line) -> bool) -> String {
    // A label that is alone on its line has the next for its value, whatever that looks like.
    let sure = if lines[0].value.is_empty() && lines.get(1).is_some_and(|next| next.label.is_none()) {
        2
    } else {
        1
    };
    let mut end = sure + lines[sure..].iter().take_while(|line| !is_explanation(line)).count();
    while end > 1 && talk::is_rule(&lines[end - 1].text) {
        end -= 1;
    }
    line::give(&mut lines[..end], Role::Used);
    line::give(&mut lines[end..], Role::Left(Why::Explanation));
    let texts = [&lines[0].value].into_iter().chain(lines[1..end].iter().map(|line| &line.text));
    let texts =
        texts.map(|text| text.trim_start_matches(['>', ' ']).trim_end_matches(['→', ' ']).replace("**", ""));
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
}

/// A reason, or the heading of the next change.
fn is_explanation(line: &Line) -> bool {
    static NEXT: LazyLock<Regex> = LazyLock::new(|| {
        let number = "[0-9一二三四五六七八九十]{1,3}";
        let heading = format!(r"^[*【（(]*(第\s*{number}\s*[处条点]|(修改|改动|问题)\s*{number})");
        let remark = "^[（(].*(改|删|换|去掉|保留|避免).*[）)]$";
        Regex::new(&format!(r"^#|^\**([0-9]{{1,2}}|[一二三四五六七八九十])[.、)）]|{heading}|{remark}"))
            .expect("valid")
    });
    let is_labelled =
        matches!(line.label, Some(Label::Reason | Label::Replacement | Label::Kind | Label::End));
    let words = talk::bare(&line.text);
    let is_a_heading =
        line.text.starts_with("**") && !words.ends_with(['。', '！', '？', '”', '」', '"', '…']);
    let is_a_number = words.contains(|c: char| c.is_ascii_digit()) && !words.contains(is_han);
    is_labelled || is_a_heading || is_a_number || NEXT.is_match(&line.text) || talk::is_closing(&line.text)
}

fn is_deletion(words: &str) -> bool {
    static DELETE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("^(直接|整[句段]|[此这本该][句段处])?(删[去除掉]?|去掉)([此这本该整]一?[句段处])?。?([，；：（].*)?$").expect("valid")
    });
    DELETE.is_match(talk::bare(words))
}
