//! What a book's cards, worldview and word lists say, read once for a call.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use inkline_prose::findings::continuity::{Ban, Facts, Roster, Subject, Wording};
use inkline_prose::story::finder::Finder;
use inkline_prose::text::fold;
use regex::RegexBuilder;

use super::cast::{self, Entity};
use super::facts::Ledger;
use super::glossary::{self, Term};
use super::table;
use crate::disk::fields::Field;
use crate::records::kind::RecordKind;
use crate::records::rows::{Event, World};
use crate::{Book, Result};

const GAME_WORDS: [&str; 4] = ["系统", "游戏", "网游", "面板"];
const PATTERN_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Dossier {
    pub entities: Vec<Entity>,
    pub worlds: Vec<World>,
    pub timeline: Vec<Event>,
    pub terms: Vec<Term>,
    pub wording: Wording,
    pub ledger: Arc<Ledger>,
    roster: OnceLock<Arc<Roster>>,
}

impl Dossier {
    /// What cannot be read is left out, with a warning.
    pub fn of(book: &Book) -> Dossier {
        let mut dossier = book.library.tolerate("设定表", Dossier::of_cards(book)).unwrap_or_default();
        dossier.terms = book.library.tolerate("词表", glossary::in_force(book)).unwrap_or_default();
        dossier.wording = dossier.gather_wording(book);
        dossier
    }

    fn of_cards(book: &Book) -> Result<Dossier> {
        let ledger = book.library.tolerate("事实", Ledger::of(book)).unwrap_or_default();
        Ok(Dossier {
            entities: cast::entities(book, &ledger)?,
            ledger,
            worlds: table::typed(book, RecordKind::Worldview)?,
            timeline: table::typed(book, RecordKind::Timeline)?,
            ..Dossier::default()
        })
    }

    fn gather_wording(&self, book: &Book) -> Wording {
        let allowed = self.allowed_words();
        let bans = |words: Field, replacements: &Field| -> Vec<Ban> {
            let words = words.list().into_iter().filter(|word| !allowed.contains(word));
            let instead =
                |word: &str| Some(replacements.get(word).text()).filter(|instead| !instead.is_empty());
            words.map(|word| Ban { instead: instead(&word), word }).collect()
        };
        let mut wording = Wording::default();
        for World { banned_words, recommended, speech_style: style, .. } in &self.worlds {
            wording.banned.extend(bans(banned_words.clone(), recommended));
            wording.banned.extend(bans(style.get("honorBad"), &style.get("honorGood")));
            wording.titles += &style.get("title").text();
            for pattern in style.get("ritualBadPatterns").list() {
                match RegexBuilder::new(&fold::simplified(&pattern)).size_limit(PATTERN_BYTES).build() {
                    Ok(ritual) => wording.rituals.push((ritual, style.get("ritualGoodNote").text())),
                    Err(_) => {
                        book.library.warn(format!("世界观里礼俗的写法「{pattern}」墨线看不懂，没有检查它。"))
                    }
                }
            }
        }
        for term in &self.terms {
            let ban = |word| Ban { word, instead: Some(term.term.text()) };
            wording.stand_ins.extend(term.avoid.list().into_iter().map(ban));
        }
        wording
    }

    pub fn in_table(&self, table: RecordKind) -> impl Iterator<Item = &Entity> {
        self.entities.iter().filter(move |entity| entity.table == table)
    }

    /// The one that has this name, or else this alias.
    pub fn called(&self, name: &str) -> Option<&Entity> {
        Some(&self.entities[cast::position(&self.entities, name)?])
    }

    /// All that its card says by that chapter, with what it holds. Its facts are [`Entity::facts_before`].
    pub fn card_by(&self, entity: &Entity, number: u32) -> String {
        self.card_lines(entity, number).join("；")
    }

    pub(super) fn card_lines(&self, entity: &Entity, number: u32) -> Vec<String> {
        let is_held = |thing: &&Entity| {
            let owner = thing.owner_at(number);
            !owner.is_empty() && (owner == entity.name || entity.names.iter().any(|name| name == owner))
        };
        let held: Vec<&str> =
            self.in_table(RecordKind::Items).filter(is_held).map(|thing| &*thing.name).collect();
        entity.card_holding(number, &held)
    }

    /// Longest first, so that cutting out 青禾 cannot leave the 许 of 许青禾.
    pub fn personal_names(&self) -> Vec<String> {
        let mut names: Vec<String> =
            self.in_table(RecordKind::Characters).flat_map(|person| person.names.clone()).collect();
        names.sort_by_key(|name| Reverse(name.len()));
        names
    }

    pub fn allowed_words(&self) -> Vec<String> {
        self.worlds.iter().flat_map(|world| world.allow_words.list()).collect()
    }

    /// In a game or "system" story, multiples and percentages are part of the plot.
    pub fn numbers_are_plot(&self) -> bool {
        let about = |world: &World| [&world.name, &world.basis, &world.description].map(Field::text).concat();
        self.worlds.iter().map(about).any(|about| GAME_WORDS.iter().any(|word| about.contains(word)))
    }

    /// Finds each entity, by its index.
    pub fn finder(&self) -> Finder {
        Finder::new(self.entities.iter().map(|entity| &entity.names[..]))
    }

    /// The most often named first.
    pub fn named_in(&self, folded: &str) -> Vec<&Entity> {
        let mut times = vec![0; self.entities.len()];
        self.finder().whole_uses(folded).into_iter().for_each(|(at, _)| times[at] += 1);
        let mut named: Vec<usize> = (0..times.len()).filter(|&at| times[at] > 0).collect();
        named.sort_by_key(|&at| Reverse(times[at]));
        named.into_iter().map(|at| &self.entities[at]).collect()
    }

    /// Its people and things, as the chapter of that number opens.
    pub fn facts<'f>(&self, number: Option<u32>) -> Facts<'f> {
        let subjects =
            |table| -> Vec<Subject> { self.in_table(table).map(|entity| entity.subject(number)).collect() };
        let (people, things) = (subjects(RecordKind::Characters), subjects(RecordKind::Items));
        let roster = self.roster.get_or_init(|| Arc::new(Roster::of(&people, &things, &self.other_names())));
        Facts { people, things, roster: roster.clone(), ..Facts::default() }
    }

    fn other_names(&self) -> Vec<String> {
        let places = self.in_table(RecordKind::Locations).flat_map(|place| place.names.clone());
        places.chain(self.terms.iter().flat_map(Term::spellings)).collect()
    }
}
