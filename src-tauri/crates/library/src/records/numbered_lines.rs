//! The lines of the outline and of the hooks, each of which is about one chapter.

use inkline_prose::chapter_name::{self, number_of_key};
use inkline_prose::text::{self, Span, span_of, trim};
use inkline_prose::{numerals, section};

const UNITS: [char; 3] = ['章', '回', '话'];
const SEPARATORS: &str = "、.．：:)）|*";

/// `- 3 …`, `第3章 …`, `## 第三章`, `3. …` or `| 3 | … |`. A chapter without a number is named: `- 〔楔子〕…`.
pub struct Line<'t> {
    /// Among the sheet's lines.
    pub index: usize,
    pub key: String,
    pub about: &'t str,
    /// The lines beneath it.
    details: Vec<&'t str>,
    /// `第3章` or `〔楔子〕`, and within the former `3`.
    label: &'t str,
    numeral: Option<&'t str>,
    /// It has only a number at the start of its line, as an item of any list does.
    is_bare: bool,
}

impl Line<'_> {
    pub fn in_full(&self) -> String {
        let parts =
            [self.about].into_iter().chain(self.details.iter().copied()).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join("；")
    }
}

pub fn bullet(line: &str) -> Option<&str> {
    trim(line).strip_prefix(['-', '*', '+', '•', '·']).filter(|rest| !rest.starts_with('*')).map(trim)
}

fn parse(index: usize, line: &str) -> Option<Line<'_>> {
    let item = bullet(line).unwrap_or(line).trim_start_matches(|c| text::is_blank(c) || "#*|【".contains(c));
    let is_marked = |(numeral, _): &(&str, &str)| numerals::parse(numeral).is_some();
    let marked = item.strip_prefix('第').and_then(|rest| rest.split_once(UNITS)).filter(is_marked);
    let (key, numeral, rest) = match item.strip_prefix('〔').and_then(|rest| rest.split_once('〕')) {
        Some((name, rest)) => (name.to_owned(), None, rest),
        None => {
            let figures = item.len() - item.trim_start_matches(|c| text::narrow(c).is_ascii_digit()).len();
            let (numeral, rest) = marked.unwrap_or(item.split_at(figures));
            (chapter_name::key(numerals::parse(numeral)?), Some(trim(numeral)), rest)
        }
    };
    let is_separator = |c| text::is_blank(c) || SEPARATORS.contains(c) || c == '】';
    let is_bare = marked.is_none() && numeral.is_some() && bullet(line).is_none();
    let about = rest.trim_matches(|c| text::is_blank(c) || "|*".contains(c)).trim_start_matches(is_separator);
    let counts_something_else =
        !rest.starts_with(is_separator) || about.starts_with(|c: char| c.is_ascii_digit() || c == '年');
    let label = &item[..item.len() - rest.len()];
    Some(Line { index, key, about, details: Vec::new(), label, numeral, is_bare })
        .filter(|_| !is_bare || !counts_something_else)
}

/// A list under a chapter counts from 1 again, and its items are that chapter's details.
pub fn all(sheet: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    // The latest number of such a list, and whether the last chapter's lines have ended.
    let (mut listed, mut has_ended) = (None, true);
    for (index, text) in text::lines(sheet).enumerate().filter(|(_, text)| !trim(text).is_empty()) {
        let mut line = parse(index, text);
        if let Some(number) =
            line.as_ref().filter(|line| line.is_bare).and_then(|line| number_of_key(&line.key))
        {
            let is_item = !has_ended && (number == 1 || listed == Some(number - 1) && !text.starts_with('#'));
            listed = is_item.then_some(number);
            line = line.filter(|_| !is_item);
        } else if line.is_some() {
            listed = None;
        }
        match line {
            Some(line) => {
                lines.push(line);
                has_ended = false;
            }
            None if trim(text).starts_with(['#', '【']) || section::names_a_volume(trim(text)) => {
                has_ended = true
            }
            None if has_ended => {}
            None => lines
                .last_mut()
                .into_iter()
                .for_each(|line| line.details.push(bullet(text).unwrap_or(trim(text)))),
        }
    }
    lines
}

/// Changes only the labels of the lines that `rename` has a new key for.
pub fn rekey(sheet: &str, rename: impl Fn(&str) -> Option<String>) -> String {
    let mut edits = Vec::new();
    for line in all(sheet) {
        let Some(key) = rename(&line.key) else { continue };
        edits.push(match (number_of_key(&key), line.numeral) {
            (Some(number), Some(numeral)) => (span_of(sheet, numeral), numerals::respell(numeral, number)),
            (Some(number), None) => {
                let is_spaced =
                    sheet[span_of(sheet, line.label).end..].starts_with(chapter_name::is_separator);
                (span_of(sheet, line.label), format!("{number}{}", if is_spaced { "" } else { " " }))
            }
            (None, _) => (span_of(sheet, line.label), format!("〔{key}〕")),
        });
    }
    spliced(sheet, edits)
}

/// Adds what the line of `from` says to the line of `to`, if there are both.
pub fn join(sheet: &str, to: &str, from: &str) -> String {
    let about = |key: &str| all(sheet).into_iter().find(|line| line.key == key).map(|line| line.about);
    let Some((first, second)) = about(to).zip(about(from)) else { return sheet.to_owned() };
    spliced(sheet, vec![(span_of(sheet, first), format!("{first}；{second}"))])
}

fn spliced(sheet: &str, edits: Vec<(Span, String)>) -> String {
    let (mut changed, mut kept_from) = (String::new(), 0);
    for (span, new) in edits {
        changed.extend([&sheet[kept_from..span.start], &new]);
        kept_from = span.end;
    }
    changed + &sheet[kept_from..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(sheet: &str) -> Vec<String> {
        all(sheet).iter().map(|line| format!("{} {}", line.key, line.in_full())).collect()
    }

    #[test]
    fn a_chapters_line_is_read_however_it_is_marked() {
        let ways = [
            "- 8 借伞",
            "第8章 借伞",
            "8. 借伞",
            "８、借伞",
            "### 第八章：借伞",
            "**第8章** 借伞",
            "| 8 | 借伞 |",
            "【第8章】\n借伞",
        ];
        for sheet in ways {
            assert_eq!(read(sheet), ["第08章 借伞"], "{sheet}");
        }
        assert!(read("1998 年的事\n3个人\n2.5 万字\n第一卷 渡口").is_empty());
    }

    #[test]
    fn a_list_under_a_chapter_is_part_of_it() {
        let sheet = "## 第1章 借伞\n1. 下雨\n2. 敲门\n第8章 还伞\n9. 夜渡\n## 第二卷\n另一条线";
        assert_eq!(read(sheet), ["第01章 借伞；1. 下雨；2. 敲门", "第08章 还伞", "第09章 夜渡"]);
    }
}
