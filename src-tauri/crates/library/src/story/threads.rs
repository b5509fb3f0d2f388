//! 伏笔: the words that a thread is known by, and the chapters that mention it.

use std::collections::HashMap;

use inkline_prose::story::finder::Finder;
use inkline_prose::story::keywords;
use serde::Serialize;
use ts_rs::TS;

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
    let cast = dossier.personal_names();
    let words_of = |thread: &Thread| match thread.keywords.list() {
        given if !given.is_empty() => given,
        _ => keywords::of_thread(
            &thread.content.text(),
            &[&cast[..], &thread.related_characters.list()].concat(),
        ),
    };
    let words: Vec<Vec<String>> = threads.iter().map(words_of).collect();
    let finder = Finder::new(words.iter().flatten().map(std::slice::from_ref));
    let found = chapters::map(book, |chapter| finder.owners_in(&chapter.text));
    let mut chapters_with = vec![Vec::new(); words.iter().flatten().count()];
    for (chapter, (_, words)) in found.iter().enumerate() {
        words.iter().for_each(|&word| chapters_with[word].push(chapter));
    }
    let mut chapters_with = chapters_with.into_iter();
    let mut all = Vec::new();
    for (thread, words) in threads.iter().zip(words) {
        let mut uses: Vec<(String, Vec<usize>)> = words.into_iter().zip(&mut chapters_with).collect();
        if thread.keywords.list().is_empty() {
            let rarest = uses.iter().map(|(_, chapters)| chapters.len()).min().unwrap_or(0);
            let most = rarest.max(FEW_CHAPTERS).max(found.len() / COMMON_ONE_IN);
            uses.retain(|(_, chapters)| chapters.len() <= most);
        }
        let (words, chapters): (Vec<String>, Vec<Vec<usize>>) = uses.into_iter().unzip();
        let mut chapters = chapters.concat();
        chapters.sort_unstable();
        chapters.dedup();
        all.push(Mentions { words, chapters: chapters.into_iter().map(|at| found[at].0).collect() });
    }
    all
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
        let mut files = thread.mentioned_in.list();
        files.retain(|file| !is_scanned(file));
        let scanned = mentions.chapters.iter().map(|chapter| chapter.file()).filter(|file| is_scanned(file));
        files.extend(scanned.map(str::to_owned));
        files.sort_by_cached_key(|file| book.toc.position_of_file(file));
        thread.last_mentioned = Field(files.last().cloned().into());
        thread.mentioned_in = Field(Some(files).filter(|files| !files.is_empty()).into());
    };
    table_edit::change_rows(book, Table::Threads, |stored| {
        stored.iter_mut().for_each(|row| rows::change(row, record));
        Ok(())
    })?;
    Ok(found.into_iter().map(|(id, mentions)| (id, mentions.words)).collect())
}
