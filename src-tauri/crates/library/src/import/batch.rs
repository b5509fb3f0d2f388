//! Reading a novel a few lines at a time. The batches, joined, are the whole text.

use inkline_prose::text::{self, utf16_len};
use schemars::JsonSchema;
use serde::Serialize;

use super::source::Source;
use crate::Result;

pub const MAX_LINES: usize = 20;
pub const MAX_CHARS: usize = 5000;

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
        while taken < rest.len() && lines.len() < max_lines && target.is_none_or(|target| chars < target) {
            let line = next_line(&rest[taken..], target.map_or(MAX_CHARS, |target| target - chars));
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

/// A line with the blank lines around it. One over [`MAX_CHARS`] is cut at the first sentence end past
/// `wanted` characters, else at other punctuation, else anywhere.
fn next_line(text: &str, wanted: usize) -> &str {
    let mut units = 0;
    let window = text.char_indices().find(|(_, c)| {
        units += c.len_utf16();
        units > MAX_CHARS
    });
    let window = window.map_or(text, |(end, _)| &text[..end]);
    let blank = |from: usize| window.len() - window[from..].trim_start_matches(text::is_blank).len();
    if let Some(end) = window[blank(0)..].find(['\r', '\n']).map(|at| blank(0) + at) {
        return &window[..window[..blank(end)].rfind(['\r', '\n']).unwrap_or(end) + 1];
    }
    if window.len() == text.len() {
        return text;
    }
    let after = |(at, mark): (usize, &str)| {
        window.len() - window[at + mark.len()..].trim_start_matches(['”', '」', '…']).len()
    };
    let least = text::first_chars(window, wanted).len();
    let ends = |marks: &'static [char]| window.match_indices(marks).map(after);
    let (sentences, clauses) =
        (&['。', '！', '？', '…', '!', '?'][..], &['，', '；', '、', ',', '.', ' '][..]);
    let near = |marks| ends(marks).find(|&end| end >= least).or_else(|| ends(marks).next_back());
    &window[..near(sentences).or_else(|| near(clauses)).unwrap_or(window.len())]
}
