//! “这四个字” said of three.

use crate::findings::{Context, Flag, Rule, Test};
use crate::text::document::Document;
use crate::text::numerals;
use crate::text::{Span, first_chars, is_han, is_letter, last_chars, letters};

pub const RULE: Rule = Rule {
    key: "miscount",
    title: "字数数错了",
    advice: "提到字数时先数一遍，或者不提",
    test: Test::Custom(test),
};

/// The quote that a count at `span` speaks of, where the wording leaves no doubt.
fn counted<'d>(document: &'d Document, span: &Span) -> Option<&'d str> {
    let (before, after) = (&document.text[..span.start], &document.text[span.end..]);
    let announced = after.strip_prefix(['：', '—']).map(|rest| rest.trim_start_matches(['—', '\n']));
    if let Some(quote) = announced.and_then(|rest| rest.strip_prefix('“')) {
        return Some(first_chars(quote, 24).split_once('”')?.0);
    }
    let pointed = before
        .trim_end_matches("短短")
        .strip_suffix(['这', '那'])
        .map(|rest| rest.trim_end_matches(['\n', '，']));
    let lead = pointed.or(before.strip_suffix("短短")).unwrap_or(before).trim_end_matches('\n');
    Some(last_chars(lead.strip_suffix('”')?, 24).rsplit_once('“')?.1)
}

fn test(document: &Document, _: &Context) -> Option<Flag> {
    let miscount = |(at, unit): (usize, &str)| {
        let numeral = &document.text
            [document.text[..at].trim_end_matches(|c| "一两二三四五六七八九十".contains(c)).len()..at];
        let span = at - numeral.len()..at + unit.len();
        let (said, quote) = (numerals::parse(numeral)? as usize, counted(document, &span)?);
        // Further off than two, the count is of a part of the quote; 一个字 is often a figure of speech.
        let is_plain = quote.chars().filter(|&c| is_letter(c)).all(is_han) && said > 1;
        (is_plain && (1..=2).contains(&said.abs_diff(letters(quote))))
            .then(|| (span, format!("写的是 {said} 个字，实际是 {} 个", letters(quote))))
    };
    let (spans, details): (Vec<Span>, Vec<String>) =
        document.text.match_indices("个字").filter_map(miscount).unzip();
    Some(Flag { severity: 3, detail: details.into_iter().next()?, spans })
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn says_both_counts() {
        let finding = run(&RULE, "“别开门。”这四个字让他停了手。", &Default::default()).unwrap();
        assert_eq!(finding.detail, "写的是 4 个字，实际是 3 个");
    }

    #[test]
    fn right_and_partial_counts_pass() {
        assert_places(&RULE, "纸上只有两个字：“快点走。”", 1);
        assert_places(&RULE, "“别开门。”这三个字让他停了手。“你就是个骗子。”这两个字很重。", 0);
    }
}
