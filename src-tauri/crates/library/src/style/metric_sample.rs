//! The chapters that the six metrics are taken from, and the words that tell the reader so.

use inkline_prose::measure::bands::Baseline;
use inkline_prose::measure::profile::Measures;
use inkline_prose::voice::Basis;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::measured::MeasuredBook;
use crate::book::scope::Mode;

#[derive(Clone, Copy, Debug, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Fallback {
    SelectionInvalid,
    OnlySelf,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct ScopeInfo {
    pub baseline_scope: String,
    pub baseline_mode: Mode,
    pub baseline_fallback: Option<Fallback>,
    pub baseline_chapter_count: usize,
    /// How many of those chapters a model wrote, and what follows from it.
    pub baseline_model_chapters: usize,
    pub baseline_note: Option<String>,
}

/// The chapters that the six metrics are taken from: those ticked, or else the whole book.
pub(crate) struct MetricSample<'s> {
    pub chapters: Vec<(usize, &'s Measures)>,
    pub info: ScopeInfo,
}

impl MetricSample<'_> {
    pub fn baseline(&self) -> Option<Baseline> {
        Baseline::of(&self.chapters.iter().map(|&(_, measures)| measures).collect::<Vec<&Measures>>())
    }
}

impl MeasuredBook {
    /// Where the book has no voice of its author's, its means describe it and are nothing to keep to.
    pub fn has_bands_to_keep(&self) -> bool {
        self.yardstick(None).basis() == Basis::Author
    }

    /// For judging the chapter `judged`, which is never its own baseline.
    pub fn metric_sample(&self, judged: Option<usize>) -> MetricSample<'_> {
        let ticked = self.scope.ticked();
        let others = self.chapters().iter().enumerate().filter(|(at, _)| Some(*at) != judged);
        let whole: Vec<(usize, &Measures)> =
            others.filter_map(|(at, chapter)| Some((at, chapter.measures()?))).collect();
        let chosen: Vec<(usize, &Measures)> =
            whole.iter().copied().filter(|&(at, _)| ticked.contains(self.file(at).trim())).collect();
        let others = ticked.len() - usize::from(judged.is_some_and(|at| ticked.contains(self.file(at))));
        if !chosen.is_empty() {
            let note = match others.saturating_sub(chosen.len()) {
                0 => String::new(),
                lost => format!("，其中 {lost} 章未纳入基线（已删除、或正文过短无法测量）"),
            };
            let wording = format!("自定义基线 {} 章（选中 {} 章{note}）", chosen.len(), ticked.len());
            return self.sample_of(chosen, wording, Mode::Custom, None);
        }
        let (fallback, note) = match others {
            _ if ticked.is_empty() => (None, ""),
            0 => (Some(Fallback::OnlySelf), "（选中的章只有本章自身，不能作为自己的基线，已回退全书）"),
            _ => (Some(Fallback::SelectionInvalid), "（自定义选择已失效，已回退全书）"),
        };
        let except = if judged.is_some() { "除本章外的" } else { "" };
        let wording = format!("全书{except} {} 章{note}", whole.len());
        self.sample_of(whole, wording, Mode::All, fallback)
    }

    fn sample_of<'s>(
        &self,
        chapters: Vec<(usize, &'s Measures)>,
        wording: String,
        mode: Mode,
        fallback: Option<Fallback>,
    ) -> MetricSample<'s> {
        let by_model = chapters.iter().filter(|&&(at, _)| self.is_model_written(at)).count();
        let note = match self.scope.mode {
            _ if by_model == 0 => None,
            Some(_) => Some(format!(
                "基线里有 {by_model} 章是模型写的，会把基线带偏；作者可在「基线范围」里一键排除。"
            )),
            None => Some(format!("六维的基线里有 {by_model} 章是模型写的。")),
        };
        let info = ScopeInfo {
            baseline_scope: wording,
            baseline_mode: mode,
            baseline_fallback: fallback,
            baseline_chapter_count: chapters.len(),
            baseline_model_chapters: by_model,
            baseline_note: note,
        };
        MetricSample { chapters, info }
    }
}
