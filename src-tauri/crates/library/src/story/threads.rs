//! 伏笔: the words that a thread is known by, and the chapters that mention it.

use std::collections::HashMap;

use inkline_prose::text::document::Document;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use super::concordance::Concordance;
use super::dossier::Dossier;
use super::footing::{self, is_mentioned, resting_chapter, resting_field};
use super::shown_rows::ShownRows;
use super::table;
use super::table_edit::{self, Edited};
use crate::records::kind::RecordKind;
use crate::records::rows::{self, Thread};

use crate::book::toc::Chapter;
use crate::book::transaction::Transaction;
use crate::book::{chapters, summary_print};
use crate::{Book, BookHandle, Object, Result, fail};

/// A scan records the first chapter that mentions a thread and the latest, so many in all.
pub const RECORDED_MENTIONS: usize = 30;

pub fn open(book: &Book) -> Result<Vec<Thread>> {
    let mut threads: Vec<Thread> = table::typed(book, RecordKind::Threads)?;
    threads.retain(Thread::is_open);
    Ok(threads)
}

/// Those that are owed as the chapter of that number opens, secrets among them.
pub fn owed_at(book: &Book, number: u32) -> Result<Vec<Thread>> {
    let mut threads: Vec<Thread> = table::typed(book, RecordKind::Threads)?;
    threads.retain(|thread| {
        let is_resolved_later = book.toc.number_meant(&thread.resolved_in.text()) >= Some(number);
        (thread.is_open() || is_resolved_later) && thread.planted_in(book) <= Some(number)
    });
    Ok(threads)
}

/// When a chapter is split, a thread goes with the half that mentions it. `second` is an id.
pub(crate) fn hand_on(
    book: &Book,
    transaction: &mut Transaction,
    first: &Chapter,
    second: &str,
) -> Result<()> {
    let is_of_first = |row: &Object| resting_chapter(book, row).is_some_and(|own| own.id() == first.id());
    if !book.stored.last_known_rows(RecordKind::Threads.into()).rows.iter().any(is_of_first) {
        return Ok(());
    }
    let (kept, moved) = (transaction.text(first.id())?.text, transaction.text(second)?.text);
    let (kept, moved) = (Document::parse(&kept), Document::parse(&moved));
    let dossier = Dossier::of(book);
    for row in transaction.rows(RecordKind::Threads)?.rows.iter_mut().filter(|row| is_of_first(row)) {
        let words = words_of(&dossier, &[rows::typed(RecordKind::Threads.show(book, row))]).concat();
        if !is_mentioned(&words, &kept) && is_mentioned(&words, &moved) {
            row.insert(resting_field(row).into(), json!({ "text": first.key(), "chapters": [second] }));
            row.shift_remove(summary_print::FIELD);
        }
    }
    Ok(())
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
pub(crate) fn words_of(dossier: &Dossier, threads: &[Thread]) -> Vec<Vec<String>> {
    footing::words_of(&dossier.personal_names(), threads)
}

pub(super) fn mentions_in<'b>(
    concordance: &Concordance<'b>,
    threads: &[Thread],
    words: Vec<Vec<String>>,
) -> Vec<Mentions<'b>> {
    let of_one = |(thread, mut words): (&Thread, Vec<String>)| {
        if thread.keywords.list().is_empty() {
            let rarest = words.iter().map(|word| concordance.count(word)).min().unwrap_or(0);
            let most = rarest.max(concordance.most_for_rare());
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

/// Records the chapters that mention each open thread, and gives the words of each, by its id.
/// With `only`, what is recorded of the other chapters stays.
pub fn scan(book: &BookHandle, only: Option<&str>) -> Result<Edited<HashMap<String, Vec<String>>>> {
    let record = |rows: &mut ShownRows| {
        let book = rows.book;
        if book.chapters().is_empty() {
            fail!(NotFound, "《{}》还没有章节可以扫描。", book.name);
        }
        let only = only.map(|reference| chapters::find(book, reference)).transpose()?.map(Chapter::file);
        let open = open(book)?;
        let mut words = HashMap::new();
        for (thread, found) in open.iter().zip(mentions(book, &Dossier::of(book), &open)) {
            let Some(at) = rows.position(&thread.id.text()) else { continue };
            let files = mentioning_files(book, thread, &found, only);
            let mut row = rows.all()[at].clone();
            row.insert("lastMentioned".into(), files.last().cloned().into());
            row.insert("mentionedIn".into(), Some(files).filter(|files| !files.is_empty()).into());
            row.retain(|_, value| !value.is_null());
            rows.set(at, row);
            words.insert(thread.id.text(), found.words);
        }
        Ok(words)
    };
    table_edit::change_rows(book, RecordKind::Threads, record, |_| "记下正文里提到伏笔的章".to_owned())
}

fn mentioning_files(book: &Book, thread: &Thread, found: &Mentions, only: Option<&str>) -> Vec<String> {
    let is_scanned = |file: &str| only.is_none_or(|only| only == file);
    let mut files = thread.mentioned_in.list();
    files.retain(|file| !is_scanned(file));
    files.extend(
        found
            .chapters
            .iter()
            .map(|chapter| chapter.file())
            .filter(|file| is_scanned(file))
            .map(str::to_owned),
    );
    files.sort_by_cached_key(|file| book.toc.position_of_file(file));
    if files.len() > RECORDED_MENTIONS {
        files.drain(1..=files.len() - RECORDED_MENTIONS);
    }
    files
}

impl Thread {
    /// As recorded, or else the first chapter that is known to mention it.
    pub fn planted_in(&self, book: &Book) -> Option<u32> {
        self.recorded_chapters(book).first().copied()
    }

    /// The numbers of the chapter it was planted in, then of those it is recorded in.
    pub fn recorded_chapters(&self, book: &Book) -> Vec<u32> {
        let references = [self.chapter.list(), self.mentioned_in.list()].concat();
        references.iter().filter_map(|reference| book.toc.number_meant(reference)).collect()
    }
}
