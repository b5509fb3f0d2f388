//! The chapter that a client is writing, which decides what is withheld from it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use inkline_library::Book;

/// For each book, the chapter of the last brief that one client asked for.
#[derive(Clone, Default)]
pub struct ChaptersInHand(Arc<Mutex<HashMap<String, u32>>>);

impl ChaptersInHand {
    fn by_book(&self) -> MutexGuard<'_, HashMap<String, u32>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take_up(&self, book: &Book, number: u32) {
        self.by_book().insert(book.name.clone(), number);
    }

    pub(super) fn of(&self, book: &Book) -> Option<u32> {
        self.by_book().get(&book.name).copied()
    }
}
