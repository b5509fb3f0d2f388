//! The one log of changes: who changed which items, and every version that they have had.
//!
//! It knows items, not books. Each device appends to a file of its own; `index` is what they say together.

pub mod authorship;
pub mod change;
pub mod hunks;
pub(crate) mod index;
pub mod maker;
pub(crate) mod reader;
pub(crate) mod rows;
pub(crate) mod spare;
pub(crate) mod state;
pub(crate) mod versions;
