//! Splits a whole novel into pieces that always rejoin to it exactly.

mod address;
mod adoption;
mod candidates;
mod clean;
pub mod draft;
mod heading;
mod html;
mod junk;
mod label;
mod length;
mod listing;
mod notice;
mod numbering;
mod outline;
mod reading;
mod recovery;
mod sample;
mod sequence;
mod titles;
mod wrap;

use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use clean::{Cleaned, Cut, Format};
pub use junk::Junk;

use crate::text::line_forms::is_rule;
use crate::text::markup;
use crate::text::stats::percentile;
use crate::text::{self, Span, span_of};
use address::Stamps;
use outline::Outline;
use wrap::Wrap;

pub const DEFAULT_MIN_CHARS: usize = 600;
pub const DEFAULT_MAX_CHARS: usize = 1000;
/// Parts that are usually longer than this, some 20,000 characters, are volumes.
const CHAPTER_BYTES: usize = 60_000;
/// Chapters are seldom so many times shorter, or longer, than is usual in their book.
const SHORTER: usize = 4;
const LONGER: usize = 6;

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "SplitOptions")]
pub struct Options {
    /// Cut by length even if there are headings.
    pub by_length: bool,
    pub min_chars: usize,
    pub max_chars: usize,
    /// The author's corrections, as byte offsets: pieces to join to the one before, and lines to cut at.
    pub joins: Vec<usize>,
    pub cuts: Vec<usize>,
    /// A line that the author says is a heading, as all those like it are.
    #[serde(default)]
    pub like: Option<String>,
    /// Where each cut starts that the author wants left in.
    #[serde(default)]
    pub keep: Vec<usize>,
}

impl Default for Options {
    fn default() -> Options {
        let (min_chars, max_chars) = (DEFAULT_MIN_CHARS, DEFAULT_MAX_CHARS);
        Options {
            by_length: false,
            min_chars,
            max_chars,
            joins: Vec::new(),
            cuts: Vec::new(),
            like: None,
            keep: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "PieceKind")]
pub enum Kind {
    /// What precedes the first heading.
    Front,
    #[default]
    Chapter,
    /// 楔子, 番外 and the like.
    Extra,
}

#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub span: Span,
    pub kind: Kind,
    pub title: String,
    /// The number in its heading, and its number in the book.
    pub printed: Option<u32>,
    pub number: Option<u32>,
    /// Where its heading's line starts.
    heading: Option<usize>,
    /// Where the heading ends, if its chapter goes on in that line.
    heading_end: Option<usize>,
    /// The title of the volume that it opens.
    pub volume: Option<String>,
    pub slip: Option<Slip>,
}

/// What was amiss with a heading, and so was assumed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    /// It shares a line with a paragraph.
    Glued,
    /// It lacks its 第 or its 章, or has another character for one.
    Misspelt,
    /// Its number is not the one that its neighbours leave.
    Misprinted,
    /// It stands out of order, and keeps its number.
    Displaced,
}

/// A heading that the file's own table of contents points at, as an EPUB's does.
#[derive(Clone, Copy)]
pub struct Listed {
    /// Where its line starts.
    pub start: usize,
    pub has_children: bool,
}

#[derive(Clone, Copy)]
enum Role {
    /// The heading of a volume, or of a later part of a chapter.
    Subheading,
    Junk(Junk),
}

/// A line that says something.
#[derive(Clone)]
struct Line<'a> {
    /// Before its indent.
    start: usize,
    text: &'a str,
    is_indented: bool,
    blanks_before: usize,
}

pub struct Split<'a> {
    pub source: &'a str,
    pub pieces: Vec<Piece>,
    /// Plain text unless the caller says otherwise.
    pub format: Format,
    /// Adverts and pleas stay in, for a split whose cuts nobody previews.
    pub keeps_notices: bool,
    pub by_length: bool,
    pub missing: Vec<u32>,
    pub duplicates: Vec<u32>,
    /// By the offset of the line.
    roles: HashMap<usize, Role>,
    stamps: Stamps<'a>,
    kept: HashSet<usize>,
    wrap: Option<Wrap>,
}

