//! Turns a raw piece into a chapter: junk out, wrapped lines rejoined, every word of story kept.

use super::junk::{self, Junk};
use super::{Piece, Role, Split, heading, html};
use crate::document::is_rule;
use crate::text::{self, span_of};

pub struct Cleaned<'a> {
    /// A volume's heading and preface, where this piece opens one.
    pub opening: String,
    pub heading: Option<&'a str>,
    /// Paragraphs with blank lines between them.
    pub body: String,
    pub removed: Vec<(Junk, &'a str)>,
}

impl Cleaned<'_> {
    pub fn markdown(&self) -> String {
        let heading = self.heading.map_or(String::new(), |heading| format!("# {heading}"));
        let parts = [&self.opening, &heading, &self.body].into_iter().filter(|part| !part.is_empty());
        parts.map(|part| format!("{part}\n")).collect::<Vec<_>>().join("\n")
    }
}

impl<'a> Split<'a> {
    pub fn clean(&self, piece: &Piece) -> Cleaned<'a> {
        let mut cleaned =
            Cleaned { opening: String::new(), heading: None, body: String::new(), removed: Vec::new() };
        let (mut paragraphs, mut previous, mut after_gap) = (Vec::<String>::new(), None, false);
        for raw in text::lines(&self.source[piece.span.clone()]) {
            let (typed, start) = (text::trim(raw), span_of(self.source, raw).start);
            let line = html::within(typed);
            let inner = span_of(typed, line);
            let ends = html::markup(&typed[..inner.start]).chain(html::markup(&typed[inner.end..]));
            cleaned.removed.extend(ends.map(|markup| (Junk::Markup, markup)));
            let role = self.roles.get(&start).copied().or_else(|| junk::whole_line(line).map(Role::Junk));
            match role {
                _ if line.is_empty() => {}
                _ if Some(start) == piece.heading => {
                    let (heading, aside) = junk::tidy_heading(heading::bare(line));
                    cleaned.removed.extend(aside.map(|aside| (Junk::Begging, aside)));
                    (cleaned.heading, cleaned.opening) =
                        (Some(heading), join(std::mem::take(&mut paragraphs)));
                }
                Some(Role::Junk(reason)) => cleaned.removed.push((reason, line)),
                Some(Role::Subheading) => {
                    paragraphs.push(format!("## {}", heading::bare(line)));
                    previous = None;
                }
                None => {
                    let story = self.without_junk(line, &mut cleaned.removed);
                    let wrapped = self.wrap.as_ref().zip(previous).filter(|_| !is_rule(line));
                    let continues =
                        wrapped.is_some_and(|(wrap, previous)| wrap.continues(previous, raw, after_gap));
                    let shown = html::shown(&story);
                    let mut parts = shown.split('\n').map(text::trim).filter(|part| !part.is_empty());
                    if let Some(paragraph) = paragraphs.last_mut().filter(|_| continues) {
                        paragraph.extend(parts.next());
                    }
                    paragraphs.extend(parts.map(str::to_owned));
                    previous = Some(raw).filter(|_| !is_rule(line));
                }
            }
            after_gap = line.is_empty();
        }
        cleaned.body = join(paragraphs);
        cleaned
    }

    fn without_junk(&self, line: &'a str, removed: &mut Vec<(Junk, &'a str)>) -> String {
        let (mut kept, mut kept_from) = (Vec::new(), 0);
        for (span, reason) in junk::within_line(line, &self.stamps) {
            kept.push(&line[kept_from..span.start]);
            kept_from = span.end;
            removed.push((reason, &line[span]));
        }
        kept.push(&line[kept_from..]);
        removed.extend(kept.iter().flat_map(|part| html::markup(part)).map(|markup| (Junk::Markup, markup)));
        kept.concat()
    }
}

/// A ruled line marks a change of scene inside a chapter, and nothing at its edge.
fn join(paragraphs: Vec<String>) -> String {
    let first = paragraphs.iter().position(|paragraph| !is_rule(paragraph)).unwrap_or(0);
    let end = paragraphs.iter().rposition(|paragraph| !is_rule(paragraph)).map_or(0, |last| last + 1);
    paragraphs[first..end].join("\n\n")
}
