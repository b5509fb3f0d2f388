//! The lines of the outline and of the hooks, each of which is about one chapter or a run of them.

use std::sync::LazyLock;

use inkline_prose::story::labels::bullet;
use inkline_prose::text::chapter_name::{self, number_of_key};
use inkline_prose::text::{self, Span, span_of, trim};
use inkline_prose::text::{numerals, section};
use regex::Regex;

const UNITS: [char; 3] = ['章', '回', '话'];
/// The name of a run is no longer than this.
const RUN_CHARS: usize = 24;
const SEPARATORS: &str = "、.．：:)）|*";

/// `- 3 …`, `第3章 …`, `## 第三章`, `3. …` or `| 3 | … |`. A chapter without a number is named: `- 〔楔子〕…`.
pub struct Line<'t> {
    /// Among the sheet's lines.
    pub index: usize,
    pub key: String,
    /// The last chapter of a run such as `第21-25章`, with its numeral.
    last: Option<(u32, &'t str)>,
    pub about: &'t str,
    /// The lines beneath it, and the index of the last.
    details: Vec<&'t str>,
    pub last_index: usize,
    /// `第3章` or `〔楔子〕`, and within the former `3`.
    label: &'t str,
    numeral: Option<&'t str>,
    /// It has only a number at the start of its line, as an item of any list does.
    is_bare: bool,
}

impl Line<'_> {
    /// Of that chapter alone.
    pub fn is_of(&self, key: &str) -> bool {
        self.key == key && self.last.is_none()
    }

    /// The chapters that it names: its one, or both ends of its run.
    pub fn keys(&self) -> Vec<String> {
        [self.key.clone()].into_iter().chain(self.last.map(|(last, _)| chapter_name::key(last))).collect()
    }

    /// The first and the last.
    pub fn numbers(&self) -> Option<(u32, u32)> {
        let first = number_of_key(&self.key)?;
        Some((first, self.last.map_or(first, |(last, _)| last)))
    }

    pub fn in_full(&self) -> String {
        let parts =
            [self.about].into_iter().chain(self.details.iter().copied()).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join("；")
    }
}

/// `第21-25章`, `第二十一章至第二十五章`, `21~25章`, or after a bullet only `21-25`.
fn parse_run<'t>(index: usize, item: &'t str, is_listed: bool) -> Option<Line<'t>> {
    static RUN: LazyLock<Regex> = LazyLock::new(|| {
        let end = format!(r"第?\s*([{}]+)\s*([章回话]?)", numerals::NUMERAL_CLASS);
        Regex::new(&format!(r"^{end}\s*[-–—－~～至到]+\s*{end}")).expect("valid")
    });
    let found = RUN.captures(text::first_chars(item, RUN_CHARS))?;
    let [numeral, last_numeral] = [found.get(1)?.as_str(), found.get(3)?.as_str()];
    let first = numerals::parse(numeral)?;
    let last = numerals::parse(last_numeral)?;
    let (label, rest) = item.split_at(found[0].trim_end().len());
    let is_of_chapters =
        !found[4].is_empty() || is_listed && found[2].is_empty() && rest.starts_with(is_separator);
    let line = Line {
        index,
        key: chapter_name::key(first),
        last: Some((last, last_numeral)),
        about: about_in(rest),
        details: Vec::new(),
        last_index: index,
        label,
        numeral: Some(numeral),
        is_bare: false,
    };
    (is_of_chapters && first <= last).then_some(line)
}

fn is_separator(c: char) -> bool {
    text::is_blank(c) || SEPARATORS.contains(c) || c == '】'
}

fn about_in(rest: &str) -> &str {
    rest.trim_matches(|c| text::is_blank(c) || "|*".contains(c)).trim_start_matches(is_separator)
}

fn parse(index: usize, line: &str) -> Option<Line<'_>> {
    let item = bullet(line).unwrap_or(line).trim_start_matches(|c| text::is_blank(c) || "#*|【".contains(c));
    let may_be_a_run =
        text::first_chars(item, RUN_CHARS).contains(['-', '–', '—', '－', '~', '～', '至', '到']);
    let is_listed = bullet(line).is_some() || trim(line).starts_with('|');
    if may_be_a_run && let Some(run) = parse_run(index, item, is_listed) {
        return Some(run);
    }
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
    let is_bare = marked.is_none() && numeral.is_some() && bullet(line).is_none();
    let about = about_in(rest);
    let counts_something_else =
        !rest.starts_with(is_separator) || about.starts_with(|c: char| c.is_ascii_digit() || c == '年');
    let label = &item[..item.len() - rest.len()];
    Some(Line {
        index,
        key,
        last: None,
        about,
        details: Vec::new(),
        last_index: index,
        label,
        numeral,
        is_bare,
    })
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
            None => {
                if let Some(line) = lines.last_mut() {
                    line.details.push(bullet(text).unwrap_or(trim(text)));
                    line.last_index = index;
                }
            }
        }
    }
    without_other_lists(lines)
}

