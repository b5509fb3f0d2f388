//! A paste as lines, each with what has become of it.

use super::label::{self, Label};
use super::{json, talk};
use crate::text::{self, trim};

/// The last line of every message to a model, by which it is known if it comes back.
pub const SIGN_OFF: &str = "（以上由墨线整理）";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Why {
    /// The message that was sent to the model.
    Request,
    Reasoning,
    Opening,
    Closing,
    /// Code fences, and the page's buttons.
    Furniture,
    /// A later paste has it again.
    Repeated,
    /// What the model says about its own changes.
    Explanation,
    /// It stands where something of use should, and was not understood.
    Unread,
}

/// A run of lines that were left out for one reason.
#[derive(Debug, PartialEq)]
pub struct Aside {
    pub text: String,
    pub why: Why,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Open,
    Prose,
    Used,
    Left(Why),
}

pub(super) struct Line {
    pub text: String,
    pub label: Option<Label>,
    /// What follows the label, or else the whole text.
    pub value: String,
    pub role: Role,
}

impl Why {
    /// The author may know it for a part of the story.
    pub fn may_be_prose(self) -> bool {
        matches!(self, Why::Reasoning | Why::Opening | Why::Closing)
    }
}

impl Line {
    fn of(text: &str) -> Line {
        let (label, value) = label::opening(text).map_or((None, text), |(label, value)| (Some(label), value));
        let role = if talk::is_furniture(text) { Role::Left(Why::Furniture) } else { Role::Open };
        Line { text: text.to_owned(), label, value: trim(value).to_owned(), role }
    }

    pub fn is(&self, label: Label) -> bool {
        self.label == Some(label)
    }
}

/// Without the blank ones. What is no part of any answer is already set aside.
pub(super) fn lines_of(paste: &str) -> Vec<Line> {
    let paste = paste.replace(['\u{FEFF}', '\u{200B}'], "").replace("</think>", "\n</think>\n");
    let paste = json::spelt_out(&paste);
    let mut lines = Vec::new();
    for text in text::lines(&paste).flat_map(label::unjoined).map(trim).filter(|text| !text.is_empty()) {
        let line = Line::of(text);
        if line.is(Label::Prose) && !line.value.is_empty() {
            lines.push(Line::of("【正文】"));
            lines.push(Line { text: line.value.clone(), label: None, ..line });
        } else {
            lines.push(line);
        }
    }
    for (end, why) in [("</think>", Why::Reasoning), (SIGN_OFF, Why::Request)] {
        let count = lines.iter().rposition(|line| line.text.ends_with(end)).map_or(0, |at| at + 1);
        lines[..count].iter_mut().for_each(|line| line.role = Role::Left(why));
    }
    lines
}

pub(super) fn open(lines: &mut [Line]) -> Vec<&mut Line> {
    lines.iter_mut().filter(|line| line.role == Role::Open).collect()
}

pub(super) fn give(lines: &mut [&mut Line], role: Role) {
    lines.iter_mut().for_each(|line| line.role = role);
}

/// Sets aside what stands before the answer proper.
pub(super) fn leave_opening(lines: &mut [&mut Line]) {
    let is_reasoning = lines.iter().any(|line| talk::opens_reasoning(&line.text));
    give(lines, Role::Left(if is_reasoning { Why::Reasoning } else { Why::Opening }));
}

/// Sets aside the mark of the end and what follows it, and the talk before that. Returns how many lines are left.
pub(super) fn leave_closing(lines: &mut [&mut Line]) -> usize {
    let last_labelled = lines.iter().rposition(|line| is_of_the_answer(line)).map_or(0, |at| at + 1);
    let ends_it = |line: &&mut Line| is_end(line) || talk::opens_an_afterword(&line.text);
    let mut end =
        lines[last_labelled..].iter().position(ends_it).map_or(lines.len(), |at| last_labelled + at);
    // A label with nothing after it on its line has the next for its value.
    let awaits_value = last_labelled > 0 && lines[last_labelled - 1].value.is_empty();
    for at in (last_labelled + usize::from(awaits_value)..end).rev() {
        let text = &lines[at].text;
        // A list belongs to whatever stands above it.
        if talk::without_bullet(text).is_some() && !talk::is_rule(text) || text.contains(['｜', '|']) {
            continue;
        } else if !talk::is_closing(text) && !talk::is_rule(text) {
            break;
        }
        end = at;
    }
    for line in &mut lines[end..] {
        line.role = if is_end(line) { Role::Used } else { Role::Left(Why::Closing) };
    }
    end
}

pub(super) fn is_end(line: &Line) -> bool {
    line.is(Label::End) && line.value.is_empty()
}

fn is_of_the_answer(line: &Line) -> bool {
    line.label.is_some() && !is_end(line) && !talk::opens_an_afterword(&line.text)
}

/// Each with the range of the lines that it is made of. A line that no one took is unread.
pub(super) fn runs_left(lines: &[Line]) -> Vec<(std::ops::Range<usize>, Aside)> {
    let mut runs = Vec::new();
    let mut start = 0;
    for run in lines.chunk_by(|a, b| a.role == b.role) {
        let range = start..start + run.len();
        start = range.end;
        let why = match run[0].role {
            Role::Left(why) => why,
            Role::Open => Why::Unread,
            Role::Prose | Role::Used => continue,
        };
        let texts: Vec<&str> = run.iter().map(|line| line.text.as_str()).collect();
        runs.push((range, Aside { text: texts.join("\n"), why }));
    }
    runs
}

pub(super) fn asides(lines: &[Line]) -> impl Iterator<Item = Aside> + use<> {
    runs_left(lines).into_iter().map(|(_, aside)| aside)
}
