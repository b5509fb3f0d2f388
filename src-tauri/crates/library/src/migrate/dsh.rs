//! dsh-novel-writer's record files, which formats 1 and 2 shared. Each is read once, and left as it is.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use inkline_prose::text::chapter_name;
use serde_json::Value;

use super::version_2;
use crate::book::index::BookIndex;
use crate::book::stored::RowSource;
use crate::book::toc::{Chapter, Toc};
use crate::book::{layout, summary_print};
use crate::disk::batch::Batch;
use crate::disk::hash::Hash;
use crate::disk::json::{self, Object};
use crate::log::index::Seen;
use crate::records::kind::RecordKind;
use crate::records::row_file::RowFile;
use crate::{BookHandle, Code, Result, fail};

const FIX_PLANS: &str = "audits";
const FIX_PLAN_PREFIX: &str = "fix-plan-";
const PROFILE: &str = "creationProfile";

/// One of its folders, which holds a file or more for each book.
pub struct Folder {
    pub name: &'static str,
    pub label: &'static str,
    /// Each kind that its file holds, with the array that has the rows.
    pub kinds: &'static [(RecordKind, &'static str)],
    /// What format version 2 called its last good copy.
    pub good_copy: &'static str,
}

const fn folder(
    name: &'static str,
    label: &'static str,
    kinds: &'static [(RecordKind, &'static str)],
    good_copy: &'static str,
) -> Folder {
    Folder { name, label, kinds, good_copy }
}

const CARDS: &[(RecordKind, &str)] = &[
    (RecordKind::Characters, "characters"),
    (RecordKind::Locations, "locations"),
    (RecordKind::Items, "items"),
    (RecordKind::Timeline, "timeline"),
    (RecordKind::Worldview, "worldview"),
];

pub const FOLDERS: [Folder; 9] = [
    folder("plots", "伏笔", &[(RecordKind::Threads, "entries")], "threads"),
    folder("settings", "设定表", CARDS, "characters"),
    folder("summaries", "摘要", &[(RecordKind::Summaries, "summaries")], "summaries"),
    folder("lexicon", "词表", &[(RecordKind::Terms, "entries")], "terms"),
    folder("style-reports", "文风判断", &[(RecordKind::Judgment, "")], "judgment"),
    folder(FIX_PLANS, "修改清单", &[], ""),
    folder("drafts", "草稿", &[], ""),
    folder("analysis", "旧版分析缓存", &[], ""),
    folder("embedding", "旧版索引", &[], ""),
];

/// What a summary that is stored in an old format keeps of its chapter's text.
pub(super) type PrintOf<'p> = &'p dyn Fn(&Chapter, &Object) -> Option<String>;

/// Takes in each file whose kinds the book has no records of yet.
pub fn take_in(book: &mut BookHandle) {
    let due: Vec<&Folder> = FOLDERS.iter().filter(|folder| folder.is_due(book)).collect();
    if due.is_empty() {
        return;
    }
    let outcome = store(book, &due);
    for folder in due {
        let error = match (folder.read(book), &outcome) {
            (Ok(_), Ok(())) => continue,
            (Ok(files), Err(error)) => {
                book.unread
                    .extend(files.into_iter().map(|(kind, file)| (kind, Arc::new(file), error.clone())));
                continue;
            }
            (Err(error), _) => error,
        };
        book.unread.extend(folder.kinds.iter().map(|(kind, _)| (*kind, Arc::default(), error.clone())));
    }
}

fn store(book: &BookHandle, due: &[&Folder]) -> Result<()> {
    book.unmigrated.clone().map_or(Ok(()), Err)?;
    if due.iter().all(|folder| folder.read(book).is_err()) {
        return Ok(());
    }
    let seen = BookIndex::of(book)?.look(book)?;
    let writer = book.writer()?;
    let mut batch = Batch::default();
    add_to(book, &seen.toc, &|chapter, _| seen.print(chapter).map(summary_print::spell), &mut batch)?;
    batch.commit(&writer)
}

