//! Names in a book's chapters that its records lack.

use inkline_prose::story::aliases;
use inkline_prose::story::names::{Candidates, Name};
use inkline_prose::story::sighting::{self, Kind};
use inkline_prose::text::fold;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::dossier::Dossier;
use super::shown_rows::ShownRows;
use super::table_edit;
use crate::book::chapters;
use crate::disk::fields::Field;
use crate::records::kind::RecordKind;
use crate::{Book, BookHandle, Object, Result};

const MOST_UNREGISTERED: usize = 30;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Sighted {
    pub name: String,
    pub count: usize,
    /// It is a name beyond much doubt. If it has an `alias_of`, it is that person's.
    pub is_sure: bool,
    /// The person, found or registered, whom it may be another name for.
    pub alias_of: Option<String>,
}

/// The most used first, as the book spells them.
pub fn names(book: &Book, kind: Kind, most: usize) -> Vec<Sighted> {
    let sightings = chapters::tally(book, |sightings, chapter| sighting::sight(sightings, chapter, kind));
    let candidates = Candidates::of(kind, sightings);
    let uses = chapters::tally(book, |uses, chapter| candidates.follow(uses, chapter));
    let sighted = |Name { word, uses, is_sure }| Sighted { name: word, count: uses, is_sure, alias_of: None };
    candidates.names(uses).into_iter().take(most).map(sighted).collect()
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
    if kind == Kind::Person {
        let registered = entities.iter().filter(|entity| entity.table == table);
        find_aliases(&mut found, registered.map(|entity| entity.name.clone()).collect());
    }
    found
}

/// A name that the author has ticked.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Chosen {
    pub name: String,
    pub alias_of: Option<String>,
}

/// Gives each a card, or adds it to its person's.
pub fn register(book: &BookHandle, table: RecordKind, chosen: &[Chosen]) -> Result<()> {
    let add = |rows: &mut ShownRows| {
        for Chosen { name, alias_of } in chosen {
            match alias_of {
                Some(person) => add_alias(rows, person, name)?,
                None => drop(table_edit::put(rows, named(name))?),
            }
        }
        Ok(())
    };
    let describe = |_: &()| format!("从正文里登记 {} 个名字到{}", chosen.len(), table.label());
    table_edit::change_rows(book, table, add, describe).map(drop)
}

fn named(name: &str) -> Object {
    Object::from_iter([("name".into(), name.into())])
}

/// Makes the person's card if there is none.
pub(crate) fn add_alias(rows: &mut ShownRows, person: &str, alias: &str) -> Result<()> {
    let card = rows.position(person).map(|at| &rows.all()[at]);
    let mut aliases = card.map(|card| Field::of(card, "alias").list()).unwrap_or_default();
    if aliases.iter().any(|known| known == alias) {
        return Ok(());
    }
    aliases.push(alias.to_owned());
    let mut fields = named(person);
    fields.insert("alias".into(), aliases.into());
    table_edit::put(rows, fields).map(drop)
}

fn find_aliases(found: &mut [Sighted], registered: Vec<String>) {
    let mut names: Vec<String> = found.iter().map(|sighted| sighted.name.clone()).collect();
    names.extend(registered);
    let owners: Vec<_> = found.iter().map(|sighted| aliases::owner(&sighted.name, &names)).collect();
    for (at, owner) in owners.iter().enumerate() {
        // An alias has no aliases of its own.
        let Some(owner) = owner.filter(|owner| owners.get(owner.name).is_none_or(Option::is_none)) else {
            continue;
        };
        let is_someone = found[at].is_sure;
        if let Some(full) = found.get_mut(owner.name) {
            full.is_sure |= is_someone && owner.is_sure;
        }
        found[at].is_sure = owner.is_sure && found.get(owner.name).is_none_or(|full| full.is_sure);
        found[at].alias_of = Some(names[owner.name].clone());
    }
}
