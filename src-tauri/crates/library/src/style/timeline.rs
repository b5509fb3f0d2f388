//! A book's drift from chapter to chapter, and the baseline that it suggests.

use std::collections::HashSet;

use inkline_prose::drift::timeline::Timeline;
use inkline_prose::drift::{Background, LEAST_BASELINE_CHAPTERS, Point, THRESHOLD, Verdict, Voice};
use inkline_prose::profile::Profile;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::Study;
use super::scope::Mode;
use crate::cache::Chapter;
use crate::chapters::BookRow;
use crate::{Book, Library, Result, names};

#[derive(Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Course {
    /// The number of the first drifted chapter.
    pub onset: Option<u32>,
    pub threshold: f64,
    pub summary: String,
    /// What the scores are measured against, in words.
    pub reference: String,
    pub trends: Vec<String>,
    pub timeline: Vec<Scored>,
}

#[derive(Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Scored {
    pub number: u32,
    pub file: String,
    pub score: f64,
    pub verdict: Verdict,
    pub in_baseline: bool,
    pub model_written: bool,
}

#[derive(Serialize, TS)]
pub struct Suggestion {
    pub chapters: Vec<String>,
    /// `1–10、12`
    pub ranges: String,
    pub why: String,
}

/// The numbered, measurable chapters: prefaces and extras are not part of a book's course.
struct Run<'s> {
    chapters: Vec<&'s Chapter>,
    profiles: Vec<&'s Profile>,
    points: Vec<Point>,
}

impl<'s> Run<'s> {
    fn of(chapters: impl Iterator<Item = &'s Chapter>) -> Run<'s> {
        let measurable =
            chapters.filter_map(|chapter| Some((chapter, chapter.name.number.and(chapter.profile())?)));
        let (chapters, profiles): (Vec<_>, Vec<_>) = measurable.unzip();
        let points =
            profiles.par_iter().map(|profile| Background::embedded().locate(&profile.counts)).collect();
        Run { chapters, profiles, points }
    }

    fn timeline(&self, chosen: Option<Vec<usize>>) -> Timeline<'s> {
        Timeline::of(Background::embedded(), &self.profiles, &self.points, chosen)
    }

    fn number(&self, at: usize) -> u32 {
        self.chapters[at].name.number.unwrap_or_default()
    }

    fn ranges(&self, chapters: &[usize]) -> String {
        names::ranges(&chapters.iter().map(|&at| self.number(at)).collect::<Vec<_>>())
    }
}

impl Library {
    /// Each book with a sentence on its course.
    pub fn book_states(&self) -> Result<Vec<(BookRow, String)>> {
        let with_state = |row: BookRow| {
            let course = self.book(&row.name).and_then(|book| book.course());
            (row, course.map_or_else(|error| error.message, |course| course.summary))
        };
        Ok(self.books()?.into_iter().map(with_state).collect())
    }
}

impl Book {
    /// How one chapter differs from what [`Book::course`] measures it against.
    pub fn reasons(&self, file: &str) -> Result<Vec<String>> {
        let study = self.study()?;
        let course = study.course();
        let reference: HashSet<&str> =
            course.timeline.iter().filter(|row| row.in_baseline).map(|row| row.file.as_str()).collect();
        let (judged, others): (Vec<&Chapter>, Vec<_>) =
            study.chapters.iter().partition(|chapter| chapter.name.file == file);
        let baseline: Vec<&Profile> = others
            .iter()
            .filter(|chapter| reference.contains(chapter.name.file.as_str()))
            .filter_map(|chapter| chapter.profile())
            .collect();
        Ok(judged
            .iter()
            .filter_map(|chapter| chapter.profile())
            .flat_map(|profile| Voice::of(Background::embedded(), &baseline).reasons(profile))
            .collect())
    }

    pub fn course(&self) -> Result<Course> {
        Ok(self.study()?.course())
    }