/// Adds the files that are due and can be read. They name chapters as `toc` does.
pub(super) fn add_to(book: &BookHandle, toc: &Toc, print_of: PrintOf, batch: &mut Batch) -> Result<()> {
    for folder in FOLDERS.iter().filter(|folder| folder.is_due(book)) {
        for (kind, mut file) in folder.read(book).unwrap_or_default() {
            take_profile(book, &mut file.fields)?;
            for row in &mut file.rows {
                toc.tie_row(kind, row);
                let chapter = row
                    .get("chapter")
                    .filter(|_| kind == RecordKind::Summaries)
                    .and_then(|tied| toc.chapter_named(tied));
                if let Some(print) = chapter.and_then(|chapter| print_of(chapter, row)) {
                    row.insert(summary_print::FIELD.into(), print.into());
                }
            }
            batch.write(
                book.library.path(layout::record(&book.name, kind.name()))?,
                file.to_bytes(Some(Seen::new())),
            )?;
        }
    }
    if !book.path(layout::fix_plans)?.exists() {
        copy_fix_plans(book, toc, batch)?;
    }
    Ok(())
}

/// From release 8 on, a book's 创作要求 is in its file of cards.
fn take_profile(book: &BookHandle, fields: &mut Object) -> Result<()> {
    let Some(profile) =
        fields.get(PROFILE).filter(|profile| profile.as_object().is_some_and(|parts| !parts.is_empty()))
    else {
        return Ok(());
    };
    let adopt = |settings: &mut crate::Settings| {
        settings.table("creationProfiles").entry(&book.name).or_insert_with(|| profile.clone());
        Ok(())
    };
    book.library.home.update(adopt).map(drop)
}

/// A chapter that is not known by a number has its plan under the hash of its file name.
fn copy_fix_plans(book: &BookHandle, toc: &Toc, batch: &mut Batch) -> Result<()> {
    let folder = book.library.root.join(layout::shared_folder(FIX_PLANS));
    for chapter in toc.chapters.iter().filter(|_| folder.is_dir()) {
        let name = match chapter_name::number_of_key(chapter.key()) {
            Some(_) => chapter.key().to_owned(),
            None => format!("{:08x}", Hash::of(chapter.file()).0 as u32),
        };
        let path = book.library.path(folder.join(format!("{FIX_PLAN_PREFIX}{}-{name}.json", book.name)))?;
        if let Ok(Some(plan)) = json::read::<Object>(&path) {
            batch.write(
                book.path(layout::fix_plans)?.join(format!("{}.json", chapter.id())),
                json::to_bytes(&plan),
            )?;
        }
    }
    Ok(())
}

impl Folder {
    /// The file that has the book's records.
    pub fn path(&self, book: &BookHandle) -> PathBuf {
        let path =
            book.library.root.join(layout::shared_folder(self.name)).join(format!("{}.json", book.name));
        if self.name == "plots" && !path.exists() {
            book.library.root.join(early_threads(&book.name))
        } else {
            path
        }
    }

    fn is_due(&self, book: &BookHandle) -> bool {
        let has_file = |(kind, _): &(RecordKind, &str)| {
            book.library.root.join(RowSource::from(*kind).place(&book.name)).exists()
        };
        let is_logged = || {
            let index = BookIndex::of(book).ok()?;
            let log = index.log().ok()?;
            Some(self.kinds.iter().any(|(kind, _)| log.index.step_count(kind.name()) > 0))
        };
        let has_log = || book.library.root.join(layout::changes(&book.name)).exists();
        let is_taken_in = || self.kinds.iter().any(has_file) || has_log() && is_logged() != Some(false);
        !self.kinds.is_empty() && self.path(book).exists() && !is_taken_in()
    }

