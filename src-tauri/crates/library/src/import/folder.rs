//! Sorting a folder of manuscripts into books. A file of one chapter is copied byte for byte.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use inkline_prose::project::{self, Survey, Why};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::admission;
use super::arrival::Delivery;
use super::formats::FileKind;
use super::gathering::{base_of, gather};
use super::grouping::{
    FileRow, Manuscript, Origin, classify, count_by_headings, may_be_same, number_through,
};
use super::placement::{self, Consent, Fate, Progress};
use crate::book::trash;
use crate::disk::path::resolve;
use crate::open;
use crate::{Library, Remedy, Result, fail};

const UNCLASSIFIED: &str = "未分类";

#[derive(Default)]
pub struct Request<'a> {
    pub src: PathBuf,
    pub apply: bool,
    pub book: Option<&'a str>,
    /// Relative to `src`; empty means all.
    pub files: Vec<String>,
    /// Files to leave out, and files to take whatever they look like.
    pub unticked: Vec<String>,
    pub ticked: Vec<String>,
    pub consent: Consent,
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
    /// Manuscripts that are no chapters, and files that cannot be read.
    pub left: Vec<LeftOut>,
    pub skipped: Vec<String>,
    pub trash_id: Option<String>,
}

#[derive(Serialize, TS)]
pub struct LeftOut {
    pub file: String,
    pub why: &'static str,
}

pub fn import(library: &Library, request: &Request, progress: Progress) -> Result<Sorted> {
    let (src, mut sorted) = (resolve(&request.src), Sorted::default());
    let is_packed = matches!(FileKind::of(&src), Some(FileKind::Zip | FileKind::Epub | FileKind::Unread(_)));
    let is_source = src.is_dir() || src.is_file() && is_packed;
    if !is_source {
        fail!(NotFound => Remedy::SplitNovel,
            "{} 不是文件夹，也不是 ZIP。请检查路径。",
            src.display()
        );
    }
    if src != library.root {
        library.overlook(&src);
    }
    let gathered = gather(library, &src, &request.files, request.top_level_only, &mut sorted.skipped)?;
    let mut held: BTreeMap<PathBuf, usize> = BTreeMap::new();
    let are_whole = request.files.iter().all(|file| base_of(&src).join(file).exists());
    for manuscript in &gathered {
        // It may hold files that were not read or not asked for.
        let is_archive = FileKind::of(&manuscript.path) == Some(FileKind::Zip);
        *held.entry(manuscript.path.clone()).or_insert(usize::from(is_archive || !are_whole)) += 1;
    }
    let mut manuscripts = judge(gathered, request, &mut sorted.left);
    count_by_headings(&mut manuscripts);
    let mut books: BTreeMap<String, (Origin, Vec<Manuscript>)> = BTreeMap::new();
    for manuscript in classify(manuscripts, base_of(&src), request.book) {
        let (book, origin) = manuscript.book.clone().unwrap_or((UNCLASSIFIED.into(), Origin::Unclassified));
        books.entry(book).or_insert((origin, Vec::new())).1.push(manuscript);
    }
    let (names, mut taken_in): (Vec<String>, _) = (books.keys().cloned().collect(), Vec::new());
    for (name, (from, mut manuscripts)) in books {
        let (book, arrivals) = (open::handle(library, &name)?, number_through(&mut manuscripts));
        let placements = match from {
            Origin::Unclassified => {
                sorted.skipped.extend(
                    manuscripts
                        .iter()
                        .map(|m| format!("{}：看不出章号和书名，指定书名后才会导入。", m.row.file)),
                );
                Vec::new()
            }
            _ if request.apply => {
                admission::admit(&book, &arrivals, Delivery::Files, &request.consent, progress)?
            }
            _ => placement::place(&open::look(&book)?, &arrivals, Delivery::Files)?,
        };
        for (manuscript, placement) in manuscripts.iter_mut().zip(placements) {
            let is_in_book = !placement.is_kept_out() && placement.fate != Fate::Deleted;
            if is_in_book && request.move_sources && !library.is_in_a_book(&manuscript.path) {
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
    // A file of several chapters goes only once all of it is in.
    for path in taken_in {
        held.entry(path).and_modify(|waiting| *waiting -= 1);
    }
    let taken_in =
        Vec::from_iter(held.into_iter().filter(|(_, waiting)| *waiting == 0).map(|(path, _)| path));
    if request.apply && !taken_in.is_empty() {
        sorted.trash_id =
            library.tolerate("把原稿移入回收站", trash::put_sources(library, base_of(&src), &taken_in));
    }
    Ok(sorted)
}

/// Keeps the manuscripts that are chapters, by the judgement that opens a project where it lies.
fn judge(
    mut manuscripts: Vec<Manuscript>,
    request: &Request,
    left_out: &mut Vec<LeftOut>,
) -> Vec<Manuscript> {
    let texts: BTreeMap<String, String> = manuscripts
        .iter_mut()
        .map(|manuscript| (manuscript.row.file.clone(), std::mem::take(&mut manuscript.text)))
        .collect();
    let paths = Vec::from_iter(texts.keys().map(String::as_str));
    let Survey { books, left } = project::survey(&paths, &|file| texts.get(file).cloned());
    let (ticked, unticked): (HashSet<&String>, HashSet<&String>) =
        (request.ticked.iter().collect(), request.unticked.iter().collect());
    manuscripts.retain_mut(|Manuscript { row, found, book, .. }| {
        let is_chosen = !request.files.is_empty() || ticked.contains(&row.file);
        let why = left.get(&row.file[..]).copied().filter(|_| !is_chosen);
        if why.is_none() {
            let holders = books.iter().filter(|book| project::within(&row.file, &book.folder).is_some());
            let only = books.first().filter(|_| books.len() == 1 && ticked.contains(&row.file));
            *found = holders.max_by_key(|book| book.folder.len()).or(only).cloned();
        }
        // A loose manuscript may name its own book or its number, or be given a book.
        let names_its_book = matches!(book, Some((_, Origin::File))) && row.chapter.is_some();
        let why = why.filter(|&why| why != Why::Unnumbered && !(why == Why::Elsewhere && names_its_book));
        let why = unticked.contains(&row.file).then_some(Why::Unticked).or(why).map(Why::label);
        left_out.extend(why.map(|why| LeftOut { file: row.file.clone(), why }));
        why.is_none()
    });
    manuscripts
}
