//! The files of a library and every operation on them: one typed API for the MCP server and the window.

pub mod book;
mod cache;
pub mod chapters;
pub mod create;
pub mod diagnose;
mod disk;
mod error;
pub mod events;
pub mod ledger;
mod library;
pub mod limits;
mod names;
pub mod sample;
pub mod settings;
pub mod style;

pub use book::Book;
pub use disk::json::{Object, drop_nulls};
pub use error::{Code, Error, Result};
pub use inkline_prose as prose;
pub use library::{Actor, Library, RootSource};
pub use settings::{Home, Settings};
