//! Splits a whole novel into pieces that always rejoin to it exactly.

mod clean;
pub mod draft;
mod heading;
mod junk;
mod length;
mod numbering;
mod sequence;
mod wrap;

use std::collections::{BTreeMap, HashMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use clean::Cleaned;
pub use junk::Junk;

use crate::document::is_rule;
use crate::text::{self, Span, span_of};
use heading::Form;
use sequence::Candidate;
use wrap::Wrap;

pub const DEFAULT_MIN_CHARS: usize = 600;
pub const DEFAULT_MAX_CHARS: usize = 1000;
/// No novel has this many lines that look like headings; a table of figures might.
const MOST_CANDIDATES: usize = 300_000;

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
}

impl Default for Options {
    fn default() -> Options {
        let (min_chars, max_chars) = (DEFAULT_MIN_CHARS, DEFAULT_MAX_CHARS);
        Options { by_length: false, min_chars, max_chars, joins: Vec::new(), cuts: Vec::new() }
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
    Volume,
    Junk(Junk),
}

pub struct Split<'a> {
    pub source: &'a str,
    pub pieces: Vec<Piece>,
    pub by_length: bool,
    pub missing: Vec<u32>,
    pub duplicates: Vec<u32>,
    /// By the offset of the line.
    roles: HashMap<usize, Role>,
    stamps: HashSet<&'a str>,
    wrap: Option<Wrap>,
}

impl<'a> Split<'a> {
    pub fn of(source: &'a str, options: &Options) -> Split<'a> {
        let (wrap, mut roles) = (Wrap::detect(source), HashMap::new());
        let mut starts = if options.by_length { BTreeMap::new() } else { headed(source, &mut roles) };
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
        let numbering::Gaps { missing, duplicates } = numbering::assign(&mut pieces);
        Split { source, pieces, by_length, missing, duplicates, roles, stamps: junk::stamps(source), wrap }
    }

    pub fn is_hard_wrapped(&self) -> bool {
        self.wrap.is_some()
    }
}

fn candidates(source: &str) -> Vec<Candidate<'_>> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for raw in text::lines(source) {
        let line = text::trim(raw);
        if let Some(form) = (candidates.len() < MOST_CANDIDATES).then(|| heading::form(line)).flatten() {
            candidates.push(Candidate { line: span_of(source, raw), text: line, form, body: 0, junk: None });
        } else if let Some(last) = candidates.last_mut()
            && (last.body > 0 || !is_rule(line) && junk::whole_line(line).is_none())
        {
            last.body += line.len();
        }
    }
    sequence::mark_reprints(&mut candidates);
    candidates
}

/// The pieces that headings open, by where they start.
fn headed(source: &str, roles: &mut HashMap<usize, Role>) -> BTreeMap<usize, Piece> {
    let candidates = candidates(source);
    let mut chapters = sequence::chapters(&candidates, source.len()).into_iter().peekable();
    let (mut pieces, mut volume_start, mut after_heading) = (BTreeMap::new(), None, false);
    for (at, candidate) in candidates.iter().enumerate() {
        let start = candidate.line.start;
        let (kind, printed, title) =
            match (chapters.next_if(|link| link.at == at), &candidate.form, candidate.junk) {
                (_, _, Some(junk)) => {
                    // A line of story may be said twice too; only a heading's reprint goes.
                    roles.extend(
                        (after_heading || junk == Junk::Contents).then_some((start, Role::Junk(junk))),
                    );
                    continue;
                }
                (Some(link), ..) if link.reading.number > 0 => {
                    (Kind::Chapter, Some(link.reading.number), link.reading.title)
                }
                (Some(_), ..) | (_, Form::Extra, _) => (Kind::Extra, None, heading::bare(candidate.text)),
                (_, form, _) => {
                    after_heading = *form == Form::Volume;
                    roles.extend(after_heading.then_some((start, Role::Volume)));
                    // A volume's heading and preface open its first chapter, unless the preface is a chapter's length.
                    volume_start = if after_heading && candidate.body < 9000 {
                        volume_start.or(Some(start))
                    } else {
                        volume_start
                    };
                    continue;
                }
            };
        let (title, opens_volume) = (junk::tidy_heading(title).0.to_owned(), volume_start.is_some());
        let piece = Piece { kind, printed, title, heading: Some(start), opens_volume, ..Piece::default() };
        pieces.insert(volume_start.take().unwrap_or(start), piece);
        after_heading = true;
    }
    pieces
}

/// A chapter that the author starts by hand. A short line that is no sentence becomes its heading.
fn cut_at(source: &str, offset: usize) -> Option<Piece> {
    let (before, after) = source.split_at_checked(offset)?;
    let line = text::trim(text::lines(after).next().filter(|_| before.ends_with(['\n', '\r']))?);
    let is_heading = (1..=40).contains(&line.chars().count()) && !wrap::ends_sentence(line);
    let title =
        if is_heading { crate::chapter_name::parse(heading::bare(line)).title } else { String::new() };
    (!line.is_empty()).then(|| Piece { title, heading: is_heading.then_some(offset), ..Piece::default() })
}
