//! The chapters that stand for an author, and the voice that any one chapter is judged by.

use std::borrow::Cow;

use super::background::Background;
use super::distance::{Specimen, Voice};
use super::people::{self, PLAINLY_A_PERSONS};
use super::verdict::{Basis, LEAST_BASELINE_CHAPTERS, LEAST_BASELINE_CHARS, LEAST_TEXT_CHARS};
use super::verdict::{Standing, THRESHOLD};
use crate::measure::profile::Profile;
use crate::text::stats::{percentile, spread};

/// More chapters than this sharpen nothing, so a longer baseline is sampled evenly.
const MOST_CHAPTERS: usize = 48;
/// With no baseline chosen, a book is taken to open in its author's voice for this long.
const OPENING_CHAPTERS: usize = 10;
/// An opening of very short chapters goes on until it has this much text.
const OPENING_CHARS: usize = 3 * LEAST_BASELINE_CHARS;
/// The middle of an opening's chapters, and of two the more human.
const MIDDLE_PERCENTILE: f64 = 45.0;

/// A chapter's place in the caller's list, and its profile.
pub type Numbered<'p> = (usize, &'p Profile);

pub struct Baseline<'b> {
    pub(super) members: Vec<Member>,
    whole: Voice<'b>,
}

pub(super) struct Member {
    chapter: usize,
    pub specimen: Specimen,
}

impl<'b> Baseline<'b> {
    /// Which of so many chosen chapters are read.
    pub fn sample(count: usize) -> Vec<usize> {
        spread(count, MOST_CHAPTERS)
    }

    /// How many chapters of those lengths make the opening.
    pub fn opening_length(lengths: impl Iterator<Item = usize>) -> usize {
        let mut count = 0;
        let mut chars = 0;
        for length in lengths.take(MOST_CHAPTERS) {
            if count >= OPENING_CHAPTERS && chars >= OPENING_CHARS {
                break;
            }
            count += 1;
            chars += length;
        }
        count
    }

    /// Exactly these chapters, whatever they are like.
    pub fn chosen(background: &'b Background, chapters: &[Numbered]) -> Baseline<'b> {
        let sampled: Vec<Numbered> =
            Baseline::sample(chapters.len()).into_iter().map(|at| chapters[at]).collect();
        Baseline::of(background, members(background, &sampled))
    }

    /// The first of these chapters, less those that have drifted from the rest.
    pub fn opening(background: &'b Background, chapters: &[Numbered]) -> Baseline<'b> {
        let opening =
            &chapters[..Baseline::opening_length(chapters.iter().map(|(_, profile)| profile.chars))];
        let mut baseline = Baseline::of(background, Vec::new());
        // Each must agree with those before it, so a voice that takes over early cannot outvote the first.
        for (member, (_, profile)) in members(background, opening).into_iter().zip(opening) {
            if !baseline.whole.standing(profile).has_drifted() {
                baseline.members.push(member);
                baseline = Baseline::of(background, baseline.members);
            }
        }
        // The first few came in unjudged. Among the least that make a baseline, none is outvoted.
        while baseline.members.len() > LEAST_BASELINE_CHAPTERS
            && let Some(stray) = baseline.furthest_drifted(opening)
        {
            baseline.members.retain(|member| member.chapter != stray);
            baseline = Baseline::of(background, baseline.members);
        }
        baseline
    }

    /// Where its chapters read as a model's, what people write takes their place. Those that a model
    /// `was_seen` to write are a voice only if they plainly read as a person's, as dictated ones do.
    pub fn or_people(self, was_seen: bool) -> Baseline<'b> {
        let length: f32 = self.members.iter().map(|member| member.specimen.length).sum();
        if length < LEAST_TEXT_CHARS as f32 {
            return self;
        }
        let whole = Voice::of_people(self.whole.background);
        let distances = self.members.iter().map(|member| member.specimen.beyond(&whole).into());
        let score = percentile(distances, MIDDLE_PERCENTILE) / f64::from(people::limit(length));
        let line = if was_seen { PLAINLY_A_PERSONS } else { THRESHOLD };
        if score > line { Baseline { whole, ..self } } else { self }
    }

    pub fn basis(&self) -> Basis {
        self.whole.basis
    }

    fn of(background: &'b Background, members: Vec<Member>) -> Baseline<'b> {
        let specimens: Vec<&Specimen> = members.iter().map(|member| &member.specimen).collect();
        Baseline { whole: Voice::of(background, &specimens), members }
    }

    fn furthest_drifted(&self, chapters: &[Numbered]) -> Option<usize> {
        let mut furthest = None;
        let mut highest = 0.0;
        for &(chapter, profile) in chapters.iter().filter(|(chapter, _)| self.contains(*chapter)) {
            let standing = self.standing(Some(chapter), profile);
            if standing.has_drifted() && standing.score > highest {
                furthest = Some(chapter);
                highest = standing.score;
            }
        }
        furthest
    }

    /// The chapters that the voice is taken from, in order.
    pub fn chapters(&self) -> impl Iterator<Item = usize> {
        self.members.iter().map(|member| member.chapter)
    }

    fn contains(&self, chapter: usize) -> bool {
        self.basis() == Basis::Author && self.chapters().any(|member| member == chapter)
    }

    pub fn is_too_small(&self) -> bool {
        self.basis() == Basis::Author && self.members.len() < LEAST_BASELINE_CHAPTERS
    }

    /// A chapter is never its own baseline: one of the members is judged by the others.
    pub fn voice_for(&self, judged: Option<usize>) -> Cow<'_, Voice<'b>> {
        let Some(judged) = judged.filter(|&judged| self.contains(judged)) else {
            return Cow::Borrowed(&self.whole);
        };
        let others = self.members.iter().filter(|member| member.chapter != judged);
        let specimens: Vec<&Specimen> = others.map(|member| &member.specimen).collect();
        Cow::Owned(self.whole.of_the_rest(&specimens))
    }

    /// `judged` is the chapter that `text` is, or stands in for.
    pub fn standing(&self, judged: Option<usize>, text: &Profile) -> Standing {
        self.voice_for(judged).standing(text)
    }
}

fn members(background: &Background, chapters: &[Numbered]) -> Vec<Member> {
    let profiles: Vec<&Profile> = chapters.iter().map(|&(_, profile)| profile).collect();
    let specimens = Specimen::of_each(background, &profiles);
    chapters.iter().zip(specimens).map(|(&(chapter, _), specimen)| Member { chapter, specimen }).collect()
}
