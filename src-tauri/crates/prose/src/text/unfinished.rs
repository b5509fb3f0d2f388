//! Signs that a text is not all there: it stops in mid-sentence, or a note stands where prose should.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::document::Document;
use crate::text::word_list::word_lists;
use crate::text::{self, Span, is_letter};

word_lists! {
    ELISIONS => "elisions",
    TEXT_PARTS => "text-parts",
}

const NOTE_CHARS: usize = 60;
const LONGEST_CUT_SPEECH_CHARS: usize = 60;
/// Where this much text has gone, any new aside is taken to stand for it.
const TELLING_LOSS_CHARS: usize = 150;

/// The last sentence, if it stops short. A last line such as a date or 全文完 needs no full stop.
pub fn breaks_off(document: &Document) -> Option<Span> {
    static SIGN_OFF: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^.{0,8}[完终续]$|^.{0,20}[0-9〇○零一二三四五六七八九十][年月日].{0,12}$|^—|^(?i-u:the end|end|fin|tbc)$")
            .expect("valid")
    });
    let last = document.paragraphs.last()?;
    let line = document.slice(&last.span);
    let end = line.chars().next_back()?;
    let stops_short = is_letter(end) || "，、：；“‘（《".contains(end) || ends_in_mid_speech(document);
    let end_at = last.span.end - end.len_utf8();
    (stops_short && !SIGN_OFF.is_match(line)).then(|| document.sentence_span_at(end_at))
}

/// A quote that has been open for long, or is not the only one left open, has merely lost its closing mark.
fn ends_in_mid_speech(document: &Document) -> bool {
    let (Some((last, earlier)), Some(speech)) = (document.paragraphs.split_last(), document.dialogue.last())
    else {
        return false;
    };
    last.unclosed_quote
        && document.slice(speech).chars().count() <= LONGEST_CUT_SPEECH_CHARS
        && !earlier.iter().any(|paragraph| paragraph.unclosed_quote)
}

/// Notes such as （以下同原文）, in brackets or on a line of their own.
pub fn elisions(document: &Document) -> Vec<Span> {
    let is_elision = |aside: &Aside| says_text_is_left_out(document.slice(&aside.span), &aside.shape);
    asides(document).into_iter().filter(is_elision).map(|aside| aside.span).collect()
}

/// A note that `new` has in place of text that `old` had.
pub fn stand_in<'n>(old: &Document, new: &Document<'n>) -> Option<&'n str> {
    let has_lost_text = old.chars >= new.chars + TELLING_LOSS_CHARS;
    let is_telling = |words: &str, shape: &Shape| {
        says_text_is_left_out(words, shape) || has_lost_text && *shape == Shape::BracketedLine
    };
    let stands_in = |aside: &Aside| {
        let words = new.slice(&aside.span);
        is_telling(words, &aside.shape) && new.text.matches(words).count() > old.text.matches(words).count()
    };
    let aside = asides(new).into_iter().find(stands_in).map(|aside| new.source_of(&aside.span));
    let mut new_comments = new.comments().filter(|comment| !old.source.contains(comment));
    aside.or_else(|| new_comments.find(|comment| is_telling(comment, &Shape::BracketedLine)))
}

struct Aside {
    span: Span,
    shape: Shape,
}

#[derive(PartialEq)]
enum Shape {
    /// A line that is all in brackets or between ellipses.
    BracketedLine,
    Bracketed,
    /// A short sentence of narration.
    Bare,
}

fn says_text_is_left_out(words: &str, shape: &Shape) -> bool {
    let words = words.to_lowercase();
    let letters: String = words.chars().filter(|&c| is_letter(c)).collect();
    let is_curt = letters.ends_with('略') && letters.chars().count() <= 2;
    match shape {
        Shape::Bare => ELISIONS.is_in(&words) && is_mostly_listed_words(&letters),
        _ => is_curt || (ELISIONS.is_in(&words) || letters.ends_with('略')) && TEXT_PARTS.is_in(&words),
    }
}

/// A sentence of the story may have such words too, but says something besides.
fn is_mostly_listed_words(letters: &str) -> bool {
    3 * text::letters(&ELISIONS.cut_from(&TEXT_PARTS.cut_from(letters))) <= text::letters(letters)
}

