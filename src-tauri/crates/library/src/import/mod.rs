//! Bringing manuscripts in: one file that holds a whole novel, or a folder of chapters.

pub mod batch;
mod docx;
pub mod draft;
pub mod folder;
pub mod grouping;
pub mod journal;
pub mod novel;
pub mod placement;
pub mod source;
