//! Bringing manuscripts in: one file that holds a whole novel, or a folder of chapters.

mod admission;
pub mod batch;
mod docx;
pub mod draft;
pub mod folder;
mod gathering;
pub mod grouping;
pub mod journal;
mod kinship;
pub mod novel;
pub mod placement;
mod remarks;
pub mod removals;
pub mod source;