/// A list of notes counts from 1 as chapters do. It is known by coming after a chapter's line, or by giving way
/// to the lines that follow it.
fn without_other_lists(lines: Vec<Line<'_>>) -> Vec<Line<'_>> {
    let number = |line: &Line| number_of_key(&line.key).unwrap_or(0);
    let counts_on = |above: &Line, line: &Line| above.is_bare && line.is_bare && number(line) > number(above);
    let lists: Vec<&[Line]> = lines.chunk_by(counts_on).collect();
    let is_from_one = |list: &[Line]| list[0].is_bare && number(&list[0]) == 1;
    let mut is_kept = Vec::with_capacity(lines.len());
    let mut has_begun = false;
    for (at, list) in lists.iter().enumerate() {
        let outweighs =
            |later: &&[Line]| number(&later[0]) == 1 && (!later[0].is_bare || later.len() > list.len());
        let is_other = is_from_one(list) && (has_begun || lists[at + 1..].iter().any(outweighs));
        has_begun |= !is_other;
        is_kept.extend(list.iter().map(|_| !is_other));
    }
    lines.into_iter().zip(is_kept).filter(|(_, is_kept)| *is_kept).map(|(line, _)| line).collect()
}

/// Changes only the labels of the lines that `rename` has a new key for.
pub fn rekey(sheet: &str, rename: impl Fn(&str) -> Option<String>) -> String {
    let mut edits = Vec::new();
    for line in all(sheet) {
        if let Some((numeral, (_, last_numeral))) = line.numeral.zip(line.last) {
            for (numeral, number) in [numeral, last_numeral].into_iter().zip(run_renumbered(&line, &rename)) {
                edits.push((span_of(sheet, numeral), numerals::respell(numeral, number)));
            }
            continue;
        }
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

/// An end that has left the book is counted from the other.
fn run_renumbered(run: &Line, rename: &impl Fn(&str) -> Option<String>) -> [u32; 2] {
    let (first, last) = run.numbers().unwrap_or_default();
    let now = |number| rename(&chapter_name::key(number)).map_or(Some(number), |key| number_of_key(&key));
    let shortened = (last - first).saturating_sub(1);
    match (now(first), now(last)) {
        (Some(first), Some(last)) => [first.min(last), first.max(last)],
        (Some(first), None) => [first, first + shortened],
        (None, Some(last)) => [last.saturating_sub(shortened), last],
        (None, None) => [first, last],
    }
}

/// Adds what the line of `from` says to the line of `to`, if there are both.
pub fn join(sheet: &str, to: &str, from: &str) -> String {
    let about = |key: &str| all(sheet).into_iter().find(|line| line.is_of(key)).map(|line| line.about);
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
    fn a_run_is_a_line_of_its_own_and_both_its_ends_move() {
        for run in ["第21-25章：进城", "## 第二十一章至第二十五章 进城", "- 21～25 进城", "| 21-25 | 进城 |"]
        {
            let sheet = format!("第20章 动身\n{run}\n- 3-5天后到");
            let lines = all(&sheet);
            assert_eq!((lines[0].in_full(), lines[1].numbers()), ("动身".into(), Some((21, 25))), "{run}");
        }
        let later = |key: &str| Some(chapter_name::key(number_of_key(key)? + 1));
        assert_eq!(rekey("第21-25章：进城", later), "第22-26章：进城");
    }

    #[test]
    fn a_list_of_notes_is_not_of_chapters() {
        let notes = "## 注意事项\n1. 少用成语\n2. 不写梦";
        for chapters in ["## 各章\n- 1 借伞\n- 2 还伞\n- 3 夜渡", "## 各章\n1. 借伞\n2. 还伞\n3. 夜渡"]
        {
            for sheet in [format!("{notes}\n{chapters}"), format!("{chapters}\n{notes}")] {
                assert_eq!(read(&sheet), ["第01章 借伞", "第02章 还伞", "第03章 夜渡"], "{sheet}");
            }
        }
    }

    #[test]
    fn a_list_under_a_chapter_is_part_of_it() {
        let sheet = "## 第1章 借伞\n1. 下雨\n2. 敲门\n第8章 还伞\n9. 夜渡\n## 第二卷\n另一条线";
        assert_eq!(read(sheet), ["第01章 借伞；1. 下雨；2. 敲门", "第08章 还伞", "第09章 夜渡"]);
    }
}
