//! 伏笔: where a thread is mentioned, and how long the reader has waited for it.

use std::collections::HashMap;

use inkline_prose::document::Document;
use inkline_prose::mention::Clue;

use super::cast;
use super::rows::{self, Thread};
use super::table::{self, Table};
use crate::disk::fields::Field;
use crate::store::chapters;
use crate::store::toc::Chapter;
use crate::{Book, Result, fail};

pub fn open(book: &Book) -> Result<Vec<Thread>> {
    let mut threads: Vec<Thread> = table::typed(book, Table::Threads)?;
    threads.retain(Thread::is_open);
    Ok(threads)
}

pub(super) fn clues(book: &Book, threads: &[Thread]) -> Vec<Clue> {
    let names = book.library.tolerate("人物表", cast::wording(book)).unwrap_or_default().names;
    let clue = |thread: &Thread| {
        Clue::of(&thread.content.text(), &[names.clone(), thread.related_characters.list()].concat())
    };
    threads.iter().map(clue).collect()
}

/// Records the chapters that mention each open thread, and returns how many threads were found.
pub fn scan(book: &Book, only: Option<&str>) -> Result<usize> {
    let open = open(book)?;
    let clues = clues(book, &open);
    let look = |chapter: &Document| clues.iter().map(|clue| clue.is_in(chapter)).collect::<Vec<bool>>();
    let chapters = match only.map(|reference| chapters::find(book, reference)).transpose()? {
        Some(chapter) => {
            vec![(chapter, look(&Document::parse(&chapters::read(book, chapter.file())?.text)))]
        }
        None => chapters::map(book, look),
    };
    if chapters.is_empty() {
        fail!(NotFound, "《{}》还没有章节可以扫描。", book.name);
    }
    let files_with = |at: usize| {
        chapters.iter().filter(|(_, has)| has[at]).map(|(chapter, _)| chapter.file().to_owned()).collect()
    };
    let mut found: HashMap<String, Vec<String>> =
        open.iter().enumerate().map(|(at, thread)| (thread.id.text(), files_with(at))).collect();
    found.retain(|_, files| !files.is_empty());
    let order: HashMap<&str, usize> = book.chapters().iter().map(Chapter::file).zip(0..).collect();
    table::change_rows(book, Table::Threads, |stored| {
        for row in stored {
            rows::change(row, |thread: &mut Thread| {
                if let Some(files) = found.get(&thread.id.text()) {
                    record_mentions(thread, files, &order);
                }
            });
        }
        Ok(found.len())
    })
}

fn record_mentions(thread: &mut Thread, found: &[String], order: &HashMap<&str, usize>) {
    let mut files = [&thread.mentioned_in.list(), found].concat();
    files.sort_by_cached_key(|file| (order.get(&file[..]).copied(), file.clone()));
    files.dedup();
    thread.last_mentioned = Field(files.last().cloned().into());
    thread.mentioned_in = Field(files.into());
}
