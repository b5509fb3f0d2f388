//! A line read as a number and a title.

use crate::text::is_blank;

pub const BRACKETS: [(char, char); 6] =
    [('【', '】'), ('〖', '〗'), ('〔', '〕'), ('［', '］'), ('[', ']'), ('〈', '〉')];

/// A way of numbering. A book's chapters keep to one; the earlier variants outrank the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Family {
    /// Like the line that the author pointed at.
    Sample,
    /// 第N章, 第N回, 第N话, Chapter N.
    Chapter,
    /// 第N节.
    Section,
    /// A numeral, with the mark that follows it and whether it is in digits.
    Numeral(char, bool),
    /// 渡口一, Part 2, 第三幕: the hash of what stands round the number.
    Labelled(u64),
    /// 清晨-1, with the mark before the number.
    Trailing(char),
    /// 一麦场.
    Fused,
}

impl Family {
    /// Many a line of prose has this form by chance.
    pub fn is_loose(self) -> bool {
        matches!(self, Family::Labelled(_) | Family::Trailing(_) | Family::Fused)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading<'a> {
    pub family: Family,
    pub number: u32,
    pub title: &'a str,
    /// No prose looks like this, so it needs no support from the numbers around it.
    pub certain: bool,
}

/// What follows a heading's number, less the marks between.
pub fn title(rest: &str) -> &str {
    let closes = |c| BRACKETS.iter().any(|&(_, close)| c == close);
    rest.trim_start_matches(|c| is_blank(c) || closes(c) || "：:、.．-—_·|｜)）>".contains(c))
}
