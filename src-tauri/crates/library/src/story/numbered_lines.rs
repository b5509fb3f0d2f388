//! The lines of the outline and of the hooks, each of which is about one chapter.

use inkline_prose::chapter_name::{self, number_of_key};
use inkline_prose::numerals;
use inkline_prose::text::{self, Span, span_of, trim};

/// `- 3 …`, `- 第3章 …` or `- 3、…`. A chapter without a number is named: `- 〔楔子〕…`.
pub struct Line<'t> {
    pub key: String,
    pub about: &'t str,
    /// `第3章` or `〔楔子〕`, and within the former `3`.
    label: &'t str,
    numeral: Option<&'t str>,
}

pub fn bullet(line: &str) -> Option<&str> {
    trim(line).strip_prefix(['-', '*']).map(trim)
}

pub fn parse(line: &str) -> Option<Line<'_>> {
    let item = bullet(line)?;
    let enclosed = |open: char, close: char| item.strip_prefix(open)?.split_once(close);
    let (key, numeral, rest) = match enclosed('〔', '〕') {
        Some((name, rest)) => (name.to_owned(), None, rest),
        None => {
            let figures = item.len() - item.trim_start_matches(|c| text::narrow(c).is_ascii_digit()).len();
            let (numeral, rest) = enclosed('第', '章').unwrap_or(item.split_at(figures));
            (chapter_name::key(numerals::parse(numeral)?), Some(trim(numeral)), rest)
        }
    };
    let about = rest.trim_start_matches(|c| text::is_blank(c) || "、.．：:".contains(c));
    Some(Line { key, about, label: &item[..item.len() - rest.len()], numeral })
}

pub fn all(sheet: &str) -> impl Iterator<Item = Line<'_>> {
    text::lines(sheet).filter_map(parse)
}

/// Changes only the labels of the lines that `rename` has a new key for.
pub fn rekey(sheet: &str, rename: impl Fn(&str) -> Option<String>) -> String {
    let mut edits = Vec::new();
    for line in all(sheet) {
        let Some(key) = rename(&line.key) else { continue };
        edits.push(match (number_of_key(&key), line.numeral) {
            (Some(number), Some(numeral)) => {
                let width = if numeral.starts_with('0') { numeral.len() } else { 1 };
                (span_of(sheet, numeral), numerals::spell_like(numeral, number, width))
            }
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
    let about = |key: &str| all(sheet).find(|line| line.key == key).map(|line| line.about);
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
