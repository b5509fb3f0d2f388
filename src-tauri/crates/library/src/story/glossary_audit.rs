//! Which of the author's terms some chapters use, and where they use a stand-in instead.

use inkline_prose::story::finder::Finder;
use inkline_prose::text::document::Document;
use inkline_prose::text::stats::round;
use inkline_prose::text::{clip, last_chars};
use schemars::JsonSchema;
use serde::Serialize;

use super::glossary::{self, Term};
use crate::book::chapter_text;
use crate::book::chapters;
use crate::book::toc::Chapter;
use crate::{Book, Result};

const SNIPPET_CHARS: usize = 46;
const LEAD_CHARS: usize = 16;

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Audit {
    pub scope_text: String,
    pub total: usize,
    pub covered_count: usize,
    pub missing_count: usize,
    pub avoid_count: usize,
    /// The percentage of terms used.
    pub coverage: f64,
    pub covered: Vec<Covered>,
    pub missing: Vec<Missing>,
    pub avoid_hits: Vec<AvoidHit>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Covered {
    pub term: String,
    pub count: usize,
    pub first_chapter: String,
    pub first_line: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Missing {
    pub term: String,
    pub kind: String,
    pub scene: String,
    pub priority: &'static str,
}

#[derive(Serialize, JsonSchema)]
pub struct AvoidHit {
    pub term: String,
    pub word: String,
    pub chapter: String,
    pub line: usize,
    pub snippet: String,
}

/// One use of a term, or of a stand-in for it.
struct Use {
    term: usize,
    line: usize,
    /// The word and its surroundings.
    stand_in: Option<(String, String)>,
}

/// Of one chapter, or else of all.
pub fn audit(book: &Book, only: Option<&Chapter>) -> Result<Audit> {
    let terms = glossary::in_force(book)?;
    let words: Vec<Vec<String>> =
        terms.iter().map(Term::spellings).chain(terms.iter().map(|term| term.avoid.list())).collect();
    let finder = Finder::new(words.iter().map(Vec::as_slice));
    let uses_in = |document: &Document| -> Vec<Use> {
        let of = |(owner, span): (usize, std::ops::Range<usize>)| {
            let paragraph = document.paragraph_at(span.start);
            let lead = last_chars(&document.text[paragraph.span.start..span.start], LEAD_CHARS);
            let snippet =
                || clip(document.source_of(&(span.start - lead.len()..paragraph.span.end)), SNIPPET_CHARS);
            let stand_in = (owner >= terms.len()).then(|| (document.source_of(&span).to_owned(), snippet()));
            Use { term: owner % terms.len(), line: paragraph.line, stand_in }
        };
        finder.whole_uses(&document.text).into_iter().map(of).collect()
    };
    let found = match only {
        Some(chapter) => {
            vec![(chapter, uses_in(&chapter.document(&chapter_text::read(book, chapter.file())?.text)))]
        }
        None => chapters::map(book, uses_in),
    };
    let mut audit = Audit {
        scope_text: only.map_or("全书", Chapter::file).to_owned(),
        total: terms.len(),
        ..Audit::default()
    };
    let mut covered: Vec<Option<Covered>> = terms.iter().map(|_| None).collect();
    for (chapter, uses) in found {
        for Use { term: at, line, stand_in } in uses {
            let (term, chapter) = (terms[at].term.text(), chapter.file().to_owned());
            match stand_in {
                Some((word, snippet)) => {
                    audit.avoid_hits.push(AvoidHit { term, word, chapter, line, snippet })
                }
                None => {
                    covered[at]
                        .get_or_insert(Covered { term, count: 0, first_chapter: chapter, first_line: line })
                        .count += 1
                }
            }
        }
    }
    for (term, covered) in terms.iter().zip(covered) {
        let priority = if term.priority.keyword() == "high" { "high" } else { "normal" };
        match covered {
            Some(covered) => audit.covered.push(covered),
            None => audit.missing.push(Missing {
                term: term.term.text(),
                kind: term.kind.text(),
                scene: term.scene.text(),
                priority,
            }),
        }
    }
    (audit.covered_count, audit.missing_count) = (audit.covered.len(), audit.missing.len());
    audit.avoid_count = audit.avoid_hits.len();
    audit.coverage = if terms.is_empty() {
        100.0
    } else {
        round(100.0 * audit.covered_count as f64 / terms.len() as f64, 1)
    };
    Ok(audit)
}
