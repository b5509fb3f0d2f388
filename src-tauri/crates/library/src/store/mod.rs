//! A library's files. Each has one owner here, and `layout` alone knows where they are.

pub mod book;
pub(crate) mod cache;
pub mod chapters;
pub mod history;
pub mod judgment;
pub mod layout;
pub mod library;
pub mod marks;
pub mod names;
pub(crate) mod retitle;
pub mod scope;
pub(crate) mod shared_record;
pub mod trash;
