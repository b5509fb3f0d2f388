//! Files that are numbered to keep their order, and not for their chapters: `01 楔子`, `02 第1章`, `03 插曲`.

use std::collections::HashSet;

use crate::text::chapter_name::{self, Numbering, is_separator};
use crate::text::{numerals, section};

/// A year or a date has more.
const MOST_INDEX: u32 = 1899;
const LEAST_SPACING: usize = 3;

/// One file of a folder.
pub struct Named<'a> {
    pub stem: &'a str,
    /// What its heading says.
    pub number: Option<u32>,
    pub title: &'a str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Counted {
    pub index: u32,
    pub number: Option<u32>,
    /// As its name has it.
    pub title: String,
}

/// The figures that a name opens with, bare or as in `ch01`.
pub fn index_in(stem: &str) -> Option<Numbering> {
    let start = stem.find(|c: char| !c.is_ascii_alphabetic() && !"-_ ".contains(c))?;
    let label = stem[..start].trim_end_matches(['-', '_', ' ']).to_ascii_lowercase();
    let end = stem.len() - stem[start..].trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let stands_apart = stem[end..].chars().next().is_none_or(|c| is_separator(c) || c == '第');
    if !stands_apart || !["", "c", "ch", "chap", "chapter"].contains(&label.as_str()) {
        return None;
    }
    let number = numerals::parse(&stem[start..end])?;
    let is_index = number <= MOST_INDEX && chapter_name::interlude(stem).is_none();
    is_index.then_some(Numbering { number, marker: 0..end, numeral: start..end })
}

/// The `第1章` that follows an index.
pub fn number_after(stem: &str, index: &Numbering) -> Option<Numbering> {
    chapter_name::numbering(stem).filter(|found| found.marker.start >= index.marker.end)
}

/// The number in a heading that says outright which chapter it is.
pub fn stated_in(heading: &str) -> Option<u32> {
    chapter_name::heading_numbering(heading).filter(|at| at.marker != at.numeral).map(|at| at.number)
}

/// One for each file that has an index. `None` where the figures in the names are the chapters' numbers.
pub fn count(files: &[Named]) -> Option<Vec<Option<Counted>>> {
    let indexes: Vec<Option<Numbering>> = files.iter().map(|file| index_in(file.stem)).collect();
    let mut indexed: Vec<(usize, &Numbering)> =
        indexes.iter().enumerate().filter_map(|(at, index)| Some((at, index.as_ref()?))).collect();
    // In `1-第1章`, `1-第2章` the figure is a volume's.
    let distinct: HashSet<u32> = indexed.iter().map(|(_, index)| index.number).collect();
    if indexed.len() < 2 || 4 * distinct.len() < 3 * indexed.len() {
        return None;
    }
    let in_name = |&(at, index): &(usize, &Numbering)| Some(number_after(files[at].stem, index)?.number);
    indexed.sort_by_cached_key(|file| (file.1.number, in_name(file)));
    let title_of = |&(at, index): &(usize, &Numbering)| {
        let stem = files[at].stem;
        let starts = number_after(stem, index).map_or(index.marker.end, |number| number.marker.end);
        chapter_name::tidy(stem[starts..].trim_start_matches(is_separator))
    };
    let is_outside = |file: &(usize, &Numbering)| {
        file.1.number == 0
            || [&title_of(file), files[file.0].title].into_iter().any(section::is_outside_count)
    };
    let chapters = indexed.iter().filter(|file| !is_outside(file)).count().max(1);
    let is_usual = |numbers: &[Option<u32>]| 2 * numbers.iter().flatten().count() >= chapters;
    let mut numbers: Vec<Option<u32>> = indexed.iter().map(in_name).collect();
    let by_names = is_usual(&numbers);
    if !by_names {
        let stated = Vec::from_iter(indexed.iter().map(|&(at, _)| files[at].number));
        let figures = Vec::from_iter(indexed.iter().map(|(_, index)| index.number));
        numbers = counted_through(stated.iter().copied()).or_else(|| counted_by_place(&stated, &figures))?;
    }
    if !is_usual(&numbers) || !numbers.iter().flatten().is_sorted() {
        return None;
    }
    let mut counted = vec![None; files.len()];
    let mut last = 0;
    let mut next_stated = 0;
    for (nth, file @ &(at, index)) in indexed.iter().enumerate() {
        while next_stated < nth || numbers.get(next_stated) == Some(&None) {
            next_stated += 1;
        }
        let has_room = numbers.get(next_stated).is_none_or(|&next| next > Some(last + 1));
        let number = numbers[nth].or((has_room && !is_outside(file)).then_some(last + 1));
        last = number.unwrap_or(last);
        counted[at] = Some(Counted { index: index.number, number, title: title_of(file) });
    }
    let differs = |file: &Counted| file.number.unwrap_or(0) != file.index;
    (by_names || counted.iter().flatten().any(differs)).then_some(counted)
}

