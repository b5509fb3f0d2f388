//! Where a download site or a serial's author has added to a story. When in doubt, text is story.
//!
//! Junk is a whole line, a pair of brackets or a sentence, and `notice` must know its every word.

use std::sync::LazyLock;

use regex::Regex;

use super::address::{self, ADDRESS, Folded, Stamps};
use super::heading;
use super::notice::{self, Bounds};
use crate::text::{self, Span, is_letter, span_of};

const LONGEST_NOTICE_BYTES: usize = 720;
/// An advert that runs on into the story must say this much to be believed.
const PHRASES_OF_A_RUN_ON: usize = 2;
const CLOSING_QUOTES: [char; 4] = ['”', '」', '』', '’'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Junk {
    Advert,
    Begging,
    SiteMark,
    RepeatedHeading,
    Contents,
    Ornament,
    Markup,
}

impl Junk {
    pub fn label(self) -> &'static str {
        match self {
            Junk::Advert => "网站广告",
            Junk::Begging => "求票求订阅",
            Junk::SiteMark => "网站标记",
            Junk::RepeatedHeading => "重复的标题",
            Junk::Contents => "目录",
            Junk::Ornament => "标题装饰或分隔线",
            Junk::Markup => "网页或格式标记",
        }
    }
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid")
}

static BRACKETED: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"\([^()]{1,240}\)|【[^【】]{1,240}】|\[[^\[\]]{1,240}\]|〖[^〖〗]{1,240}〗|\{[^{}]{1,240}\}")
});

/// Spares nearly every line of story the cost of being folded.
fn may_hold_junk(line: &str) -> bool {
    static HINT: LazyLock<Regex> = LazyLock::new(|| {
        regex(concat!(
            "[A-Za-zＡ-Ｚａ-ｚ]|本[章站书書]|章[节節]|[首一翻0-9][页頁]|一章|未完|正文|更新|[发發][布佈]|票",
            "|收藏|[订訂]|[荐薦]|打[赏賞]|追[读讀]|求[鲜鮮]花|[电電]子[书書]|[阅閱][读讀]|[弹彈]窗|[网網]|正版",
        ))
    });
    HINT.is_match(line)
}

/// Why a whole trimmed line is not story, if it is not.
pub fn whole_line(line: &str) -> Option<Junk> {
    if line.len() > LONGEST_NOTICE_BYTES || !may_hold_junk(line) {
        return None;
    }
    if address::is_address(line) {
        return Some(Junk::Advert);
    }
    standing_alone(&Folded::of(line).text)
}

fn standing_alone(folded: &str) -> Option<Junk> {
    let inner = unbracketed(folded);
    if notice::is_site_mark(folded) {
        Some(Junk::SiteMark)
    } else if inner.chars().eq([ADDRESS]) || notice::is_advert(inner, Bounds::Alone) {
        Some(Junk::Advert)
    } else if notice::is_plea(inner, Bounds::Alone) {
        Some(Junk::Begging)
    } else {
        None
    }
}

fn unbracketed(folded: &str) -> &str {
    let mut inner = folded.chars();
    if BRACKETED.find(folded).is_some_and(|pair| pair.len() == folded.len()) {
        inner.next();
        inner.next_back();
    }
    inner.as_str().trim()
}

/// The junk in a trimmed line, in order. `above` is the last line of story before it.
pub fn in_line(line: &str, above: &str, stamps: &Stamps) -> Vec<(Span, Junk)> {
    if !may_hold_junk(line) {
        return Vec::new();
    }
    if let Some(junk) = whole_line(line) {
        let is_bare = !line.contains(text::is_han);
        let is_shown_by_story = introduces(above) || is_bare && speaks_of_address(above);
        return if junk != Junk::SiteMark && is_shown_by_story {
            Vec::new()
        } else {
            vec![(0..line.len(), junk)]
        };
    }
    let folded = Folded::of(line);
    let notices = in_brackets(&folded.text).into_iter().chain(in_sentences(&folded.text));
    let mut found: Vec<(Span, Junk)> = notices.map(|(span, junk)| (folded.in_line(span), junk)).collect();
    found.extend(stamps.in_line(line).into_iter().map(|span| (span, Junk::Advert)));
    outermost(found)
}

