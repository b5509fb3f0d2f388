//! What the model that writes a chapter is not told: the threads still secret, and the outline beyond it.

use inkline_prose::story::secret::{SENTENCE_ENDS, Secret, Telling};
use inkline_prose::text;
use serde_json::Value;

use super::{planning, table};
use crate::records::kind::RecordKind;
use crate::records::numbered_lines;
use crate::records::rows::{self, Thread};
use crate::records::sheet::Sheet;
use crate::{Book, Object, Result};

/// What is shown of a secret thread's row.
const HARMLESS_FIELDS: [&str; 6] = ["id", "status", "chapter", "dueChapter", "secretUntil", table::STALE];
pub const WITHHELD: &str = "（暂不给出，免得提前泄露情节）";

/// As of one chapter.
#[derive(Default)]
pub struct Secrets {
    pub threads: Vec<Thread>,
    number: u32,
    wordings: Vec<Secret>,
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
        Secrets { threads, number, wordings }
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
            return Ok(Some(self.strike_from(&whole)));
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
