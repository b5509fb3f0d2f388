//! Passages and sentences of the author's that give a model the book's voice.
//!
//! They are spaced evenly over the whole baseline. Each chapter's [`Stock`] of candidates is cached,
//! so only the few chapters that supply a pick are read.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::document::{Document, Paragraph};
use crate::lexicon::List;
use crate::plan;
use crate::stats::spread;
use crate::text::{Span, first_chars, pairs};

const SEARCHED_CHAPTERS: usize = 24;

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Anchor {
    pub label: &'static str,
    pub text: String,
    pub file: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Skeleton {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Dialogue,
    Thought,
    Description,
    AnyPassage,
    Sentence,
    ShortPassage,
}

const KINDS: [Kind; 6] =
    [Kind::Dialogue, Kind::Thought, Kind::Description, Kind::AnyPassage, Kind::Sentence, Kind::ShortPassage];

/// How many candidates of each kind a chapter holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stock([usize; 6]);

impl Stock {
    pub fn of(document: &Document) -> Stock {
        Stock(KINDS.map(|kind| candidates(document, kind).len()))
    }
}

/// The baseline's chapters, and a way to read one by its index.
pub struct Pool<'a> {
    pub chapters: Vec<(&'a str, &'a Stock)>,
    pub read: &'a dyn Fn(usize) -> Option<String>,
}

struct Pick {
    file: String,
    source: String,
    folded: String,
}

impl Pool<'_> {
    pub fn anchors(&self) -> Vec<Anchor> {
        let mut anchors: Vec<Anchor> = Vec::new();
        for (kind, count) in
            [(Kind::Dialogue, 2), (Kind::Thought, 1), (Kind::Description, 2), (Kind::AnyPassage, 3)]
        {
            if kind == Kind::AnyPassage && !anchors.is_empty() {
                break;
            }
            let picks = self.pick(kind, count, anchors.iter().map(|anchor| anchor.text.clone()).collect());
            anchors.extend(picks.into_iter().map(|pick| Anchor {
                label: kind.label(),
                text: first_chars(&pick.source, 200).to_owned(),
                file: pick.file,
            }));
        }
        anchors
    }

    /// The passages that share the most telling pairs of characters with `scene`.
    pub fn nearest(&self, scene: &str, count: usize) -> Vec<Anchor> {
        let wanted: Vec<String> =
            plan::fragments(scene, &[]).iter().flat_map(|run| pairs(run)).take(80).collect();
        let mut passages: Vec<(Anchor, Vec<bool>)> = Vec::new();
        for index in spread(self.chapters.len(), SEARCHED_CHAPTERS) {
            let Some(text) = (self.read)(index) else { continue };
            let document = Document::parse(&text);
            for paragraph in document.paragraphs.iter().filter(|paragraph| paragraph.chars >= 30) {
                let folded = first_chars(document.slice(&paragraph.span), 200);
                let label = if has_speech(folded) { Kind::Dialogue } else { Kind::Description }.label();
                let anchor = Anchor {
                    label,
                    text: whole_sentences(paragraph.source).into(),
                    file: self.chapters[index].0.into(),
                };
                passages.push((anchor, wanted.iter().map(|pair| folded.contains(pair)).collect()));
            }
        }
        let rarity = |at: usize| {
            (1.0 + passages.len() as f64 / passages.iter().filter(|(_, has)| has[at]).count().max(1) as f64)
                .ln()
        };
        let weights: Vec<f64> = (0..wanted.len()).map(rarity).collect();
        let score = |has: &[bool]| {
            has.iter().zip(&weights).filter(|(has, _)| **has).map(|(_, weight)| weight).sum::<f64>()
        };
        passages.retain(|(_, has)| has.contains(&true));
        passages.sort_by(|a, b| score(&b.1).total_cmp(&score(&a.1)));
        passages.dedup_by(|a, b| a.0.text == b.0.text);
        passages.into_iter().take(count).map(|(anchor, _)| anchor).collect()
    }

    pub fn skeletons(&self) -> Vec<Skeleton> {
        let sentences = self.pick(Kind::Sentence, 4, Vec::new());
        if sentences.is_empty() {
            let passages = self.pick(Kind::ShortPassage, 4, Vec::new()).into_iter();
            return passages
                .map(|pick| Skeleton { kind: "陈述", text: first_chars(&pick.source, 60).to_owned() })
                .collect();
        }
        sentences
            .into_iter()
            .map(|pick| Skeleton { kind: sentence_type(&pick.folded), text: pick.source })
            .collect()
    }

    /// A pick that is already `taken` gives way to a neighbour.
    fn pick(&self, kind: Kind, count: usize, mut taken: Vec<String>) -> Vec<Pick> {
        let total = self.chapters.iter().map(|(_, stock)| stock.0[kind as usize]).sum();
        let pick_near = |wanted: usize| {
            let nearby = [wanted, wanted + 1, wanted.wrapping_sub(1)].into_iter().filter(|&at| at < total);
            let pick =
                nearby.filter_map(|at| self.nth(kind, at)).find(|pick| !taken.contains(&pick.source))?;
            taken.push(pick.source.clone());
            Some(pick)
        };
        spread(total, count).into_iter().filter_map(pick_near).collect()
    }

    fn nth(&self, kind: Kind, mut position: usize) -> Option<Pick> {
        let index = self.chapters.iter().position(|(_, stock)| {
            position.checked_sub(stock.0[kind as usize]).map(|rest| position = rest).is_none()
        })?;
        let text = (self.read)(index)?;
        let document = Document::parse(&text);
        let span = candidates(&document, kind).into_iter().nth(position)?;
        Some(Pick {
            file: self.chapters[index].0.to_owned(),
            source: document.source_of(&span).trim().to_owned(),
            folded: document.slice(&span).to_owned(),
        })
    }
}

