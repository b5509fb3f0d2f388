//! The block in which a model says what a chapter has made true.

use std::sync::LazyLock;

use regex::Regex;

use super::label::Label;
use super::line::{self, Aside, Line, Role, Why};
use super::talk;
use crate::text::{chapter_name, trim};

const SEPARATORS: [char; 3] = ['｜', '|', '\t'];
const HEADING_CHARS: usize = 40;

#[derive(Debug, Default, PartialEq)]
pub struct Records {
    pub summary: Option<String>,
    pub when: Option<String>,
    pub facts: Vec<Fact>,
    pub planted: Vec<String>,
    pub resolved: Vec<String>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Fact {
    pub about: String,
    pub text: String,
    pub quote: String,
    pub owner: Option<String>,
}

/// Of several chapters.
#[derive(Default)]
pub struct RecordsAnswer {
    /// Each with the number that its heading gives.
    pub chapters: Vec<(Option<u32>, Records)>,
    pub asides: Vec<Aside>,
    pub has_end: bool,
}

impl Records {
    pub fn is_empty(&self) -> bool {
        *self == Records::default()
    }

    /// Takes the lines that it understands.
    pub(super) fn read(&mut self, lines: &mut [&mut Line]) {
        let mut section = None;
        let mut is_a_list = false;
        for line in lines {
            if line.label.is_some_and(|label| label != Label::Original) {
                section = line.label;
                is_a_list = line.value.is_empty();
            }
            if line.is(Label::Summary) && is_a_list {
                self.summary = None;
            }
            let bulleted = talk::without_bullet(&line.value);
            let value = trim(bulleted.unwrap_or(&line.value));
            let is_understood = match line.label {
                _ if is_table_head(&line.text) => true,
                Some(label) if value.is_empty() || is_nothing(value) => is_of_records(label),
                Some(label) => self.take(label, value),
                None if talk::is_rule(&line.text) || is_nothing(value) => true,
                None if value.matches(SEPARATORS).count() >= 2 && section != Some(Label::Holding) => {
                    self.take(Label::Fact, value)
                }
                None if section == Some(Label::Summary) && is_a_list => {
                    *self.summary.get_or_insert_default() += value;
                    true
                }
                None if section == Some(Label::When) && self.when.is_some() => false,
                None => {
                    (is_a_list || bulleted.is_some()) && section.is_some_and(|label| self.take(label, value))
                }
            };
            line.role = if is_understood { Role::Used } else { Role::Left(Why::Unread) };
        }
    }

    fn take(&mut self, label: Label, value: &str) -> bool {
        match label {
            Label::Summary => self.summary = Some(value.to_owned()),
            Label::When => self.when = Some(value.to_owned()),
            Label::Planted => self.planted.push(value.to_owned()),
            Label::Resolved => self.resolved.push(value.to_owned()),
            Label::Fact | Label::Holding => {
                let Some(mut fact) = fact_in(value) else { return false };
                if label == Label::Holding {
                    let owner = fact.text.trim_start_matches('在').trim_end_matches("手里").to_owned();
                    fact.text = format!("在{owner}手里");
                    fact.owner = Some(owner);
                }
                self.facts.push(fact);
            }
            Label::Original => match self.facts.last_mut().filter(|fact| fact.quote.is_empty()) {
                Some(fact) => fact.quote = value.to_owned(),
                None => return false,
            },
            _ => return false,
        }
        true
    }
}

pub(super) fn is_of_records(label: Label) -> bool {
    use Label::{Fact, Holding, Planted, Records, Resolved, Summary, When};
    matches!(label, Records | Summary | When | Fact | Holding | Planted | Resolved)
}

fn is_nothing(value: &str) -> bool {
    static NOTHING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"^(本章)?(暂?无|没有|不变|同前|[—/-]+)(新?增?的?(伏笔|事实|回收|变化|改动))?。?([（(].*)?$",
        )
        .expect("valid")
    });
    NOTHING.is_match(talk::bare(value))
}

fn cells(value: &str) -> Vec<&str> {
    let cells = value.split(SEPARATORS).map(|cell| trim(cell).trim_matches('*'));
    cells.filter(|cell| !cell.is_empty()).collect()
}

