//! Finds a passage that someone quoted, as people and models do: in other quote marks, with other
//! spaces, indents and line ends, or with other dashes and widths of punctuation. Letters must agree.

use std::cell::OnceCell;
use std::collections::HashSet;

use crate::text::{Span, is_blank, is_letter, lines, narrow, pairs, trim};

/// A text to look for quotes in. It is folded once, and only if a quote is not there to the letter.
pub struct Quotable<'a> {
    text: &'a str,
    folded: OnceCell<Folded>,
}

/// What two spellings of a passage have in common.
struct Folded {
    text: String,
    /// For each character of `text`: where it begins, and what it stands for in the source.
    units: Vec<(usize, Span)>,
}

pub fn is_quote_mark(c: char) -> bool {
    matches!(
        narrow(c),
        '"' | '\'' | '“' | '”' | '‘' | '’' | '「' | '」' | '『' | '』' | '﹁' | '﹂' | '〝' | '〞'
    )
}

fn fold(c: char) -> char {
    match narrow(c) {
        c if is_quote_mark(c) => '"',
        '—' | '–' | '―' | '─' | '‐' | '−' => '-',
        '。' | '｡' | '…' | '⋯' => '.',
        c => c,
    }
}

impl Folded {
    fn of(source: &str) -> Folded {
        let mut text = String::with_capacity(source.len());
        let mut units: Vec<(usize, Span)> = Vec::new();
        for (at, typed) in source.char_indices().filter(|&(_, c)| !is_blank(c)) {
            let c = fold(typed);
            let end = at + typed.len_utf8();
            match units.last_mut() {
                // A dash or an ellipsis is one mark, however long it is drawn.
                Some((_, run)) if run.end == at && matches!(c, '-' | '.') && text.ends_with(c) => {
                    run.end = end
                }
                _ => {
                    units.push((text.len(), at..end));
                    text.push(c);
                }
            }
        }
        Folded { text, units }
    }

    fn source_of(&self, span: &Span) -> Span {
        let first = self.units.partition_point(|(at, _)| *at < span.start);
        let last = self.units.partition_point(|(at, _)| *at < span.end) - 1;
        self.units[first].1.start..self.units[last].1.end
    }
}

/// Overlapping ones too.
fn occurrences(text: &str, words: &str, most: usize) -> Vec<Span> {
    let Some(first) = words.chars().next() else { return Vec::new() };
    let mut spans = Vec::new();
    let mut from = 0;
    while spans.len() < most
        && let Some(at) = memchr::memmem::find(&text.as_bytes()[from..], words.as_bytes())
    {
        spans.push(from + at..from + at + words.len());
        from += at + first.len_utf8();
    }
    spans
}

impl<'a> Quotable<'a> {
    pub fn new(text: &'a str) -> Quotable<'a> {
        Quotable { text, folded: OnceCell::new() }
    }

    /// The first `most` passages that `quote` fits. Where some fit to the letter, only those.
    pub fn passages(&self, quote: &str, most: usize) -> Vec<Span> {
        let exact = occurrences(self.text, quote, most);
        if !exact.is_empty() {
            return exact;
        }
        let folded = self.folded.get_or_init(|| Folded::of(self.text));
        let spans = occurrences(&folded.text, &Folded::of(quote).text, most);
        spans.iter().map(|span| folded.source_of(span)).collect()
    }

    /// Where a quote that is given as evidence stands. It may be wrapped in marks, or closed with a
    /// full stop, that the text does not have there. Punctuation alone is evidence of nothing.
    pub fn find(&self, quote: &str) -> Option<Span> {
        let words = quote.trim_matches(|c| !is_letter(c));
        if words.is_empty() {
            return None;
        }
        self.passages(trim(quote), 1).pop().or_else(|| self.passages(words, 1).pop())
    }

    /// The sentences that a quote which is not in the text was most likely meant to be.
    pub fn nearest(&self, quote: &str) -> Option<&'a str> {
        let wanted: HashSet<String> = pairs(quote).into_iter().collect();
        let shared = |text: &str| {
            pairs(text).iter().filter(|pair| wanted.contains(*pair)).collect::<HashSet<_>>().len()
        };
        let line = lines(self.text).max_by_key(|line| shared(line))?;
        if shared(line) * 3 < wanted.len().max(1) {
            return None;
        }
        let sentences: Vec<&str> = line.split_inclusive(['。', '！', '？']).collect();
        let best = sentences.iter().map(|sentence| shared(sentence)).max()?;
        let is_close = |sentence: &&str| shared(sentence) * 2 > best;
        let start: usize = sentences.iter().take_while(|s| !is_close(s)).map(|s| s.len()).sum();
        let cut: usize = sentences.iter().rev().take_while(|s| !is_close(s)).map(|s| s.len()).sum();
        line.get(start..line.len() - cut).map(trim)
    }
}

/// Leads from an offset in `quote` to the same place in the `passage` that it fits.
pub fn aligned(quote: &str, passage: &str) -> impl Fn(usize) -> usize + use<> {
    let quoted = Folded::of(quote).units;
    let written = Folded::of(passage).units;
    let (quote_end, passage_end) = (quote.len(), passage.len());
    move |offset| {
        let before = quoted.partition_point(|(_, span)| span.start < offset);
        let starts_a_unit = quoted.get(before).is_some_and(|(_, span)| span.start == offset);
        match offset {
            0 => 0,
            _ if offset == quote_end => passage_end,
            _ if starts_a_unit => written[before].1.start,
            _ if before == 0 => 0,
            _ => written[before - 1].1.end,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "　　「走吧——」他说，「天要黑了……」\r\n\r\n　　阿蒲把账本塞进怀里。她没有回头。";

    fn found(quote: &str) -> Option<&'static str> {
        Quotable::new(TEXT).find(quote).map(|span| &TEXT[span])
    }

    #[test]
    fn marks_and_spaces_may_differ() {
        assert_eq!(found("\"走吧--\" 他说,"), Some("「走吧——」他说，"));
        assert_eq!(found("黑了...”\n阿蒲"), Some("黑了……」\r\n\r\n　　阿蒲"));
        assert_eq!(found("“把账本塞进。”"), Some("把账本塞进"));
    }

    #[test]
    fn letters_may_not() {
        for quote in ["阿蒲把帐本塞进怀里", "阿蒲……怀里", "", " ", "。"] {
            assert_eq!(found(quote), None, "{quote}");
        }
    }

    #[test]
    fn a_passage_that_fits_to_the_letter_is_the_one_meant() {
        let text = Quotable::new("「好。」“好。”");
        assert_eq!(text.passages("“好。”", 2).len(), 1);
        assert_eq!(text.passages("\"好。\"", 2).len(), 2);
    }

    #[test]
    fn a_misquote_leads_to_its_sentence() {
        assert_eq!(Quotable::new(TEXT).nearest("阿蒲将账本塞到怀里"), Some("阿蒲把账本塞进怀里。"));
        assert_eq!(Quotable::new(TEXT).nearest("掌柜在后院喂马"), None);
    }
}
