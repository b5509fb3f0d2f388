//! Splitting one file into a book, with a preview that writes nothing.

use std::collections::BTreeSet;
use std::path::Path;

use inkline_prose::split::{Format, Kind, Options, Piece, Split, in_reading_order};
use inkline_prose::text::markup::{self, Syntax};
use inkline_prose::text::plain::unmarked;
use inkline_prose::text::stats::percentile;
use inkline_prose::text::{self, clip, visible_chars};
use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::arrival::{Arrival, Delivery};
use super::journal::{Details, Entry, Journal, Unsaved};
use super::placement::{Consent, Placement, Progress};
use super::remarks;
use super::removals::{self, Removal};
use super::source::{Novel, Source};
use crate::book::names;
use crate::import::{admission, placement};
use crate::{Book, Remedy, Result, fail, limits};

/// A piece under the least of these is never thought too long, and one over the most always is.
const OVERLONG_CHARS: std::ops::RangeInclusive<usize> = 10_000..=50_000;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "SplitPreview")]
pub struct Preview {
    pub encoding: &'static str,
    pub by_length: bool,
    pub hard_wrapped: bool,
    /// Numbered chapters only.
    pub chapter_count: usize,
    pub missing: Vec<u32>,
    pub duplicates: Vec<u32>,
    pub pieces: Vec<PieceRow>,
    pub removals: Vec<Removal>,
    pub notes: Vec<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PieceRow {
    /// Its byte offset in the decoded text, by which a correction names it.
    pub start: usize,
    pub kind: Kind,
    pub number: Option<u32>,
    pub heading: String,
    pub opening: String,
    pub chars: usize,
    /// It probably holds headings that were missed.
    pub is_overlong: bool,
    /// Absent without a book, and for a piece with nothing left to keep.
    pub placement: Option<Placement>,
}

#[derive(Serialize, TS)]
pub struct PieceLine {
    pub start: usize,
    pub text: String,
}

pub fn preview(path: &Path, options: &Options, book: Option<&Book>) -> Result<Preview> {
    let source = Source::open(path)?;
    describe(&source, &split(&source, options)?, book)
}

/// The lines of the piece at `start`, for an author looking for where to cut it.
pub fn lines_of(path: &Path, options: &Options, start: usize) -> Result<Vec<PieceLine>> {
    let source = Source::open(path)?;
    let span =
        split(&source, options)?.pieces.into_iter().map(|piece| piece.span).find(|span| span.start == start);
    let lines =
        text::lines(&source.text[span.unwrap_or_default()]).filter(|line| !text::trim(line).is_empty());
    let row = |line| PieceLine {
        start: text::span_of(&source.text, line).start,
        text: clip(text::trim(line), 160),
    };
    Ok(lines.map(row).collect())
}

/// Straight into a book, with no raw and clean files.
pub fn import(
    path: &Path,
    options: &Options,
    book: &Book,
    consent: &Consent,
    progress: Progress,
) -> Result<Vec<Placement>> {
    let source = Source::open(path)?;
    let split = split(&source, options)?;
    let chapter = |piece: &Piece| {
        let text = split.clean(piece).markdown();
        check_length(&piece.title, &text)?;
        Ok(Arrival::new(piece.number, &piece.title, text.into_bytes()))
    };
    admit(book, split.pieces.par_iter().map(chapter).collect::<Result<_>>()?, consent, progress)
}

fn split<'s>(source: &'s Source, options: &Options) -> Result<Split<'s>> {
    if options.min_chars > options.max_chars {
        fail!(Invalid, "每章字数的下限 {} 大于上限 {}，请调整。", options.min_chars, options.max_chars);
    }
    // Far too many pieces are refused before any is made.
    let is_plausible = source.total() / options.max_chars.max(1) <= 20 * limits::BOOK_CHAPTERS;
    match is_plausible.then(|| Split::with_contents(&source.text, options, &source.contents)) {
        Some(mut split) if split.pieces.len() <= limits::BOOK_CHAPTERS => {
            split.format = source.format;
            Ok(split)
        }
        _ => fail!(
            TooLarge,
            "拆出的章数会超过每本书 {} 章的上限。请调大每章字数，或把文件分成几个。",
            limits::BOOK_CHAPTERS
        ),
    }
}

fn check_length(title: &str, text: &str) -> Result<()> {
    if limits::check_text("", text).is_err() {
        fail!(
            TooLarge,
            "拆出的一章「{title}」超过了 {} 字的上限，多半是标题没认全。请指出一行标题的样子，或改为按字数拆分。",
            limits::TEXT_CHARS
        );
    }
    Ok(())
}

