//! An answer that is a chapter: its title, its prose and its records.

use super::joining::{join, stops_in_mid_sentence};
use super::label::Label;
use super::line::{self, Aside, Line, Role, Why};
use super::records::{self, Records};
use super::talk;
use crate::text::chapter_name::title_in_heading;
use crate::text::{is_letter, letters, trim};

const TITLE_CHARS: usize = 30;
/// Before a heading, no more than this is taken for a greeting whatever it says.
const GREETING_LETTERS: usize = 120;

#[derive(Default)]
pub struct ChapterAnswer {
    /// Without a number.
    pub title: Option<String>,
    /// A paragraph to a line, with no indents.
    pub prose: String,
    pub records: Records,
    pub asides: Vec<Aside>,
    /// The last paste has the mark of the end, or a closing word.
    pub has_end: bool,
    has_reached_records: bool,
}

/// `restored` are the places in `asides` of those that the author says are prose. They stay listed.
pub fn read_chapter(pastes: &[String], restored: &[usize]) -> ChapterAnswer {
    let mut answer = ChapterAnswer::default();
    let mut repeated = Vec::new();
    for paste in pastes.iter().filter(|paste| !trim(paste).is_empty()) {
        let mut lines = line::lines_of(paste);
        answer.read(&mut line::open(&mut lines));
        for (range, aside) in line::runs_left(&lines) {
            if aside.why.may_be_prose() && restored.contains(&answer.asides.len()) {
                lines[range].iter_mut().for_each(|line| line.role = Role::Prose);
            }
            answer.asides.push(aside);
        }
        let prose: Vec<&str> =
            lines.iter().filter(|line| line.role == Role::Prose).map(|line| line.text.as_str()).collect();
        for part in prose.split_inclusive(|line| stops_in_mid_sentence(line)) {
            repeated.extend(join(&mut answer.prose, &part.join("\n")));
        }
    }
    answer.asides.extend(repeated.into_iter().map(|text| Aside { text, why: Why::Repeated }));
    answer
}

impl ChapterAnswer {
    fn read(&mut self, lines: &mut [&mut Line]) {
        let has_prose = !self.has_reached_records || lines.iter().any(|line| line.is(Label::Prose));
        let start = if has_prose { self.take_head(lines) } else { take_greeting(lines) };
        let lines = &mut lines[start..];
        let records_start = if has_prose { records::start_in(lines) } else { Some(0) };
        let (prose, block) = lines.split_at_mut(records_start.unwrap_or(lines.len()));
        // In the story a line such as 时间：三天后 is no label.
        prose.iter_mut().filter(|line| !line::is_end(line)).for_each(|line| line.label = None);
        let prose_end = line::leave_closing(prose);
        for line in &mut prose[..prose_end] {
            line.role = if talk::resumes(&line.text) { Role::Left(Why::Opening) } else { Role::Prose };
        }
        let block_end = line::leave_closing(block);
        self.records.read(&mut block[..block_end]);
        self.has_reached_records = records_start.is_some();
        self.has_end =
            if self.has_reached_records { block_end < block.len() } else { prose_end < prose.len() };
    }

    /// Takes all that stands before the prose, and returns where that starts.
    fn take_head(&mut self, lines: &mut [&mut Line]) -> usize {
        let marked = prose_label(lines);
        let title_label = |within: &[&mut Line]| within.iter().rposition(|line| line.is(Label::Title));
        let mut at = match marked {
            Some(label) => {
                let near = label.saturating_sub(3);
                let heading = || lines[near..label].iter().rposition(|line| is_heading(line));
                title_label(&lines[near..label]).or_else(heading).map_or(label, |at| near + at)
            }
            None => opening_length(lines),
        };
        line::leave_opening(&mut lines[..at]);
        let mut awaits_title = self.prose.is_empty() && marked != Some(at);
        while let Some(line) = lines.get_mut(at) {
            let is_title = line.is(Label::Title) || is_heading(line) || awaits_title && is_bare_title(line);
            let is_before_prose = marked.is_some_and(|label| at <= label);
            if line.is(Label::Prose) || talk::is_rule(&line.text) {
                awaits_title = false;
            } else if is_title {
                self.title = self.title.take().or(title_in(&line.value));
                awaits_title = self.title.is_none();
            } else if !is_before_prose {
                break;
            }
            let is_talk = is_before_prose && !is_title && !line.is(Label::Prose);
            line.role = if is_talk { Role::Left(Why::Opening) } else { Role::Used };
            at += 1;
        }
        at
    }
}

