//! The people of a book, and the words its world does not have.

use std::cmp::Reverse;
use std::collections::HashMap;

use inkline_prose::mention;

use super::planning::Sheet;
use super::rows::{Card, World};
use super::table::Table;
use crate::store::chapters;
use crate::story::{planning, table};
use crate::{Book, Result};

pub struct Character {
    pub name: String,
    /// The name and its aliases. One character alone would be found everywhere, and is left out.
    pub names: Vec<String>,
    pub card: String,
}

impl Character {
    fn new(name: String, aliases: Vec<String>, card: String) -> Character {
        let name = if name.is_empty() { aliases.join("、") } else { name };
        let names =
            [name.clone()].into_iter().chain(aliases).filter(|name| name.chars().count() >= 2).collect();
        Character { name, names, card }
    }

    pub fn mentions_in(&self, text: &str) -> usize {
        self.names.iter().map(|name| text.matches(name).count()).max().unwrap_or(0)
    }
}

/// What the story's records ask of every chapter.
#[derive(Default)]
pub(crate) struct Wording {
    pub banned: Vec<(String, Option<String>)>,
    pub allowed: Vec<String>,
    pub numbers_are_plot: bool,
    /// Longest first, so that cutting out 青禾 cannot leave the 许 of 许青禾.
    pub names: Vec<String>,
}

/// From the table of characters, then the planning files.
pub fn characters(book: &Book) -> Result<Vec<Character>> {
    let joined = |parts: &[String]| {
        parts.iter().filter(|part| !part.is_empty()).cloned().collect::<Vec<_>>().join("；")
    };
    let mut cast = Vec::new();
    for card in table::typed::<Card>(book, Table::Characters)? {
        let parts = [card.description, card.traits, card.relationships, card.status, card.notes];
        cast.push(Character::new(
            card.name.text(),
            card.alias.list(),
            joined(&parts.map(|part| part.text())),
        ));
    }
    for sheet in [Sheet::MainCharacters, Sheet::MinorCharacters] {
        for (name, about) in
            book.library.tolerate("人物设定", planning::listed_characters(book, sheet)).unwrap_or_default()
        {
            match cast.iter_mut().find(|character| character.name == name) {
                Some(known) => known.card = joined(&[known.card.clone(), about]),
                None => cast.push(Character::new(name, Vec::new(), about)),
            }
        }
    }
    Ok(cast)
}

pub(crate) fn wording(book: &Book) -> Result<Wording> {
    let names = characters(book)?.into_iter().flat_map(|character| character.names).collect();
    let mut wording = Wording { names, ..Wording::default() };
    wording.names.sort_by_key(|name| Reverse(name.len()));
    for world in table::typed::<World>(book, Table::Worldview)? {
        let honorifics = (world.speech_style.get("honorBad"), world.speech_style.get("honorGood"));
        for (banned, replacements) in [(world.banned_words, world.recommended), honorifics] {
            for word in banned.list() {
                let instead = Some(replacements.get(&word).text()).filter(|instead| !instead.is_empty());
                wording.banned.push((word, instead));
            }
        }
        wording.allowed.extend(world.allow_words.list());
        let about = [world.name, world.basis, world.description].map(|field| field.text()).concat();
        wording.numbers_are_plot |= ["系统", "游戏", "网游", "面板"].iter().any(|word| about.contains(word));
    }
    wording.banned.retain(|(word, _)| !wording.allowed.contains(word));
    Ok(wording)
}

/// Words that look like entries the table lacks, with their counts, the most frequent first.
pub fn unregistered(book: &Book, table: Table) -> Result<Vec<(String, usize)>> {
    let (cues, before_cue): (&[&str], _) = match table {
        Table::Characters => {
            (&["说：", "道：", "问：", "说。", "问。", "说，", "说道", "问道", "笑道"], true)
        }
        Table::Locations => (&["来到", "走进", "回到", "赶到", "到了", "进了", "前往"], false),
        Table::Items => {
            (&["一把", "一枚", "一柄", "一封", "一盏", "那把", "那枚", "掏出", "取出", "拿起"], false)
        }
        _ => return Ok(Vec::new()),
    };
    let mut counts: HashMap<String, usize> = HashMap::new();
    for (_, words) in chapters::map(book, |chapter| mention::words_beside(&chapter.text, cues, before_cue)) {
        words.into_iter().for_each(|word| *counts.entry(word).or_default() += 1);
    }
    let cards: Vec<Card> = table::typed(book, table)?;
    let known: Vec<String> =
        cards.iter().flat_map(|card| [card.name.list(), card.alias.list()].concat()).collect();
    let mut found: Vec<_> = counts
        .into_iter()
        .filter(|(word, count)| *count >= 2 && !known.iter().any(|name| word.contains(name)))
        .collect();
    found.sort_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
    found.truncate(15);
    Ok(found)
}