fn admit(
    book: &Book,
    mut arrivals: Vec<Arrival>,
    consent: &Consent,
    progress: Progress,
) -> Result<Vec<Placement>> {
    arrivals.retain(|arrival| !arrival.bytes.is_empty());
    let arrivals = in_reading_order(arrivals, |arrival| arrival.number);
    admission::admit(book, &arrivals, Delivery::Novel, consent, progress)
}

fn describe(source: &Source, split: &Split, book: Option<&Book>) -> Result<Preview> {
    let look = |piece: &Piece| {
        let cleaned = split.clean(piece);
        let heading = cleaned.heading.as_ref().unwrap_or(&piece.title);
        let opening = cleaned.body.lines().next().unwrap_or_default();
        let row = PieceRow {
            start: piece.span.start,
            kind: piece.kind,
            number: piece.number,
            heading: clip(&unmarked(heading, Syntax::Markdown), 40),
            opening: clip(&unmarked(opening, Syntax::Markdown), 40),
            chars: visible_chars(&cleaned.body),
            is_overlong: false,
            placement: None,
        };
        // Together they are a second copy of the novel, which only placing it needs.
        let markdown = book.map(|_| cleaned.markdown()).filter(|markdown| !markdown.is_empty());
        let arrival =
            markdown.map(|markdown| Arrival::new(piece.number, &piece.title, markdown.into_bytes()));
        ((row, arrival), cleaned.cuts)
    };
    let ((mut pieces, arrivals), cuts): ((Vec<PieceRow>, Vec<_>), Vec<_>) =
        split.pieces.par_iter().map(look).unzip();
    mark_overlong(&mut pieces);
    if let Some(book) = book {
        let kept = pieces.iter_mut().zip(arrivals).filter_map(|(row, arrival)| Some((row, arrival?)));
        let (rows, arrivals): (Vec<_>, Vec<_>) =
            in_reading_order(kept, |(row, _)| row.number).into_iter().unzip();
        rows.into_iter()
            .zip(placement::place(book, &arrivals, Delivery::Novel)?)
            .for_each(|(row, place)| row.placement = Some(place));
    }
    Ok(Preview {
        encoding: source.encoding,
        by_length: split.by_length,
        hard_wrapped: split.is_hard_wrapped(),
        chapter_count: pieces.iter().filter(|row| row.kind == Kind::Chapter).count(),
        missing: split.missing.clone(),
        duplicates: split.duplicates.clone(),
        removals: removals::tally(&source.text, cuts.into_iter().flatten()),
        notes: notes(source, split, &pieces),
        pieces,
    })
}

fn notes(source: &Source, split: &Split, pieces: &[PieceRow]) -> Vec<String> {
    let empty: Vec<u32> = pieces.iter().filter(|row| row.chars == 0).filter_map(|row| row.number).collect();
    let mut notes = remarks::on(split, source.loss.as_deref());
    notes.extend((!empty.is_empty()).then(|| format!("第 {} 章只有标题，没有正文。", names::ranges(&empty))));
    notes.extend(implausible(pieces));
    notes
}

fn implausible(pieces: &[PieceRow]) -> Option<String> {
    let mut overlong = pieces.iter().filter(|row| row.is_overlong);
    let first = overlong.next()?;
    let name =
        first.number.map_or_else(|| format!("「{}」", first.heading), |number| format!("第 {number} 章"));
    let others = Some(overlong.count()).filter(|&count| count > 0);
    let others = others.map_or(String::new(), |count| format!("，另有 {count} 篇也是这样"));
    Some(format!(
        "{name}有 {} 字，长得不像一章{others}，多半有标题没认出来。可以指出其中一行标题，照它的样子再拆；或改为按字数拆分。",
        first.chars
    ))
}

fn mark_overlong(pieces: &mut [PieceRow]) {
    let chapters = pieces.iter().filter(|row| row.kind == Kind::Chapter);
    let usual = percentile(chapters.map(|row| row.chars as f64), 50.0) as usize;
    for row in pieces {
        let times_usual = if row.kind == Kind::Front { 2 } else { 4 };
        row.is_overlong =
            row.chars > (times_usual * usual).clamp(*OVERLONG_CHARS.start(), *OVERLONG_CHARS.end());
    }
}

pub struct Applied {
    pub preview: Preview,
    /// Pieces that were saved before and stay as they are, and pieces saved now.
    pub kept: usize,
    pub saved: usize,
    pub placements: Vec<Placement>,
}

