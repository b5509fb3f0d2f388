//! Tells a chapter's body from the notes before and after it, which no mark encloses. In doubt a line is body.

use serde::{Deserialize, Serialize};

use super::labels::{Label, Shape, Subject, shape_of};
use super::notes::notes;
use super::{Line, lines};
use crate::text::line_forms::{is_plain_heading, is_rule, is_volume_heading, markdown_heading};
use crate::text::{self, Span, span_of};

/// More running text than this under one label is story.
const MOST_PARAGRAPHS: usize = 4;
const MOST_CHARS: usize = 400;
const QUOTED_CHARS: usize = 40;

/// Where the author has put the lines between notes and body. A side that is `None` is found by its look, as
/// is one whose words are gone. An empty one has no notes.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Bounds {
    /// How the last line of the notes before the body begins.
    pub after: Option<String>,
    /// How the first line of the notes after it begins.
    pub before: Option<String>,
}

/// Both sides are found by their look.
pub static FOUND: Bounds = Bounds { after: None, before: None };
/// All is body.
pub static WHOLE: Bounds = Bounds { after: Some(String::new()), before: Some(String::new()) };

impl Bounds {
    /// Those of a body that runs from line `first` to line `last`, counted from 1.
    pub fn between(source: &str, first: usize, last: usize) -> Bounds {
        let marked = notes(source);
        let worded = || lines(source, &marked).filter(|line| !is_rule(&line.shown));
        let titles = worded().take_while(|line| is_title(line, true)).count();
        let quoted = |line: Option<Line>| Some(line.map_or_else(String::new, |line| quote(&line).to_owned()));
        Bounds {
            after: quoted(worded().skip(titles).take_while(|line| line.number < first).last()),
            before: quoted(worded().find(|line| line.number > last)),
        }
    }

    pub fn is_found(&self) -> bool {
        *self == FOUND
    }
}

fn quote<'l>(line: &'l Line) -> &'l str {
    text::first_chars(&line.shown, QUOTED_CHARS)
}

/// All in a chapter's file that is not for readers, in order: front matter, comments, and notes round the body.
pub fn all_notes(source: &str, bounds: &Bounds) -> Vec<Span> {
    let mut all = notes(source);
    all.extend(around(source, &all, bounds));
    all.sort_by_key(|note| note.start);
    all.dedup_by(|later, earlier| {
        let overlaps = later.start < earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(later.end);
        }
        overlaps
    });
    all
}

/// The chapter with the notes round its body made comments, so that they stay notes amid other text.
pub fn with_notes_enclosed(source: &str, bounds: &Bounds) -> String {
    let mut enclosed = source.to_owned();
    for note in around(source, &notes(source), bounds).into_iter().rev() {
        let words = source[note.clone()].replace("<!--", "").replace("-->", "→");
        enclosed.replace_range(note, &format!("<!--\n{words}\n-->"));
    }
    enclosed
}

fn around(source: &str, marked: &[Span], bounds: &Bounds) -> Vec<Span> {
    let lines: Vec<Line> = lines(source, marked).collect();
    let start = match bounds.after.as_deref() {
        Some("") => 0,
        words => {
            words.and_then(|words| after_quoted(&lines, words)).unwrap_or_else(|| after_opening_notes(&lines))
        }
    };
    // Notes with no body beside them may be all that the chapter has to say.
    let start = if start < lines.len() { start } else { 0 };
    let rest = &lines[start..];
    let end = match bounds.before.as_deref() {
        Some("") => None,
        words => words.and_then(|words| before_quoted(rest, words)).or_else(|| before_closing_notes(rest)),
    };
    let extent = |run: &[Line]| {
        Some(span_of(source, run.first()?.extent).start..span_of(source, run.last()?.extent).end)
    };
    let first_worded = lines.iter().find(|line| !is_rule(&line.shown)).map(|line| line.number);
    let opening = lines[..start].split(|line| is_title(line, Some(line.number) == first_worded));
    // An epigraph may stand between the notes and the label of the body.
    let is_label = |line: &[Line]| {
        start > 0 && line[0].shown.starts_with('#') && shape_of(&line[0].shown) == Shape::BodyMark
    };
    let label =
        rest[..end.unwrap_or(rest.len())].chunks(1).take(2 * MOST_PARAGRAPHS).find(|line| is_label(line));
    opening.chain(label).chain(end.map(|end| &rest[end..])).filter_map(extent).collect()
}

