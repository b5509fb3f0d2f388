//! The people, places and things that a book has cards for.

use inkline_prose::continuity::Subject;
use inkline_prose::story::status::{self, Presence, Stage};
use inkline_prose::text::trim;

use super::planning;
use super::table;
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
    stages: Vec<Stage>,
    owner: String,
    about: Vec<String>,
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
        if entity.stages.iter().all(|stage| stage.since.is_none()) {
            let since = number(card.chapter.text()).or_else(|| number(card.last_seen.text()));
            entity.stages.iter_mut().for_each(|stage| stage.since = since);
        }
        entity
    }

    fn named(table: RecordKind, name: String) -> Entity {
        let mut entity = Entity {
            table,
            name: name.clone(),
            names: vec![],
            first_seen: None,
            stages: vec![],
            owner: String::new(),
            about: vec![],
        };
        entity.add_names([name]);
        entity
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
            let stated: Vec<String> = status::stated_in(&part).into_iter().map(str::to_owned).collect();
            for clause in stated {
                // The status itself says more lately than a description does.
                self.stages.splice(..0, status::stages(&clause));
                part = part.replacen(&clause, "", 1).replace("（）", "");
            }
            let part = part.trim_matches(['，', '；', ' ']);
            self.about.extend((!part.is_empty()).then(|| part.to_owned()));
        }
    }

    /// Those that began no later than that chapter, the latest first. One with no chapter comes after the
    /// one written before it.
    fn stages_by(&self, number: u32) -> Vec<&Stage> {
        let mut since = None;
        let mut stages: Vec<(Option<u32>, &Stage)> = Vec::new();
        for stage in &self.stages {
            since = stage.since.or(since);
            stages.extend((since <= Some(number)).then_some((since, stage)));
        }
        stages.sort_by_key(|(since, _)| *since);
        stages.into_iter().rev().map(|(_, stage)| stage).collect()
    }

    pub fn status_by(&self, number: u32) -> String {
        self.stages_by(number).into_iter().map(dated).collect::<Vec<_>>().join("；")
    }

    /// All that its card says by that chapter, the status first.
    pub fn card_by(&self, number: u32) -> String {
        let labelled = |label: &str, text: String| (!text.is_empty()).then(|| format!("{label}：{text}"));
        let aliases: Vec<&str> =
            self.names.iter().map(String::as_str).filter(|name| *name != self.name).collect();
        let mut parts = Vec::from_iter(labelled("现状", self.status_by(number)));
        parts.extend(labelled("持有者", self.owner.clone()));
        parts.extend(self.about.iter().cloned());
        parts.extend(labelled("又叫", aliases.join("、")));
        parts.join("；")
    }

    /// As the chapter of that number opens. An extra has none, and may be set at any time.
    pub(super) fn subject(&self, number: Option<u32>) -> Subject {
        let mut subject =
            Subject { names: self.names.clone(), owner: self.owner.clone(), ..Subject::default() };
        let Some(number) = number else { return subject };
        let presence = |stage: &Stage| status::presence(&stage.words, self.table == RecordKind::Characters);
        let mut stages = self.stages_by(number);
        // What happens in the chapter itself has not happened as it opens, but a return may come on any line.
        let changes_now = stages.iter().any(|stage| stage.since == Some(number));
        stages.retain(|stage| stage.since != Some(number) || presence(stage) == Presence::Back);
        if let Some(stage) = stages.iter().find(|stage| presence(stage) != Presence::Unsaid)
            && let Presence::Gone(absence) = presence(stage)
        {
            subject.absence = Some((absence, dated(stage)));
        }
        if !changes_now {
            let texts = stages.iter().map(|stage| &stage.words).chain(&self.about);
            let clauses = texts.flat_map(|text| text.split(['，', ',', '。', '；', ';', '\n']));
            subject.statements = clauses.map(|clause| trim(clause).to_owned()).collect();
        }
        subject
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

/// People first: from their table, then from the planning files.
pub(super) fn entities(book: &Book) -> Result<Vec<Entity>> {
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
    Ok(entities)
}
