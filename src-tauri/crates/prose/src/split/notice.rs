//! Whether a folded text is, word for word, a notice to readers. One word that is not makes it story.

use std::sync::LazyLock;

use regex::Regex;

use super::address::ADDRESS;
use crate::text::is_letter;
use crate::text::lexicon::words_in;

/// In a site's name. Those left out would make it a piece of a sentence.
const NAME_CHAR: &str = r"[\p{Han}a-z0-9&&[^他她它我你了着过的是在去进到把被]]";
const SITE_KIND: &str = "(?:书库|书屋|书城|书吧|书院|阁|小说网?|文学网?|中文网|电子书(?:下载网)?)";
const MARKS: &str = r"[ ,、:;~|_()\[\]【】]|《[^《》]{1,30}》";
const PHRASES_WITHOUT_ADDRESS: usize = 3;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid")
}

fn any_of(list: &str) -> String {
    words_in(list).collect::<Vec<_>>().join("|")
}

/// How sure it is that a text starts and ends where a notice would.
#[derive(Clone, Copy, PartialEq)]
pub enum Bounds {
    /// A whole line, or all that a pair of brackets holds.
    Alone,
    /// A sentence among others, whose first words may be the story's.
    Sentence,
}

/// Phrases that give a notice away, and the words that may link them.
struct Wording {
    phrase: Regex,
    sentence: Regex,
    /// The same, after a name or a label, and with more clauses to follow.
    alone: Regex,
}

impl Wording {
    fn new(phrases: &str, links: &str, opening: &str) -> Wording {
        let anchor = format!(r"(?:{phrases}|{ADDRESS}|[(\[【]{ADDRESS}[)\]】])");
        let link = format!("(?:{links}|{MARKS})");
        let chain = format!("{anchor}(?:{link}*{anchor})*");
        Wording {
            phrase: regex(phrases),
            sentence: regex(&format!("^{chain}$")),
            alone: regex(&format!("^(?:{opening})?{chain}(?:{link}*,{link}*)?$")),
        }
    }

    fn covers(&self, text: &str, bounds: Bounds) -> bool {
        if bounds == Bounds::Sentence {
            return self.sentence.is_match(text);
        }
        let mut sentences =
            text.split(['。', '!']).map(|sentence| sentence.trim_matches([' ', ',', '.', '~']));
        sentences.all(|sentence| sentence.is_empty() || self.alone.is_match(sentence))
    }
}

static ADVERT: LazyLock<Wording> = LazyLock::new(|| {
    let links =
        format!("{}|{NAME_CHAR}{{1,4}}{SITE_KIND}", any_of(include_str!("../../words/advert_links.txt")));
    // At the start, a longer name or a single book title could be the story's.
    let name = format!("{NAME_CHAR}{{2}}{SITE_KIND}[ ,:]*");
    let opening = format!("[申声]明:|{name}|(?:《[^《》]{{1,30}}》(?:{links})+){{2,}}");
    Wording::new(&any_of(include_str!("../../words/adverts.txt")), &links, &opening)
});
static PLEA: LazyLock<Wording> = LazyLock::new(|| {
    let links = any_of(include_str!("../../words/plea_links.txt"));
    let opening = format!(r"(?:p\.?s[0-9]?[.: ]*)?(?:(?:{links})+[, ]+)*");
    Wording::new(&any_of(include_str!("../../words/pleas.txt")), &links, &opening)
});

/// How many different things it says that only a site would.
pub fn site_phrases(text: &str) -> usize {
    let mut phrases: Vec<&str> = ADVERT.phrase.find_iter(text).map(|phrase| phrase.as_str()).collect();
    phrases.sort_unstable();
    phrases.dedup();
    phrases.len()
}

pub fn is_advert(text: &str, bounds: Bounds) -> bool {
    let needed = if text.contains(ADDRESS) { 1 } else { PHRASES_WITHOUT_ADDRESS };
    site_phrases(text) >= needed && ADVERT.covers(text, bounds)
}

pub fn is_plea(text: &str, bounds: Bounds) -> bool {
    text.contains(['求', '谢']) && PLEA.phrase.is_match(text) && PLEA.covers(text, bounds)
}

/// What a site's pages print round a chapter.
pub fn is_site_mark(text: &str) -> bool {
    static MARK: LazyLock<Regex> = LazyLock::new(|| {
        let turn = "请?(?:点击下一?页|翻页)(?:继续)?(?:阅读|查看)?(?:,?后面(?:更精彩|精彩内容))?";
        let unfinished =
            "(?:本章节?|本小章|这章|小主,这个章节)(?:还?[未没]有?(?:完结?|结束)|后面还有)[哦呢]?";
        let menu =
            "首页|上一[章页]|下一[章页]|(?:返回|章节)?目录|返回书页|加入书[签架]|书架|书库|排行榜?|投推荐票";
        let framed = format!(
            "本章完|本章结束|未完待续|章节内容开始|章节内容结束|正文开始|{unfinished}[,.。]*{turn}|{turn}"
        );
        regex(&format!(
            r"^(?:[-—=*(\[【<>]*(?:{framed})[。!.]*(?:…*[)\]】>]+|[-—=*]*)|{}|{}|(?:{menu})(?:[|←→]*(?:{menu}))+)$",
            r"[(\[【]第?[0-9]+/[0-9]+页[)\]】]|[(\[【]?第[0-9]{1,2}(?:/[0-9]+)?页[)\]】]?",
            r"(?:(?:更新|发布)(?:时间|日期):?[0-9]{4}[-0-9:/.年月日]+|(?:本章|章节)字数:?[0-9]+字?)+",
        ))
    });
    text.contains(is_letter) && MARK.is_match(&text.replace(' ', ""))
}
