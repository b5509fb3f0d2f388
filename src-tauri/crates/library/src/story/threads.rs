//! 伏笔: where a thread is mentioned, and how long the reader has waited for it.

use std::collections::HashMap;

use inkline_prose::chapter_name::number_in_reference;
use inkline_prose::document::Document;
use inkline_prose::mention::Clue;
use serde_json::Value;

use super::table::{Row, Table};
use crate::book::ChapterFile;
use crate::{Book, Object, Result, fail};

pub fn is_open(thread: &Object) -> bool {
    thread.keyword("status") != "done"
}

/// The chapter it was planted in, then those it is recorded in.
pub(crate) fn recorded_chapters(thread: &Object) -> impl Iterator<Item = u32> {
    [thread.list("chapter"), thread.list("mentionedIn")]
        .concat()
        .into_iter()
        .filter_map(|chapter| number_in_reference(&chapter))
}

impl Book {
    pub(super) fn clues(&self, threads: &[Object]) -> Vec<Clue> {
        let names = self.library.tolerate("人物表", self.wording()).unwrap_or_default().names;
        let clue = |thread: &Object| {
            Clue::of(&thread.text("content"), &[names.clone(), thread.list("relatedCharacters")].concat())
        };
        threads.iter().map(clue).collect()
    }

    /// Records the chapters that mention each open thread, and returns how many threads were found.
    pub fn scan_threads(&self, only: Option<&str>) -> Result<usize> {
        let open: Vec<Object> = self.rows(Table::Threads)?.into_iter().filter(is_open).collect();
        let clues = self.clues(&open);
        let look = |chapter: &Document| clues.iter().map(|clue| clue.is_in(chapter)).collect::<Vec<bool>>();
        let chapters = match only.map(|reference| self.find(reference)).transpose()? {
            Some(chapter) => vec![(chapter.clone(), look(&Document::parse(&self.read(&chapter.file)?.text)))],
            None => self.map_chapters(look)?,
        };
        if chapters.is_empty() {
            fail!(NotFound, "《{}》还没有章节可以扫描。", self.name);
        }
        let files_with = |at: usize| {
            chapters.iter().filter(|(_, has)| has[at]).map(|(chapter, _)| chapter.file.clone()).collect()
        };
        let mut found: HashMap<String, Vec<String>> =
            open.iter().enumerate().map(|(at, thread)| (thread.text("id"), files_with(at))).collect();
        found.retain(|_, files| !files.is_empty());
        self.change_rows(Table::Threads, |rows| {
            for thread in rows.iter_mut().filter_map(Value::as_object_mut) {
                let Some(files) = found.get(&thread.text("id")) else { continue };
                let mut files = [thread.list("mentionedIn"), files.clone()].concat();
                files.sort_by_cached_key(|file| {
                    (ChapterFile::named(file).map(|chapter| chapter.order()), file.clone())
                });
                files.dedup();
                thread.extend([
                    ("lastMentioned".into(), files.last().cloned().into()),
                    ("mentionedIn".into(), files.into()),
                ]);
            }
            Ok(found.len())
        })
    }
}
