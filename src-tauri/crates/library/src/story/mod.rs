//! A book's memory: who is in it, what is still owed to the reader, and what has happened.

pub mod cast;
pub mod chart;
pub(crate) mod numbered_lines;
pub mod planning;
pub mod rows;
pub mod search;
pub mod table;
pub mod threads;
