//! How a client starts the server.

use std::collections::BTreeMap;
use std::path::Path;

use inkline_library::Home;
use serde::{Deserialize, Serialize};

const ATTACH: &str = "--attach";
/// The first argument that makes the window's program a server.
const AS_SERVER: &str = "mcp";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Launch {
    pub command: String,
    pub args: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub env: BTreeMap<String, String>,
}

#[derive(Clone, Copy)]
pub enum Shell {
    /// On Windows, Git Bash.
    Posix,
    PowerShell,
}

impl Shell {
    fn quote(self, word: &str) -> String {
        match self {
            Shell::Posix => shlex::try_quote(word).unwrap_or_default().into_owned(),
            Shell::PowerShell => format!("'{}'", word.replace('\'', "''")),
        }
    }
}

impl Launch {
    /// `window` is the running `inkline`. Its lighter sibling is used where it is installed.
    pub fn beside(window: &Path, home: &Home) -> Launch {
        let sibling = window.with_file_name(format!("inkline-mcp{}", std::env::consts::EXE_SUFFIX));
        let (command, args) =
            if sibling.is_file() { (&*sibling, &[ATTACH][..]) } else { (window, &[AS_SERVER, ATTACH][..]) };
        let state =
            Home::named_by_env().map(|_| ("INKLINE_STATE".into(), home.state_file.display().to_string()));
        Launch {
            command: command.display().to_string(),
            args: args.iter().map(|&arg| arg.to_owned()).collect(),
            env: state.into_iter().collect(),
        }
    }

    /// With the flags and variables that the user gave an `earlier` entry.
    pub(crate) fn keeping(&self, earlier: &Launch) -> Launch {
        // What comes before the first flag belongs to the earlier command.
        let flags = earlier.args.iter().skip_while(|arg| !arg.starts_with("--"));
        let mut kept = self.clone();
        if flags.clone().any(|flag| flag == ATTACH) {
            kept.args.retain(|arg| arg != ATTACH);
        }
        kept.args.extend(flags.cloned());
        kept.env.extend(earlier.env.clone());
        kept
    }

    /// What starts the server's program in that shell, up to its subcommand.
    pub(crate) fn command_line(&self, shell: Shell) -> String {
        let mut words = Vec::new();
        for (name, value) in &self.env {
            words.push(match shell {
                Shell::Posix => format!("{name}={}", shell.quote(value)),
                Shell::PowerShell => format!("$env:{name}={};", shell.quote(value)),
            });
        }
        if let Shell::PowerShell = shell {
            words.push("&".to_owned());
        }
        words.push(shell.quote(&self.portable_command()));
        words.extend(self.args.iter().filter(|arg| *arg != ATTACH).cloned());
        words.join(" ")
    }

    /// For a client that joins an entry's words with spaces, and parses them again as a shell would.
    pub(crate) fn quoted(&self) -> Launch {
        Launch {
            command: Shell::Posix.quote(&self.portable_command()),
            args: self.args.iter().map(|arg| Shell::Posix.quote(arg)).collect(),
            env: self.env.clone(),
        }
    }

    /// Windows takes either slash, and only one of them means nothing to a shell.
    fn portable_command(&self) -> String {
        self.command.replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// For a client that cuts a command at its first space.
    pub(crate) fn without_spaces(&self) -> Launch {
        if !self.command.contains(' ') {
            return self.clone();
        }
        let (command, first) = if cfg!(windows) { ("cmd", Some("/c")) } else { ("env", None) };
        let mut args = Vec::from_iter(first.map(str::to_owned));
        args.push(self.command.clone());
        args.extend(self.args.iter().cloned());
        Launch { command: command.to_owned(), args, env: self.env.clone() }
    }
}
