//! The number and title in a chapter's file name.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::numerals::{self, NUMERAL_CLASS};
use crate::text::{Span, is_blank, narrow, span_of, trim};

pub const MAX_NUMBER: u32 = 99_999;
const MOST_FIGURES: usize = 5;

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

/// Words that only begin like a chapter's unit: `第一回合` is a round of a fight.
const UNIT_WORDS: [&str; 5] = ["回合", "节课", "節課", "节车", "節車"];

/// Where a chapter's number stands in its name or heading.
pub struct Numbering {
    pub number: u32,
    /// `第十二章`, and within it `十二`.
    pub marker: Span,
    pub numeral: Span,
}

/// Reads a file name without its extension.
pub fn parse(stem: &str) -> ChapterName {
    let Some(Numbering { number, marker, .. }) = numbering(stem) else {
        let title = if interlude(stem).is_some() { stem.to_owned() } else { tidy(stem) };
        return ChapterName { number: None, title, prefix: String::new() };
    };
    let (before, after) = (&stem[..marker.start], &stem[marker.end..]);
    let title = tidy(&format!("{before} {after}"));
    ChapterName {
        number: Some(number),
        title: trim(&title).trim_start_matches(['：', ':', '、', '，', ' ']).to_owned(),
        prefix: tidy(before),
    }
}

/// The words of a file name, with spaces between them, less the id that an app such as Notion adds.
pub fn tidy(name: &str) -> String {
    let is_id = |word: &str| word.len() == 32 && word.chars().all(|c| c.is_ascii_hexdigit());
    name.split(['_', '-', '.', ' '])
        .filter(|word| !word.is_empty() && !is_id(word))
        .collect::<Vec<_>>()
        .join(" ")
}

/// What a heading calls its chapter, less the number.
pub fn title_in_heading(heading: &str) -> &str {
    match heading_numbering(heading) {
        Some(numbering) => heading[numbering.marker.end..].trim_start_matches(is_separator),
        None => heading,
    }
}

/// In a heading only a number that leads is the chapter's, and `7号房` or `1984` is a title.
pub fn heading_numbering(heading: &str) -> Option<Numbering> {
    let numbering = numbering(heading)?;
    let Numbering { marker, numeral, .. } = &numbering;
    let (before, after) = (&heading[..marker.start], &heading[marker.end..]);
    let is_chapters = match marker.end > numeral.end {
        true => before.is_empty() || before.ends_with(is_separator),
        false => {
            before.is_empty() && (after.starts_with(is_separator) || after.is_empty() && marker != numeral)
        }
    };
    is_chapters.then_some(numbering)
}

/// What may stand between a number and a title.
pub fn is_separator(c: char) -> bool {
    is_blank(c) || "_-.．：:、，·".contains(c)
}

/// `2-13 雨`, read as the thirteenth chapter of the second volume.
pub fn numbering_after_volume(stem: &str) -> Option<Numbering> {
    let is_figure = |c: char| c.is_ascii_digit();
    let rest = stem.strip_prefix(is_figure)?.trim_start_matches(is_figure).strip_prefix(['-', '_', '.'])?;
    let (figures, title) = rest.split_at(rest.find(|c| !is_figure(c)).unwrap_or(rest.len()));
    let numeral = span_of(stem, figures);
    // A date opens with four figures.
    let is_numbered = numeral.start <= 3 && !title.starts_with(['年', '月', '章']);
    let number = figures.parse().ok().filter(|number| is_numbered && (1..=MAX_NUMBER).contains(number))?;
    Some(Numbering { number, marker: numeral.clone(), numeral })
}

/// `第12.5章` is no chapter 12, and stands after it: `(12, 500)`, in thousandths.
pub fn interlude(name: &str) -> Option<(u32, u32)> {
    static DECIMAL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"第 ?([0-9]+)\.([0-9]{1,3}) ?[章回话話节節]|^([0-9]+)\.(5)(?:$|[^0-9])").expect("valid")
    });
    if !name.contains(['.', '．']) {
        return None;
    }
    let narrowed: String = name.chars().map(narrow).collect();
    let (_, [whole, fraction]) = DECIMAL.captures(&narrowed)?.extract();
    Some((whole.parse().ok()?, format!("{fraction:0<3}").parse().ok()?))
}

/// `第02章`: how a number is written in file names and as a key in stored records.
pub fn key(number: u32) -> String {
    format!("第{number:02}章")
}

/// `第1–30章`: the key of a run of chapters.
pub fn run_key(first: u32, last: u32) -> String {
    format!("第{first}–{last}章")
}

/// The ends of `1-30`, `第1–30章` or `第一章至第三十章`.
pub fn run(name: &str) -> Option<(u32, u32)> {
    let (first, last) = name.split_once(['-', '–', '—', '~', '～', '至', '到'])?;
    let number = |end: &str| numerals::parse(end.trim_matches(|c| is_blank(c) || "第章".contains(c)));
    Some((number(first)?, number(last)?)).filter(|(first, last)| first < last)
}

