//! Half-width marks in Chinese text.

use super::{Advice, Fault, Kind};
use crate::text::document::{Document, Paragraph};
use crate::text::{Span, is_han, is_letter};

const KIND: Kind = Kind { key: "half_width", title: "半角标点", severity: 2 };

pub fn find(document: &Document) -> Vec<Fault> {
    let runs = document.paragraphs.iter().flat_map(|paragraph| runs(document, paragraph));
    runs.filter_map(|span| fault(document, span)).collect()
}

/// Folding has already put the full-width marks in their place.
fn runs(document: &Document, paragraph: &Paragraph) -> Vec<Span> {
    let mut runs: Vec<Span> = Vec::new();
    let folded_chars = document.slice(&paragraph.span).char_indices();
    for ((offset, folded), typed) in folded_chars.zip(paragraph.source.chars()) {
        if !typed.is_ascii() || !"，。：；！？（）…".contains(folded) {
            continue;
        }
        let start = paragraph.span.start + offset;
        match runs.last_mut() {
            Some(run) if run.end == start => run.end += folded.len_utf8(),
            _ => runs.push(start..start + folded.len_utf8()),
        }
    }
    runs
}

fn fault(document: &Document, span: Span) -> Option<Fault> {
    let folded = document.slice(&span);
    let before = document.char_before(span.start);
    let after = document.char_after(span.end);
    if !is_in_chinese(before, document.char_after(span.start), after) {
        return None;
    }
    // 哈利.波特, 《黎明.终》, 名单.txt.
    if folded == "。" && is_letter(after) {
        let advice = Advice::Look("是句号就写「。」，是间隔号就写「·」");
        return is_han(after).then_some(Fault { kind: &KIND, span, advice });
    }
    let mut marks: Vec<char> = folded.chars().collect();
    marks.dedup_by(|one, other| *one == '…' && *other == '…');
    let fix = String::from_iter(marks).replace('…', "……");
    Some(Fault { kind: &KIND, advice: Advice::of(&fix, is_sure(before, &fix, after)), span })
}

/// A mark goes with what it ends, and an opening bracket with what it opens: `榷(què)城` is right.
fn is_in_chinese(before: char, mark: char, after: char) -> bool {
    let is_chinese = |c: char| is_han(c) || "“”".contains(c);
    let own = if mark == '（' { after } else { before };
    let is_foreign = own.is_alphabetic() && !is_han(own) && mark != '，';
    !is_foreign && (is_chinese(before) || is_chinese(after))
}

/// A bracket changes only with its partner, and a mark beside other signs may be a face or one too many.
fn is_sure(before: char, fix: &str, after: char) -> bool {
    let follows_words = is_han(before) || "”’》）】".contains(before);
    let ends_line = "\n”’】".contains(after);
    let precedes_words = is_han(after) || after.is_ascii_digit() || " “‘《".contains(after);
    match fix {
        "，" => (follows_words || is_letter(before)) && (precedes_words || is_letter(after)),
        "：" | "；" => follows_words && (precedes_words || after == '\n'),
        "。" => ends_line,
        "……" => follows_words && (precedes_words || ends_line),
        _ => is_han(before) && (precedes_words || ends_line) && fix.chars().all(|c| "？！".contains(c)),
    }
}
