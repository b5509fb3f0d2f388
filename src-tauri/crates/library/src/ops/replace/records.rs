//! The replacement in a book's records and planning files.

use std::collections::HashMap;

use serde_json::Value;

use super::Request;
use super::places::Sweep;
use crate::book::own_file::OwnFile;
use crate::book::rules;
use crate::book::transaction::Transaction;
use crate::records::kind::RecordKind;
use crate::records::sheet::Sheet;
use crate::story::shown_rows::ShownRows;
use crate::story::{facts, planning};
use crate::{Book, Object, Result};

#[derive(Default)]
pub struct Rewrites {
    /// Each row that changes, by its place, as it is to be shown.
    rows: Vec<(RecordKind, Vec<(usize, Object)>)>,
    sheets: Vec<(Sheet, String)>,
    voice_note: Option<String>,
    /// The cards that keep their names because another has the new one, each in words.
    pub namesakes: Vec<String>,
}

impl Rewrites {
    /// `texts` are the chapters that change, by id, as they will be.
    pub fn of(
        book: &Book,
        request: &Request,
        texts: &HashMap<&str, &str>,
        sweep: &mut Sweep,
    ) -> Result<Rewrites> {
        let mut rewrites = Rewrites::default();
        for kind in RecordKind::OF_A_BOOK {
            let mut changed = Vec::new();
            for (at, stored) in book.stored.rows(kind.into())?.rows.iter().enumerate() {
                let shown = kind.show(book, stored);
                let mut row = shown.clone();
                let mut left_alone = None;
                if kind == RecordKind::Facts {
                    left_alone = Some("quote");
                    row.extend(
                        requoted(book, request, texts, stored).map(|quote| ("quote".into(), quote.into())),
                    );
                } else if let Some(taken) = taken_name(book, request, kind, &shown) {
                    left_alone = Some(kind.naming_field());
                    let (label, name) = (kind.label(), kind.name_of(&shown));
                    rewrites.namesakes.push(format!(
                        "{label}「{name}」的名字（已经有「{taken}」了；替换后，「{name}」的事实都会算在「{taken}」名下）"
                    ));
                }
                for (field, value) in &mut row {
                    if kind.type_of(field).is_story() && left_alone != Some(field.as_str()) {
                        replace_in(value, kind, sweep);
                    }
                }
                changed.extend(Some((at, row)).filter(|(_, row)| *row != shown));
            }
            rewrites.rows.extend(Some((kind, changed)).filter(|(_, changed)| !changed.is_empty()));
        }
        for sheet in Sheet::ALL {
            let text = planning::read(book, sheet)?.unwrap_or_default();
            rewrites
                .sheets
                .extend(sweep.over(&text, &[], sheet.title(), None).map(|replaced| (sheet, replaced)));
        }
        rewrites.voice_note = sweep.over(&rules::load(book)?.voice_note, &[], "文风说明", None);
        Ok(rewrites)
    }

    pub fn apply(self, book: &Book, transaction: &mut Transaction) -> Result<()> {
        for (kind, changed) in self.rows {
            let mut rows = ShownRows::of(book, transaction, kind)?;
            changed.into_iter().for_each(|(at, row)| drop(rows.set(at, row)));
        }
        if let Some(note) = self.voice_note {
            rules::change_within(book, transaction, |rules| rules.voice_note = note)?;
        }
        self.sheets
            .into_iter()
            .try_for_each(|(sheet, text)| transaction.write_file(OwnFile::Sheet(sheet), text))
    }
}

/// A fact's quote changes only where its chapter's text does, which a lock or an unticked place may prevent.
fn requoted(book: &Book, request: &Request, texts: &HashMap<&str, &str>, fact: &Object) -> Option<String> {
    let text = texts.get(book.chapters()[facts::chapter_of(book, fact)?].id())?;
    let quote = facts::words(fact, "quote");
    (!text.contains(quote)).then(|| quote.replace(&request.find, &request.replace))
}

/// The name that a card would get, if another has it.
fn taken_name(book: &Book, request: &Request, kind: RecordKind, card: &Object) -> Option<String> {
    let name = kind.name_of(card);
    if !RecordKind::SUBJECTS.contains(&kind) || !name.contains(&request.find) {
        return None;
    }
    let new = name.replace(&request.find, &request.replace);
    let mut others = book.stored.last_known_rows(kind.into()).rows.iter();
    others.any(|other| kind.name_of(other) == new).then_some(new)
}

fn replace_in(value: &mut Value, kind: RecordKind, sweep: &mut Sweep) {
    match value {
        Value::String(text) => {
            if let Some(replaced) = sweep.over(text, &[], kind.label(), None) {
                *text = replaced;
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| replace_in(item, kind, sweep)),
        Value::Object(fields) => fields.values_mut().for_each(|value| replace_in(value, kind, sweep)),
        _ => {}
    }
}
