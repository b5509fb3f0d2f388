//! Where everything is, from a library's root. Nothing else builds these paths.

use std::path::{Path, PathBuf};

pub const NOVELS: &str = "novels";
pub const DATA: &str = ".novel-writer";
/// The folder of planning files, which sits among the books.
pub const PLANNING_FOLDER: &str = "创作资料";
/// The name under which what all books share is kept.
pub const ALL_BOOKS: &str = "_global";
/// Where the pieces of split novels go.
pub const PIECES: &str = "chapters";
pub const EXPORTS: &str = "exports";

/// The index of one novel's pieces, in their folder.
pub const JOURNAL: &str = "index.jsonl";

/// The place of something that each book has one of.
pub type BookPath = fn(&str) -> PathBuf;

pub fn book_folder(book: &str) -> PathBuf {
    Path::new(NOVELS).join(book)
}

pub fn planning_folder(book: &str) -> PathBuf {
    Path::new(NOVELS).join(PLANNING_FOLDER).join(book)
}

/// Nothing of Inkline's is put among the files of a book that is opened where it lies.
pub fn planning_folder_aside(book: &str) -> PathBuf {
    shared_folder(PLANNING_FOLDER).join(book)
}

pub fn shared_folder(name: &str) -> PathBuf {
    Path::new(DATA).join(name)
}

pub fn baseline(book: &str) -> PathBuf {
    shared_folder("baseline").join(format!("{book}.json"))
}

pub fn trash() -> PathBuf {
    shared_folder("trash")
}

fn inkline(inner: &str) -> PathBuf {
    Path::new(DATA).join("inkline").join(inner)
}

pub fn own_folders() -> PathBuf {
    inkline("books")
}

/// What only Inkline keeps for a book.
pub fn own_folder(book: &str) -> PathBuf {
    own_folders().join(book)
}

pub fn book_rules(book: &str) -> PathBuf {
    own_folder(book).join("book.json")
}

pub fn place(book: &str) -> PathBuf {
    own_folder(book).join("place.json")
}

pub fn contents(book: &str) -> PathBuf {
    own_folder(book).join("contents.json")
}

pub fn records(book: &str) -> PathBuf {
    own_folder(book).join("records")
}

pub fn record(book: &str, kind: &str) -> PathBuf {
    records(book).join(format!("{kind}.json"))
}

pub fn changes(book: &str) -> PathBuf {
    own_folder(book).join("changes")
}

pub fn versions(book: &str) -> PathBuf {
    own_folder(book).join("versions")
}

/// Holds a saved list of fixes for each chapter that has one, under the chapter's id.
pub fn fix_plans(book: &str) -> PathBuf {
    own_folder(book).join("fixes")
}

pub fn git_ignore() -> PathBuf {
    inkline(".gitignore")
}

/// Where a repair puts the file that it replaces.
pub fn damaged() -> PathBuf {
    inkline("damaged")
}

pub fn sensitive_words() -> PathBuf {
    inkline("sensitive-words.txt")
}

/// What can be made again, or is of use only while Inkline runs.
pub fn disposable() -> [PathBuf; 4] {
    [inkline("cache"), inkline("locks"), pending(), staging()]
}

/// Each device has its own, since a sync client may carry this folder too.
pub fn cache(device: &str, book: &str) -> PathBuf {
    inkline("cache").join(device).join(format!("{book}.bin"))
}

pub fn spare_log(device: &str, book: &str) -> PathBuf {
    inkline("cache").join(device).join(format!("{book}.log"))
}

/// Names that differ only in case share a lock, as their folders may.
pub fn lock(name: &str) -> PathBuf {
    inkline("locks").join(format!("{}.lock", name.to_lowercase()))
}

/// Holds a folder for each lock whose holder is in the middle of a batch.
pub fn pending() -> PathBuf {
    inkline("pending")
}

pub fn staging() -> PathBuf {
    inkline("staging")
}
