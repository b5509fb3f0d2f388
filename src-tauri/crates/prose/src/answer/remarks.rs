//! An answer that is a second reader's findings.

use super::label::Label;
use super::line::{self, Aside, Line, Role, Why};
use super::talk;

const KINDS: [(&str, &[&str]); 4] = [
    ("contradiction", &["contradiction", "矛盾", "冲突"]),
    ("leak", &["leak", "泄", "秘密"]),
    ("voice", &["voice", "口气", "文风", "语气"]),
    ("typo", &["typo", "错", "漏字", "多字", "颠倒"]),
];
const HEADING_CHARS: usize = 24;

#[derive(Debug, Default, PartialEq)]
pub struct Report {
    /// Empty if none was named.
    pub kind: &'static str,
    pub quote: String,
    pub why: String,
    pub fix: String,
}

#[derive(Default)]
pub struct RemarksAnswer {
    pub reports: Vec<Report>,
    pub asides: Vec<Aside>,
    /// It says that there is nothing to report.
    pub finds_nothing: bool,
}

fn kind_in(words: &str) -> Option<&'static str> {
    let words = words.to_lowercase();
    KINDS.iter().find(|(_, names)| names.iter().any(|name| words.contains(name))).map(|(kind, _)| *kind)
}

/// The kind that a line gives to what follows it, as a label's value or as a heading.
fn kind_headed(line: &Line) -> Option<&'static str> {
    let is_heading =
        line.label.is_none() && line.text.chars().count() <= HEADING_CHARS && !line.text.contains('。');
    kind_in(&line.value).filter(|_| line.is(Label::Kind) || is_heading)
}

fn says_nothing_found(line: &Line) -> bool {
    let words = talk::bare(&line.text);
    ["没有发现", "未发现", "没有问题", "没发现"].iter().any(|said| words.contains(said)) || words == "无"
}

pub fn read_remarks(pastes: &[String]) -> RemarksAnswer {
    let mut answer = RemarksAnswer::default();
    for paste in pastes {
        let mut all = line::lines_of(paste);
        let mut lines = line::open(&mut all);
        match lines.iter().position(|line| line.is(Label::Kind) || line.is(Label::Original)) {
            Some(first) => {
                let has_heading = first > 0 && kind_headed(lines[first - 1]).is_some();
                let start = first - usize::from(has_heading);
                line::leave_opening(&mut lines[..start]);
                let end = start + line::leave_closing(&mut lines[start..]);
                answer.read(&mut lines[start..end]);
            }
            None => {
                for line in lines.iter_mut().filter(|line| says_nothing_found(line) || line::is_end(line)) {
                    answer.finds_nothing |= !line::is_end(line);
                    line.role = Role::Used;
                }
            }
        }
        answer.asides.extend(line::asides(&all));
    }
    answer
}

impl RemarksAnswer {
    fn read(&mut self, lines: &mut [&mut Line]) {
        let mut kind = "";
        let mut awaited = None;
        for line in lines {
            let label = line.label.or(awaited.take());
            line.role = Role::Used;
            if line.label.is_some() && line.value.is_empty() {
                awaited = line.label;
                continue;
            }
            let value = line.value.trim_start_matches(['>', ' ']).replace("**", "");
            match (label, self.reports.last_mut()) {
                (Some(Label::Kind), _) => kind = kind_in(&value).unwrap_or_default(),
                (Some(Label::Original), _) => {
                    self.reports.push(Report { kind, quote: value, ..Report::default() })
                }
                (Some(Label::Reason), Some(report)) if report.why.is_empty() => report.why = value,
                (Some(Label::Replacement), Some(report)) if report.fix.is_empty() => report.fix = value,
                _ if let Some(headed) = kind_headed(line) => kind = headed,
                _ if talk::is_rule(&value) || !value.chars().any(char::is_alphabetic) => {}
                _ => line.role = Role::Left(Why::Unread),
            }
        }
    }
}
