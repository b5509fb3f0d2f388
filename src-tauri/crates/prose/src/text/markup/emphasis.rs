//! Tells emphasis from stars that mask a word, multiply or draw a face. In doubt a star is text.

use super::{Mark, marks_within};
use crate::text::{self, Span, is_blank, is_han, is_letter};

const OPENING_MARKS: &str = "“‘「『【《（〈[\"…—";
const CLAUSE_ENDS: [char; 9] = ['，', '。', '！', '？', '；', ',', '!', '?', ';'];
/// No phrase starts with one, so stars before it stand for a word.
const PARTICLES: &str = "的了们着吗呢吧啊呀";
/// `王**和李**` are two people.
const SURNAMES: &str = "王李张刘陈杨黄赵吴周徐孙朱胡郭何林罗郑梁宋唐韩冯邓曹彭肖潘袁蔡蒋杜苏魏吕沈姚卢";
/// A star between one of the first characters and one of the second is a curse. None means any.
const MASKED: [(&str, &str); 4] =
    [("傻煞装牛卧操草肏", ""), ("他你妈娘狗奶", "的个妈娘养蛋"), ("我", "你他她"), ("这真", "什怎谁是")];

/// The runs of `*` and `_` that open or close an emphasis. `taken` are the line's other marks.
pub fn find(line: &str, taken: &[Mark]) -> Vec<Span> {
    let mut found = Vec::new();
    for sign in ['*', '_'] {
        let runs = runs_of(line, sign, taken);
        for width in 1..=3 {
            let mut alike = runs.iter().filter(|run| run.len() == width).peekable();
            while let Some(opener) = alike.next() {
                if let Some(closer) = alike.next_if(|closer| is_emphasis(line, opener, closer)) {
                    found.extend([opener.clone(), closer.clone()]);
                }
            }
        }
    }
    found
}

fn runs_of(line: &str, sign: char, taken: &[Mark]) -> Vec<Span> {
    let mut runs: Vec<Span> = Vec::new();
    for (at, _) in line.match_indices(sign) {
        if !marks_within(taken, &(at..at + 1)).is_empty() {
            continue;
        }
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}

fn is_emphasis(line: &str, opener: &Span, closer: &Span) -> bool {
    let before = &line[..opener.start];
    let inside = line[opener.end..closer.start].trim_matches(['*', '_']);
    let after = &line[closer.end..];
    let masks_names =
        before.ends_with(|c| SURNAMES.contains(c)) && inside.ends_with(|c| SURNAMES.contains(c));
    if !is_phrase(inside) || is_masking(line, opener) || masks_names {
        return false;
    }
    let opens_among_words = before.ends_with(is_letter) && inside.starts_with(is_letter);
    let closes_among_words = inside.ends_with(is_letter) && after.starts_with(is_letter);
    if line[opener.clone()].starts_with('_') {
        return !opens_among_words && !closes_among_words;
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let multiplies = after.starts_with(is_digit) || opens_among_words && inside.starts_with(is_digit);
    let masks_digits = inside.starts_with(is_digit) && after.starts_with(is_digit);
    if opener.len() == 1 && multiplies || masks_digits {
        return false;
    }
    let is_in_one_clause = !inside.trim_end_matches(|c| !is_letter(c)).contains(CLAUSE_ENDS);
    let is_one_phrase = is_in_one_clause && !is_masking(line, closer);
    match (opens_among_words, closes_among_words) {
        (false, false) => true,
        (false, true) => is_in_one_clause,
        (true, false) if inside.ends_with(CLAUSE_ENDS) => opener.len() > 1 && !after.starts_with(is_letter),
        (true, false) => is_one_phrase,
        (true, true) => is_one_phrase && opener.len() == 2,
    }
}

fn is_phrase(inside: &str) -> bool {
    let is_wordlike = |c: char| is_han(c) || c.is_ascii_alphanumeric();
    let opens_well = |c: char| is_wordlike(c) && !PARTICLES.contains(c) || OPENING_MARKS.contains(c);
    inside.starts_with(opens_well) && inside.contains(is_wordlike) && !inside.ends_with(is_blank)
}

fn is_masking(line: &str, run: &Span) -> bool {
    let before = text::last_chars(&line[..run.start], 1);
    let after = text::first_chars(&line[run.end..], 1);
    let is_among = |choices: &str, c: &str| choices.is_empty() || !c.is_empty() && choices.contains(c);
    MASKED.iter().any(|(leads, tails)| is_among(leads, before) && is_among(tails, after))
}
