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
    opens_volume: bool,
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
        let wrap = Wrap::detect(source);
        let Outline { pieces: mut starts, mut roles, highest_listed } = match options.by_length {
            true => Outline::default(),
            false => Outline::of(&lines(source), source.len(), options.like.as_deref()),
        };
        let front_matter = text::lines(markup::front_matter(source)).filter(|line| !line.is_empty());
        roles.extend(front_matter.map(|line| (span_of(source, line).start, Role::Junk(Junk::Markup))));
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
            by_length,
            missing,
            duplicates,
            roles,
            stamps: Stamps::of(source),
            kept: options.keep.iter().copied().collect(),
            wrap,
        }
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
