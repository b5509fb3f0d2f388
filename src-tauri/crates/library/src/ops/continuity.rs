//! Where chapters contradict the story's records, and the cards by which a model can judge the rest.

use std::collections::HashSet;
use std::ops::Range;

use inkline_prose::findings::continuity::RULES;
use inkline_prose::findings::{self, Context, Finding, Rule};
use inkline_prose::text::clip;
use inkline_prose::text::document::Document;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use crate::book::chapter_text;
use crate::book::chapters;
use crate::story::cast::Entity;
use crate::story::dossier::Dossier;
use crate::story::secrets::Secrets;
use crate::style::measured::{self, MeasuredBook};
use crate::style::nearby::Nearby;
use crate::{Book, Result};

/// So many chapters are checked in a row, sharing the texts around them.
const RUN_CHAPTERS: usize = 100;
const MOST_AFTER_A_SAVE: usize = 10;
const MOST_CARDS: usize = 8;
const CARD_CHARS: usize = 120;
const CARD_FACTS: usize = 4;
const RECORD_CHARS: usize = 160;

#[derive(Clone, Serialize, JsonSchema)]
pub struct Candidate {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub key: &'static str,
    pub detail: String,
    pub chapter: String,
    /// The same as a list, as dsh-novel-writer gave it.
    pub chapters: Vec<String>,
    pub line: usize,
    pub quote: String,
    /// The words at fault.
    pub word: String,
    /// What it contradicts.
    pub record: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Card {
    pub name: String,
    /// The status comes first.
    pub description: String,
}

impl Card {
    /// What its card says as that chapter opens, and then its facts, the latest first.
    fn of(dossier: &Dossier, secrets: &Secrets, entity: &Entity, number: u32) -> Card {
        let card = Some(clip(&secrets.card(dossier, entity), CARD_CHARS)).filter(|card| !card.is_empty());
        let facts = entity.facts_before(number).iter().rev().take(CARD_FACTS).map(|fact| fact.dated());
        let description = Vec::from_iter(card.into_iter().chain(facts)).join("；");
        Card { name: clip(&entity.name, 20), description: clip(&description, 2 * CARD_CHARS) }
    }

    pub fn line(&self) -> String {
        format!("{}：{}", self.name, self.description).trim_end_matches('：').to_owned()
    }
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Continuity {
    pub candidates: Vec<Candidate>,
    /// Of those that the chapter names.
    pub cards: Vec<Card>,
}

/// The same in short, for the reply to a save.
#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ContinuityDigest {
    pub continuity: Vec<Candidate>,
    pub continuity_count: usize,
    pub cards: Vec<Card>,
}

/// Of one chapter, or else of all, the latest first.
pub fn check(book: &Book, chapter: Option<&str>) -> Result<Continuity> {
    let measured = measured::measure(book)?;
    if let Some(reference) = chapter {
        let at = measured.find(reference)?;
        let text = chapter_text::read(book, measured.file(at))?.text;
        return Ok(measured.continuity(at, &measured.chapters()[at].document(&text)));
    }
    let count = measured.chapters().len();
    let runs: Vec<usize> = (0..count).step_by(RUN_CHAPTERS).rev().collect();
    let of_run = |first: usize| measured.candidates_in(first..count.min(first + RUN_CHAPTERS));
    Ok(Continuity { candidates: runs.into_par_iter().flat_map_iter(of_run).collect(), cards: Vec::new() })
}

/// Whether a finding is among the candidates too.
pub fn is_contradiction(finding: &Finding) -> bool {
    RULES.iter().any(|(rule, _)| rule.key == finding.key)
}

impl MeasuredBook {
    pub(super) fn aftermath(&self, chapter: usize, document: &Document) -> ContinuityDigest {
        let Continuity { mut candidates, cards } = self.continuity(chapter, document);
        let continuity_count = candidates.len();
        // One for each record first, so that a name used in every line hides nothing else.
        let mut seen = HashSet::new();
        candidates.sort_by_cached_key(|candidate| !seen.insert(candidate.detail.clone()));
        candidates.truncate(MOST_AFTER_A_SAVE);
        ContinuityDigest { continuity: candidates, continuity_count, cards }
    }

    /// Of a run of chapters, the latest first.
    fn candidates_in(&self, run: Range<usize>) -> Vec<Candidate> {
        let latest = self.chapters().iter().rposition(|chapter| chapter.number.is_some());
        let nearby = &Nearby::of(&self.book, run.clone());
        let mut found = Vec::new();
        for at in run.rev() {
            let Some(chapter) = chapters::read_or_warn(&self.book, self.file(at)) else { continue };
            // A thread is overdue once, not once for each chapter since.
            let facts = if Some(at) == latest {
                self.facts(Some(at))
            } else {
                self.facts_but_threads(
                    self.chapters()[at].number,
                    Box::new(move |word| nearby.uses(at, word)),
                )
            };
            let context = self.bare_context(Some(at), facts);
            found.extend(candidates(self.file(at), &self.chapters()[at].document(&chapter.text), &context));
        }
        found
    }

    fn continuity(&self, chapter: usize, document: &Document) -> Continuity {
        let number = self.chapters()[chapter].number.unwrap_or(u32::MAX);
        let secrets = Secrets::at(&self.book, number);
        let card = |entity| {
            let card = Card::of(&self.dossier, &secrets, entity, number);
            Card { description: secrets.strike_from_card(&card.name, &card.description), ..card }
        };
        let cards = self.dossier.named_in(&document.text).into_iter().map(card);
        Continuity {
            candidates: candidates(
                self.file(chapter),
                document,
                &self.bare_context(Some(chapter), self.facts(Some(chapter))),
            ),
            cards: cards.filter(|card| !card.description.is_empty()).take(MOST_CARDS).collect(),
        }
    }
}

/// The gravest kind first. One line has one candidate for each record that it contradicts.
fn candidates(file: &str, document: &Document, context: &Context) -> Vec<Candidate> {
    let rules: Vec<&Rule> = RULES.iter().map(|(rule, _)| *rule).collect();
    let mut candidates = Vec::new();
    for Finding { key, places, .. } in findings::audit_with(&rules, document, context) {
        let kind = RULES.iter().find(|(rule, _)| rule.key == key).map_or("", |(_, kind)| kind);
        for place in places {
            let (detail, record) = place.clash.unwrap_or_default();
            candidates.push(Candidate {
                kind,
                key,
                detail: clip(&detail, RECORD_CHARS),
                record: clip(&record, RECORD_CHARS),
                chapter: file.to_owned(),
                chapters: vec![file.to_owned()],
                line: place.line,
                quote: place.quote,
                word: place.phrase,
            });
        }
    }
    candidates.dedup_by(|next, kept| (next.line, &next.detail) == (kept.line, &kept.detail));
    candidates
}
