//! Finds sentences that have the very words, or else the passages that best answer a question.

mod exact;
mod ranked;
mod records;

use std::collections::HashSet;

use inkline_prose::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::book::toc::Chapter;
use crate::story::dossier::Dossier;
use crate::style::selection;
use crate::{Book, Result, fail};
use records::Record;

const QUERY_CHARS: usize = 200;
const MOST_WORDINGS: usize = 8;

#[derive(Default, Deserialize, TS)]
pub struct Query {
    pub text: String,
    /// Other ways of asking the same. With any, passages are ranked for all at once.
    #[serde(default)]
    #[ts(skip)]
    pub also: Vec<String>,
    /// References and ranges. Empty means the whole book.
    pub chapters: Vec<String>,
    pub order: Order,
    pub limit: usize,
    /// The chapter that a model is writing. What it may not know yet is left out of the records.
    #[serde(skip)]
    #[ts(skip)]
    pub in_hand: Option<u32>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "SearchOrder")]
pub enum Order {
    #[default]
    Relevance,
    Earliest,
}

#[derive(Default, Serialize, JsonSchema, TS)]
pub struct Found {
    /// The words looked for, aliases included.
    pub terms: Vec<String>,
    pub total: usize,
    /// The hits are passages: no sentence has the words themselves, or there are several wordings.
    pub approximate: bool,
    pub hits: Vec<SearchHit>,
    /// The records that have the very words. Among passages, records are ranked with the rest.
    pub records: Vec<SearchHit>,
}

#[derive(Default, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct SearchHit {
    /// The file's name. For a record, that of the chapter it is about, if any.
    pub chapter: String,
    pub number: Option<u32>,
    /// 0 for a record.
    pub line: usize,
    pub line_end: Option<usize>,
    pub sentence: String,
    /// Which record it is.
    pub source: Option<String>,
    /// The words that matched, as the text has them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(skip)]
    #[ts(as = "Option<_>", optional)]
    pub matched: Vec<String>,
}

impl Query {
    fn wordings(&self) -> Vec<&str> {
        [&self.text].into_iter().chain(&self.also).map(String::as_str).collect()
    }
}

impl SearchHit {
    fn in_chapter(chapter: &Chapter) -> SearchHit {
        SearchHit { chapter: chapter.file().to_owned(), number: chapter.number, ..SearchHit::default() }
    }
}

/// What one search looks through.
struct Haystack<'b> {
    book: &'b Book,
    chapters: Vec<&'b Chapter>,
    records: Vec<Record<'b>>,
    dossier: Dossier,
}

pub fn search(book: &Book, query: &Query) -> Result<Found> {
    let wordings = query.wordings();
    if wordings.len() > MOST_WORDINGS {
        fail!(Invalid, "一次最多 {MOST_WORDINGS} 种问法。请只留最可能的几种。");
    } else if wordings
        .iter()
        .any(|wording| wording.chars().count() > QUERY_CHARS || text::letters(wording) == 0)
    {
        fail!(Invalid, "请输入要找的名字、短语或问题，最多 {QUERY_CHARS} 字；几个词之间用空格隔开。");
    }
    let dossier = Dossier::of(book);
    let chapters = selection::chapters_or_all(book, &query.chapters)?;
    let mut records = records::all(book, &dossier, query.in_hand);
    if !query.chapters.is_empty() {
        let chosen: HashSet<&str> = chapters.iter().map(|chapter| chapter.file()).collect();
        records.retain(|record| record.chapter.is_some_and(|chapter| chosen.contains(chapter.file())));
    }
    let haystack = Haystack { book, chapters, records, dossier };
    if !query.also.is_empty() {
        let terms = wordings.into_iter().map(str::to_owned).collect();
        return Ok(Found { terms, ..ranked::search(&haystack, query)? });
    }
    let found = exact::search(&haystack, query);
    if found.total > 0 {
        return Ok(found);
    }
    Ok(Found { terms: found.terms, ..ranked::search(&haystack, query)? })
}
