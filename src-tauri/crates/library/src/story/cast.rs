//! The people of a book, and the words its world does not have.

use std::cmp::Reverse;
use std::collections::HashMap;

use inkline_prose::mention;
use serde_json::Value;

use super::planning::Sheet;
use super::table::{Row, Table, in_words};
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

impl Book {
    /// From the table of characters, then the planning files.
    pub fn cast(&self) -> Result<Vec<Character>> {
        let joined = |parts: &[String]| {
            parts.iter().filter(|part| !part.is_empty()).cloned().collect::<Vec<_>>().join("；")
        };
        let from_row = |row: &crate::Object| {
            let card = joined(
                &["description", "traits", "relationships", "status", "notes"].map(|field| row.text(field)),
            );
            Character::new(row.text("name"), row.list("alias"), card)
        };
        let mut cast: Vec<Character> = self.rows(Table::Characters)?.iter().map(from_row).collect();
        for sheet in [Sheet::MainCharacters, Sheet::MinorCharacters] {
            for (name, about) in
                self.library.tolerate("人物设定", self.listed_characters(sheet)).unwrap_or_default()
            {
                match cast.iter_mut().find(|character| character.name == name) {
                    Some(known) => known.card = joined(&[known.card.clone(), about]),
                    None => cast.push(Character::new(name, Vec::new(), about)),
                }
            }
        }
        Ok(cast)
    }

    pub(crate) fn wording(&self) -> Result<Wording> {
        let names = self.cast()?.into_iter().flat_map(|character| character.names).collect();
        let mut wording = Wording { names, ..Wording::default() };
        wording.names.sort_by_key(|name| Reverse(name.len()));
        for world in self.rows(Table::Worldview)? {
            let speech = world.get("speechStyle").and_then(Value::as_object).cloned().unwrap_or_default();
            for (owner, banned, instead) in
                [(&world, "bannedWords", "recommended"), (&speech, "honorBad", "honorGood")]
            {
                let instead = |word: &str| Some(in_words(owner.get(instead)?.get(word)?));
                wording
                    .banned
                    .extend(owner.list(banned).into_iter().map(|word| (word.clone(), instead(&word))));
            }
            wording.allowed.extend(world.list("allowWords"));
            let about = ["name", "basis", "description"].map(|field| world.text(field)).concat();
            wording.numbers_are_plot |=
                ["系统", "游戏", "网游", "面板"].iter().any(|word| about.contains(word));
        }
        wording.banned.retain(|(word, _)| !wording.allowed.contains(word));
        Ok(wording)
    }

    /// Words that look like entries the table lacks, with their counts, the most frequent first.
    pub fn unregistered(&self, table: Table) -> Result<Vec<(String, usize)>> {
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
        for (_, words) in
            self.map_chapters(|chapter| mention::words_beside(&chapter.text, cues, before_cue))?
        {
            words.into_iter().for_each(|word| *counts.entry(word).or_default() += 1);
        }
        let known: Vec<String> =
            self.rows(table)?.iter().flat_map(|row| [row.list("name"), row.list("alias")].concat()).collect();
        let mut found: Vec<_> = counts
            .into_iter()
            .filter(|(word, count)| *count >= 2 && !known.iter().any(|name| word.contains(name)))
            .collect();
        found.sort_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
        found.truncate(15);
        Ok(found)
    }
}
