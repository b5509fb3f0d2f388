//! A chapter's findings as a ranked list of places to fix. It gives directions, never rewritten prose.

use std::cmp::Reverse;

use inkline_prose::findings::{Finding, FindingPlace, SERIOUS, rules};
use inkline_prose::text::{clip, stable_hash};
use inkline_prose::voice::{Basis, Passage};
use schemars::JsonSchema;
use serde::Serialize;

use super::check::Check;

/// The keys of a passage in a chapter that has drifted, and of one in a chapter that has not.
pub(super) const DRIFT: &str = "drift";
pub(super) const STRAY_PASSAGE: &str = "stray_passage";

pub(super) const MOST_ITEMS: usize = 12;
const MOST_PASTED_ITEMS: usize = 60;
/// Each rule gets this many places before any gets more.
const PLACES_A_TURN: usize = 2;
const ANCHOR_CHARS: usize = 120;
const REASONS_AN_ITEM: usize = 2;
const REWRITE: &str = "先读对照的原文，再照那个口气把这几段整段重写；不要靠增删个别的字来凑";
const REWRITE_PLAINLY: &str = "用平常说话的口气把这几段整段重写；不要靠增删个别的字来凑";

#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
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
    /// One rule's places on one line are one item. The first gives it its id.
    pub place_ids: Vec<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Locate {
    pub line_start: usize,
    pub line_end: usize,
    pub excerpt: String,
}

impl Item {
    fn of_finding(check: &Check, finding: &Finding, place_ids: Vec<String>, locate: Locate) -> Item {
        let is_speech = locate.excerpt.contains(['“', '「', '"']);
        let alike = check.fix_anchors.iter().find(|anchor| (anchor.label == "对话") == is_speech);
        let anchor = alike.or(check.fix_anchors.first());
        let is_long_job = locate.line_end > locate.line_start || finding.key == "length";
        Item {
            id: place_ids[0].clone(),
            title: finding.title.clone(),
            key: finding.key,
            current: finding.detail.clone(),
            target: rules::advice(finding.key),
            hint: rules::advice(finding.key),
            anchor: anchor.map_or_else(String::new, |anchor| clip(&anchor.text, ANCHOR_CHARS)),
            severity: finding.severity,
            effort: if is_long_job { 3 } else { 1 },
            state: "open".into(),
            locate,
            place_ids,
        }
    }

    fn of_line(check: &Check, finding: &Finding, places: &[FindingPlace]) -> Item {
        let FindingPlace { line, line_end, quote, .. } = &places[0];
        let locate = Locate { line_start: *line, line_end: *line_end, excerpt: quote.clone() };
        let ids = places.iter().map(|place| place.id.clone()).collect();
        let mut phrases: Vec<String> = places.iter().map(|place| format!("「{}」", place.phrase)).collect();
        phrases.dedup();
        let item = Item::of_finding(check, finding, ids, locate);
        let own: Vec<&str> =
            places.iter().filter_map(|place| Some(place.clash.as_ref()?.0.as_str())).collect();
        let detail = if own.is_empty() { item.current.clone() } else { own.join("；") };
        Item { current: format!("{}（{detail}）", phrases.concat()), ..item }
    }

    fn of_passage(check: &Check, passage: &Passage) -> Item {
        let reasons = check.drift.reasons.iter().take(REASONS_AN_ITEM).map(String::as_str);
        let finding = if check.drift.standing.has_drifted() {
            let detail: Vec<&str> = [check.drift.summary.as_str()].into_iter().chain(reasons).collect();
            Finding::general(DRIFT, 4, "文风偏离", detail.join("；"))
        } else if check.drift.basis == Basis::People {
            Finding::general(STRAY_PASSAGE, SERIOUS, "这几段模型腔最重", "用字和句子的习惯和一般作者的不一样")
        } else {
            Finding::general(STRAY_PASSAGE, SERIOUS, "这几段不像作者写的", "用字和句子的习惯和作者的不一样")
        };
        let id = format!("drift-{:08x}", stable_hash(&passage.quote) as u32);
        let locate =
            Locate { line_start: passage.line, line_end: passage.line_end, excerpt: passage.quote.clone() };
        let target = if check.drift.basis == Basis::People { REWRITE_PLAINLY } else { REWRITE };
        Item { target, hint: target, ..Item::of_finding(check, &finding, vec![id], locate) }
    }
}

/// Every place still open, the gravest first; no one rule fills the list while another waits.
pub(super) fn items(check: &Check) -> Vec<Item> {
    let mut ranked: Vec<(usize, Item)> = Vec::new();
    for passage in &check.drift.passages {
        let item = Item::of_passage(check, passage);
        if !check.dismissed.contains(&item.id) {
            ranked.push((0, item));
        }
    }
    for finding in &check.findings {
        let lines = finding.places.chunk_by(|a, b| a.line == b.line);
        ranked.extend(lines.map(|places| Item::of_line(check, finding, places)).enumerate());
        if finding.places.is_empty() {
            let line = finding.line.unwrap_or(0);
            let locate = Locate {
                line_start: line,
                line_end: line,
                excerpt: finding.quote.clone().unwrap_or_default(),
            };
            ranked.push((0, Item::of_finding(check, finding, vec![finding.id.clone()], locate)));
        }
    }
    ranked.sort_by_key(|(nth, item)| (item.severity < SERIOUS, nth / PLACES_A_TURN, Reverse(item.severity)));
    ranked.into_iter().map(|(_, item)| item).collect()
}

pub(super) fn shortlist(mut items: Vec<Item>, most: usize) -> Vec<Item> {
    items.truncate(most);
    items.sort_by_key(|item| (Reverse(item.severity), item.effort, item.locate.line_start));
    items
}

/// The list as a model reads it.
pub fn render(items: &[Item]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut anchors: Vec<&str> = Vec::new();
    for Item { id, title, locate, current, target, state, anchor, .. } in items {
        let Locate { line_start, line_end, excerpt } = locate;
        let until = if line_end > line_start { format!("–{line_end}") } else { String::new() };
        let mark = if state == "done" { "（标过已改，但仍在）" } else { "" };
        lines.push(format!(
            "[{id}] 第 {line_start}{until} 行「{excerpt}」{title}{mark}：{current}。方向：{target}"
        ));
        if !anchor.is_empty() && !anchors.contains(&anchor.as_str()) {
            anchors.push(anchor);
        }
    }
    lines.extend(anchors.iter().map(|anchor| format!("【对照作者的原文】{anchor}")));
    lines
}

/// For the author to paste to a model.
pub(super) fn as_request(check: &Check) -> String {
    let subject = check.chapter.as_deref().unwrap_or("这段文字");
    let items = items(check);
    let omitted = items.len().saturating_sub(MOST_PASTED_ITEMS);
    let mut lines = vec![format!("请逐处修改《{}》的 {subject}，不要整章重写：", check.book)];
    lines.extend(render(&shortlist(items, MOST_PASTED_ITEMS)));
    if omitted > 0 {
        lines.push(format!("另有 {omitted} 处较轻的未列出，改完这些再查一次。"));
    }
    lines.join("\n")
}
