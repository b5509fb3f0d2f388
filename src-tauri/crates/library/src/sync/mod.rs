//! Opening a book.

pub mod open;
