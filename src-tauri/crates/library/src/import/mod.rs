//! Bringing manuscripts in: one file that holds a whole novel, or a folder of chapters.

pub mod batch;
mod docx;
pub mod draft;
pub mod folder;
mod grouping;
pub mod journal;
pub mod novel;
pub mod place;
pub mod source;

/// Told how many of how many files are written.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);
