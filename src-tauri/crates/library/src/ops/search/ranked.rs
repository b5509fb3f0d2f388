//! The passages of chapters and records that best answer a question.

use inkline_prose::story::ranking::{Question, Ranked, Tally};
use inkline_prose::text::document::Document;
use inkline_prose::text::{Span, markup};
use rayon::prelude::*;

use super::{Found, Haystack, Order, Query, SearchHit};
use crate::Result;
use crate::book::chapter_text;
use crate::book::chapters;
use crate::book::toc::Chapter;

/// A passage counts as found if it scores this share of the best. For the earliest, it must score more.
const FOUND_SHARE: f64 = 0.35;
const EARLIEST_SHARE: f64 = 0.6;

pub fn search(haystack: &Haystack, query: &Query) -> Result<Found> {
    let Haystack { book, records, dossier, .. } = haystack;
    let names: Vec<&[String]> = dossier.entities.iter().map(|entity| &entity.names[..]).collect();
    let question = Question::new(&query.wordings(), &names);
    let tally = |chapter: &Chapter, text: &str| question.tally(&chapter.document(text));
    let (chapters, mut tallies): (Vec<_>, Vec<Tally>) =
        chapters::map_texts(book, &haystack.chapters, tally).into_iter().unzip();
    tallies.par_extend(records.par_iter().map(|record| question.tally(&Document::whole(&record.text))));
    let mut ranked = question.rank(&tallies);
    let share = if query.order == Order::Earliest { EARLIEST_SHARE } else { FOUND_SHARE };
    let least = share * ranked.first().map_or(0.0, |best| best.score);
    ranked.retain(|passage| passage.score >= least);
    if query.order == Order::Earliest {
        ranked.sort_by_key(|passage| (passage.text, passage.span.start));
    }
    let mut found = Found { total: ranked.len(), approximate: true, ..Found::default() };
    for Ranked { text, span, .. } in ranked.into_iter().take(query.limit) {
        found.hits.extend(match chapters.get(text) {
            Some(chapter) => passage(
                &question,
                &chapter.document(&chapter_text::read(book, chapter.file())?.text),
                &span,
                SearchHit::in_chapter(chapter),
            ),
            None => {
                let record = &records[text - chapters.len()];
                let hit = passage(&question, &Document::whole(&record.text), &span, record.hit());
                hit.map(|hit| SearchHit { line: 0, line_end: None, ..hit })
            }
        });
    }
    Ok(found)
}

/// `None` if the text has changed since it was ranked.
fn passage(question: &Question, document: &Document, span: &Span, place: SearchHit) -> Option<SearchHit> {
    document.text.get(span.clone())?;
    let typed = document.source_of(span);
    let lines: Vec<_> = markup::lines(typed, &markup::notes(typed)).map(|line| line.shown).collect();
    let matches = question.matches(document, span);
    Some(SearchHit {
        line: document.paragraph_at(span.start).line,
        line_end: Some(document.paragraph_at(span.end - 1).line),
        sentence: lines.join("\n"),
        matched: matches.iter().map(|span| document.source_of(span).to_owned()).collect(),
        ..place
    })
}
