//! Turns a raw piece into a chapter: junk out, wrapped lines rejoined, every word of story kept.

use super::junk::{self, Junk};
use super::{Piece, Role, Slip, Split, heading, html};
use crate::text::line_forms::{is_rule, markdown_heading};
use crate::text::markup;
use crate::text::plain::usual_gap;
use crate::text::{self, Span, is_blank, span_of};

/// Alone on a line, it is a silence and not a rule.
const DASH: &str = "——";

/// What a source is written in. Its chapters are Markdown, so a sign that is text in the source is escaped.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    /// Plain text with a `#` before each heading, as a Word file is read.
    Outlined,
    Markdown,
}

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
    is_subheading: bool,
    /// The blank lines above it, unless a heading or a removed line lies between it and the last paragraph.
    gap: Option<usize>,
}

impl Format {
    fn words(self, text: &str) -> String {
        if self == Format::Markdown { text.to_owned() } else { markup::escaped(text) }
    }

    fn paragraph(self, text: &str) -> String {
        let resembles_heading = self == Format::Text && markdown_heading(text).is_some();
        if resembles_heading { format!("\\{}", self.words(text)) } else { self.words(text) }
    }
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
        let mut gap = None;
        let parted = piece.heading_end.filter(|end| piece.span.contains(end)).unwrap_or(piece.span.start);
        let head = text::lines(&self.source[piece.span.start..parted]).filter(|_| parted > piece.span.start);
        for raw in head.chain(text::lines(&self.source[parted..piece.span.end])) {
            let start = span_of(self.source, raw).start;
            let typed = text::trim(raw);
            let line = html::within(typed);
            // The empty line after a piece's last break starts where the next piece does.
            let role = self.roles.get(&start).filter(|_| !raw.is_empty());
            let mut gap_above = gap.take();
            if Some(start) == piece.heading {
                cleaned.opening = self.join(std::mem::take(&mut paragraphs), &mut cleaned.cuts);
                self.head(piece, typed, &mut cleaned);
            } else if let Some(Role::Subheading) = role {
                let text = format!("## {}", self.clean_heading(typed, &mut cleaned.cuts));
                paragraphs.push(Paragraph { text, rule: None, is_subheading: true, gap: None });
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
                    for part in parts {
                        paragraphs.push(Paragraph {
                            text: part.into(),
                            rule: rule.clone(),
                            is_subheading: false,
                            gap: gap_above.take(),
                        });
                    }
                    wrapped_from = Some(raw).filter(|_| rule.is_none());
                    above = line;
                    gap = Some(0);
                } else if line.is_empty() {
                    gap = gap_above.map(|blanks| blanks + 1);
                }
            }
            after_gap = line.is_empty();
        }
        cleaned.body = self.join(paragraphs, &mut cleaned.cuts);
        cleaned.cuts.sort_by_key(|cut| cut.span.start);
        cleaned
    }

    /// A volume that every heading names is written once, above the first.
    fn head(&self, piece: &Piece, typed: &str, cleaned: &mut Cleaned) {
        let mut heading = self.clean_heading(typed, &mut cleaned.cuts);
        if let Some(number) = piece.printed.filter(|_| piece.slip == Some(Slip::Misspelt)) {
            heading = format!("第{number}章 {}", self.format.words(&piece.title)).trim_end().to_owned();
        } else if let Some((volume, _)) = heading::parted_at_volume(heading::bare(typed))
            && let Some((written, own)) = heading::parted_at_volume(&heading)
        {
            let own = own.to_owned();
            if piece.volume.is_some() && cleaned.opening.is_empty() {
                cleaned.opening = format!("## {written}");
                heading = own;
            } else {
                let span = span_of(self.source, volume);
                if !self.cut(Junk::RepeatedHeading, &span, &span_of(self.source, typed), &mut cleaned.cuts) {
                    heading = own;
                }
            }
        }
        cleaned.heading = Some(heading);
    }

    fn clean_heading(&self, typed: &str, cuts: &mut Vec<Cut>) -> String {
        let typed = markdown_heading(typed).unwrap_or(typed);
        let line = html::within(typed);
        let bare = without_ornaments(line);
        let mut found = self.in_source(bare, junk::in_heading(bare));
        let inner = span_of(line, bare);
        for ornament in [&line[..inner.start], &line[inner.end..]] {
            found.push((span_of(self.source, text::trim(ornament)), Junk::Ornament));
        }
        self.format.words(text::trim(&self.without(typed, found, cuts).replace('\n', " ")))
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
        let is_notice = matches!(junk, Junk::Advert | Junk::Begging);
        let is_kept = self.kept.contains(&span.start) || self.keeps_notices && is_notice;
        cuts.push(Cut { junk, span: span.clone(), line: line.clone(), is_kept });
        is_kept
    }

    /// A ruled line marks a change of scene inside a chapter, and nothing at its edge.
    fn join(&self, paragraphs: Vec<Paragraph>, cuts: &mut Vec<Cut>) -> String {
        let is_story = |paragraph: &Paragraph| paragraph.rule.is_none();
        let first = paragraphs.iter().position(is_story).unwrap_or(0);
        let end = paragraphs.iter().rposition(is_story).map_or(0, |last| last + 1);
        let usual_gap = usual_gap(paragraphs.iter().filter_map(|paragraph| paragraph.gap));
        let mut texts = Vec::new();
        for (at, Paragraph { text, rule, is_subheading, gap }) in paragraphs.into_iter().enumerate() {
            let is_written = is_subheading || rule.is_some();
            let at_edge = rule.filter(|_| !(first..end).contains(&at));
            if at_edge.is_none_or(|rule| self.cut(Junk::Ornament, &rule, &rule, cuts)) {
                let text = if is_written { text } else { self.format.paragraph(&text) };
                let opens_scene = !texts.is_empty() && gap.is_some_and(|gap| gap > usual_gap);
                texts.push(if opens_scene { format!("\n{text}") } else { text });
            }
        }
        texts.join("\n\n")
    }
}

/// Signs that only end a heading, and touch its last word, belong to the title: `C#`, `评级★★★`, `去你**`.
fn without_ornaments(line: &str) -> &str {
    let bare = heading::bare(line);
    let Some(after) = line.strip_prefix(bare).filter(|_| !bare.is_empty()) else { return bare };
    &line[..bare.len() + after.find(is_blank).unwrap_or(after.len())]
}
