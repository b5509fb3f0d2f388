//! A book's memory: who is in it, what is still owed to the reader, and what has happened.

pub mod cast;
mod cast_sheet;
pub mod chart;
mod concordance;
pub mod dossier;
pub mod glossary;
pub mod glossary_audit;
pub(crate) mod numbered_lines;
pub mod planning;
pub mod rows;
pub mod scan;
pub mod summaries;
pub mod table;
pub mod table_edit;
pub mod threads;
