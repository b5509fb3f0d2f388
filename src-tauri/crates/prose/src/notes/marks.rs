//! How an author marks a part of a note as not yet for the reader. A word such as 秘密 is a mark only as a label.

use crate::story::labels;
use crate::text::word_list::word_lists;
use crate::text::{fold, is_han, is_letter};

/// A label may go on with these: `结局走向`, `秘密二`.
const LABEL_TAILS: [&str; 25] = [
    "设定", "设计", "安排", "计划", "规划", "走向", "方向", "构想", "章节", "时机", "时间", "方式", "内容",
    "信息", "身份", "清单", "列表", "一览", "汇总", "章", "点", "线", "表", "的", "事",
];
const NUMERALS: &str = "一二三四五六七八九十";
/// An aside may open with these: `（暂时保密）`.
const ASIDE_HEADS: [&str; 7] = ["", "暂", "暂时", "先", "需", "前期", "对读者"];
/// These speak to whoever writes the book, wherever they stand.
const INSTRUCTIONS: [&str; 6] = ["不能透露", "不可透露", "不要透露", "读者不知", "剧透", "spoiler"];
const LABEL_ENDS: [char; 3] = ['：', ':', '—'];
const CLAUSE_ENDS: [char; 9] = ['：', ':', '—', '，', ',', '。', '；', '！', '？'];

word_lists! {
    SECRECY => "story/secrecy",
}

fn folded(words: &str) -> String {
    fold::simplified(words).to_lowercase()
}

pub(super) fn has_a_word_for_it(words: &str) -> bool {
    SECRECY.is_in(&folded(words))
}

/// Whether some run of letters ends in a word for a secret, with a head before that which `fits`.
fn names_a_secret(words: &str, fits: impl Fn(&str) -> bool) -> bool {
    let is_a_tail = |tail: &str| {
        let rest = LABEL_TAILS.iter().fold(tail.to_owned(), |rest, word| rest.replace(word, ""));
        rest.chars().all(|c| !is_han(c) || NUMERALS.contains(c))
    };
    let is_it = |run: &str| {
        let mut cuts = SECRECY.words().iter().filter_map(|word| run.rsplit_once(word));
        cuts.any(|(head, tail)| fits(head) && is_a_tail(tail))
    };
    has_a_word_for_it(words) && folded(words).split(|c| !is_letter(c)).any(is_it)
}

/// `隐藏的秘密` is one as a heading or before a colon, and `秘密基地` is not.
pub(super) fn is_label(words: &str) -> bool {
    names_a_secret(words, |_| true) || instructs(words)
}

/// `她是公主（保密）`
pub(super) fn has_aside(sentence: &str) -> bool {
    names_a_secret(sentence, |head| ASIDE_HEADS.contains(&head)) || instructs(sentence)
}

fn instructs(words: &str) -> bool {
    let words = folded(words);
    INSTRUCTIONS.iter().any(|instruction| words.contains(instruction))
}

/// Where `秘密：…`, `【秘密】…` or `她的真实身份是…` begins.
fn label_in(line: &str) -> Option<usize> {
    let is_a_subject = |words: &str| names_a_secret(words, |head| head.is_empty() || head.ends_with('的'));
    let mut start = 0;
    for clause in line.split_inclusive(CLAUSE_ENDS) {
        if clause.ends_with(LABEL_ENDS) && is_label(clause)
            || clause.split_once(['是', '】']).is_some_and(|(subject, _)| is_a_subject(subject))
        {
            let open_bracket = clause.rfind(['（', '(']).filter(|&at| !clause[at..].contains(['）', ')']));
            return Some(start + open_bracket.unwrap_or(0));
        }
        start += clause.len();
    }
    None
}

/// The line less what stands under a label, unless that `is_out`. It reaches to the next label such as `外貌：`.
pub(super) fn without_labelled(mut line: &str, is_out: impl Fn(&str) -> bool) -> String {
    let mut kept = String::new();
    while let Some(start) = label_in(line) {
        let is_own = |(nth, sentence): &(usize, &str)| {
            *nth == 0 || labels::split(sentence).1.is_empty() || !labels::is_detail(sentence)
        };
        let sentences = line[start..].split_inclusive(['。', '；']).enumerate().take_while(is_own);
        let end = start + sentences.map(|(_, sentence)| sentence.len()).sum::<usize>();
        kept += &line[..if is_out(&line[start..end]) { end } else { start }];
        line = &line[end..];
    }
    kept + line
}
