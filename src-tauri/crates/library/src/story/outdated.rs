//! Which summaries and threads rest on a text that has since changed in substance.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use inkline_prose::story::rewrite::Rewrite;
use inkline_prose::text::stable_hash;
use rayon::prelude::*;

use super::facts::{Fact, Ledger};
use super::footing;
use super::revisions::{self, Offcut};
use crate::book::toc::Chapter;
use crate::book::{chapter_text, summary_print};
use crate::disk::fields::Field;
use crate::records::kind::RecordKind;
use crate::records::rows::{self, Thread};
use crate::{Book, Object};

/// A row's place, the key under which its verdict is remembered, and what it is judged by.
type Case<T> = (usize, u64, T);

/// The places of the outdated. `judge` is given the cases that no earlier call has settled.
fn settle<T>(book: &Book, cases: Vec<Case<T>>, judge: impl FnOnce(Vec<T>) -> Vec<Verdict>) -> Vec<usize> {
    let memo = book.remember(stable_hash("outdated"), Mutex::<HashMap<u64, bool>>::default);
    let lock = || memo.lock().unwrap_or_else(PoisonError::into_inner);
    let (mut outdated, mut open, mut grounds) = (Vec::new(), Vec::new(), Vec::new());
    for (at, key, ground) in cases {
        match lock().get(&key) {
            Some(is_outdated) => outdated.extend(is_outdated.then_some(at)),
            None => {
                open.push((at, key));
                grounds.push(ground);
            }
        }
    }
    let verdicts = if grounds.is_empty() { Vec::new() } else { judge(grounds) };
    for ((at, key), Verdict { is_outdated, is_final }) in open.into_iter().zip(verdicts) {
        lock().extend(is_final.then_some((key, is_outdated)));
        outdated.extend(is_outdated.then_some(at));
    }
    outdated
}

struct Verdict {
    is_outdated: bool,
    /// It is not while a text is missing, which may yet arrive.
    is_final: bool,
}

/// The places of those among the stored summaries that no longer hold.
pub fn summaries(book: &Book, summaries: &[Object]) -> Vec<usize> {
    let mut outdated = Vec::new();
    let mut revised = Vec::new();
    for (at, summary) in summaries.iter().enumerate() {
        let Some(extent) = summary.get("chapter") else { continue };
        let Some(chapter) = book.toc.chapter_named(extent) else {
            outdated.extend(book.toc.is_broken(extent).then_some(at));
            continue;
        };
        let body = summary_print::body(summary).filter(|body| *body != chapter.entry.state.body);
        revised.extend(body.map(|body| (at, chapter, body)));
    }
    if revised.is_empty() {
        return outdated;
    }
    let ledger = Ledger::of(book).unwrap_or_default();
    let mut cases = Vec::new();
    for (at, chapter, body) in revised {
        let account =
            ["summary", "keyEvents"].map(|field| Field::of(&summaries[at], field).text()).join("；");
        let lost: Vec<&Fact> = ledger.stale.iter().filter(|fact| *fact.chapter == *chapter.key()).collect();
        let offcuts = revisions::offcuts(book, chapter, body);
        let mut key = format!("summary {body} {} {account}", chapter.entry.state.body);
        key.extend(lost.iter().map(|fact| fact.id.clone()));
        key.extend(offcuts.iter().map(|offcut| offcut.home.entry.state.body.to_string()));
        cases.push((at, stable_hash(key), (at, chapter, body, account, lost, offcuts)));
    }
    outdated.extend(settle(book, cases, |cases| {
        let mut read = Vec::new();
        for (at, chapter, body, account, lost, offcuts) in cases {
            let texts = revisions::revised_texts(book, chapter, body);
            let is_cut = offcuts.iter().any(|offcut| has_lost(book, offcut, &account));
            read.push((at, chapter, account, lost, texts, is_cut));
        }
        let verdicts = read.into_par_iter().map(|(at, chapter, account, lost, texts, is_cut)| Verdict {
            is_final: texts.is_some(),
            is_outdated: match texts {
                Some(texts) => is_cut || texts.iter().any(|texts| outdates(chapter, texts, &account, &lost)),
                None => summary_print::is_wholly_rewritten(book, &summaries[at], chapter),
            },
        });
        verdicts.collect()
    }));
    outdated
}

fn has_lost(book: &Book, offcut: &Offcut, account: &str) -> bool {
    offcut.texts(book).is_some_and(|[old, new]| {
        Rewrite::between(&offcut.home.document(&old), &offcut.home.document(&new)).takes_from(account)
    })
}

/// `lost` are the chapter's stale facts.
fn outdates(chapter: &Chapter, texts: &[String; 2], account: &str, lost: &[&Fact]) -> bool {
    let [old, new] = texts.each_ref().map(|text| chapter.document(text));
    let rewrite = Rewrite::between(&old, &new);
    rewrite.outdates(account)
        || lost.iter().any(|fact| rewrite.undoes(account, &fact.in_words(), &fact.quote))
}

/// The names and aliases on people's cards.
fn people(book: &Book) -> Vec<String> {
    let cards = &book.stored.last_known_rows(RecordKind::Characters.into()).rows;
    let names = cards.iter().flat_map(|card| ["name", "alias"].map(|field| Field::of(card, field).list()));
    names.flatten().filter(|name| name.chars().count() >= 2).collect()
}

/// The places of the stored threads whose chapter does not mention them, and either did or is wholly rewritten.
pub fn threads(book: &Book, stored: &[Object]) -> Vec<usize> {
    let mut cases = Vec::new();
    for (at, row) in stored.iter().enumerate() {
        let Some(chapter) = footing::resting_chapter(book, row) else { continue };
        let print = summary_print::body(row);
        let today = chapter.entry.state.body;
        let Some(body) = print.or_else(|| revisions::first_body(book, chapter)).filter(|body| *body != today)
        else {
            continue;
        };
        let thread: Thread = rows::typed(RecordKind::Threads.show(book, row));
        let key = format!("thread {body} {today} {}", Field::joined(&[&thread.content, &thread.keywords]));
        cases.push((at, stable_hash(key), (thread, (chapter, body, print.is_some()))));
    }
    settle(book, cases, |cases| {
        let (rows, rests): (Vec<Thread>, Vec<_>) = cases.into_iter().unzip();
        let mut verdicts = Vec::new();
        for (words, (chapter, body, has_print)) in footing::words_of(&people(book), &rows).iter().zip(rests) {
            let is_lost = || {
                if footing::is_mentioned(
                    words,
                    &chapter.document(&chapter_text::read(book, chapter.file()).ok()?.text),
                ) {
                    return Some(false);
                }
                // Without a print, a rewrite may be older than the thread.
                let took_it_out = |texts: &[String; 2]| {
                    let [old, new] = texts.each_ref().map(|text| chapter.document(text));
                    footing::is_mentioned(words, &old)
                        || has_print && Rewrite::between(&old, &new).is_thorough()
                };
                Some(revisions::revised_texts(book, chapter, body)?.iter().any(took_it_out))
            };
            let is_lost = is_lost();
            verdicts.push(Verdict { is_outdated: is_lost == Some(true), is_final: is_lost.is_some() });
        }
        verdicts
    })
}
