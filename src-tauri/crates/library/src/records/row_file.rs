//! A stored file of rows, with fields of its own beside them: each kind of record, and `book.json`.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::disk::format::{self, FORMAT_VERSION};
use crate::disk::json;
use crate::log::index::Seen;
use crate::log::rows::Rows;
use crate::{Object, Result};

/// The key under which the log has a file's own fields, as if they were one more row.
pub const OWN_FIELDS: &str = "";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RowFile {
    #[serde(default)]
    version: u32,
    /// A file without it was put there whole, and stands as it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seen: Option<Seen>,
    #[serde(flatten)]
    pub fields: Object,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<Object>,
}

impl RowFile {
    pub fn parse(bytes: &[u8], path: &Path) -> Result<RowFile> {
        let file: RowFile = json::parse(bytes, path)?;
        format::require_known(file.version, path).map(|()| file)
    }

    pub fn to_bytes(&self, seen: Option<Seen>) -> Vec<u8> {
        json::to_bytes(&RowFile { version: FORMAT_VERSION, seen, ..self.clone() })
    }

    /// Of rows that have one name, each after the first has a count.
    pub fn keyed(&self, naming_field: &str) -> Rows {
        let mut rows = Rows::new();
        for row in &self.rows {
            let name = key_of(row.get(naming_field).unwrap_or(&Value::Null));
            let mut keys = std::iter::once(name.clone()).chain((2..).map(|nth| format!("{name}#{nth}")));
            let key = keys.find(|key| key != OWN_FIELDS && !rows.contains_key(key));
            rows.insert(key.expect("numbers never run out"), row.clone().into());
        }
        if !self.fields.is_empty() {
            rows.insert(OWN_FIELDS.into(), self.fields.clone().into());
        }
        rows
    }

    pub fn of_keyed(rows: Rows, seen: Option<Seen>) -> RowFile {
        let mut file = RowFile { seen, ..RowFile::default() };
        for (key, row) in rows {
            let Value::Object(row) = row else { continue };
            match key == OWN_FIELDS {
                true => file.fields = row,
                false => file.rows.push(row),
            }
        }
        file
    }
}

/// A row that is named for chapters keeps its key when they move.
fn key_of(name: &Value) -> String {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    match name["chapters"].as_array().map(Vec::as_slice) {
        Some([only]) => text(only),
        Some([first, .., last]) => format!("{}…{}", text(first), text(last)),
        _ => text(name),
    }
}
