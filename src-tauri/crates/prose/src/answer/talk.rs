//! What a model says to its user, and what the page puts around that. A character may say any of it, in quotes.

use std::sync::LazyLock;

use regex::Regex;

/// A longer paragraph has any word by chance.
const TALK_CHARS: usize = 160;

macro_rules! patterns {
    ($($name:ident => $pattern:expr,)*) => {
        $(static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("valid"));)*
    };
}

patterns! {
    CRAFT => "这一?章|本章|[上下]一章|第.{1,6}章|正文|续写|文风|范文|提要|大纲|字数|篇幅|润色|扩写|伏笔|情节|原文|格式|设定|用户|修改[了要意建如后]|[改调][了动整].{0,3}处|[接继][着续]写|审读|[你您]的要求",
    ASSENT => r"^(?i:好的?|好嘞|当然(可以)?|没问题|收到|明白了?|ok|继续|接上文?|续)[\s！!，,：:～~😊👌]*$|^(好的|收到|明白)。$",
    PRESENTING => "^(好的?|好嘞|当然|没问题|收到|明白|抱歉|不好意思)[，,。！!].*(以下|下面|如下|继续|接着|[：:]$)|^(以下|下面)是.*[：:]$|^接上文",
    OFFERING => "^(需要|要不要|是否需要)我.*[吗？?]|(随时|请|可以|欢迎)(直接)?告诉我|^(如需|如有需要|如果[你您]?(还)?(需要|觉得|想)).*(调整|修改|继续)|^希望.{0,12}[你您].{0,6}(喜欢|满意|期待|帮助)|^以上(就)?是",
    EXPLAINING => "^(这样|这么|如此)一?(修改|改|处理|调整)|^(以上|上述|这几处).{0,6}(修改|改动|调整)|^(修?改|调整)(完|过)?(之?后|以后)[，的]?(语气|节奏|文字|读起来|更)",
    RESUMING => "^[（(]?((好的?|好嘞|收到|抱歉)[，,。！!]\\s*)?(我们?来?)?(接着|继续|接)(上文|上面|刚才|写|正文).{0,8}$",
    AFTERWORD => r"^(写作|创作|修改|改动|本章|章节)?(说明|思路|小结|要点|亮点|总结|解析)\s*([：:]|$)|^(字数(统计)?|本章字数|下一?章预告)\s*[：:]|^(全文|正文)?(共|约).{0,8}[0-9]+\s*字|^未完待续$",
    THINKING => r"^(?i:<think>|已?(深度)?思考(过程|完成|中|已完成)?\s*([（(：:]|$)|已完成(深度)?思考|思考了|thought for|thinking\b)|^.{0,6}用户(想|要|让|希望|给|提供|需要|现在)",
    FURNITURE => r"^(?i:(```|~~~)[a-z]*|text|plaintext|markdown|json|copy|download|复制(代码)?|下载|分享|重新生成|继续生成|编辑|朗读|表格|深度思考|联网搜索|(本回答|内容|以上内容).{0,4}AI\s*生成.{0,20}|\|?(\s*:?-{2,}:?\s*\|)+[\s:-]*)$",
    RULE => r"^([-*_—=─]\s*){3,}$",
    BULLET => r"^\s*([-*•·]\s+|[•·]|[0-9]{1,2}[.、)）]\s*|[（(][0-9]{1,2}[）)]\s*|[①-⑳])",
}

/// Without the marks of Markdown and the brackets at its ends, and without an emoji before it.
pub fn bare(line: &str) -> &str {
    let is_mark = |c: char| c.is_whitespace() || "#>*_（）()【】[]".contains(c);
    let is_emoji = |c: char| matches!(c, '\u{2600}'..='\u{27BF}' | '\u{FE0F}' | '\u{1F300}'..='\u{1FAFF}');
    line.trim_matches(is_mark).trim_start_matches(|c| is_emoji(c) || is_mark(c))
}

fn is_speech(line: &str) -> bool {
    let has_speaker = ["：“", "：「", "：\""].iter().any(|marks| line.contains(marks));
    has_speaker || line.starts_with(['“', '「', '"']) || line.ends_with(['”', '」', '"'])
}

/// It speaks of the writing, and not within the story.
pub fn is_of_the_craft(line: &str) -> bool {
    !is_speech(bare(line)) && CRAFT.is_match(line)
}

/// A story may have one such word, but seldom two, or one in brackets or where someone is addressed.
fn is_shop_talk(line: &str) -> bool {
    let line = line.trim_matches('*');
    let is_an_aside = line.starts_with(['（', '(']) && line.ends_with(['）', ')']);
    let is_addressed = is_an_aside || line.contains(['我', '你', '您']) || line.ends_with(['：', ':']);
    let is_short = line.chars().count() <= TALK_CHARS;
    is_short && is_of_the_craft(line) && (is_addressed || CRAFT.find_iter(line).count() > 1)
}

pub fn is_opening(line: &str) -> bool {
    let words = bare(line);
    is_shop_talk(line) || !is_speech(words) && (ASSENT.is_match(words) || PRESENTING.is_match(words))
}

pub fn is_closing(line: &str) -> bool {
    let words = bare(line);
    is_shop_talk(line) || !is_speech(words) && (OFFERING.is_match(words) || EXPLAINING.is_match(words))
}

/// How a second answer begins, which may have been pasted under the first.
pub fn resumes(line: &str) -> bool {
    RESUMING.is_match(line) && !line.ends_with('。')
}

/// All that follows such a line is about the answer.
pub fn opens_an_afterword(line: &str) -> bool {
    // 【总结：…】 is what a game shows within the story.
    let is_a_panel = line.starts_with('【') && line.ends_with('】') && line.contains('：');
    !is_a_panel && AFTERWORD.is_match(&bare(line).replace('*', ""))
}

pub fn opens_reasoning(line: &str) -> bool {
    THINKING.is_match(line.trim_start_matches(['>', '*', '#', ' ']))
}

pub fn is_furniture(line: &str) -> bool {
    FURNITURE.is_match(line)
}

pub fn is_rule(line: &str) -> bool {
    RULE.is_match(line)
}

pub fn without_bullet(line: &str) -> Option<&str> {
    Some(&line[BULLET.find(line)?.end()..])
}
