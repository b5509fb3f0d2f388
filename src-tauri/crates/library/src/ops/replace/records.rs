//! The replacement in a book's records and planning files.

use serde_json::Value;

use super::places::Sweep;
use crate::book::own_file::OwnFile;
use crate::book::rules;
use crate::book::transaction::Transaction;
use crate::records::kind::RecordKind;
use crate::records::sheet::Sheet;
use crate::story::planning;
use crate::story::shown_rows::ShownRows;
use crate::{Book, Object, Result};

#[derive(Default)]
pub struct Rewrites {
    /// Each row that changes, by its place, as it is to be shown.
    rows: Vec<(RecordKind, Vec<(usize, Object)>)>,
    sheets: Vec<(Sheet, String)>,
    voice_note: Option<String>,
}

impl Rewrites {
    pub fn of(book: &Book, sweep: &mut Sweep) -> Result<Rewrites> {
        let mut rewrites = Rewrites::default();
        for kind in RecordKind::OF_A_BOOK {
            let mut changed = Vec::new();
            for (at, stored) in book.stored.rows(kind.into())?.rows.iter().enumerate() {
                let shown = kind.show(book, stored);
                let mut row = shown.clone();
                for (_, value) in row.iter_mut().filter(|(field, _)| kind.type_of(field).is_story()) {
                    replace_in(value, kind, sweep);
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
