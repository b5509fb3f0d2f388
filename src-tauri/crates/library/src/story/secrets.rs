//! What the model that writes a chapter is not told: the threads still secret, and the outline beyond it.

use inkline_prose::notes::Horizon;
use inkline_prose::story::secret::{SENTENCE_ENDS, Secret, Telling};
use inkline_prose::text::{self, section};
use serde_json::Value;

use super::cast::Entity;
use super::dossier::Dossier;
use super::{planning, table};
use crate::records::kind::RecordKind;
use crate::records::numbered_lines;
use crate::records::rows::{self, Thread};
use crate::records::sheet::Sheet;
use crate::{Book, Object, Result};

/// What is shown of a secret thread's row.
const HARMLESS_FIELDS: [&str; 6] = ["id", "status", "chapter", "dueChapter", "secretUntil", table::STALE];
/// Where a card is in its author's own words.
const FREE_FIELDS: [&str; 4] = ["description", "traits", "relationships", "notes"];
pub const WITHHELD: &str = "（暂不给出，免得提前泄露情节）";

/// As of one chapter.
#[derive(Default)]
pub struct Secrets {
    pub threads: Vec<Thread>,
    number: u32,
    volume: u32,
    wordings: Vec<Secret>,
}

/// The volume that the chapter of that number is in, or would join. A book that marks none is in its first.
pub(crate) fn volume_at(book: &Book, number: u32) -> u32 {
    let so_far = book.chapters().iter().filter(|chapter| chapter.number.is_some_and(|own| own <= number));
    let mut titles: Vec<&str> = so_far.filter_map(|chapter| chapter.volume.as_deref()).collect();
    titles.dedup();
    titles.last().and_then(|title| section::volume_number(title)).unwrap_or(titles.len().max(1) as u32)
}

impl Secrets {
    /// Threads that cannot be read are given to no one, and so keep their secrets.
    pub fn at(book: &Book, number: u32) -> Secrets {
        let stored = &book.stored.last_known_rows(RecordKind::Threads.into()).rows;
        let marked = stored.iter().filter(|row| row.contains_key("secretUntil"));
        let mut threads: Vec<Thread> =
            marked.map(|row| rows::typed(RecordKind::Threads.show(book, row))).collect();
        threads.retain(|thread| thread.is_secret_at(number));
        let wordings = threads.iter().map(|thread| Secret::new(&thread.content.text())).collect();
        Secrets { threads, number, volume: volume_at(book, number), wordings }
    }

    pub fn has(&self, id: &str) -> bool {
        self.threads.iter().any(|thread| thread.id.text() == id)
    }

    /// Whether the words spell one out, as a card or a note may.
    pub fn are_in(&self, words: &str) -> bool {
        self.are_told_of("", words)
    }

    /// Likewise, of words that are about `subject` without saying so.
    pub fn are_told_of(&self, subject: &str, words: &str) -> bool {
        if self.wordings.is_empty() {
            return false;
        }
        let telling = Telling::new(subject, words);
        self.wordings.iter().any(|secret| secret.is_in(&telling))
    }

    /// The words less each sentence that spells one out.
    pub fn strike_from(&self, words: &str) -> String {
        self.strike_from_card("", words)
    }

    /// A card's sentences are about the one of that name without saying so.
    pub fn strike_from_card(&self, name: &str, words: &str) -> String {
        let sentences = words.split_inclusive(SENTENCE_ENDS);
        let rest: String = sentences.filter(|sentence| !self.are_told_of(name, sentence)).collect();
        if self.are_told_of(name, &rest) { String::new() } else { rest }
    }

    /// What the author has planned, less its secrets and what it says of later chapters, as with their notes.
    pub fn told_of(&self, person: Option<&str>, plans: &str) -> String {
        if self.number == u32::MAX {
            return plans.to_owned();
        }
        let horizon = Horizon { number: self.number, volume: self.volume, gives_away: &|_| false };
        self.strike_from_card(person.unwrap_or_default(), &horizon.told_of(person, plans))
    }

    /// [`Dossier::card_by`], as far as it may be told.
    pub fn card(&self, dossier: &Dossier, entity: &Entity) -> String {
        let lines = dossier.card_lines(entity, self.number).join("\n");
        let told = match entity.is_person() {
            true => self.told_of(Some(&entity.name), &lines),
            false => self.strike_from_card(&entity.name, &self.told_of(None, &lines)),
        };
        told.trim_end().replace('\n', "；")
    }

    /// Takes what is planned for later out of a card as it is shown.
    pub fn veil_plans(&self, kind: RecordKind, row: &mut Object) {
        let person = (kind == RecordKind::Characters).then(|| kind.name_of(row));
        for field in FREE_FIELDS {
            if let Some(Value::String(words)) = row.get_mut(field) {
                *words = self.told_of(person.as_deref(), words);
            }
        }
    }

    /// Whether a record's chapter is one that is still to come.
    pub fn is_ahead(&self, book: &Book, chapter: &str) -> bool {
        book.toc.number_meant(chapter) > Some(self.number)
    }

    /// Takes them out of a row as it is shown.
    pub fn veil(&self, kind: RecordKind, row: &mut Object) {
        if kind == RecordKind::Threads && self.has(&kind.name_of(row)) {
            row.retain(|field, _| HARMLESS_FIELDS.contains(&field.as_str()));
            row.insert("content".into(), WITHHELD.into());
        }
        let name = kind.name_of(row);
        let strike = |value: &mut Value| {
            if let Value::String(words) = value {
                *words = self.strike_from_card(&name, words);
            }
        };
        for value in row.values_mut() {
            match value {
                Value::Array(entries) => entries.iter_mut().for_each(strike),
                single => strike(single),
            }
        }
    }

    /// A planning file as the model may read it. Of the outline and the hooks, that is the lines of the chapters
    /// so far: words that name no chapter may tell of any. `None` when there is no such file.
    pub fn sheet(&self, book: &Book, sheet: Sheet) -> Result<Option<String>> {
        let Some(whole) = planning::read(book, sheet)? else { return Ok(None) };
        if !matches!(sheet, Sheet::Outline | Sheet::Hooks) {
            let told = self.told_of(None, &whole);
            return Ok(Some(if text::letters(&told) == text::letters(&whole) { whole } else { told }));
        }
        let lines: Vec<&str> = text::lines(&whole).collect();
        let mut shown: Vec<&str> = Vec::new();
        for line in numbered_lines::all(&whole) {
            let is_reached = match line.numbers() {
                Some((first, last)) if last - first < planning::LONGEST_RUN => first <= self.number,
                Some((_, last)) => last <= self.number,
                None => book.toc.position(&line.key).is_some(),
            };
            if is_reached {
                shown.extend(&lines[line.index..=line.last_index]);
            }
        }
        Ok(Some(self.strike_from(&shown.join("\n"))))
    }
}
