//! What an author took out of one chapter of a model's.

use std::collections::HashSet;
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::lesson::Example;
use super::wording::is_a_coda;
use crate::findings::ending::closing_sentences;
use crate::text::document::Document;
use crate::text::lexicon::List;
use crate::text::{self, Span, is_letter, span_of};

/// Phrases that a model reaches for, whatever is being told.
const STOCK: [List; 7] = [
    List::Gesture,
    List::StockGlance,
    List::StockSmile,
    List::CrowdShock,
    List::FillerTransition,
    List::ToldEmotion,
    List::Officialese,
];
/// Sentences that keep less than this share were not edited but dropped.
const LEAST_SHARE_KEPT: f64 = 0.35;
/// So many sentences may go, or be written anew, for their wording. With more, the story has changed.
const MOST_DROPPED_SENTENCES: usize = 2;
const MOST_REWRITTEN_SENTENCES: usize = 6;
/// Longer stretches are not compared letter by letter.
const MOST_COMPARED_CHARS: usize = 1500;
/// Of a chapter of more sentences, only the first so many are compared.
const MOST_SENTENCES: usize = 2000;
const MOST_ENDING_CHARS: usize = 200;
/// An example shows this much to either side of a cut, and at most that much in all.
const CONTEXT_CHARS: usize = 14;
const EXAMPLE_CHARS: usize = 40;

/// All its texts are folded, except the examples.
pub struct Rework {
    /// The chapter's id.
    pub chapter: String,
    /// Of all that it was made from.
    pub fingerprint: u64,
    pub(super) cuts: Vec<Cut>,
    pub(super) ending: Option<Example>,
    /// The chapter as the author left it.
    pub(super) kept: String,
}

/// Words that went, within one clause.
pub(super) struct Cut {
    pub words: String,
    /// The rest of the clause, to either side.
    pub lead: String,
    pub rest: String,
    /// What came in their place, where they were all that went.
    pub instead: String,
    pub stock: Vec<String>,
    pub aim: Aim,
    pub example: Example,
}

/// What the author was taking out. The less of it these words are, the less they say.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    Words,
    Sentence,
    Passage,
}

/// A stretch of the old text, and what stands for it in the new.
struct Edit {
    old: Span,
    new: Span,
}

struct Versions<'d> {
    old: &'d Document<'d>,
    new: &'d Document<'d>,
}

impl Rework {
    /// `models_lines` are those of `old` that a model wrote, in order.
    pub fn of(chapter: &str, old: &Document, new: &Document, models_lines: &[usize]) -> Rework {
        let versions = Versions { old, new };
        let is_a_models =
            |span: &Span| models_lines.binary_search(&old.paragraph_at(span.start).line).is_ok();
        let standing: HashSet<&str> = sentences(new).into_iter().collect();
        let was_moved = |span: &Span| standing.contains(old.slice(&old.sentence_span_at(span.start)).trim());
        let fingerprint =
            text::stable_hash([chapter, old.source, new.source, &format!("{models_lines:?}")].join("\0"));
        let mut rework = Rework {
            chapter: chapter.to_owned(),
            fingerprint,
            cuts: Vec::new(),
            ending: None,
            kept: new.text.clone(),
        };
        for (changed, count) in versions.changed_sentences() {
            let edits = versions.edits_within(&changed);
            let aim = match edits {
                Some(_) => Aim::Words,
                None if count <= MOST_DROPPED_SENTENCES => Aim::Sentence,
                None if count <= MOST_REWRITTEN_SENTENCES && !changed.new.is_empty() => Aim::Passage,
                None => continue,
            };
            for edit in edits.unwrap_or_else(|| vec![changed]) {
                for clause in
                    clauses(old, &edit.old).filter(|clause| is_a_models(clause) && !was_moved(clause))
                {
                    rework.cuts.push(versions.cut(&edit, clause, aim));
                }
            }
        }
        let ending = versions.dropped_ending().filter(|span| is_a_models(span) && !was_moved(span));
        rework.ending = ending.map(|span| Example { before: shown(old, &span), after: String::new() });
        rework
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cuts.is_empty() && self.ending.is_none()
    }
}

fn sentences<'d>(document: &'d Document) -> Vec<&'d str> {
    document
        .sentences
        .iter()
        .take(MOST_SENTENCES)
        .map(|sentence| document.slice(&sentence.span).trim())
        .collect()
}

fn clauses<'d>(document: &'d Document, span: &Span) -> impl Iterator<Item = Span> + use<'d> {
    let clauses = document.slice(span).split(|c| !is_letter(c)).filter(|clause| !clause.is_empty());
    clauses.map(|clause| span_of(&document.text, clause))
}

/// Where those sentences lie. None of them lie where the next one starts.
fn extent(document: &Document, sentences: Range<usize>) -> Span {
    let start = document.sentences.get(sentences.start).map_or(document.text.len(), |first| first.span.start);
    start..document.sentences[sentences].last().map_or(start, |last| last.span.end)
}

/// As the author typed it, on one line.
fn shown(document: &Document, span: &Span) -> String {
    if span.is_empty() {
        return String::new();
    }
    let typed: String = text::lines(document.source_of(span)).map(text::trim).collect();
    text::clip(&typed, EXAMPLE_CHARS)
}

