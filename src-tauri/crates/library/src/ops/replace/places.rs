//! Finding each place in a text, and giving it an id and its context.

use inkline_prose::text::{self, Span, stable_hash};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::Request;

const CONTEXT_CHARS: usize = 16;

#[derive(Serialize, JsonSchema, TS)]
#[ts(rename = "ReplacedPlace")]
pub struct Occurrence {
    pub id: String,
    /// A chapter's name, or a kind of record.
    pub source: String,
    /// The chapter's id. A record has neither this nor a line.
    pub chapter: Option<String>,
    pub line: Option<usize>,
    pub before: String,
    pub after: String,
}

/// One pass over every text, always in the same order, so that a place's id is its turn.
pub struct Sweep<'r> {
    request: &'r Request,
    listed: usize,
    seen: usize,
    /// Of those that are ticked.
    pub count: usize,
    pub places: Vec<Occurrence>,
    pub seal: u64,
}

impl<'r> Sweep<'r> {
    pub fn new(request: &'r Request, listed: usize) -> Sweep<'r> {
        Sweep { request, listed, seen: 0, count: 0, places: Vec::new(), seal: 0 }
    }

    /// Outside `notes`.
    pub fn starts<'t>(&self, text: &'t str, notes: &'t [Span]) -> impl Iterator<Item = usize> + use<'r, 't> {
        let find = &self.request.find;
        let is_shown = move |&start: &usize| {
            let next_note = notes.get(notes.partition_point(|note| note.end <= start));
            next_note.is_none_or(|note| note.start >= start + find.len())
        };
        text.match_indices(find.as_str()).map(|(start, _)| start).filter(is_shown)
    }

    /// The text with its ticked places replaced, if it has any.
    pub fn over(
        &mut self,
        text: &str,
        notes: &[Span],
        source: &str,
        chapter: Option<&str>,
    ) -> Option<String> {
        let Request { find, replace, unticked, .. } = self.request;
        let (mut replaced, mut kept_from) = (String::new(), 0);
        for start in self.starts(text, notes) {
            let end = start + find.len();
            let before = text::last_chars(&text[..start], CONTEXT_CHARS).rsplit(['\n', '\r']).next()?;
            let after = text::first_chars(&text[end..], CONTEXT_CHARS).split(['\n', '\r']).next()?;
            self.seal = stable_hash(format!("{} {source} {before} {after}", self.seal));
            self.seen += 1;
            let id = self.seen.to_string();
            if !unticked.contains(&id) {
                replaced.extend([&text[kept_from..start], replace]);
                kept_from = end;
                self.count += 1;
            }
            if self.places.len() < self.listed {
                self.places.push(Occurrence {
                    id,
                    source: source.to_owned(),
                    chapter: chapter.map(str::to_owned),
                    line: chapter.map(|_| text::lines(&text[..start]).count()),
                    before: before.trim_start().to_owned(),
                    after: after.to_owned(),
                });
            }
        }
        (kept_from > 0).then(|| replaced + &text[kept_from..])
    }
}
