//! Picks, among the lines that could be headings, those whose numbers make a book.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::candidates::{Candidate, ITEM_BYTES, Link};
use super::heading::{Family, Form};
use super::{CHAPTER_BYTES, LONGER, adoption, distances, junk, usual_distance};
use crate::text::section::is_part;

/// A book has few ways of numbering; prose has any number of chance ones.
const MOST_FAMILIES: usize = 16;
struct Step<'a> {
    link: Link<'a>,
    score: f64,
    previous: Option<usize>,
}

/// What each line of a family earns as a heading. The items of a list count on with little between them.
fn points(candidates: &[Candidate], family: Family) -> HashMap<usize, f64> {
    let mut members: Vec<(usize, Vec<u32>, usize)> = Vec::new();
    let mut story = 0;
    for (at, candidate) in candidates.iter().enumerate().filter(|(_, candidate)| candidate.junk.is_none()) {
        let readings = candidate.form.readings().iter().filter(|reading| reading.family == family);
        let numbers: Vec<u32> = readings.map(|reading| reading.number).collect();
        members.extend((!numbers.is_empty()).then_some((at, numbers, story)));
        story += candidate.body;
    }
    let mut nearest = vec![CHAPTER_BYTES; members.len()];
    for (nth, pair) in members.windows(2).enumerate() {
        let ((_, earlier, from), (_, later, to)) = (&pair[0], &pair[1]);
        if earlier.iter().any(|number| later.contains(&(number + 1))) {
            nearest[nth] = nearest[nth].min(to - from);
            nearest[nth + 1] = nearest[nth + 1].min(to - from);
        }
    }
    let earned = |distance: usize| match distance {
        0 => 0.1,
        1..ITEM_BYTES => 0.7,
        // Of two lines with one number, the one with more room round it is the heading.
        _ => 1.0 + 0.001 * (distance as f64).ln(),
    };
    members.iter().zip(nearest).map(|((at, ..), distance)| (*at, earned(distance))).collect()
}

/// The best-scoring run of one family's headings. Each heading earns points and each break in the count
/// costs some: a certain heading always pays for its breaks, a doubtful one only by filling a gap.
fn best_chain<'a>(candidates: &[Candidate<'a>], family: Family) -> Vec<Link<'a>> {
    let points = points(candidates, family);
    let mut steps: Vec<Step> = Vec::new();
    let mut best_at_number: HashMap<u32, usize> = HashMap::new();
    let (mut best, mut best_before_volume): (Option<usize>, Option<usize>) = (None, None);
    for (at, candidate) in candidates.iter().enumerate().filter(|(_, candidate)| candidate.junk.is_none()) {
        if !matches!(candidate.form, Form::Numbered(_)) && !points.contains_key(&at) {
            best_before_volume = best;
        }
        let first_new = steps.len();
        for reading in candidate.form.readings().iter().filter(|reading| reading.family == family) {
            let number = reading.number;
            let shortest_stride =
                u32::from(!is_part(reading.title) && junk::page_in(reading.title).is_none());
            let strides = (shortest_stride..=4).filter_map(|stride| {
                let cost = if stride <= 1 { 0.0 } else { 0.5 + 0.15 * f64::from(stride) };
                Some((Some(*best_at_number.get(&number.checked_sub(stride)?)?), cost))
            });
            // 清晨-1, 清晨-2, 黄昏-1: each title counts for itself.
            let has_new_title = matches!(family, Family::Trailing(_))
                && number == 1
                && best.is_some_and(|best| steps[best].link.reading.number > 1);
            let leaps = [
                (None, if number <= 1 { 0.0 } else { 1.2 }),
                (
                    best,
                    if has_new_title {
                        0.5
                    } else if reading.certain {
                        1.4
                    } else {
                        4.0
                    },
                ),
                (best_before_volume, if number == 1 { 0.0 } else { 4.0 }),
            ];
            let (score, previous) = (leaps.into_iter().chain(strides))
                .map(|(previous, cost)| {
                    (previous.map_or(0.0, |step: usize| steps[step].score) - cost, previous)
                })
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .unwrap_or_default();
            let score = score + if reading.certain { 3.0 } else { points[&at] };
            steps.push(Step { link: Link { at, reading: reading.clone() }, score, previous });
        }
        for new in first_new..steps.len() {
            let beats = |old: Option<usize>| old.is_none_or(|old| steps[new].score > steps[old].score);
            let number = steps[new].link.reading.number;
            if beats(best_at_number.get(&number).copied()) {
                best_at_number.insert(number, new);
            }
            best = if beats(best) { Some(new) } else { best };
        }
    }
    let best = best.filter(|&best| steps[best].score > 0.5);
    let mut chain: Vec<Link> = std::iter::successors(best, |&step| steps[step].previous)
        .map(|step| steps[step].link.clone())
        .collect();
    chain.reverse();
    chain
}

