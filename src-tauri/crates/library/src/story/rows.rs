//! The rows of the story's tables, with the fields that Inkline acts on. Every other key rides along.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::disk::fields::Field;
use crate::{Book, Object};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Thread {
    pub id: Field,
    pub content: Field,
    pub status: Field,
    pub priority: Field,
    pub related_characters: Field,
    /// Where it was planted, as free text.
    pub chapter: Field,
    /// File names.
    pub mentioned_in: Field,
    pub last_mentioned: Field,
    #[serde(flatten)]
    unknown: Object,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Summary {
    pub chapter: Field,
    pub summary: Field,
    pub key_events: Field,
    pub key_settings: Field,
    #[serde(flatten)]
    unknown: Object,
}

/// A character, a place, an item or a day of the timeline.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Card {
    pub name: Field,
    pub alias: Field,
    pub description: Field,
    pub traits: Field,
    pub relationships: Field,
    pub status: Field,
    pub notes: Field,
    /// These three name chapters, as free text.
    pub first_seen: Field,
    pub last_seen: Field,
    pub chapter: Field,
    #[serde(flatten)]
    unknown: Object,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct World {
    pub name: Field,
    pub basis: Field,
    pub description: Field,
    pub banned_words: Field,
    pub allow_words: Field,
    /// What to write instead of each banned word.
    pub recommended: Field,
    pub speech_style: Field,
}

impl Thread {
    pub fn is_open(&self) -> bool {
        self.status.keyword() != "done"
    }

    /// The numbers of the chapter it was planted in, then of those it is recorded in.
    pub fn recorded_chapters(&self, book: &Book) -> Vec<u32> {
        let references = [self.chapter.list(), self.mentioned_in.list()].concat();
        references.iter().filter_map(|reference| book.toc.number_meant(reference)).collect()
    }
}

/// Any object is a row of any kind, since a field may hold anything.
pub fn typed<T: DeserializeOwned + Default>(row: Object) -> T {
    serde_json::from_value(row.into()).unwrap_or_default()
}

/// Changes a stored row as a `T`. Its keys keep their order, and an emptied field is removed.
pub fn change<T>(stored: &mut Value, change: impl FnOnce(&mut T))
where
    T: Serialize + DeserializeOwned + Default + Clone + PartialEq,
{
    let Some(fields) = stored.as_object_mut() else { return };
    let before: T = typed(fields.clone());
    let mut row = before.clone();
    change(&mut row);
    if row != before
        && let Value::Object(changed) = json!(row)
    {
        fields.extend(changed);
        fields.retain(|_, value| !value.is_null());
    }
}
