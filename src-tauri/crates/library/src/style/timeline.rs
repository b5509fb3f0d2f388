//! A book's drift from chapter to chapter, and the baseline that it suggests.

use inkline_prose::voice::onset::{self, Role};
use inkline_prose::voice::trend::{Trend, trends};
use inkline_prose::voice::{Basis, Numbered, Standing, Verdict};
use inkline_prose::voice::{LEAST_BASELINE_CHAPTERS, PLAINLY_A_PERSONS, THRESHOLD};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::measured::MeasuredBook;
use super::reference::Origin;
use super::yardstick::Yardstick;
use crate::book::names;
use crate::style::measured;
use crate::{Book, Result};

#[derive(Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct DriftTimeline {
    /// The number of the first drifted chapter.
    pub onset: Option<u32>,
    pub basis: Basis,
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

/// Some chapters in order, judged by one reference. Its indices are into those chapters.
struct Run {
    standings: Vec<(Standing, Role)>,
    trends: Vec<Trend>,
    onset: Option<usize>,
}

impl Run {
    fn of(chapters: &[Numbered], yardstick: Yardstick) -> Run {
        let judge = |&(at, profile): &Numbered| {
            let yardstick = yardstick.for_chapter(at);
            let role = match yardstick.reference.origin {
                _ if !yardstick.judges_a_member() => Role::Judged,
                Origin::Chosen(_) => Role::Chosen,
                Origin::Opening | Origin::ModelsOpening | Origin::People => Role::Assumed,
            };
            (yardstick.standing(profile), role)
        };
        let standings: Vec<(Standing, Role)> = chapters.par_iter().map(judge).collect();
        let trends = trends(&chapters.iter().map(|&(_, profile)| profile).collect::<Vec<_>>());
        let has_voice = yardstick.basis() == Basis::Author && !yardstick.reference.baseline.is_too_small();
        let onset = onset::find(&standings, &trends).filter(|_| has_voice);
        Run { standings, trends, onset }
    }
}

pub fn timeline(book: &Book) -> Result<DriftTimeline> {
    Ok(measured::measure(book)?.course())
}

/// It only proposes, and takes no account of the scope now set.
pub fn suggest_baseline(book: &Book) -> Result<Suggestion> {
    Ok(measured::measure(book)?.suggestion())
}

impl MeasuredBook {
    fn number(&self, (at, _): Numbered) -> u32 {
        self.chapters()[at].number.unwrap_or_default()
    }

    fn story_profiles(&self) -> Vec<Numbered<'_>> {
        self.story_chapters().into_par_iter().filter_map(|at| Some((at, self.profile(at)?))).collect()
    }

    fn course(&self) -> DriftTimeline {
        let chapters = self.story_profiles();
        let yardstick = self.yardstick(None);
        let run = Run::of(&chapters, yardstick);
        let mut timeline = Vec::new();
        for (&chapter, (standing, role)) in chapters.iter().zip(run.standings) {
            timeline.push(Scored {
                number: self.number(chapter),
                file: self.file(chapter.0).to_owned(),
                score: standing.score,
                verdict: standing.verdict,
                in_baseline: role != Role::Judged,
                model_written: self.is_model_written(chapter.0),
            });
        }
        let onset = run.onset.map(|onset| timeline[onset].number);
        let drifted = timeline.iter().filter(|row| row.verdict == Verdict::Drifted).count();
        let unsure = timeline.iter().filter(|row| row.verdict == Verdict::Unsure).count();
        let summary = match (onset, drifted) {
            _ if yardstick.basis() == Basis::People => "这本书还没有你自己的文风".to_owned(),
            (Some(onset), _) => format!("从第 {onset} 章起偏离你的文风"),
            _ if yardstick.reference.baseline.is_too_small() => {
                format!("至少要有 {LEAST_BASELINE_CHAPTERS} 章做基线，才看得出文风的走向")
            }
            (_, 0) if unsure > 0 => format!("没有发现偏离，但有 {unsure} 章还不能断定"),
            (_, 0) => "全书文风一致，没有发现偏离".to_owned(),
            (_, odd) => format!("有 {odd} 章不像你的文风"),
        };
        let describe =
            |trend: &Trend| format!("约从第 {} 章起，{}", timeline[trend.start].number, trend.description);
        let trends = run.trends.iter().map(describe).collect();
        DriftTimeline {
            onset,
            basis: yardstick.basis(),
            threshold: THRESHOLD,
            summary,
            reference: yardstick.in_words(),
            trends,
            timeline,
        }
    }

    fn suggestion(&self) -> Suggestion {
        let opening = self.opening_reference();
        let mut chapters = self.story_profiles();
        let story_length = chapters.len();
        chapters.retain(|&(at, _)| !self.is_model_written(at));
        let run = Run::of(&chapters, Yardstick::new(self, &opening));
        let before_onset = run.onset.unwrap_or(chapters.len());
        let has_no_voice = opening.origin == Origin::People;
        // Among a model's chapters, one that merely passes is likelier the model's too.
        let highest = if has_no_voice { PLAINLY_A_PERSONS } else { THRESHOLD };
        let is_clean = |standing: Standing| standing.verdict == Verdict::InStyle && standing.score <= highest;
        let clean = (0..before_onset).filter(|&nth| is_clean(run.standings[nth].0));
        let clean: Vec<Numbered> = clean.map(|nth| chapters[nth]).collect();

        let mut reasons = vec![match clean.len() {
            LEAST_BASELINE_CHAPTERS.. if has_no_voice => "这些章没有模型腔".to_owned(),
            LEAST_BASELINE_CHAPTERS.. => "这些章彼此文风一致".to_owned(),
            _ => format!("可用的章还不到 {LEAST_BASELINE_CHAPTERS} 章，暂时不够做判定"),
        }];
        if let Some(onset) = run.onset {
            reasons.push(format!("第 {} 章起文风变了，没有选", self.number(chapters[onset])));
        }
        if chapters.len() < story_length {
            reasons.push(format!("模型写的 {} 章没有选", story_length - chapters.len()));
        }
        if clean.len() < before_onset {
            let fault = if has_no_voice { "有模型腔" } else { "和其余的不像" };
            reasons.push(format!("另有 {} 章{fault}或还不能断定，没有选", before_onset - clean.len()));
        }
        Suggestion {
            chapters: clean.iter().map(|&(at, _)| self.file(at).to_owned()).collect(),
            ranges: names::ranges(&clean.iter().map(|&chapter| self.number(chapter)).collect::<Vec<_>>()),
            why: reasons.join("；") + "。",
        }
    }
}