fn is_table_head(value: &str) -> bool {
    let is_a_head = |last: &str| last.chars().count() <= 6 && (last.contains("原文") || last == "内容");
    matches!(cells(value)[..], [_, .., last] if is_a_head(last))
}

/// Its quote may be missing, or on the next line.
fn fact_in(value: &str) -> Option<Fact> {
    static IN_WORDS: LazyLock<Regex> = LazyLock::new(|| {
        let quote = r#"(?:[\s，。；—（(]*(?:原文[：:]\s*(.+?)|[“「"](.{4,})[”」"])[）)。]*)?"#;
        Regex::new(&format!(r"^\**([^：:，。—*]{{1,20}})\**(?:[：:]|——)\**\s*(.+?){quote}$")).expect("valid")
    });
    let fact = |about: &str, text: &str, quote: &str| Fact {
        about: about.to_owned(),
        text: text.to_owned(),
        quote: quote.trim_start_matches("原文：").to_owned(),
        owner: None,
    };
    match cells(value)[..] {
        [about, text, quote, ..] => Some(fact(about, text, quote)),
        [about, text] => Some(fact(about, text, "")),
        _ => {
            let found = IN_WORDS.captures(value)?;
            Some(fact(&found[1], &found[2], found.get(3).or(found.get(4)).map_or("", |quote| quote.as_str())))
        }
    }
}

/// Where the block starts: at its label, or lacking that at the summary. A story may have either word too.
pub(super) fn start_in(lines: &[&mut Line]) -> Option<usize> {
    let is_a_record = |line: &&mut Line| line.label.is_some_and(is_of_records);
    let opens_a_block = |&at: &usize| {
        let rest = &lines[at + 1..];
        lines[at].is(Label::Records)
            && lines[at].value.is_empty()
            && (rest.len() <= 1
                || lines[at].text.starts_with(['#', '*'])
                || rest.iter().take(3).any(is_a_record))
    };
    let summary = || lines.iter().rposition(|line| line.is(Label::Summary));
    let start = (0..lines.len()).rfind(opens_a_block).or_else(summary)?;
    Some(start - lines[..start].iter().rev().take_while(|line| is_a_record(line)).count())
}

/// The number in a heading such as 【第3章】.
pub(super) fn chapter_headed(line: &Line) -> Option<u32> {
    let heading = talk::bare(&line.text).trim_start_matches("记录】");
    let is_one =
        heading.starts_with('第') && heading.chars().count() <= HEADING_CHARS && !heading.contains('。');
    let numbering = chapter_name::numbering(heading).filter(|_| is_one)?;
    (numbering.marker.start == 0 && heading[numbering.marker].ends_with(['章', '回']))
        .then_some(numbering.number)
}

pub fn read_records(pastes: &[String]) -> RecordsAnswer {
    let mut answer = RecordsAnswer::default();
    for paste in pastes {
        let mut all = line::lines_of(paste);
        let mut lines = line::open(&mut all);
        answer.has_end = lines.iter().any(|line| line::is_end(line));
        let starts =
            |line: &&mut Line| chapter_headed(line).is_some() || line.label.is_some_and(is_of_records);
        if let Some(start) = lines.iter().position(starts) {
            line::leave_opening(&mut lines[..start]);
            let end = start + line::leave_closing(&mut lines[start..]);
            answer.read(&mut lines[start..end]);
        }
        answer.asides.extend(line::asides(&all));
    }
    answer.chapters.retain(|(_, records)| !records.is_empty());
    answer
}

impl RecordsAnswer {
    fn read(&mut self, lines: &mut [&mut Line]) {
        for part in lines.chunk_by_mut(|_, next| chapter_headed(next).is_none()) {
            let number = chapter_headed(part[0]);
            let goes_on = self.chapters.last().is_some_and(|(last, _)| number.is_none() || number == *last);
            if !goes_on {
                self.chapters.push((number, Records::default()));
            }
            part.iter_mut().filter(|line| line::is_end(line)).for_each(|line| line.role = Role::Used);
            let (heading, rest) = part.split_at_mut(usize::from(number.is_some()));
            line::give(heading, Role::Used);
            let mut rest: Vec<&mut Line> =
                rest.iter_mut().filter(|line| line.role == Role::Open).map(|line| &mut **line).collect();
            if let Some((_, records)) = self.chapters.last_mut() {
                records.read(&mut rest);
            }
        }
    }
}
