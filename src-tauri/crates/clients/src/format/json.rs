//! JSON, with the comments and trailing commas that some clients allow.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use serde_json::Value;

use super::{ENTRY_NAME, Fault, Format, misshapen, new_variables, unreadable_at};
use crate::launch::Launch;

pub struct Json {
    /// Of the object that holds the servers.
    pub key: &'static str,
    pub says_type: bool,
}

pub(super) fn parse(text: &str) -> Result<CstRootNode, Fault> {
    CstRootNode::parse(text, &ParseOptions::default())
        .map_err(|error| unreadable_at(text, error.range().start))
}

/// Made if it is missing or null.
pub(super) fn object_in(parent: &CstObject, key: &str) -> Result<CstObject, Fault> {
    let is_null = parent.get(key).and_then(|property| property.value()?.as_null_keyword()).is_some();
    if is_null {
        return Ok(parent.object_value_or_set(key));
    }
    parent.object_value_or_create(key).ok_or_else(|| misshapen(key))
}

pub(super) fn set(object: &CstObject, key: &str, value: impl Into<CstInputValue>) {
    match object.get(key) {
        Some(property) => property.set_value(value.into()),
        None => drop(object.append(key, value.into())),
    }
}

impl Json {
    fn servers(&self, root: &CstRootNode) -> Option<CstObject> {
        root.object_value()?.object_value(self.key)
    }

    fn entry_in(&self, root: &CstRootNode) -> Option<Value> {
        self.servers(root)?.object_value(ENTRY_NAME)?.to_serde_value()
    }
}

impl Format for Json {
    fn entry(&self, text: &str) -> Result<Option<Launch>, Fault> {
        let Some(entry) = self.entry_in(&parse(text)?) else { return Ok(None) };
        let words = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let variables = entry["env"].as_object().into_iter().flatten();
        Ok(Some(Launch {
            command: entry["command"].as_str().unwrap_or_default().to_owned(),
            args: entry["args"].as_array().into_iter().flatten().map(words).collect(),
            env: variables.map(|(name, value)| (name.clone(), words(value))).collect(),
        }))
    }

    fn is_switched_off(&self, text: &str) -> bool {
        let entry = parse(text).ok().and_then(|root| self.entry_in(&root));
        entry.is_some_and(|entry| entry["disabled"] == true || entry["enabled"] == false)
    }

    fn with_entry(&self, text: &str, launch: &Launch, earlier: &Launch) -> Result<String, Fault> {
        let root = parse(text)?;
        let top = root.object_value_or_create().ok_or_else(|| misshapen("最外层"))?;
        let entry = object_in(&object_in(&top, self.key)?, ENTRY_NAME)?;
        if self.says_type {
            set(&entry, "type", "stdio");
        }
        set(&entry, "command", launch.command.as_str());
        if launch.args != earlier.args {
            set(&entry, "args", launch.args.clone());
        }
        for (name, value) in new_variables(launch, earlier) {
            set(&object_in(&entry, "env")?, name, value);
        }
        Ok(root.to_string())
    }

    fn without_entry(&self, text: &str) -> Result<String, Fault> {
        let root = parse(text)?;
        if let Some(entry) = self.servers(&root).and_then(|servers| servers.get(ENTRY_NAME)) {
            entry.remove();
        }
        Ok(root.to_string())
    }
}
