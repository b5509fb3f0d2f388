//! Pieces of text that several tools show a model.

use std::fmt::Display;

use inkline_library::import::place::{Fate, Placement};
use inkline_library::prose::anchors::Anchor;
use inkline_library::prose::audit::Finding;
use inkline_library::prose::drift::{Drift, Verdict};

/// Places beyond this are counted in a finding's detail but not sent.
const SENT_PLACES: usize = 8;

/// The frame that dsh-novel-writer's callers look for.
pub fn framed(path: impl Display, kind: &str, lines: &[String]) -> String {
    format!("<path>{path}</path>\n<type>{kind}</type>\n<content>\n{}\n</content>", lines.join("\n"))
}

pub fn book_path(book: &str) -> String {
    format!("novels/{book}")
}

pub fn anchor(anchor: &Anchor) -> String {
    format!("[{}] {}", anchor.label, anchor.text)
}

/// Reasons are left out for a text that is in style: they would only invite needless edits.
pub fn drift(drift: &Drift) -> Vec<String> {
    let mut lines =
        vec![format!("【文风判定】{}（偏离度 {}，分界线 {}）", drift.summary, drift.score, drift.threshold)];
    if drift.verdict != Verdict::InStyle && !drift.reasons.is_empty() {
        lines.push(format!("差别最大的：{}", drift.reasons.join("；")));
    }
    lines.extend(drift.passages.iter().map(|passage| {
        format!("偏得最远：第 {}–{} 行「{}」", passage.line, passage.line_end, passage.quote)
    }));
    lines
}

pub fn trim_places(findings: &mut [Finding]) {
    findings.iter_mut().for_each(|finding| finding.places.truncate(SENT_PLACES));
}

pub fn finding(finding: &Finding) -> String {
    let mut row = format!("- {}（{} 级）：{}", finding.title, finding.severity, finding.detail);
    if let (Some(line), Some(quote)) = (finding.line, &finding.quote) {
        row += &format!("｜第 {line} 行「{quote}」");
        let mut others: Vec<String> = finding
            .places
            .iter()
            .filter(|place| place.line != line)
            .map(|place| place.line.to_string())
            .collect();
        others.dedup();
        if !others.is_empty() {
            row += &format!("，另见第 {} 行", others.join("、"));
        }
    }
    row
}

/// `新写入 3 章，已有 2 章…`: what an import did, or would do.
pub fn placements<'a>(placements: impl Iterator<Item = &'a Placement> + Clone, applied: bool) -> String {
    let fates = [
        (Fate::New, if applied { "已写入" } else { "将写入" }),
        (Fate::Present, "书里已有、不重复写入"),
        (Fate::Renumbered, "章号被占用、改排到最后"),
        (Fate::Conflict, "章号被别的内容占用、不写入"),
    ];
    let describe = |(fate, label): (Fate, &str)| {
        let mut files = placements.clone().filter(|placement| placement.fate == fate);
        let first = files.next()?;
        let example = if matches!(fate, Fate::New | Fate::Present) {
            String::new()
        } else {
            format!("（如 {}）", first.file)
        };
        Some(format!("{label} {} 个文件{example}", files.count() + 1))
    };
    fates.into_iter().filter_map(describe).collect::<Vec<_>>().join("；")
}

/// Keeps rows from the front while they fit in `budget` characters, and returns how many did not.
pub fn fit(rows: &mut Vec<String>, budget: usize) -> usize {
    let mut used = 0;
    let kept = rows.iter().take_while(|row| {
        used += row.chars().count() + 1;
        used <= budget
    });
    let kept = kept.count();
    rows.split_off(kept).len()
}
