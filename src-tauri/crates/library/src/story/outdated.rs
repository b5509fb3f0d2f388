//! Which summaries are of a text that has since changed in substance.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use inkline_prose::story::rewrite::Rewrite;
use inkline_prose::text::stable_hash;
use rayon::prelude::*;

use crate::book::toc::Chapter;
use crate::book::{chapter_text, summary_print};
use crate::disk::fields::Field;
use crate::disk::hash::Hash;
use crate::log::change::Purpose;
use crate::log::index::{CHAPTER, Step};
use crate::log::reader::Log;
use crate::{Book, Object};

/// The versions of a chapter before and after it was revised. `None` is today's file.
type Revision = (Hash, Option<Hash>);

/// The places of those among the stored summaries that no longer hold.
pub fn among(book: &Book, summaries: &[Object]) -> Vec<usize> {
    let memo = book.remember(stable_hash("summaries"), Mutex::<HashMap<u64, bool>>::default);
    let lock = || memo.lock().unwrap_or_else(PoisonError::into_inner);
    let mut outdated = Vec::new();
    let mut unjudged = Vec::new();
    for (at, summary) in summaries.iter().enumerate() {
        let Some(extent) = summary.get("chapter") else { continue };
        let Some(chapter) = book.toc.chapter_named(extent) else {
            outdated.extend(book.toc.is_broken(extent).then_some(at));
            continue;
        };
        let Some(body) = summary_print::body(summary).filter(|body| *body != chapter.entry.state.body) else {
            continue;
        };
        let account = ["summary", "keyEvents"].map(|field| Field::of(summary, field).text()).join("；");
        let key = stable_hash(format!("{body} {} {account}", chapter.entry.state.body));
        let known = lock().get(&key).copied();
        match known {
            Some(is_outdated) => outdated.extend(is_outdated.then_some(at)),
            None => unjudged.push((at, key, account, chapter, revised_texts(book, chapter, body))),
        }
    }
    let judge =
        |(at, key, account, chapter, texts): (usize, u64, String, &Chapter, Option<Vec<[String; 2]>>)| {
            let outdates = |[old, new]: &[String; 2]| {
                Rewrite::between(&chapter.document(old), &chapter.document(new)).outdates(&account)
            };
            match texts {
                Some(texts) => (at, Some(key), texts.iter().any(outdates)),
                None => (at, None, summary_print::is_wholly_rewritten(book, &summaries[at], chapter)),
            }
        };
    for (at, key, is_outdated) in unjudged.into_par_iter().map(judge).collect::<Vec<_>>() {
        lock().extend(key.map(|key| (key, is_outdated)));
        outdated.extend(is_outdated.then_some(at));
    }
    outdated
}

/// The chapter before and after each revision since it had that body. `None` if a text is not to be had.
fn revised_texts(book: &Book, chapter: &Chapter, body: Hash) -> Option<Vec<[String; 2]>> {
    let mut log = book.log();
    let mut texts = Vec::new();
    for (old, new) in revisions(&log, chapter, body)? {
        let mut version = |hash| chapter_text::decode(chapter.file(), log.versions.read(hash).ok()?).ok();
        let old = version(old)?;
        let new = match new {
            Some(hash) => version(hash)?,
            None => chapter_text::read(book, chapter.file()).ok()?,
        };
        texts.push([old.text, new.text]);
    }
    Some(texts)
}

/// A split, a merge or a book-wide replacement is none: it changes the records along with the text.
fn revisions(log: &Log, chapter: &Chapter, body: Hash) -> Option<Vec<Revision>> {
    let steps: Vec<&Step> =
        log.index.trail(CHAPTER, chapter.id()).iter().filter(|step| step.is_state()).collect();
    let steps = &steps[steps.iter().rposition(|step| step.body == body)?..];
    let mut revisions = Vec::new();
    let mut from = steps[0];
    for pair in steps.windows(2) {
        let purpose = log.index.lines[pair[1].line as usize].purpose;
        if matches!(purpose, Purpose::Arrangement | Purpose::Replacement) && pair[0].body != pair[1].body {
            revisions.extend((from.body != pair[0].body).then_some((from.hash, Some(pair[0].hash))));
            from = pair[1];
        }
    }
    revisions.extend((from.body != chapter.entry.state.body).then_some((from.hash, None)));
    Some(revisions)
}
