//! One file to a tool: its definition, its call and its text.

mod baseline;
pub mod books;
mod chapters;
mod diagnose;
mod new_chapter;
mod read;
mod sentence_config;
mod style_check;
mod style_report;

use crate::tool::Tool;

/// `tools/list`, the panel's switches and the tool reference all derive from this list.
pub const ALL: &[&Tool] = &[
    &books::TOOL,
    &chapters::TOOL,
    &read::TOOL,
    &new_chapter::TOOL,
    &style_report::TOOL,
    &style_check::TOOL,
    &baseline::TOOL,
    &sentence_config::TOOL,
    &diagnose::TOOL,
];

/// What every tool's file needs.
mod prelude {
    pub use inkline_library::Result;
    pub use schemars::JsonSchema;
    pub use serde::Serialize;

    pub use crate::catalog::Preset::{Auditing, Revising, Setup, Writing};
    pub use crate::catalog::{EVERY_PRESET, Group};
    pub use crate::params::{BOOK, CHAPTER, Kind, ROOT, optional, required, unlisted};
    pub(crate) use crate::render;
    pub use crate::tool::{Call, Effect, Reply, Tool, output};
}
