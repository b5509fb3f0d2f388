//! What a chapter's file holds beside the characters that its readers get.

mod body;
mod emphasis;
mod escape;
mod front_matter;
mod labels;
mod marks;
mod notes;

use std::borrow::Cow;

use crate::text::{self, Span, is_blank, span_of};
pub use body::{Bounds, FOUND, WHOLE, all_notes, with_notes_enclosed};
pub use escape::escaped;
pub use front_matter::{field_of, front_matter, title};
pub(crate) use marks::code_blocks;
pub use notes::{line_of_unpaired_note, notes};

/// What `<br>` shows.
pub(crate) const LINE_BREAK: char = '\u{2028}';

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Syntax {
    #[default]
    Markdown,
    Text,
}

/// How one chapter's file is read.
#[derive(Clone, Copy)]
pub struct ReadAs<'b> {
    pub syntax: Syntax,
    pub bounds: &'b Bounds,
}

/// A line that shows something.
pub struct Line<'source> {
    /// Counted from 1 at the top of the file.
    pub number: usize,
    /// From the first character shown to the last.
    pub extent: &'source str,
    /// The same, without any markup inside it.
    pub shown: Cow<'source, str>,
    /// The longest run of blank lines since the last line that showed something.
    pub gap: usize,
}

/// All the markup of one source.
#[derive(Default)]
pub(crate) struct Markup {
    pub syntax: Syntax,
    pub notes: Vec<Span>,
    /// In order, the notes among them.
    marks: Vec<Mark>,
}

struct Mark {
    span: Span,
    /// What a reader gets in its place.
    shows: Option<char>,
}

impl Syntax {
    pub fn of_file(name: &str) -> Syntax {
        if name.to_ascii_lowercase().ends_with(".txt") { Syntax::Text } else { Syntax::Markdown }
    }
}

impl From<Syntax> for ReadAs<'_> {
    fn from(syntax: Syntax) -> Self {
        ReadAs { syntax, bounds: &FOUND }
    }
}

impl Mark {
    fn hiding(span: Span) -> Mark {
        Mark { span, shows: None }
    }
}

impl Markup {
    pub fn of(source: &str, ReadAs { syntax, bounds }: ReadAs) -> Markup {
        let mut markup = Markup { syntax, ..Markup::of_notes(all_notes(source, bounds)) };
        if !marks::may_be_in(source) {
            return markup;
        }
        // Blanked notes keep every offset, and neither open nor close a mark.
        let mut prose = source.to_owned();
        for note in &markup.notes {
            prose.replace_range(note.clone(), &" ".repeat(note.len()));
        }
        if syntax == Syntax::Markdown {
            for block in code_blocks(&prose) {
                prose.replace_range(block.clone(), &" ".repeat(block.len()));
                markup.marks.push(Mark::hiding(block));
            }
        }
        for line in text::lines(&prose).filter(|line| marks::may_be_in(line)) {
            let start = span_of(&prose, line).start;
            for Mark { span, shows } in marks::of_line(line, syntax) {
                markup.marks.push(Mark { span: start + span.start..start + span.end, shows });
            }
        }
        markup.marks.sort_by_key(|mark| mark.span.start);
        markup.marks.dedup_by(|inner, outer| inner.span.start < outer.span.end);
        markup
    }

    pub fn of_notes(notes: Vec<Span>) -> Markup {
        Markup { syntax: Syntax::Markdown, marks: notes.iter().cloned().map(Mark::hiding).collect(), notes }
    }

    /// Whether it has more than notes.
    pub fn has_marks(&self) -> bool {
        !self.marks.iter().map(|mark| &mark.span).eq(&self.notes)
    }

    pub fn lines<'source>(&self, source: &'source str) -> impl Iterator<Item = Line<'source>> {
        shown_lines(source, &self.marks)
    }

    /// What was typed for each mark that lies in `span` or touches it.
    pub fn typed_around<'s>(&self, source: &'s str, span: &Span) -> impl Iterator<Item = &'s str> {
        let around = span.start.saturating_sub(1)..span.end + 1;
        marks_within(&self.marks, &around).iter().map(|mark| &source[mark.span.clone()])
    }

    /// The characters that `span` shows, each with what was typed for it.
    pub fn chars(&self, source: &str, span: Span) -> impl Iterator<Item = (Span, char)> {
        shown_chars(source, &self.marks, span)
    }
}

/// The lines that show something once `notes` are hidden.
pub fn lines<'source>(source: &'source str, notes: &[Span]) -> impl Iterator<Item = Line<'source>> {
    shown_lines(source, Vec::from_iter(notes.iter().cloned().map(Mark::hiding)))
}

fn shown_lines(source: &str, marks: impl AsRef<[Mark]>) -> impl Iterator<Item = Line<'_>> {
    let mut blank_run = 0;
    let mut gap = 0;
    (1..).zip(text::lines(source)).filter_map(move |(number, raw)| {
        let marks = marks_within(marks.as_ref(), &span_of(source, raw));
        let Some((extent, shown)) = shown_part(source, marks, raw) else {
            let is_blank_line = marks.iter().all(|mark| mark.shows.is_some());
            blank_run = if is_blank_line { blank_run + 1 } else { 0 };
            gap = gap.max(blank_run);
            return None;
        };
        blank_run = 0;
        Some(Line { number, extent, shown, gap: std::mem::take(&mut gap) })
    })
}

fn shown_part<'s>(source: &'s str, marks: &[Mark], raw: &'s str) -> Option<(&'s str, Cow<'s, str>)> {
    if marks.is_empty() {
        let extent = text::trim(raw);
        return (!extent.is_empty()).then_some((extent, extent.into()));
    }
    let shown: Vec<(Span, char)> =
        shown_chars(source, marks, span_of(source, raw)).skip_while(|&(_, c)| is_blank(c)).collect();
    let last = shown.iter().rposition(|&(_, c)| !is_blank(c))?;
    let extent = &source[shown[0].0.start..shown[last].0.end];
    Some((extent, shown[..=last].iter().map(|&(_, c)| c).collect()))
}

fn marks_within<'m>(marks: &'m [Mark], span: &Span) -> &'m [Mark] {
    let ahead = &marks[marks.partition_point(|mark| mark.span.end <= span.start)..];
    &ahead[..ahead.partition_point(|mark| mark.span.start < span.end)]
}

fn shown_chars(source: &str, marks: &[Mark], span: Span) -> impl Iterator<Item = (Span, char)> {
    let start = span.start;
    source[span].char_indices().filter_map(move |(at, c)| {
        let typed = start + at..start + at + c.len_utf8();
        match marks_within(marks, &typed).first() {
            None => Some((typed, c)),
            Some(mark) if mark.span.start == typed.start => Some((mark.span.clone(), mark.shows?)),
            Some(_) => None,
        }
    })
}
