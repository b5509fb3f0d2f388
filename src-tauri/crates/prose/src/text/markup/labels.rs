//! What one line at the edge of a chapter looks like, and what its label speaks of.

use std::cmp::Reverse;
use std::sync::LazyLock;

use regex::Regex;

use crate::text::lexicon::words_in;
use crate::text::line_forms::is_rule;
use crate::text::{self, is_blank, is_han, is_letter, numerals};

const WORDS: &str = include_str!("../../../words/note_labels.txt");
const LONGEST_LABEL: usize = 14;
const QUOTES: [char; 5] = ['“', '「', '『', '"', '‘'];
const SENTENCE_ENDS: [char; 4] = ['。', '！', '？', '…'];
const BODY_LABELS: [&str; 7] =
    ["正文", "正文内容", "正文开始", "正文部分", "章节正文", "章节内容", "本章正文"];
/// What `状态` says of a chapter, and never of a character.
const STAGES: [&str; 9] = ["稿", "发布", "發布", "待修", "待审", "已审", "修订", "draft", "final"];

/// How a model begins what it says to its user about a chapter.
const ADDRESSES: [&str; 14] = [
    "以上是",
    "以上就是",
    "以上为",
    "以下是",
    "以下为",
    "下面是",
    "好的，",
    "需要我",
    "是否需要",
    "是否继续",
    "要不要我",
    "要我继续",
    "如需",
    "希望这",
];

/// The surest sign of a note is last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// 等级, 宿主.
    Story,
    Unknown,
    /// 状态, 时间, 备注.
    Either,
    /// 字数, 伏笔.
    Craft,
    /// 本章伏笔, 下章预告.
    Chapter,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape<'a> {
    Rule,
    /// `（本章完）`
    EndMark,
    /// `## 正文`
    BodyMark,
    Label(Label<'a>),
    /// Of a list, a table or a quotation.
    Item,
    Prose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label<'a> {
    pub subject: Subject,
    /// The marks before it: `**`, `## `, `【`.
    pub dress: &'a str,
    pub name: &'a str,
    /// What the line says after it. Where that is nothing, the lines beneath say it.
    pub value: &'a str,
}

impl Label<'_> {
    pub fn is_in_markdown(&self) -> bool {
        self.dress.contains(['#', '*', '>', '-', '_'])
    }

    /// As a system or a screen in a story speaks.
    pub fn is_bracketed(&self) -> bool {
        self.dress.contains(['【', '〖', '〔', '[', '［'])
    }

    /// A story's system may announce chapters, but does not count their words or list their threads.
    pub fn may_be_a_systems(&self) -> bool {
        let is_of_craft = |&(word, kind): &(&str, &str)| {
            kind == "craft" && !word.ends_with('告') && self.name.contains(word)
        };
        self.is_bracketed() && !self.name.is_empty() && !words().iter().any(is_of_craft)
    }

    /// `下一章`, with no word for what is noted of it.
    pub fn only_names_a_chapter(&self) -> bool {
        words().contains(&(self.name, "chapter"))
    }
}

/// Each word with its kind, the longest first.
fn words() -> &'static [(&'static str, &'static str)] {
    static LISTED: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
        let mut listed = Vec::new();
        for (kind, words) in WORDS.lines().filter_map(|line| line.split_once(' ')) {
            if kind != "#" {
                listed.extend(words_in(words).map(|word| (word, kind)));
            }
        }
        listed.sort_by_key(|(word, _)| Reverse(word.len()));
        listed
    });
    &LISTED
}

/// Of a label that is made of listed words alone.
pub fn subject_of(name: &str) -> Subject {
    let letters: String = name.to_lowercase().chars().filter(|&c| is_letter(c)).collect();
    let unnumbered = after_chapter_number(&letters).unwrap_or(&letters);
    let mut rest = unnumbered.trim_end_matches(|c: char| c.is_ascii_digit());
    let mut subject = Subject::Unknown;
    while !rest.is_empty() {
        let Some(&(word, kind)) = words().iter().find(|(word, _)| rest.starts_with(word)) else {
            return Subject::Unknown;
        };
        subject = subject.max(match kind {
            "story" => return Subject::Story,
            "chapter" => Subject::Chapter,
            "craft" if unnumbered.len() < letters.len() => Subject::Chapter,
            "craft" => Subject::Craft,
            "either" => Subject::Either,
            _ => Subject::Unknown,
        });
        rest = &rest[word.len()..];
    }
    subject
}

/// What follows the `第三章` that `text` opens with.
fn after_chapter_number(text: &str) -> Option<&str> {
    let (number, rest) = text.strip_prefix('第')?.split_once('章')?;
    numerals::parse(text::trim(number)).map(|_| rest)
}

/// `本章完`, `未完待续`. Prose is ruled out at a glance, since building a pattern takes as long as reading 50 chapters.
fn is_end_mark(bare: &str) -> bool {
    static END: LazyLock<Regex> = LazyLock::new(|| {
        let forms = r"^(?:(?:[本全][章节節回]|第.{1,6}章(?:\W.{0,16})?)\W*(?:完[结結]?|[终終]|[结結]束)|未完\W?待[续續]|完)\W*$";
        Regex::new(forms).expect("valid")
    });
    bare.starts_with(['本', '全', '第', '未', '完'])
        && bare
            .trim_end_matches(|c| !is_letter(c))
            .ends_with(['完', '结', '結', '终', '終', '束', '续', '續'])
        && END.is_match(bare)
}

