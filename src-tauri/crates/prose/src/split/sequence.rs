//! Picks, among the lines that could be headings, those whose numbers make a book.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::heading::{Family, Form, Reading};
use super::junk::Junk;
use crate::text::{self, Span};

/// A line that has the form of a heading.
pub struct Candidate<'a> {
    pub line: Span,
    pub text: &'a str,
    pub form: Form<'a>,
    /// Bytes of story between this and the next candidate.
    pub body: usize,
    /// Set for an entry in a table of contents and for a heading's second printing.
    pub junk: Option<Junk>,
}

impl Candidate<'_> {
    fn reading(&self) -> Option<&Reading<'_>> {
        match &self.form {
            Form::Numbered(readings) => readings.first(),
            _ => None,
        }
    }

    fn title(&self) -> String {
        let marked = self.reading().filter(|reading| reading.certain);
        marked.map_or("", |reading| reading.title).chars().filter(|&c| text::is_letter(c)).collect()
    }

    /// The same for two printings of one heading.
    fn identity(&self) -> (Option<(Family, u32)>, String) {
        match self.reading().filter(|reading| reading.family != Family::Fused) {
            Some(reading) => (Some((reading.family, reading.number)), String::new()),
            None => (None, self.text.chars().filter(|&c| text::is_letter(c)).collect()),
        }
    }
}

pub fn mark_reprints(candidates: &mut [Candidate]) {
    let identities: Vec<_> = candidates.iter().map(Candidate::identity).collect();
    let last_use: HashMap<_, usize> = identities.iter().zip(0..).collect();
    // Before any story, two listed headings are a table of contents; later it takes four.
    let story_begins = candidates.iter().position(|candidate| candidate.body >= 600).unwrap_or(usize::MAX);
    let mut start = 0;
    while start < candidates.len() {
        // Lines with no story between them, up to where the count starts again.
        let (mut highest, mut seen) = (0, HashSet::new());
        let mut climbs = |at: usize| match identities[at].0 {
            Some((_, number)) => std::mem::replace(&mut highest, number) < number || number == 0,
            None => seen.insert(&identities[at]),
        };
        let follows = |at: usize| at == start || candidates[at - 1].body == 0;
        let end =
            (start..candidates.len()).find(|&at| !follows(at) || !climbs(at)).unwrap_or(candidates.len());
        let recurs = |at: &usize| last_use[&identities[*at]] >= end;
        let family = |at: usize| candidates[at].reading().map(|reading| reading.family);
        let listed: Vec<usize> = (start..end).filter(recurs).collect();
        let is_list =
            listed.windows(2).filter(|pair| family(pair[0]).is_some() && family(pair[0]) == family(pair[1]));
        if is_list.count() >= if start <= story_begins { 1 } else { 3 } {
            listed.into_iter().for_each(|at| candidates[at].junk = Some(Junk::Contents));
        }
        start = end.max(start + 1);
    }
    for at in (1..candidates.len()).rev() {
        let (first, second) = (&candidates[at - 1], &candidates[at]);
        // A site may put its menu between the two printings.
        let is_close = first.body == 0
            || first.body < 900 && !first.title().is_empty() && first.title() == second.title();
        if is_close && first.junk.is_none() && identities[at] == identities[at - 1] {
            candidates[at].junk = Some(Junk::RepeatedHeading);
            candidates[at - 1].body += candidates[at].body;
        }
    }
}

#[derive(Clone)]
pub struct Link<'a> {
    /// Its index among the candidates.
    pub at: usize,
    pub reading: Reading<'a>,
    score: f64,
    previous: Option<usize>,
}

/// The best-scoring run of one family's headings. Each heading earns points and each break in the count
/// costs some: a certain heading always pays for its breaks, a doubtful one only by filling a gap.
fn best_chain<'a>(candidates: &[Candidate<'a>], family: Family) -> Vec<Link<'a>> {
    let mut links: Vec<Link> = Vec::new();
    let mut best_at_number: HashMap<u32, usize> = HashMap::new();
    let (mut best, mut best_before_volume): (Option<usize>, Option<usize>) = (None, None);
    for (at, candidate) in candidates.iter().enumerate().filter(|(_, candidate)| candidate.junk.is_none()) {
        let Form::Numbered(readings) = &candidate.form else {
            best_before_volume = best;
            continue;
        };
        let first_new = links.len();
        for reading in readings.iter().filter(|reading| reading.family == family) {
            let number = reading.number;
            let steps = (1..=4).filter_map(|step| {
                let cost = if step == 1 { 0.0 } else { 0.5 + 0.15 * f64::from(step) };
                Some((Some(*best_at_number.get(&number.checked_sub(step)?)?), cost))
            });
            let leaps = [
                (None, if number <= 1 { 0.0 } else { 1.2 }),
                (best, if reading.certain { 1.4 } else { 4.0 }),
                (best_before_volume, if number == 1 { 0.0 } else { 4.0 }),
            ];
            let (score, previous) = (leaps.into_iter().chain(steps))
                .map(|(previous, cost)| {
                    (previous.map_or(0.0, |link: usize| links[link].score) - cost, previous)
                })
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .unwrap_or_default();
            // The items of a list follow one another with little or nothing between.
            let points = match candidate.body {
                _ if reading.certain => 3.0,
                0 => 0.1,
                1..150 => 0.7,
                _ => 1.0,
            };
            links.push(Link { at, reading: reading.clone(), score: score + points, previous });
        }
        for new in first_new..links.len() {
            let beats = |old: Option<usize>| old.is_none_or(|old| links[new].score > links[old].score);
            if beats(best_at_number.get(&links[new].reading.number).copied()) {
                best_at_number.insert(links[new].reading.number, new);
            }
            best = if beats(best) { Some(new) } else { best };
        }
    }
    let best = best.filter(|&best| links[best].score > 0.5);
    let mut chain: Vec<Link> =
        std::iter::successors(best, |&link| links[link].previous).map(|link| links[link].clone()).collect();
    chain.reverse();
    chain
}

/// The headings of the numbered chapters, in order.
pub fn chapters<'a>(candidates: &[Candidate<'a>], source_len: usize) -> Vec<Link<'a>> {
    let mut chains: BTreeMap<Family, Vec<Link>> = BTreeMap::new();
    for reading in candidates.iter().filter_map(Candidate::reading) {
        chains.entry(reading.family).or_insert_with(|| best_chain(candidates, reading.family));
    }
    // Doubtful headings must be several and spread through the text, or they are a list inside it.
    chains.retain(|_, chain| {
        let starts: Vec<usize> = chain.iter().map(|link| candidates[link.at].line.start).collect();
        let (first, last) = (starts.first().copied().unwrap_or(0), starts.last().copied().unwrap_or(0));
        chain.iter().any(|link| link.reading.certain) || chain.len() >= 2 && (last - first) * 5 >= source_len
    });
    let longest = chains.values().map(Vec::len).max().unwrap_or(0);
    let outranks = |family: Family, count: usize| match family {
        Family::Chapter | Family::Section => longest < 3 || count >= 2 && count * 15 >= longest,
        _ => count == longest,
    };
    chains
        .into_iter()
        .find(|(family, chain)| outranks(*family, chain.len()))
        .map(|(_, chain)| chain)
        .unwrap_or_default()
}
