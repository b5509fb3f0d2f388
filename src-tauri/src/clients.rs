//! The configuration files of the programs that can use Inkline, and Inkline's entry in them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use inkline_library::disk::json::{self, Object};
use inkline_library::disk::write::Writer;
use inkline_library::error::During;
use inkline_library::{Home, Result, fail};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Client {
    ClaudeDesktop,
    ClaudeCode,
    Cursor,
}

#[derive(Serialize, TS)]
pub struct ClientSetup {
    pub client: Client,
    pub name: &'static str,
    pub file: String,
    pub installed: bool,
    pub added: bool,
    /// To paste into `file`.
    pub snippet: String,
}

impl Client {
    /// Its configuration file, and a path that exists once it is installed.
    fn paths(self) -> Result<(PathBuf, PathBuf)> {
        let Some(dirs) = directories::BaseDirs::new() else {
            fail!(NotFound, "找不到用户目录，请手动复制配置。")
        };
        let (home, desktop) = (dirs.home_dir(), dirs.config_dir().join("Claude"));
        Ok(match self {
            Client::ClaudeDesktop => (desktop.join("claude_desktop_config.json"), desktop),
            Client::ClaudeCode => (home.join(".claude.json"), home.join(".claude")),
            Client::Cursor => (home.join(".cursor").join("mcp.json"), home.join(".cursor")),
        })
    }
}

/// `window` is the running `inkline`. Its lighter sibling is used where it is installed.
fn server_entry(home: &Home, window: &Path) -> Value {
    let sibling = window.with_file_name(format!("inkline-mcp{}", std::env::consts::EXE_SUFFIX));
    let (command, args) = if sibling.is_file() {
        (sibling.as_path(), &["--attach"][..])
    } else {
        (window, &["mcp", "--attach"][..])
    };
    let mut entry = json!({ "command": command.to_string_lossy(), "args": args });
    if Home::named_by_env().is_some() {
        entry["env"] = json!({ "INKLINE_STATE": home.state_file.to_string_lossy() });
    }
    entry
}

pub fn setups(home: &Home, window: &Path) -> Result<Vec<ClientSetup>> {
    let entry = server_entry(home, window);
    let setup = |(client, name): (Client, &'static str)| {
        let (file, sign) = client.paths()?;
        let stored: Value = json::read(&file).ok().flatten().unwrap_or_default();
        Ok(ClientSetup {
            client,
            name,
            installed: sign.exists() || file.exists(),
            added: stored["mcpServers"]["inkline"]["command"] == entry["command"],
            snippet: format!("{:#}", json!({ "mcpServers": { "inkline": entry } })),
            file: file.display().to_string(),
        })
    };
    let clients = [
        (Client::ClaudeDesktop, "Claude Desktop"),
        (Client::ClaudeCode, "Claude Code"),
        (Client::Cursor, "Cursor"),
    ];
    clients.into_iter().map(setup).collect()
}

/// Keeps every other entry, and returns where the file as it was has been copied to.
pub fn add(home: &Home, client: Client, window: &Path) -> Result<Option<PathBuf>> {
    let (file, _) = client.paths()?;
    let writer = Writer::acquire_in(&file.with_file_name(""), &home.folder().join("run/clients.lock"))?;
    let mut stored: Object = json::read(&file)?.unwrap_or_default();
    let Some(servers) = stored.entry("mcpServers").or_insert(json!({})).as_object_mut() else {
        fail!(Damaged, "{} 里的 mcpServers 格式不对，没有改动它。请手动复制配置。", file.display());
    };
    servers.insert("inkline".into(), server_entry(home, window));
    let backup = file.exists().then(|| {
        file.with_added_extension(format!("{}.bak", UNIX_EPOCH.elapsed().unwrap_or_default().as_millis()))
    });
    if let Some(backup) = &backup {
        fs::copy(&file, backup).during("备份", &file)?;
    }
    writer.replace_json(&file, &stored).map(|()| backup)
}
