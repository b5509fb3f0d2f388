//! An error as a model reads it: the cause, then the call that mends it.

use inkline_library::prose::text::{first_chars, last_chars};
use inkline_library::{Error, Remedy};

use super::frame;

const END_CHARS: usize = 2000;

pub fn in_words(error: &Error) -> String {
    let remedy = match &error.remedy {
        None => "",
        Some(Remedy::ListChapters) => "可用 novel_chapters 查看章节列表。",
        Some(Remedy::ReadAgain) => {
            "hash 对不上了，请重新读取（novel_read），在最新的文字上再改；如果这是超时后的重发，上一次可能已经改好了。"
        }
        Some(Remedy::QuoteExactly) => "请照 novel_read 的原文一字不差地抄，不要带行号。",
        Some(Remedy::Confirm) => {
            "请给出完整的正文，或用 edits 只改要改的地方；确实要这样保存，请带上 confirm=true。"
        }
        Some(Remedy::ReviseInstead) => "要改这一章请用 novel_revise。",
        Some(Remedy::ListHistory) => "请先查看它的历史（action=\"history\"）。",
        Some(Remedy::ListChanges) => "请先用 novel_changes 列出改动，再照抄其中的 id。",
        Some(Remedy::ListRows) => "请先用 list 查看现有的条目。",
        Some(Remedy::UpdateInstead) => "要修改它请用 update。",
        Some(Remedy::ListTrash) => "请先列出回收站，再照抄其中的 trashId。",
        Some(Remedy::MakeFixPlan) => "请先用 action=\"plan\" 取得清单。",
        Some(Remedy::TurnChecksOn) => {
            "请作者在墨线的「工具开关」里打开，或用 novel_sentence_config 设置 enabled。"
        }
        Some(Remedy::ImportFolder) => "请用 novel_import 导入它。",
        Some(Remedy::SplitNovel) => "整本小说请用 novel_split 拆分。",
        Some(Remedy::SplitAutomatically) => "先用 save_chapter 保存，或去掉 savedOnly 即可自动拆分。",
        Some(Remedy::RestoreAs { name }) => &format!("可以换个书名恢复：带上 book=\"{name}\" 再试。"),
        Some(Remedy::AskProgress) => "请用 get_progress 取得正确的游标。",
        Some(Remedy::AskAuthor { .. }) => "不要再试，也不要换别的办法去改；请先问作者。",
        Some(Remedy::Upgrade) => "请作者升级墨线。",
    };
    frame::escape(&format!("错误：{}{remedy}", abridged(&error.message)))
}

/// A message may quote an argument of any length. Its own words are at the two ends.
fn abridged(message: &str) -> String {
    let (head, tail) = (first_chars(message, END_CHARS), last_chars(message, END_CHARS));
    if head.len() + tail.len() >= message.len() { message.to_owned() } else { format!("{head}……{tail}") }
}
