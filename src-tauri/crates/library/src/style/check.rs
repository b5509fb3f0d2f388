//! Judges one text, saved or not, against its book.

use std::collections::{BTreeMap, BTreeSet};

use inkline_prose::findings::AuditedProfile;
use inkline_prose::findings::rules::{SlopSummary, summarise_slop};
use inkline_prose::findings::{self, Context, Finding, SERIOUS};
use inkline_prose::measure::bands::{Band, BandVerdict};
use inkline_prose::measure::metrics::Metric;
use inkline_prose::measure::profile::{MIN_MEASURABLE_CHARS, Profile};
use inkline_prose::text::document::Document;
use inkline_prose::voice::anchors::{Anchor, Pool};
use inkline_prose::voice::{Basis, Drift, Verdict};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::measured::MeasuredBook;
use super::offer::CHAPTERS_FOR_COMPARING;
use crate::book::chapter_text;
use crate::book::scope::Mode;
use crate::cores::alongside;
use crate::style::measured;
use crate::style::metric_sample::{MetricSample, ScopeInfo};
use crate::{Book, Result, limits};

const FIX_ANCHORS: usize = 3;

/// What to judge. Text given with a chapter stands in for it: a revision not yet saved.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Chapter(&'a str),
    Text { text: &'a str, chapter: Option<&'a str> },
}

#[derive(Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Check {
    pub book: String,
    pub chapter: Option<String>,
    pub word_count: usize,
    #[serde(flatten)]
    pub scope: ScopeInfo,
    pub drift: Drift,
    pub metric: MetricCheck,
    pub findings: Vec<Finding>,
    #[ts(skip)]
    pub slop: Option<SlopSummary>,
    pub fix_anchors: Vec<Anchor>,
    pub advice: String,
    /// The ids that the author has dismissed in this chapter.
    #[serde(skip)]
    pub(super) dismissed: BTreeSet<String>,
}

#[derive(Default, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct MetricCheck {
    pub enabled: bool,
    pub baseline: BTreeMap<Metric, Band>,
    pub metrics: BTreeMap<Metric, f64>,
    pub verdicts: Vec<BandVerdict>,
    pub out_count: usize,
    /// Always empty: a metric whose mean is zero is judged too.
    pub skipped_dims: Vec<Metric>,
    pub summary: String,
    /// Why there are no verdicts.
    pub note: Option<String>,
}

impl MetricCheck {
    /// The metrics outside a tolerance that the author set by hand, each in words.
    pub fn broken_tolerances(&self) -> Vec<String> {
        self.broken().map(BandVerdict::describe).collect()
    }

    fn broken(&self) -> impl Iterator<Item = &BandVerdict> {
        self.verdicts.iter().filter(|verdict| verdict.set_by_author && verdict.is_out())
    }
}

pub fn check(book: &Book, subject: Subject) -> Result<Check> {
    if let Subject::Text { text, .. } = subject {
        limits::check_text("要检查的文字", text)?;
    }
    let measured = measured::measure(book)?;
    match subject {
        Subject::Chapter(reference) => {
            let chapter = measured.find(reference)?;
            Ok(measured.check(&chapter_text::read(book, measured.file(chapter))?.text, Some(chapter)))
        }
        Subject::Text { text, chapter } => {
            let chapter = chapter.map(|reference| measured.find(reference)).transpose()?;
            Ok(measured.check(text, chapter))
        }
    }
}

