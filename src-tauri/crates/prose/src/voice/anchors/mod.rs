//! Passages and sentences of the author's that give a model the book's voice.

mod exemplar;
mod explicit;
mod nearest;
mod skeletons;
mod speakers;
mod speech;

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

pub use exemplar::Exemplar;
pub use skeletons::Skeleton;
pub use speakers::Speaker;
pub use speech::Speech;

use crate::findings::Finding;
use crate::text::document::{Document, Paragraph};
use crate::text::lexicon::List;
use crate::text::stats::spread;
use crate::text::{first_chars, last_chars};
use crate::voice::Passage;

const LEAST_CHARS: usize = 40;
const LEAST_DESCRIPTION_CHARS: usize = 80;
const MOST_CHARS: usize = 200;
/// A paragraph is known again by so many characters.
const KNOWN_BY_CHARS: usize = 10;

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Anchor {
    pub label: &'static str,
    pub text: String,
    pub file: String,
}

impl Anchor {
    pub fn line(&self) -> String {
        format!("[{}] {}", self.label, self.text)
    }
}

/// The chapters that may be offered as the author's voice, in reading order.
#[derive(Default)]
pub struct Pool<'a>(pub Vec<Source<'a>>);

pub struct Source<'a> {
    file: &'a str,
    document: Document<'a>,
    /// Nothing is offered from these.
    faulty_lines: BTreeSet<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Dialogue,
    Thought,
    Description,
    /// For a book that has no paragraph of the other kinds.
    Any,
}

/// A paragraph that may be offered.
#[derive(Clone, Copy)]
struct Candidate<'p> {
    source: &'p Source<'p>,
    paragraph: &'p Paragraph<'p>,
}

/// The lines of a chapter that its own findings, stray passages and sex scenes touch.
pub fn faulty_lines(document: &Document, findings: &[Finding], strays: &[Passage]) -> BTreeSet<usize> {
    let mut lines = BTreeSet::from_iter(explicit::lines(document));
    for place in findings.iter().flat_map(|finding| &finding.places) {
        lines.extend(place.line..=place.line_end);
    }
    for passage in strays {
        lines.extend(passage.line..=passage.line_end);
    }
    lines
}

impl<'a> Source<'a> {
    pub fn new(file: &'a str, document: Document<'a>, faulty_lines: BTreeSet<usize>) -> Source<'a> {
        Source { file, document, faulty_lines }
    }

    fn is_sound(&self, paragraph: &Paragraph) -> bool {
        !self.faulty_lines.contains(&paragraph.line)
    }
}

