//! Reading a novel a few lines at a time. The batches, joined, are the whole text.

use inkline_prose::text::{self, utf16_len};
use schemars::JsonSchema;
use serde::Serialize;

use super::source::Source;
use crate::Result;

pub const MAX_LINES: usize = 20;
pub const MAX_CHARS: usize = 5000;
/// A longer line is text that has lost its line breaks, not a paragraph.
const PARAGRAPH_CHARS: usize = 1000;
/// How far past the length wanted a cut may go to reach punctuation.
const OVERSHOOT_CHARS: usize = 200;
const SENTENCE_ENDS: &[char] = &['。', '！', '？', '…', '!', '?'];
const CLAUSE_ENDS: &[char] = &['，', '；', '、', ',', '.', ' '];

#[derive(Serialize, JsonSchema)]
pub struct Batch {
    pub cursor: usize,
    pub next_cursor: usize,
    pub eof: bool,
    pub total_chars: usize,
    pub batch_chars: usize,
    pub batch_text: String,
    pub lines: Vec<BatchLine>,
}

#[derive(Serialize, JsonSchema)]
pub struct BatchLine {
    pub start_cursor: usize,
    pub text: String,
}

impl Source {
    /// Stops at whichever limit comes first.
    pub fn batch(&self, cursor: usize, max_lines: Option<usize>, target: Option<usize>) -> Result<Batch> {
        let max_lines = max_lines.unwrap_or(if target.is_some() { MAX_LINES } else { 1 });
        let rest = &self.text[self.offset_of(cursor)?..];
        let (mut lines, mut taken, mut chars) = (Vec::new(), 0, 0);
        let longest_line = match target {
            None => MAX_CHARS,
            Some(target) if text::lines(text::trim(&self.text)).nth(1).is_none() => target,
            Some(target) => target.max(PARAGRAPH_CHARS),
        };
        while taken < rest.len() && lines.len() < max_lines && target.is_none_or(|target| chars < target) {
            let wanted = target.map_or(MAX_CHARS, |target| target - chars);
            let line =
                whole_line(&rest[taken..], longest_line).unwrap_or_else(|| cut(&rest[taken..], wanted));
            if target.is_some() && chars + utf16_len(line) > MAX_CHARS {
                break;
            }
            lines.push(BatchLine {
                start_cursor: cursor + chars,
                text: line.trim_matches(['\r', '\n']).to_owned(),
            });
            (taken, chars) = (taken + line.len(), chars + utf16_len(line));
        }
        Ok(Batch {
            cursor,
            next_cursor: cursor + chars,
            eof: taken == rest.len(),
            total_chars: self.total(),
            batch_chars: chars,
            batch_text: rest[..taken].to_owned(),
            lines,
        })
    }
}

/// The start of `text`, up to so many UTF-16 units.
fn window(text: &str, most_units: usize) -> &str {
    let mut units = 0;
    for (end, c) in text.char_indices() {
        units += c.len_utf16();
        if units > most_units {
            return &text[..end];
        }
    }
    text
}

/// The first line with the blank lines around it, unless it is longer than `longest`.
fn whole_line(text: &str, longest: usize) -> Option<&str> {
    let window = window(text, longest);
    let after_blanks = |from: usize| window.len() - window[from..].trim_start_matches(text::is_blank).len();
    let start = after_blanks(0);
    let Some(length) = window[start..].find(['\r', '\n']) else {
        return (window.len() == text.len()).then_some(text);
    };
    let last_break = window[..after_blanks(start + length)].rfind(['\r', '\n'])?;
    Some(&window[..=last_break])
}

/// At the sentence end nearest past `wanted` characters, else at other punctuation, else right there.
fn cut(text: &str, wanted: usize) -> &str {
    let window = window(text, MAX_CHARS.min(wanted + OVERSHOOT_CHARS));
    let least = text::first_chars(window, wanted).len();
    let after = |(at, mark): (usize, &str)| {
        window.len() - window[at + mark.len()..].trim_start_matches(['”', '」', '…', '\r', '\n']).len()
    };
    let ends = |marks: &'static [char]| window.match_indices(marks).map(after);
    let near = |marks| ends(marks).find(|&end| end >= least).or_else(|| ends(marks).next_back());
    &window[..near(SENTENCE_ENDS).or_else(|| near(CLAUSE_ENDS)).unwrap_or(least)]
}
