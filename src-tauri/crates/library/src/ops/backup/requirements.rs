//! 创作要求 is the author's writing but is kept in the settings, so an archive carries a copy.

use serde_json::Value;

use crate::{Object, Settings};

/// At the top of an archive.
pub const FILE: &str = "创作要求.json";
const FOR_ALL_BOOKS: &str = "creationProfile";
const BY_BOOK: &str = "creationProfiles";

pub fn of(settings: &Settings) -> Object {
    let mut requirements = Object::new();
    for key in [FOR_ALL_BOOKS, BY_BOOK] {
        if is_written(settings.get(key)) {
            requirements.insert(key.to_owned(), settings.get(key).clone());
        }
    }
    requirements
}

/// Other libraries go by the same settings, so nothing there is replaced. Returns whether all of it fitted.
pub fn put_back(archived: &Value, settings: &mut Settings) -> bool {
    let mut has_fitted = fill(&mut settings.0, FOR_ALL_BOOKS, &archived[FOR_ALL_BOOKS]);
    for (book, profile) in archived[BY_BOOK].as_object().into_iter().flatten() {
        has_fitted &= fill(settings.table(BY_BOOK), book, profile);
    }
    has_fitted
}

fn fill(table: &mut Object, key: &str, archived: &Value) -> bool {
    if !is_written(archived) {
        return true;
    }
    if !table.get(key).is_some_and(is_written) {
        table.insert(key.to_owned(), archived.clone());
    }
    table[key] == *archived
}

fn is_written(profile: &Value) -> bool {
    profile.as_object().is_some_and(|fields| !fields.is_empty())
}
