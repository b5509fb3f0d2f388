//! A book's style as a whole, and the judgment of it that a caller may save.

use std::collections::BTreeMap;

use inkline_prose::anchors::{Anchor, Skeleton};
use inkline_prose::bands::Band;
use inkline_prose::drift::portrait::Portrait;
use inkline_prose::metrics::Metric;
use schemars::JsonSchema;
use serde::Serialize;

use super::offer::CHAPTERS_FOR_ANCHORS;
use super::scope::ScopeInfo;
use crate::cache::Chapter;
use crate::disk::json::{self, Object};
use crate::{Book, Result, disk, fail};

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

impl Book {
    pub fn report(&self) -> Result<Report> {
        let study = self.study()?;
        let sample = study.metric_sample(None);
        let yardstick = study.yardstick(None);
        let (Some(baseline), Some(portrait)) = (sample.baseline(), Portrait::of(&yardstick.habits())) else {
            fail!(NotFound, "《{}》还没有可测量的章节（正文至少 40 字）。请先写入或导入几章。", self.name);
        };
        let (anchors, skeletons) =
            yardstick.with_pool(CHAPTERS_FOR_ANCHORS, |pool| (pool.anchors(), pool.skeletons()));
        Ok(Report {
            chars: study.chapters.iter().map(Chapter::word_count).sum(),
            reference: yardstick.in_words(),
            baseline: baseline.bands,
            scope: sample.info,
            portrait,
            anchors,
            skeletons,
        })
    }

    pub fn saved_judgment(&self) -> Result<Option<String>> {
        let stored: Option<Object> = json::read(&self.record_path("style-reports")?)?;
        Ok(stored.and_then(|stored| Some(stored.get("judgment")?.as_str()?.to_owned())))
    }

    pub fn save_judgment(&self, judgment: &str, chars: usize) -> Result<()> {
        self.change_record(&self.record_path("style-reports")?, |stored| {
            stored.insert("book".into(), self.name.as_str().into());
            stored.insert("savedAt".into(), disk::now().into());
            stored.insert("chars".into(), chars.into());
            stored.insert("judgment".into(), judgment.into());
            Ok(())
        })
    }
}