fn asides(document: &Document) -> Vec<Aside> {
    static BRACKETED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(?m)[（\[【〔［<〈{][^（）\[\]【】〔〕［］<>〈〉{}\n]*[）\]】〕］>〉}]|^…+(?:[^…\n]+…+)?$",
        )
        .expect("valid")
    });
    // Only someone who speaks of the manuscript needs these.
    static MANUSCRIPT_WORD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("原文|原稿|上文|下文|前文|后文|内容|段落|此处|部分|其余不变|以下省略").expect("valid")
    });
    let mut asides = Vec::new();
    for found in
        BRACKETED.find_iter(&document.text).filter(|found| found.as_str().chars().count() <= NOTE_CHARS)
    {
        let line = document.slice(&document.paragraph_at(found.start()).span);
        // 【】 also frames what a game or a "system" says in the story.
        let is_whole_line = text::letters(found.as_str()) == text::letters(line) && !line.starts_with('【');
        let shape = if is_whole_line { Shape::BracketedLine } else { Shape::Bracketed };
        asides.push(Aside { span: found.range(), shape });
    }
    let bracketed = asides.len();
    for found in MANUSCRIPT_WORD.find_iter(&document.text) {
        let span = document.sentence_span_at(found.start());
        let after = asides[..bracketed].partition_point(|aside| aside.span.end <= found.start());
        let is_bracketed = after < bracketed && asides[after].span.start <= found.start();
        let is_new = asides.last().is_none_or(|last| last.span != span);
        if is_new && !is_bracketed && !document.has_speech(&span) && span.len() <= 3 * NOTE_CHARS {
            asides.push(Aside { span, shape: Shape::Bare });
        }
    }
    asides
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_breaks_off_only_in_mid_sentence() {
        let breaks_off = |text| breaks_off(&Document::parse(text)).is_some();
        for text in ["忽然看见门口站着一个", "她回过头，", "他说：“你等等。我还有", "他说：“", "「别走。"]
        {
            assert!(breaks_off(text), "{text}");
        }
        for text in [
            "雨停了。",
            "“你——”",
            "灯灭了……",
            "雨停了。\n全文完",
            "雨停了。\n一九三六年秋于青岛",
            "（完）",
            "“船不开了。她说。\n“那就走回去。他说。",
            &format!("“走吧。他说。{}", "河水漫过了石阶。".repeat(10)),
            "",
        ] {
            assert!(!breaks_off(text), "{text}");
        }
    }

    #[test]
    fn an_elision_is_known_in_any_wording() {
        let count = |line: &str| elisions(&Document::parse(&format!("雨停了。\n{line}\n船开了。"))).len();
        let notes = [
            "（以下同原文）",
            "(中间部分保持不变)",
            "[……其余同原文……]",
            "【后面的内容照旧】",
            "她走了。（下略）",
            "……此处省略八百字……",
            "以下内容与原文一致。",
            "她走了。后文不变。",
            "[rest of the chapter unchanged]",
            "（其餘內容與原文相同，這裡不再重複）",
        ];
        for note in notes {
            assert_eq!(count(note), 1, "{note}");
        }
        for prose in [
            "其余的人保持不动。",
            "“以下内容不变。”",
            "【宿主获得技能】",
            "（她的原名叫小满）",
            "信的内容和上一封差不多一样。",
        ] {
            assert_eq!(count(prose), 0, "{prose}");
        }
    }

    #[test]
    fn any_new_aside_stands_in_for_text_that_has_gone() {
        let whole = "河水漫过了石阶。\n".repeat(40);
        let stand_in =
            |old: &str, new: &str| stand_in(&Document::parse(old), &Document::parse(new)).is_some();
        assert!(stand_in(&whole, "河水漫过了石阶。\n（接着就是过河那场戏）"));
        assert!(stand_in(&whole, "河水漫过了石阶。\n……\n河水漫过了石阶。"));
        assert!(stand_in("雨停了。\n船开了。", "雨住了。\n<!-- 其余段落未作修改 -->"));
        assert!(stand_in(&whole, "河水漫过了石阶。\n%% 过河 %%"));
        assert!(!stand_in(&whole, &format!("{whole}<!-- 下章还伞 -->")));
        assert!(!stand_in(&whole, &format!("{whole}（她没有说出口）")));
        assert!(!stand_in(&format!("{whole}（下略）"), "雨停了。\n（下略）"));
    }
}
