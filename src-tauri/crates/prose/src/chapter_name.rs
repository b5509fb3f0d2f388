//! The number and title in a chapter's file name.

use std::sync::LazyLock;

use regex::Regex;

use crate::numerals::{self, NUMERAL_CLASS};
use crate::text::{Span, narrow, trim};

pub const MAX_NUMBER: u32 = 99_999;

#[derive(Debug, PartialEq)]
pub struct ChapterName {
    pub number: Option<u32>,
    pub title: String,
    /// What precedes the number, often the book's name.
    pub prefix: String,
}

/// Parts of a book that stand outside its numbering.
pub const EXTRAS: [&str; 21] = [
    "序章",
    "序言",
    "序幕",
    "自序",
    "前言",
    "引子",
    "引言",
    "楔子",
    "番外",
    "外传",
    "外傳",
    "尾声",
    "尾聲",
    "终章",
    "終章",
    "后记",
    "後記",
    "附录",
    "附錄",
    "完本感言",
    "上架感言",
];

/// Reads a file name without its extension.
pub fn parse(stem: &str) -> ChapterName {
    let tidy =
        |text: &str| text.split(['_', '-', '.', ' ']).filter(|w| !w.is_empty()).collect::<Vec<_>>().join(" ");
    match find_number(stem).filter(|(number, _)| (1..=MAX_NUMBER).contains(number)) {
        Some((number, span)) => ChapterName {
            number: Some(number),
            title: trim(&tidy(&format!("{} {}", &stem[..span.start], &stem[span.end..])))
                .trim_start_matches(['：', ':', '、', '，', ' '])
                .to_owned(),
            prefix: tidy(&stem[..span.start]),
        },
        None => ChapterName { number: None, title: tidy(stem), prefix: String::new() },
    }
}

/// `第02章`: how a number is written in file names and as a key in stored records.
pub fn key(number: u32) -> String {
    format!("第{number:02}章")
}

/// The number in something typed to mean a chapter: `2`, `二`, `第二章`, `第02章.md`.
pub fn number_in_reference(reference: &str) -> Option<u32> {
    let reference = trim(reference).trim_start_matches('#').trim_end_matches(".md");
    numerals::parse(reference).or_else(|| parse(reference).number)
}

fn find_number(stem: &str) -> Option<(u32, Span)> {
    let is_notes = ["大纲", "细纲", "设定", "笔记"].iter().any(|word| stem.starts_with(word));
    let marked =
        marked_number(stem, &['章']).or_else(|| marked_number(stem, &['回', '话', '話', '节', '節']));
    let before = marked.as_ref().map_or(stem, |(_, span)| &stem[..span.start]);
    // `番外 第一章` and `番外 2` count within the extra, not the book.
    let is_extra = EXTRAS.iter().any(|extra| before.starts_with(extra) || before.ends_with(extra))
        && !stem.starts_with(|c: char| c.is_ascii_digit());
    if is_extra {
        return None;
    }
    marked.or_else(|| (!is_notes).then(|| bare_number(stem))?)
}

/// `第…章`, found without a regular expression because every file of every scan comes through here.
fn marked_number(stem: &str, units: &[char]) -> Option<(u32, Span)> {
    stem.match_indices('第').find_map(|(start, mark)| {
        let rest = &stem[start + mark.len()..];
        let (at, unit) = rest.match_indices(units).next()?;
        Some((numerals::parse(&rest[..at])?, start..start + mark.len() + at + unit.len()))
    })
}

fn bare_number(stem: &str) -> Option<(u32, Span)> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:19|20)[0-9]{2}(?:[-._年][0-9]{1,2}[-._月][0-9]{1,2}日?|[01][0-9][0-3][0-9])")
            .expect("valid")
    });
    static FORMS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
        [
            r"(?P<all>(?P<n>[0-9０-９]+) ?[章回话話])",
            r"(?:^|[^A-Za-z])(?P<all>(?i-u:chapter|chap|ch)[ ._-]*(?P<n>[0-9]+))",
            r"^ *(?P<all>第?(?P<n>[0-9０-９]+))(?:[^年0-9０-９]|$)",
            r"[-._ 　－．](?P<all>(?P<n>[0-9０-９]+))(?:[-._ 　－．]|$)",
            &format!("^(?P<all>(?P<n>[{NUMERAL_CLASS}]+)章?)(?:[-._ 　、]|$)"),
        ]
        .iter()
        .map(|form| Regex::new(form).expect("valid"))
        .collect()
    });
    let undated = DATE.replace_all(stem, |date: &regex::Captures| " ".repeat(date[0].len()));
    FORMS.iter().find_map(|form| {
        let found = form.captures(&undated)?;
        let digits: String = found["n"].chars().map(narrow).collect();
        Some((numerals::parse(&digits)?, found.name("all")?.range()))
    })
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn finds_the_number() {
        let cases = [
            ("第01章", 1),
            ("第０１章", 1),
            ("第一章 开张", 1),
            ("第12345章", 12345),
            ("第一万章", 10000),
            ("第 12 章", 12),
            ("书名-01-标题", 1),
            ("书名 01", 1),
            ("Chapter 7", 7),
            ("ch07", 7),
            ("012", 12),
            ("第廿一回", 21),
            ("2024-01-05 第三章", 3),
            ("第二十三章 1998 年", 23),
            ("第1卷第3章", 3),
            ("第05章番外", 5),
            ("第2节 第3章", 3),
        ];
        for (stem, number) in cases {
            assert_eq!(parse(stem).number, Some(number), "{stem}");
        }
    }

    #[test]
    fn notes_dates_and_extras_have_no_number() {
        for stem in [
            "2024-01-05",
            "20240105",
            "大纲 2024",
            "序章",
            "番外 2",
            "番外 第一章 旧账",
            "第零章",
            "一些想法",
        ] {
            assert_eq!(parse(stem).number, None, "{stem}");
        }
    }

    #[test]
    fn the_title_is_what_remains() {
        assert_eq!(parse("第03章_雨夜-上").title, "雨夜 上");
        assert_eq!(parse("第03章").title, "");
    }
}
