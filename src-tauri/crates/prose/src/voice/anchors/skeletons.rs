//! Single sentences of the author's, of middling length.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Candidate, Pool};
use crate::text::document::Document;
use crate::text::stats::spread;
use crate::text::{Span, first_chars};

const COUNT: usize = 4;
const SENTENCE_CHARS: RangeInclusive<usize> = 20..=45;
/// Where no sentence is of that length, paragraphs of at least the one are cut to the other.
const LEAST_PARAGRAPH_CHARS: usize = 15;
const CUT_CHARS: usize = 60;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Skeleton {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub text: String,
}

impl Pool<'_> {
    /// Evenly spaced over the pool.
    pub fn skeletons(&self) -> Vec<Skeleton> {
        let candidates = self.candidates();
        let mut seen = BTreeSet::new();
        let mut sentences = Vec::new();
        for candidate in &candidates {
            let document = &candidate.source.document;
            for span in candidate.whole_sentences() {
                let folded = document.slice(&span);
                if SENTENCE_CHARS.contains(&folded.chars().count()) && seen.insert(folded) {
                    sentences.push((document, span));
                }
            }
        }
        if sentences.is_empty() {
            return openings(candidates);
        }
        let skeleton = |(document, span): &(&Document, Span)| Skeleton {
            kind: sentence_type(document, span),
            text: document.source_of(span).trim().to_owned(),
        };
        spread(sentences.len(), COUNT).into_iter().map(|at| skeleton(&sentences[at])).collect()
    }
}

impl Candidate<'_> {
    /// A speech of several sentences stays together.
    fn whole_sentences(&self) -> Vec<Span> {
        let document = &self.source.document;
        let mut whole: Vec<Span> = Vec::new();
        for sentence in &document.sentences[self.paragraph.sentences.clone()] {
            let start = sentence.span.start;
            let continues_a_quote = document.is_spoken(start) && document.char_after(start) != '“';
            match whole.last_mut() {
                Some(last) if continues_a_quote => last.end = sentence.span.end,
                _ => whole.push(sentence.span.clone()),
            }
        }
        whole
    }
}

fn openings(mut candidates: Vec<Candidate>) -> Vec<Skeleton> {
    let mut seen = BTreeSet::new();
    candidates.retain(|Candidate { paragraph, .. }| {
        paragraph.chars >= LEAST_PARAGRAPH_CHARS && seen.insert(&paragraph.source)
    });
    let opening = |at: usize| first_chars(&candidates[at].paragraph.source, CUT_CHARS).to_owned();
    spread(candidates.len(), COUNT)
        .into_iter()
        .map(|at| Skeleton { kind: "陈述", text: opening(at) })
        .collect()
}

fn sentence_type(document: &Document, span: &Span) -> &'static str {
    let folded = document.slice(span);
    if document.has_speech(span) {
        "对话"
    } else if folded.ends_with('？') {
        "疑问"
    } else if ["想", "觉得", "仿佛", "好像", "似乎"].iter().any(|word| folded.contains(word)) {
        "心理"
    } else {
        "陈述"
    }
}
