//! Every file that belongs to a book, wherever in the library it is kept.

use std::fs;
use std::path::{Path, PathBuf};

use crate::book::index::BookIndex;
use crate::book::layout;
use crate::book::trash::CHAPTERS;
use crate::migrate::dsh;
use crate::records::kind::RecordKind;
use crate::{BookHandle, Result};

/// What can be deleted by itself.
pub struct FileGroup {
    pub key: String,
    pub label: &'static str,
    /// Those that exist.
    pub paths: Vec<PathBuf>,
    pub kinds: Vec<RecordKind>,
}

/// One of each kind, also where the book has no file of it.
pub fn groups(book: &BookHandle) -> Result<Vec<FileGroup>> {
    let group = |key: &str, label, mut paths: Vec<PathBuf>| {
        paths.retain(|path| path.exists());
        FileGroup { key: key.to_owned(), label, paths, kinds: Vec::new() }
    };
    // The folder of a book that is opened where it lies has the author's other files too.
    let mut manuscript = match book.place {
        Some(_) => {
            BookIndex::of(book)?.scan(book)?.files.iter().map(|found| book.folder.join(&found.file)).collect()
        }
        None => vec![book.folder.clone()],
    };
    let apart = [book.path(layout::records)?, book.path(layout::fix_plans)?];
    let own = fs::read_dir(book.path(layout::own_folder)?).into_iter().flatten().flatten();
    manuscript.extend(own.map(|entry| entry.path()).filter(|path| !apart.contains(path)));
    let planning = vec![book.path(layout::planning_folder)?, book.path(layout::planning_folder_aside)?];
    let mut groups = vec![
        group(CHAPTERS, "章节及其历史版本", manuscript),
        group("creation", "创作资料", planning),
        group("legacy", "旧版伏笔", vec![book.path(dsh::early_threads)?]),
        group("data:baseline", "基线范围", vec![book.path(layout::baseline)?]),
    ];
    let books = book.library.book_names()?;
    for folder in &dsh::FOLDERS {
        let kinds: Vec<RecordKind> = folder.kinds.iter().map(|(kind, _)| *kind).collect();
        let mut paths = folder.files_of(book, &books)?;
        for kind in &kinds {
            paths.push(book.library.path(layout::record(&book.name, kind.name()))?);
        }
        if folder.holds_fix_plans() {
            paths.push(book.path(layout::fix_plans)?);
        }
        groups.push(FileGroup { kinds, ..group(&format!("data:{}", folder.name), folder.label, paths) });
    }
    Ok(groups)
}

/// All that is named for the book, but its manuscript.
pub fn named_for(book: &BookHandle) -> Result<Vec<PathBuf>> {
    let places = [
        layout::own_folder,
        layout::planning_folder,
        layout::planning_folder_aside,
        layout::baseline,
        dsh::early_threads,
    ];
    let mut paths: Vec<PathBuf> = places.into_iter().map(|place| book.path(place)).collect::<Result<_>>()?;
    paths.retain(|path| path.exists());
    let books = book.library.book_names()?;
    for folder in &dsh::FOLDERS {
        paths.extend(folder.files_of(book, &books)?);
    }
    Ok(paths)
}

/// Where one of the files of the book `old` goes when that is called `new`.
pub fn renamed(path: &Path, root: &Path, old: &str, new: &str) -> PathBuf {
    if let Ok(inner) = path.strip_prefix(root.join(layout::own_folder(old))) {
        return root.join(layout::own_folder(new)).join(inner).components().collect();
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let prefix = dsh::prefix_of(&name, old);
    match name[prefix.len()..].strip_prefix(old) {
        Some(rest) => path.with_file_name(format!("{prefix}{new}{rest}")),
        None => path.to_owned(),
    }
}
