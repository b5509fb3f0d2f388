//! Inkline's hook among an agent's settings: `hooks.<event>` lists groups, each with a matcher and its hooks.

use jsonc_parser::cst::{CstArray, CstInputValue, CstObject, CstRootNode};

use super::json::{object_in, parse, set};
use super::{ENTRY_NAME, Fault, misshapen};
use crate::launch::{Launch, Shell};

const HOOKS: &str = "hooks";
const ARGUMENTS: &str = " check --hook";

pub struct Hook {
    pub event: &'static str,
    /// The agent's tools that write files.
    pub matcher: &'static str,
    /// What runs the command on Windows.
    pub windows_shell: Shell,
    /// It uses that shell only if the hook says so.
    pub names_its_shell: bool,
}

/// Where Inkline's hook stands.
struct Found {
    groups: CstArray,
    group: CstObject,
    hooks: CstArray,
    hook: CstObject,
    command: String,
}

fn objects(list: &CstArray) -> impl Iterator<Item = CstObject> + use<> {
    list.elements().into_iter().filter_map(|item| item.as_object())
}

fn own_command(hook: &CstObject) -> Option<String> {
    let command = hook.to_serde_value()?["command"].as_str()?.to_owned();
    Some(command).filter(|command| command.contains(ENTRY_NAME) && command.ends_with(ARGUMENTS))
}

impl Hook {
    pub fn command(&self, launch: &Launch) -> String {
        let shell = if cfg!(windows) { self.windows_shell } else { Shell::Posix };
        launch.command_line(shell) + ARGUMENTS
    }

    fn find(&self, root: &CstRootNode) -> Option<Found> {
        let groups = root.object_value()?.object_value(HOOKS)?.array_value(self.event)?;
        for group in objects(&groups) {
            let Some(hooks) = group.array_value(HOOKS) else { continue };
            for hook in objects(&hooks) {
                if let Some(command) = own_command(&hook) {
                    return Some(Found { groups, group, hooks, hook, command });
                }
            }
        }
        None
    }

    pub fn command_in(&self, text: &str) -> Result<Option<String>, Fault> {
        Ok(self.find(&parse(text)?).map(|found| found.command))
    }

    pub fn with_command(&self, text: &str, command: &str) -> Result<String, Fault> {
        let root = parse(text)?;
        if let Some(found) = self.find(&root) {
            set(&found.hook, "command", command);
            return Ok(root.to_string());
        }
        let top = root.object_value_or_create().ok_or_else(|| misshapen("最外层"))?;
        let groups = object_in(&top, HOOKS)?.array_value_or_create(self.event);
        let mut hook = vec![("type".to_owned(), "command".into()), ("command".to_owned(), command.into())];
        if cfg!(windows) && self.names_its_shell {
            hook.push(("shell".to_owned(), "powershell".into()));
        }
        groups.ok_or_else(|| misshapen(self.event))?.append(CstInputValue::Object(vec![
            ("matcher".to_owned(), self.matcher.into()),
            (HOOKS.to_owned(), CstInputValue::Array(vec![CstInputValue::Object(hook)])),
        ]));
        Ok(root.to_string())
    }

    /// What it leaves empty goes with it.
    pub fn without_command(&self, text: &str) -> Result<String, Fault> {
        let root = parse(text)?;
        let Some(Found { groups, group, hooks, hook, .. }) = self.find(&root) else {
            return Ok(text.to_owned());
        };
        let top = root.object_value_or_set();
        let events = top.object_value_or_set(HOOKS);
        if hooks.elements().len() > 1 {
            hook.remove();
        } else if groups.elements().len() > 1 {
            group.remove();
        } else {
            let emptied = if events.properties().len() > 1 { events.get(self.event) } else { top.get(HOOKS) };
            emptied.into_iter().for_each(|property| property.remove());
        }
        Ok(root.to_string())
    }
}
