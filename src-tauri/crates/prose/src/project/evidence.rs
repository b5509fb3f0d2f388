//! What a file's own text shows.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::{File, Read};
use crate::measure::fingerprint::Fingerprint;
use crate::text::document::Document;
use crate::text::is_han;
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
const LEAST_BODY_CHARS: usize = 300;
/// What a review says, and how thickly.
const CRAFT_TALK: [&str; 22] = [
    "本章",
    "这一章",
    "这章",
    "下一章",
    "全章",
    "节奏",
    "读者",
    "建议",
    "伏笔",
    "情节",
    "剧情",
    "铺垫",
    "塑造",
    "描写",
    "对白",
    "悬念",
    "文笔",
    "篇幅",
    "结尾",
    "开篇",
    "人物",
    "主角",
];
const LEAST_CRAFT_WORDS: usize = 4;
const CHARS_PER_CRAFT_WORD: usize = 80;

pub struct Evidence {
    pub chars: usize,
    /// Mostly lists, tables, fields and subheadings, or talk about a chapter, or not Chinese.
    pub is_notes: bool,
    print: Fingerprint,
}

impl Evidence {
    pub fn of(text: &str) -> Evidence {
        static STRUCTURED: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"^(?:[-*+•>]\s|\||```|[{}]|"[^"]*":|[0-9]{1,2}[.、)）]|\*\*[^*]{1,16}\*\*|[^：:“「，。]{1,10}[：:][^。！？…”」]*$)"#)
                .expect("valid")
        });
        let document = Document::parse(text);
        // A chapter is not outweighed by the notes round it.
        let hidden = match document.chars {
            LEAST_BODY_CHARS.. => markup::all_notes(text, &markup::FOUND),
            _ => markup::notes(text),
        };
        let (mut structured, mut running, mut headings) = (0, 0, 0usize);
        for line in markup::lines(text, &hidden).filter(|line| !is_rule(&line.shown)) {
            match line.shown.chars().count() {
                _ if markdown_heading(&line.shown).is_some() => headings += 1,
                chars if STRUCTURED.is_match(&line.shown) => structured += chars,
                chars => running += chars,
            }
        }
        // A chapter may have its volume's heading and its own.
        structured += headings.saturating_sub(2) * SUBHEADING_WEIGHT;
        let is_foreign = document.chars >= LEAST_BODY_CHARS && !document.text.contains(is_han);
        Evidence {
            chars: document.chars,
            is_notes: structured > running || is_about_writing(&document) || is_foreign,
            print: Fingerprint::of(&document),
        }
    }

    pub fn is_copy_of(&self, other: &Evidence) -> bool {
        self.print.shared_with(&other.print) >= SHARED_BY_COPIES
    }
}

fn is_about_writing(document: &Document) -> bool {
    let narrated =
        |word: &str| document.text.match_indices(word).filter(|&(at, _)| !document.is_spoken(at)).count();
    let uses = CRAFT_TALK.map(narrated);
    uses.iter().filter(|&&count| count > 0).count() >= LEAST_CRAFT_WORDS
        && uses.iter().sum::<usize>() * CHARS_PER_CRAFT_WORD >= document.chars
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
