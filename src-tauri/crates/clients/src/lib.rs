//! The programs that can use Inkline, and Inkline's entry in their configuration.
//!
//! `table` says where each program keeps it, `format` edits one kind of file, `skill` installs the skill and
//! its hook, and `setup` does the rest.

mod config_file;
mod format;
mod launch;
mod link;
mod places;
mod setup;
mod skill;
mod state;
mod table;

pub use launch::Launch;
pub use places::Places;
pub use setup::{ClientSetup, Clients, Started};
pub use state::State;
