//! The chapters that someone means by what they typed: names, numbers, and ranges such as `1-20、25`.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use inkline_prose::text::chapter_name::{self, MAX_NUMBER};
use inkline_prose::text::numerals;

use crate::book::chapters;
use crate::book::toc::Chapter;
use crate::{Book, Result, fail};

const DASHES: [&str; 14] = ["-", "–", "—", "─", "－", "~", "～", "〜", "…", "..", "。。", "到", "至", "to"];
const SEPARATORS: [char; 11] = [',', '，', '、', ';', '；', '。', ' ', '　', '和', '与', '及'];

/// Their files, in reading order.
pub fn select(book: &Book, references: &[String]) -> Result<Vec<String>> {
    let files = book.chapters();
    let names: HashSet<&str> = files.iter().map(|chapter| chapter.file()).collect();
    let mut chosen: HashSet<&str> = HashSet::new();
    for reference in references {
        if let Some(name) = names.get(reference.as_str()) {
            chosen.insert(name);
        } else if let Some(ranges) = parse_ranges(reference) {
            for range in ranges {
                chosen.extend(numbered_within(book, range)?);
            }
        } else {
            chosen.insert(named_by_all_of(book, reference)?);
        }
    }
    let in_order = files.iter().filter(|chapter| chosen.contains(chapter.file()));
    Ok(in_order.map(|chapter| chapter.file().to_owned()).collect())
}

/// The same as chapters. No references mean the whole book.
pub fn chapters_or_all<'b>(book: &'b Book, references: &[String]) -> Result<Vec<&'b Chapter>> {
    if references.is_empty() {
        return Ok(book.chapters().iter().collect());
    }
    let positions = select(book, references)?.into_iter().filter_map(|file| book.toc.position_of_file(&file));
    Ok(positions.map(|at| &book.chapters()[at]).collect())
}

fn numbered_within(book: &Book, range: RangeInclusive<u32>) -> Result<Vec<&str>> {
    let within =
        book.chapters().iter().filter(|chapter| chapter.number.is_some_and(|number| range.contains(&number)));
    let within: Vec<&str> = within.map(|chapter| chapter.file()).collect();
    if within.is_empty() {
        let wanted = match range.into_inner() {
            (first, last) if first == last => format!("第 {first} 章"),
            (first, MAX_NUMBER) => format!("第 {first} 章和以后的章"),
            (first, last) => format!("第 {first}-{last} 章"),
        };
        fail!(NotFound, "《{}》里没有{wanted}，请检查章号。", book.name);
    }
    Ok(within)
}

/// A chapter that matches only the first number of what was typed would hide a mistyped range.
fn named_by_all_of<'b>(book: &'b Book, reference: &str) -> Result<&'b str> {
    let found = chapters::find(book, reference)?;
    let typed = reference.trim().trim_start_matches('#').trim_end_matches(".md");
    let name = chapter_name::parse(typed);
    if name.number.is_some() && !found.name.title.contains(&name.title) && !found.file().contains(typed) {
        fail!(Invalid, "看不懂「{reference}」指的是哪几章。请写成 1-10 或 1-5、8 这样。");
    }
    Ok(found.file())
}

/// A range with an end left out runs to that end of the book.
fn parse_ranges(text: &str) -> Option<Vec<RangeInclusive<u32>>> {
    let mut text = text.replace(['第', '章', '回', '从'], "");
    for dash in DASHES {
        text = text.replace(dash, "-");
    }
    let text = text.split('-').map(str::trim).collect::<Vec<_>>().join("-");
    let ranges: Option<Vec<_>> =
        text.split(SEPARATORS).filter(|part| !part.is_empty()).map(parse_range).collect();
    ranges.filter(|ranges| !ranges.is_empty())
}

fn parse_range(part: &str) -> Option<RangeInclusive<u32>> {
    let ends = part.split('-').map(|end| end.trim_matches('.')).filter(|end| !end.is_empty());
    let numbers: Vec<u32> = ends.map(numerals::parse).collect::<Option<_>>()?;
    match numbers[..] {
        [first] if part.ends_with('-') => Some(first..=MAX_NUMBER),
        [last] if part.starts_with('-') => Some(1..=last),
        [only] => Some(only..=only),
        [one, other] => Some(one.min(other)..=one.max(other)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_read_however_it_is_typed() {
        let ways = [
            "1-10",
            "1—10。",
            "1..10",
            "1...10",
            "1——10",
            "１～１０",
            "10-1",
            "第一章到第十章",
            "1 至 10 章",
            "-10",
        ];
        for typed in ways {
            assert_eq!(parse_ranges(typed), Some(vec![1..=10]), "{typed}");
        }
        assert_eq!(parse_ranges("3-"), Some(vec![3..=MAX_NUMBER]));
        assert_eq!(parse_ranges("1-2和5、7"), Some(vec![1..=2, 5..=5, 7..=7]));
    }

    #[test]
    fn what_is_no_range_is_not_guessed_at() {
        for typed in ["1-5-8", "1/5", "1.5", "前10章", "-", "章", ""] {
            assert_eq!(parse_ranges(typed), None, "{typed}");
        }
    }
}