    fn read(&self, book: &BookHandle) -> Result<Vec<(RecordKind, RowFile)>> {
        let read = self.read_at(&book.library.path(self.path(book))?);
        let good_copy = book.library.root.join(version_2::good_copy(&book.name, self.good_copy));
        match read {
            Err(error) if error.code == Code::Damaged && good_copy.exists() => {
                book.library.warn(format!("{}改用了它上一份完好的副本：{error}", self.label));
                self.read_at(&good_copy).or(Err(error))
            }
            read => read,
        }
    }

    /// The file's other keys go with its first kind.
    fn read_at(&self, path: &Path) -> Result<Vec<(RecordKind, RowFile)>> {
        let mut stored: Object = json::read(path)?.unwrap_or_default();
        let mut files = Vec::new();
        for &(kind, array) in self.kinds {
            let mut file = RowFile::default();
            match stored.shift_remove(array) {
                Some(Value::Array(rows)) => {
                    file.rows = rows.into_iter().filter_map(|row| row_of(kind, row)).collect()
                }
                Some(_) => {
                    fail!(Damaged, "{} 里的 {array} 应该是数组。文件原样保留，请改正后重试。", path.display())
                }
                None => {}
            }
            files.push((kind, file));
        }
        stored.retain(|field, _| !["book", "version", "seen", "rows"].contains(&field.as_str()));
        files[0].1.fields = stored;
        Ok(files)
    }

    /// All that it holds for the book. `books` are the library's.
    pub fn files_of(&self, book: &BookHandle, books: &[String]) -> Result<Vec<PathBuf>> {
        let entries = fs::read_dir(book.library.path(layout::shared_folder(self.name))?)
            .into_iter()
            .flatten()
            .flatten();
        let own = entries.filter(|entry| self.is_of(&book.name, &entry.file_name().to_string_lossy(), books));
        Ok(own.map(|entry| entry.path()).collect())
    }

    /// A name that only starts with the book's must end in a chapter key or a hash, and fit no longer title.
    fn is_of(&self, book: &str, file: &str, books: &[String]) -> bool {
        let stem = file.strip_suffix(".json").unwrap_or(file);
        if ![FIX_PLANS, "analysis", "embedding"].contains(&self.name) {
            return stem == book;
        }
        let stem = stem.strip_prefix(FIX_PLAN_PREFIX).unwrap_or(stem);
        let suffix =
            |book: &str| stem.strip_prefix(book).filter(|rest| rest.is_empty() || rest.starts_with('-'));
        let is_hash = |rest: &str| rest.len() > 8 && rest.chars().all(|c| c == '-' || c.is_ascii_hexdigit());
        let is_key = |rest: &str| rest.strip_prefix('-').and_then(chapter_name::number_of_key).is_some();
        suffix(book).is_some_and(|rest| rest.is_empty() || is_hash(rest) || is_key(rest))
            && !books.iter().any(|other| other.len() > book.len() && suffix(other).is_some())
    }

    pub fn holds_fix_plans(&self) -> bool {
        self.name == FIX_PLANS
    }
}

/// Where threads were kept before they had a folder.
pub fn early_threads(book: &str) -> PathBuf {
    layout::shared_folder(&format!("{book}.json"))
}

/// What stands before the book's name in the name of one of these files.
pub fn prefix_of(file: &str, book: &str) -> &'static str {
    if file.starts_with(&format!("{FIX_PLAN_PREFIX}{book}")) { FIX_PLAN_PREFIX } else { "" }
}

/// A word list written by hand may have a bare word, or call it `word` or `name`.
fn row_of(kind: RecordKind, row: Value) -> Option<Object> {
    match row {
        Value::String(term) if kind == RecordKind::Terms => {
            Some(Object::from_iter([("term".to_owned(), term.into())]))
        }
        Value::Object(mut fields) => {
            if let Some(term) =
                fields.get("word").or(fields.get("name")).cloned().filter(|_| kind == RecordKind::Terms)
            {
                fields.entry("term").or_insert(term);
            }
            Some(fields)
        }
        _ => None,
    }
}
