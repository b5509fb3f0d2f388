//! What a model is told about the chapter that it has just saved.

use std::cmp::Reverse;

use inkline_prose::findings::AuditedProfile;
use inkline_prose::findings::{self, Finding};
use inkline_prose::story::plan::{self, PlanCheck};
use inkline_prose::text;
use inkline_prose::text::document::Document;
use inkline_prose::text::markup;
use inkline_prose::voice::Drift;
use inkline_prose::voice::anchors::{Anchor, Pool, Skeleton};
use schemars::JsonSchema;
use serde::Serialize;

use super::composing::is_h1;
use super::continuity::ContinuityDigest;
use crate::cores::alongside;
use crate::style::measured::MeasuredBook;
use crate::style::metric_sample::ScopeInfo;
use crate::style::offer::CHAPTERS_FOR_ANCHORS;

const AUDIT_LIMIT: usize = 5;
const PLAN_LINE_CHARS: usize = 40;

/// Whatever of this fails is left out; the chapter is saved regardless.
#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Guidance {
    pub baseline: Option<String>,
    #[serde(flatten)]
    pub scope: Option<ScopeInfo>,
    pub drift: Option<Drift>,
    /// Metrics outside a tolerance that the author set.
    pub out_of_tolerance: Vec<String>,
    pub anchors: Vec<Anchor>,
    pub skeletons: Vec<Skeleton>,
    pub post_write_audit: Option<Vec<Finding>>,
    pub audit_omitted: Option<usize>,
    #[serde(flatten)]
    pub aftermath: ContinuityDigest,
}

impl MeasuredBook {
    pub(super) fn guide(
        &self,
        chapter: usize,
        document: &Document,
        plan: Option<&str>,
        merged_heading: bool,
    ) -> Guidance {
        let (audited_profile, yardstick) =
            alongside(|| AuditedProfile::of(document), || self.yardstick(Some(chapter)));
        let offer = |pool: &mut Pool| Guidance {
            drift: Some(yardstick.drift(document, &audited_profile, pool)).filter(|_| document.chars > 0),
            anchors: pool.anchors(),
            skeletons: pool.skeletons(),
            ..Guidance::default()
        };
        let audit = || {
            let facts = self.facts_and_lessons(Some(chapter));
            self.with_context(Some(chapter), yardstick.habits(), facts, |context| {
                findings::audit(document, context)
            })
        };
        let (mut guidance, audited) = alongside(|| yardstick.with_pool(CHAPTERS_FOR_ANCHORS, offer), audit);
        let sample = self.metric_sample(Some(chapter));
        guidance.out_of_tolerance = self.judge_metrics(&sample, &audited_profile.profile).broken_tolerances();
        if let Some(baseline) = sample.baseline() {
            guidance.baseline = self.has_bands_to_keep().then(|| baseline.summary());
            guidance.scope = Some(sample.info);
        }
        if document.chars == 0 {
            return guidance;
        }
        guidance.aftermath = self.aftermath(chapter, document);
        let mut findings = Vec::new();
        findings.extend(
            plan.and_then(|plan| plan_finding(plan::check(plan, document, &self.dossier.personal_names()))),
        );
        findings.extend(audited);
        findings.extend(heading_finding(document.source, merged_heading));
        findings.sort_by_key(|finding| Reverse(finding.severity));
        guidance.audit_omitted = findings.len().checked_sub(AUDIT_LIMIT).filter(|&omitted| omitted > 0);
        findings.truncate(AUDIT_LIMIT);
        guidance.post_write_audit = Some(findings).filter(|findings| !findings.is_empty());
        guidance
    }
}

fn plan_finding(check: PlanCheck) -> Option<Finding> {
    let PlanCheck::Checked(lines) = check else {
        let detail = "每行至少写一个具体的器物或动作，才能核对";
        return Some(Finding::general("plan_unqualified", 1, "plan 格式不合格，已跳过兑现核对", detail));
    };
    let (sure, doubtful): (Vec<_>, Vec<_>) = lines.into_iter().partition(|line| line.is_sure);
    let missing = |lines: &[plan::Unfulfilled]| -> String {
        lines.iter().take(4).map(|line| format!("「{}」", text::clip(&line.line, PLAN_LINE_CHARS))).collect()
    };
    if !sure.is_empty() {
        let title = format!("计划里有 {} 条没兑现", sure.len());
        return Some(Finding::general(
            "plan_unfulfilled",
            5,
            title,
            format!("正文里找不到{}", missing(&sure)),
        ));
    }
    let detail = format!("正文里看不出{}；如果是换了说法，不必改", missing(&doubtful));
    (!doubtful.is_empty()).then(|| Finding::general("plan_reworded", 1, "计划里有几处可能没写到", detail))
}

fn heading_finding(text: &str, merged: bool) -> Option<Finding> {
    match markup::lines(text, &markup::notes(text)).filter(|line| is_h1(line.extent)).nth(1) {
        Some(heading) => Some(Finding {
            line: Some(heading.number),
            quote: Some(text::first_chars(heading.extent, 40).to_owned()),
            ..Finding::general(
                "duplicate_h1",
                3,
                "正文含多个一级标题",
                "一章只留一个一级标题，其余的删掉或降级",
            )
        }),
        None => merged.then(|| {
            Finding::general(
                "duplicate_h1",
                2,
                "正文开头含重复一级标题（已自动合并）",
                "只保留了 title 给出的标题",
            )
        }),
    }
}
