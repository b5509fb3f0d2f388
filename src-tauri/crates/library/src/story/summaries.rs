//! Summaries: each is of one chapter, or of a volume or a run of chapters.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use inkline_prose::chapter_name;
use inkline_prose::section;

use super::table;
use crate::records::kind::RecordKind;
use crate::records::rows::{self, Summary};

use crate::{Book, Object, Result};

const STALE_NAMED: usize = 5;

fn is_stale(summary: &Object) -> bool {
    summary.contains_key(table::STALE)
}

pub fn warn_of_stale(book: &Book, summaries: &[Object]) {
    let stale = summaries.iter().filter(|summary| is_stale(summary));
    let names: Vec<String> =
        stale.take(STALE_NAMED).map(|summary| RecordKind::Summaries.name_of(summary)).collect();
    if !names.is_empty() {
        book.library.warn(format!(
            "{}后来整章重写过或调整过顺序，摘要已经过时，不会进入提要。请重写摘要。",
            names.join("、")
        ));
    }
}

/// The summaries that still hold, each with the chapters that it is of, in order of their ends.
#[derive(Default)]
pub struct Recap {
    pub chapters: Vec<(u32, Summary)>,
    pub stretches: Vec<(RangeInclusive<u32>, Summary)>,
}

impl Recap {
    pub fn of(book: &Book) -> Result<Recap> {
        let stored = table::rows(book, RecordKind::Summaries)?;
        warn_of_stale(book, &stored);
        let mut recap = Recap::default();
        for row in stored.into_iter().filter(|row| !is_stale(row)) {
            let key = RecordKind::Summaries.key_of(book, &row);
            if let Some(number) = chapter_name::number_of_key(&key) {
                recap.chapters.push((number, rows::typed(row)));
            } else if let Some(stretch) = book.toc.stretch(&key) {
                recap.stretches.push((stretch, rows::typed(row)));
            } else if let Some(number) =
                book.toc.number_meant(&key).filter(|_| !section::names_a_volume(&key))
            {
                recap.chapters.push((number, rows::typed(row)));
            }
        }
        recap.stretches.sort_by_key(|(stretch, _)| *stretch.end());
        Ok(recap)
    }

    /// The written chapters before `number` that no summary is of.
    pub fn lacking(&self, book: &Book, number: u32) -> Vec<u32> {
        let summarised: HashSet<u32> = self.chapters.iter().map(|(number, _)| *number).collect();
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