/// The inverse of [`key`].
pub fn number_of_key(key: &str) -> Option<u32> {
    let number = key.strip_prefix('第')?.strip_suffix('章')?.parse().ok()?;
    Some(number).filter(|&number| self::key(number) == key)
}

/// The number in something typed to mean a chapter: `2`, `二`, `第二章`, `第02章.md`.
pub fn number_in_reference(reference: &str) -> Option<u32> {
    let reference = trim(reference).trim_start_matches('#').trim_end_matches(".md");
    numerals::parse(reference).or_else(|| parse(reference).number)
}

pub fn numbering(stem: &str) -> Option<Numbering> {
    let is_notes = ["大纲", "细纲", "设定", "笔记"].iter().any(|word| stem.starts_with(word));
    let marked =
        marked_number(stem, &['章']).or_else(|| marked_number(stem, &['回', '话', '話', '节', '節']));
    let before = marked.as_ref().map_or(stem, |marked| &stem[..marked.marker.start]);
    // `番外 第一章` and `番外 2` count within the extra, not the book.
    let names_an_extra = EXTRAS.iter().any(|extra| before.starts_with(extra) || before.ends_with(extra));
    let opens_with_number = || {
        stem.starts_with(|c: char| c.is_ascii_digit())
            || stem.starts_with(['C', 'c']) && bare_number(stem).is_some_and(|found| found.marker.start == 0)
    };
    let is_extra = names_an_extra && !opens_with_number();
    if is_extra || marked.is_none() && (is_notes || interlude(stem).is_some()) {
        return None;
    }
    let found = marked.or_else(|| bare_number(stem))?;
    let counts_something_else = UNIT_WORDS.iter().any(|word| stem[found.numeral.end..].starts_with(word));
    ((1..=MAX_NUMBER).contains(&found.number) && !counts_something_else).then_some(found)
}

/// `第…章`, found without a regular expression because every file of every scan comes through here.
fn marked_number(stem: &str, units: &[char]) -> Option<Numbering> {
    stem.match_indices('第').find_map(|(start, mark)| {
        let rest = stem[start + mark.len()..].split('第').next()?;
        let (at, unit) = rest.match_indices(units).next()?;
        let numeral = trim(&rest[..at]);
        Some(Numbering {
            number: numerals::parse(numeral)?,
            marker: start..start + mark.len() + at + unit.len(),
            numeral: span_of(stem, numeral),
        })
    })
}

fn bare_number(stem: &str) -> Option<Numbering> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:19|20)[0-9]{2}(?:[-._年][0-9]{1,2}[-._月][0-9]{1,2}日?|[01][0-9][0-3][0-9])")
            .expect("valid")
    });
    static FORMS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
        [
            r"(?P<all>(?P<n>[0-9０-９]+) ?[章回话話])",
            r"(?:^|[^A-Za-z])(?P<all>(?i-u:chapter|chap|ch)[ ._-]*(?P<n>[0-9]+))",
            r"(?:^|[0-9][-_ ]?)(?P<all>[CcEe](?P<n>[0-9]+))(?:[^A-Za-z0-9]|$)",
            r"^ *(?P<all>第?(?P<n>[0-9０-９]+))(?:[^年0-9０-９]|$)",
            r"[-._ 　－．](?P<all>(?P<n>[0-9０-９]+))(?:[-._ 　－．]|$)",
            &format!("^(?P<all>(?P<n>[{NUMERAL_CLASS}]+)章?)(?:[-._ 　、]|$)"),
        ]
        .iter()
        .map(|form| Regex::new(form).expect("valid"))
        .collect()
    });
    // The commonest reference need not wait for the patterns to be built.
    if stem.len() <= MOST_FIGURES && stem.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(Numbering { number: stem.parse().ok()?, marker: 0..stem.len(), numeral: 0..stem.len() });
    }
    let undated = DATE.replace_all(stem, |date: &regex::Captures| " ".repeat(date[0].len()));
    FORMS.iter().find_map(|form| {
        let found = form.captures(&undated)?;
        let digits: String = found["n"].chars().map(narrow).collect();
        let (marker, numeral) = (found.name("all")?.range(), found.name("n")?.range());
        Some(Numbering { number: numerals::parse(&digits)?, marker, numeral })
    })
}

#[cfg(test)]
mod tests {
    use super::{parse, title_in_heading};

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
            ("V2C07_夜渡", 7),
            ("Chapter 4 后记", 4),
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
            "第12.5章插叙",
            "12.5",
            "第一回合",
            "第三节课",
        ] {
            assert_eq!(parse(stem).number, None, "{stem}");
        }
    }

    #[test]
    fn the_title_is_what_remains() {
        assert_eq!(parse("第03章_雨夜-上").title, "雨夜 上");
        assert_eq!(parse("第03章").title, "");
        for (heading, title) in
            [("第三章：雨夜", "雨夜"), ("3、雨夜", "雨夜"), ("7号房", "7号房"), ("1984", "1984")]
        {
            assert_eq!(title_in_heading(heading), title);
        }
    }
}
