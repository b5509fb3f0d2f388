//! Turns a raw piece into a chapter: junk out, wrapped lines rejoined, every word of story kept.

use super::junk::{self, Junk};
use super::{Piece, Role, Split, heading, html};
use crate::document::is_rule;
use crate::text::{self, Span, is_blank, span_of};

/// Alone on a line, it is a silence and not a rule.
const DASH: &str = "——";

#[derive(Default)]
pub struct Cleaned {
    /// A volume's heading and preface, where this piece opens one.
    pub opening: String,
    pub heading: Option<String>,
    /// Paragraphs with blank lines between them.
    pub body: String,
    /// In the source's order. Nothing else but white space and a heading's `#` is taken out.
    pub cuts: Vec<Cut>,
}

/// Something that cleaning takes out, unless the author keeps it.
#[derive(Clone, Debug)]
pub struct Cut {
    pub junk: Junk,
    /// In the source, as is its line.
    pub span: Span,
    pub line: Span,
    pub is_kept: bool,
}

struct Paragraph {
    text: String,
    /// Where it lies, if it is a ruled line.
    rule: Option<Span>,
}

impl Cleaned {
    pub fn markdown(&self) -> String {
        let heading = self.heading.as_ref().map_or(String::new(), |heading| format!("# {heading}"));
        let parts = [&self.opening, &heading, &self.body].into_iter().filter(|part| !part.is_empty());
        parts.map(|part| format!("{part}\n")).collect::<Vec<_>>().join("\n")
    }
}

impl Split<'_> {
    pub fn clean(&self, piece: &Piece) -> Cleaned {
        let mut cleaned = Cleaned::default();
        let mut paragraphs: Vec<Paragraph> = Vec::new();
        // The last line of story, and the same while the next may continue it.
        let mut above = "";
        let mut wrapped_from = None;
        let mut after_gap = false;
        for raw in text::lines(&self.source[piece.span.clone()]) {
            let start = span_of(self.source, raw).start;
            let typed = text::trim(raw);
            let line = html::within(typed);
            let role = self.roles.get(&start);
            if Some(start) == piece.heading {
                cleaned.opening = self.join(std::mem::take(&mut paragraphs), &mut cleaned.cuts);
                cleaned.heading = Some(self.clean_heading(typed, &mut cleaned.cuts));
            } else if let Some(Role::Subheading) = role {
                let text = format!("## {}", self.clean_heading(typed, &mut cleaned.cuts));
                paragraphs.push(Paragraph { text, rule: None });
                wrapped_from = None;
            } else {
                let found = match role {
                    Some(&Role::Junk(junk)) => vec![(0..line.len(), junk)],
                    _ => junk::in_line(line, above, &self.stamps),
                };
                let shown = self.without(typed, self.in_source(line, found), &mut cleaned.cuts);
                let mut parts = shown.split('\n').map(text::trim).filter(|part| !part.is_empty()).peekable();
                if parts.peek().is_some() {
                    let rule = (is_rule(line) && line != DASH).then(|| span_of(self.source, line));
                    let wrapped = self.wrap.as_ref().zip(wrapped_from).filter(|_| rule.is_none());
                    let continues = wrapped.is_some_and(|(wrap, from)| wrap.continues(from, raw, after_gap));
                    if let Some(paragraph) = paragraphs.last_mut().filter(|_| continues) {
                        paragraph.text.extend(parts.next());
                    }
                    paragraphs.extend(parts.map(|part| Paragraph { text: part.into(), rule: rule.clone() }));
                    wrapped_from = Some(raw).filter(|_| rule.is_none());
                    above = line;
                }
            }
            after_gap = line.is_empty();
        }
        cleaned.body = self.join(paragraphs, &mut cleaned.cuts);
        cleaned.cuts.sort_by_key(|cut| cut.span.start);
        cleaned
    }

    fn clean_heading(&self, typed: &str, cuts: &mut Vec<Cut>) -> String {
        let typed = typed.trim_matches(|c| c == '#' || is_blank(c));
        let line = html::within(typed);
        let bare = heading::bare(line);
        let mut found = self.in_source(bare, junk::in_heading(bare));
        let inner = span_of(line, bare);
        for ornament in [&line[..inner.start], &line[inner.end..]] {
            found.push((span_of(self.source, text::trim(ornament)), Junk::Ornament));
        }
        text::trim(&self.without(typed, found, cuts).replace('\n', " ")).to_owned()
    }

    fn in_source(&self, part: &str, found: Vec<(Span, Junk)>) -> Vec<(Span, Junk)> {
        let start = span_of(self.source, part).start;
        found.into_iter().map(|(span, junk)| (start + span.start..start + span.end, junk)).collect()
    }

    /// The line without what was `found` in it, and with its HTML as a browser would show it.
    fn without(&self, typed: &str, mut found: Vec<(Span, Junk)>, cuts: &mut Vec<Cut>) -> String {
        let line = span_of(self.source, typed);
        found.retain(|(span, _)| !span.is_empty());
        found.sort_by_key(|(span, _)| span.start);
        let mut shown = String::new();
        let mut from = line.start;
        for (span, junk) in found {
            shown += &self.without_html(from..span.start, &line, cuts);
            if self.cut(junk, &span, &line, cuts) {
                shown += &self.source[span.clone()];
            }
            from = span.end;
        }
        shown + &self.without_html(from..line.end, &line, cuts)
    }

    fn without_html(&self, part: Span, line: &Span, cuts: &mut Vec<Cut>) -> String {
        let mut shown = String::new();
        let mut from = part.start;
        for markup in html::markup(&self.source[part.clone()]) {
            let span = span_of(self.source, markup);
            shown += &self.source[from..span.start];
            match self.cut(Junk::Markup, &span, line, cuts) {
                true => shown += markup,
                false => shown += &html::shown(markup),
            }
            from = span.end;
        }
        shown + &self.source[from..part.end]
    }

    /// Notes a cut, and says whether the author keeps its text.
    fn cut(&self, junk: Junk, span: &Span, line: &Span, cuts: &mut Vec<Cut>) -> bool {
        let is_kept = self.kept.contains(&span.start);
        cuts.push(Cut { junk, span: span.clone(), line: line.clone(), is_kept });
        is_kept
    }

    /// A ruled line marks a change of scene inside a chapter, and nothing at its edge.
    fn join(&self, paragraphs: Vec<Paragraph>, cuts: &mut Vec<Cut>) -> String {
        let is_story = |paragraph: &Paragraph| paragraph.rule.is_none();
        let first = paragraphs.iter().position(is_story).unwrap_or(0);
        let end = paragraphs.iter().rposition(is_story).map_or(0, |last| last + 1);
        let mut texts = Vec::new();
        for (at, Paragraph { text, rule }) in paragraphs.into_iter().enumerate() {
            let at_edge = rule.filter(|_| !(first..end).contains(&at));
            if at_edge.is_none_or(|rule| self.cut(Junk::Ornament, &rule, &rule, cuts)) {
                texts.push(text);
            }
        }
        texts.join("\n\n")
    }
}