impl Novel {
    /// Saves the pieces after those already saved (none with `saved_only`), then puts them all into `book`.
    pub fn apply(
        &self,
        options: &Options,
        book: Option<&Book>,
        saved_only: bool,
        consent: &Consent,
    ) -> Result<Applied> {
        let source = Source::open(&self.path)?;
        let split = split(&source, options)?;
        let preview = describe(&source, &split, book)?;
        let writer = self.writer()?;
        let journal = self.journal_to_continue(&writer, &source, &split, saved_only)?;
        self.check_kept(&source, &journal, &preview)?;
        let mut unsaved = if saved_only { Vec::new() } else { remainder(&source, &split, &journal)? };
        if journal.entries.is_empty() && unsaved.is_empty() {
            fail!(NotFound => Remedy::SplitAutomatically,
                "《{}》还没有手工拆出的章节。",
                self.name
            );
        }
        self.append(&writer, &journal, &source, &mut unsaved)?;
        let (kept, saved) = (journal.entries.len(), unsaved.len());
        let Some(book) = book else { return Ok(Applied { preview, kept, saved, placements: Vec::new() }) };
        let chapter = |entry: &Entry, text: String| {
            // A piece saved by hand is a copy of the source's text, with nothing escaped.
            let is_unescaped = entry.details.kind.is_none() && source.format != Format::Markdown;
            let text = if is_unescaped { markup::escaped(&text) } else { text };
            let ending = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            let (title, text) = (entry.details.title.as_deref().unwrap_or_default(), text + ending);
            Arrival::new(book_number(entry), title, text.into_bytes())
        };
        let earlier = journal.entries.iter().map(|entry| Ok(chapter(entry, self.clean_text(entry)?)));
        let chapters = earlier.chain(unsaved.into_iter().map(|piece| Ok(chapter(&piece.entry, piece.clean))));
        Ok(Applied {
            preview,
            kept,
            saved,
            placements: admit(book, chapters.collect::<Result<_>>()?, consent, &|_, _| ())?,
        })
    }

    /// A saved piece is never cleaned again, so it is too late to keep what it has lost.
    fn check_kept(&self, source: &Source, journal: &Journal, preview: &Preview) -> Result<()> {
        for place in preview.removals.iter().flat_map(|removal| &removal.places).filter(|place| place.kept) {
            let cursor = source.cursor_at(place.id);
            let saved =
                journal.entries.iter().find(|entry| (entry.start_cursor..entry.end_cursor).contains(&cursor));
            if let Some(entry) = saved
                && !self.clean_text(entry)?.contains(&place.text)
            {
                fail!(
                    Conflict,
                    "第 {} 行所在的一章此前已经拆好，不会重新清洗。要留下这一处，请把 {} 移走后从头拆。",
                    place.line,
                    self.output.display()
                );
            }
        }
        Ok(())
    }
}

fn book_number(entry: &Entry) -> Option<u32> {
    if entry.details.kind.is_some() { entry.details.number } else { u32::try_from(entry.chapter_no).ok() }
}

/// The pieces past the journal's end. One that it ends inside goes on as a chapter of its own.
fn remainder<'s>(source: &'s Source, split: &Split, journal: &Journal) -> Result<Vec<Unsaved<'s>>> {
    let from = source.offset_of(journal.next_cursor())?;
    let mut taken: BTreeSet<u32> = journal.entries.iter().filter_map(book_number).collect();
    let first_no = journal.entries.last().map_or(1, |entry| entry.chapter_no + 1);
    let mut unsaved = Vec::new();
    for (chapter_no, piece) in (first_no..).zip(split.pieces.iter().filter(|piece| piece.span.end > from)) {
        let mut piece = piece.clone();
        piece.span.start = piece.span.start.max(from);
        let clean = split.clean(&piece).markdown();
        check_length(&piece.title, &clean)?;
        let free = |number| {
            if taken.contains(&number) { taken.last().map_or(number, |last| last + 1) } else { number }
        };
        let number = piece.number.filter(|_| !clean.is_empty()).map(free);
        taken.extend(number);
        let details = Details {
            split_reason: Some(if split.by_length { "按字数拆分" } else { "按标题拆分" }.to_owned()),
            kind: Some(piece.kind),
            number,
            title: Some(piece.title),
            ..Details::default()
        };
        let (start_cursor, end_cursor) =
            (source.cursor_at(piece.span.start), source.cursor_at(piece.span.end));
        unsaved.push(Unsaved {
            entry: Entry { chapter_no, start_cursor, end_cursor, details },
            raw: &source.text[piece.span],
            clean,
        });
    }
    Ok(unsaved)
}
