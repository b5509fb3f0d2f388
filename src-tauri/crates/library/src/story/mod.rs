//! A book's memory: who is in it, what is still owed to the reader, and what has happened.

pub mod cast;
pub mod chart;
pub(crate) mod concordance;
pub mod dossier;
pub mod facts;
mod footing;
pub mod glossary;
pub mod glossary_audit;
pub mod notes;
mod outdated;
pub mod planning;
pub mod remarks;
mod revisions;
pub mod scan;
pub mod secrets;
pub(crate) mod shown_rows;
pub mod stale;
pub mod status_card;
pub mod summaries;
pub mod table;
pub mod table_edit;
pub mod threads;
