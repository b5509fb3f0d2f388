//! What a file's own text shows.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::{File, Read};
use crate::measure::fingerprint::Fingerprint;
use crate::text::document::Document;
use crate::text::line_forms::{is_rule, markdown_heading};
use crate::text::markup;
use crate::text::stats::{percentile, spread};

const CHAPTERS_SAMPLED: usize = 5;
/// Some tools keep several files for each chapter.
const FILES_OF_A_CHAPTER: usize = 4;
/// Of a fingerprint's 17 phrases. Two chapters of one book share none.
const SHARED_BY_COPIES: usize = 5;
/// A subheading speaks for notes as much as so many characters of a list.
const SUBHEADING_WEIGHT: usize = 60;

pub struct Evidence {
    pub chars: usize,
    /// Mostly lists, tables, fields and subheadings.
    pub is_notes: bool,
    print: Fingerprint,
}

impl Evidence {
    pub fn of(text: &str) -> Evidence {
        static STRUCTURED: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"^(?:[-*+•>]\s|\||```|[{}]|"[^"]*":|[0-9]{1,2}[.、)）]|\*\*[^*]{1,16}\*\*|[^：:“「，。]{1,10}[：:][^。！？…”」]*$)"#)
                .expect("valid")
        });
        let (mut structured, mut running, mut headings) = (0, 0, 0usize);
        for line in markup::lines(text, &markup::notes(text)).filter(|line| !is_rule(&line.shown)) {
            match line.shown.chars().count() {
                _ if markdown_heading(&line.shown).is_some() => headings += 1,
                chars if STRUCTURED.is_match(&line.shown) => structured += chars,
                chars => running += chars,
            }
        }
        // A chapter may have its volume's heading and its own.
        structured += headings.saturating_sub(2) * SUBHEADING_WEIGHT;
        let document = Document::parse(text);
        Evidence { chars: document.chars, is_notes: structured > running, print: Fingerprint::of(&document) }
    }

    pub fn is_copy_of(&self, other: &Evidence) -> bool {
        self.print.shared_with(&other.print) >= SHARED_BY_COPIES
    }
}

/// A few of a folder's chapters, by number. It has the first two, which any copy of the folder has too.
pub struct Sample(Vec<Evidence>);

impl Sample {
    pub fn of(files: &[File], read: Read) -> Sample {
        let mut by_number: BTreeMap<u32, Vec<&File>> = BTreeMap::new();
        let has_numbers = files.iter().any(|file| file.number().is_some());
        for (nth, file) in (0..).zip(files) {
            if let Some(number) = file.number().or((!has_numbers).then_some(nth)) {
                by_number.entry(number).or_default().push(file);
            }
        }
        let chapters: Vec<Vec<&File>> = by_number.into_values().collect();
        let mut picked = spread(chapters.len(), CHAPTERS_SAMPLED);
        picked.extend((chapters.len() > 1 && !picked.contains(&1)).then_some(1));
        let likeliest = |at: usize| {
            let read = chapters[at].iter().take(FILES_OF_A_CHAPTER).filter_map(|file| file.evidence(read));
            read.max_by_key(|evidence| (!evidence.is_notes, evidence.chars))
        };
        Sample(picked.into_iter().filter_map(likeliest).collect())
    }

    pub fn is_prose(&self) -> bool {
        !self.0.is_empty() && 2 * self.0.iter().filter(|evidence| evidence.is_notes).count() <= self.0.len()
    }

    pub fn usual_chars(&self) -> usize {
        percentile(self.0.iter().map(|evidence| evidence.chars as f64), 50.0) as usize
    }

    pub fn shares_text_with(&self, other: &Sample) -> bool {
        self.0.iter().any(|own| other.0.iter().any(|theirs| own.is_copy_of(theirs)))
    }
}