/// `span` with the clause to either side of it, as far as that is in its sentence.
fn with_context(document: &Document, span: &Span) -> Span {
    let lead = text::last_chars(&document.text[..span.start], CONTEXT_CHARS);
    let comma = lead.len() - lead.trim_end_matches('，').len();
    let lead_bytes = comma + lead[..lead.len() - comma].rsplit(|c| !is_letter(c)).next().map_or(0, str::len);
    let rest = text::first_chars(&document.text[span.end..], CONTEXT_CHARS);
    let comma = rest.len() - rest.trim_start_matches('，').len();
    let rest_bytes = comma + rest[comma..].split(|c| !is_letter(c)).next().map_or(0, str::len);
    span.start - lead_bytes..span.end + rest_bytes
}

impl Versions<'_> {
    /// Each run of old sentences that did not survive as it was, with how many they are.
    fn changed_sentences(&self) -> Vec<(Edit, usize)> {
        let mut changed = Vec::new();
        for op in capture_diff_slices(Algorithm::Myers, &sentences(self.old), &sentences(self.new)) {
            if matches!(op.tag(), DiffTag::Delete | DiffTag::Replace) {
                let edit =
                    Edit { old: extent(self.old, op.old_range()), new: extent(self.new, op.new_range()) };
                changed.push((edit, op.old_range().len()));
            }
        }
        changed
    }

    /// `None` where the sentences were dropped or written anew.
    fn edits_within(&self, changed: &Edit) -> Option<Vec<Edit>> {
        let [old, new] = [self.old.slice(&changed.old), self.new.slice(&changed.new)];
        let [old_chars, new_chars]: [Vec<char>; 2] = [old.chars().collect(), new.chars().collect()];
        if old_chars.len().max(new_chars.len()) > MOST_COMPARED_CHARS {
            return None;
        }
        let bytes = |chars: &[char]| chars.iter().map(|c| c.len_utf8()).sum::<usize>();
        let mut edits: Vec<Edit> = Vec::new();
        let mut kept = 0;
        let mut old_at = changed.old.start;
        let mut new_at = changed.new.start;
        for op in capture_diff_slices(Algorithm::Myers, &old_chars, &new_chars) {
            let old = old_at..old_at + bytes(&old_chars[op.old_range()]);
            let new = new_at..new_at + bytes(&new_chars[op.new_range()]);
            old_at = old.end;
            new_at = new.end;
            match edits.last_mut() {
                _ if op.tag() == DiffTag::Equal => kept += op.old_range().len(),
                // One character between two changes is the same by chance.
                Some(last) if self.old.text[last.old.end..old.start].chars().count() <= 1 => {
                    last.old.end = old.end;
                    last.new.end = new.end;
                }
                _ => edits.push(Edit { old, new }),
            }
        }
        Some(edits).filter(|_| kept as f64 >= LEAST_SHARE_KEPT * old_chars.len() as f64)
    }

    fn cut(&self, edit: &Edit, clause: Span, aim: Aim) -> Cut {
        let Versions { old, new } = self;
        let mut stock = Vec::new();
        for list in STOCK {
            let hits = old.hits_within(list, &clause).iter().filter(|hit| hit.span.end <= clause.end);
            stock.extend(hits.map(|hit| old.slice(&hit.span).to_owned()));
        }
        // A comparison that goes is known by the word that opens it.
        let opening_simile = old
            .hits_within(List::Simile, &clause)
            .first()
            .filter(|hit| aim == Aim::Words && hit.span.start == clause.start && hit.span.end <= clause.end);
        stock.extend(opening_simile.map(|hit| old.slice(&hit.span).to_owned()));
        let added = new.slice(&edit.new);
        let is_swap = clause == edit.old && added.chars().all(is_letter);
        let is_whole_sentence = old.sentence_span_at(edit.old.start).start == edit.old.start
            && old.sentence_span_at(clause.start).end <= edit.old.end;
        let example = if is_whole_sentence {
            Example { before: shown(old, &with_context(old, &clause)), after: shown(new, &edit.new) }
        } else {
            Example {
                before: shown(old, &with_context(old, &edit.old)),
                after: shown(new, &with_context(new, &edit.new)),
            }
        };
        let lead = text::last_chars(&old.text[..clause.start], CONTEXT_CHARS);
        let rest = text::first_chars(&old.text[clause.end..], CONTEXT_CHARS);
        Cut {
            words: old.slice(&clause).to_owned(),
            lead: lead.rsplit(|c| !is_letter(c)).next().unwrap_or_default().to_owned(),
            rest: rest.split(|c| !is_letter(c)).next().unwrap_or_default().to_owned(),
            instead: if is_swap { added.to_owned() } else { String::new() },
            stock,
            aim,
            example,
        }
    }

    /// The last lines, if the chapter now stops short of them and they had left the scene.
    fn dropped_ending(&self) -> Option<Span> {
        let last_kept = *sentences(self.new).last()?;
        let old = sentences(self.old);
        let first_dropped = old.iter().rposition(|sentence| is_nearly(sentence, last_kept))? + 1;
        let dropped = extent(self.old, first_dropped..self.old.sentences.len());
        let is_short = (1..=MOST_ENDING_CHARS).contains(&self.old.slice(&dropped).chars().count());
        let last = closing_sentences(self.old).pop()?;
        Some(dropped).filter(|_| is_short && is_a_coda(self.old, &last))
    }
}

fn is_nearly(one: &str, other: &str) -> bool {
    let pairs = text::pairs(other);
    one == other || 2 * text::pairs(one).iter().filter(|pair| pairs.contains(pair)).count() > pairs.len()
}
