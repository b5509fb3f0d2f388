//! Who acts on a book.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Who is acting: a model over MCP, or the author in the panel.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Actor {
    Model,
    Author,
}

/// Who made a change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Maker {
    Author,
    Model,
    /// Another program. Inkline only saw the result.
    #[default]
    Elsewhere,
}

impl Maker {
    pub fn label(self) -> &'static str {
        match self {
            Maker::Author => "作者",
            Maker::Model => "模型",
            Maker::Elsewhere => "别处",
        }
    }
}

impl Maker {
    pub fn actor(self) -> Option<Actor> {
        match self {
            Maker::Author => Some(Actor::Author),
            Maker::Model => Some(Actor::Model),
            Maker::Elsewhere => None,
        }
    }
}

impl From<Actor> for Maker {
    fn from(actor: Actor) -> Maker {
        match actor {
            Actor::Author => Maker::Author,
            Actor::Model => Maker::Model,
        }
    }
}
