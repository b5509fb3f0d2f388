//! Judges one text, saved or not, against its book.

use std::collections::{BTreeMap, BTreeSet};

use inkline_prose::anchors::Anchor;
use inkline_prose::audit::rules::{SlopSummary, summarise_slop};
use inkline_prose::audit::{self, Context, Finding, Habits};
use inkline_prose::bands::{Band, BandVerdict};
use inkline_prose::document::Document;
use inkline_prose::drift::{Drift, Verdict};
use inkline_prose::metrics::Metric;
use inkline_prose::profile::{MIN_MEASURABLE_CHARS, Profile};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::scope::{Mode, ScopeInfo};
use super::{Sample, Study};
use crate::{Book, Result, limits};

const RECENT_CHAPTERS: usize = 3;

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

impl Book {
    pub fn check(&self, subject: Subject) -> Result<Check> {
        Ok(self.check_with_dismissed(subject)?.0)
    }

    /// Also gives the ids that the author has dismissed in the chapter judged.
    pub(super) fn check_with_dismissed(&self, subject: Subject) -> Result<(Check, BTreeSet<String>)> {
        if let Subject::Text { text, .. } = subject {
            limits::check_text("要检查的文字", text)?;
        }
        let study = self.study()?;
        let check = match subject {
            Subject::Chapter(reference) => {
                let file = &study.find(reference)?.file;
                study.check(&self.read(file)?.text, Some(file))
            }
            Subject::Text { text, chapter } => {
                let chapter = chapter.map(|reference| study.find(reference)).transpose()?;
                study.check(text, chapter.map(|chapter| chapter.file.as_str()))
            }
        };
        let dismissed = study.dismissed(check.chapter.as_deref());
        Ok((check, dismissed))
    }
}

impl Study {
    fn dismissed(&self, file: Option<&str>) -> BTreeSet<String> {
        file.and_then(|file| self.ledger.dismissed.get(file)).cloned().unwrap_or_default()
    }

    pub fn check(&self, text: &str, file: Option<&str>) -> Check {
        let (sample, document) = (self.sample(file), Document::parse(text));
        let profile = Profile::of(&document);
        let metric = self.judge_metrics(&sample, &profile);
        let drift = sample.voice().judge(&document, &profile);
        let (findings, slop) = self.with_context(&sample, file, |context| {
            (audit::audit(&document, context), summarise_slop(&document, context))
        });
        let mut scope = sample.info.clone();
        if let ([only], Mode::All, None) =
            (&sample.chapters[..], scope.baseline_mode, scope.baseline_fallback)
        {
            scope.baseline_scope = only.name.file.clone();
        }
        Check {
            book: self.book.name.clone(),
            chapter: file.map(str::to_owned),
            word_count: document.chars,
            scope,
            advice: advise(&drift, &metric, &findings),
            fix_anchors: varied(sample.anchors(), 3),
            drift,
            metric,
            findings,
            slop,
        }
    }

    /// The one way a chapter is audited, so that every tool and the panel agree.
    pub fn with_context<T>(
        &self,
        sample: &Sample,
        file: Option<&str>,
        work: impl FnOnce(&Context) -> T,
    ) -> T {
        let position = self.chapters.iter().position(|chapter| Some(chapter.name.file.as_str()) == file);
        let earlier = self.chapters[..position.unwrap_or(self.chapters.len())].iter().rev();
        let recent: Vec<(&str, String)> = earlier
            .filter(|chapter| chapter.name.number.is_some() && chapter.profile().is_some())
            .take(RECENT_CHAPTERS)
            .filter_map(|chapter| Some((chapter.name.stem(), self.book.read(&chapter.name.file).ok()?.text)))
            .collect();
        let wishes = &self.ledger.wishes;
        work(&Context {
            habits: Habits(sample.profiles.clone()),
            recent: recent.iter().map(|(name, text)| (*name, Document::parse(text))).collect(),
            target_chars: wishes.target_chars,
            banned: self.banned(),
            allowed: [&wishes.allowed_phrases[..], &self.wording.allowed].concat(),
            dismissed: self.dismissed(file),
            numbers_are_plot: self.wording.numbers_are_plot,
        })
    }

    pub fn banned(&self) -> Vec<(String, Option<String>)> {
        let phrases = self.ledger.wishes.banned_phrases.iter().map(|phrase| (phrase.clone(), None));
        self.wording.banned.iter().cloned().chain(phrases).collect()
    }

    fn judge_metrics(&self, sample: &Sample, profile: &Profile) -> MetricCheck {
        let metrics = Metric::ALL.into_iter().zip(profile.metrics).collect();
        let Some(baseline) = sample.baseline().filter(|_| profile.is_measurable()) else {
            let note = match profile.is_measurable() {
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
        let verdicts = Metric::ALL.map(|metric| baseline.judge(metric, profile, &chosen)).to_vec();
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

/// Up to `count` anchors, one of each label before any second.
pub(crate) fn varied(mut anchors: Vec<Anchor>, count: usize) -> Vec<Anchor> {
    let mut seen = std::collections::HashSet::new();
    let repeats: Vec<Anchor> = anchors.extract_if(.., |anchor| !seen.insert(anchor.label)).collect();
    anchors.into_iter().chain(repeats).take(count).collect()
}

/// Follows the verdict. A band speaks only where the author set its tolerance by hand.
fn advise(drift: &Drift, metric: &MetricCheck, findings: &[Finding]) -> String {
    let mut advice = match (drift.verdict, findings.iter().any(|finding| finding.severity >= 3)) {
        (Verdict::Drifted, _) => "对照锚段，从偏得最远的段落改起，不要整章重写。",
        (Verdict::InStyle, true) => "文风没有问题，把列出的几处改掉即可。",
        (Verdict::InStyle, false) => "文风没有问题，可以继续写；六维的起伏只是描述。",
        (Verdict::Unsure, true) => "先把列出的几处改掉，不必为文风重写。",
        (Verdict::Unsure, false) => "不必为文风重写；拿不准时对照锚段读一遍。",
    }
    .to_owned();
    let broken = metric.verdicts.iter().filter(|verdict| verdict.set_by_author && verdict.is_out());
    let broken: Vec<&str> = broken.map(|verdict| verdict.label).collect();
    if !broken.is_empty() {
        advice += &format!("另外，{}超出了作者设的容差，请调整。", broken.join("、"));
    }
    advice
}
