//! Summaries: each is of one chapter, or of a volume or a run of chapters.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use inkline_prose::text::chapter_name;
use inkline_prose::text::section;

use super::{facts, table};
use crate::records::kind::RecordKind;
use crate::records::rows::{self, Summary};
use crate::{Book, Object, Result};

const STALE_NAMED: usize = 5;

pub fn warn_of_stale(book: &Book, summaries: &[Object]) {
    let stale = summaries.iter().filter(|summary| table::is_stale(summary));
    let names: Vec<String> =
        stale.take(STALE_NAMED).map(|summary| RecordKind::Summaries.name_of(summary)).collect();
    if !names.is_empty() {
        book.library.warn(format!(
            "{}后来改写过或调整过顺序，摘要已经过时，不会进入提要。请重写摘要。",
            names.join("、")
        ));
    }
}

/// The summaries that still hold, each with the chapters that it is of, in order of their ends.
#[derive(Default)]
pub struct Recap {
    /// Front matter counts as 0.
    pub chapters: Vec<(u32, Summary)>,
    pub stretches: Vec<(RangeInclusive<u32>, Summary)>,
    /// The rows that no longer hold.
    pub stale: Vec<Object>,
}

impl Recap {
    pub fn of(book: &Book) -> Result<Recap> {
        let mut recap = Recap::default();
        for row in table::rows(book, RecordKind::Summaries)? {
            let key = RecordKind::Summaries.key_of(book, &row);
            if table::is_stale(&row) {
                recap.stale.push(row);
            } else if let Some(number) = chapter_name::number_of_key(&key) {
                recap.chapters.push((number, rows::typed(row)));
            } else if let Some(stretch) = book.toc.stretch(&key) {
                recap.stretches.push((stretch, rows::typed(row)));
            } else if let Some(at) = book.toc.position(&key) {
                recap.chapters.push((facts::numbers_reached(book)[at], rows::typed(row)));
            } else if section::names_a_volume(&key) {
                // The book does not say where that volume ends, so it may tell of any chapter yet written.
                let last = book.toc.highest_number();
                recap.stretches.push((RangeInclusive::new(last + 1, last), rows::typed(row)));
            } else if let Some(number) = book.toc.number_meant(&key) {
                recap.chapters.push((number, rows::typed(row)));
            }
        }
        recap.chapters.sort_by_key(|(number, _)| *number);
        recap.stretches.sort_by_key(|(stretch, _)| *stretch.end());
        Ok(recap)
    }

    /// The written chapters before `number` that no summary is of.
    pub fn lacking(&self, book: &Book, number: u32) -> Vec<u32> {
        let own_number = |(_, summary): &(u32, Summary)| book.toc.number_meant(&summary.chapter.text());
        let summarised: HashSet<u32> = self.chapters.iter().filter_map(own_number).collect();
        let is_covered = |other: &u32| {
            summarised.contains(other) || self.stretches.iter().any(|(stretch, _)| stretch.contains(other))
        };
        let written = book.chapters().iter().filter(|chapter| chapter.word_count() > 0);
        let mut numbers: Vec<u32> = written.filter_map(|chapter| chapter.number).collect();
        numbers.retain(|other| *other < number && !is_covered(other));
        numbers.dedup();
        numbers
    }
}