impl Pool<'_> {
    /// Offers no more the paragraphs of `file` that are in `shown`, whole or by their opening or their end.
    pub fn withhold(&mut self, file: &str, shown: &str) {
        let shown = Document::parse(shown).text;
        for Source { document, faulty_lines, .. } in self.0.iter_mut().filter(|source| source.file == file) {
            for paragraph in &document.paragraphs {
                let text = document.slice(&paragraph.span);
                let ends = [first_chars(text, KNOWN_BY_CHARS), last_chars(text, KNOWN_BY_CHARS)];
                if paragraph.chars >= KNOWN_BY_CHARS
                    && ends.iter().any(|end| shown.contains(end.trim_matches(['“', '”'])))
                {
                    faulty_lines.insert(paragraph.line);
                }
            }
        }
    }

    fn candidates(&self) -> Vec<Candidate<'_>> {
        let mut candidates = Vec::new();
        for source in &self.0 {
            let sound = source.document.paragraphs.iter().filter(|paragraph| source.is_sound(paragraph));
            candidates.extend(sound.map(|paragraph| Candidate { source, paragraph }));
        }
        candidates
    }

    /// A few of each kind, evenly spaced over the pool.
    pub fn anchors(&self) -> Vec<Anchor> {
        let mut anchors = Vec::new();
        for (kind, count) in [(Kind::Dialogue, 2), (Kind::Thought, 1), (Kind::Description, 2)] {
            self.add_spaced(&mut anchors, kind, count);
        }
        if anchors.is_empty() {
            self.add_spaced(&mut anchors, Kind::Any, 3);
        }
        anchors
    }

    /// Up to `count` anchors, one of each kind before any second.
    pub fn varied_anchors(&self, count: usize) -> Vec<Anchor> {
        let mut anchors = self.anchors();
        let mut seen = BTreeSet::new();
        let repeats: Vec<Anchor> = anchors.extract_if(.., |anchor| !seen.insert(anchor.label)).collect();
        anchors.into_iter().chain(repeats).take(count).collect()
    }

    fn add_spaced(&self, anchors: &mut Vec<Anchor>, kind: Kind, count: usize) {
        let mut seen: BTreeSet<&str> = anchors.iter().map(|anchor| anchor.text.as_str()).collect();
        let mut candidates = self.candidates();
        candidates.retain(|candidate| candidate.is(kind) && seen.insert(&candidate.paragraph.source));
        for at in spread(candidates.len(), count) {
            anchors.push(candidates[at].anchor(kind));
        }
    }

    /// The passage of the same kind as `paragraph` for which `misfit`, given its folded text, is least.
    pub fn like(
        &self,
        document: &Document,
        paragraph: &Paragraph,
        misfit: impl Fn(&str) -> f64,
    ) -> Option<Anchor> {
        let wanted = Kind::of(document, paragraph);
        let candidates = self.candidates();
        [wanted, Kind::Any].into_iter().find_map(|kind| {
            let of_kind = candidates.iter().filter(|candidate| candidate.is(kind));
            let rated = of_kind.map(|candidate| (misfit(candidate.folded()), candidate));
            rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, best)| best.anchor(kind))
        })
    }
}

impl Candidate<'_> {
    fn folded(&self) -> &str {
        self.source.document.slice(&self.paragraph.span)
    }

    fn is(&self, kind: Kind) -> bool {
        let Candidate { source: Source { document, .. }, paragraph } = self;
        let fits = |least| (least..=MOST_CHARS).contains(&paragraph.chars);
        let is_narration = !paragraph.has_dialogue && !paragraph.stray_close_quote;
        match kind {
            Kind::Dialogue | Kind::Thought if !fits(LEAST_CHARS) => false,
            Kind::Dialogue => Kind::of(document, paragraph) == kind,
            Kind::Thought => is_narration && Kind::of(document, paragraph) == kind,
            Kind::Description => is_narration && fits(LEAST_DESCRIPTION_CHARS),
            Kind::Any => paragraph.chars >= LEAST_CHARS,
        }
    }

    fn anchor(&self, kind: Kind) -> Anchor {
        let text = whole_sentences(&self.paragraph.source).to_owned();
        Anchor { label: kind.label(), text, file: self.source.file.to_owned() }
    }
}

impl Kind {
    fn of(document: &Document, paragraph: &Paragraph) -> Kind {
        if document.has_speech(&paragraph.span) {
            Kind::Dialogue
        } else if document.hits_within(List::Thought, &paragraph.span).is_empty() {
            Kind::Description
        } else {
            Kind::Thought
        }
    }

    fn label(self) -> &'static str {
        match self {
            Kind::Dialogue => "对话",
            Kind::Thought => "心理",
            Kind::Description => "描写",
            Kind::Any => "原文",
        }
    }
}

/// As much of a paragraph as an anchor has room for, cut after a sentence where it has one.
fn whole_sentences(paragraph: &str) -> &str {
    let kept = first_chars(paragraph, MOST_CHARS);
    match kept.rmatch_indices(['。', '！', '？', '”', '」']).next() {
        Some((at, mark)) if kept.len() < paragraph.len() => &kept[..at + mark.len()],
        _ => kept,
    }
}
