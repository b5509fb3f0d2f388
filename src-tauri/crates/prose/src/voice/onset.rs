//! The chapter where a book left its author's voice.

use std::ops::Range;

use super::trend::{Shape, Trend, fit};
use super::verdict::{Standing, THRESHOLD};

/// How far past the threshold a stretch's scores must add up to. One odd chapter stays below it.
const LEAST_EXCESS: f64 = 0.9;
/// The most that one chapter adds to that sum.
const MOST_EXCESS_EACH: f64 = 0.6;
/// A rise this great from one chapter to the next is a change of hand, not part of a slide.
const SUDDEN_RISE: f64 = 0.4;
/// A slide is looked for in this many chapters before a drifted stretch, and this many of the stretch.
const SLIDE_BEFORE: usize = 60;
const SLIDE_WITHIN: usize = 12;
/// It is a slide if a ramp leaves under this share of what a step leaves unexplained.
const RAMP_ADVANTAGE: f64 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The author chose it as their voice, so drift cannot begin in it.
    Chosen,
    /// It stands in for a baseline that nobody has chosen.
    Assumed,
    Judged,
}

/// Its index in `chapters`, which are in reading order.
pub fn find(chapters: &[(Standing, Role)], trends: &[Trend]) -> Option<usize> {
    // What precedes the baseline differs from it, but has not left it.
    let from = chapters.iter().position(|(_, role)| *role != Role::Judged).map_or(0, |first| first + 1);
    let scores: Vec<f64> = chapters.iter().map(|(standing, _)| standing.score).collect();
    let by_scores = drifted_stretch(chapters, from).map(|stretch| start_of_slide(&scores, from, stretch));
    let is_sudden = |&onset: &usize| onset > 0 && scores[onset] - scores[onset - 1] > SUDDEN_RISE;
    let by_trends = trends.iter().filter(|trend| trend.is_of_voice).map(|trend| trend.start);
    let earliest = by_scores.filter(is_sudden).or(by_trends.chain(by_scores).min())?;
    (earliest.max(from)..chapters.len()).find(|&at| chapters[at].1 != Role::Chosen)
}

/// The first stretch whose scores run over the threshold by enough.
fn drifted_stretch(chapters: &[(Standing, Role)], from: usize) -> Option<Range<usize>> {
    let mut start = from;
    let mut sum = 0.0;
    let mut stretch = None;
    for (at, (standing, role)) in chapters.iter().enumerate().skip(from) {
        if *role == Role::Chosen {
            sum = 0.0;
        } else if standing.is_judged() {
            sum += (standing.score - THRESHOLD).min(MOST_EXCESS_EACH);
        }
        if sum >= LEAST_EXCESS {
            stretch = Some(start..at + 1);
        } else if sum <= 0.0 {
            if stretch.is_some() {
                break;
            }
            start = at + 1;
            sum = 0.0;
        }
    }
    stretch
}

/// A slow slide crosses the threshold long after it begins.
fn start_of_slide(scores: &[f64], from: usize, stretch: Range<usize>) -> usize {
    let first = stretch.start.saturating_sub(SLIDE_BEFORE).max(from.saturating_sub(1));
    let end = stretch.end.min(stretch.start + SLIDE_WITHIN);
    let best = |shape| fit(&scores[first..end], 1..stretch.start + 1 - first, shape);
    match (best(Shape::Ramp), best(Shape::Step)) {
        (Some(ramp), Some(step)) if ramp.unexplained < RAMP_ADVANTAGE * step.unexplained => {
            first + ramp.start
        }
        _ => stretch.start,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One letter a chapter: `o` in style and `x` drifted; capitals are the chosen baseline.
    fn onset(book: &str) -> Option<usize> {
        let chapter = |letter: char| {
            let role = if letter.is_uppercase() { Role::Chosen } else { Role::Judged };
            match letter {
                'o' | 'O' => (Standing::in_style(0.2), role),
                _ => (Standing::drifted(2.5), role),
            }
        };
        find(&book.chars().map(chapter).collect::<Vec<_>>(), &[])
    }

    #[test]
    fn it_takes_more_than_one_odd_chapter() {
        assert_eq!(onset("OOOoxooo"), None);
        assert_eq!(onset("OOOoxoooxxo"), Some(8));
    }

    #[test]
    fn it_is_never_inside_or_before_a_chosen_baseline() {
        assert_eq!(onset("OOXXXOxx"), Some(6));
        assert_eq!(onset("xxxOOOoo"), None);
        assert_eq!(onset("OOOxxxOO"), Some(3));
    }
}
