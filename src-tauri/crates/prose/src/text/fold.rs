//! Folds typing habits into one spelling, so that they cannot change a measure.
//!
//! Every fold maps one character to one character: the nth character of a folded paragraph is the
//! nth of its source, which is how a finding gets back to the author's own text.

use std::borrow::Cow;

use crate::text::{is_blank, is_han, trim};

/// Word lists are in simplified characters. Only traditional text pays for the conversion.
pub(crate) fn is_traditional(text: &str) -> bool {
    let votes = text.chars().take(600).map(|c| match c {
        '這' | '們' | '說' | '個' | '來' | '時' | '裡' | '裏' | '過' | '沒' | '為' | '見' | '門' | '頭' => {
            1
        }
        '这' | '们' | '说' | '个' | '来' | '时' | '过' | '没' | '为' | '见' | '门' | '头' => -1,
        _ => 0,
    });
    let mut lead = 0;
    for vote in votes {
        lead += vote;
        if i32::abs(lead) >= 4 {
            break;
        }
    }
    lead > 0
}

pub(crate) fn simplify(text: &str, traditional: bool) -> Cow<'_, str> {
    if traditional { fast2s::convert(text).replace('著', "着").into() } else { text.into() }
}

/// A whole text in the script of a folded one, without the cost of parsing it.
pub fn script(text: &str) -> Cow<'_, str> {
    simplify(text, is_traditional(text))
}

/// For a name or a phrase, which is too short to tell its script.
pub fn simplified(phrase: &str) -> String {
    simplify(phrase, true).into_owned()
}

/// How a phrase may stand in a folded text. A text of mixed scripts is not folded, and has it as typed.
pub fn spellings(phrase: &str) -> Vec<String> {
    let phrase = trim(phrase);
    let mut quotes = Quotes::default();
    let mut typed = String::new();
    for (at, c) in phrase.char_indices() {
        let (before, after) = (typed.chars().next_back().unwrap_or('\n'), &phrase[at + c.len_utf8()..]);
        typed.push(quotes.fold(c).unwrap_or_else(|| punctuation(c, before, after)));
    }
    let mut spellings = vec![simplified(&typed), typed];
    spellings.dedup();
    spellings.retain(|spelling| !spelling.is_empty());
    spellings
}

/// Folds any character but a quote mark, given the folded one before it and the text after it.
#[inline(always)]
pub(crate) fn punctuation(c: char, before: char, after: &str) -> char {
    if c == '，' {
        return c;
    }
    let inside_number = || before.is_ascii_digit() && after.starts_with(|c: char| c.is_ascii_digit());
    match c {
        '.' | '。'
            if before == '…' && c == '.' || after.starts_with(c) && after[c.len_utf8()..].starts_with(c) =>
        {
            '…'
        }
        '.' | '．' | '｡' if is_han(before) => '。',
        ',' if !inside_number() => '，',
        ':' if !inside_number() => '：',
        ';' => '；',
        '!' => '！',
        '?' => '？',
        '(' => '（',
        ')' => '）',
        '⋯' => '…',
        '─' | '―' => '—',
        '-' | '－' if before == '—' || after.starts_with(c) => '—',
        _ if is_blank(c) => ' ',
        _ => c,
    }
}

/// Follows the quote marks of one paragraph, folding outer pairs to “” and inner ones to ‘’.
#[derive(Default)]
pub(crate) struct Quotes {
    pub depth: usize,
    pub stray_close: bool,
}

impl Quotes {
    pub fn fold(&mut self, c: char) -> Option<char> {
        let opens = match c {
            '“' | '「' | '『' | '﹁' => true,
            '”' | '」' | '』' | '﹂' => false,
            '"' | '＂' => self.depth == 0,
            _ => return None,
        };
        if opens {
            self.depth += 1;
            return Some(if self.depth == 1 { '“' } else { '‘' });
        }
        self.stray_close |= self.depth == 0;
        self.depth = self.depth.saturating_sub(1);
        Some(if self.depth == 0 { '”' } else { '’' })
    }
}
