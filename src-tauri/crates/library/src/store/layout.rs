//! Where everything is, from a library's root. Nothing else builds these paths.

use std::path::{Path, PathBuf};

use inkline_prose::chapter_name;
use inkline_prose::text::stable_hash;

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

pub const HISTORY_INDEX: &str = "index.json";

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

/// One of dsh-novel-writer's folders, which holds a file or more for each book.
pub fn shared_folder(name: &str) -> PathBuf {
    Path::new(DATA).join(name)
}

fn shared_record(folder: &str, book: &str) -> PathBuf {
    shared_folder(folder).join(format!("{book}.json"))
}

pub fn baseline(book: &str) -> PathBuf {
    shared_record("baseline", book)
}

pub fn threads(book: &str) -> PathBuf {
    shared_record("plots", book)
}

/// Where threads were kept before they had a folder.
pub fn legacy_threads(book: &str) -> PathBuf {
    Path::new(DATA).join(format!("{book}.json"))
}

pub fn cards(book: &str) -> PathBuf {
    shared_record("settings", book)
}

pub fn summaries(book: &str) -> PathBuf {
    shared_record("summaries", book)
}

pub fn terms(book: &str) -> PathBuf {
    shared_record("lexicon", book)
}

pub fn style_report(book: &str) -> PathBuf {
    shared_record("style-reports", book)
}

/// A chapter that is not known by a number has its plan under the hash of its file name.
pub fn fix_plan(book: &str, chapter_key: &str, file: &str) -> PathBuf {
    let name = match chapter_name::number_of_key(chapter_key) {
        Some(_) => chapter_key.to_owned(),
        None => format!("{:08x}", stable_hash(file) as u32),
    };
    shared_folder("audits").join(format!("fix-plan-{book}-{name}.json"))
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

pub fn undo_steps(book: &str) -> PathBuf {
    own_folder(book).join("undo")
}

pub fn replacement_steps(book: &str) -> PathBuf {
    own_folder(book).join("replaced")
}

pub fn good_copies(book: &str) -> PathBuf {
    own_folder(book).join("good")
}

pub fn shared_good_copies() -> PathBuf {
    inkline("good")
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

pub fn histories(book: &str) -> PathBuf {
    own_folder(book).join("history")
}

pub fn planning_copies(book: &str) -> PathBuf {
    own_folder(book).join("planning")
}

pub fn cache(book: &str) -> PathBuf {
    inkline("cache").join(format!("{book}.bin"))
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
