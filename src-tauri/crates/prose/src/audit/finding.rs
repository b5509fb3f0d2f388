//! The one record in which every rule reports.

use std::collections::{BTreeSet, HashMap};

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::{Flag, Rule};
use crate::document::Document;
use crate::text::{self, Span, stable_hash};

const QUOTE_CHARS: usize = 40;
const MAX_PLACES: usize = 200;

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
    pub places: Vec<Place>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Place {
    /// Made from the words and their sentence, not their position, so it survives edits elsewhere.
    pub id: String,
    pub line: usize,
    /// The author's own characters, all on one line, so that an exact search finds them.
    pub quote: String,
    /// UTF-16 columns of the fault in that line, for the editor.
    #[serde(skip)]
    pub columns: (usize, usize),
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
        rule: &Rule,
        flag: Flag,
        document: &Document,
        dismissed: &BTreeSet<String>,
    ) -> Option<Finding> {
        let general = Finding::general(rule.key, flag.severity, rule.title, flag.detail);
        if flag.spans.is_empty() {
            // A fault of the whole chapter is shown at its opening, but does not go when that is edited.
            let Place { line, quote, .. } =
                Place::at(document, &document.paragraphs.first()?.span, String::new());
            return (!dismissed.contains(&general.id)).then_some(Finding {
                line: Some(line),
                quote: Some(quote),
                ..general
            });
        }
        let mut twins: HashMap<u64, u64> = HashMap::new();
        let places = flag.spans.iter().take(MAX_PLACES).map(|span| {
            let sentence = document.sentence_span_at(span.start);
            let hash = stable_hash([document.slice(span), document.slice(&sentence)].join("\n"));
            let earlier_twins = twins.entry(hash).and_modify(|count| *count += 1).or_default();
            Place::at(
                document,
                span,
                format!("{}-{:08x}", rule.key, hash.wrapping_add(*earlier_twins) as u32),
            )
        });
        let places: Vec<Place> = places.filter(|place| !dismissed.contains(&place.id)).collect();
        let first = places.first()?.clone();
        Some(Finding { id: first.id, line: Some(first.line), quote: Some(first.quote), places, ..general })
    }
}

impl Place {
    pub(crate) fn at(document: &Document, span: &Span, id: String) -> Place {
        let paragraph = document.paragraph_at(span.start);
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
        Place {
            id,
            line: paragraph.line,
            quote: text::first_chars(document.source_of(&around).trim(), QUOTE_CHARS).to_owned(),
            columns: (column(fault.start), column(fault.end)),
        }
    }
}
