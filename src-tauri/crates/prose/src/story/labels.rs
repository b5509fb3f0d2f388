//! The labelled lines of a character sheet: `性格：倔`, `- 别名：蒲姐`.

use crate::text::fold;
use crate::text::word_list::word_lists;
use crate::text::{is_blank, trim};

pub const NAME_LABELS: [&str; 9] = ["姓名", "名字", "名称", "人物", "角色", "角色名", "人名", "name", "Name"];
pub const ALIAS_LABELS: [&str; 14] = [
    "别名", "外号", "绰号", "小名", "又名", "又叫", "昵称", "称呼", "化名", "别称", "本名", "原名", "alias",
    "aliases",
];
pub const STATUS_LABELS: [&str; 3] = ["状态", "现状", "当前状态"];
/// A heading or a bracket with one of these says what kind of person follows, and names no one.
const ROLE_WORDS: [&str; 11] =
    ["人物", "角色", "设定", "主角", "配角", "反派", "男主", "女主", "龙套", "主人公", "阵营"];
/// 外貌特征 and 核心动机 are labels as 特征 and 动机 are.
const LABEL_CHARS: usize = 6;

word_lists! {
    DETAILS => "story/details",
}

pub fn is_role(word: &str) -> bool {
    ROLE_WORDS.iter().any(|role| word.contains(role))
}

/// Whether the line's label is of something about a person, and so is no person.
pub fn is_detail(line: &str) -> bool {
    let label = split(line).0.trim_matches(['【', '】']);
    if label.chars().count() > LABEL_CHARS && !label.is_ascii() {
        return false;
    }
    let label = fold::simplified(label);
    let is_listed =
        [&ALIAS_LABELS[..], &STATUS_LABELS, &NAME_LABELS[..3]].iter().any(|labels| labels.contains(&&*label));
    is_listed || DETAILS.end_of(&label).or(DETAILS.start_of(&label)).is_some()
}

/// At the first colon or dash outside brackets.
pub fn split(line: &str) -> (&str, &str) {
    let is_mark = |c: char| "：:—*".contains(c) || is_blank(c);
    let mut depth = 0;
    for (at, c) in line.char_indices() {
        depth += i32::from("（(".contains(c)) - i32::from("）)".contains(c));
        if depth == 0 && "：:—".contains(c) {
            return (line[..at].trim_matches(is_mark), line[at..].trim_start_matches(is_mark));
        }
    }
    (line.trim_matches(is_mark), "")
}

pub fn list(words: &str) -> impl Iterator<Item = &str> {
    words.split(['、', '，', ',', '/', '；']).map(trim).filter(|word| !word.is_empty())
}

pub fn bullet(line: &str) -> Option<&str> {
    trim(line).strip_prefix(['-', '*', '+', '•', '·']).filter(|rest| !rest.starts_with('*')).map(trim)
}