/// Headings may count anew in each volume. Any other step back shows that they are out of date.
fn counted_through(stated: impl Iterator<Item = Option<u32>>) -> Option<Vec<Option<u32>>> {
    let mut numbers = Vec::new();
    let mut offset = 0;
    let mut last = 0;
    for own in stated {
        match own {
            Some(1) if last > 1 => offset += last,
            Some(own) if own <= last => return None,
            _ => {}
        }
        last = own.unwrap_or(last);
        numbers.push(own.map(|own| own + offset));
    }
    Some(numbers)
}

/// Figures that leave room, as `010` and `020` do, are no numbers even where the headings are out of date.
fn counted_by_place(stated: &[Option<u32>], figures: &[u32]) -> Option<Vec<Option<u32>>> {
    let is_spaced = (figures.last()? - figures.first()?) as usize >= LEAST_SPACING * (figures.len() - 1);
    let agreeing = stated.iter().zip(figures).filter(|(own, figure)| **own == Some(**figure)).count();
    let mut next = *stated.iter().flatten().min()?..;
    let numbers = stated.iter().map(|own| own.and_then(|_| next.next())).collect();
    (is_spaced && 2 * agreeing < figures.len()).then_some(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each file is its stem, and its heading after a `#`. An unnumbered one counts as 0.
    fn numbers(files: &str) -> Option<Vec<u32>> {
        let named = |file| {
            let (stem, heading) = str::split_once(file, '#').unwrap_or((file, ""));
            Named { stem, number: stated_in(heading), title: chapter_name::title_in_heading(heading) }
        };
        let counted = count(&Vec::from_iter(files.split('|').map(named)))?;
        Some(counted.into_iter().map(|file| file.and_then(|file| file.number).unwrap_or(0)).collect())
    }

    #[test]
    fn headings_give_the_numbers_where_files_only_keep_the_order() {
        for (files, expected) in [
            ("01 楔子|02 第1章|03 插曲|04 第2章", &[0, 1, 0, 2][..]),
            ("01-序章|02-第一章|03-第二章|04-尾声", &[0, 1, 2, 0]),
            ("010_第1章|020_灯下|030_第3章", &[1, 2, 3]),
            ("01#序章|02#第一章 借伞|03#第二章|04", &[0, 1, 2, 3]),
            ("ch01-雨#楔子|ch02-伞#第1章|ch03-灯#灯下|ch04-船#第2章", &[0, 1, 0, 2]),
            ("010#第一章|015#第二章|020#第二章|030#第三章", &[1, 2, 3, 4]),
            ("000#楔子|010#第6章|020#第8章|030#第7章", &[0, 6, 7, 8]),
            ("1#引子|2#第1章|3#第2章|4#第1章", &[0, 1, 2, 3]),
        ] {
            assert_eq!(numbers(files).as_deref(), Some(expected), "{files}");
        }
    }

    #[test]
    fn figures_that_are_numbers_volumes_or_dates_are_no_index() {
        for files in [
            "01#第1章|02#第2章",
            "01#第1章|02#第2章|03#第2章|04#第3章",
            "10#第10章|20#第20章|30#第20章",
            "01 借伞|02 后记",
            "1-第1章|1-第2章|2-第1章|2-第2章",
            "2024-01-05 第1章|2025-01-06 第2章",
            "第01章#第2章|第02章#第3章",
        ] {
            assert_eq!(numbers(files), None, "{files}");
        }
    }
}
