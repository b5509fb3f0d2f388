//! The files of a library and every operation on them: one typed API for the MCP server and the window.

pub mod book;
pub mod brief;
mod cache;
pub mod chapters;
pub mod clients;
pub mod create;
pub mod delete;
pub mod diagnose;
mod disk;
mod error;
pub mod events;
pub mod export;
pub mod history;
mod home;
pub mod import;
pub mod ledger;
mod library;
pub mod limits;
mod names;
mod record;
pub mod revise;
pub mod sample;
pub mod search;
pub mod settings;
pub mod story;
pub mod style;
pub mod trash;

pub use book::Book;
pub use disk::json::{Object, drop_nulls};
pub use error::{Code, Error, Result};
pub use home::Home;
pub use inkline_prose as prose;
pub use library::{Actor, Library, RootSource};
pub use names::ranges;
pub use settings::Settings;
