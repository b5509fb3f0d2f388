//! The list of tools as the panel shows it, each with its switch.

use inkline_library::config::settings::Switch;
use inkline_library::{Home, Result, Settings};
use serde::Serialize;
use ts_rs::TS;

use super::preset::Preset;
use crate::registry::tool::Tool;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ToolSwitch {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub group: &'static str,
    pub presets: &'static [Preset],
    pub enabled: bool,
    pub always_on: bool,
}

pub fn switches(tools: &[&Tool], settings: &Settings) -> Vec<ToolSwitch> {
    let switch = |tool: &&Tool| ToolSwitch {
        name: tool.name,
        title: tool.title,
        about: tool.about,
        group: tool.group.label(),
        presets: tool.presets,
        enabled: tool.is_switched_on(settings)
            && (settings.is_on(Switch::Enabled) || !tool.obeys_master_switch()),
        always_on: tool.is_always_on(),
    };
    tools.iter().map(switch).collect()
}

/// A tool that is turned on works, whatever else kept it off.
fn turn(tool: &Tool, settings: &mut Settings, on: bool) {
    settings.set_tool(tool.name, on);
    if on && tool.obeys_master_switch() {
        settings.turn(Switch::Enabled, true);
    }
}

pub fn set_tool(tools: &[&Tool], home: &Home, name: &str, on: bool) -> Result<()> {
    let change = |settings: &mut Settings| {
        tools.iter().filter(|tool| tool.name == name).for_each(|tool| turn(tool, settings, on));
        Ok(())
    };
    home.update(change).map(drop)
}

/// Turns on exactly the tools of `preset`; with `None`, turns off all that can be.
pub fn apply_preset(tools: &[&Tool], home: &Home, preset: Option<Preset>) -> Result<()> {
    let change = |settings: &mut Settings| {
        for tool in tools.iter().filter(|tool| !tool.is_always_on()) {
            turn(tool, settings, preset.is_some_and(|preset| tool.is_in(preset)));
        }
        Ok(())
    };
    home.update(change).map(drop)
}
