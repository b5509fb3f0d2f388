//! Makes the library's backup whenever one is due, for as long as the window is open.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use inkline_library::ops::{backup, choose_library};
use inkline_library::{Library, Result, timestamp};
use serde::Serialize;
use tauri::{AppHandle, Emitter, Manager};
use ts_rs::TS;

use crate::panel::Panel;
use crate::watcher::Area;

/// The window's first view is not kept waiting.
const FIRST_LOOK: Duration = Duration::from_secs(3);
const BETWEEN_LOOKS: Duration = Duration::from_secs(300);

#[derive(Default)]
pub struct Backups {
    /// Why the last try failed, with the root of the library that it was for.
    failure: Mutex<Option<(PathBuf, String)>>,
    one_at_a_time: Mutex<()>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BackupState {
    folder: Option<PathBuf>,
    last_made: Option<String>,
    failure: Option<String>,
}

pub fn keep(app: AppHandle) {
    let panel = app.state::<Panel>();
    std::thread::sleep(FIRST_LOOK);
    loop {
        // A library that does not open is shown as that, in place of every view.
        if let Ok(library) = choose_library::current(&panel.home)
            && backup::folder(&library).ok().flatten().is_some_and(|folder| backup::is_due(&library, &folder))
        {
            panel.back_up(&library).ok();
        }
        std::thread::sleep(BETWEEN_LOOKS);
    }
}

impl Panel {
    pub fn back_up(&self, library: &Library) -> Result<()> {
        let _turn = self.backups.one_at_a_time.lock().unwrap_or_else(PoisonError::into_inner);
        let made = backup::folder(library)?.map(|folder| backup::make(library, &folder)).transpose();
        let failure = made.as_ref().err().map(|error| (library.root.clone(), error.to_string()));
        *self.backups.failure.lock().expect("no panic holds this") = failure;
        self.app.emit("changed", [Area::Backup]).ok();
        made.map(drop)
    }

    pub fn backup_state(&self, library: &Library) -> Result<BackupState> {
        let folder = backup::folder(library)?;
        let failure = self.backups.failure.lock().expect("no panic holds this").clone();
        Ok(BackupState {
            last_made: folder.as_ref().and_then(|folder| backup::last_made(library, folder)).map(timestamp),
            failure: failure.filter(|(root, _)| *root == library.root).map(|(_, why)| why),
            folder,
        })
    }
}
