//! The people, places and things that a book has cards for.

use std::sync::{Arc, OnceLock};

use inkline_prose::findings::continuity::{Subject, tells_age_or_rank};
use inkline_prose::story::state::{self, State};
use inkline_prose::story::status::{self, Stage};
use inkline_prose::text::fold;
use inkline_prose::text::trim;

use super::facts::{Fact, Ledger};
use super::{planning, table};
use crate::book::toc::GONE;
use crate::records::cast_sheet::{self, Listed};
use crate::records::kind::RecordKind;
use crate::records::rows::Card;
use crate::records::sheet::Sheet;
use crate::{Book, Result};

pub struct Entity {
    pub table: RecordKind,
    pub name: String,
    /// The name and its aliases. One character alone would be found everywhere, and is left out.
    pub names: Vec<String>,
    pub first_seen: Option<u32>,
    /// Those that hold, in story order.
    pub facts: Vec<Arc<Fact>>,
    stages: Vec<Stage>,
    /// In story order.
    turns: Vec<Turn>,
    owner: String,
    about: Vec<String>,
    /// From when its facts say more of its age or rank than its card does.
    outgrown_after: OnceLock<Option<u32>>,
}

/// A change of state, which holds after its chapter.
pub struct Turn {
    pub since: Option<u32>,
    pub state: State,
    /// What says so, with its chapter.
    words: String,
    /// Who has the thing from then on.
    owner: String,
}

impl Entity {
    fn of_card(book: &Book, table: RecordKind, card: Card) -> Entity {
        let number = |reference: String| book.toc.number_meant(&reference);
        let about = [card.description, card.traits, card.relationships, card.notes];
        let mut entity = Entity::named(table, card.name.text());
        entity.first_seen = number(card.first_seen.text());
        entity.owner = card.owner.text();
        // 小满的手机 is called 手机 in the text.
        if let Some((owner, thing)) = card.name.text().split_once('的').filter(|_| table == RecordKind::Items)
        {
            entity.add_names([thing.to_owned()]);
            entity.owner =
                Some(entity.owner).filter(|known| !known.is_empty()).unwrap_or_else(|| owner.to_owned());
        }
        entity.add(Listed {
            aliases: card.alias.list(),
            status: card.status.text(),
            about: about.iter().map(|field| field.text()).collect(),
            ..Listed::default()
        });
        let dated_by_card = number(card.chapter.text()).or_else(|| number(card.last_seen.text()));
        if entity.stages.iter().all(|stage| stage.since.is_none()) {
            entity.stages.iter_mut().for_each(|stage| stage.since = dated_by_card);
        }
        if let Some(state) = State::coded(&card.state.keyword())
            && !card.chapter.text().starts_with(GONE)
        {
            let latest_stage = entity.stages.iter().filter_map(|stage| stage.since).max();
            let since = latest_stage.max(dated_by_card);
            let words = dated(&Stage { words: state.label().to_owned(), since });
            entity.turns.push(Turn { since, state, words, owner: String::new() });
        }
        entity
    }

    fn named(table: RecordKind, name: String) -> Entity {
        let mut entity = Entity {
            table,
            name: name.clone(),
            names: vec![],
            first_seen: None,
            facts: vec![],
            stages: vec![],
            turns: vec![],
            owner: String::new(),
            about: vec![],
            outgrown_after: OnceLock::new(),
        };
        entity.add_names([name]);
        entity
    }

    pub fn is_person(&self) -> bool {
        self.table == RecordKind::Characters
    }

    /// With a name of one character too.
    pub fn all_names(&self) -> Vec<String> {
        self.names.iter().chain([&self.name]).cloned().collect()
    }

    fn add_names(&mut self, names: impl IntoIterator<Item = String>) {
        for name in names {
            if name.chars().count() >= 2 && !self.names.contains(&name) {
                self.names.push(name);
            }
        }
    }

    fn add(&mut self, listed: Listed) {
        self.add_names(listed.aliases);
        // What happened in a chapter that is gone has not happened.
        self.stages
            .extend(status::stages(&listed.status).into_iter().filter(|stage| !stage.words.contains(GONE)));
        for mut part in listed.about {
            let stated: Vec<String> =
                state::stated_in(&part, self.is_person()).into_iter().map(str::to_owned).collect();
            for clause in stated {
                // The status itself says more lately than a description does.
                self.stages.splice(..0, status::stages(&clause));
                part = part.replacen(&clause, "", 1).replace("（）", "");
            }
            let part = part.trim_matches(['，', '；', ' ']);
            self.about.extend((!part.is_empty()).then(|| part.to_owned()));
        }
    }

