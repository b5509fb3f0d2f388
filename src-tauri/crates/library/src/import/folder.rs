//! Sorting a folder of manuscripts into books. One file is one chapter, copied byte for byte.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use inkline_prose::document::Document;
use inkline_prose::{chapter_name, text};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;
use walkdir::WalkDir;

use super::docx;
use super::grouping::{
    FileRow, Manuscript, Origin, book_in_head, book_in_name, classify, is_extra, may_be_same, number_through,
};
use super::placement::{Delivery, Fate, Progress};
use crate::disk::path::resolve;
use crate::import::placement;
use crate::store::chapter_file::{ChapterFile, CopyName, Sureness, is_hidden};
use crate::store::trash;
use crate::sync::open;
use crate::{Library, Remedy, Result, disk, fail, limits};

const UNCLASSIFIED: &str = "未分类";

#[derive(Default)]
pub struct Request<'a> {
    pub src: PathBuf,
    pub apply: bool,
    pub book: Option<&'a str>,
    /// Relative to `src`; empty means all.
    pub files: Vec<String>,
    pub top_level_only: bool,
    /// Sends each source to the trash once its book has it.
    pub move_sources: bool,
}

#[derive(Serialize, JsonSchema, TS)]
#[ts(rename = "ImportGroup")]
pub struct Group {
    pub book: String,
    pub from: Origin,
    /// Other groups that may be the same book. They are never merged unasked.
    pub maybe: Vec<String>,
    pub files: Vec<FileRow>,
}

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "FolderPreview")]
pub struct Sorted {
    pub groups: Vec<Group>,
    pub skipped: Vec<String>,
    pub trash_id: Option<String>,
}

pub fn import(library: &Library, request: &Request, progress: Progress) -> Result<Sorted> {
    let (src, mut sorted) = (resolve(&request.src), Sorted::default());
    if !src.is_dir() {
        fail!(NotFound => Remedy::SplitNovel,
            "{} 不是一个文件夹。请检查路径。",
            src.display()
        );
    }
    let mut books: BTreeMap<String, (Origin, Vec<Manuscript>)> = BTreeMap::new();
    for manuscript in classify(gather(&src, request, &mut sorted.skipped)?, &src, request.book) {
        let (book, origin) = manuscript.book.clone().unwrap_or((UNCLASSIFIED.into(), Origin::Unclassified));
        books.entry(book).or_insert((origin, Vec::new())).1.push(manuscript);
    }
    let (names, mut taken_in): (Vec<String>, _) = (books.keys().cloned().collect(), Vec::new());
    for (name, (from, mut manuscripts)) in books {
        let (book, arrivals) = (open::book_named(library, &name)?, number_through(&mut manuscripts));
        let contents: Vec<&[u8]> = manuscripts.iter().map(|manuscript| &manuscript.bytes[..]).collect();
        let placements = match from {
            Origin::Unclassified => {
                sorted.skipped.extend(
                    manuscripts
                        .iter()
                        .map(|m| format!("{}：看不出章号和书名，指定书名后才会导入。", m.row.file)),
                );
                Vec::new()
            }
            _ if request.apply => placement::admit(&book, &arrivals, &contents, Delivery::Files, progress)?,
            _ => placement::place(&book, &arrivals, Delivery::Files)?,
        };
        for (manuscript, placement) in manuscripts.iter_mut().zip(placements) {
            if placement.fate != Fate::Conflict && !library.is_in_a_book(&manuscript.path) {
                taken_in.push(manuscript.path.clone());
            }
            manuscript.row.placement = Some(placement);
        }
        let maybe = names
            .iter()
            .filter(|other| **other != name && may_be_same(&name, other))
            .take(5)
            .cloned()
            .collect();
        sorted.groups.push(Group {
            book: book.name,
            from,
            maybe,
            files: manuscripts.into_iter().map(|m| m.row).collect(),
        });
    }
    if request.apply && request.move_sources && !taken_in.is_empty() {
        sorted.trash_id = library.tolerate("把原稿移入回收站", trash::put_sources(library, &src, &taken_in));
    }
    Ok(sorted)
}

fn gather(src: &Path, request: &Request, skipped: &mut Vec<String>) -> Result<Vec<Manuscript>> {
    let mut wanted: HashSet<PathBuf> =
        request.files.iter().map(|file| src.join(file.replace('\\', "/"))).collect();
    let walk = WalkDir::new(src)
        .min_depth(1)
        .max_depth(if request.top_level_only { 1 } else { 8 })
        .sort_by_file_name();
    let (mut found, mut bytes) = (Vec::new(), 0);
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy())) {
        let Ok(entry) = entry.inspect_err(|error| {
            skipped.push(format!("{}：打不开，请检查权限。", error.path().unwrap_or(src).display()))
        }) else {
            continue;
        };
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy());
        let relative = path.strip_prefix(src).unwrap_or(path).to_string_lossy().replace('\\', "/");
        if entry.file_type().is_dir() || !request.files.is_empty() && !wanted.remove(path) {
            continue;
        } else if entry.path_is_symlink() {
            skipped.push(format!("{relative}：是一个链接，请换成真正的文件。"));
        } else if is_conflict_copy(path, &name) {
            skipped.push(format!("{relative}：是同步软件留下的冲突副本，请先和原稿对比，只留一份。"));
        } else if docx::is_docx(path) || ChapterFile::is_named_like_one(&name) {
            match read(path, relative) {
                Ok(manuscript) => {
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
    Ok(found)
}

fn is_conflict_copy(path: &Path, name: &str) -> bool {
    let copy = CopyName::of(name);
    copy.is_some_and(|copy| {
        copy.sureness == Sureness::Declared && path.with_file_name(copy.original).is_file()
    })
}

fn read(path: &Path, file: String) -> Result<Manuscript> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let (name, bytes) = match docx::is_docx(path) {
        true => (
            format!("{stem}.md"),
            docx::text(&disk::text::read_bytes(path, limits::SOURCE_BYTES)?, path)?.into_bytes(),
        ),
        false => (
            path.file_name().unwrap_or_default().to_string_lossy().into(),
            disk::text::read_bytes(path, limits::CHAPTER_BYTES)?,
        ),
    };
    let text = disk::text::decode(&bytes, Path::new(&file))?.text;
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
    let book = book.or_else(|| Some((book_in_head(&text)?, Origin::Content)));
    Ok(Manuscript {
        path: path.to_owned(),
        row: FileRow { file, chapter, title, chars: document.chars, placement: None },
        name,
        bytes,
        book,
    })
}
