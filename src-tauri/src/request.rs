//! One command from the panel, with the library that it opens.

use std::ops::Deref;
use std::sync::OnceLock;

use inkline_library::open;
use inkline_library::ops::{backup, choose_library, clipboard, editing};
use inkline_library::{Actor, Book, BookHandle, Library, Result, Warned};
use tauri::Emitter;

use crate::panel::Panel;

pub struct Request<'p> {
    panel: &'p Panel,
    library: OnceLock<Result<Library>>,
    /// The name of the book that it is about.
    opened: OnceLock<String>,
}

impl<'p> Request<'p> {
    pub fn new(panel: &'p Panel) -> Request<'p> {
        Request { panel, library: OnceLock::new(), opened: OnceLock::new() }
    }

    pub fn library(&self) -> Result<&Library> {
        self.library.get_or_init(|| choose_library::current(&self.home)).as_ref().map_err(Clone::clone)
    }

    /// 诊断 has to work where nothing else does.
    pub fn library_to_diagnose(&self) -> Library {
        self.library().cloned().unwrap_or_else(|_| Library::locate(None, self.home.clone(), Actor::Author))
    }

    /// For a write, which looks at the book once it has the lock.
    pub fn handle(&self, name: &str) -> Result<BookHandle> {
        self.opened.get_or_init(|| name.to_owned());
        editing::book_in_view(self.library()?, name)
    }

    /// Only the first look at a change warns of it, so that warning cannot be left to a view that may be hidden.
    pub fn book(&self, name: &str) -> Result<Book> {
        let book = open::look(&self.handle(name)?)?;
        self.send(book.library.warnings(Warned::News));
        Ok(book)
    }

    /// For what goes to a chat page or comes from one.
    pub fn book_as_the_model(&self, name: &str) -> Result<Book> {
        open::look(&clipboard::as_the_model(self.handle(name)?))
    }

    pub fn lasting_warnings(&self, name: &str) -> Result<Vec<String>> {
        Ok(self.naming_the_book(self.book(name)?.library.warnings(Warned::Lasting)))
    }

    /// Sends the panel the news that the command's own result does not carry.
    pub fn finish(self) {
        let Some(Ok(library)) = self.library.get() else { return };
        self.home.keep_good_settings();
        // Not only after a change: the author may be writing in another editor.
        if self.opened.get().is_some() {
            backup::start_if_due(library);
        }
        self.send(library.warnings(Warned::News));
    }

    pub fn send(&self, warnings: Vec<String>) {
        if !warnings.is_empty() {
            self.app.emit("warned", (self.opened.get(), self.naming_the_book(warnings))).ok();
        }
    }

    fn naming_the_book(&self, warnings: Vec<String>) -> Vec<String> {
        let Some(book) = self.opened.get().map(|name| format!("《{name}》")) else { return warnings };
        let named =
            |warning: String| if warning.contains(&book) { warning } else { format!("{book}：{warning}") };
        warnings.into_iter().map(named).collect()
    }
}

impl Deref for Request<'_> {
    type Target = Panel;

    fn deref(&self) -> &Panel {
        self.panel
    }
}