    /// It only proposes, and takes no account of the scope now set.
    pub fn suggest_baseline(&self) -> Result<Suggestion> {
        let study = self.study()?;
        let by_hand = || {
            study.chapters.iter().filter(|chapter| !study.ledger.model_written.contains(&chapter.name.file))
        };
        // An author may have had a model save every chapter, their own included.
        let trusts_marks =
            by_hand().filter(|chapter| chapter.name.number.and(chapter.profile()).is_some()).count()
                >= LEAST_BASELINE_CHAPTERS;
        let run = if trusts_marks { Run::of(by_hand()) } else { Run::of(study.chapters.iter()) };
        let Timeline { scores, onset, .. } = run.timeline(None);
        let before_onset = 0..onset.unwrap_or(scores.len());
        let clean: Vec<usize> = before_onset.clone().filter(|&at| scores[at] <= THRESHOLD).collect();
        let marked = if trusts_marks { study.chapters.len() - by_hand().count() } else { 0 };
        let strays = before_onset.len() - clean.len();
        let reasons = [
            Some(if clean.len() < LEAST_BASELINE_CHAPTERS {
                "可用的章还不到 3 章，暂时不够做判定".into()
            } else {
                "这些章彼此文风一致".into()
            }),
            onset.map(|onset| format!("第 {} 章起文风变了，没有选", run.number(onset))),
            (marked > 0).then(|| format!("模型写的 {marked} 章没有选")),
            (strays > 0).then(|| format!("另有 {strays} 章和其余的不像，没有选")),
        ];
        Ok(Suggestion {
            chapters: clean.iter().map(|&at| run.chapters[at].name.file.clone()).collect(),
            ranges: run.ranges(&clean),
            why: reasons.into_iter().flatten().collect::<Vec<String>>().join("；") + "。",
        })
    }
}

impl Study {
    fn course(&self) -> Course {
        let (run, sample) = (Run::of(self.chapters.iter()), self.sample(None));
        let ticked: HashSet<&str> =
            sample.chapters.iter().map(|chapter| chapter.name.file.as_str()).collect();
        let chosen: Vec<usize> = (0..run.chapters.len())
            .filter(|&at| ticked.contains(run.chapters[at].name.file.as_str()))
            .collect();
        let is_custom = sample.info.baseline_mode == Mode::Custom && !chosen.is_empty();
        let Timeline { voice, reference, scores, onset, trends } = run.timeline(is_custom.then_some(chosen));
        if is_custom {
            sample.warn_if_mixed(&voice);
        }
        let row = |(at, &score): (usize, &f64)| Scored {
            number: run.number(at),
            file: run.chapters[at].name.file.clone(),
            score,
            verdict: voice.verdict(run.profiles[at].chars, score).0,
            in_baseline: reference.binary_search(&at).is_ok(),
            model_written: self.ledger.model_written.contains(&run.chapters[at].name.file),
        };
        let timeline: Vec<Scored> = scores.iter().enumerate().map(row).collect();
        let summary = match (onset, timeline.iter().filter(|row| row.verdict == Verdict::Drifted).count()) {
            (Some(onset), _) => format!("从第 {} 章起偏离你的文风", run.number(onset)),
            _ if reference.len() < LEAST_BASELINE_CHAPTERS => {
                format!("至少要有 {LEAST_BASELINE_CHAPTERS} 章做基线，才看得出文风的走向")
            }
            (_, 0) => "全书文风一致，没有发现偏离".to_owned(),
            (_, odd) => format!("没有持续的偏离，只有 {odd} 章不太像"),
        };
        Course {
            onset: onset.map(|onset| run.number(onset)),
            threshold: THRESHOLD,
            summary,
            reference: match is_custom {
                true => format!("以你选的第 {} 章为准", run.ranges(&reference)),
                false => format!("还没有选基线，暂以开头的 {} 章为准", reference.len()),
            },
            trends: trends
                .iter()
                .map(|trend| format!("约从第 {} 章起，{}", run.number(trend.start), trend.description))
                .collect(),
            timeline,
        }
    }
}
