//! What the model that writes a chapter is not told: the threads still secret, and the outline beyond it.

use inkline_prose::text::fold;
use inkline_prose::text::{self, is_letter};

use super::{planning, table};
use crate::records::kind::RecordKind;
use crate::records::numbered_lines;
use crate::records::rows::{self, Thread};
use crate::records::sheet::Sheet;
use crate::{Book, Object, Result};

/// Fewer letters, such as 内鬼 or a name, stand in lines that give nothing away.
const TELLING_LETTERS: usize = 4;
/// A secret is known by so many of its first letters, since it may be quoted in part.
const OPENING_LETTERS: usize = 12;
/// What is shown of a secret thread's row.
const HARMLESS_FIELDS: [&str; 6] = ["id", "status", "chapter", "dueChapter", "secretUntil", table::STALE];
pub const WITHHELD: &str = "（暂不给出，免得提前泄露情节）";

/// As of one chapter.
#[derive(Default)]
pub struct Secrets {
    pub threads: Vec<Thread>,
    number: u32,
    /// The letters of each that could be known again in other words.
    wordings: Vec<String>,
}

fn letters_of(text: &str) -> String {
    fold::simplified(text).chars().filter(|&c| is_letter(c)).collect()
}

impl Secrets {
    /// Threads that cannot be read are given to no one, and so keep their secrets.
    pub fn at(book: &Book, number: u32) -> Secrets {
        let stored = &book.stored.last_known_rows(RecordKind::Threads.into()).rows;
        let marked = stored.iter().filter(|row| row.contains_key("secretUntil"));
        let mut threads: Vec<Thread> =
            marked.map(|row| rows::typed(RecordKind::Threads.show(book, row))).collect();
        threads.retain(|thread| thread.is_secret_at(number));
        let mut wordings: Vec<String> =
            threads.iter().map(|thread| letters_of(&thread.content.text())).collect();
        wordings.retain(|wording| wording.chars().count() >= TELLING_LETTERS);
        for wording in &mut wordings {
            wording.truncate(text::first_chars(wording, OPENING_LETTERS).len());
        }
        Secrets { threads, number, wordings }
    }

    pub fn has(&self, id: &str) -> bool {
        self.threads.iter().any(|thread| thread.id.text() == id)
    }

    /// Whether the words spell one out, as a card or a note may.
    pub fn are_in(&self, words: &str) -> bool {
        !self.wordings.is_empty() && {
            let letters = letters_of(words);
            self.wordings.iter().any(|wording| letters.contains(wording))
        }
    }

    /// The words less each sentence that spells one out.
    pub fn strike_from(&self, words: &str) -> String {
        let sentences = words.split_inclusive(['。', '；', '！', '？', '\n']);
        let rest: String = sentences.filter(|sentence| !self.are_in(sentence)).collect();
        if self.are_in(&rest) { String::new() } else { rest }
    }

    /// Takes them out of a row as it is shown.
    pub fn veil(&self, kind: RecordKind, row: &mut Object) {
        if kind == RecordKind::Threads && self.has(&kind.name_of(row)) {
            row.retain(|field, _| HARMLESS_FIELDS.contains(&field.as_str()));
            row.insert("content".into(), WITHHELD.into());
        }
        for value in row.values_mut() {
            if let Some(words) = value.as_str().filter(|words| self.are_in(words)) {
                *value = self.strike_from(words).into();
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