/// `本章约3000字`
fn tells_length(bare: &str) -> bool {
    static LENGTH: LazyLock<Regex> = LazyLock::new(|| {
        let forms = r"^(?:[本全][章节節]|第.{1,6}章完)[完字数數统计共约約正文\W]*[0-9][0-9,]*\s*余?字?\W*$";
        Regex::new(forms).expect("valid")
    });
    bare.starts_with(['本', '全', '第'])
        && bare.contains(|c: char| c.is_ascii_digit())
        && LENGTH.is_match(bare)
}

fn is_item(line: &str) -> bool {
    let after_figures = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = (1..=2).contains(&(line.len() - after_figures.len()))
        && after_figures.starts_with(['.', '、', ')', '）']);
    let has_bullet =
        line.strip_prefix(['-', '*', '+', '•', '·']).is_some_and(|rest| rest.starts_with(is_blank));
    is_numbered || has_bullet || line.starts_with(['>', '|', '✅', '☑', '✓']) || line.starts_with("```")
}

fn speaks_of_chapters(line: &str) -> bool {
    let is_awaited = |after: &str| after_chapter_number(after).is_some();
    line.contains("章")
        && (["本章", "下章", "下一章"].iter().any(|word| line.contains(word))
            || line.split("期待").skip(1).any(is_awaited))
}

/// `以上是第19章，需要我继续吗？` A character would say it in quotes.
fn addresses_the_user(bare: &str) -> bool {
    let names_a_chapter = || {
        speaks_of_chapters(bare)
            || bare.contains("这一章")
            || bare.match_indices('第').any(|(at, _)| after_chapter_number(&bare[at..]).is_some())
    };
    let reports_it_done = after_chapter_number(bare).is_some_and(|rest| rest.starts_with("已完成"));
    (reports_it_done || ADDRESSES.iter().any(|words| bare.starts_with(words)) && names_a_chapter())
        && !bare.contains(QUOTES)
}

pub fn shape_of(line: &str) -> Shape<'_> {
    // A folded block is set off as between two rules, and its summary is its label.
    let line = line.strip_prefix("<details>").or(line.strip_prefix("</details>")).unwrap_or(line);
    if is_rule(line) {
        return Shape::Rule;
    }
    let summary = line.strip_prefix("<summary>").and_then(|rest| rest.strip_suffix("</summary>"));
    if let Some(label) = summary.and_then(|words| label("<summary>", words.trim_matches(|c| !is_letter(c)))) {
        return Shape::Label(label);
    }
    let bare = line.trim_start_matches(|c| !is_letter(c) && !QUOTES.contains(&c));
    let dress = &line[..line.len() - bare.len()];
    if is_end_mark(bare) {
        return Shape::EndMark;
    } else if tells_length(bare) || addresses_the_user(bare) {
        return Shape::Label(Label { subject: Subject::Chapter, dress, name: "", value: bare });
    }
    match label(dress, bare) {
        Some(label) if label.value.is_empty() && BODY_LABELS.contains(&label.name) => Shape::BodyMark,
        Some(label) if label.subject >= Subject::Either => Shape::Label(label),
        _ if is_item(line) => Shape::Item,
        Some(label) if label.is_in_markdown() || !label.value.contains(SENTENCE_ENDS) => Shape::Label(label),
        _ if speaks_of_chapters(line) && !line.contains(QUOTES) => Shape::Item,
        _ => Shape::Prose,
    }
}

fn label<'a>(dress: &'a str, bare: &'a str) -> Option<Label<'a>> {
    let is_latin = !bare.starts_with(|c| is_han(c) || QUOTES.contains(&c));
    let is_in_name = |c: char| is_letter(c) || "/&、".contains(c) || is_latin && (is_blank(c) || c == '_');
    let (name, rest) = bare.split_at(bare.find(|c| !is_in_name(c)).unwrap_or(bare.len()));
    let value = rest.trim_start_matches(|c| !is_letter(c) && !QUOTES.contains(&c));
    let between = &rest[..rest.len() - value.len()];
    let has_colon = between.contains(['：', ':']);
    let is_dressed = !dress.is_empty() && !dress.starts_with(['…', '—']);
    let is_set_apart =
        has_colon || rest.is_empty() || is_dressed && !between.contains(['，', '。', '！', '？']);
    if !is_set_apart || name.is_empty() || text::letters(name) > LONGEST_LABEL {
        return None;
    }
    let mut label = Label { subject: subject_of(name), dress, name: name.trim_end(), value };
    let opens_with_chapter =
        || words().iter().any(|&(word, kind)| kind == "chapter" && name.starts_with(word));
    let names_a_stage = || STAGES.iter().any(|stage| text::first_chars(value, 8).contains(stage));
    if label.is_in_markdown() && opens_with_chapter()
        || ["状态", "狀態", "status"].contains(&name) && names_a_stage()
    {
        label.subject = Subject::Chapter;
    }
    let is_bare_phrase = !has_colon && !is_dressed && label.subject < Subject::Chapter;
    (!is_bare_phrase || BODY_LABELS.contains(&name)).then_some(label)
}
