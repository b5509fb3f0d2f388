//! A book's style as a whole.

use std::collections::BTreeMap;

use inkline_prose::measure::bands::Band;
use inkline_prose::measure::metrics::Metric;
use inkline_prose::voice::anchors::{Anchor, Skeleton};
use inkline_prose::voice::portrait::Portrait;
use schemars::JsonSchema;
use serde::Serialize;

use super::offer::CHAPTERS_FOR_ANCHORS;
use crate::book::toc::Chapter;
use crate::style::measured;
use crate::style::metric_sample::ScopeInfo;
use crate::{Book, Result, fail};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// The whole book's 字数.
    pub chars: usize,
    /// Which chapters the portrait and the anchors come from.
    pub reference: String,
    pub portrait: Portrait,
    pub baseline: BTreeMap<Metric, Band>,
    #[serde(flatten)]
    pub scope: ScopeInfo,
    pub anchors: Vec<Anchor>,
    pub skeletons: Vec<Skeleton>,
}

pub fn report(book: &Book) -> Result<Report> {
    let measured = measured::measure(book)?;
    let sample = measured.metric_sample(None);
    let yardstick = measured.yardstick(None);
    let (Some(baseline), Some(portrait)) = (sample.baseline(), Portrait::of(&yardstick.members())) else {
        fail!(NotFound, "《{}》还没有可测量的章节（正文至少 40 字）。请先写入或导入几章。", book.name);
    };
    let (anchors, skeletons) =
        yardstick.with_pool(CHAPTERS_FOR_ANCHORS, |pool| (pool.anchors(), pool.skeletons()));
    Ok(Report {
        chars: measured.chapters().iter().map(Chapter::word_count).sum(),
        reference: yardstick.in_words(),
        baseline: baseline.bands,
        scope: sample.info,
        portrait,
        anchors,
        skeletons,
    })
}
