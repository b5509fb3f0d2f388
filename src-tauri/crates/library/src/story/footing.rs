//! What a thread rests on: a chapter, and the words that it is known by there.

use inkline_prose::story::keywords;
use inkline_prose::text::document::Document;
use inkline_prose::text::fold;
use rayon::prelude::*;

use crate::book::toc::Chapter;
use crate::disk::fields::Field;
use crate::records::rows::Thread;
use crate::{Book, Object};

/// An open thread or an event rests on its own chapter, and a resolved thread on the one that resolved it.
pub(crate) fn resting_field(row: &Object) -> &'static str {
    if Field::of(row, "status").keyword() == "done" { "resolvedIn" } else { "chapter" }
}

pub(super) fn resting_chapter<'b>(book: &'b Book, stored: &Object) -> Option<&'b Chapter> {
    book.toc.chapter_named(stored.get(resting_field(stored))?)
}

/// Whether a chapter has one of a thread's words.
pub(super) fn is_mentioned(words: &[String], document: &Document) -> bool {
    words.iter().any(|word| document.text.contains(&fold::simplified(word)))
}

/// Those of each thread. People's names are none of them.
pub(super) fn words_of(people: &[String], threads: &[Thread]) -> Vec<Vec<String>> {
    let mut cast: Vec<String> = people.iter().map(|name| fold::simplified(name)).collect();
    cast.sort_by_key(|name| std::cmp::Reverse(name.len()));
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