impl Kind {
    fn label(self) -> &'static str {
        match self {
            Kind::Dialogue => "对话",
            Kind::Thought => "心理",
            Kind::Description => "描写",
            _ => "原文",
        }
    }

    fn admits(self, document: &Document, paragraph: &Paragraph) -> bool {
        let narration = !paragraph.has_dialogue && !paragraph.stray_close_quote;
        let fits = |least| (least..=200).contains(&paragraph.chars);
        match self {
            Kind::Dialogue => {
                fits(40) && paragraph.has_dialogue && has_speech(document.slice(&paragraph.span))
            }
            Kind::Thought => {
                fits(40) && narration && !document.hits_within(List::Thought, &paragraph.span).is_empty()
            }
            Kind::Description => fits(80) && narration,
            Kind::AnyPassage => paragraph.chars >= 40,
            Kind::ShortPassage => paragraph.chars >= 15,
            Kind::Sentence => false,
        }
    }
}

fn candidates(document: &Document, kind: Kind) -> Vec<Span> {
    if kind != Kind::Sentence {
        return document
            .paragraphs
            .iter()
            .filter(|p| kind.admits(document, p))
            .map(|p| p.span.clone())
            .collect();
    }
    let mut whole: Vec<Span> = Vec::new();
    for sentence in &document.sentences {
        let continues_a_quote =
            document.is_spoken(sentence.span.start) && document.char_after(sentence.span.start) != '“';
        match whole.last_mut() {
            Some(last) if continues_a_quote && last.end == sentence.span.start => {
                last.end = sentence.span.end
            }
            _ => whole.push(sentence.span.clone()),
        }
    }
    whole.retain(|span| (20..=45).contains(&document.slice(span).chars().count()));
    whole
}

/// Quotes round a mere name or term are no speech.
fn has_speech(folded: &str) -> bool {
    folded.starts_with('“')
        || folded.contains("：“")
        || folded.match_indices('”').any(|(at, _)| folded[..at].ends_with(['。', '！', '？', '，', '…', '—']))
}

fn whole_sentences(paragraph: &str) -> &str {
    let kept = first_chars(paragraph, 200);
    let end =
        kept.rmatch_indices(['。', '！', '？', '”', '」']).next().filter(|_| kept.len() < paragraph.len());
    end.map_or(kept, |(at, mark)| &kept[..at + mark.len()])
}

fn sentence_type(folded: &str) -> &'static str {
    if has_speech(folded) {
        "对话"
    } else if folded.ends_with('？') {
        "疑问"
    } else if ["想", "觉得", "仿佛", "好像", "似乎"].iter().any(|word| folded.contains(word)) {
        "心理"
    } else {
        "陈述"
    }
}
