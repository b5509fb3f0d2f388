//! Reads the manuscripts in a folder, and names each file that it cannot.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use inkline_prose::text;
use inkline_prose::text::chapter_name;
use inkline_prose::text::document::Document;
use inkline_prose::text::markup;
use walkdir::WalkDir;

use super::grouping::{FileRow, Manuscript, Origin, book_in_head, book_in_name, is_extra};
use super::{docx, source};
use crate::book::chapter_file::{ChapterFile, CopyName, Sureness, is_hidden};
use crate::book::tree;
use crate::{Library, Result, disk, fail, limits};

const LOSSES_NAMED: usize = 5;

/// `only` are paths from `src`; empty means all.
pub fn gather(
    library: &Library,
    src: &Path,
    only: &[String],
    top_level_only: bool,
    skipped: &mut Vec<String>,
) -> Result<Vec<Manuscript>> {
    let mut wanted: HashSet<PathBuf> = only.iter().map(|file| src.join(file.replace('\\', "/"))).collect();
    let walk = WalkDir::new(src)
        .min_depth(1)
        .max_depth(if top_level_only { 1 } else { usize::MAX })
        .sort_by_file_name();
    let (mut found, mut losses, mut bytes) = (Vec::new(), Vec::new(), 0);
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy())) {
        let Ok(entry) = entry.inspect_err(|error| {
            skipped.push(format!("{}：打不开，请检查权限。", error.path().unwrap_or(src).display()))
        }) else {
            continue;
        };
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy());
        let relative = tree::relative(path, src);
        if entry.file_type().is_dir() || !only.is_empty() && !wanted.remove(path) {
            continue;
        } else if entry.path_is_symlink() {
            skipped.push(format!("{relative}：是一个链接，请换成真正的文件。"));
        } else if is_conflict_copy(path, &name) {
            skipped.push(format!("{relative}：是同步软件留下的冲突副本，请先和原稿对比，只留一份。"));
        } else if docx::is_docx(path) || ChapterFile::is_named_like_one(&name) {
            match read(path, relative) {
                Ok((manuscript, loss)) => {
                    losses.extend(loss.map(|loss| format!("{}：{loss}", manuscript.row.file)));
                    bytes += manuscript.bytes.len() as u64;
                    found.push(manuscript);
                }
                Err(error) => skipped.push(error.message),
            }
        } else if [".doc", ".wps", ".rtf", ".odt", ".epub"].iter().any(|extension| name.ends_with(extension))
        {
            skipped.push(format!("{relative}：请先另存为 .docx 或 .txt。"));
        }
        if found.len() > limits::BOOK_CHAPTERS || bytes > 3 * limits::SOURCE_BYTES {
            fail!(
                TooLarge,
                "{} 里的稿子超过了一次 {} 个文件或 300 MB 的上限，请分批导入。",
                src.display(),
                limits::BOOK_CHAPTERS
            );
        }
    }
    skipped.extend(wanted.iter().map(|path| format!("{}：文件夹里没有这个文件。", path.display())));
    if losses.len() > LOSSES_NAMED {
        let others = losses.drain(LOSSES_NAMED..).count();
        losses.push(format!("另有 {others} 个文件也有没能导入的内容。"));
    }
    if !losses.is_empty() {
        library.warn(losses.join("\n"));
    }
    Ok(found)
}

fn is_conflict_copy(path: &Path, name: &str) -> bool {
    let copy = CopyName::of(name);
    copy.is_some_and(|copy| {
        copy.sureness == Sureness::Declared && path.with_file_name(copy.original).is_file()
    })
}

/// Also says what the file has that the manuscript has not.
fn read(path: &Path, file: String) -> Result<(Manuscript, Option<String>)> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let (name, bytes, dropped) = if docx::is_docx(path) {
        let shown = docx::read(&disk::text::read_bytes(path, limits::SOURCE_BYTES)?, path)?;
        (format!("{stem}.md"), markup::escaped(&shown.text).into_bytes(), shown.dropped)
    } else {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        (name, disk::text::read_bytes(path, limits::CHAPTER_BYTES)?, None)
    };
    let disk::text::Decoded { text, lossy, .. } = disk::text::decode(&bytes, Path::new(&file))?;
    let loss = dropped.or_else(|| lossy.then(|| source::describe_damage(&text)));
    limits::check_text(&format!("{file} "), &text)?;
    if text::trim(&text).is_empty() {
        fail!(Invalid, "{file}：是空的。");
    }
    let (document, by_name) = (Document::parse(&text), chapter_name::parse(&stem));
    let by_heading = document.heading.filter(|_| chapter_name::interlude(&stem).is_none());
    let by_heading = by_heading.filter(|heading| heading.starts_with('第')).map(chapter_name::parse);
    let chapter =
        by_name.number.or(by_heading.and_then(|heading| heading.number).filter(|_| !is_extra(&stem)));
    let title = by_name.title.strip_prefix(&by_name.prefix).unwrap_or(&by_name.title).trim().to_owned();
    let book = book_in_name(&by_name.prefix).map(|book| (book, Origin::File));
    let book = book.or_else(|| Some((book_in_head(&text, &title)?, Origin::Content)));
    let row = FileRow { file, chapter, title, chars: document.chars, placement: None };
    let heading = document.heading.unwrap_or_default().to_owned();
    Ok((
        Manuscript { heading, index: None, path: path.to_owned(), row, name, bytes, book, found: None, text },
        loss,
    ))
}