/// Reasoning may rehearse the form, and even draft a passage: the answer is the last that is long.
fn prose_label(lines: &[&mut Line]) -> Option<usize> {
    let goes_on =
        |line: &&&mut Line| !matches!(line.label, Some(Label::Title | Label::Prose | Label::Records));
    let length = |at: usize| lines[at + 1..].iter().take_while(goes_on).map(|line| letters(&line.text)).sum();
    let labels = (0..lines.len()).filter(|&at| lines[at].is(Label::Prose));
    let lengths: Vec<(usize, usize)> = labels.map(|at| (at, length(at))).collect();
    let longest = lengths.iter().map(|(_, length)| *length).max()?;
    lengths.iter().rfind(|(_, length)| 2 * length >= longest).map(|(at, _)| *at)
}

/// Of an answer that has no label for its prose. A story may have a line such as 标题：… too.
fn opening_length(lines: &[&mut Line]) -> usize {
    let names_the_chapter =
        |line: &&mut Line| line.is(Label::Title) || records::chapter_headed(line).is_some();
    let mut length = 0;
    if lines.iter().take(3).any(|line| talk::opens_reasoning(&line.text)) {
        let numbered = lines.iter().position(names_the_chapter);
        let prose_end = records::start_in(lines).unwrap_or(lines.len());
        let is_thought =
            |line: &&mut Line| talk::is_of_the_craft(&line.text) || talk::opens_reasoning(&line.text);
        let last_thought =
            || lines[..prose_end - prose_end / 3].iter().rposition(is_thought).map(|at| at + 1);
        length = numbered.or_else(last_thought).unwrap_or(0);
    } else if let Some(heading) = lines.iter().position(names_the_chapter) {
        let before: usize = lines[..heading].iter().map(|line| letters(&line.text)).sum();
        if before <= GREETING_LETTERS {
            return heading;
        }
    }
    length + lines[length..].iter().take_while(|line| is_greeting(line)).count()
}

fn is_greeting(line: &Line) -> bool {
    line.label.is_none() && !is_heading(line) && (talk::is_opening(&line.text) || talk::is_rule(&line.text))
}

fn take_greeting(lines: &mut [&mut Line]) -> usize {
    let length = lines.iter().take_while(|line| is_greeting(line) && !line.text.contains('｜')).count();
    line::leave_opening(&mut lines[..length]);
    length
}

fn is_heading(line: &Line) -> bool {
    let text = &line.text;
    let is_wrapped = |open: &str, close: &str| text.starts_with(open) && text.ends_with(close);
    let is_marked = text.starts_with('#') || is_wrapped("**", "**") || is_wrapped("《", "》");
    let is_short =
        talk::bare(text).chars().count() <= TITLE_CHARS && !talk::bare(text).ends_with(['。', '：']);
    line.label.is_none()
        && is_short
        && letters(text) > 0
        && (is_marked || records::chapter_headed(line).is_some())
}

/// What a selection leaves of a heading.
fn is_bare_title(line: &Line) -> bool {
    line.text.chars().count() <= TITLE_CHARS / 2 && line.text.chars().all(|c| is_letter(c) || c == ' ')
}

fn title_in(line: &str) -> Option<String> {
    let is_mark = |c: char| c.is_whitespace() || "#*_【】《》".contains(c);
    let title = title_in_heading(line.trim_matches(is_mark)).trim_matches(is_mark);
    Some(title.to_owned()).filter(|title| !title.is_empty())
}
