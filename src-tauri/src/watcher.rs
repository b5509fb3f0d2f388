//! Tells the panel which part of what it shows has changed on disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use inkline_library::Home;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use serde::Serialize;
use tauri::{AppHandle, Emitter};
use ts_rs::TS;

/// An editor's save is several events; they are sent as one.
const GATHER: Duration = Duration::from_millis(150);
const FOLDERS: [&str; 2] = ["novels", ".novel-writer"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Area {
    Chapters,
    Scope,
    Records,
    Settings,
    Calls,
    Sidecar,
}

pub struct Watch {
    root: Option<PathBuf>,
    folders: Vec<PathBuf>,
    _watcher: RecommendedWatcher,
}

/// Only these are watched in depth: a library may be a corner of the author's whole home folder.
fn folders_of(root: Option<&Path>) -> Vec<PathBuf> {
    root.iter()
        .flat_map(|root| FOLDERS.map(|folder| root.join(folder)))
        .filter(|folder| folder.is_dir())
        .collect()
}

impl Watch {
    pub fn covers(&self, root: Option<&Path>) -> bool {
        self.root.as_deref() == root && self.folders == folders_of(root) && root.is_none_or(Path::is_dir)
    }

    pub fn start(app: AppHandle, home: &Home, root: Option<PathBuf>) -> notify::Result<Watch> {
        let (sender, receiver) = mpsc::channel();
        let (logs, folders) = (home.folder().join("logs"), folders_of(root.as_deref()));
        std::fs::create_dir_all(&logs)?;
        let (state_file, library) = (home.state_file.clone(), root.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
            let lost_track = event.need_rescan().then_some(Area::Chapters);
            let areas = event.paths.iter().filter_map(|path| area_of(path, &state_file, library.as_deref()));
            areas.chain(lost_track).for_each(|area| sender.send(area).unwrap_or(()));
        })?;
        for shallow in [home.folder(), &logs].into_iter().chain(root.as_deref().filter(|root| root.is_dir()))
        {
            watcher.watch(shallow, RecursiveMode::NonRecursive)?;
        }
        folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::Recursive))?;
        std::thread::spawn(move || {
            while let Ok(first) = receiver.recv() {
                std::thread::sleep(GATHER);
                app.emit("changed", receiver.try_iter().chain([first]).collect::<BTreeSet<Area>>()).ok();
            }
        });
        Ok(Watch { root, folders, _watcher: watcher })
    }
}

fn area_of(path: &Path, state_file: &Path, root: Option<&Path>) -> Option<Area> {
    if path.file_name() == state_file.file_name() {
        return Some(Area::Settings);
    } else if path.ends_with("logs/events.jsonl") {
        return Some(Area::Calls);
    }
    let parts: Vec<&str> = path.strip_prefix(root?).ok()?.iter().filter_map(|part| part.to_str()).collect();
    match parts[..] {
        ["novels", "创作资料", ..] => Some(Area::Records),
        [] | ["novels", ..] | [".novel-writer"] | [".novel-writer", "inkline", "books", ..] => {
            Some(Area::Chapters)
        }
        [".novel-writer", "inkline", ..] => None,
        [".novel-writer", "baseline", ..] => Some(Area::Scope),
        [".novel-writer", ..] => Some(Area::Records),
        _ => None,
    }
}
