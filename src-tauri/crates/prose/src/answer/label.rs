//! The labels that an answer is asked to have, in the spellings and the markup that models give them.

use std::sync::LazyLock;

use regex::Regex;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
    Title,
    Prose,
    Records,
    End,
    Summary,
    When,
    Fact,
    Holding,
    Planted,
    Resolved,
    Original,
    Replacement,
    Reason,
    Kind,
}

const NAMES: [(Label, &str); 14] = [
    (Label::Title, "标题 標題 章名 题目 title"),
    (Label::Prose, "正文 正文续 续写 content"),
    (Label::Records, "记录 記錄 纪录 故事记录 更新记录 记录更新 records"),
    (Label::End, "完 结束 全文完 回答完毕 end"),
    (Label::Summary, "摘要 梗概 概要 summary"),
    (Label::When, "时间 時間 故事时间 章末时间 when"),
    (Label::Fact, "事实 事實 关键事实 fact facts"),
    (Label::Holding, "持有"),
    (Label::Planted, "伏笔 伏筆 新伏笔 新埋伏笔 埋下伏笔 埋下的伏笔 planted"),
    (Label::Resolved, "回收 回收伏笔 伏笔回收 回收的伏笔 已回收 resolved"),
    (Label::Original, "原文 原句 原段 修改前 改前 引文 find quote"),
    (Label::Replacement, "改为 改為 改成 改后 修改 修改后 修改为 改写 改写后 改法 建议 修改建议 replace fix"),
    (Label::Reason, "原因 理由 说明 问题 修改理由 why"),
    (Label::Kind, "类型 類型 类别 kind"),
];

fn named(name: &str) -> Option<Label> {
    let name = name.to_lowercase();
    let name = ["本章", "章节"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name);
    NAMES.iter().find(|(_, names)| names.split(' ').any(|known| known == name)).map(|(label, _)| *label)
}

/// The label that a line opens with, and what follows it.
pub fn opening(line: &str) -> Option<(Label, &str)> {
    static LABELLED: LazyLock<Regex> = LazyLock::new(|| {
        let name = r"([\p{Han}A-Za-z]{1,8}?)\s*[0-9一二三四五六七八九十]{0,2}(?:[（(][^（）()]{1,8}[）)])?";
        let bracketed = format!(r"\\?[【\[]\s*{name}\s*\\?[】\]][*_\s]*[:：]?");
        let bare = format!(r"{name}[*_\s]*(?:[:：|\t]|[）)]?[*_\s]*$)");
        let marks = r"[\s#>*_|•·0-9.、（()）\p{Extended_Pictographic}\x{FE0F}-]*";
        Regex::new(&format!(r"^{marks}(?:{bracketed}|{bare})(?:\*\*)?\s*")).expect("valid")
    });
    let found = LABELLED.captures(line)?;
    let label = named(found.get(1).or(found.get(2))?.as_str())?;
    // It may be the first cell of a table's row.
    let value = line[found.get(0)?.end()..].trim_end_matches('|');
    let is_half_bold = value.matches("**").count() == 1;
    Some((label, if is_half_bold { value.trim_matches('*') } else { value }))
}

/// A page shows lines that have no blank line between them as one, and a selection copies that one.
pub fn unjoined(line: &str) -> Vec<&str> {
    static INNER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"([\s｜|；]*)((?:\*\*)?【[\p{Han}]{1,4}】|(?:\*\*)?[\p{Han}]{2,4}(?:\*\*)?：)")
            .expect("valid")
    });
    let mut pieces = Vec::new();
    let mut start = 0;
    for found in INNER.captures_iter(line) {
        let (Some(gap), Some(mark)) = (found.get(1), found.get(2)) else { continue };
        let piece = &line[start..gap.start().max(start)];
        if opening(mark.as_str()).is_none() || !piece.chars().any(char::is_alphabetic) {
            continue;
        }
        let follows_a_label = opening(piece).is_some_and(|(label, _)| label != Label::Prose);
        let is_a_break = match mark.as_str().ends_with('】') {
            true => follows_a_label || !gap.is_empty(),
            false => follows_a_label && !gap.is_empty(),
        };
        if is_a_break {
            pieces.push(piece);
            start = mark.start();
        }
    }
    pieces.push(&line[start..]);
    pieces
}