impl<'a> Split<'a> {
    pub fn of(source: &'a str, options: &Options) -> Split<'a> {
        Split::with_contents(source, options, &[])
    }

    /// `contents` are in the source's order.
    pub fn with_contents(source: &'a str, options: &Options, contents: &[Listed]) -> Split<'a> {
        let wrap = Wrap::detect(source);
        let Outline { pieces: mut starts, mut roles, highest_listed } = match options.by_length {
            true => Outline::default(),
            false => Outline::of(&lines(source), source, options.like.as_deref(), contents),
        };
        let front_matter = text::lines(markup::front_matter(source)).filter(|line| !line.is_empty());
        let blocks = markup::code_blocks(source).into_iter().flat_map(|block| whole_lines(source, block));
        roles.extend(
            front_matter.chain(blocks).map(|line| (span_of(source, line).start, Role::Junk(Junk::Markup))),
        );
        let by_length = !starts.values().any(|piece| piece.kind == Kind::Chapter);
        if by_length {
            let (min, max) = (options.min_chars.max(1), options.max_chars.max(options.min_chars).max(2));
            let cuts = length::starts(source, wrap.as_ref(), min, max);
            starts = cuts.into_iter().map(|start| (start, Piece::default())).collect();
        }
        starts.extend(options.cuts.iter().filter_map(|&cut| Some((cut, cut_at(source, cut)?))));
        starts.retain(|start, _| *start == 0 || !options.joins.contains(start));
        starts.entry(0).or_insert_with(|| Piece {
            kind: Kind::Front,
            title: "卷首".into(),
            ..Piece::default()
        });
        let ends: Vec<usize> = starts.keys().skip(1).copied().chain([source.len()]).collect();
        let mut pieces: Vec<Piece> = starts
            .into_iter()
            .zip(ends)
            .map(|((start, piece), end)| Piece { span: start..end, ..piece })
            .collect();
        if let [front, first, ..] = &mut pieces[..]
            && text::trim(&source[front.span.clone()]).is_empty()
        {
            first.span.start = 0;
            pieces.remove(0);
        }
        let numbering::Gaps { missing, duplicates } = numbering::assign(&mut pieces, highest_listed);
        Split {
            source,
            pieces,
            format: Format::Text,
            keeps_notices: false,
            by_length,
            missing,
            duplicates,
            roles,
            stamps: Stamps::of(source),
            kept: options.keep.iter().copied().collect(),
            wrap,
        }
    }

    pub fn reading_order(&self) -> Vec<&Piece> {
        in_reading_order(&self.pieces, |piece| piece.number)
    }

    /// Whether it has several chapters that are headed `第…章`, as one chapter's own sections are not.
    pub fn has_several_chapters(&self) -> bool {
        let is_sure = |piece: &&Piece| {
            let line = piece.heading.and_then(|start| text::lines(&self.source[start..]).next());
            let form = line.and_then(heading::form);
            form.is_some_and(|form| {
                form.readings().iter().any(|reading| reading.family == reading::Family::Chapter)
            })
        };
        // The last lines of a chapter may announce the next.
        let longest = self.pieces.iter().map(|piece| piece.span.len()).max().unwrap_or(0);
        let chapters =
            self.pieces.iter().filter(|piece| piece.span.len() * SHORTER >= longest).filter(is_sure);
        HashSet::<Option<u32>>::from_iter(chapters.map(|piece| piece.printed)).len() > 1
    }

    pub fn is_hard_wrapped(&self) -> bool {
        self.wrap.is_some()
    }
}

fn lines(source: &str) -> Vec<Line<'_>> {
    let notes = markup::notes(source);
    let (mut lines, mut last_number) = (Vec::new(), 0);
    for markup::Line { number, extent, .. } in markup::lines(source, &notes) {
        if is_rule(html::within(extent)) {
            continue;
        }
        let shown_from = span_of(source, extent).start;
        let start = source[..shown_from].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let blanks_before = number - std::mem::replace(&mut last_number, number) - 1;
        lines.push(Line { start, text: extent, is_indented: start < shown_from, blanks_before });
    }
    lines
}

/// The lines of `block`, unless it shares its first or its last with other text.
fn whole_lines(source: &str, block: Span) -> impl Iterator<Item = &str> {
    let is_edge = |c: Option<char>| matches!(c, None | Some('\n' | '\r'));
    let before = source[..block.start].trim_end_matches([' ', '\t', '　']);
    let after = source[block.end..].trim_start_matches([' ', '\t', '　']);
    let stands_alone = is_edge(before.chars().next_back()) && is_edge(after.chars().next());
    text::lines(&source[before.len()..block.end]).filter(move |line| stands_alone && !line.is_empty())
}

/// The bytes from each of `starts` to the next, or to the end.
fn distances(starts: &[usize], source_len: usize) -> Vec<usize> {
    let ends = starts.iter().skip(1).chain([&source_len]);
    starts.iter().zip(ends).map(|(start, end)| end - start).collect()
}

fn usual_distance(starts: &[usize], source_len: usize) -> usize {
    percentile(distances(starts, source_len).into_iter().map(|distance| distance as f64), 50.0) as usize
}

/// A chapter that the author starts by hand. A short line that is no sentence becomes its heading.
fn cut_at(source: &str, offset: usize) -> Option<Piece> {
    let (before, after) = source.split_at_checked(offset)?;
    let line = text::trim(text::lines(after).next().filter(|_| before.ends_with(['\n', '\r']))?);
    let is_heading = (1..=40).contains(&line.chars().count()) && !wrap::ends_sentence(line);
    let title = if is_heading {
        junk::tidy_title(&crate::text::chapter_name::parse(heading::bare(line)).title)
    } else {
        String::new()
    };
    (!line.is_empty()).then(|| Piece { title, heading: is_heading.then_some(offset), ..Piece::default() })
}

/// Pieces as the book has them. One without a number stays behind the chapter that it follows.
pub fn in_reading_order<T>(
    pieces: impl IntoIterator<Item = T>,
    number: impl Fn(&T) -> Option<u32>,
) -> Vec<T> {
    let mut last = 0;
    let mut ranked = Vec::new();
    for piece in pieces {
        last = number(&piece).unwrap_or(last);
        ranked.push((last, piece));
    }
    ranked.sort_by_key(|&(number, _)| number);
    ranked.into_iter().map(|(_, piece)| piece).collect()
}
