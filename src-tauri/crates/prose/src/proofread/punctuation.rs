//! Half-width marks in Chinese text, marks typed twice, and marks that lack their pair.

use super::{Fault, Kind};
use crate::audit::rules::quotes;
use crate::document::{Document, Paragraph};
use crate::text::{self, Span, is_han};

const HALF_WIDTH: Kind = Kind { key: "half_width", title: "半角标点", severity: 2 };
const DOUBLED: Kind = Kind { key: "doubled_mark", title: "多余的标点", severity: 2 };
const UNPAIRED: Kind = Kind { key: "unpaired", title: "标点不成对", severity: 3 };
const BRACKETS: [(char, char); 3] = [('（', '）'), ('《', '》'), ('【', '】')];

pub fn find(document: &Document) -> Vec<Fault> {
    let mut faults: Vec<Fault> =
        quotes::find(document).iter().filter_map(|span| unpaired_quote(document, span)).collect();
    for paragraph in &document.paragraphs {
        faults.extend(half_width(document, paragraph));
        faults.extend(doubled(document, paragraph));
        faults.extend(BRACKETS.into_iter().filter_map(|pair| unpaired_bracket(document, paragraph, pair)));
    }
    faults
}

/// Folding has already put the full-width mark in its place.
fn half_width(document: &Document, paragraph: &Paragraph) -> Vec<Fault> {
    let mut faults: Vec<Fault> = Vec::new();
    for ((offset, folded), typed) in
        document.slice(&paragraph.span).char_indices().zip(paragraph.source.chars())
    {
        if !typed.is_ascii() || !"，。：；！？（）…".contains(folded) {
            continue;
        }
        let start = paragraph.span.start + offset;
        let span = start..start + folded.len_utf8();
        match faults.last_mut().filter(|last| last.span.end == start) {
            Some(last) if folded == '…' => last.span.end = span.end,
            Some(last) => (last.span.end, last.fix) = (span.end, format!("{}{folded}", last.fix)),
            None if is_in_chinese(document.char_before(start), folded, document.char_after(span.end)) => {
                let fix = if folded == '…' { "……".to_owned() } else { folded.to_string() };
                faults.push(Fault { kind: &HALF_WIDTH, span, fix });
            }
            None => {}
        }
    }
    faults
}

/// A mark goes with what it ends, and an opening bracket with what it opens: `榷(què)城` is right.
fn is_in_chinese(before: char, mark: char, after: char) -> bool {
    let is_chinese = |c: char| is_han(c) || "“”".contains(c);
    let own = if mark == '（' { after } else { before };
    let is_foreign = own.is_alphabetic() && !is_han(own) && mark != '，';
    !is_foreign && (is_chinese(before) || is_chinese(after))
}

fn doubled(document: &Document, paragraph: &Paragraph) -> Vec<Fault> {
    const PAUSES: [char; 5] = ['，', '。', '、', '；', '：'];
    let marks: Vec<(usize, &str)> = document.slice(&paragraph.span).match_indices(PAUSES).collect();
    let runs = marks.chunk_by(|(at, mark), (next, _)| at + mark.len() == *next);
    let fault = |run: &[(usize, &str)]| {
        let [(start, first), (at, second)] = run else { return None };
        let span = paragraph.span.start + start..paragraph.span.start + at + second.len();
        Some(Fault { kind: &DOUBLED, span, fix: (*if *second == "。" { second } else { first }).to_owned() })
    };
    runs.filter_map(fault).collect()
}

/// `span` is a speech that never closes, or the sentence of a mark that closes none.
fn unpaired_quote(document: &Document, span: &Span) -> Option<Fault> {
    let (paragraph, text) = (document.paragraph_at(span.start), document.slice(span));
    let is_speech = !paragraph.stray_close_quote;
    let mark_at = if is_speech { 0 } else { text.rfind('”')? };
    let mark = document.source_of(&(span.start + mark_at..span.start + mark_at + '”'.len_utf8()));
    let partner = [("“", "”"), ("”", "“"), ("「", "」"), ("」", "「"), ("『", "』"), ("』", "『")]
        .into_iter()
        .find_map(|(one, other)| (one == mark).then_some(other))
        .unwrap_or(mark);
    if is_speech {
        // Where the next speech opens, this one has ended at the last full stop.
        let own = text.find('‘').and_then(|next| text[..next].rfind(['。', '！', '？']));
        let last = own.unwrap_or(text.len() - text::last_chars(text, 1).len());
        return Some(beside(document, span.start + last, "", partner));
    }
    let opens = text[..mark_at].rfind('：').map_or(0, |at| at + '：'.len_utf8());
    if document.source_of(&(span.start + opens..span.end)).starts_with(partner) {
        // It was opened, and closed already.
        let stray = span.start + mark_at;
        return Some(Fault { kind: &UNPAIRED, span: stray..stray + '”'.len_utf8(), fix: String::new() });
    }
    Some(beside(document, span.start + opens, partner, ""))
}

fn unpaired_bracket(
    document: &Document,
    paragraph: &Paragraph,
    (open, close): (char, char),
) -> Option<Fault> {
    let (text, start) = (document.slice(&paragraph.span), paragraph.span.start);
    let mut opened = Vec::new();
    for (at, mark) in text.match_indices([open, close]) {
        if mark.starts_with(open) {
            opened.push(at);
        } else if opened.pop().is_none()
            && text[..at].ends_with(|c: char| !c.is_ascii())
            && at > 2 * close.len_utf8()
        {
            // `1）` and `一）` number a list, and `:)` smiles.
            let is_closing_earlier =
                document.text[..start].rfind([open, close]).is_some_and(|at| document.char_after(at) == open);
            return (!is_closing_earlier).then(|| Fault {
                kind: &UNPAIRED,
                span: start + at..start + at + mark.len(),
                fix: String::new(),
            });
        }
    }
    let inside = opened.first()? + open.len_utf8();
    // An aside may run on into later paragraphs.
    let later = text::first_chars(&document.text[paragraph.span.end..], 600);
    if later.find([open, close]).is_some_and(|at| later[at..].starts_with(close)) {
        return None;
    }
    let ends = text[inside..].find(['，', '。', '！', '？', '”']).map_or(text.len(), |at| inside + at);
    let last = ends - text::last_chars(&text[..ends], 1).len();
    Some(beside(document, start + last, "", &close.to_string()))
}

/// Adds a mark before or after the character at `offset`.
fn beside(document: &Document, offset: usize, before: &str, after: &str) -> Fault {
    let span = offset..offset + document.char_after(offset).len_utf8();
    Fault { kind: &UNPAIRED, fix: [before, document.source_of(&span), after].concat(), span }
}
