//! The files of a library and every operation on them: one typed API for the MCP server and the window.
//!
//! A folder imports only from those before it: disk, config, log, records, book, migrate, open, story, style,
//! import, ops.

pub mod book;
pub mod config;
mod cores;
pub mod disk;
pub mod error;
pub mod import;
pub mod limits;
pub mod log;
mod migrate;
pub mod open;
pub mod ops;
pub mod records;
pub mod story;
pub mod style;

pub use book::handle::BookHandle;
pub use book::library::{Library, RootSource, Warned};
pub use book::names::ranges;
pub use book::view::Book;
pub use config::home::Home;
pub use config::settings::Settings;
pub use disk::json::{Object, drop_nulls};
pub use disk::timestamp;
pub use error::{Code, Error, Remedy, Result};
pub use inkline_prose as prose;
pub use log::change::Purpose;
pub use log::maker::Actor;
