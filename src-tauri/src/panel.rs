//! What the window's commands share, and what it shows about the settings and the library as a whole.

use std::path::PathBuf;
use std::sync::Mutex;

use inkline_library::config::settings::Switch;
use inkline_library::import::placement::Consent;
use inkline_library::ops::choose_library;
use inkline_library::{Code, Home, Result, Settings};
use inkline_mcp_server::registry::catalog::{self, ToolSwitch};
use inkline_mcp_server::tools;
use inkline_mcp_server::transport::seats::Status;
use serde::{Deserialize, Serialize};
use tauri::{AppHandle, Emitter};
use ts_rs::TS;

use crate::watcher::{Watch, Watched};

pub struct Panel {
    pub home: Home,
    /// `None` while the sidecar is starting.
    pub sidecar: Mutex<Option<Status>>,
    pub app: AppHandle,
    watch: Mutex<Option<Watch>>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Shelf {
    pub root: String,
    pub books: Vec<String>,
    pub last_book: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Switches {
    tools: Vec<ToolSwitch>,
    enabled: bool,
    raw_writing: bool,
    lock_switches: bool,
    allow_purge: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Dropped {
    pub is_folder: bool,
    pub name: String,
}

/// What the author has said about a folder that is being imported.
#[derive(Deserialize, TS)]
#[ts(rename = "FolderChoices")]
pub struct Choices {
    pub book: Option<String>,
    pub ticked: Vec<String>,
    pub unticked: Vec<String>,
    pub consent: Consent,
}

impl Panel {
    pub fn new(app: AppHandle, home: Home) -> Panel {
        Panel { home, sidecar: Mutex::default(), app, watch: Mutex::default() }
    }

    /// Also moves the watcher to the library, whoever chose it.
    pub fn shelf(&self) -> Result<Shelf> {
        let library = choose_library::current(&self.home);
        let watched = library.as_ref().map(Watched::of).unwrap_or_default();
        let mut watch = self.watch.lock().expect("no panic holds this");
        if !watch.as_ref().is_some_and(|watch| watch.covers(&watched)) {
            let started = Watch::start(self.app.clone(), &self.home, watched);
            *watch = started.inspect_err(|error| eprintln!("inkline: 无法留意文件的变化：{error}")).ok();
        }
        let (library, last_book) =
            (library?, self.home.settings()?.get("lastBook").as_str().map(str::to_owned));
        Ok(Shelf { root: library.root.display().to_string(), books: library.book_names()?, last_book })
    }

    pub fn switches(&self) -> Result<Switches> {
        let settings = self.home.settings()?;
        Ok(Switches {
            tools: catalog::switches(tools::ALL, &settings),
            enabled: settings.is_on(Switch::Enabled),
            raw_writing: settings.raw_writing(),
            lock_switches: settings.is_on(Switch::LockSwitches),
            allow_purge: settings.is_on(Switch::AllowPurge),
        })
    }

    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let infallible = |settings: &mut Settings| {
            change(settings);
            Ok(())
        };
        self.home.update(infallible).map(drop)
    }

    pub fn report_progress(&self, done: usize, total: usize) {
        if done.is_multiple_of(total.div_ceil(100)) || done == total {
            self.app.emit("progress", (done, total)).ok();
        }
    }
}

pub fn own_path() -> Result<PathBuf> {
    std::env::current_exe()
        .map_err(|error| Code::Io.error(format!("找不到墨线程序自己的位置（{error}），请重新安装。")))
}
