//! Looks over a chapter that a model has cleaned by hand, with the splitter's own detectors.

use schemars::JsonSchema;
use serde::Serialize;

use super::heading::{self, Family, Form};
use super::{address, junk};
use crate::text;

const HEAD_LINES: usize = 6;

#[derive(Serialize, JsonSchema)]
pub struct Review {
    /// UTF-16 units.
    pub chars: usize,
    pub min_chars: usize,
    pub max_chars: usize,
    pub in_range: bool,
    pub has_title: bool,
    pub has_author: bool,
    pub has_preface: bool,
    pub has_url: bool,
    pub has_junk: bool,
    pub issues: Vec<String>,
    pub suggestions: Vec<&'static str>,
}

impl Review {
    pub fn is_clean(&self) -> bool {
        !(self.has_title || self.has_author || self.has_preface || self.has_url || self.has_junk)
    }
}

fn is_labelled(line: &str, labels: &[&str]) -> bool {
    let line: String = line.chars().filter(|&c| !text::is_blank(c) && !"#【[".contains(c)).take(12).collect();
    let ends_label = |rest: &str| rest.is_empty() || rest.starts_with(['：', ':', '】', ']']);
    labels.iter().any(|label| line.strip_prefix(label).is_some_and(ends_label))
}

fn is_title(line: &str) -> bool {
    let is_heading = match heading::form(line) {
        Some(Form::Numbered(readings)) => readings[0].family <= Family::Section,
        form => matches!(form, Some(Form::Volume(_))),
    };
    is_heading
        || line.starts_with("# ")
        || line.starts_with('《') && line.ends_with('》')
        || is_labelled(line, &["书名", "書名"])
}

pub fn review(draft: &str, min_chars: usize, max_chars: usize) -> Review {
    const PREFACES: [&str; 10] =
        ["前言", "序", "序言", "自序", "引言", "简介", "簡介", "内容简介", "作品简介", "内容提要"];
    let lines = || text::lines(draft).map(text::trim).filter(|line| !line.is_empty());
    let in_head = |test: &dyn Fn(&str) -> bool| lines().take(HEAD_LINES).any(test);
    let chars = text::utf16_len(draft);
    let has_title = in_head(&is_title);
    let has_author = in_head(&|line| {
        is_labelled(line, &["作者", "著者", "原著"])
            || line.len() < 60 && line.contains("作者：")
            || line.ends_with(" 著")
    });
    let has_preface = in_head(&|line| is_labelled(line, &PREFACES));
    let has_url = lines().any(address::has_address);
    let has_junk = lines().any(|line| junk::whole_line(line).is_some());
    let (short, long) = (min_chars.saturating_sub(chars), chars.saturating_sub(max_chars));
    let checks = [
        (short > 0, format!("只有 {chars} 字，比下限 {min_chars} 少 {short} 字"), "再读几段，并入这一章"),
        (long > 0, format!("有 {chars} 字，比上限 {max_chars} 多 {long} 字"), "在更早的段落结尾处切开"),
        (has_title, "开头有书名或章节标题".into(), "去掉标题行"),
        (has_author, "开头有作者署名".into(), "去掉署名行"),
        (has_preface, "开头有前言或简介".into(), "从正文的第一段开始"),
        (has_url, "含有网址".into(), "去掉不属于故事的网址"),
        (has_junk, "含有网站广告、标记或求票的话".into(), "去掉这些行"),
    ];
    let (issues, suggestions) =
        checks.into_iter().filter(|check| check.0).map(|(_, issue, remedy)| (issue, remedy)).unzip();
    let in_range = short + long == 0;
    Review {
        chars,
        min_chars,
        max_chars,
        in_range,
        has_title,
        has_author,
        has_preface,
        has_url,
        has_junk,
        issues,
        suggestions,
    }
}
