//! The event log. It holds names, codes and lengths, never manuscript text or raw error messages.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use inkline_prose::text::clip;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::During;
use crate::{Code, Home, Result, disk};

const ROTATE_AT_BYTES: u64 = 512 * 1024;
const FILES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    ToolCall,
    SilentSkip,
    #[serde(other)]
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Ok,
    Degraded,
    Failed,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "LoggedEvent")]
pub struct Event {
    pub ts: String,
    pub kind: Kind,
    pub tool: Option<String>,
    pub action: Option<String>,
    pub status: Option<Outcome>,
    #[schemars(with = "Option<String>")]
    pub code: Option<Code>,
    pub book: Option<String>,
    pub chapter: Option<String>,
    /// The MCP client's name.
    pub source: Option<String>,
    pub phase: Option<String>,
    pub ms: Option<u64>,
    pub content_chars: Option<usize>,
}

impl Event {
    pub fn new(kind: Kind) -> Event {
        Event {
            ts: disk::now(),
            kind,
            tool: None,
            action: None,
            status: None,
            code: None,
            book: None,
            chapter: None,
            source: None,
            phase: None,
            ms: None,
            content_chars: None,
        }
    }
}

impl Home {
    /// Generation 0 is the current file.
    pub(crate) fn log_file(&self, generation: usize) -> PathBuf {
        let name =
            if generation == 0 { "events.jsonl".to_owned() } else { format!("events.{generation}.jsonl") };
        self.folder().join("logs").join(name)
    }

    /// A failure to log never fails a call.
    pub fn log(&self, mut event: Event) {
        for name in
            [&mut event.action, &mut event.book, &mut event.chapter, &mut event.source].into_iter().flatten()
        {
            *name = clip(name, 60);
        }
        self.append(&event).ok();
    }

    fn append(&self, event: &Event) -> std::io::Result<()> {
        let path = self.log_file(0);
        if fs::metadata(&path).is_ok_and(|log| log.len() >= ROTATE_AT_BYTES) {
            for generation in (1..FILES).rev() {
                fs::rename(self.log_file(generation - 1), self.log_file(generation)).ok();
            }
        }
        fs::create_dir_all(self.folder().join("logs"))?;
        let mut line = serde_json::to_value(event)?;
        disk::json::drop_nulls(&mut line);
        // One write to a file opened for appending: lines from several processes never interleave.
        fs::File::options().create(true).append(true).open(path)?.write_all(format!("{line}\n").as_bytes())
    }

    /// Newest first.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        (0..FILES).filter_map(|generation| fs::read(self.log_file(generation)).ok()).flat_map(|log| {
            let lines: Vec<Vec<u8>> = log.rsplit(|&byte| byte == b'\n').map(<[u8]>::to_vec).collect();
            lines.into_iter().filter_map(|line| serde_json::from_slice(&line).ok())
        })
    }

    /// Returns how many files there were.
    pub fn clear_events(&self) -> Result<usize> {
        let logs: Vec<PathBuf> =
            (0..FILES).map(|generation| self.log_file(generation)).filter(|log| log.exists()).collect();
        logs.iter().try_for_each(|log| fs::remove_file(log).during("删除", log))?;
        Ok(logs.len())
    }
}
