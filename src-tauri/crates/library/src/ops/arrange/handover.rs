//! What passes from one chapter's records to another's when a chapter is split or two are merged.

use serde_json::Value;

use crate::Object;
use crate::disk::fields::Field;
use crate::store::contents::{Contents, Entry};
use crate::story::numbered_lines;
use crate::sync::follow::{Records, rename_field};

/// Chapters are named by id.
pub enum Handover {
    Split { first: String, second: String },
    Merge { first: String, second: String },
}

impl Handover {
    /// `records` already call each chapter what `contents` does.
    pub fn apply(&self, records: &mut Records, contents: &Contents) {
        let (Handover::Split { first, second } | Handover::Merge { first, second }) = self;
        let entry = |id: &str| contents.all().find(|entry| entry.id == id);
        let Some((first, second)) = entry(first).zip(entry(second)) else { return };
        // A hook is where a chapter ends, and the ending has changed hands.
        records.hooks.now = numbered_lines::rekey(&records.hooks.now, |key| match key {
            _ if key == first.key => Some(second.key.clone()),
            _ if key == second.key => Some(first.key.clone()),
            _ => None,
        });
        match self {
            Handover::Split { .. } => share_baseline(records, first, second),
            Handover::Merge { .. } => absorb(records, first, second),
        }
    }
}

fn share_baseline(records: &mut Records, first: &Entry, second: &Entry) {
    if let Some(Value::Array(files)) = records.baseline.now.get_mut("chapters")
        && let Some(at) = files.iter().position(|file| *file == first.file)
    {
        files.insert(at + 1, second.file.clone().into());
    }
}

fn absorb(records: &mut Records, first: &Entry, second: &Entry) {
    records.outline.now = numbered_lines::join(&records.outline.now, &first.key, &second.key);
    for thread in records.threads.rows("entries") {
        for (field, name) in
            [("chapter", &first.key), ("mentionedIn", &first.file), ("lastMentioned", &first.file)]
        {
            rename_field(thread, field, &|written| (written == second.key).then(|| name.clone()));
        }
        if let Some(Value::Array(files)) = thread.get_mut("mentionedIn") {
            files.dedup();
        }
    }
    let is_of = |row: &Object, entry: &Entry| Field::of(row, "chapter").text() == entry.key;
    let Some(added) = records.summaries.rows("summaries").find(|row| is_of(row, second)).cloned() else {
        return;
    };
    let Some(own) = records.summaries.rows("summaries").find(|row| is_of(row, first)) else {
        let to_first = |written: &str| (written == second.key).then(|| first.key.clone());
        return records.summaries.rows("summaries").for_each(|row| rename_field(row, "chapter", &to_first));
    };
    let [own_text, added_text] = [&*own, &added].map(|row| Field::of(row, "summary").text());
    own.insert("summary".into(), format!("{own_text} {added_text}").into());
    for field in ["keyEvents", "keySettings"].into_iter().filter(|field| added.contains_key(*field)) {
        let both = [Field::of(own, field).list(), Field::of(&added, field).list()].concat();
        own.insert(field.into(), both.into());
    }
}
