//! The log as people read it: listing changes, showing one hunk by hunk, and taking any of that back.

mod inverse;
pub mod list;
pub mod moment;
pub mod parts;
mod reverse_chapters;
mod reverse_notes;
mod reverse_records;
pub mod review;
pub mod seen;
mod typing;
pub mod undo;
