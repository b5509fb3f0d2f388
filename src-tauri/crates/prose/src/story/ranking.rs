//! Ranks passages for a question, by BM25 over characters and pairs of characters.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::text::document::Document;
use crate::text::fold;
use crate::text::word_list::word_lists;
use crate::text::{Span, is_letter};

/// A passage is this many blocks of whole sentences, each at least this long: about 300 characters.
/// Passages overlap, so that no answer is cut from the words that lead to it.
const BLOCKS: usize = 3;
const BLOCK_CHARS: usize = 85;
/// BM25's constants: how soon repeats stop counting, and how much length is held against a passage.
const SATURATION: f64 = 1.6;
const LENGTH_WEIGHT: f64 = 0.75;
/// A record of a few words is scored as if it had this many, or it would outrank any passage.
const LEAST_CHARS: f64 = 200.0;
const USUAL_CHARS: f64 = 300.0;
/// A name is one term, where a word is its characters and their pairs.
const NAME_WEIGHT: f64 = 2.0;
/// What is left of a passage's score if only its chapter names the one asked about, and if not even that does.
const NAMED_NEARBY: f64 = 0.75;
const NOT_NAMED: f64 = 0.5;
/// What a term adds by being in the middle block. So words that stand together count for more, and the passage
/// that is picked has what comes before and after them.
const MIDDLE_WEIGHT: f64 = 0.5;
const AGREEMENT_WEIGHT: f64 = 0.3;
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
    wordings: Vec<Wording>,
    count: usize,
}

/// One way of asking it.
#[derive(Default)]
struct Wording {
    /// With their weights.
    terms: Vec<(usize, f64)>,
    /// The terms of which a passage must have one: characters alone are in any passage.
    telling: Vec<usize>,
    /// The terms for whom it asks about.
    subjects: Vec<usize>,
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
    /// `subjects` are all the names of each person, place and thing.
    pub fn new(wordings: &[&str], subjects: &[&[String]]) -> Question {
        let mut question =
            Question { terms: HashMap::default(), names: Vec::new(), wordings: Vec::new(), count: 0 };
        let simplified = |names: &&[String]| names.iter().map(|name| fold::simplified(name)).collect();
        let subjects: Vec<Vec<String>> = subjects.iter().map(simplified).collect();
        wordings.iter().for_each(|wording| question.add(wording, &subjects));
        question
    }

