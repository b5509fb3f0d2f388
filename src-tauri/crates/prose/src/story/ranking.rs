//! Ranks passages for a question, by BM25 over characters and pairs of characters.

use foldhash::HashMap;

use crate::text::document::Document;
use crate::text::fold;
use crate::text::word_list::word_lists;
use crate::text::{Span, is_letter};

/// A passage is this many blocks of whole sentences, each at least this long: about 300 characters.
/// Passages overlap, so that no answer is cut from the words that lead to it.
const BLOCKS: usize = 3;
const BLOCK_CHARS: usize = 85;
/// BM25's usual constants: how soon repeats stop counting, and how much length is held against a passage.
const SATURATION: f64 = 1.2;
const LENGTH_WEIGHT: f64 = 0.75;
/// Stands for the second character of a term that has only one.
const ALONE: char = '\0';

word_lists! {
    ASKING => "story/asking",
}

pub struct Question {
    /// The indices of the terms. The names of one person share one.
    terms: HashMap<(char, char), usize>,
    /// With the index of their person's term.
    names: Vec<(String, usize)>,
    /// The terms of which a passage must have one: characters alone are in any passage.
    telling: Vec<usize>,
    count: usize,
}

/// A text in blocks, with how often each has each term.
pub struct Tally {
    blocks: Vec<Block>,
}

struct Block {
    span: Span,
    chars: usize,
    uses: Vec<u16>,
}

pub struct Ranked {
    /// The index of its text's tally.
    pub text: usize,
    pub span: Span,
    pub score: f64,
}

impl Question {
    /// `people` are all the names of each person.
    pub fn new(question: &str, people: &[&[String]]) -> Question {
        let mut asked = fold::simplified(question).to_lowercase();
        let mut question =
            Question { terms: HashMap::default(), names: Vec::new(), telling: Vec::new(), count: 0 };
        for names in people.iter().filter(|names| names.len() > 1) {
            let mut names: Vec<String> = names.iter().map(|name| fold::simplified(name)).collect();
            names.sort_by_key(|name| usize::MAX - name.len());
            if let Some(used) = names.iter().find(|name| asked.contains(*name)) {
                asked = asked.replace(used, " ");
                question.names.extend(names.into_iter().map(|name| (name, question.count)));
                question.count += 1;
            }
        }
        let rest = ASKING.cut_from(&asked);
        let has_words = rest.contains(is_letter) || question.count > 0;
        for run in if has_words { &rest } else { &asked }.split(|c| !is_letter(c)) {
            let pairs = run.chars().zip(run.chars().skip(1));
            for term in run.chars().map(|c| (c, ALONE)).chain(pairs) {
                question.terms.entry(term).or_insert_with(|| {
                    question.count += 1;
                    question.count - 1
                });
            }
        }
        let pairs = question.terms.iter().filter(|((_, second), _)| *second != ALONE).map(|(_, &term)| term);
        question.telling = pairs.chain(question.names.iter().map(|(_, term)| *term)).collect();
        question
    }

    pub fn tally(&self, document: &Document) -> Tally {
        let mut blocks: Vec<Block> = Vec::new();
        for sentence in &document.sentences {
            let mut rest = sentence.span.clone();
            // Text without punctuation is one sentence, however long.
            while !rest.is_empty() {
                if blocks.last().is_none_or(|block| block.chars >= BLOCK_CHARS) {
                    blocks.push(Block { span: rest.start..rest.start, chars: 0, uses: vec![0; self.count] });
                }
                let piece = crate::text::first_chars(document.slice(&rest), 2 * BLOCK_CHARS);
                let block = blocks.last_mut().expect("one was just added");
                self.each_use(piece, |term, _| block.uses[term] += 1);
                rest.start += piece.len();
                block.chars += piece.chars().count();
                block.span.end = rest.start;
            }
        }
        Tally { blocks }
    }

    fn each_use(&self, text: &str, mut visit: impl FnMut(usize, Span)) {
        let mut previous: Option<(usize, char)> = None;
        for (at, c) in text.char_indices() {
            let c = c.to_ascii_lowercase();
            let Some(&term) = self.terms.get(&(c, ALONE)) else {
                previous = None;
                continue;
            };
            let end = at + c.len_utf8();
            visit(term, at..end);
            if let Some((start, before)) = previous.replace((at, c))
                && let Some(&pair) = self.terms.get(&(before, c))
            {
                visit(pair, start..end);
            }
        }
        for (name, term) in &self.names {
            text.match_indices(name).for_each(|(at, _)| visit(*term, at..at + name.len()));
        }
    }

    /// The stretches of two or more characters in `span` that the question has too.
    pub fn matches(&self, document: &Document, span: &Span) -> Vec<Span> {
        let text = document.slice(span);
        let mut found: Vec<Span> = Vec::new();
        self.each_use(text, |_, used| {
            if text[used.clone()].chars().count() > 1 {
                found.push(span.start + used.start..span.start + used.end);
            }
        });
        found.sort_by_key(|used| used.start);
        found.dedup_by(|next, kept| {
            let overlaps = next.start < kept.end;
            if overlaps {
                kept.end = kept.end.max(next.end);
            }
            overlaps
        });
        found
    }

    /// The passages that have any term and do not overlap a better one, the best first.
    pub fn rank(&self, tallies: &[Tally]) -> Vec<Ranked> {
        let passages = || tallies.iter().flat_map(Tally::passages);
        let total = passages().count() as f64;
        let usual_chars = passages().flatten().map(|block| block.chars).sum::<usize>() as f64 / total;
        let rarities: Vec<f64> = (0..self.count)
            .map(|term| {
                let having = passages().filter(|passage| uses_in(passage, term) > 0.0).count() as f64;
                (1.0 + (total - having + 0.5) / (having + 0.5)).ln()
            })
            .collect();
        let score = |passage: &[Block]| {
            let chars = passage.iter().map(|block| block.chars).sum::<usize>() as f64;
            let damping = SATURATION * (1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * chars / usual_chars);
            let of_term = |(term, rarity): (usize, &f64)| {
                let uses = uses_in(passage, term);
                rarity * uses * (SATURATION + 1.0) / (uses + damping)
            };
            rarities.iter().enumerate().map(of_term).sum::<f64>()
        };
        let mut ranked = Vec::new();
        for (text, tally) in tallies.iter().enumerate() {
            let mut scored: Vec<(usize, &[Block], f64)> =
                tally.passages().enumerate().map(|(at, passage)| (at, passage, score(passage))).collect();
            scored.sort_by(|a, b| b.2.total_cmp(&a.2));
            let mut is_taken = vec![false; tally.blocks.len()];
            for (at, passage, score) in scored {
                let blocks = &mut is_taken[at..at + passage.len()];
                let is_telling =
                    self.telling.is_empty() || self.telling.iter().any(|&term| uses_in(passage, term) > 0.0);
                if score > 0.0 && is_telling && !blocks.contains(&true) {
                    blocks.fill(true);
                    ranked.push(Ranked {
                        text,
                        span: passage[0].span.start..passage[passage.len() - 1].span.end,
                        score,
                    });
                }
            }
        }
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        ranked
    }
}

impl Tally {
    fn passages(&self) -> impl Iterator<Item = &[Block]> {
        self.blocks.windows(BLOCKS.min(self.blocks.len()).max(1))
    }
}

fn uses_in(passage: &[Block], term: usize) -> f64 {
    passage.iter().map(|block| f64::from(block.uses[term])).sum()
}
