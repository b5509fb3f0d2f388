//! A number with any label round it. One such line means nothing; a rising run of them is a book's headings.

use std::sync::LazyLock;

use regex::Regex;

use super::reading::{Family, Reading, title};
use crate::text::numerals::{self, NUMERAL_CLASS};
use crate::text::{self, is_blank, is_letter, narrow, stable_hash};

const LONGEST_LINE: usize = 40;
const LONGEST_LABEL: usize = 16;
const MOST_NUMERALS: usize = 3;

/// A line, parted at one of its numerals.
pub struct Parted<'a> {
    pub before: &'a str,
    pub number: u32,
    pub in_figures: bool,
    pub after: &'a str,
}

pub fn partings(line: &str) -> impl Iterator<Item = Parted<'_>> {
    static NUMERAL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r"[{NUMERAL_CLASS}]+|(?-u:\b)[IVXLC]+(?-u:\b)|[Ⅰ-Ⅻ①-⑳]")).expect("valid")
    });
    NUMERAL.find_iter(line).take(MOST_NUMERALS).filter_map(|numeral| {
        Some(Parted {
            before: &line[..numeral.start()],
            number: numerals::parse(numeral.as_str()).or_else(|| foreign_number(numeral.as_str()))?,
            in_figures: !numeral.as_str().starts_with(text::is_han),
            after: &line[numeral.end()..],
        })
    })
}

fn foreign_number(numeral: &str) -> Option<u32> {
    let worth = |c: char| match c {
        'Ⅰ'..='Ⅻ' => Some(c as i32 - 'Ⅰ' as i32 + 1),
        '①'..='⑳' => Some(c as i32 - '①' as i32 + 1),
        _ => Some([1, 5, 10, 50, 100]["IVXLC".find(c)?]),
    };
    let worths: Vec<i32> = numeral.chars().map(worth).collect::<Option<_>>()?;
    let signed = |at: usize| {
        if worths.get(at + 1).is_some_and(|&next| next > worths[at]) { -worths[at] } else { worths[at] }
    };
    (0..worths.len()).map(signed).sum::<i32>().try_into().ok()
}

/// `等级：3`
pub fn states_a_figure(line: &str) -> bool {
    partings(line)
        .next()
        .is_some_and(|parted| parted.in_figures && parted.before.trim_end().ends_with(['：', ':']))
}

pub fn readings(line: &str) -> Vec<Reading<'_>> {
    if line.chars().count() > LONGEST_LINE || states_a_figure(line) {
        return Vec::new();
    }
    partings(line).flat_map(|parted| [labelled(&parted), trailing(&parted)]).flatten().collect()
}

fn labelled<'a>(&Parted { before, number, in_figures, after }: &Parted<'a>) -> Option<Reading<'a>> {
    let is_ordinal = before.trim_end().ends_with('第');
    let unit = if is_ordinal { text::first_chars(after.trim_start(), 1) } else { "" };
    let rest = after.trim_start_matches(|c| is_ordinal && is_blank(c)).strip_prefix(unit)?;
    let is_set_apart = is_ordinal || in_figures && !before.is_empty() || !rest.starts_with(is_letter);
    if !is_set_apart || before.chars().count() > LONGEST_LABEL || before.contains(['，', '！', '？']) {
        return None;
    }
    let label: String = before.chars().chain(unit.chars()).map(narrow).filter(|&c| !is_blank(c)).collect();
    let family = Family::Labelled(stable_hash(label.to_lowercase()));
    let title = Some(title(rest)).filter(|title| title.contains(is_letter)).unwrap_or_default();
    Some(Reading { family, number, title, certain: false })
}

fn trailing<'a>(&Parted { before, number, after, .. }: &Parted<'a>) -> Option<Reading<'a>> {
    let title = before.trim_end_matches(|c| !is_letter(c));
    let mark = before[title.len()..]
        .chars()
        .map(narrow)
        .find(|&c| c != ' ')
        .or(before.ends_with(is_blank).then_some(' '))?;
    let ends_line = after.chars().all(|c| ")）】]".contains(c));
    let is_heading = ends_line && !title.is_empty() && !",:".contains(mark);
    is_heading.then_some(Reading { family: Family::Trailing(mark), number, title, certain: false })
}
