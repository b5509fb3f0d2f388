//! What the panel shows of each client, and adding Inkline to one or taking it out.

use std::path::PathBuf;

use inkline_library::{Code, Home, Result, fail};
use serde::Serialize;
use ts_rs::TS;

use crate::config_file::ConfigFile;
use crate::launch::Launch;
use crate::link;
use crate::places::{Place, Places};
use crate::table::{CLIENTS, Client, Override, Way};

pub struct Clients {
    pub places: Places,
    pub home: Home,
    /// What a new entry says.
    pub launch: Launch,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ClientState")]
pub enum State {
    Absent,
    Added,
    /// Its entry starts another copy of Inkline, or starts this one unattached.
    Outdated,
    /// It installs from a link, and keeps its list where Inkline cannot see.
    Unknown,
}

#[derive(Serialize, TS)]
pub struct ClientSetup {
    pub name: &'static str,
    pub installed: bool,
    pub state: State,
    pub file: Option<String>,
    /// To paste into `file`, or into the client.
    pub snippet: String,
    pub afterwards: &'static str,
}

impl Clients {
    /// The installed ones first.
    pub fn list(&self) -> Vec<ClientSetup> {
        let mut setups: Vec<ClientSetup> = CLIENTS.iter().map(|client| self.setup(client)).collect();
        setups.sort_by_key(|setup| !setup.installed);
        setups
    }

    fn setup(&self, client: &Client) -> ClientSetup {
        let file = self.path(client);
        // A file that cannot be read says why when it is added to.
        let entry = self.open(client).and_then(|file| file.entry()).unwrap_or_default();
        let state = match entry {
            _ if file.is_none() => State::Unknown,
            None => State::Absent,
            Some(entry) if self.launch.keeping(&entry) == entry => State::Added,
            Some(_) => State::Outdated,
        };
        let snippet = match &client.way {
            Way::File { format, .. } => {
                format.with_entry("", &self.launch, &Launch::default()).unwrap_or_default()
            }
            Way::Link(link) => format!("{:#}", link::servers(&link.launch(&self.launch))),
        };
        let has_file = file.as_ref().is_some_and(|file| file.exists());
        ClientSetup {
            name: client.name,
            installed: has_file || client.signs.iter().any(|&sign| self.existing(sign).is_some()),
            state,
            file: file.map(|file| file.display().to_string()),
            snippet,
            afterwards: client.afterwards,
        }
    }

    /// For a client that installs from one.
    pub fn link(&self, name: &str) -> Result<Option<String>> {
        Ok(match &named(name)?.way {
            Way::Link(link) => Some(link.url(&self.launch)),
            Way::File { .. } => None,
        })
    }

    /// Returns where the file as it was is kept, if it changed.
    pub fn add(&self, name: &str) -> Result<Option<PathBuf>> {
        let file = self.open(named(name)?)?;
        let launch = self.launch.keeping(&file.entry()?.unwrap_or_default());
        file.set_entry(Some(&launch), &self.home)
    }

    pub fn remove(&self, name: &str) -> Result<Option<PathBuf>> {
        self.open(named(name)?)?.set_entry(None, &self.home)
    }

    /// What the client starts, or would once Inkline is added.
    pub fn launch_in(&self, name: &str) -> Result<Launch> {
        let client = named(name)?;
        Ok(match &client.way {
            Way::Link(link) => link.launch(&self.launch),
            Way::File { .. } => self.open(client)?.entry()?.unwrap_or_else(|| self.launch.clone()),
        })
    }

    fn open(&self, client: &Client) -> Result<ConfigFile> {
        let (Way::File { format, .. }, Some(path)) = (&client.way, self.path(client)) else {
            fail!(Invalid, "{} 的配置只能在它自己的设置里改。", client.name);
        };
        ConfigFile::open(&path, *format)
    }

    fn path(&self, client: &Client) -> Option<PathBuf> {
        let Way::File { overrides, default, .. } = &client.way else { return None };
        let in_use = |place: &Override| match *place {
            Override::Always(place) => self.places.path(place),
            Override::IfItExists(place) => self.existing(place),
            Override::If { exists, then } => self.existing(exists).and(self.places.path(then)),
        };
        overrides.iter().find_map(in_use).or(self.places.path(*default))
    }

    fn existing(&self, place: Place) -> Option<PathBuf> {
        self.places.path(place).filter(|path| path.exists())
    }
}

fn named(name: &str) -> Result<&'static Client> {
    let client = CLIENTS.iter().find(|client| client.name == name);
    client.ok_or_else(|| Code::NotFound.error(format!("墨线不认识 {name} 这个程序。")))
}
