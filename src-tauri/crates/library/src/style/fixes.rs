//! A chapter's findings as a ranked list of places to fix. It gives directions, never rewritten prose.

use std::cmp::Reverse;

use inkline_prose::anchors::Anchor;
use inkline_prose::audit::rules;
use inkline_prose::drift::Verdict;
use inkline_prose::text::{clip, stable_hash};
use schemars::JsonSchema;
use serde::Serialize;

use super::check::Check;

pub(super) const MOST_ITEMS: usize = 12;

#[derive(Clone, Serialize, JsonSchema)]
pub struct Item {
    pub id: String,
    #[serde(rename = "type")]
    pub title: String,
    pub key: &'static str,
    pub locate: Locate,
    /// What is wrong, and which way to go.
    pub current: String,
    pub target: &'static str,
    pub hint: &'static str,
    /// A passage of the author's to compare with.
    pub anchor: String,
    pub severity: u8,
    pub effort: u8,
    pub state: String,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Locate {
    pub line_start: usize,
    pub line_end: usize,
    pub excerpt: String,
}

/// Every place, the gravest first; no one rule fills the list while another waits.
pub(super) fn items(check: &Check) -> Vec<Item> {
    let anchor_for = |quote: &str| {
        let is_like = |anchor: &&Anchor| (anchor.label == "对话") == quote.contains(['“', '「', '"']);
        check
            .fix_anchors
            .iter()
            .find(is_like)
            .or(check.fix_anchors.first())
            .map_or(String::new(), |anchor| clip(&anchor.text, 120))
    };
    let item =
        |id: &str, key, (title, current): (&str, &str), (line_start, line_end), quote: &str, severity| {
            let target = if key == "drift" {
                "照着对照的段落，把这几段的句子长短和用词改回来"
            } else {
                rules::advice(key)
            };
            Item {
                id: id.to_owned(),
                title: title.to_owned(),
                key,
                locate: Locate { line_start, line_end, excerpt: quote.to_owned() },
                current: current.to_owned(),
                target,
                hint: target,
                anchor: anchor_for(quote),
                severity,
                effort: if line_end > line_start || key == "length" { 3 } else { 1 },
                state: "open".into(),
            }
        };
    let mut ranked: Vec<(usize, Item)> = Vec::new();
    for passage in check.drift.passages.iter().filter(|_| check.drift.verdict == Verdict::Drifted) {
        let (id, reasons) = (
            format!("drift-{:08x}", stable_hash(&passage.quote) as u32),
            check.drift.reasons[..2].join("；"),
        );
        ranked.push((
            0,
            item(&id, "drift", ("文风偏离", &reasons), (passage.line, passage.line_end), &passage.quote, 4),
        ));
    }
    for finding in &check.findings {
        let at = |id: &str, line, quote: &str| {
            item(id, finding.key, (&finding.title, &finding.detail), (line, line), quote, finding.severity)
        };
        ranked.extend(finding.places.iter().map(|place| at(&place.id, place.line, &place.quote)).enumerate());
        let whole = finding.places.is_empty().then(|| {
            at(&finding.id, finding.line.unwrap_or(0), finding.quote.as_deref().unwrap_or_default())
        });
        ranked.extend(whole.map(|item| (0, item)));
    }
    ranked.sort_by_key(|(nth, item)| (item.severity < 3, nth / 2, Reverse(item.severity)));
    ranked.into_iter().map(|(_, item)| item).collect()
}

pub(super) fn shortlist(mut items: Vec<Item>) -> Vec<Item> {
    items.truncate(MOST_ITEMS);
    items.sort_by_key(|item| (Reverse(item.severity), item.effort, item.locate.line_start));
    items
}

/// The list as a model reads it.
pub fn render(items: &[Item]) -> Vec<String> {
    let row = |Item { id, title, locate, current, target, state, .. }: &Item| {
        let mark = if state == "done" { "（标过已改，但仍在）" } else { "" };
        format!(
            "[{id}] 第 {} 行「{}」{title}{mark}：{current}。方向：{target}",
            locate.line_start, locate.excerpt
        )
    };
    let mut anchors: Vec<&str> =
        items.iter().map(|item| item.anchor.as_str()).filter(|anchor| !anchor.is_empty()).collect();
    anchors.sort_unstable();
    anchors.dedup();
    items.iter().map(row).chain(anchors.iter().map(|anchor| format!("【对照作者的原文】{anchor}"))).collect()
}

/// For the author to paste to a model.
pub(super) fn as_request(check: &Check) -> String {
    let subject = check.chapter.as_deref().unwrap_or("这段文字");
    format!(
        "请逐处修改《{}》的 {subject}，不要整章重写：\n{}",
        check.book,
        render(&shortlist(items(check))).join("\n")
    )
}
