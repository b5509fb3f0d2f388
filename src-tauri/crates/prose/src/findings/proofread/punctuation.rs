//! Marks typed twice, and marks that lack their pair.

use super::{Advice, Fault, Kind};
use crate::findings::rules::quotes;
use crate::text::document::{Document, Paragraph};
use crate::text::{self, Span, is_letter};

const DOUBLED: Kind = Kind { key: "doubled_mark", title: "多余的标点", severity: 2 };
const UNPAIRED: Kind = Kind { key: "unpaired", title: "标点不成对", severity: 3 };
const BRACKETS: [(char, char); 3] = [('（', '）'), ('《', '》'), ('【', '】')];
const PAUSES: [char; 5] = ['，', '。', '、', '；', '：'];
/// Only the author knows where the other half belongs.
const UNCLOSED: Advice = Advice::Look("少了后一半");
const UNOPENED: Advice = Advice::Look("少了前一半，或者是多出来的");

pub fn find(document: &Document) -> Vec<Fault> {
    let mut faults: Vec<Fault> =
        quotes::find(document).iter().filter_map(|span| unpaired_quote(document, span)).collect();
    for paragraph in &document.paragraphs {
        faults.extend(doubled(document, paragraph));
        faults.extend(BRACKETS.into_iter().filter_map(|pair| unpaired_bracket(document, paragraph, pair)));
    }
    faults
}

fn doubled(document: &Document, paragraph: &Paragraph) -> Vec<Fault> {
    let marks: Vec<(usize, &str)> = document.slice(&paragraph.span).match_indices(PAUSES).collect();
    let mut faults = Vec::new();
    for run in marks.chunk_by(|(at, mark), (next, _)| at + mark.len() == *next) {
        let &[(start, first), (at, second)] = run else { continue };
        let span = paragraph.span.start + start..paragraph.span.start + at + second.len();
        let before = document.char_before(span.start);
        // The end of 。。。。。。
        if before == '…' {
            continue;
        }
        // 。。 may be meant to trail off, and of two unlike marks either may be the one too many.
        let is_among_words = is_letter(before) && is_letter(document.char_after(span.end));
        let is_sure = first == second && first != "。" && is_among_words;
        let kept = if second == "。" { second } else { first };
        faults.push(Fault { kind: &DOUBLED, span, advice: Advice::of(kept, is_sure) });
    }
    faults
}

/// `span` is a speech that never closes, or the sentence of a mark that closes none.
fn unpaired_quote(document: &Document, span: &Span) -> Option<Fault> {
    let paragraph = document.paragraph_at(span.start);
    if !paragraph.stray_close_quote {
        return Some(unpaired(document, span.start, UNCLOSED));
    }
    let at = first_stray_quote(document, paragraph)?;
    let rest = &document.text[at + '”'.len_utf8()..paragraph.span.end];
    let opens_speech = matches!(document.char_before(at), '：' | '\n') && rest.starts_with(is_letter);
    let opener = match document.source_of(&(at..at + '”'.len_utf8())) {
        "”" if opens_speech => "“",
        "」" if opens_speech => "「",
        _ => return Some(unpaired(document, at, UNOPENED)),
    };
    let is_closed = rest.matches(['“', '”']).next() == Some("”");
    Some(unpaired(document, at, Advice::of(opener, is_closed)))
}

fn first_stray_quote(document: &Document, paragraph: &Paragraph) -> Option<usize> {
    let closers = document.slice(&paragraph.span).match_indices('”');
    closers.map(|(at, _)| paragraph.span.start + at).find(|&at| !document.is_spoken(at))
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
            return (!is_closing_earlier).then(|| unpaired(document, start + at, UNOPENED));
        }
    }
    let first = opened.first()?;
    // An aside may run on into later paragraphs.
    let later = text::first_chars(&document.text[paragraph.span.end..], 600);
    if later.find([open, close]).is_some_and(|at| later[at..].starts_with(close)) {
        return None;
    }
    Some(unpaired(document, start + first, UNCLOSED))
}

fn unpaired(document: &Document, offset: usize, advice: Advice) -> Fault {
    Fault { kind: &UNPAIRED, span: offset..offset + document.char_after(offset).len_utf8(), advice }
}