    fn add(&mut self, asked: &str, subjects: &[Vec<String>]) {
        let mut asked = fold::simplified(asked).to_lowercase();
        let mut wording = Wording::default();
        let mut names: Vec<(&String, &Vec<String>)> =
            subjects.iter().flat_map(|all| all.iter().map(move |name| (name, all))).collect();
        names.sort_by_key(|(name, _)| Reverse(name.len()));
        for (name, all) in names {
            if asked.contains(name) {
                asked = asked.replace(name, " ");
                self.names.extend(all.iter().map(|name| (name.clone(), self.count)));
                wording.terms.push((self.count, NAME_WEIGHT));
                wording.subjects.push(self.count);
                self.count += 1;
            }
        }
        wording.telling = wording.subjects.clone();
        let rest = ASKING.cut_from(&asked);
        let has_words = rest.contains(is_letter) || !wording.subjects.is_empty();
        for run in if has_words { &rest } else { &asked }.split(|c| !is_letter(c)) {
            let pairs = run.chars().zip(run.chars().skip(1));
            for chars in run.chars().map(|c| (c, ALONE)).chain(pairs) {
                let term = *self.terms.entry(chars).or_insert(self.count);
                self.count = self.count.max(term + 1);
                if !wording.terms.contains(&(term, 1.0)) {
                    wording.terms.push((term, 1.0));
                    wording.telling.extend((chars.1 != ALONE).then_some(term));
                }
            }
        }
        // A question about someone who has no card still opens with their name.
        if wording.subjects.is_empty() {
            wording.subjects.extend(wording.telling.first());
        }
        self.wordings.push(wording);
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
    /// Each wording's best scores 1, and a passage that others find too scores more.
    pub fn rank(&self, tallies: &[Tally]) -> Vec<Ranked> {
        let rarities = rarities(tallies, self.count);
        let by_wording: Vec<Vec<f64>> =
            self.wordings.iter().map(|wording| wording.scores(tallies, &rarities)).collect();
        let mut scores = (0..).map(|at| {
            let scores = by_wording.iter().map(|scores| scores[at]);
            let best = scores.clone().fold(0.0, f64::max);
            best + AGREEMENT_WEIGHT * (scores.sum::<f64>() - best)
        });
        let mut ranked = Vec::new();
        for (text, tally) in tallies.iter().enumerate() {
            let mut scored: Vec<_> = tally.passages().enumerate().zip(&mut scores).collect();
            scored.sort_by(|a, b| b.1.total_cmp(&a.1));
            let mut is_taken = vec![false; tally.blocks.len()];
            for ((at, passage), score) in scored {
                let blocks = &mut is_taken[at..at + passage.len()];
                if score > 0.0 && !blocks.contains(&true) {
                    blocks.fill(true);
                    let span = passage[0].span.start..passage[passage.len() - 1].span.end;
                    ranked.push(Ranked { text, span, score });
                }
            }
        }
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        ranked
    }
}

/// Of each term, among all passages.
fn rarities(tallies: &[Tally], terms: usize) -> Vec<f64> {
    let passages = || tallies.iter().flat_map(Tally::passages);
    let total = passages().count() as f64;
    let rarity = |term| {
        let having = passages().filter(|passage| uses_in(passage, term) > 0.0).count() as f64;
        (1.0 + (total - having + 0.5) / (having + 0.5)).ln()
    };
    (0..terms).map(rarity).collect()
}

impl Wording {
    /// For every passage, as a share of the best.
    fn scores(&self, tallies: &[Tally], rarities: &[f64]) -> Vec<f64> {
        let mut scores = Vec::new();
        for tally in tallies {
            let is_in_text: Vec<bool> =
                self.subjects.iter().map(|&term| uses_in(&tally.blocks, term) > 0.0).collect();
            scores.extend(
                tally
                    .passages()
                    .map(|passage| self.score(passage, rarities) * self.presence(passage, &is_in_text)),
            );
        }
        let best = scores.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        scores.iter().map(|score| score / best).collect()
    }

    fn score(&self, passage: &[Block], rarities: &[f64]) -> f64 {
        if !self.telling.is_empty() && self.telling.iter().all(|&term| uses_in(passage, term) == 0.0) {
            return 0.0;
        }
        let damping = SATURATION
            * (1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * chars_in(passage).max(LEAST_CHARS) / USUAL_CHARS);
        let of_term = |&(term, weight): &(usize, f64)| {
            let uses = uses_in(passage, term);
            let in_the_middle = if passage[passage.len() / 2].uses[term] > 0 { MIDDLE_WEIGHT } else { 0.0 };
            weight * rarities[term] * (uses * (SATURATION + 1.0) / (uses + damping) + in_the_middle)
        };
        self.terms.iter().map(of_term).sum()
    }

    /// How far the passage is about those who are asked about.
    fn presence(&self, passage: &[Block], is_in_text: &[bool]) -> f64 {
        let of_one = |(&term, &is_in_text): (&usize, &bool)| match uses_in(passage, term) > 0.0 {
            true => 1.0,
            false if is_in_text => NAMED_NEARBY,
            false => NOT_NAMED,
        };
        match self.subjects.len() {
            0 => 1.0,
            count => self.subjects.iter().zip(is_in_text).map(of_one).sum::<f64>() / count as f64,
        }
    }
}

fn chars_in(passage: &[Block]) -> f64 {
    passage.iter().map(|block| block.chars).sum::<usize>() as f64
}

impl Tally {
    fn passages(&self) -> impl Iterator<Item = &[Block]> {
        self.blocks.windows(BLOCKS.min(self.blocks.len()).max(1))
    }
}

fn uses_in(passage: &[Block], term: usize) -> f64 {
    passage.iter().map(|block| f64::from(block.uses[term])).sum()
}
