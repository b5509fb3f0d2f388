//! The block of fields on top of a file.

use crate::text::{self, span_of};

const TITLE_KEYS: [&str; 3] = ["title", "chapter_title", "标题"];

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_title_is_read_however_it_is_quoted() {
        for field in ["title: 借伞", "Title: \"借伞\"", "id: 3\n标题: '借伞'"] {
            assert_eq!(title(&format!("---\n{field}\n---\n")), Some("借伞"), "{field}");
        }
        assert_eq!(title("---\nbook:\n  title: 渡口\n---\n"), None);
    }
}
