//! Codex's TOML.

use toml_edit::{Array, DocumentMut, Item, Table, TableLike, value};

use super::{ENTRY_NAME, Fault, Format, misshapen, new_variables, unreadable_at};
use crate::launch::Launch;

const SERVERS: &str = "mcp_servers";

pub struct Toml;

fn parse(text: &str) -> Result<DocumentMut, Fault> {
    let document = text.parse::<DocumentMut>();
    document.map_err(|error| unreadable_at(text, error.span().unwrap_or_default().start))
}

/// Made if it is missing. An inline table makes a new one inline too.
fn table_in<'t>(parent: &'t mut dyn TableLike, key: &str) -> Result<&'t mut dyn TableLike, Fault> {
    if !parent.contains_key(key) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(key, Item::Table(table));
    }
    parent.get_mut(key).and_then(Item::as_table_like_mut).ok_or_else(|| misshapen(key))
}

/// The comments around an earlier value stay.
fn set(table: &mut dyn TableLike, key: &str, new: impl Into<toml_edit::Value>) {
    let mut new = new.into();
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => drop(table.insert(key, value(new))),
    }
}

/// The library writes every line end as LF.
fn with_line_ends_of(original: &str, document: &DocumentMut) -> String {
    let text = document.to_string();
    if original.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
}

impl Format for Toml {
    fn entry(&self, text: &str) -> Result<Option<Launch>, Fault> {
        let document = parse(text)?;
        let Some(entry) = document.get(SERVERS).and_then(|servers| servers.get(ENTRY_NAME)) else {
            return Ok(None);
        };
        let args = entry.get("args").and_then(Item::as_array).into_iter().flatten();
        let variables = entry.get("env").and_then(Item::as_table_like).into_iter().flat_map(TableLike::iter);
        let words = |item: &Item| item.as_str().unwrap_or_default().to_owned();
        Ok(Some(Launch {
            command: entry.get("command").map(words).unwrap_or_default(),
            args: args.filter_map(|arg| arg.as_str().map(str::to_owned)).collect(),
            env: variables.map(|(name, value)| (name.to_owned(), words(value))).collect(),
        }))
    }

    fn is_switched_off(&self, text: &str) -> bool {
        let enabled =
            |document: DocumentMut| document.get(SERVERS)?.get(ENTRY_NAME)?.get("enabled")?.as_bool();
        parse(text).ok().and_then(enabled) == Some(false)
    }

    fn with_entry(&self, text: &str, launch: &Launch, earlier: &Launch) -> Result<String, Fault> {
        let mut document = parse(text)?;
        let entry = table_in(table_in(document.as_table_mut(), SERVERS)?, ENTRY_NAME)?;
        set(entry, "command", &launch.command);
        if launch.args != earlier.args {
            set(entry, "args", Array::from_iter(&launch.args));
        }
        for (name, value) in new_variables(launch, earlier) {
            set(table_in(entry, "env")?, name, value);
        }
        Ok(with_line_ends_of(text, &document))
    }

    fn without_entry(&self, text: &str) -> Result<String, Fault> {
        let mut document = parse(text)?;
        table_in(document.as_table_mut(), SERVERS)?.remove(ENTRY_NAME);
        Ok(with_line_ends_of(text, &document))
    }
}
