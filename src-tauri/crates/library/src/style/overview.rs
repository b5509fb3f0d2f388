//! A whole book at a glance, for the panel.

use inkline_prose::anchors::Anchor;
use inkline_prose::bands::{Band, Tolerance};
use inkline_prose::metrics::{Metric, Metrics};
use serde::Serialize;
use ts_rs::TS;

use super::Study;
use super::scope::{Scope, ScopeInfo};
use crate::chapters::ChapterRow;
use crate::ledger::Wishes;
use crate::{Book, Result};

#[derive(Serialize, TS)]
pub struct Overview {
    pub name: String,
    pub chapters: Vec<ChapterRow>,
    /// One for each chapter; none for one too short to measure.
    pub metrics: Vec<Option<Metrics>>,
    pub wishes: Wishes,
}

/// What changes when a box is ticked or a tolerance moved.
#[derive(Serialize, TS)]
pub struct BaselineView {
    pub scope: Scope,
    pub info: ScopeInfo,
    pub bands: Vec<BandView>,
    pub anchors: Vec<Anchor>,
    pub portrait: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct BandView {
    pub metric: Metric,
    pub label: &'static str,
    pub meaning: &'static str,
    /// These two are absent while no chapter can be measured.
    pub band: Option<Band>,
    pub recommended: Option<Tolerance>,
    pub chosen: Option<Tolerance>,
    /// How many of the baseline's own chapters the tolerance would call out of band.
    pub flagged: usize,
}

impl Book {
    pub fn overview(&self) -> Result<Overview> {
        let study = self.study()?;
        Ok(Overview {
            name: self.name.clone(),
            chapters: study.chapters.iter().map(|chapter| ChapterRow::of(chapter, &study.ledger)).collect(),
            metrics: study
                .chapters
                .iter()
                .map(|chapter| chapter.profile().map(|profile| profile.metrics))
                .collect(),
            wishes: study.ledger.wishes,
        })
    }

    pub fn baseline_view(&self) -> Result<BaselineView> {
        Ok(self.study()?.baseline_view())
    }
}

impl Study {
    fn baseline_view(&self) -> BaselineView {
        let sample = self.sample(None);
        let (baseline, chosen) = (sample.baseline(), self.settings.tolerances());
        let view = |metric: Metric| BandView {
            metric,
            label: metric.label(),
            meaning: metric.meaning(),
            band: baseline.as_ref().map(|baseline| baseline.bands[&metric]),
            recommended: baseline.as_ref().map(|baseline| baseline.recommended(metric)),
            chosen: chosen.get(&metric).copied(),
            flagged: baseline.as_ref().map_or(0, |baseline| {
                sample
                    .profiles
                    .iter()
                    .filter(|profile| baseline.judge(metric, profile, &chosen).is_out())
                    .count()
            }),
        };
        BaselineView {
            scope: self.scope.clone(),
            bands: Metric::ALL.map(view).into(),
            anchors: sample.anchors(),
            portrait: baseline.map_or_else(Vec::new, |_| sample.voice().portrait().lines),
            warnings: self.book.library.take_warnings(),
            info: sample.info,
        }
    }
}
