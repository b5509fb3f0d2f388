//! Deleting a book: its own files, and no other book's, go to the trash.

use std::fs;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use crate::store::trash::{self, size_of};
use crate::store::{cache, layout, marks};
use crate::story::planning;
use crate::{Actor, Book, Result, fail};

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

#[derive(Serialize, JsonSchema)]
pub struct Target {
    pub key: String,
    pub label: &'static str,
    pub files: u64,
    pub bytes: u64,
    #[serde(skip)]
    paths: Vec<PathBuf>,
}

/// All that the book has, or of that only `keys`.
pub fn targets(book: &Book, keys: Option<&[String]>) -> Result<Vec<Target>> {
    let mut all = vec![
        (
            "chapters".to_owned(),
            "章节及其历史版本",
            vec![book.folder.clone(), book.path(layout::own_folder)?],
        ),
        ("creation".to_owned(), "创作资料", vec![planning::folder(book)?]),
        ("legacy".to_owned(), "旧版伏笔", vec![book.path(layout::legacy_threads)?]),
        ("profile".to_owned(), "创作要求", Vec::new()),
    ];
    let others = book.library.book_names()?;
    for (folder, label) in RECORDS {
        let entries =
            fs::read_dir(book.library.path(layout::shared_folder(folder))?).into_iter().flatten().flatten();
        let own = entries.filter(|entry| owns(book, folder, &entry.file_name().to_string_lossy(), &others));
        all.push((format!("data:{folder}"), label, own.map(|entry| entry.path()).collect()));
    }
    if keys.is_some_and(|keys| {
        keys.is_empty() || keys.iter().any(|key| !all.iter().any(|known| known.0 == *key))
    }) {
        fail!(
            Invalid,
            "要删的项目只能从这些里面选：{}。",
            all.iter().map(|known| known.0.as_str()).collect::<Vec<_>>().join("、")
        );
    }
    let has_profile = !book.library.home.settings()?.get("creationProfiles")[&book.name].is_null();
    let target = |(key, label, mut paths): (String, _, Vec<PathBuf>)| {
        paths.retain(|path| path.exists());
        let (files, bytes) =
            paths.iter().map(|path| size_of(path)).fold((0, 0), |sum, size| (sum.0 + size.0, sum.1 + size.1));
        let is_wanted = keys.is_none_or(|keys| keys.contains(&key))
            && (!paths.is_empty() || key == "profile" && has_profile);
        is_wanted.then_some(Target { key, label, files, bytes, paths })
    };
    Ok(all.into_iter().filter_map(target).collect())
}

/// A name that only starts with the book's must end in a chapter key or a hash, and fit no longer title.
fn owns(book: &Book, folder: &str, file: &str, books: &[String]) -> bool {
    let stem = file.strip_suffix(".json").unwrap_or(file);
    if !["audits", "analysis", "embedding"].contains(&folder) {
        return stem == book.name;
    }
    let stem = stem.strip_prefix("fix-plan-").unwrap_or(stem);
    let suffix = |book: &str| stem.strip_prefix(book).filter(|rest| rest.is_empty() || rest.starts_with('-'));
    let is_hash = |rest: &str| rest.len() > 8 && rest.chars().all(|c| c == '-' || c.is_ascii_hexdigit());
    let is_key = |rest: &str| {
        rest.strip_prefix("-第")
            .and_then(|rest| rest.strip_suffix('章'))
            .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    suffix(&book.name).is_some_and(|rest| rest.is_empty() || is_hash(rest) || is_key(rest))
        && !books.iter().any(|other| other.len() > book.name.len() && suffix(other).is_some())
}

/// Returns the id in the trash.
pub fn delete(book: &Book, keys: Option<&[String]>) -> Result<String> {
    let (writer, targets) = (book.writer()?, targets(book, keys)?);
    let takes = |key: &str| targets.iter().any(|target| target.key == key);
    if targets.is_empty() {
        fail!(NotFound, "书库里没有《{}》的任何文件，没有删除什么。请检查书名。", book.name);
    }
    if book.library.actor == Actor::Model && takes("chapters") && !marks::load(book)?.locked.is_empty() {
        fail!(Forbidden, "《{}》里有作者锁定的章节，模型不能删除这本书。请作者在墨线里操作。", book.name);
    }
    let inside =
        |path: &Path| path.strip_prefix(&book.library.root).unwrap_or(path).components().collect::<PathBuf>();
    let paths: Vec<_> = targets
        .iter()
        .flat_map(|target| target.paths.iter().map(|path| (&target.key, path, inside(path))))
        .collect();
    let moves: Vec<(&str, &Path, &Path)> =
        paths.iter().map(|(key, path, inner)| (key.as_str(), path.as_path(), inner.as_path())).collect();
    let profile = takes("profile").then(|| book.library.home.settings()).transpose()?;
    let profile = profile.map(|settings| settings.get("creationProfiles")[&book.name].clone());
    let id = trash::put(&book.library, &writer, &book.name, &moves, profile)?;
    if takes("profile") {
        book.library.home.update(|settings| {
            settings.table("creationProfiles").shift_remove(&book.name);
            Ok(())
        })?;
    }
    fs::remove_file(cache::path(book)?).ok();
    Ok(id)
}
