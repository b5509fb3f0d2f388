//! One file to a tool: its definition, its call and its text.

mod arrange;
mod baseline;
mod books;
mod changes;
mod chapter_brief;
mod chapters;
mod continuity_check;
mod delete_book;
mod diagnose;
mod export;
mod fix_plan;
mod get_progress;
mod guide;
mod import;
mod lexicon;
mod more;
mod new_chapter;
mod outline;
mod plot;
mod prelude;
mod proofread;
mod read;
mod read_novel_line;
mod record;
mod replace;
mod review;
mod revise;
mod save_chapter;
mod search;
mod sentence_config;
mod settings;
mod split;
mod style_check;
mod style_report;
mod summary;
mod validate_chapter_draft;

use crate::registry::preset::Preset;
use crate::registry::tool::Tool;

/// `tools/list`, the panel's switches and the tool reference all derive from this list.
pub const ALL: &[&Tool] = &[
    &books::TOOL,
    &chapters::TOOL,
    &read::TOOL,
    &chapter_brief::TOOL,
    &new_chapter::TOOL,
    &revise::TOOL,
    &record::TOOL,
    &replace::TOOL,
    &arrange::TOOL,
    &changes::TOOL,
    &style_report::TOOL,
    &style_check::TOOL,
    &fix_plan::TOOL,
    &proofread::TOOL,
    &review::TOOL,
    &baseline::TOOL,
    &search::TOOL,
    &continuity_check::TOOL,
    &plot::TOOL,
    &settings::TOOL,
    &summary::TOOL,
    &outline::TOOL,
    &lexicon::TOOL,
    &split::TOOL,
    &import::TOOL,
    &export::TOOL,
    &read_novel_line::TOOL,
    &get_progress::TOOL,
    &validate_chapter_draft::TOOL,
    &save_chapter::TOOL,
    &sentence_config::TOOL,
    &diagnose::TOOL,
    &delete_book::TOOL,
    &guide::TOOL,
];

/// Offered besides to the clients that cut a long reply. It has no switch.
pub(crate) const MORE: &Tool = &more::TOOL;

/// The settings and the log may also name tools that only dsh-novel-writer has.
pub fn title_of(name: &str) -> &str {
    ALL.iter()
        .chain([&MORE])
        .find(|tool| tool.name == name)
        .map_or("墨线没有的工具", |tool| tool.title)
}

pub(crate) fn of_preset(preset: Preset) -> impl Iterator<Item = &'static Tool> {
    ALL.iter().copied().filter(move |tool| tool.is_in(preset))
}
