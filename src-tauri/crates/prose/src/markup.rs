//! What a Markdown file holds beside its prose: front matter and comments.

use std::borrow::Cow;

use crate::text::{self, Span, is_blank, span_of};

const COMMENT_MARKS: [(&str, &str); 2] = [("<!--", "-->"), ("%%", "%%")];
/// With these beside it, `%%` is part of a curse: `#￥%%&`.
const CURSE_MARKS: &str = "@#$%^&*￥";
const TITLE_KEYS: [&str; 3] = ["title", "chapter_title", "标题"];

/// A line that shows something.
pub struct Line<'source> {
    /// Counted from 1 at the top of the file.
    pub number: usize,
    /// From the first character shown to the last.
    pub extent: &'source str,
    /// The same, without any comment inside it.
    pub shown: Cow<'source, str>,
}

/// Where the front matter and the comments lie, in order.
pub fn notes(source: &str) -> Vec<Span> {
    let body = front_matter(source).len();
    let mut notes = Vec::from_iter((body > 0).then_some(0..body));
    let mut next_of_kind = COMMENT_MARKS.map(|marks| next_comment(source, marks, body));
    while let Some(note) = next_of_kind.iter().flatten().min_by_key(|note| note.start).cloned() {
        // A mark inside a comment of the other kind opens nothing.
        for (next, marks) in next_of_kind.iter_mut().zip(COMMENT_MARKS) {
            if next.as_ref().is_some_and(|next| next.start < note.end) {
                *next = next_comment(source, marks, note.end);
            }
        }
        notes.push(note);
    }
    notes
}

fn next_comment(source: &str, (opener, closer): (&str, &str), mut from: usize) -> Option<Span> {
    loop {
        let start = find(source, opener, from)?;
        from = start + opener.len();
        let end = find(source, closer, from)? + closer.len();
        if opener != closer || is_percent_comment(source, start..end) {
            return Some(start..end);
        }
    }
}

fn find(source: &str, mark: &str, from: usize) -> Option<usize> {
    memchr::memmem::find(&source.as_bytes()[from..], mark.as_bytes()).map(|at| from + at)
}

/// One that runs over several lines must open its first.
fn is_percent_comment(source: &str, span: Span) -> bool {
    let (before, inside) = (&source[..span.start], &source[span.start + 2..span.end - 2]);
    let is_curse = |c| CURSE_MARKS.contains(c);
    let opens_line = before.is_empty() || before.trim_end_matches([' ', '\t', '　']).ends_with(['\n', '\r']);
    !before.ends_with(is_curse)
        && !inside.starts_with(is_curse)
        && (opens_line || !inside.contains(['\n', '\r']))
}

/// The block of `key: value` lines that `source` opens with, fences included. Empty if it has none.
pub fn front_matter(source: &str) -> &str {
    let mut lines = text::lines(source).filter(|line| !text::trim(line).is_empty());
    let (fences, assigns): (&[&str], char) = match lines.next().map(text::trim) {
        Some("---") => (&["---", "..."], ':'),
        Some("+++") => (&["+++"], '='),
        _ => return "",
    };
    let mut has_field = false;
    for line in lines {
        if fences.contains(&line.trim_end()) {
            return if has_field { &source[..span_of(source, line).end] } else { "" };
        }
        let goes_on = line.starts_with('#') || has_field && line.starts_with([' ', '\t', '-', '[', ']']);
        let is_field = field(line, assigns).is_some();
        if !is_field && !goes_on {
            break;
        }
        has_field |= is_field;
    }
    ""
}

fn field(line: &str, assigns: char) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(assigns)?;
    let is_key = key.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && key.chars().all(|c| c.is_alphanumeric() || "_-. ".contains(c));
    let value = text::trim(value);
    is_key.then_some((key.trim_end(), value))
}

/// The title that the front matter gives.
pub fn title(source: &str) -> Option<&str> {
    let fields = text::lines(front_matter(source)).filter_map(|line| field(line, ':').or(field(line, '=')));
    let mut titles = fields.filter(|(key, _)| TITLE_KEYS.iter().any(|known| key.eq_ignore_ascii_case(known)));
    Some(titles.next()?.1.trim_matches(['"', '\''])).filter(|title| title.contains(text::is_letter))
}

/// The lines that show something once `notes` are hidden.
pub fn lines<'source>(source: &'source str, notes: &[Span]) -> impl Iterator<Item = Line<'source>> {
    (1..).zip(text::lines(source)).filter_map(move |(number, raw)| {
        let line = span_of(source, raw);
        let ahead = &notes[notes.partition_point(|note| note.end <= line.start)..];
        if ahead.first().is_none_or(|note| note.start >= line.end) {
            let extent = text::trim(raw);
            return (!extent.is_empty()).then_some(Line { number, extent, shown: extent.into() });
        }
        let shown: Vec<(usize, char)> =
            shown_chars(source, ahead, line).skip_while(|&(_, c)| is_blank(c)).collect();
        let last = shown.iter().rposition(|&(_, c)| !is_blank(c))?;
        let extent = &source[shown[0].0..shown[last].0 + shown[last].1.len_utf8()];
        Some(Line { number, extent, shown: shown[..=last].iter().map(|&(_, c)| c).collect() })
    })
}

/// The characters at `span` that no note hides, with their offsets.
pub fn shown_chars(source: &str, notes: &[Span], span: Span) -> impl Iterator<Item = (usize, char)> {
    let is_hidden = |at: usize| {
        notes.get(notes.partition_point(|note| note.end <= at)).is_some_and(|note| note.start <= at)
    };
    let start = span.start;
    source[span].char_indices().map(move |(at, c)| (start + at, c)).filter(move |&(at, _)| !is_hidden(at))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(source: &str) -> String {
        lines(source, &notes(source)).map(|line| line.shown).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn notes_are_hidden() {
        for source in [
            "---\ntitle: 借伞\ntags:\n  - 雨\n---\n雨停了。",
            "\u{FEFF}---\r\n标题: 借伞\r\n...\r\n\r\n　　雨停了。\r\n",
            "+++\ntitle = \"借伞\"\n+++\n雨停了。",
            "%%待改%%雨停了。<!-- 第二稿 -->",
            "雨<!-- 或 %% 雪 -->停%% 住 %%了。",
            "%%\n# 备忘\n伞是谁的？\n%%\n雨停了。\n<!--\n\n下章还伞\n-->",
        ] {
            assert_eq!(shown(source), "雨停了。", "{source}");
        }
    }

    #[test]
    fn prose_that_resembles_a_note_is_shown() {
        for source in [
            "---|雨停了。|---|天亮了。",
            "---|他说:走吧。|雨停了。|---",
            "“#￥%%&！”他骂。“@%%*！”",
            "涨了100%%。|又跌了50%%。",
            "<!-- 没写完|雨停了。",
        ] {
            assert_eq!(shown(&source.replace('|', "\n")), source);
        }
    }

    #[test]
    fn the_title_is_read_however_it_is_quoted() {
        for field in ["title: 借伞", "Title: \"借伞\"", "id: 3\n标题: '借伞'"] {
            assert_eq!(title(&format!("---\n{field}\n---\n")), Some("借伞"), "{field}");
        }
        assert_eq!(title("---\nbook:\n  title: 渡口\n---\n"), None);
    }
}
