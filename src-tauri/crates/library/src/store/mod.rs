//! A library's files. Each has one owner here, and `layout` alone knows where they are.

pub(crate) mod belongings;
pub mod book;
pub(crate) mod cache;
pub(crate) mod chapter_file;
pub mod chapters;
pub(crate) mod contents;
pub mod days;
pub(crate) mod folder;
pub mod history;
pub mod judgment;
pub mod layout;
pub mod library;
pub mod marks;
pub mod names;
pub(crate) mod order;
pub mod place;
pub mod rules;
pub mod scope;
pub(crate) mod shared_record;
pub mod shelf;
pub(crate) mod steps;
pub(crate) mod succession;
pub mod toc;
pub mod trash;
pub(crate) mod tree;
pub(crate) mod version;
