//! The sets of tools that a client can be offered, and the groups that the panel shows them in.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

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

impl Group {
    pub fn label(self) -> &'static str {
        match self {
            Group::Manuscript => "读写章节",
            Group::Style => "文风与修改",
            Group::Import => "导入与拆章",
            Group::Story => "故事资料",
            Group::Upkeep => "设置与诊断",
        }
    }
}
