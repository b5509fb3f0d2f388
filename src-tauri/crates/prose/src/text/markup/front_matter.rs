//! The block of fields on top of a file.

use super::labels::{Subject, subject_of};
use crate::text::{self, Span, span_of};

const TITLE_KEYS: [&str; 5] = ["title", "chapter_title", "标题", "章节标题", "章名"];
const FILING_KEYS: [&str; 6] = ["作者", "标签", "分类", "创建时间", "更新时间", "版本"];

/// The block of `key: value` lines that `source` opens with, fences included. Empty if it has none.
pub fn front_matter(source: &str) -> &str {
    let mut lines = text::lines(source).filter(|line| !text::trim(line).is_empty());
    let (fences, assigns): (&[&str], char) = match lines.next().map(text::trim) {
        Some("---") => (&["---", "..."], ':'),
        Some("+++") => (&["+++"], '='),
        _ => return "",
    };
    let mut keys = Vec::new();
    for line in lines {
        if fences.contains(&line.trim_end()) {
            return if are_of_a_file(&keys) { &source[..span_of(source, line).end] } else { "" };
        }
        let goes_on =
            line.starts_with('#') || !keys.is_empty() && line.starts_with([' ', '\t', '-', '[', ']']);
        match field(line, assigns) {
            Some((key, _)) => keys.push(key),
            None if goes_on => {}
            None => break,
        }
    }
    ""
}

/// A story may open with a panel of fields between two rules, too.
fn are_of_a_file(keys: &[&str]) -> bool {
    let has = |subject: Subject| keys.iter().any(|key| subject_of(key) == subject);
    let is_a_programs = |key: &&str| key.is_ascii() && !key.chars().all(|c| c.is_ascii_uppercase());
    has(Subject::Chapter)
        || keys.iter().any(|key| is_title_key(key))
        || !has(Subject::Story)
            && (has(Subject::Craft) || keys.iter().any(|key| is_a_programs(key) || FILING_KEYS.contains(key)))
}

fn is_title_key(key: &str) -> bool {
    TITLE_KEYS.iter().any(|known| key.eq_ignore_ascii_case(known))
}

fn field(line: &str, assigns: char) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(assigns)?;
    let is_key = key.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && key.chars().all(|c| c.is_alphanumeric() || "_-. ".contains(c));
    let value = text::trim(value);
    is_key.then_some((key.trim_end(), value))
}

/// What the front matter has under `key`.
pub fn field_of<'s>(source: &'s str, key: &str) -> Option<&'s str> {
    let mut fields = fields_in(front_matter(source));
    Some(fields.find(|(own, _)| own.eq_ignore_ascii_case(key))?.1.trim_matches(['"', '\'']))
}

fn fields_in(block: &str) -> impl Iterator<Item = (&str, &str)> {
    text::lines(block)
        .filter_map(|line| [':', '=', '：'].into_iter().find_map(|assigns| field(line, assigns)))
}

/// The title that the front matter gives, or other notes that `source` opens with.
pub fn title<'s>(source: &'s str, notes: &[Span]) -> Option<&'s str> {
    let on_top = notes.first().filter(|note| text::trim(&source[..note.start]).is_empty())?;
    let mut titles = fields_in(&source[on_top.clone()]).filter(|(key, _)| is_title_key(key));
    Some(titles.next()?.1.trim_matches(['"', '\''])).filter(|title| title.contains(text::is_letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn title_of(source: &str) -> Option<String> {
        title(source, std::slice::from_ref(&(0..front_matter(source).len()))).map(str::to_owned)
    }

    #[test]
    fn the_title_is_read_however_it_is_quoted() {
        for field in ["title: 借伞", "Title: \"借伞\"", "id: 3\n标题: '借伞'"] {
            assert_eq!(title_of(&format!("---\n{field}\n---\n")).as_deref(), Some("借伞"), "{field}");
        }
        assert_eq!(title_of("---\nbook:\n  title: 渡口\n---\n"), None);
    }
}
