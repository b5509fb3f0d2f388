//! Pieces of text that several tools show a model.

use std::fmt::Display;

use inkline_library::prose::anchors::Anchor;
use inkline_library::prose::audit::Finding;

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

pub fn trim_places(findings: &mut [Finding]) {
    findings.iter_mut().for_each(|finding| finding.places.truncate(SENT_PLACES));
}

pub fn finding(finding: &Finding) -> String {
    let mut row = format!("- {}：{}", finding.title, finding.detail);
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