/// The chapter's or its volume's heading, which may stand among notes and is none.
fn is_title(line: &Line, is_first: bool) -> bool {
    let heading = markdown_heading(&line.shown);
    let words = heading.unwrap_or(&line.shown);
    if is_plain_heading(words) || is_volume_heading(words) {
        return true;
    }
    heading.is_some()
        && match shape_of(&line.shown) {
            Shape::BodyMark => false,
            Shape::Label(label) if is_first => label.subject != Subject::Chapter,
            Shape::Label(label) => label.subject < Subject::Either,
            _ => true,
        }
}

fn rules_among<'l, 's: 'l>(lines: impl Iterator<Item = &'l Line<'s>>) -> usize {
    lines.take_while(|line| is_rule(&line.shown)).count()
}

fn after_quoted(lines: &[Line], words: &str) -> Option<usize> {
    let next = lines.iter().position(|line| quote(line) == words)? + 1;
    Some(next + rules_among(lines[next..].iter()))
}

fn before_quoted(lines: &[Line], words: &str) -> Option<usize> {
    let first = lines.iter().rposition(|line| quote(line) == words)?;
    Some(first - rules_among(lines[..first].iter().rev()))
}

/// Where the body starts. A paragraph under a label is a note only if a rule or a heading closes it.
fn after_opening_notes(lines: &[Line]) -> usize {
    let mut start = 0;
    // These are of the lines since the last rule.
    let mut surest = None;
    let mut needs_closing = false;
    let mut under_label = false;
    for (at, line) in lines.iter().enumerate() {
        let is_sure = surest >= Some(Subject::Craft);
        if is_title(line, at == 0) {
            if is_sure {
                start = at;
            }
            (surest, needs_closing, under_label) = (None, false, false);
            continue;
        }
        let is_note = match shape_of(&line.shown) {
            Shape::BodyMark => return at + 1,
            Shape::Rule if is_sure || surest.is_none() => {
                (surest, needs_closing, under_label) = (None, false, false);
                is_sure
            }
            Shape::Label(label) if is_field_of_notes(&label, line) => {
                surest = surest.max(Some(label.subject));
                needs_closing |= label.subject == Subject::Unknown && !label.is_in_markdown();
                under_label = label.value.is_empty();
                let goes_on = is_sure && start == at && (line.gap == 0 || label.is_in_markdown());
                !under_label && (label.subject >= Subject::Craft || goes_on)
            }
            Shape::Item if under_label || is_sure && line.gap == 0 => is_sure,
            Shape::Prose if under_label && line.shown.chars().count() <= MOST_CHARS => {
                (needs_closing, under_label) = (true, false);
                false
            }
            _ => break,
        };
        if is_note && !needs_closing {
            start = at + 1;
        }
    }
    start
}

fn is_field_of_notes(label: &Label, line: &Line) -> bool {
    match label.subject {
        Subject::Story => false,
        Subject::Unknown => label.is_in_markdown() || label.dress.is_empty() && line.gap == 0,
        _ => true,
    }
}

/// Notes, as they are read from the last line upwards.
#[derive(Default)]
struct Closing<'l> {
    start: Option<usize>,
    /// The same, as far as a label that names the chapter proves it.
    proven_start: Option<usize>,
    /// That of the highest label which is surely a note's, until a rule is passed.
    dress: Option<&'l str>,
    /// Running text that no label has claimed yet.
    paragraphs: usize,
    chars: usize,
    /// Above `start` lie lines that may be the story's.
    has_strangers: bool,
    /// A label was passed that may be the story's. Only a surer one above makes it a note.
    is_in_doubt: bool,
}

