//! A check with what an editor needs to show it in place.

use inkline_prose::findings::rules;
use inkline_prose::measure::fingerprint::Fingerprint;
use inkline_prose::text::document::Document;
use inkline_prose::text::markup::{self, FOUND};
use inkline_prose::text::{self, span_of};
use serde::Serialize;
use ts_rs::TS;

use super::check::{Check, Subject};
use super::fixes;
use crate::book::{chapter_text, chapters};
use crate::disk::hash::Hash;
use crate::limits;
use crate::log::authorship::Authorship;
use crate::log::maker::Maker;
use crate::style::check;
use crate::{Book, Result};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Review {
    pub check: Check,
    /// In reading order.
    pub marks: Vec<Underline>,
    /// How many places the author has dismissed in this chapter.
    pub dismissed: usize,
    /// The lines of the paragraphs that a model wrote.
    pub models_lines: Vec<usize>,
    /// The lines that are all note.
    pub note_lines: Vec<usize>,
    /// The author has said where the body lies.
    pub is_marked_out: bool,
    /// The fix list, worded to paste to a model.
    pub request: String,
    pub warnings: Vec<String>,
}

/// `from` and `to` are UTF-16 columns in the line.
#[derive(Serialize, TS)]
pub struct Underline {
    pub id: String,
    pub key: &'static str,
    pub advice: &'static str,
    /// What is wrong here, where the places of one finding differ in that.
    pub detail: Option<String>,
    pub line: usize,
    pub from: usize,
    pub to: usize,
}

pub fn review(book: &Book, subject: Subject) -> Result<Review> {
    let subject = match subject {
        Subject::Text { text, chapter: None } => Subject::Text { text, chapter: chapter_with(book, text) },
        named => named,
    };
    let check = check::check(book, subject)?;
    let mut marks = Vec::new();
    for finding in &check.findings {
        let (key, advice) = (finding.key, rules::advice(finding.key));
        let mark = |id: &String, line, (from, to)| Underline {
            id: id.clone(),
            key,
            advice,
            detail: None,
            line,
            from,
            to,
        };
        for place in &finding.places {
            let detail = place.clash.as_ref().map(|(detail, _)| detail.clone());
            marks.push(Underline { detail, ..mark(&place.id, place.line, place.columns) });
        }
        marks.extend(finding.places.is_empty().then(|| mark(&finding.id, finding.line.unwrap_or(1), (0, 0))));
    }
    marks.sort_by_key(|mark| (mark.line, mark.from));
    let (note_lines, is_marked_out) = note_lines(book, subject).unwrap_or_default();
    Ok(Review {
        note_lines,
        is_marked_out,
        request: fixes::as_request(&check),
        dismissed: check.dismissed.len(),
        models_lines: models_lines(book, subject).unwrap_or_default(),
        check,
        marks,
        warnings: book.library.take_warnings(),
    })
}

/// A chapter that is pasted whole is judged as that chapter, and so is not its own evidence.
fn chapter_with<'b>(book: &'b Book, text: &str) -> Option<&'b str> {
    limits::check_text("", text).ok()?;
    let body = Hash(Fingerprint::body_of(&Document::parse(text)));
    let same = book.chapters().iter().find(|chapter| !body.is_none() && chapter.entry.state.body == body)?;
    Some(same.id())
}

/// With whether the author has marked out the body.
fn note_lines(book: &Book, subject: Subject) -> Option<(Vec<usize>, bool)> {
    let Subject::Text { text, chapter } = subject else { return None };
    let chapter = chapter.and_then(|reference| chapters::find(book, reference).ok());
    let bounds = chapter.map_or(&FOUND, |chapter| &chapter.entry.marks.bounds);
    let notes = markup::all_notes(text, bounds);
    let is_in_note = |line: &str| {
        let line = span_of(text, text::trim(line));
        let next = notes.partition_point(|note| note.end < line.end);
        notes.get(next).is_some_and(|note| note.start <= line.start)
    };
    let lines = (1..).zip(text::lines(text)).filter(|(_, line)| is_in_note(line));
    Some((lines.map(|(number, _)| number).collect(), !bounds.is_found()))
}

/// What a text has that its stored chapter lacks, the author has just typed.
fn models_lines(book: &Book, subject: Subject) -> Option<Vec<usize>> {
    let Subject::Text { text, chapter: Some(reference) } = subject else { return None };
    let chapter = chapters::find(book, reference).ok()?;
    let file = chapter.file();
    let stored = chapter_text::read(book, file).ok()?;
    let sources = [(stored.text.as_str(), &chapter.entry.state.authorship)];
    let authorship = Authorship::carried(&sources, text, file, Maker::Author);
    Some(authorship.models_lines_in(text, file))
}
