//! The rows of the story's tables, with the fields that Inkline acts on. A row is read as it is shown.

use inkline_prose::text::chapter_name::number_in_reference;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::Object;
use crate::disk::fields::Field;

#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Thread {
    pub id: Field,
    pub content: Field,
    pub status: Field,
    pub priority: Field,
    pub related_characters: Field,
    pub note: Field,
    pub payoff_condition: Field,
    pub due_chapter: Field,
    /// The chapter that reveals it, before which the writing model is not told of it.
    pub secret_until: Field,
    pub resolved_in: Field,
    /// What it is looked for by, where the author has said.
    pub keywords: Field,
    /// Where it was planted, as free text.
    pub chapter: Field,
    /// File names.
    pub mentioned_in: Field,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Summary {
    pub chapter: Field,
    /// The story's own time, as the chapter ends.
    pub when: Field,
    summary: Field,
    key_events: Field,
    key_settings: Field,
}

/// A character, a place or an item.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Card {
    pub name: Field,
    pub alias: Field,
    pub description: Field,
    pub traits: Field,
    pub relationships: Field,
    pub owner: Field,
    pub status: Field,
    pub state: Field,
    pub notes: Field,
    /// These three name chapters, as free text. `chapter` is the one from which the status holds.
    pub first_seen: Field,
    pub last_seen: Field,
    pub chapter: Field,
}

/// A row of the timeline.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Event {
    name: Field,
    day: Field,
    event: Field,
    description: Field,
    pub chapter: Field,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct World {
    pub name: Field,
    pub basis: Field,
    pub description: Field,
    ritual: Field,
    notes: Field,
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

    pub fn due(&self) -> Option<u32> {
        number_in_reference(&self.due_chapter.text())
    }

    pub fn revealed_in(&self) -> Option<u32> {
        number_in_reference(&self.secret_until.text())
    }

    /// Only the chapter that resolves it lets it out early.
    pub fn is_secret_at(&self, number: u32) -> bool {
        let resolved_in = number_in_reference(&self.resolved_in.text());
        let is_out = !self.is_open() && resolved_in.is_some_and(|resolved_in| resolved_in <= number);
        !is_out && self.revealed_in() > Some(number)
    }
}

impl Summary {
    pub fn in_words(&self) -> String {
        let when = Some(self.when.text()).filter(|when| !when.is_empty());
        let when = when.map_or_else(String::new, |when| format!("（{when}）"));
        let told = Field::joined(&[&self.summary, &self.key_events, &self.key_settings]);
        format!("{}{when}：{told}", self.chapter.text())
    }
}

impl Event {
    pub fn in_words(&self) -> String {
        let day = Some(self.day.text()).filter(|day| !day.is_empty()).unwrap_or_else(|| self.name.text());
        format!("{day}：{}", Field::joined(&[&self.event, &self.description]))
    }
}

impl World {
    pub fn in_words(&self) -> String {
        let [tone, title, rituals] =
            ["tone", "title", "ritualGoodNote"].map(|key| self.speech_style.get(key));
        let parts = [&self.basis, &self.description, &self.ritual, &tone, &title, &rituals, &self.notes];
        format!("{}：{}", self.name.text(), Field::joined(&parts))
    }
}

/// Any object is a row of any kind, since a field may hold anything.
pub fn typed<T: DeserializeOwned + Default>(row: Object) -> T {
    serde_json::from_value(row.into()).unwrap_or_default()
}