    /// In the order written. One with no chapter begins with the one written before it.
    fn dated_stages(&self) -> Vec<(Option<u32>, &Stage)> {
        let mut since = None;
        let mut stages = Vec::new();
        for stage in &self.stages {
            since = stage.since.or(since);
            stages.push((since, stage));
        }
        stages
    }

    /// Those that began no later than that chapter, the latest first.
    fn stages_by(&self, number: u32) -> Vec<&Stage> {
        let mut stages = self.dated_stages();
        stages.retain(|(since, _)| *since <= Some(number));
        stages.sort_by_key(|(since, _)| *since);
        stages.into_iter().rev().map(|(_, stage)| stage).collect()
    }

    /// Within one chapter the card's state outranks a fact, and a fact the card's free text.
    fn gather_turns(&mut self) {
        let names = self.all_names();
        let mut turns = Vec::new();
        for (since, stage) in self.dated_stages() {
            if let Some(state) = state::read(&stage.words, &names, self.is_person()) {
                turns.push(Turn { since, state, words: dated(stage), owner: String::new() });
            }
        }
        let mut away_since = None;
        for fact in &self.facts {
            let is_heard_of_again = away_since.is_some_and(|since| since < fact.since);
            let Some(state) = fact.state.or(is_heard_of_again.then_some(State::Alive)) else { continue };
            away_since = (state == State::Away).then_some(fact.since);
            turns.push(Turn {
                since: Some(fact.since),
                state,
                words: fact.dated(),
                owner: fact.owner.clone(),
            });
        }
        self.turns.splice(..0, turns);
        self.turns.sort_by_key(|turn| turn.since);
    }

    /// Those of the chapters before that one, in story order.
    pub fn facts_before(&self, number: u32) -> &[Arc<Fact>] {
        &self.facts[..self.facts.partition_point(|fact| fact.since < number)]
    }

    fn turns_before(&self, number: u32) -> &[Turn] {
        &self.turns[..self.turns.partition_point(|turn| turn.since < Some(number))]
    }

    /// As the chapter of that number opens. `None` if nothing says.
    pub fn state_at(&self, number: u32) -> Option<&Turn> {
        self.turns_before(number).last()
    }

    /// Who has it as that chapter opens. Empty if it is lost, or nothing says.
    pub fn owner_at(&self, number: u32) -> &str {
        match self.state_at(number) {
            Some(turn) if turn.state.is_absence() => "",
            _ => self.last_owner(number),
        }
    }

    fn last_owner(&self, number: u32) -> &str {
        let handed = self.turns_before(number).iter().rfind(|turn| !turn.owner.is_empty());
        handed.map_or(&self.owner, |turn| &turn.owner)
    }

    /// The state comes first, unless the status has just said it.
    pub(super) fn card_holding(&self, number: u32, held: &[&str]) -> Vec<String> {
        let labelled = |label: &str, text: String| (!text.is_empty()).then(|| format!("{label}：{text}"));
        let aliases: Vec<&str> =
            self.names.iter().map(String::as_str).filter(|name| *name != self.name).collect();
        let mut status: Vec<String> = self.stages_by(number).into_iter().map(dated).collect();
        if let Some(turn) = self.state_at(number)
            && (turn.state.is_absence()
                || self.turns_before(number).iter().any(|turn| turn.state.is_absence()))
            && !status.contains(&turn.words)
        {
            status.insert(0, dated(&Stage { words: turn.state.label().to_owned(), since: turn.since }));
        }
        let mut parts = Vec::from_iter(labelled("现状", status.join("；")));
        parts.extend(labelled("持有者", self.owner_at(number).to_owned()));
        parts.extend(labelled("持有", held.join("、")));
        parts.extend(self.about.iter().cloned());
        parts.extend(labelled("又叫", aliases.join("、")));
        parts
    }

    /// As the chapter of that number opens. An extra has none, and may be set at any time.
    pub(super) fn subject(&self, number: Option<u32>) -> Subject {
        let owner = self.last_owner(number.unwrap_or(0)).to_owned();
        let mut subject = Subject { names: self.names.clone(), owner, ..Subject::default() };
        let Some(number) = number else { return subject };
        // What happens in the chapter itself has not happened as it opens, but a return may come on any line.
        let returns_now =
            self.turns.iter().any(|turn| turn.since == Some(number) && !turn.state.is_absence());
        if let Some(turn) = self.state_at(number).filter(|turn| turn.state.is_absence() && !returns_now) {
            subject.absence = Some((turn.state, turn.words.clone()));
        }
        let stages = self.stages_by(number);
        if stages.iter().all(|stage| stage.since != Some(number)) && !self.is_outgrown_by(number) {
            let texts = stages.iter().map(|stage| &stage.words).chain(&self.about);
            let clauses = texts.flat_map(|text| text.split(['，', ',', '。', '；', ';', '\n']));
            subject.statements = clauses.map(|clause| trim(clause).to_owned()).collect();
        }
        subject
    }