impl MeasuredBook {
    /// `chapter` is the one that `text` is, or stands in for.
    pub fn check(&self, text: &str, chapter: Option<usize>) -> Check {
        let document = chapter.map_or_else(|| Document::parse(text), |at| self.chapters()[at].document(text));
        let (audited_profile, yardstick) =
            alongside(|| AuditedProfile::of(&document), || self.yardstick(chapter));
        let sample = self.metric_sample(chapter);
        let metric = self.judge_metrics(&sample, &audited_profile.profile);
        let judge = |pool: &mut Pool| {
            (yardstick.drift(&document, &audited_profile, pool), pool.varied_anchors(FIX_ANCHORS))
        };
        let audit =
            |context: &Context| (findings::audit(&document, context), summarise_slop(&document, context));
        let ((drift, fix_anchors), (findings, slop)) = alongside(
            || yardstick.with_pool(CHAPTERS_FOR_COMPARING, judge),
            || self.with_context(chapter, yardstick.habits(), self.facts_and_lessons(chapter), audit),
        );
        let mut scope = sample.info;
        if let ([(only, _)], Mode::All, None) =
            (&sample.chapters[..], scope.baseline_mode, scope.baseline_fallback)
        {
            scope.baseline_scope = self.file(*only).to_owned();
        }
        Check {
            book: self.book.name.clone(),
            chapter: chapter.map(|at| self.file(at).to_owned()),
            word_count: document.chars,
            advice: advise(&drift, &metric, &findings),
            dismissed: self.dismissed(chapter),
            scope,
            fix_anchors,
            drift,
            metric,
            findings,
            slop,
        }
    }

    pub fn judge_metrics(&self, sample: &MetricSample, profile: &Profile) -> MetricCheck {
        let metrics = Metric::ALL.into_iter().zip(profile.metrics).collect();
        let Some(baseline) =
            sample.baseline().filter(|_| profile.is_measurable() && self.has_bands_to_keep())
        else {
            let note = match profile.is_measurable() {
                true if !self.has_bands_to_keep() => "这本书还没有作者自己的文风，六维不作对照。".to_owned(),
                true => "书里还没有别的可测量章节，无法对照六维基线。".to_owned(),
                false => format!("正文不足 {MIN_MEASURABLE_CHARS} 字，无法测量六维。"),
            };
            return MetricCheck {
                metrics,
                summary: note.clone(),
                note: Some(note),
                ..MetricCheck::default()
            };
        };
        let chosen = self.settings.tolerances();
        let verdicts =
            Metric::ALL.map(|metric| baseline.judge(metric, &profile.measures(), &chosen)).to_vec();
        let out: Vec<&str> = verdicts.iter().filter(|v| v.is_out()).map(|verdict| verdict.label).collect();
        let summary = if out.is_empty() {
            "六维都在带内".to_owned()
        } else {
            format!("{} 项出带：{}", out.len(), out.join("、"))
        };
        MetricCheck {
            enabled: true,
            baseline: baseline.bands,
            metrics,
            out_count: out.len(),
            verdicts,
            summary,
            ..MetricCheck::default()
        }
    }
}

fn advise_without_a_voice(drift: &Drift, has_faults: bool) -> &'static str {
    if drift.standing.has_drifted() {
        "先改列出的几处，再把模型腔最重的段落用平常说话的口气重写；不要向前面的章看齐，也不要整章重写。"
    } else if has_faults {
        "把列出的几处改掉即可；不必向前面的章看齐。"
    } else {
        "可以继续写；不必向前面的章看齐。"
    }
}

/// Follows the verdict. A band speaks only where the author set its tolerance by hand.
fn advise(drift: &Drift, metric: &MetricCheck, findings: &[Finding]) -> String {
    let has_faults = findings.iter().any(|finding| finding.severity >= SERIOUS);
    let mut advice = match drift.standing.verdict {
        _ if drift.basis == Basis::People => advise_without_a_voice(drift, has_faults),
        Verdict::Drifted => {
            "对照作者的原文，从偏得最远的段落起整段重写；不要靠增删个别的字来凑，也不要整章重写。"
        }
        _ if !drift.passages.is_empty() => "对照作者的原文，把指出的那几段整段重写；其余的不必为文风改动。",
        Verdict::InStyle if has_faults => "文风没有问题，把列出的几处改掉即可。",
        Verdict::InStyle => "文风没有问题，可以继续写；六维的起伏只是描述。",
        Verdict::Unsure if has_faults => "先把列出的几处改掉，不必为文风重写。",
        Verdict::Unsure => "不必为文风重写；拿不准时对照锚段读一遍。",
    }
    .to_owned();
    let broken: Vec<&str> = metric.broken().map(|verdict| verdict.label).collect();
    if !broken.is_empty() {
        advice += &format!("另外，{}超出了作者设的容差，请调整。", broken.join("、"));
    }
    advice
}
