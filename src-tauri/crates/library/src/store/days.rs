//! How much a book grew on each day, and by whose hand.

use std::collections::BTreeMap;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Actor, disk};

/// By the date where the author is.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Days(pub BTreeMap<String, Day>);

/// Characters added, less those taken out.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Day {
    pub author: i32,
    pub model: i32,
    /// In another program, by whom is not known.
    pub elsewhere: i32,
}

impl Days {
    pub fn count(&mut self, by: Option<Actor>, when: SystemTime, growth: i64) {
        if growth == 0 {
            return;
        }
        let day = self.0.entry(disk::local_date(when).to_string()).or_default();
        let count = match by {
            Some(Actor::Author) => &mut day.author,
            Some(Actor::Model) => &mut day.model,
            None => &mut day.elsewhere,
        };
        *count = count.saturating_add(growth as i32);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
