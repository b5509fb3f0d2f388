//! The list of tools as the panel shows it: groups, presets and switches.

use inkline_library::{Home, Result, Settings};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::tool::Tool;
use crate::tools;

#[derive(Clone, Copy)]
pub enum Group {
    Manuscript,
    Style,
    Import,
    Story,
    Upkeep,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    #[default]
    All,
    Writing,
    Revising,
    Auditing,
    Setup,
}

pub const EVERY_PRESET: &[Preset] = &[Preset::Writing, Preset::Revising, Preset::Auditing, Preset::Setup];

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

impl Group {
    pub fn label(self) -> &'static str {
        ["读写章节", "文风与修改", "导入与拆章", "故事资料", "设置与诊断"][self as usize]
    }
}

impl Preset {
    pub(crate) fn tools(self) -> impl Iterator<Item = &'static Tool> {
        tools::ALL.iter().copied().filter(move |tool| self == Preset::All || tool.presets.contains(&self))
    }
}

pub fn switches(settings: &Settings) -> Vec<ToolSwitch> {
    let switch = |tool: &Tool| ToolSwitch {
        name: tool.name,
        title: tool.title,
        about: tool.about,
        group: tool.group.label(),
        presets: tool.presets,
        enabled: tool.is_always_on() || settings.tool_enabled(tool.name),
        always_on: tool.is_always_on(),
    };
    Preset::All.tools().map(switch).collect()
}

/// Turns on exactly the tools of `preset`; with `None`, turns off all that can be.
pub fn apply_preset(home: &Home, preset: Option<Preset>) -> Result<()> {
    let change = |settings: &mut Settings| {
        for tool in Preset::All.tools().filter(|tool| !tool.is_always_on()) {
            settings.set_tool(
                tool.name,
                preset.is_some_and(|preset| preset.tools().any(|on| on.name == tool.name)),
            );
        }
        Ok(())
    };
    home.update(change).map(drop)
}
