//! Values in JSON that an author may have edited, read leniently and written back as they were.

use inkline_prose::text::narrow;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::json::Object;

/// A field of any type. One that is absent reads as empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Field(pub Value);

impl Field {
    pub fn of(object: &Object, name: &str) -> Field {
        Field(object.get(name).cloned().unwrap_or_default())
    }

    pub fn text(&self) -> String {
        in_words(&self.0)
    }

    /// The texts of those that say anything.
    pub fn joined(fields: &[&Field]) -> String {
        let texts = fields.iter().map(|field| field.text()).filter(|text| !text.is_empty());
        texts.collect::<Vec<_>>().join("；")
    }

    /// A single value is a list of one.
    pub fn list(&self) -> Vec<String> {
        let items = self.0.as_array().map_or(std::slice::from_ref(&self.0), Vec::as_slice);
        items.iter().map(in_words).filter(|item| !item.is_empty()).collect()
    }

    /// A fixed word such as `done`, however it was typed by hand.
    pub fn keyword(&self) -> String {
        let letters: String = self.text().chars().map(narrow).filter(|c| c.is_alphanumeric()).collect();
        letters.to_lowercase()
    }

    /// A field of this one, if it is an object.
    pub fn get(&self, name: &str) -> Field {
        Field(self.0.get(name).cloned().unwrap_or_default())
    }
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        Value::Array(items) => items.iter().map(in_words).collect::<Vec<_>>().join("、"),
        Value::Object(fields) => {
            let pairs: Vec<String> =
                fields.iter().map(|(key, value)| format!("{key}：{}", in_words(value))).collect();
            pairs.join("，")
        }
        other => other.to_string(),
    }
}