    /// A fact may give another's age or rank, so it is never checked against: it only retires the card's.
    fn is_outgrown_by(&self, number: u32) -> bool {
        let first_telling = || {
            let mut told = self.stages.iter().map(|stage| &stage.words).chain(&self.about);
            if !told.any(|words| tells_age_or_rank(words)) {
                return None;
            }
            let card_since = self.stages.iter().filter_map(|stage| stage.since).max();
            let mut later = self.facts.iter().filter(|fact| Some(fact.since) > card_since);
            later.find(|fact| tells_age_or_rank(&fact.text)).map(|fact| fact.since)
        };
        !self.facts.is_empty()
            && self.outgrown_after.get_or_init(first_telling).is_some_and(|since| since <= number)
    }
}

fn dated(stage: &Stage) -> String {
    match stage.since {
        Some(since) if status::chapters_named(&stage.words).is_empty() => {
            format!("{}（第 {since} 章）", stage.words)
        }
        _ => stage.words.clone(),
    }
}

/// Of the one that has this name, or else this alias.
pub(crate) fn position(entities: &[Entity], name: &str) -> Option<usize> {
    let simplified = fold::simplified(name);
    let is_alias = |entity: &Entity| entity.names.iter().any(|own| fold::simplified(own) == simplified);
    entities.iter().position(|entity| entity.name == name).or_else(|| entities.iter().position(is_alias))
}

/// The thing that a person's `words` plainly part with, if only one fits.
pub(crate) fn thing_parted_with(
    entities: &[Entity],
    person: &Entity,
    words: &str,
    number: u32,
) -> Option<usize> {
    if !person.is_person() || !words.contains(['把', '将', '將']) {
        return None;
    }
    let names = person.all_names();
    let object = state::parted_with(words, &names)?;
    let fits = |at: &usize| {
        let thing = &entities[*at];
        let is_theirs = names.iter().any(|name| name == thing.last_owner(number));
        thing.table == RecordKind::Items
            && (thing.name == object || is_theirs && state::is_called(&object, &thing.all_names()))
    };
    match (0..entities.len()).filter(fits).collect::<Vec<_>>()[..] {
        [only] => Some(only),
        _ => None,
    }
}

fn note_partings(entities: &mut [Entity]) {
    let mut partings = Vec::new();
    for person in entities.iter() {
        for (since, stage) in person.dated_stages() {
            if let Some(at) = thing_parted_with(entities, person, &stage.words, since.unwrap_or(0)) {
                let words = format!("{}：{}", person.name, dated(stage));
                partings.push((at, Turn { since, state: State::Lost, words, owner: String::new() }));
            }
        }
    }
    for (at, turn) in partings {
        let turns = &mut entities[at].turns;
        turns.insert(turns.partition_point(|other| other.since < turn.since), turn);
    }
}

/// People first: from their table, then from the planning files.
pub(super) fn entities(book: &Book, ledger: &Ledger) -> Result<Vec<Entity>> {
    let of_table = |table| -> Result<Vec<Entity>> {
        Ok(table::typed::<Card>(book, table)?
            .into_iter()
            .map(|card| Entity::of_card(book, table, card))
            .collect())
    };
    let mut entities = of_table(RecordKind::Characters)?;
    for sheet in [Sheet::MainCharacters, Sheet::MinorCharacters] {
        let text =
            book.library.tolerate("人物设定", planning::read(book, sheet)).flatten().unwrap_or_default();
        for listed in cast_sheet::parse(&text) {
            let known = entities
                .iter()
                .position(|known| known.name == listed.name || known.names.contains(&listed.name));
            let at = known.unwrap_or_else(|| {
                entities.push(Entity::named(RecordKind::Characters, listed.name.clone()));
                entities.len() - 1
            });
            entities[at].add(listed);
        }
    }
    entities.extend(of_table(RecordKind::Items)?);
    entities.extend(of_table(RecordKind::Locations)?);
    for (about, facts) in &ledger.by_subject {
        if let Some(at) = position(&entities, about) {
            entities[at].facts.extend(facts.iter().cloned());
        }
    }
    for entity in &mut entities {
        entity.facts.sort_by_key(|fact| fact.place);
        entity.gather_turns();
    }
    note_partings(&mut entities);
    Ok(entities)
}
