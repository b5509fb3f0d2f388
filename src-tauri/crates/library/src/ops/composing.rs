//! The text of a new chapter, from a title and content as they were sent.

use inkline_prose::text::chapter_name::{heading_numbering, title_in_heading};
use inkline_prose::text::document::Document;
use inkline_prose::text::{self, is_blank, span_of};
use inkline_prose::text::{markup, section};

use crate::disk::text::require_text;
use crate::{Result, fail, limits};

/// What a model wraps a heading in.
const HEADING_MARKS: [char; 9] = ['#', '*', '_', '【', '】', '《', '》', '[', ']'];

pub struct Composed {
    pub text: String,
    /// The content opened with a heading of its own, which gave way to the title.
    pub merged_heading: bool,
}

/// A title as it was sent, perhaps with a chapter number before it.
#[derive(Clone, Copy)]
pub struct Title<'t> {
    whole: &'t str,
    /// Without that number.
    pub name: &'t str,
    pub number: Option<u32>,
}

impl<'t> Title<'t> {
    pub fn of(sent: &'t str) -> Result<Title<'t>> {
        let line = one_line(sent)?;
        let whole = if line.starts_with('#') { Document::heading_of(line).unwrap_or(line) } else { line };
        // `007 行动` and `重读 第三章` are titles through and through.
        let numbering = heading_numbering(whole).filter(|numbering| {
            let before = &whole[..numbering.marker.start];
            numbering.marker != numbering.numeral
                && (before.is_empty() || section::volume_number(before).is_some())
        });
        Ok(match numbering {
            Some(numbering) => Title { whole, name: title_in_heading(whole), number: Some(numbering.number) },
            None => Title { whole, name: whole, number: None },
        })
    }

    pub fn as_sent(&self) -> Option<&'t str> {
        Some(self.whole).filter(|whole| !whole.is_empty())
    }

    /// `chapter`, which opens with this title, under its name alone.
    pub fn without_number(&self, chapter: &str) -> Result<String> {
        let name = Some(self.name).filter(|name| !name.is_empty());
        let (front_matter, rest) = parted(chapter);
        Ok(compose(name, Some(&format!("{front_matter}\n{}", without_heading(rest))))?.text)
    }
}

pub fn one_line(title: &str) -> Result<&str> {
    let title = text::trim(title);
    if title.contains(['\n', '\r', '\u{2028}', '\u{2029}']) {
        fail!(Invalid, "标题里不能换行。请只写一行。");
    }
    require_text(title).map(|()| title)
}

pub fn is_h1(line: &str) -> bool {
    text::trim(line).strip_prefix('#').is_some_and(|rest| rest.starts_with(is_blank))
}

fn is_empty(line: &&str) -> bool {
    text::trim(line).is_empty()
}

/// Whether the line says again what `heading` does, however it is marked up.
fn repeats_heading(line: &str, heading: &str) -> bool {
    let bare = line.trim_matches(|c| is_blank(c) || HEADING_MARKS.contains(&c));
    let bare = bare.strip_prefix("标题：").unwrap_or(bare);
    let is_numbered = Title::of(bare).is_ok_and(|title| title.number.is_some());
    let name = |heading| title_in_heading(heading).trim_matches(HEADING_MARKS);
    is_numbered && Document::heading_of(bare).is_some() || !bare.is_empty() && name(bare) == name(heading)
}

pub fn compose(heading: Option<&str>, content: Option<&str>) -> Result<Composed> {
    let (front_matter, content) = parted(content.unwrap_or_default());
    let lines: Vec<&str> = text::lines(content).collect();
    let mut body_starts = 0;
    let mut merged_heading = false;
    for line in &lines {
        let gives_way = |heading| is_h1(line) && !merged_heading || repeats_heading(line, heading);
        if heading.is_some_and(gives_way) {
            merged_heading = true;
        } else if !is_empty(line) {
            break;
        }
        body_starts += 1;
    }
    let body = lines[body_starts..].join("\n");
    let mut parts = Vec::from_iter((!front_matter.is_empty()).then(|| format!("{front_matter}\n")));
    parts.extend(heading.map(|heading| format!("# {heading}\n")));
    if !body.trim_end().is_empty() {
        parts.push(format!("{}\n", body.trim_end()));
    }
    let text = parts.join("\n");
    limits::check_text("这一章", &text)?;
    require_text(&text).map(|()| Composed { text, merged_heading })
}

fn parted(chapter: &str) -> (&str, &str) {
    chapter.split_at(markup::front_matter(chapter).len())
}

/// A chapter up to the end of its heading, or of its front matter if that gives the title.
pub fn head(chapter: &str) -> &str {
    let heading_end = Document::heading_of(chapter).map_or(0, |heading| span_of(chapter, heading).end);
    &chapter[..heading_end.max(markup::front_matter(chapter).len())]
}

/// What of a chapter can follow other text: all but the heading that it opens with. The first line keeps its
/// indent. Front matter would read as prose there, and so becomes a comment.
pub fn without_heading(chapter: &str) -> String {
    let (front_matter, rest) = parted(chapter);
    let mut lines = text::lines(rest).skip_while(is_empty).peekable();
    let heading = Document::heading_of(rest).map(|heading| span_of(rest, heading).end);
    lines.next_if(|line| heading.is_some_and(|end| end <= span_of(rest, line).end));
    let body = lines.skip_while(is_empty).collect::<Vec<_>>().join("\n").trim_end().to_owned();
    if front_matter.is_empty() { body } else { format!("<!--\n{front_matter}\n-->\n\n{body}") }
}

/// `chapter` under `heading`, marked up as the heading of `model`, another chapter's text, is.
pub fn headed_like(chapter: &str, heading: &str, model: &str) -> String {
    let marks = |text: &str| {
        let words = span_of(text, Document::heading_of(text)?);
        let line_starts = text[..words.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let marks = &text[line_starts..words.start];
        marks.chars().all(|c| c == '#' || is_blank(c)).then(|| (line_starts..words.end, marks.to_owned()))
    };
    let Some((line, own_marks)) = marks(chapter) else { return chapter.to_owned() };
    let with = |marks: &str| format!("{}{marks}{heading}{}", &chapter[..line.start], &chapter[line.end..]);
    // Without a `#`, not every title reads as a heading.
    let like_model = marks(model).map(|(_, marks)| with(&marks));
    like_model.filter(|text| Document::heading_of(text) == Some(heading)).unwrap_or_else(|| with(&own_marks))
}
