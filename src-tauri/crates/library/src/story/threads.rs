//! 伏笔: the words that a thread is known by, and the chapters that mention it.

use std::collections::HashMap;

use inkline_prose::fold;
use inkline_prose::story::keywords;
use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::concordance::Concordance;
use super::dossier::Dossier;
use super::rows::{self, Thread};
use super::table::{self, Table};
use super::table_edit;
use crate::disk::fields::Field;
use crate::store::chapters;
use crate::store::toc::Chapter;
use crate::{Book, Result, fail};

/// A word in more than one chapter in so many is the book's, not a thread's, unless it is in only a few.
const COMMON_ONE_IN: usize = 4;
const FEW_CHAPTERS: usize = 8;
/// A scan records the first chapter that mentions a thread and the latest, so many in all.
pub const RECORDED_MENTIONS: usize = 30;

pub fn open(book: &Book) -> Result<Vec<Thread>> {
    let mut threads: Vec<Thread> = table::typed(book, Table::Threads)?;
    threads.retain(Thread::is_open);
    Ok(threads)
}

pub struct Mentions<'b> {
    pub words: Vec<String>,
    /// In reading order.
    pub chapters: Vec<&'b Chapter>,
}

/// One for each thread, from one pass over the book.
pub fn mentions<'b>(book: &'b Book, dossier: &Dossier, threads: &[Thread]) -> Vec<Mentions<'b>> {
    let words = words_of(dossier, threads);
    mentions_in(&Concordance::of(book, words.iter().flatten()), threads, words)
}

/// What each thread is looked for by.
pub(super) fn words_of(dossier: &Dossier, threads: &[Thread]) -> Vec<Vec<String>> {
    let cast: Vec<String> = dossier.personal_names().iter().map(|name| fold::simplified(name)).collect();
    let of_one = |thread: &Thread| {
        let given = thread.keywords.list();
        if !given.is_empty() {
            return given;
        }
        let content = thread.content.text();
        let folded = fold::simplified(&content);
        let named = cast.iter().filter(|name| folded.contains(*name)).cloned();
        keywords::of_thread(&content, &Vec::from_iter(named.chain(thread.related_characters.list())))
    };
    threads.par_iter().map(of_one).collect()
}

pub(super) fn mentions_in<'b>(
    concordance: &Concordance<'b>,
    threads: &[Thread],
    words: Vec<Vec<String>>,
) -> Vec<Mentions<'b>> {
    let of_one = |(thread, mut words): (&Thread, Vec<String>)| {
        if thread.keywords.list().is_empty() {
            let rarest = words.iter().map(|word| concordance.count(word)).min().unwrap_or(0);
            let most = rarest.max(FEW_CHAPTERS).max(concordance.chapters.len() / COMMON_ONE_IN);
            words.retain(|word| concordance.count(word) <= most);
        }
        Mentions { chapters: concordance.chapters_with(&words), words }
    };
    threads.par_iter().zip(words).map(of_one).collect()
}

/// What an open thread is looked for by, and in how many chapters that is found.
#[derive(Serialize, TS)]
pub struct Trace {
    pub id: String,
    pub words: Vec<String>,
    pub chapters: usize,
}

pub fn traces(book: &Book) -> Result<Vec<Trace>> {
    let open = open(book)?;
    let trace = |(thread, found): (&Thread, Mentions)| Trace {
        id: thread.id.text(),
        words: found.words,
        chapters: found.chapters.len(),
    };
    Ok(open.iter().zip(mentions(book, &Dossier::of(book), &open)).map(trace).collect())
}

/// Records the chapters that mention each open thread, and returns the words of each, by its id.
/// With `only`, what is recorded of the other chapters stays.
pub fn scan(book: &Book, only: Option<&str>) -> Result<HashMap<String, Vec<String>>> {
    if book.chapters().is_empty() {
        fail!(NotFound, "《{}》还没有章节可以扫描。", book.name);
    }
    let only = only.map(|reference| chapters::find(book, reference)).transpose()?.map(Chapter::file);
    let is_scanned = |file: &str| only.is_none_or(|only| only == file);
    let open = open(book)?;
    let ids = open.iter().map(|thread| thread.id.text());
    let found: HashMap<String, Mentions> = ids.zip(mentions(book, &Dossier::of(book), &open)).collect();
    let record = |thread: &mut Thread| {
        let Some(mentions) = found.get(&thread.id.text()) else { return };
        let mut kept = thread.mentioned_in.list();
        kept.retain(|file| !is_scanned(file));
        let mut files: Vec<&str> = mentions.chapters.iter().map(|chapter| chapter.file()).collect();
        files.retain(|file| is_scanned(file));
        if !kept.is_empty() {
            files.extend(kept.iter().map(String::as_str));
            files.sort_by_cached_key(|file| book.toc.position_of_file(file));
        }
        if files.len() > RECORDED_MENTIONS {
            files.drain(1..=files.len() - RECORDED_MENTIONS);
        }
        thread.last_mentioned = Field(files.last().cloned().into());
        thread.mentioned_in = Field(Some(files).filter(|files| !files.is_empty()).into());
    };
    table_edit::change_rows(book, Table::Threads, |stored| {
        stored.iter_mut().for_each(|row| rows::change(row, record));
        Ok(())
    })?;
    Ok(found.into_iter().map(|(id, mentions)| (id, mentions.words)).collect())
}
