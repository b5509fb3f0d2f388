//! Every file that belongs to a book, wherever in the library it is kept.

use std::fs;
use std::path::{Path, PathBuf};

use inkline_prose::chapter_name;

use super::{folder, layout};
use crate::{Book, Result};

pub const CHAPTERS: &str = "chapters";
const FIX_PLAN_PREFIX: &str = "fix-plan-";

/// Folders of records, named `<book>.json` or, in caches, `<book>-….json`.
const RECORDS: [(&str, &str); 10] = [
    ("plots", "伏笔"),
    ("settings", "设定表"),
    ("summaries", "摘要"),
    ("lexicon", "词表"),
    ("baseline", "基线范围"),
    ("style-reports", "文风判断"),
    ("audits", "修改清单"),
    ("drafts", "草稿"),
    ("analysis", "旧版分析缓存"),
    ("embedding", "旧版索引"),
];

pub struct Belonging {
    pub key: String,
    pub label: &'static str,
    /// Those that exist.
    pub paths: Vec<PathBuf>,
}

/// One of each kind, also where the book has no file of it.
pub fn of(book: &Book) -> Result<Vec<Belonging>> {
    // The folder of a book that is opened where it lies has the author's other files too.
    let manuscript = match book.place {
        Some(_) => folder::list(book)?.iter().map(|file| book.folder.join(file)).collect(),
        None => Vec::from_iter(book.exists().then(|| book.folder.clone())),
    };
    let mut all = records(book)?;
    all[0].paths.splice(..0, manuscript);
    Ok(all)
}

/// The same without the manuscript: all that is named for the book, but its folder.
pub fn records(book: &Book) -> Result<Vec<Belonging>> {
    let belonging = |key: &str, label, mut paths: Vec<PathBuf>| {
        paths.retain(|path| path.exists());
        Belonging { key: key.to_owned(), label, paths }
    };
    let mut all = vec![
        belonging(CHAPTERS, "章节及其历史版本", vec![book.path(layout::own_folder)?]),
        belonging(
            "creation",
            "创作资料",
            vec![book.path(layout::planning_folder)?, book.path(layout::planning_folder_aside)?],
        ),
        belonging("legacy", "旧版伏笔", vec![book.path(layout::legacy_threads)?]),
    ];
    let books = book.library.book_names()?;
    for (folder, label) in RECORDS {
        let entries = fs::read_dir(book.library.path(layout::shared_folder(folder))?);
        let entries = entries.into_iter().flatten().flatten();
        let own =
            entries.filter(|entry| owns(&book.name, folder, &entry.file_name().to_string_lossy(), &books));
        all.push(belonging(&format!("data:{folder}"), label, own.map(|entry| entry.path()).collect()));
    }
    Ok(all)
}

pub fn fix_plans(book: &Book) -> Vec<PathBuf> {
    let of_kind = records(book).unwrap_or_default().into_iter().find(|kind| kind.key == "data:audits");
    of_kind.map(|kind| kind.paths).unwrap_or_default()
}

/// A name that only starts with the book's must end in a chapter key or a hash, and fit no longer title.
fn owns(book: &str, folder: &str, file: &str, books: &[String]) -> bool {
    let stem = file.strip_suffix(".json").unwrap_or(file);
    if !["audits", "analysis", "embedding"].contains(&folder) {
        return stem == book;
    }
    let stem = stem.strip_prefix(FIX_PLAN_PREFIX).unwrap_or(stem);
    let suffix = |book: &str| stem.strip_prefix(book).filter(|rest| rest.is_empty() || rest.starts_with('-'));
    let is_hash = |rest: &str| rest.len() > 8 && rest.chars().all(|c| c == '-' || c.is_ascii_hexdigit());
    let is_key = |rest: &str| rest.strip_prefix('-').and_then(chapter_name::number_of_key).is_some();
    suffix(book).is_some_and(|rest| rest.is_empty() || is_hash(rest) || is_key(rest))
        && !books.iter().any(|other| other.len() > book.len() && suffix(other).is_some())
}

/// Where one of the belongings of the book `old` goes when that is called `new`.
pub fn renamed(path: &Path, old: &str, new: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let prefix = if name.starts_with(&format!("{FIX_PLAN_PREFIX}{old}")) { FIX_PLAN_PREFIX } else { "" };
    match name[prefix.len()..].strip_prefix(old) {
        Some(rest) => path.with_file_name(format!("{prefix}{new}{rest}")),
        None => path.to_owned(),
    }
}