fn outermost(mut found: Vec<(Span, Junk)>) -> Vec<(Span, Junk)> {
    found.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
    found.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    found
}

/// What follows a colon is what someone in the story reads or says.
fn introduces(before: &str) -> bool {
    text::trim(before).ends_with(['：', ':'])
}

fn speaks_of_address(before: &str) -> bool {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| regex("[网網][址站页頁]|地址|[链鏈]接|域名|[输輸]入"));
    WORDS.is_match(text::last_chars(before, 40))
}

fn ends_sentence(before: &str) -> bool {
    let before = before.trim_end().trim_end_matches(CLOSING_QUOTES);
    before.is_empty() || before.ends_with(['。', '!', '?', '…'])
}

fn in_brackets(folded: &str) -> Vec<(Span, Junk)> {
    let mut found = Vec::new();
    for pair in BRACKETED.find_iter(folded) {
        let before = &folded[..pair.start()];
        let Some(junk) = standing_alone(pair.as_str()) else { continue };
        let is_bare = unbracketed(pair.as_str()).chars().eq([ADDRESS]);
        let is_gloss = is_bare && (!ends_sentence(before) || speaks_of_address(before));
        if !introduces(before) && !is_gloss {
            found.push((pair.range(), junk));
        }
    }
    found
}

/// Each sentence that no quote marks enclose, without the mark that ends it.
fn narrated_sentences(folded: &str) -> Vec<Span> {
    let mut sentences = Vec::new();
    let mut start = Some(0);
    let mut is_speech = false;
    for (at, c) in folded.char_indices() {
        let next = at + c.len_utf8();
        let opens = matches!(c, '“' | '「' | '『') || c == '"' && !is_speech;
        if opens {
            is_speech = true;
            start = None;
        } else if matches!(c, '”' | '」' | '"') {
            is_speech = false;
            start = ends_sentence(&folded[..at]).then_some(next);
        } else if matches!(c, '。' | '!' | '?' | '…') && !is_speech {
            sentences.extend(start.map(|start| start..at));
            start = Some(next);
        }
    }
    sentences.extend(start.map(|start| start..folded.len()));
    let trimmed = sentences.into_iter().map(|span| span_of(folded, folded[span].trim()));
    trimmed.filter(|span| !span.is_empty() && span.len() <= LONGEST_NOTICE_BYTES).collect()
}

fn in_sentences(folded: &str) -> Vec<(Span, Junk)> {
    let mut found = Vec::new();
    let mut story_end = folded.len();
    for span in narrated_sentences(folded).into_iter().rev() {
        let sentence = &folded[span.clone()];
        // Amid a paragraph, a plea or a page's mark may be a character's.
        let is_last = !folded[span.end..story_end].contains(is_letter);
        let junk = if notice::is_advert(sentence, Bounds::Sentence) {
            Junk::Advert
        } else if is_last && notice::is_plea(sentence, Bounds::Sentence) {
            Junk::Begging
        } else if is_last && sentence.starts_with("本章") && notice::is_site_mark(sentence) {
            Junk::SiteMark
        } else {
            found.extend(run_on(sentence).map(|length| (span.start..span.start + length, Junk::Advert)));
            continue;
        };
        if ends_in_tangled_advert(&folded[..span.start]) {
            continue;
        }
        if is_last {
            story_end = span.start;
        }
        found.push((with_own_stop(folded, span), junk));
    }
    found
}

