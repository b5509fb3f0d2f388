//! Opening a book: what was stored is brought into line with the files as they are now.

mod copies;
pub(crate) mod follow;
pub(crate) mod kept_records;
pub(crate) mod migrate;
pub mod open;
mod reconcile;
pub(crate) mod rehome;
pub(crate) mod renaming;
mod sight;
mod update;
