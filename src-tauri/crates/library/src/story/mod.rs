//! A book's memory: who is in it, what is still owed to the reader, and what has happened.

pub mod cast;

pub mod chart;
mod concordance;
pub mod dossier;
pub mod glossary;
pub mod glossary_audit;

pub mod planning;

pub mod remarks;
pub mod scan;
pub(crate) mod shown_rows;
pub mod summaries;
pub mod table;
pub mod table_edit;
pub mod threads;
