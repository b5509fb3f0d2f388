//! Tells the panel which part of what it shows has changed on disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use inkline_library::ops::backup;
use inkline_library::{Home, Library};
use notify::event::ModifyKind;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use serde::Serialize;
use tauri::{AppHandle, Emitter};
use ts_rs::TS;

/// An editor's save is several events; they are sent as one.
const GATHER: Duration = Duration::from_millis(150);
const LIBRARY_AREAS: [Area; 4] = [Area::Chapters, Area::Scope, Area::Records, Area::Changes];
const FOLDERS: [&str; 2] = ["novels", ".novel-writer"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Area {
    Chapters,
    Scope,
    Records,
    Changes,
    Settings,
    Calls,
    Sidecar,
    Backup,
}

pub struct Watch {
    watched: Watched,
    /// A watch stays with a folder that is moved away, and ends with one that is deleted.
    is_outdated: Arc<AtomicBool>,
    _watcher: RecommendedWatcher,
}

#[derive(Clone, Default, PartialEq)]
pub struct Watched {
    root: Option<PathBuf>,
    /// Only these are watched in depth: a library may be a corner of the author's whole home folder.
    folders: Vec<PathBuf>,
    /// The root and the folders, whether or not they are there.
    anchors: Vec<PathBuf>,
    is_searched: bool,
}

impl Watched {
    pub fn of(library: &Library) -> Watched {
        let mut folders = library.placed_folders();
        folders.extend(FOLDERS.map(|folder| library.root.join(folder)));
        folders.sort();
        let anchors = folders.iter().chain([&library.root]).cloned().collect();
        folders.retain(|folder| folder.is_dir());
        Watched {
            root: Some(library.root.clone()).filter(|root| root.is_dir()),
            folders,
            anchors,
            is_searched: library.is_searched(),
        }
    }

    fn is_replaced_by(&self, event: &notify::Event) -> bool {
        let comes_or_goes = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        comes_or_goes && event.paths.iter().any(|path| self.anchors.contains(path))
    }
}

impl Watch {
    pub fn covers(&self, watched: &Watched) -> bool {
        self.watched == *watched && !self.is_outdated.load(Ordering::Relaxed)
    }

    pub fn start(app: AppHandle, home: &Home, watched: Watched) -> notify::Result<Watch> {
        let (sender, receiver) = mpsc::channel();
        let logs = home.folder().join("logs");
        std::fs::create_dir_all(&logs)?;
        let (state_file, library) = (home.state_file.clone(), watched.clone());
        let is_outdated = Arc::new(AtomicBool::new(false));
        let outdate = is_outdated.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
            let is_replaced = library.is_replaced_by(&event);
            outdate.fetch_or(is_replaced, Ordering::Relaxed);
            let lost_track =
                (is_replaced || event.need_rescan()).then_some(LIBRARY_AREAS).into_iter().flatten();
            let areas = event.paths.iter().filter_map(|path| area_of(path, &state_file, &library));
            areas.chain(lost_track).for_each(|area| sender.send(area).unwrap_or(()));
        })?;
        for shallow in [home.folder(), &logs].into_iter().chain(watched.root.as_deref()) {
            watcher.watch(shallow, RecursiveMode::NonRecursive)?;
        }
        // A parent tells of a folder's return. One above the library may be closed to us.
        for parent in watched.anchors.iter().filter_map(|anchor| anchor.parent()) {
            watcher.watch(parent, RecursiveMode::NonRecursive).ok();
        }
        watched.folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::Recursive))?;
        std::thread::spawn(move || {
            while let Ok(first) = receiver.recv() {
                std::thread::sleep(GATHER);
                app.emit("changed", receiver.try_iter().chain([first]).collect::<BTreeSet<Area>>()).ok();
            }
        });
        Ok(Watch { watched, is_outdated, _watcher: watcher })
    }
}

fn area_of(path: &Path, state_file: &Path, watched: &Watched) -> Option<Area> {
    if path.file_name() == state_file.file_name() {
        return Some(Area::Settings);
    } else if path.ends_with("logs/events.jsonl") {
        return Some(Area::Calls);
    } else if path.extension().is_some_and(|extension| extension == backup::OUTCOME_EXTENSION) {
        return Some(Area::Backup);
    }
    let parts: Vec<&str> =
        path.strip_prefix(watched.root.as_ref()?).ok()?.iter().filter_map(|part| part.to_str()).collect();
    match parts[..] {
        ["novels", "创作资料", ..] => Some(Area::Records),
        [".novel-writer", "inkline", "books", _, "versions" | "fixes", ..] => None,
        [".novel-writer", "inkline", "books", _, "records", ..] => Some(Area::Records),
        [".novel-writer", "inkline", "books", _, "changes", ..] => Some(Area::Changes),
        [] | ["novels", ..] | [".novel-writer"] | [".novel-writer", "inkline", "books", ..] => {
            Some(Area::Chapters)
        }
        [".novel-writer", "inkline", "sensitive-words.txt"] => Some(Area::Records),
        [".novel-writer", "inkline", ..] => None,
        [".novel-writer", "baseline", ..] => Some(Area::Scope),
        [".novel-writer", ..] => Some(Area::Records),
        _ => {
            (watched.is_searched && parts.iter().all(|part| !part.starts_with('.'))).then_some(Area::Chapters)
        }
    }
}
