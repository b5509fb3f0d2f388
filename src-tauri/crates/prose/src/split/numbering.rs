//! Gives chapters their numbers in the book: through the volumes, each one used once.

use std::collections::{BTreeSet, HashMap};

use super::{Kind, Piece, Slip};

/// How many later headings are asked where the count goes on.
const LOOK_AHEAD: usize = 3;
/// A last heading so far beyond the one before it is mistyped.
const LEAP: u32 = 50;

#[derive(Default)]
pub struct Gaps {
    pub missing: Vec<u32>,
    pub duplicates: Vec<u32>,
}

pub fn assign(pieces: &mut [Piece], highest_listed: u32) -> Gaps {
    let mut chapters: Vec<&mut Piece> =
        pieces.iter_mut().filter(|piece| piece.kind == Kind::Chapter).collect();
    let mut gaps = Gaps::default();
    let mut seen = BTreeSet::new();
    let mut last = 0;
    let mut highest = 0;
    let mut rest = &mut chapters[..];
    while !rest.is_empty() {
        let run;
        (run, rest) = rest.split_at_mut(run_length(rest));
        let offset = highest;
        let mut places = places(run);
        for (chapter, place) in run.iter().zip(&places) {
            let is_repeat = |printed: &u32| !seen.insert(offset + printed);
            let counted =
                if chapter.slip == Some(Slip::Misprinted) { Some(place.number) } else { chapter.printed };
            gaps.duplicates.extend(counted.filter(is_repeat).map(|printed| offset + printed));
            highest = highest.max(offset + place.number);
        }
        places.sort_by_key(|place| place.number);
        for place in places {
            last = (last + 1).max(offset + place.number);
            run[place.at].number = Some(last);
            seen.extend(run[place.at].printed.is_none().then_some(last));
        }
    }
    gaps.missing = (1..=highest.max(highest_listed)).filter(|number| !seen.contains(number)).collect();
    gaps.duplicates.dedup();
    gaps
}

/// How many chapters there are before the count starts again.
fn run_length(chapters: &[&mut Piece]) -> usize {
    let printed_at = |at: usize| chapters.get(at)?.printed;
    let mut last = 0;
    let mut lowest = u32::MAX;
    for (at, chapter) in chapters.iter().enumerate() {
        let Some(printed) = chapter.printed else { continue };
        let steps_back = printed == 1 && last > 1 && printed_at(at + 1).is_none_or(|next| next <= last);
        // In 4, 1, 2, 3 the count only leads up to a chapter that came early.
        let leads_up = || {
            let counts_on = (1..).take_while(|&number| printed_at(at + number as usize - 1) == Some(number));
            lowest > 1 && (1..=2).contains(&lowest.saturating_sub(counts_on.last().unwrap_or(0)))
        };
        if steps_back && !leads_up() || chapter.volume.is_some() && printed <= last {
            return at;
        }
        if !printed_at(at + 1).is_some_and(|next| last < next && next < printed && next > 1) {
            last = printed;
        }
        lowest = lowest.min(printed);
    }
    chapters.len()
}

/// Where a chapter stands in its run. Those with one number keep their order, and take the next ones.
struct Place {
    at: usize,
    number: u32,
}

fn places(run: &mut [&mut Piece]) -> Vec<Place> {
    let printed: Vec<Option<u32>> = run.iter().map(|chapter| chapter.printed).collect();
    let mut uses: HashMap<u32, usize> = HashMap::new();
    printed.iter().flatten().for_each(|&number| *uses.entry(number).or_default() += 1);
    let mut places: Vec<Place> = Vec::with_capacity(run.len());
    // The number of the last chapter that stands in order.
    let mut last = 0;
    for (at, chapter) in run.iter_mut().enumerate() {
        let later = printed[at + 1..].iter().take(LOOK_AHEAD).flatten().copied();
        let next = later.filter(|&next| next > last).min();
        let number = match chapter.printed {
            None => last,
            Some(own) => {
                let is_alone = !uses.contains_key(&(own - 1)) && !uses.contains_key(&(own + 1));
                let leaps_at_end = next.is_none() && at > 1 && is_alone && own > last + LEAP;
                let is_in_order = own > last && next.is_none_or(|next| own <= next) && !leaps_at_end;
                let has_room = !uses.contains_key(&(last + 1)) && next.is_none_or(|next| next > last + 1);
                if is_in_order {
                    own
                } else if uses[&own] == 1 && !is_alone {
                    chapter.slip = chapter.slip.or(Some(Slip::Displaced));
                    places.push(Place { at, number: own });
                    continue;
                } else if has_room && own != last && (next.is_some() || is_alone) {
                    chapter.slip = Some(Slip::Misprinted);
                    last + 1
                } else {
                    last
                }
            }
        };
        last = number;
        places.push(Place { at, number });
    }
    places
}