/// In their order of rank.
fn families(candidates: &[Candidate]) -> Vec<Family> {
    let mut uses: HashMap<Family, usize> = HashMap::new();
    for reading in candidates.iter().flat_map(|candidate| candidate.form.readings()) {
        *uses.entry(reading.family).or_default() += 1;
    }
    let mut families: Vec<Family> = uses.keys().copied().collect();
    families.sort_by_key(|family| (*family > Family::Section, Reverse(uses[family]), *family));
    families.truncate(MOST_FAMILIES);
    families.sort();
    families
}

/// The headings of the numbered chapters, in order.
pub fn chapters<'a>(candidates: &[Candidate<'a>], source_len: usize) -> Vec<Link<'a>> {
    let starts = |chain: &[Link]| Vec::from_iter(chain.iter().map(|link| candidates[link.at].start));
    let has_chapters_length = |chain: &[Link]| usual_distance(&starts(chain), source_len) <= CHAPTER_BYTES;
    let mut chains: Vec<Vec<Link>> =
        families(candidates).into_iter().map(|family| best_chain(candidates, family)).collect();
    // Doubtful headings must be several and spread through the text, or they are a list inside it.
    chains.retain(|chain| {
        let ([first, ..], [.., last]) = (&chain[..], &chain[..]) else { return false };
        let is_spread = (candidates[last.at].start - candidates[first.at].start) * 5 >= source_len;
        let is_chance = first.reading.family.is_loose()
            && (first.reading.number > 1 && chain.len() < 4
                || !has_chapters_length(chain)
                || is_huddled(&starts(chain), source_len));
        let is_vouched_for =
            first.reading.family == Family::Sample || chain.iter().any(|link| link.reading.certain);
        is_vouched_for || is_spread && !is_chance
    });
    let is_sections = |inner: &[Link]| {
        let are_chapters = |outer: &[Link]| {
            matches!(candidates[outer[0].at].form, Form::Numbered(_)) && has_chapters_length(outer)
        };
        inner[0].reading.family > Family::Section
            && chains.iter().any(|outer| restarts_under(inner, outer) && are_chapters(outer))
    };
    let rivals: Vec<&Vec<Link>> = chains.iter().filter(|chain| !is_sections(chain)).collect();
    let longest = rivals.iter().map(|chain| chain.len()).max().unwrap_or(0);
    let outranks = |chain: &&Vec<Link>| match chain[0].reading.family {
        Family::Sample => true,
        Family::Chapter | Family::Section => longest < 3 || chain.len() >= 2 && chain.len() * 15 >= longest,
        _ => chain.len() == longest,
    };
    rivals.into_iter().find(outranks).map_or_else(Vec::new, |chain| adoption::with_strays(chain, candidates))
}

/// Lines that count things in the story come in clumps, with most of the text in the voids between.
pub fn is_huddled(starts: &[usize], source_len: usize) -> bool {
    let longest = LONGER * usual_distance(starts, source_len);
    let covered: usize = distances(starts, source_len).into_iter().filter(|&length| length <= longest).sum();
    3 * covered < source_len
}

/// Whether `inner` counts from 1 again, and each time under a new heading of `outer`.
fn restarts_under(inner: &[Link], outer: &[Link]) -> bool {
    let heading_over = |link: &Link| outer.partition_point(|heading| heading.at < link.at);
    // One line can be read in two ways, and is not its own section.
    if inner.iter().any(|link| outer.get(heading_over(link)).is_some_and(|heading| heading.at == link.at)) {
        return false;
    }
    let mut restarts =
        inner.windows(2).filter(|pair| pair[0].reading.number > 1 && pair[1].reading.number == 1).peekable();
    restarts.peek().is_some() && restarts.all(|pair| heading_over(&pair[0]) < heading_over(&pair[1]))
}