/// Where the body ends, if it has notes after it.
fn before_closing_notes(lines: &[Line]) -> Option<usize> {
    let is_story = |line: &Line| shape_of(&line.shown) == Shape::Prose && !is_title(line, true);
    let first_paragraph = lines.iter().position(is_story)?;
    let mut closing = Closing::default();
    for at in (first_paragraph + 1..lines.len()).rev() {
        if !closing.takes(at, &lines[at].shown) {
            break;
        }
    }
    // `字数：3000` may be the last field of a panel in the story.
    let start = closing.start?;
    match [start - 1, start].map(|at| shape_of(&lines[at].shown)) {
        _ if lines[start].gap > lines[start - 1].gap => Some(start),
        [Shape::Label(above), Shape::Label(own)] if above.dress == own.dress && !above.value.is_empty() => {
            closing.proven_start
        }
        _ => Some(start),
    }
}

/// Whether a label, and the `paragraphs` under it, could as well be told by the story.
fn may_be_story(label: &Label, paragraphs: usize) -> bool {
    match label.is_bracketed() {
        _ if label.dress.contains('#') => false,
        true => paragraphs > 0 || label.only_names_a_chapter(),
        false => paragraphs > 1,
    }
}

impl<'l> Closing<'l> {
    /// Whether notes may reach up to this line.
    fn takes(&mut self, at: usize, line: &'l str) -> bool {
        match shape_of(line) {
            Shape::BodyMark => false,
            Shape::Rule | Shape::EndMark => {
                let is_clear = self.paragraphs == 0 && !self.has_strangers;
                if is_clear && (self.dress.take().is_some() || self.start == Some(at + 1)) {
                    self.start = Some(at);
                }
                is_clear
            }
            Shape::Item => {
                self.has_strangers = self.start.is_some();
                true
            }
            Shape::Label(label) if label.subject >= Subject::Either => self.takes_known(at, &label),
            Shape::Label(label) if label.is_in_markdown() && !label.dress.contains('#') => {
                if self.start.is_none() && label.value.is_empty() {
                    (self.paragraphs, self.chars) = (0, 0);
                }
                self.has_strangers |= self.start.is_some()
                    && (self.dress != Some(label.dress) || label.subject == Subject::Story);
                true
            }
            Shape::Label(label) if label.subject == Subject::Unknown && label.dress.is_empty() => {
                self.has_strangers = self.start.is_some();
                true
            }
            Shape::Label(_) | Shape::Prose => {
                self.paragraphs += 1;
                self.chars += line.chars().count();
                self.paragraphs <= MOST_PARAGRAPHS && self.chars <= MOST_CHARS
            }
        }
    }

    fn takes_known(&mut self, at: usize, label: &Label<'l>) -> bool {
        let room = match label.value {
            "" => MOST_PARAGRAPHS,
            _ => usize::from(label.name.ends_with('告')),
        };
        let paragraphs = std::mem::take(&mut self.paragraphs);
        self.chars = 0;
        if paragraphs > room {
            return false;
        }
        if may_be_story(label, paragraphs) || self.is_in_doubt && label.may_be_a_systems() {
            self.is_in_doubt = true;
            self.has_strangers |= self.start.is_some();
            return true;
        }
        self.has_strangers &= !label.value.is_empty();
        // A section of the story may be called 伏笔.
        let is_sure = label.subject == Subject::Chapter || label.subject == Subject::Craft && paragraphs == 0;
        let is_like_the_rest = self.start.is_some()
            && !self.has_strangers
            && label.is_in_markdown()
            && (self.dress == Some(label.dress) || label.dress.contains('#') && paragraphs == 0);
        if is_sure || is_like_the_rest {
            self.start = Some(at);
            self.dress = Some(label.dress);
            (self.has_strangers, self.is_in_doubt) = (false, false);
        } else {
            self.has_strangers |= self.start.is_some() && paragraphs > 0;
        }
        if label.subject == Subject::Chapter && !label.may_be_a_systems() {
            self.proven_start = Some(at);
        }
        true
    }
}
