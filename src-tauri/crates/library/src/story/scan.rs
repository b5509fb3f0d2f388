//! Names in a book's chapters that its records lack.

use inkline_prose::story::names::Candidates;
use inkline_prose::story::sighting::{self, Kind};
use inkline_prose::text::fold;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::dossier::Dossier;
use crate::Book;
use crate::book::chapters;
use crate::records::kind::RecordKind;

const MOST_UNREGISTERED: usize = 30;

#[derive(Serialize, JsonSchema, TS)]
pub struct Sighted {
    pub name: String,
    pub count: usize,
}

/// The most used first, as the book spells them.
pub fn names(book: &Book, kind: Kind, most: usize) -> Vec<Sighted> {
    let sightings = chapters::tally(book, |sightings, chapter| sighting::sight(sightings, chapter, kind));
    let candidates = Candidates::of(kind, sightings);
    let uses = chapters::tally(book, |uses, chapter| candidates.follow(uses, chapter));
    candidates.names(uses).into_iter().take(most).map(|(name, count)| Sighted { name, count }).collect()
}

pub fn unregistered(book: &Book, table: RecordKind) -> Vec<Sighted> {
    let kind = match table {
        RecordKind::Characters => Kind::Person,
        RecordKind::Locations => Kind::Location,
        RecordKind::Items => Kind::Thing,
        _ => return Vec::new(),
    };
    let entities = Dossier::of(book).entities;
    let known: Vec<String> =
        entities.iter().flat_map(|entity| &entity.names).map(|name| fold::simplified(name)).collect();
    let mut found = names(book, kind, usize::MAX);
    found.retain(|sighted| !known.contains(&fold::simplified(&sighted.name)));
    found.truncate(MOST_UNREGISTERED);
    found
}