/// The length of an advert that opens `sentence` and ends, at an address, where the story goes on.
fn run_on(sentence: &str) -> Option<usize> {
    let mut ends = sentence.rmatch_indices(ADDRESS).map(|(at, address)| at + address.len());
    ends.find(|&end| {
        let opening = &sentence[..end];
        notice::site_phrases(opening) >= PHRASES_OF_A_RUN_ON && notice::is_advert(opening, Bounds::Sentence)
    })
}

fn last_sentence(before: &str) -> &str {
    before.trim_end().rsplit(['。', '!', '”']).find(|part| !part.is_empty()).unwrap_or_default()
}

/// An advert that began inside a sentence of story may end inside it too, at no telling which word.
fn ends_in_tangled_advert(before: &str) -> bool {
    let sentence = last_sentence(before);
    let is_open = !sentence.ends_with([')', '】', ']']);
    is_open
        && sentence.contains(ADDRESS)
        && notice::site_phrases(sentence) > 0
        && standing_alone(sentence).is_none()
}

/// The mark after a notice is left where it could be the second half of the story's `？！` or `……。`.
fn with_own_stop(folded: &str, span: Span) -> Span {
    let before = folded[..span.start].trim_end();
    let follows_notice = standing_alone(last_sentence(before)).is_some();
    let follows_full_stop = before.is_empty() || before.trim_end_matches(CLOSING_QUOTES).ends_with('。');
    let stop = match folded[span.end..].chars().next() {
        Some('。') if follows_full_stop || before.ends_with(['!', '?']) => "。",
        Some('!') if follows_full_stop || follows_notice => "!",
        _ => "",
    };
    span.start..span.end + stop.len()
}

/// The junk in a heading or a title: `（求票）`, `（第二更）`, an address or an advert.
pub fn in_heading(heading: &str) -> Vec<(Span, Junk)> {
    static TO_READERS: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"求.{0,3}(?:票|收藏|订阅|首订|推荐|追读|打赏)|第[一二三四五六七八九十0-9]+更|[加补]更")
    });
    let folded = Folded::of(heading);
    let line = folded.text.as_str();
    let mut found = Vec::from_iter(page_in(line).map(|page| (page, Junk::SiteMark)));
    for pair in BRACKETED.find_iter(line) {
        let begging = TO_READERS.is_match(pair.as_str()).then_some(Junk::Begging);
        found.extend(standing_alone(pair.as_str()).or(begging).map(|junk| (pair.range(), junk)));
    }
    for (at, c) in line.char_indices() {
        let starts_word = c != ' ' && line[..at].ends_with([' ', '_', '|']) || c == ADDRESS;
        if starts_word && notice::is_advert(&line[at..], Bounds::Sentence) {
            found.push((at..line.len(), Junk::Advert));
        } else if c == ADDRESS {
            let span = at..at + c.len_utf8();
            let follows_title = line[..at].ends_with(' ') && has_title(line[..at].trim_end());
            if address::is_link(&heading[folded.in_line(span.clone())]) || follows_title {
                found.push((span, Junk::Advert));
            }
        }
    }
    outermost(found.into_iter().map(|(span, junk)| (folded.in_line(span), junk)).collect())
}

/// Where a heading ends in the number of a site's page: `第2页`, `（第2/3页）`.
pub fn page_in(heading: &str) -> Option<Span> {
    static PAGE: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?:[\s_\-]*[(（\[【]第?\s*[0-9一二三四五]+(?:/[0-9]+)?\s*[页頁][)）\]】]|[\s_\-]*第\s*[0-9]+(?:/[0-9]+)?\s*[页頁])$",
        )
    });
    Some(PAGE.find(heading)?.range())
}

fn has_title(heading: &str) -> bool {
    let form = heading::form(heading);
    let reading = form.as_ref().and_then(|form| form.readings().first());
    reading.is_none_or(|reading| !reading.title.is_empty())
}

pub fn tidy_title(title: &str) -> String {
    let mut tidy = title.to_owned();
    for (span, _) in in_heading(title).into_iter().rev() {
        tidy.replace_range(span, "");
    }
    text::trim(&tidy).to_owned()
}
