//! The shapes of what is recorded of a story: each kind of record, and the lines of the planning files.
//!
//! It knows no book. Which chapter a reference means today is `book`'s to say.

pub(crate) mod cast_sheet;
pub mod kind;
pub(crate) mod numbered_lines;
pub(crate) mod row_file;
pub mod rows;
pub mod sheet;
