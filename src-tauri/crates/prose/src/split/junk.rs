//! What a download site or a serial's author adds to a story. When in doubt, a line is story.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::fold;
use crate::lexicon::words_in;
use crate::text::{self, Span, is_blank, is_han, narrow};

const LONGEST_NOTICE: usize = 240;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Junk {
    Advert,
    SiteMark,
    Begging,
    RepeatedHeading,
    Contents,
    Markup,
}

impl Junk {
    pub fn label(self) -> &'static str {
        ["网站广告", "网站标记", "求票求订阅", "重复的标题", "目录", "网页或格式标记"][self as usize]
    }
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid")
}

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i-u)https?://[!-~]+|www[.,][a-z0-9./_-]+|[a-z0-9][a-z0-9.-]*\.(?:com|net|org|cn|cc|tw|la|me|info|xyz|top|vip)\b[a-z0-9./_?=-]*",
    )
});
static ADVERT_WORDS: LazyLock<Regex> =
    LazyLock::new(|| regex(&words_in(include_str!("../../words/adverts.txt")).collect::<Vec<_>>().join("|")));
static SITE_MARK: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"^[-—=*(\[【<]*(?:本章完|本章结束|未完待续|章节内容开始|章节内容结束|正文开始)[-—=*.…。)\]】>]*$",
        r"|^[-—=*(\[【<>]*(?:本章|本小章|本章节|这章|小主,这个章节)(?:还?[未没]有?(?:完结?|结束)|后面还有).{0,12}(?:下一?页|翻页).{0,20}$",
        r"|^[-—=*(\[【<>]*请?点击下一?页(?:继续)?(?:阅读|查看)?.{0,8}$|^[(\[【]第?[0-9]+/[0-9]+页[)\]】]$",
        r"|^(?:(?:更新时间|发布时间|更新日期|本章字数|章节字数):?[-0-9:/.年月日字]+)+$",
    ))
});
static BEGGING: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?:跪求|求|求个|求一?下|求张|求点)(?:保底)?(?:月票|推荐票|推荐|收藏|订阅|首订|打赏|追读|鲜花|评价票|票票|票)",
    )
});
/// Letters of any alphabet but Han, with the digits and dots of an address.
static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| regex(r"[0-9A-Za-z.:/_\u{C0}-\u{24F}\u{370}-\u{4FF}０-９Ａ-Ｚａ-ｚ]{6,}"));

/// Sites disguise their addresses with spaces, wide letters and look-alikes.
fn undisguise(line: &str) -> String {
    let plain = |c: char| match narrow(c) {
        '·' => '.',
        'с' | 'С' => 'c',
        'о' | 'О' | 'ō' | 'ο' => 'o',
        'м' | 'М' => 'm',
        'ω' | 'ш' => 'w',
        'е' | 'ē' => 'e',
        '\u{C0}'..='\u{24F}' => 'u',
        c => c,
    };
    let mut before = ' ';
    let undot = |c: char| {
        if std::mem::replace(&mut before, c).is_ascii_alphanumeric() && c == '。' { '.' } else { c }
    };
    line.chars().filter(|&c| !is_blank(c)).map(plain).map(undot).collect()
}

pub fn has_address(line: &str) -> bool {
    ADDRESS.is_match(&undisguise(line))
}

/// Why a whole trimmed line is not story, if it is not.
pub fn whole_line(line: &str) -> Option<Junk> {
    static MAYBE: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            "[A-Za-zＡ-Ｚａ-ｚ]|[本更]章|章[节節]|首页|一[页頁]|[0-9]页|一章|未完|正文|更新|[发發][布佈]|求|票|本[站书書]|[电電]子[书書]|[阅閱][读讀]",
        )
    });
    let is_speech = line.contains(['“', '”', '「', '」', '"']);
    if line.len() > 3 * LONGEST_NOTICE || is_speech || !MAYBE.is_match(line) {
        return None;
    }
    let plain =
        undisguise(&fold::simplify(line, line.contains(['節', '書', '請', '閱', '續', '間', '訂', '薦'])));
    let words: HashSet<&str> = ADVERT_WORDS.find_iter(&plain).map(|word| word.as_str()).collect();
    // Someone in a story may visit a site; a site never speaks of 他.
    let is_narrated = plain.replace("其他", "").contains(['他', '她']);
    let is_address = ADDRESS.is_match(&plain);
    let is_menu = plain.starts_with("首页|") || plain.starts_with("上一章") && plain.ends_with("下一章");
    let reason = if is_menu || SITE_MARK.is_match(&plain) {
        Junk::SiteMark
    } else if is_narrated || has_story_at_an_end(&plain) {
        return None;
    } else if words.len() >= 3 || is_address && (!words.is_empty() || is_only_address(&plain)) {
        Junk::Advert
    } else if is_begging(&plain) {
        Junk::Begging
    } else {
        return None;
    };
    Some(reason)
}

/// A notice may share its line with story, before or after it.
fn has_story_at_an_end(plain: &str) -> bool {
    let is_notice =
        |part: &str| ADVERT_WORDS.is_match(part) || BEGGING.is_match(part) || !part.contains(is_han);
    let mut sentences = plain.split(['。', '!', '?', '…']).filter(|sentence| sentence.contains(is_han));
    let (first, last) = (sentences.next().unwrap_or_default(), sentences.next_back().unwrap_or_default());
    let after_address = ADDRESS.find_iter(plain).last().map_or("", |address| &plain[address.end()..]);
    let is_aside = plain.to_lowercase().starts_with("ps")
        || plain.starts_with(['(', '【'])
            && plain.matches([')', '】']).count() == 1
            && plain.ends_with([')', '】']);
    let stands_for_site = |sentence: &str| is_notice(sentence) || ADDRESS.is_match(sentence);
    let runs_on =
        after_address.starts_with(is_han) && text::letters(after_address) > 2 && !is_notice(after_address);
    !is_aside && (!stands_for_site(first) || !stands_for_site(last) || runs_on)
}

