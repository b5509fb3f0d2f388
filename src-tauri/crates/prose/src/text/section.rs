//! What a name says of its place in a book, beside its chapter number.

use crate::text::numerals;
use crate::text::{first_chars, is_letter, narrow, span_of};

/// In reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Preface,
    Prologue,
    Chapters,
    /// Unnumbered, and named like nothing else here.
    Other,
    LastChapter,
    Epilogue,
    Extra,
    Afterword,
}

const NAMES: [(Section, &[&str]); 6] = [
    (
        Section::Preface,
        &[
            "卷首",
            "作品相关",
            "简介",
            "簡介",
            "内容简介",
            "前言",
            "自序",
            "序言",
            "代序",
            "引言",
            "题记",
            "序",
        ],
    ),
    (
        Section::Prologue,
        &["楔子", "引子", "序章", "序幕", "序曲", "第0章", "第00章", "第000章", "第零章", "引"],
    ),
    (Section::LastChapter, &["终章", "終章", "最终章", "大结局", "大結局"]),
    (Section::Epilogue, &["尾声", "尾聲"]),
    (Section::Extra, &["番外", "外传", "外傳"]),
    (Section::Afterword, &["后记", "後記", "完本感言", "完结感言", "附录", "附錄", "跋"]),
];
const ENGLISH_NAMES: [(Section, &str); 6] = [
    (Section::Preface, "preface"),
    (Section::Prologue, "prologue"),
    (Section::Epilogue, "epilogue"),
    (Section::Extra, "extra"),
    (Section::Extra, "extras"),
    (Section::Afterword, "afterword"),
];
/// Parts outside the numbering that only a heading names. In a file's name these words may start a title.
pub const INTERLUDES: [&str; 15] = [
    "间章",
    "間章",
    "幕间",
    "幕間",
    "插曲",
    "断章",
    "特别篇",
    "特別篇",
    "外篇",
    "前传",
    "序曲",
    "最终章",
    "尾章",
    "完结感言",
    "写在最后",
];
const VOLUME_UNITS: [char; 8] = ['卷', '部', '篇', '册', '冊', '集', '季', '辑'];
const POSITIONS: [char; 3] = ['上', '中', '下'];

impl Section {
    /// For a name that has no chapter number.
    pub fn of(name: &str) -> Section {
        let name = name.trim_start_matches(|c| !is_letter(c));
        let english = name.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        if let Some((section, _)) = ENGLISH_NAMES.iter().find(|(_, word)| english.eq_ignore_ascii_case(word))
        {
            return *section;
        }
        // One character names a section only on its own: 序 and 序一 do, 序列 does not.
        let is_named = |word: &&str| {
            name.strip_prefix(word).is_some_and(|rest| {
                word.chars().count() > 1 || !rest.starts_with(is_letter) || numerals::parse(rest).is_some()
            })
        };
        match NAMES.iter().find(|(_, words)| words.iter().any(is_named)) {
            Some((section, _)) => *section,
            None if name.contains("番外") => Section::Extra,
            None => Section::Other,
        }
    }
}

/// 第二卷, 卷二, 中部 and Vol. 2 are all the second.
pub fn volume_number(name: &str) -> Option<u32> {
    let lowered = name.to_lowercase();
    if let Some(rest) = ["volume", "vol", "part", "book", "arc", "act", "season", "v"]
        .iter()
        .find_map(|word| lowered.strip_prefix(word))
    {
        // `v01` is a volume, and `v1` a version.
        let figures = rest.trim_start_matches(['.', ' ', '_', '-']);
        let is_version = lowered.len() == rest.len() + 1 && !figures.starts_with('0');
        return leading_number(figures).filter(|_| !is_version);
    }
    let (before, after) = name.split_once(VOLUME_UNITS)?;
    match before.rsplit_once('第') {
        Some((_, numeral)) => numerals::parse(numeral),
        None if before.is_empty() => leading_number(after),
        None => (1..).zip(POSITIONS).find(|(_, word)| before == word.to_string()).map(|(number, _)| number),
    }
}

