//! One card of the story's records.

use crate::story::state::State;

/// A person or a thing.
#[derive(Clone, Default)]
pub struct Subject {
    /// Its own name first.
    pub names: Vec<String>,
    /// With the words of the card that say so.
    pub absence: Option<(State, String)>,
    /// What its card says, the latest first.
    pub statements: Vec<String>,
    pub owner: String,
}

impl Subject {
    pub(super) fn name(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }

    pub(super) fn record(&self, words: &str) -> String {
        format!("{}：{words}", self.name())
    }
}
