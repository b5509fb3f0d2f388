//! The text of a new chapter, from a title and content as they were sent.

use inkline_prose::document::Document;
use inkline_prose::text::{self, is_blank, span_of};

use crate::disk::text::require_text;
use crate::{Result, fail, limits};

pub struct Composed {
    pub text: String,
    /// The content opened with a heading of its own, which gave way to the title.
    pub merged_heading: bool,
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

pub fn compose(title: Option<&str>, content: Option<&str>) -> Result<Composed> {
    let mut lines = text::lines(content.unwrap_or_default()).skip_while(is_empty).peekable();
    let merged_heading = title.is_some() && lines.next_if(|line| is_h1(line)).is_some();
    let body = lines.skip_while(is_empty).collect::<Vec<_>>().join("\n");
    let mut parts = Vec::from_iter(title.map(|title| format!("# {title}\n")));
    if !body.trim_end().is_empty() {
        parts.push(format!("{}\n", body.trim_end()));
    }
    let text = parts.join("\n");
    limits::check_text("这一章", &text)?;
    require_text(&text).map(|()| Composed { text, merged_heading })
}

/// All but the heading that it opens with. The first line keeps its indent.
pub fn without_heading(chapter: &str) -> String {
    let mut lines = text::lines(chapter).skip_while(is_empty).peekable();
    let heading = Document::heading_of(chapter).map(|heading| span_of(chapter, heading).end);
    lines.next_if(|line| heading.is_some_and(|end| end <= span_of(chapter, line).end));
    lines.skip_while(is_empty).collect::<Vec<_>>().join("\n").trim_end().to_owned()
}
