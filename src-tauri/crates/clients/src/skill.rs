//! The skill that teaches an agent to use Inkline from its shell, and the hook that checks each file it writes.

use std::path::{Path, PathBuf};

use inkline_library::{Home, Result};

use crate::config_file::ConfigFile;
use crate::format::{ENTRY_NAME, Hook};
use crate::launch::{Launch, Shell};
use crate::state::State;

const TEXT: &str = include_str!("../skill/inkline/SKILL.md");

/// With the command as it is on this machine, where it is on no `PATH`.
pub fn text(launch: &Launch) -> String {
    TEXT.replace("inkline-mcp ", &format!("{} ", launch.command_line(Shell::Posix)))
}

/// One agent's.
pub struct Skill<'s> {
    /// Where the agent keeps its skills.
    pub folder: PathBuf,
    pub hook: Option<(&'static Hook, PathBuf)>,
    pub launch: &'s Launch,
}

impl Skill<'_> {
    pub fn file(&self) -> PathBuf {
        self.folder.join(ENTRY_NAME).join("SKILL.md")
    }

    /// A file that cannot be read says why when it is added to.
    pub fn state(&self) -> State {
        let installed = ConfigFile::open(&self.file()).map(|file| file.text().to_owned()).unwrap_or_default();
        let mut states = vec![State::of(Some(installed).filter(|text| !text.is_empty()), &text(self.launch))];
        if let Some((hook, path)) = &self.hook {
            let command = ConfigFile::open(path).and_then(|file| file.read(|text| hook.command_in(text)));
            states.push(State::of(command.unwrap_or_default(), &hook.command(self.launch)));
        }
        State::of_all(&states)
    }

    /// Returns where the files as they were are kept. The settings come first, since they may be refused.
    pub fn install(&self, home: &Home) -> Result<Vec<PathBuf>> {
        let mut backups = Vec::new();
        if let Some((hook, path)) = &self.hook {
            backups.extend(set_hook(hook, path, Some(hook.command(self.launch)), home)?);
        }
        backups.extend(ConfigFile::open(&self.file())?.replace(&text(self.launch), home)?);
        Ok(backups)
    }

    /// A skill that is not as Inkline would write it may have the author's words, and is kept.
    pub fn remove(&self, home: &Home) -> Result<Vec<PathBuf>> {
        let mut backups = Vec::new();
        if let Some((hook, path)) = &self.hook {
            backups.extend(set_hook(hook, path, None, home)?);
        }
        backups.extend(ConfigFile::open(&self.file())?.remove(&text(self.launch))?);
        // This fails, as it should, while anything else is in it.
        std::fs::remove_dir(self.folder.join(ENTRY_NAME)).ok();
        Ok(backups)
    }
}

fn set_hook(hook: &Hook, path: &Path, wanted: Option<String>, home: &Home) -> Result<Option<PathBuf>> {
    let edit = |text: &str| match &wanted {
        Some(command) => hook.with_command(text, command),
        None => hook.without_command(text),
    };
    ConfigFile::open(path)?.set(|text| hook.command_in(text), &wanted, edit, home)
}
