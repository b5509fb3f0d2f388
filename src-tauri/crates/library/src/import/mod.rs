//! Bringing manuscripts in: one file that holds a whole novel, or a folder or an archive of chapters.

mod admission;
mod archive;
mod arrival;
pub mod batch;
mod content;
mod docx;
pub mod draft;
mod epub;
pub mod folder;
pub mod formats;
mod gathering;
pub mod grouping;
pub mod journal;
mod kinship;
mod manuscripts;
pub mod novel;
pub mod placement;
mod recognition;
mod remarks;
pub mod removals;
mod revision;
pub mod source;
