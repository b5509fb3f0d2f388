//! The files of a library and every operation on them: one typed API for the MCP server and the window.
//!
//! A folder imports only from those before it: disk, config, store, story, sync, style, import, ops.

pub mod config;
pub mod disk;
pub mod error;
pub mod import;
pub mod limits;
pub mod ops;
pub mod store;
pub mod story;
pub mod style;
pub mod sync;

pub use config::home::Home;
pub use config::settings::Settings;
pub use disk::json::{Object, drop_nulls};
pub use disk::timestamp;
pub use error::{Code, Error, Remedy, Result};
pub use inkline_prose as prose;
pub use store::book::Book;
pub use store::library::{Actor, Library, RootSource};
pub use store::names::ranges;