/// As `第二卷 渡口` does, and `第二卷 第三章` does not.
pub fn names_a_volume(name: &str) -> bool {
    let numbering = crate::text::chapter_name::heading_numbering(name);
    volume_number(name).is_some() && numbering.is_none()
}

/// `北地篇`: a volume that has a name and no number.
pub fn names_an_arc(name: &str) -> bool {
    const OTHER_THINGS: [&str; 12] =
        ["短篇", "中篇", "长篇", "诗篇", "开篇", "结篇", "别篇", "试卷", "答卷", "问卷", "画卷", "开卷"];
    let name = name.trim_matches(|c| !is_letter(c));
    name.ends_with(['篇', '卷'])
        && (3..=12).contains(&name.chars().count())
        && Section::of(name) == Section::Other
        && !OTHER_THINGS.iter().any(|word| name.ends_with(word))
}

/// 楔子, 插曲, 后记.
pub fn is_outside_count(title: &str) -> bool {
    Section::of(title) != Section::Other || INTERLUDES.iter().any(|name| title.starts_with(name))
}

/// Whether a title marks one part of a chapter: `（下）`, `雨夜 上`, `雨夜(2)`.
pub fn is_part(title: &str) -> bool {
    without_part(title).len() < title.len()
}

/// The title of the whole chapter.
pub fn without_part(title: &str) -> &str {
    let Some(last_word) = title.rsplit(|c| !is_letter(c) && c != '/').find(|word| !word.is_empty()) else {
        return title;
    };
    let is_position = last_word.parse().is_ok_and(|word: char| POSITIONS.contains(&word) || word == '续');
    let is_count =
        title.ends_with([')', '）']) && last_word.split('/').all(|count| numerals::parse(count).is_some());
    match is_position || is_count {
        true => title[..span_of(title, last_word).start]
            .trim_end_matches(|c| !is_letter(c) && !"》〉」』”】）)！？".contains(c)),
        false => title,
    }
}

fn leading_number(text: &str) -> Option<u32> {
    (1..=4).rev().find_map(|count| numerals::parse(first_chars(text, count)))
}

/// Sorts names as a reader would: 上 before 中 before 下, 二 before 三, and 9 before 10.
pub fn sort_key(name: &str) -> Vec<(char, u32)> {
    let is_numeral = |c: &char| numerals::parse(c.encode_utf8(&mut [0; 4])).is_some();
    let letters: Vec<char> = name.chars().map(narrow).filter(|&c| is_letter(c)).collect();
    let mut key = Vec::new();
    for run in letters.chunk_by(|a, b| is_numeral(a) && is_numeral(b)) {
        let position = (1..).zip(POSITIONS).find(|(_, word)| *word == run[0]).map(|(number, _)| number);
        match position.or_else(|| numerals::parse(&String::from_iter(run))) {
            Some(number) => key.push(('0', number)),
            None => key.extend(run.iter().map(|&c| (c, 0))),
        }
    }
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_sort_as_they_are_read() {
        for names in
            [["番外一", "番外二", "番外十一"], ["番外 2", "番外9", "番外10"], ["雨（上）", "雨(中)", "雨 下"]]
        {
            assert!(names.is_sorted_by_key(|name| sort_key(name)), "{names:?}");
        }
    }

    #[test]
    fn a_section_is_known_by_a_whole_word() {
        let cases = [("序", Section::Preface), ("序章 雨", Section::Prologue), ("序列", Section::Other)];
        for (name, section) in
            cases.into_iter().chain([("阿蒲番外", Section::Extra), ("引狼入室", Section::Other)])
        {
            assert_eq!(Section::of(name), section, "{name}");
        }
    }

    #[test]
    fn a_volume_is_numbered_however_it_is_written() {
        for name in ["第二卷 风起", "卷二", "中部", "Vol. 2", "第2册", "volume02"] {
            assert_eq!(volume_number(name), Some(2), "{name}");
        }
        assert_eq!(volume_number("旧试卷"), None);
    }
}
