//! A library's root, and the rule that nothing outside it is touched.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use inkline_prose::project::Found;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::layout::{self, DATA, NOVELS};
use crate::config::consent::Consent;
use crate::config::events::{Event, Kind};
use crate::disk::journal;
use crate::disk::path::resolve;
use crate::disk::write::{Workplace, Writer};
use crate::log::maker::Actor;
use crate::{Error, Home, Result, fail};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum RootSource {
    Argument,
    Server,
    Panel,
    WorkingDirectory,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Warned {
    /// Something has happened.
    News,
    /// Something is amiss, and every look at the book says so until it is mended.
    Lasting,
}

/// Opened anew for each call, so that it holds no stale state. It gathers that call's warnings.
#[derive(Clone)]
pub struct Library {
    pub root: PathBuf,
    pub source: RootSource,
    pub home: Home,
    pub actor: Actor,
    /// The name that a model's client gave.
    pub client: Option<String>,
    pub consent: Consent,
    warnings: Arc<Mutex<Vec<(String, Warned)>>>,
    /// What this copy's warnings are.
    warns_of: Warned,
    /// The names under which something is stored, and that no folder has. A call lists them at most once.
    pub(super) homeless: Arc<OnceLock<Vec<String>>>,
    /// The books that a search of the root found. A call searches at most once.
    pub(super) found: Arc<Mutex<Option<Vec<Found>>>>,
}

impl Library {
    pub fn at(root: &Path, source: RootSource, home: Home, actor: Actor) -> Library {
        let library = Library {
            root: resolve(root),
            source,
            home,
            actor,
            client: None,
            consent: Consent::default(),
            warnings: Arc::default(),
            warns_of: Warned::News,
            homeless: Arc::default(),
            found: Arc::default(),
        };
        library.finish_interrupted_work();
        library
    }

    /// So that nothing is ever read half done. Taking a writer is what finishes its batch.
    fn finish_interrupted_work(&self) {
        for batch in fs::read_dir(self.root.join(layout::pending())).into_iter().flatten().flatten() {
            self.lasting().tolerate("上次没做完的改动", self.writer(&batch.file_name().to_string_lossy()));
        }
    }

    /// The server's own root if it has one, else the library chosen in the panel, else the working directory.
    pub fn locate(server_root: Option<&Path>, home: Home, actor: Actor) -> Library {
        match server_root
            .map(|root| (root.to_owned(), RootSource::Server))
            .or_else(|| Some((home.last_root()?, RootSource::Panel)))
        {
            Some((root, source)) => Library::at(&root, source, home, actor),
            None => Library::at(Path::new("."), RootSource::WorkingDirectory, home, actor),
        }
    }

    /// Damaged settings may name a library, so the working directory does not stand in for it.
    pub fn is_unknown(&self) -> bool {
        self.source == RootSource::WorkingDirectory && self.home.settings().is_err()
    }

    /// Moves to a call's own `root`, which must lie inside this one.
    pub fn narrow_to(&mut self, requested: &str) -> Result<()> {
        let inner = resolve(&self.root.join(requested));
        let Ok(within) = inner.strip_prefix(&self.root) else {
            self.warn(format!("root「{requested}」在书库之外，已改用 {}。", self.root.display()));
            return Ok(());
        };
        let is_opened = || {
            inner != self.root
                && self.stored_places().iter().any(|(_, place)| within.starts_with(&place.folder))
        };
        let is_part_of_this = [NOVELS, DATA].iter().any(|folder| within.starts_with(folder)) || is_opened();
        if is_part_of_this && !Library::is_library(&inner) {
            fail!(
                Invalid,
                "root「{requested}」是书库里面的文件夹，不是一个书库，本次没有做任何改动。请去掉 root 再试。"
            );
        }
        if inner != self.root {
            (self.root, self.source, self.found) = (inner, RootSource::Argument, Arc::default());
            self.finish_interrupted_work();
        }
        Ok(())
    }

    pub fn is_library(folder: &Path) -> bool {
        folder.join(NOVELS).is_dir() || folder.join(DATA).is_dir()
    }

    pub fn warn(&self, warning: impl Into<String>) {
        let warning = warning.into();
        let mut warnings = self.warnings.lock().expect("no panic holds this");
        if warnings.iter().all(|(known, _)| *known != warning) {
            warnings.push((warning, self.warns_of));
        }
    }

    pub fn warnings(&self, wanted: Warned) -> Vec<String> {
        let warnings = self.warnings.lock().expect("no panic holds this");
        warnings.iter().filter(|(_, kind)| *kind == wanted).map(|(warning, _)| warning.clone()).collect()
    }

    pub fn take_warnings(&self) -> Vec<String> {
        self.warnings.lock().expect("no panic holds this").drain(..).map(|(warning, _)| warning).collect()
    }

    /// The same library, for warnings that are [`Warned::Lasting`].
    pub(crate) fn lasting(&self) -> Library {
        Library { warns_of: Warned::Lasting, ..self.clone() }
    }

    /// The same library, for work that outlives the call: it can neither warn the caller nor be cancelled.
    pub(crate) fn unheard(&self) -> Library {
        Library { warnings: Arc::default(), home: self.home.uncancellable(), ..self.clone() }
    }

    /// For work that must not fail the call: its failure becomes a warning and a logged `silent_skip`.
    pub fn tolerate<T>(&self, what: &str, result: Result<T>) -> Option<T> {
        let report = |error: Error| {
            self.warn(format!("已跳过{what}：{error}"));
            self.home.log(Event {
                code: Some(error.code),
                phase: Some(what.to_owned()),
                ..Event::new(Kind::SilentSkip)
            });
        };
        result.map_err(report).ok()
    }

    /// A path under the root, refused if a link leads it out.
    pub(crate) fn path(&self, relative: impl AsRef<Path>) -> Result<PathBuf> {
        let path = self.root.join(relative);
        if !self.contains(&path) {
            fail!(
                OutsideRoot,
                "{} 通过链接指向了书库之外，已拒绝访问。请把真正的文件放进书库。",
                path.display()
            );
        }
        Ok(path)
    }

    pub fn contains(&self, path: &Path) -> bool {
        resolve(path).starts_with(&self.root)
    }

    pub(crate) fn require_root(&self) -> Result<()> {
        if !self.root.is_dir() {
            fail!(
                NotFound,
                "书库 {} 不存在：它可能被移走了，或所在的磁盘没有接上。请恢复它，或重新选择书库。",
                self.root.display()
            );
        }
        Ok(())
    }

    /// Waits for the lock called `name`, and finishes what its last holder left half done.
    pub(crate) fn writer(&self, name: &str) -> Result<Writer> {
        self.require_root()?;
        let workplace = Workplace {
            lock: self.path(layout::lock(name))?,
            staging: self.path(layout::staging())?,
            pending: self.path(layout::pending().join(name.to_lowercase()))?,
        };
        let writer = Writer::acquire(&self.root, workplace, &self.home.cancel)?;
        journal::finish_interrupted(&writer).map(|()| writer)
    }

    /// Always in the same order, so that two callers cannot each hold what the other waits for.
    pub(crate) fn writers<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> Result<Vec<Writer>> {
        let names: BTreeSet<String> = names.into_iter().map(str::to_lowercase).collect();
        names.iter().map(|name| self.writer(name)).collect()
    }
}
