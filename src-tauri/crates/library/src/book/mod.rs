//! A book that moves: which file is which chapter, what is stored of it, and the one way to change it.
//!
//! A call gets one `Book` from the book's resident `BookIndex`, and writes through one `Transaction`.

mod cache;
pub(crate) mod chapter_file;
pub mod chapter_text;
pub mod chapters;
mod commit;
pub(crate) mod contents;
pub(crate) mod copies;
mod first_order;
pub(crate) mod folder;
pub mod handle;
pub mod history;
pub(crate) mod identity;
pub(crate) mod index;
pub(crate) mod known;
pub mod layout;
pub mod library;
pub(crate) mod lineup;
pub mod marks;
pub(crate) mod measured;
mod mentions;
pub mod names;
mod naming;
pub(crate) mod note_file;
pub(crate) mod order;
pub(crate) mod own_file;
mod permission;
pub mod place;
pub(crate) mod reconcile;
pub(crate) mod references;
pub mod rules;
pub(crate) mod scan;
pub mod scope;
pub mod shelf;
pub(crate) mod sighting;
pub(crate) mod spelling;
pub(crate) mod stored;
pub(crate) mod summary_print;
pub(crate) mod ties;
pub mod toc;
pub(crate) mod transaction;
pub mod trash;
pub(crate) mod tree;
pub mod view;
