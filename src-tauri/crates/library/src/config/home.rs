//! The user's own folder: finding it, and reading and writing `state.json`.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::resident::Resident;
use crate::disk::cancel::Cancel;
use crate::disk::json;
use crate::disk::lock::Lock;
use crate::disk::system;
use crate::disk::write::Writer;
use crate::error::During;
use crate::{Result, Settings, fail};

/// Where the settings live, with the event log and the sidecar's socket beside them.
#[derive(Clone)]
pub struct Home {
    pub state_file: PathBuf,
    /// For what is too large to be among the settings.
    data_folder: PathBuf,
    /// dsh-novel-writer's file, which ours starts as a copy of.
    seed: Option<PathBuf>,
    /// Each call has its own copy of the home, by which every write of that call learns of its cancelling.
    pub cancel: Cancel,
    /// Shared by every copy.
    pub resident: Arc<Resident>,
}

impl Home {
    /// Everything is kept beside `state_file`, and nothing in the user's own folders.
    pub fn at(state_file: impl Into<PathBuf>) -> Home {
        let state_file = absolute(state_file.into());
        let data_folder = state_file.parent().unwrap_or(Path::new(".")).to_owned();
        Home { state_file, data_folder, seed: None, cancel: Cancel::default(), resident: Arc::default() }
    }

    pub fn from_env() -> Result<Home> {
        let dirs = directories::BaseDirs::new();
        let mut home = match (Home::named_by_env(), &dirs) {
            (Some(path), _) => Home::at(path),
            (None, Some(dirs)) => Home {
                seed: Some(dirs.home_dir().join(".dsh/dsh-novel-writer/state.json")),
                ..Home::at(dirs.config_dir().join("inkline").join("state.json"))
            },
            (None, None) => {
                fail!(
                    NotFound,
                    "找不到用户目录，无法保存设置。请用环境变量 INKLINE_STATE 指定设置文件的位置。"
                )
            }
        };
        if let Some(folder) = env::var_os("INKLINE_DATA").filter(|folder| !folder.is_empty()) {
            home.data_folder = absolute(folder.into());
        } else if let Some(dirs) = dirs {
            home.data_folder = dirs.data_dir().join("inkline");
        }
        Ok(home)
    }

    pub fn named_by_env() -> Option<PathBuf> {
        ["INKLINE_STATE", "DSH_NOVEL_WRITER_STATE"]
            .iter()
            .filter_map(env::var_os)
            .find(|path| !path.is_empty())
            .map(Into::into)
    }

    /// For the rest of a change that has begun.
    pub(crate) fn uncancellable(&self) -> Home {
        Home { cancel: Cancel::default(), ..self.clone() }
    }

    pub fn folder(&self) -> &Path {
        self.state_file.parent().unwrap_or(Path::new("."))
    }

    /// Where backups go until the author picks a folder.
    pub fn backups_folder(&self) -> PathBuf {
        self.data_folder.join("backups")
    }

    /// A damaged file is an error, never the defaults: those would turn disabled tools back on.
    pub fn settings(&self) -> Result<Settings> {
        match json::read(&self.state_file)? {
            Some(stored) => Ok(Settings(stored)),
            None if self.seed.as_ref().is_some_and(|seed| seed.is_file()) => self.update(|_| Ok(())),
            None => Ok(Settings::default()),
        }
    }

    pub fn update(&self, change: impl FnOnce(&mut Settings) -> Result<()>) -> Result<Settings> {
        let writer = self.writer()?;
        let stored = json::read(&self.state_file)?;
        let start = match (&stored, &self.seed) {
            (None, Some(seed)) => json::read(seed)?,
            _ => stored.clone(),
        };
        let mut settings = Settings(start.unwrap_or_default());
        change(&mut settings)?;
        // An editor takes no lock, so a needless write could undo what it has just saved.
        if stored.as_ref() != Some(&settings.0) {
            writer.replace_json(&self.state_file, &settings.0)?;
        }
        Ok(settings)
    }

    /// What the settings were when a call last found them sound.
    pub fn last_good_settings(&self) -> Option<Settings> {
        json::read(&self.good_copy()).ok()?.map(Settings)
    }

    /// The library chosen in the panel, which damage to the settings does not make Inkline forget.
    pub(crate) fn last_root(&self) -> Option<PathBuf> {
        self.settings().ok().or_else(|| self.last_good_settings())?.last_root()
    }

    /// Nothing depends on the copy, so failing to make it is not told.
    pub fn keep_good_settings(&self) -> Option<()> {
        let newer = || {
            let good = self.last_good_settings().unwrap_or_default();
            let mut now = self.settings().ok()?;
            now.mend_switches(&good);
            Some(now).filter(|now| now.0 != good.0)
        };
        newer()?;
        let writer = self.writer().ok()?;
        writer.replace_json(&self.good_copy(), &newer()?.0).ok()
    }

    fn good_copy(&self) -> PathBuf {
        self.folder().join("run").join(self.state_file.file_name().unwrap_or_default()).with_extension("good")
    }

    /// Starts again from `settings`, keeping the damaged file under another name.
    pub fn set_aside_settings(&self, settings: Settings) -> Result<()> {
        let writer = self.writer()?;
        if self.state_file.exists() {
            let kept = self
                .state_file
                .with_extension(format!("{}.damaged.json", jiff::Timestamp::now().as_millisecond()));
            system::rename(&self.state_file, &kept).during("移动", &self.state_file)?;
        }
        writer.replace_json(&self.state_file, &settings.0)
    }

    /// Held by the one sidecar that may own the socket; `None` while another has it.
    pub fn claim_socket(&self) -> Result<Option<impl Send + use<>>> {
        Lock::try_acquire(&self.folder().join("run/sidecar.lock"))
    }

    pub(crate) fn writer(&self) -> Result<Writer> {
        Writer::acquire_in(&self.folder().join("run"), self.folder().join("run/state.lock"), &self.cancel)
    }
}

fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}