fn is_only_address(plain: &str) -> bool {
    !plain.contains(is_han) && text::letters(&ADDRESS.replace_all(plain, "")) <= 1
}

fn is_begging(plain: &str) -> bool {
    let ends_plea =
        |rest: &str| rest.starts_with(['求', '啊', '啦', '呀', '和']) || !rest.starts_with(is_han);
    let opens_plea = |before: &str| {
        !before.ends_with(is_han)
            || ["新书", "继续", "顺便", "再", "票", "藏", "阅"].iter().any(|word| before.ends_with(word))
    };
    let pleads = BEGGING
        .find_iter(plain)
        .any(|plea| opens_plea(&plain[..plea.start()]) && ends_plea(&plain[plea.end()..]));
    let is_aside = plain.starts_with(['(', '【', '[']) || plain.to_lowercase().starts_with("ps");
    let to_readers =
        ["各位", "大家", "书友", "读者", "感谢", "兄弟们"].iter().any(|word| plain.contains(word));
    let of_votes = ["月票", "推荐票", "订阅"].iter().any(|word| plain.contains(word));
    pleads && (is_aside || to_readers || text::letters(plain) <= 24) || is_aside && to_readers && of_votes
}

/// The addresses that a site has stamped between the sentences of `source`.
pub fn stamps(source: &str) -> HashSet<&str> {
    let mut uses: std::collections::HashMap<&str, (usize, usize)> = Default::default();
    for token in TOKEN.find_iter(source).filter(|token| token.len() < 80 && token.as_str().contains('.')) {
        let between =
            !source[..token.start()].trim_end_matches(' ').ends_with(|c| is_han(c) || "：“「".contains(c));
        let (all, stamped) = uses.entry(token.as_str()).or_default();
        (*all, *stamped) = (*all + 1, *stamped + usize::from(between));
    }
    let is_stamp = |token: &str, all: usize, stamped: usize| {
        let disguised = token.chars().any(|c| ('\u{C0}'..'\u{500}').contains(&c));
        let dotted = token.starts_with('.') && token.ends_with('.');
        if disguised {
            dotted || has_address(token)
        } else {
            all >= 3 && stamped == all && has_address(token)
        }
    };
    uses.into_iter()
        .filter(|&(token, (all, stamped))| is_stamp(token, all, stamped))
        .map(|(token, _)| token)
        .collect()
}

/// Junk inside a line of story: stamps, a notice in brackets, or one after the last sentence.
pub fn within_line(line: &str, stamps: &HashSet<&str>) -> Vec<(Span, Junk)> {
    static BRACKETED: LazyLock<Regex> = LazyLock::new(|| regex(r"[(（【][^()（）【】]{3,}[)）】]"));
    let tokens = (!stamps.is_empty()).then(|| TOKEN.find_iter(line)).into_iter().flatten();
    let mut found: Vec<(Span, Junk)> = tokens
        .filter(|token| stamps.contains(token.as_str()))
        .map(|token| (token.range(), Junk::Advert))
        .collect();
    found.extend(
        BRACKETED.find_iter(line).filter_map(|aside| Some((aside.range(), whole_line(aside.as_str())?))),
    );
    let closers = ['。', '！', '？', '”', '」'];
    let tails = line.rmatch_indices(closers).take(4).map(|(at, mark)| at + mark.len()..line.len());
    // A bare address may be what the sentence before it led up to.
    let worded = tails.filter(|tail| line[tail.clone()].contains(is_han));
    found.extend(worded.filter_map(|tail| Some((tail.clone(), whole_line(text::trim(&line[tail]))?))));
    found.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
    found.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    found
}

/// A heading without its `（求票）` or `（第二更）`, and the part that went.
pub fn tidy_heading(heading: &str) -> (&str, Option<&str>) {
    static ASIDE: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?:\s*[(（【][^()（）【】]*(?:求[^()（）【】]*(?:票|收藏|订阅|首订|推荐|追读|打赏)|[一二三四五六七八九十0-9加补]更)[^()（）【】]*[)）】])+$",
        )
    });
    ASIDE
        .find(heading)
        .map_or((heading, None), |aside| (&heading[..aside.start()], Some(text::trim(aside.as_str()))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notices_go() {
        for line in [
            "更多章节请上 example.com",
            "ｗＷ w．exa mple。Ｃom",
            "(本章完)",
            "（本章未完，请点击下一页继续阅读）",
            "本章未完，點擊下一頁繼續閱讀。",
            "-->>本章还未结束，请翻页",
            "(第1/3页)",
            "更新时间：2020-1-2 03:04 本章字数：3000",
            "求月票！求推荐票！",
            "PS：感谢各位书友的月票。",
            "請記住本站，最新章節無彈窗，手機閱讀更方便",
        ] {
            assert!(whole_line(line).is_some(), "{line}");
        }
    }

    #[test]
    fn story_stays() {
        for line in [
            "他打开 example.com，最新章节还没出来。",
            "纸条上只有一行字：www.example.com",
            "“求月票！”",
            "求票的人排到了街口。",
            "是 example.com",
            "大家都去车站买月票。",
            "本章完全是多余的。",
            "我只好低声下气地去求票。",
            "更多章节请上 example.com 雪停了。",
        ] {
            assert_eq!(whole_line(line), None, "{line}");
            assert_eq!(within_line(line, &stamps(line)), [], "{line}");
        }
    }
}
