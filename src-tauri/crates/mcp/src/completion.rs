//! Names that a client offers while its user fills in a prompt.

use std::path::Path;

use inkline_library::open;
use inkline_library::{Actor, Home, Library, Result};
use rmcp::model::{CompleteRequestParams, CompletionInfo};

/// A library that cannot be read has nothing to offer, and the prompt's tools will say why.
pub fn complete(home: Home, root: Option<&Path>, request: &CompleteRequestParams) -> CompletionInfo {
    let library = Library::locate(root, home, Actor::Model);
    let typed = request.argument.value.trim().to_lowercase();
    let mut names = candidates(&library, request).unwrap_or_default();
    names.retain(|name| name.to_lowercase().contains(&typed));
    let total = names.len();
    names.truncate(CompletionInfo::MAX_VALUES);
    let has_more = total > names.len();
    CompletionInfo::with_pagination(names, Some(total as u32), has_more).unwrap_or_default()
}

fn candidates(library: &Library, request: &CompleteRequestParams) -> Result<Vec<String>> {
    let books = library.book_names()?;
    let chosen = request.context.as_ref().and_then(|context| context.arguments.as_ref()?.get("book"));
    // Older clients do not say which book has been chosen.
    let only = books.first().filter(|_| books.len() == 1);
    Ok(match (request.argument.name.as_str(), chosen.or(only)) {
        ("book", _) => books,
        ("chapter", Some(book)) => {
            let book = open::book(library, book)?;
            book.chapters().iter().map(|chapter| chapter.name().to_owned()).collect()
        }
        _ => Vec::new(),
    })
}
