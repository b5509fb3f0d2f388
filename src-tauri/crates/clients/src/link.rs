//! The links by which a client installs a server itself.

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::format::ENTRY_NAME;
use crate::launch::Launch;

pub struct Link {
    pub start: &'static str,
    pub payload: Payload,
    pub wrapping: Wrapping,
}

pub enum Payload {
    Entry,
    EntryWithoutSpaces,
    NamedAndQuotedEntry,
    Servers,
}

pub enum Wrapping {
    Base64,
    PercentThenBase64,
}

/// The form that most clients also take when it is pasted in.
pub fn servers(launch: &Launch) -> Value {
    json!({ "mcpServers": { ENTRY_NAME: launch } })
}

impl Link {
    pub fn launch(&self, launch: &Launch) -> Launch {
        match self.payload {
            Payload::EntryWithoutSpaces => launch.without_spaces(),
            _ => launch.clone(),
        }
    }

    pub fn url(&self, launch: &Launch) -> String {
        let mut payload = json!(self.launch(launch));
        match self.payload {
            Payload::Entry | Payload::EntryWithoutSpaces => {}
            Payload::NamedAndQuotedEntry => {
                payload = json!(launch.quoted());
                payload["name"] = ENTRY_NAME.into();
            }
            Payload::Servers => payload = servers(launch),
        }
        let text = match self.wrapping {
            Wrapping::Base64 => payload.to_string(),
            Wrapping::PercentThenBase64 => percent_encoded(&payload.to_string()),
        };
        format!("{}{}", self.start, percent_encoded(&BASE64_STANDARD.encode(text)))
    }
}

fn percent_encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}
