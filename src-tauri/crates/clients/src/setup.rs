//! What the panel shows of each client, and adding Inkline to one or taking it out.

use std::path::{Path, PathBuf};

use inkline_library::{Code, Home, Result, fail};
use serde::Serialize;
use ts_rs::TS;

use crate::config_file::ConfigFile;
use crate::format::Format;
use crate::launch::Launch;
use crate::link;
use crate::places::Places;
use crate::skill::{self, Skill};
use crate::state::State;
use crate::table::{CLIENTS, Client, Way};

pub struct Clients {
    pub places: Places,
    pub home: Home,
    /// What a new entry says.
    pub launch: Launch,
}

#[derive(Serialize, TS)]
pub struct ClientSetup {
    pub name: &'static str,
    pub installed: bool,
    pub state: State,
    /// Those that it is using. None for a client that installs from a link.
    pub files: Vec<String>,
    /// To paste into a file, or into the client.
    pub snippet: String,
    pub beforehand: Option<&'static str>,
    pub afterwards: &'static str,
    pub skill: Option<SkillSetup>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SkillSetup {
    pub state: State,
    pub has_hook: bool,
    pub afterwards: &'static str,
}

/// What a client starts.
pub enum Started {
    /// One for each of its files.
    Entries(Vec<Launch>),
    /// Its list is out of sight. This is what it would be handed.
    Unseen(Launch),
}

impl Clients {
    /// The installed ones first.
    pub fn list(&self) -> Vec<ClientSetup> {
        let mut setups: Vec<ClientSetup> = CLIENTS.iter().map(|client| self.setup(client)).collect();
        setups.sort_by_key(|setup| !setup.installed);
        setups
    }

    fn setup(&self, client: &'static Client) -> ClientSetup {
        let files = self.files(client);
        let states: Vec<State> = files.iter().map(|(path, format)| self.state_in(path, *format)).collect();
        let snippet = match &client.way {
            Way::File { format, .. } => {
                format.with_entry("", &self.launch, &Launch::default()).unwrap_or_default()
            }
            Way::Link(link) => format!("{:#}", link::servers(&link.launch(&self.launch))),
        };
        let has_file = files.iter().any(|(path, _)| path.exists());
        let skill = self.skill(client).ok().map(|skill| SkillSetup {
            state: skill.state(),
            has_hook: skill.hook.is_some(),
            afterwards: client.agent.as_ref().map_or("", |agent| agent.afterwards),
        });
        ClientSetup {
            name: client.name,
            installed: has_file || client.signs.iter().any(|&sign| self.places.existing(sign).is_some()),
            state: State::of_all(&states),
            files: files.iter().map(|(path, _)| path.display().to_string()).collect(),
            snippet,
            beforehand: client.beforehand,
            afterwards: client.afterwards,
            skill,
        }
    }

    /// A file that cannot be read says why when it is added to.
    fn state_in(&self, path: &Path, format: &dyn Format) -> State {
        let entry = ConfigFile::open(path).and_then(|file| file.read(|text| format.entry(text)));
        let entry = entry.unwrap_or_default();
        let wanted = self.launch.keeping(&entry.clone().unwrap_or_default());
        State::of(entry, &wanted)
    }

    /// For a client that installs from one.
    pub fn link(&self, name: &str) -> Result<Option<String>> {
        Ok(match &named(name)?.way {
            Way::Link(link) => Some(link.url(&self.launch)),
            Way::File { .. } => None,
        })
    }

    /// Returns where the files as they were are kept, of those that changed.
    pub fn add(&self, name: &str) -> Result<Vec<PathBuf>> {
        self.set_entries(name, |earlier| Some(self.launch.keeping(earlier)))
    }

    pub fn remove(&self, name: &str) -> Result<Vec<PathBuf>> {
        self.set_entries(name, |_| None)
    }

    /// All the files are read before any is changed.
    fn set_entries(&self, name: &str, wanted: impl Fn(&Launch) -> Option<Launch>) -> Result<Vec<PathBuf>> {
        let mut opened = Vec::new();
        for (path, format) in self.files(named(name)?) {
            let file = ConfigFile::open(&path)?;
            let earlier = file.read(|text| format.entry(text))?.unwrap_or_default();
            opened.push((file, format, earlier));
        }
        if opened.is_empty() {
            fail!(Invalid, "{name} 的配置只能在它自己的设置里改。");
        }
        let mut backups = Vec::new();
        for (file, format, earlier) in opened {
            let wanted = wanted(&earlier);
            let edit = |text: &str| match &wanted {
                Some(launch) => format.with_entry(text, launch, &earlier),
                None => format.without_entry(text),
            };
            backups.extend(file.set(|text| format.entry(text), &wanted, edit, &self.home)?);
        }
        Ok(backups)
    }

    /// Fails for a client that would start nothing.
    pub fn started_by(&self, name: &str) -> Result<Started> {
        let client = named(name)?;
        if let Way::Link(link) = &client.way {
            return Ok(Started::Unseen(link.launch(&self.launch)));
        }
        let mut entries = Vec::new();
        for (path, format) in self.files(client) {
            let file = ConfigFile::open(&path)?;
            let Some(entry) = file.read(|text| format.entry(text))? else {
                fail!(
                    NotFound,
                    "{name} 的配置（{}）里还没有墨线，它连不上。请先点「一键添加」。",
                    path.display()
                );
            };
            if format.is_switched_off(file.text()) {
                fail!(Forbidden, "{name} 的配置里有墨线，但被停用了。请在 {name} 的设置里把它打开。");
            }
            entries.push(entry);
        }
        Ok(Started::Entries(entries))
    }

    /// With its hook, for an agent that has them. Returns where the files as they were are kept.
    pub fn add_skill(&self, name: &str) -> Result<Vec<PathBuf>> {
        self.skill(named(name)?)?.install(&self.home)
    }

    pub fn remove_skill(&self, name: &str) -> Result<Vec<PathBuf>> {
        self.skill(named(name)?)?.remove(&self.home)
    }

    /// For an agent that Inkline does not know.
    pub fn skill_text(&self) -> String {
        skill::text(&self.launch)
    }

    fn skill(&self, client: &'static Client) -> Result<Skill<'_>> {
        let Some(agent) = &client.agent else { fail!(Invalid, "{} 不支持技能。", client.name) };
        let folder = self.places.locate(&agent.folder);
        let hook = agent.hook.as_ref().map(|(file, hook)| (hook, folder.join(file)));
        Ok(Skill { folder: folder.join("skills"), hook, launch: &self.launch })
    }

    /// Of its editions, those whose folders are there; else the first.
    fn files(&self, client: &Client) -> Vec<(PathBuf, &'static dyn Format)> {
        let Way::File { format, editions } = client.way else { return Vec::new() };
        let mut in_use: Vec<_> = editions.iter().filter(|edition| self.places.is_in_use(edition)).collect();
        if in_use.is_empty() {
            in_use.extend(editions.first());
        }
        in_use.into_iter().map(|edition| (self.places.locate(edition), format)).collect()
    }
}

fn named(name: &str) -> Result<&'static Client> {
    let client = CLIENTS.iter().find(|client| client.name == name);
    client.ok_or_else(|| Code::NotFound.error(format!("墨线不认识 {name} 这个程序。")))
}
