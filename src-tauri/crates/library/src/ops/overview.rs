//! A whole book at a glance, for the panel.

use inkline_prose::measure::bands::{Band, Tolerance};
use inkline_prose::voice::anchors::Anchor;
use inkline_prose::voice::portrait::Portrait;

use inkline_prose::measure::metrics::{Metric, Metrics};
use serde::Serialize;
use ts_rs::TS;

use crate::book::rules::{self, BookRules};
use crate::book::scope::{Mode, Scope};
use crate::log::change::Purpose;
use crate::ops::changes::undo;
use crate::ops::progress::{self, Progress};
use crate::ops::reading::ChapterRow;
use crate::style::measured::{self, MeasuredBook};
use crate::style::metric_sample::ScopeInfo;
use crate::style::offer::CHAPTERS_FOR_ANCHORS;
use crate::style::reference::Reference;
use crate::{Book, Result};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    pub name: String,
    /// Without front matter and extras.
    pub chapter_count: usize,
    pub chapters: Vec<ChapterRow>,
    /// One for each chapter; none for one too short to measure.
    pub metrics: Vec<Option<Metrics>>,
    pub rules: BookRules,
    /// What 撤销 would take back.
    pub last_action: Option<String>,
    pub progress: Progress,
}

/// What changes when a box is ticked or a tolerance moved.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BaselineView {
    pub scope: Scope,
    /// What verdicts go by, in words, and which of this book's files that is.
    pub reference: String,
    pub reference_files: Vec<String>,
    pub voice_note: Option<String>,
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

pub fn overview(book: &Book) -> Result<Overview> {
    Ok(Overview {
        name: book.name.clone(),
        chapter_count: book.toc.chapter_count(),
        chapters: book.chapters().iter().map(ChapterRow::of).collect(),
        metrics: book.chapters().iter().map(|chapter| Some(chapter.measures()?.metrics)).collect(),
        rules: book.library.tolerate("写作规则", rules::load(book)).unwrap_or_default(),
        last_action: undo::last_summary(book, Purpose::Arrangement),
        progress: progress::of(book),
    })
}

pub fn baseline_view(book: &Book) -> Result<BaselineView> {
    Ok(measured::measure(book)?.baseline_view())
}

impl MeasuredBook {
    fn baseline_view(&self) -> BaselineView {
        let sample = self.metric_sample(None);
        let yardstick = self.yardstick(None);
        let whole = || Reference::chosen(&self.book, Mode::All, self.measurable_chapters());
        if self.scope.mode.is_none() && whole().baseline.second_voice().is_some() {
            self.book
                .library
                .warn("全书混着两种文风，六维的平均值会被带偏。请选亲笔写的章做基线，或采用建议的基线。");
        }
        let members = (0..self.chapters().len()).filter(|&at| yardstick.for_chapter(at).judges_a_member());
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
                    .chapters
                    .iter()
                    .filter(|(_, measures)| baseline.judge(metric, measures, &chosen).is_out())
                    .count()
            }),
        };
        BaselineView {
            scope: self.scope.clone(),
            bands: Metric::ALL.map(view).into(),
            reference: yardstick.in_words(),
            reference_files: members.map(|at| self.file(at).to_owned()).collect(),
            voice_note: self.voice_note(),
            anchors: yardstick.with_pool(CHAPTERS_FOR_ANCHORS, |pool| pool.anchors()),
            portrait: Portrait::of(&yardstick.habits()).map_or_else(Vec::new, |portrait| portrait.lines),
            warnings: self.book.library.take_warnings(),
            info: sample.info,
        }
    }
}
