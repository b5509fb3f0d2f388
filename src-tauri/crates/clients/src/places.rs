//! The user's folders, in which clients keep their files.

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use inkline_library::{Result, fail};

#[derive(Clone, Copy)]
pub enum UserPath {
    Home(&'static str),
    /// `%APPDATA%`, `~/Library/Application Support` or `~/.config`.
    Config(&'static str),
    /// `%LOCALAPPDATA%`.
    LocalData(&'static str),
    /// In the folder that a variable names.
    Named {
        variable: &'static str,
        file: &'static str,
    },
}

/// At the first of the overrides that is in use, and else at the default.
pub struct Location {
    pub overrides: &'static [Override],
    pub default: UserPath,
}

pub enum Override {
    Always(UserPath),
    IfItExists(UserPath),
    If { exists: UserPath, then: UserPath },
}

pub struct Places {
    pub home: PathBuf,
    pub config: PathBuf,
    pub local_data: PathBuf,
    pub variables: HashMap<OsString, OsString>,
}

impl Places {
    pub fn of_this_user() -> Result<Places> {
        let Some(dirs) = directories::BaseDirs::new() else {
            fail!(NotFound, "找不到用户目录，请手动复制配置。");
        };
        Ok(Places {
            home: dirs.home_dir().to_owned(),
            config: dirs.config_dir().to_owned(),
            local_data: dirs.data_local_dir().to_owned(),
            variables: env::vars_os().collect(),
        })
    }

    pub(crate) fn locate(&self, location: &Location) -> PathBuf {
        self.overridden(location).or(self.path(location.default)).unwrap_or_default()
    }

    /// Whether the program that keeps a file there has been run.
    pub(crate) fn is_in_use(&self, location: &Location) -> bool {
        self.overridden(location).is_some() || self.locate(location).parent().is_some_and(Path::is_dir)
    }

    fn overridden(&self, location: &Location) -> Option<PathBuf> {
        location.overrides.iter().find_map(|place| match *place {
            Override::Always(place) => self.path(place),
            Override::IfItExists(place) => self.existing(place),
            Override::If { exists, then } => self.existing(exists).and(self.path(then)),
        })
    }

    pub(crate) fn existing(&self, place: UserPath) -> Option<PathBuf> {
        self.path(place).filter(|path| path.exists())
    }

    /// `None` while its variable is not set.
    fn path(&self, place: UserPath) -> Option<PathBuf> {
        let (mut path, relative) = match place {
            UserPath::Home(relative) => (self.home.clone(), relative),
            UserPath::Config(relative) => (self.config.clone(), relative),
            UserPath::LocalData(relative) => (self.local_data.clone(), relative),
            UserPath::Named { variable, file } => {
                let folder = self.variables.get(&OsString::from(variable));
                (folder.filter(|folder| !folder.is_empty())?.into(), file)
            }
        };
        path.extend(relative.split('/'));
        Some(path)
    }
}
