//! Inkline's entry in the text of a configuration file. Every other value and comment stays as it was typed.

mod hook;
mod json;
mod toml;
mod yaml;

pub use hook::Hook;
pub use json::Json;
pub use toml::Toml;
pub use yaml::Yaml;

use crate::launch::Launch;

pub const ENTRY_NAME: &str = "inkline";

/// What is wrong with the text, in words that follow the file's name.
pub type Fault = String;

pub trait Format: Sync {
    fn entry(&self, text: &str) -> Result<Option<Launch>, Fault>;

    /// The entry is there, and the client is told not to start it.
    fn is_switched_off(&self, text: &str) -> bool;

    /// Sets what differs from `earlier`, the entry that the text has now. Its other keys stay.
    fn with_entry(&self, text: &str, launch: &Launch, earlier: &Launch) -> Result<String, Fault>;

    fn without_entry(&self, text: &str) -> Result<String, Fault>;
}

fn unreadable_at(text: &str, offset: usize) -> Fault {
    let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    format!("第 {line} 行附近的写法有误")
}

fn misshapen(key: &str) -> Fault {
    format!("里 {key} 的格式不对")
}

/// The variables that `earlier` does not set.
fn new_variables<'l>(launch: &'l Launch, earlier: &'l Launch) -> impl Iterator<Item = (&'l str, &'l str)> {
    let new = launch.env.iter().filter(|(name, _)| !earlier.env.contains_key(*name));
    new.map(|(name, value)| (name.as_str(), value.as_str()))
}
