//! Whether something of Inkline's is in a client.

use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ClientState")]
pub enum State {
    Absent,
    Added,
    /// It starts another copy of Inkline, or is only partly there.
    Outdated,
    /// The client installs from a link, and keeps its list where Inkline cannot see.
    Unknown,
}

impl State {
    pub(crate) fn of<T: PartialEq>(found: Option<T>, wanted: &T) -> State {
        match found {
            None => State::Absent,
            Some(found) if found == *wanted => State::Added,
            Some(_) => State::Outdated,
        }
    }

    pub(crate) fn of_all(parts: &[State]) -> State {
        match parts.first() {
            None => State::Unknown,
            Some(first) if parts.iter().all(|part| part == first) => *first,
            Some(_) => State::Outdated,
        }
    }
}
