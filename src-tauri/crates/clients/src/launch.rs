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
