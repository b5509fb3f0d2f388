//! The programs that can use Inkline, and Inkline's entry in their configuration.
//!
//! `table` says where each program keeps it, `format` edits one kind of file, and `setup` does the rest.

mod config_file;
mod format;
mod launch;
mod link;
mod places;
mod setup;
mod table;

pub use launch::Launch;
pub use places::Places;
pub use setup::{ClientSetup, Clients, State};
