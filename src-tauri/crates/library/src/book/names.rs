//! Turns what a user typed into a name that is safe as one path segment on every platform.

use std::borrow::Cow;

use inkline_prose::text::chapter_name;
use inkline_prose::text::is_blank;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};
use unicode_segmentation::UnicodeSegmentation;

use super::layout::{ALL_BOOKS, PLANNING_FOLDER};
use crate::{Result, fail};

/// Leaves room, within the usual 255, for the longest prefix and suffix of a book's data files.
const MAX_NAME_BYTES: usize = 180;
const TITLE_GRAPHEMES: usize = 24;

fn strip(name: &str) -> String {
    let allowed: String = name.chars().filter(|&c| !c.is_control() && !r#"\/:*?"<>|"#.contains(c)).collect();
    allowed.trim_matches(|c| c == '.' || is_blank(c)).to_owned()
}

/// Names that Windows keeps for devices, with any extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    match stem.strip_prefix("COM").or(stem.strip_prefix("LPT")) {
        Some(port) => port.chars().count() == 1 && "123456789¹²³".contains(port),
        None => ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str()),
    }
}

/// macOS may store `é` or `ぎ` as two characters, where a keyboard types one.
pub fn composed(name: &str) -> Cow<'_, str> {
    match is_nfc_quick(name.chars()) {
        IsNormalized::Yes => name.into(),
        _ => name.nfc().collect(),
    }
}

/// On Windows and macOS these would be one folder.
pub fn are_alike(name: &str, other: &str) -> bool {
    composed(name).to_lowercase() == composed(other).to_lowercase()
}

pub fn segment(typed: &str) -> Result<String> {
    let name = strip(typed);
    if name.is_empty() {
        fail!(Invalid, "名称去掉 \\ / : * ? \" < > | 和首尾的点之后是空的，请换一个含有文字的名称。");
    }
    if name.len() > MAX_NAME_BYTES {
        fail!(Invalid, "名称太长，请缩短到 {} 个汉字以内。", MAX_NAME_BYTES / 3);
    }
    Ok(if is_device(&name) { format!("_{name}") } else { name })
}

pub fn book(typed: &str) -> Result<String> {
    let name = segment(typed)?;
    if [PLANNING_FOLDER, ALL_BOOKS].contains(&name.as_str()) {
        fail!(Invalid, "「{name}」是书库自己使用的名称，不能当作书名，请换一个。");
    }
    Ok(name)
}

/// The part of a title that may go into a file name.
pub fn title_in_file(title: &str) -> String {
    let cleaned = strip(title);
    let ends = cleaned.grapheme_indices(true).take(TITLE_GRAPHEMES).map(|(at, grapheme)| at + grapheme.len());
    strip(&cleaned[..ends.take_while(|&end| end <= MAX_NAME_BYTES).last().unwrap_or(0)])
}

/// `第03章渡口.md`. The first `第…章` decides a file's number, so no title can change it.
pub fn chapter_file(number: u32, title: &str) -> String {
    format!("{}{}.md", chapter_name::key(number), title_in_file(title))
}

/// The file of a part outside the numbering, such as 楔子.
pub fn extra_file(title: &str) -> String {
    let title = title_in_file(title);
    let reads_as_extra =
        !title.is_empty() && !is_device(&title) && chapter_name::parse(&title).number.is_none();
    if reads_as_extra { format!("{title}.md") } else { format!("附录 {title}.md") }
}

/// `wanted`, or else the first of `numbered(2)`, `numbered(3)`… that is not taken.
pub fn first_free(wanted: &str, numbered: impl Fn(u32) -> String, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(numbered));
    names.find(|name| !is_taken(name)).expect("numbers never run out")
}

/// Chapter numbers as `1–3、8`, cut short after a few.
pub fn ranges(numbers: &[u32]) -> String {
    let name = |run: &[u32]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    let runs: Vec<String> = numbers.chunk_by(|a, b| a + 1 == *b).map(name).collect();
    let more = if runs.len() > 10 { format!(" 等 {}", numbers.len()) } else { String::new() };
    runs[..runs.len().min(10)].join("、") + &more
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_cannot_leave_their_folder_or_name_a_device() {
        for (typed, cleaned) in
            [("../渡口", "渡口"), ("con.txt", "_con.txt"), ("渡\u{7}口?", "渡口"), ("COM10", "COM10")]
        {
            assert_eq!(book(typed).unwrap(), cleaned);
        }
        for typed in ["..", "创作资料", &"长".repeat(61)] {
            assert!(book(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_title_is_cut_between_graphemes() {
        assert_eq!(
            chapter_file(3, &format!("{}👨‍👩‍👧尾", "字".repeat(23))),
            format!("第03章{}👨‍👩‍👧.md", "字".repeat(23))
        );
        assert_eq!(chapter_file(3, "???"), "第03章.md");
    }
}
