//! The one record in which every rule reports.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::dismissal::PlaceIds;
use crate::text::document::Document;
use crate::text::{self, Span};

/// From this severity a finding is worth a revision.
pub const SERIOUS: u8 = 3;

const QUOTE_CHARS: usize = 40;
const PHRASE_CHARS: usize = 16;
const MAX_PLACES: usize = 200;
const CLASHES_DETAILED: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Finding {
    pub id: String,
    pub key: &'static str,
    /// 1 to 5. From 3 a finding is worth a revision.
    pub severity: u8,
    pub title: String,
    pub detail: String,
    /// The first place, repeated here for callers that want only one.
    pub line: Option<usize>,
    pub quote: Option<String>,
    pub places: Vec<FindingPlace>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct FindingPlace {
    pub id: String,
    pub line: usize,
    /// The author's own characters, all on one line, so that an exact search finds them.
    pub quote: String,
    /// The words at fault, where the quote has their sentence.
    pub phrase: String,
    /// The line on which the fault ends.
    #[serde(skip)]
    pub line_end: usize,
    /// UTF-16 columns of the fault in that line, for the editor.
    #[serde(skip)]
    pub columns: (usize, usize),
    /// For a contradiction: what is wrong here, and the record that says so.
    #[serde(skip)]
    pub clash: Option<(String, String)>,
}

pub(crate) struct Flag {
    pub severity: u8,
    /// It leaves out how many places there are, which changes as the author dismisses them.
    pub detail: String,
    pub spans: Vec<Span>,
}

pub(crate) struct Clash {
    pub span: Span,
    pub detail: String,
    /// What it contradicts.
    pub record: String,
}

impl Finding {
    /// A finding about the chapter as a whole.
    pub fn general(
        key: &'static str,
        severity: u8,
        title: impl Into<String>,
        detail: impl Into<String>,
    ) -> Finding {
        let (title, detail) = (title.into(), detail.into());
        Finding {
            id: key.to_owned(),
            key,
            severity,
            title,
            detail,
            line: None,
            quote: None,
            places: Vec::new(),
        }
    }

    /// `None` once the author has dismissed all there is to show.
    pub(super) fn from_flag(
        key: &'static str,
        title: &str,
        flag: Flag,
        document: &Document,
        dismissed: &BTreeSet<String>,
    ) -> Option<Finding> {
        let general = Finding::general(key, flag.severity, title, flag.detail);
        if flag.spans.is_empty() {
            // A fault of the whole chapter is shown at its opening, but does not go when that is edited.
            let FindingPlace { line, quote, .. } =
                FindingPlace::at(document, &document.paragraphs.first()?.span, String::new());
            return (!dismissed.contains(&general.id)).then_some(Finding {
                line: Some(line),
                quote: Some(quote),
                ..general
            });
        }
        let mut ids = PlaceIds::new(key, document, dismissed);
        let mut places = Vec::new();
        let mut open = flag.spans.len();
        for span in flag.spans.iter().take(MAX_PLACES) {
            match ids.open_id(span) {
                Some(id) => places.push(FindingPlace::at(document, span, id)),
                None => open -= 1,
            }
        }
        general.at_places(places, open, flag.spans.len())
    }

    pub(super) fn from_clashes(
        key: &'static str,
        title: &str,
        severity: u8,
        mut clashes: Vec<Clash>,
        document: &Document,
        dismissed: &BTreeSet<String>,
    ) -> Option<Finding> {
        clashes.sort_by_key(|clash| clash.span.start);
        let mut ids = PlaceIds::new(key, document, dismissed);
        let found = clashes.len();
        let mut open = found;
        let mut places = Vec::new();
        let mut details: Vec<String> = Vec::new();
        for Clash { span, detail, record } in clashes.into_iter().take(MAX_PLACES) {
            let Some(id) = ids.open_id(&span) else {
                open -= 1;
                continue;
            };
            if details.len() < CLASHES_DETAILED && !details.contains(&detail) {
                details.push(detail.clone());
            }
            places.push(FindingPlace {
                clash: Some((detail, record)),
                ..FindingPlace::at(document, &span, id)
            });
        }
        Finding::general(key, severity, title, details.join("；")).at_places(places, open, found)
    }

    /// Of the places `found`, so many are `open`, and the first of those are `places`.
    pub(super) fn at_places(self, places: Vec<FindingPlace>, open: usize, found: usize) -> Option<Finding> {
        let first = places.first()?.clone();
        let count = if found > 1 { format!("{open} 处，") } else { String::new() };
        Some(Finding {
            id: first.id,
            detail: count + &self.detail,
            line: Some(first.line),
            quote: Some(first.quote),
            places,
            ..self
        })
    }
}

impl FindingPlace {
    pub(crate) fn at(document: &Document, span: &Span, id: String) -> FindingPlace {
        let paragraph = document.paragraph_at(span.start);
        let line_end = document.paragraph_at(span.end.saturating_sub(1).max(span.start)).line;
        let span = span.start..span.end.min(paragraph.span.end);
        let sentence = document.sentence_span_at(span.start);
        let lead = text::last_chars(&document.text[sentence.start..span.start], QUOTE_CHARS / 3);
        let is_cut = span.start - lead.len() > sentence.start;
        let lead = lead.split_once(['，', '；', '：']).filter(|_| is_cut).map_or(lead, |(_, clause)| clause);
        let last = document
            .sentence_span_at(document.text.floor_char_boundary(span.end.saturating_sub(1)).max(span.start));
        let around = span.start - lead.len()..last.end.max(span.end);
        let fault = text::span_of(document.source, document.source_of(&span));
        let line_start = document.source[..fault.start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let column = |offset: usize| text::utf16_len(&document.source[line_start..offset]);
        FindingPlace {
            id,
            line: paragraph.line,
            quote: text::first_chars(document.source_of(&around).trim(), QUOTE_CHARS).to_owned(),
            phrase: text::clip(document.source_of(&span).trim(), PHRASE_CHARS),
            line_end,
            columns: (column(fault.start), column(fault.end)),
            clash: None,
        }
    }
}
