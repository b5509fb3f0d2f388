//! What one line could be, judged by its form alone.

use std::sync::LazyLock;

use regex::Regex;

use super::reading::BRACKETS;
pub use super::reading::{Family, Reading, title};
use super::{html, label};
use crate::text::chapter_name::{EXTRAS, MAX_NUMBER};
use crate::text::line_forms::is_volume_heading;
use crate::text::numerals::{self, NUMERAL_CLASS};
use crate::text::section::{INTERLUDES, names_an_arc};
use crate::text::{self, is_blank};

const LONGEST: usize = 70;

#[derive(Clone, Debug, PartialEq)]
pub enum Form<'a> {
    /// More than one reading where the numeral's end is unclear: 一〇十年.
    Numbered(Vec<Reading<'a>>),
    /// With its readings as a chapter, for a book that has no smaller parts.
    Volume(Vec<Reading<'a>>),
    Extra,
}

impl<'a> Form<'a> {
    pub fn readings(&self) -> &[Reading<'a>] {
        match self {
            Form::Numbered(readings) | Form::Volume(readings) => readings,
            Form::Extra => &[],
        }
    }
}

fn regex(pattern: &str) -> Regex {
    Regex::new(&pattern.replace("{N}", &format!(r"[{NUMERAL_CLASS}][{NUMERAL_CLASS}\s]*"))).expect("valid")
}

/// Without Markdown's marks and the ornaments that sites put round a heading.
pub fn bare(line: &str) -> &str {
    let line = html::within(line);
    let line = line.trim_matches(|c| is_blank(c) || "#*=☆★◇◆■□●▲△※§".contains(c)).trim_start_matches('、');
    let inside = |(open, close): (char, char)| {
        line.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.contains(close))
    };
    tagged(line).or_else(|| BRACKETS.into_iter().find_map(inside)).map_or(line, text::trim)
}

/// The title in `[chapter:渡口]`, as pixiv marks a heading.
pub fn tagged(line: &str) -> Option<&str> {
    line.strip_prefix("[chapter:")?.strip_suffix(']')
}

/// The volume's name and the chapter's heading in `第二部 天下第一楼 第1章 开张` or `北地篇 第1章`.
pub fn parted_at_volume(line: &str) -> Option<(&str, &str)> {
    static PARTED: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"^(?:(?P<numbered>(?:[上中下][卷部篇]|第\s*{N}[卷部篇集]|卷之?{N})(?:[\s：:·《【（(][^。，]{0,24}?)??)|(?P<arc>[^。，\s]{3,12}?))[\s：:·_|\-—]*(?P<chapter>第\s*{N}[章回话話节節].*)$",
        )
    });
    let found = PARTED.captures(line.contains(['卷', '部', '篇', '集']).then_some(line)?)?;
    let arc = found.name("arc").filter(|arc| names_an_arc(arc.as_str()));
    Some((text::trim(found.name("numbered").or(arc)?.as_str()), found.name("chapter")?.as_str()))
}

pub fn form(line: &str) -> Option<Form<'_>> {
    if line.len() > 5 * LONGEST {
        return None;
    }
    let line = bare(line);
    if text::visible_chars(line) > LONGEST {
        return None;
    }
    if is_extra(line) {
        return Some(Form::Extra);
    }
    if let Some(reading) = marked(parted_at_volume(line).map_or(line, |(_, chapter)| chapter)) {
        return Some(Form::Numbered(vec![reading]));
    }
    if is_prose(line) {
        return None;
    }
    if is_volume_heading(line) {
        return Some(Form::Volume(label::readings(line)));
    }
    let mut readings = Vec::from_iter(numeral(line));
    if readings.is_empty() {
        readings = label::readings(line);
        readings.extend(fused(line));
    }
    readings.retain(|reading| reading.number <= MAX_NUMBER);
    (!readings.is_empty()).then_some(Form::Numbered(readings))
}

/// A sentence, a part of one, or speech. A title may still quote a word.
pub fn is_prose(line: &str) -> bool {
    let is_speech = line.starts_with(['“', '「', '"'])
        || ["：“", "：「", "！”", "？”", "…”", "！」", "？」", "…」"]
            .iter()
            .any(|marks| line.contains(marks));
    is_speech || line.contains(['。', '；']) || line.ends_with(['，', '：', ',', ':'])
}

fn is_extra(line: &str) -> bool {
    static AFTER: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^篇?(?:$|[\s：:·、（(\-—之】〗]|第?{N}章?(?:$|[\s：:、]))"));
    static SOMEONES: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"^[\p{Han}A-Za-z·×&]{1,8}?[\s·\-—]?(?:番外|特[别別]篇)|^[【〖](?:番外|间章)")
    });
    let name: String = line.chars().filter(|&c| !is_blank(c)).take(5).collect();
    let named =
        |extra: &&str| name == *extra || line.strip_prefix(extra).is_some_and(|rest| AFTER.is_match(rest));
    // `第五章 番外` keeps its number.
    let is_someones = !line.starts_with('第')
        && SOMEONES.find(line).is_some_and(|name| AFTER.is_match(&line[name.end()..]));
    !line.contains(['。', '，'])
        && (EXTRAS.iter().chain(&INTERLUDES).any(named)
            || is_someones
            || ["序", "跋"].contains(&name.as_str()))
}

/// Scanners and hurried typists put a dash for 一 and a letter for 〇.
fn number_in(numeral: &str) -> Option<u32> {
    let zero = if numeral.contains(|c: char| c.is_ascii_digit()) { "0" } else { "〇" };
    numerals::parse(&numeral.replace(['—', '―', 'ー', '─'], "一").replace(['O', 'o', 'Ｏ'], zero))
}

fn marked(line: &str) -> Option<Reading<'_>> {
    static MARKED: LazyLock<Regex> = LazyLock::new(|| {
        regex(&format!(
            r"^(?:{}|(?P<label>[^。，！？“「第]{{1,20}}?[\s：:·_|\-—》】]))??(?:{}|{})",
            r"(?:正文卷?|VIP章节|[上中下][卷部]|第\s*{N}[卷部篇集]|卷{N})(?:[\s：:·][^第。，]{0,16})?\s*|[0-9]+[.、\s]\s*|《[^》]+》\s*|[【〖〔［\[（(<\-—~～\s]+",
            format_args!(
                r"第\s*(?P<n>[{NUMERAL_CLASS}—―ー─][{NUMERAL_CLASS}—―ー─OoＯ\s]*)(?P<unit>[章回话話节節])"
            ),
            r"(?i-u:chapter)[\s._\-]*(?P<english>[0-9]+)",
        ))
    });
    let found = MARKED.captures(line.contains(['第', 'C', 'c']).then_some(line)?)?;
    let number = number_in(found.name("n").or(found.name("english"))?.as_str())?;
    let rest = &line[found.get(0)?.end()..];
    let set_apart = rest.is_empty() || title(rest).len() < rest.len() || rest.starts_with(['（', '(', '《']);
    let is_sentence = rest.contains('。') || rest.ends_with(['，', '：', '；']);
    if number > MAX_NUMBER
        || !set_apart && (is_sentence || rest.starts_with(['，', '完']) || rest.ends_with(['”', '」']))
    {
        return None;
    }
    let is_section = found.name("unit").is_some_and(|unit| "节節".contains(unit.as_str()));
    let family = if is_section { Family::Section } else { Family::Chapter };
    let is_clear = set_apart && !is_sentence;
    match found.name("label") {
        // `下一章：第四章 还伞` is a site's link.
        Some(label) if !is_clear || label.as_str().contains("一章") => None,
        label => Some(Reading { family, number, title: title(rest), certain: is_clear && label.is_none() }),
    }
}

fn numeral(line: &str) -> Option<Reading<'_>> {
    static NUMERAL: LazyLock<Regex> = LazyLock::new(|| {
        regex(&format!(r"^[（(]?(?P<n>[{NUMERAL_CLASS}]+)(?:$|(?P<mark>[\s）)、.．：:章]))"))
    });
    let found = NUMERAL.captures(line)?;
    let mark = found.name("mark").and_then(|mark| mark.as_str().chars().next());
    let rest = title(&line[found.get(0)?.end()..]);
    let family = Family::Numeral(
        mark.filter(|&mark| !is_blank(mark)).map_or(' ', text::narrow),
        found["n"].starts_with(|c| text::narrow(c).is_ascii_digit()),
    );
    let is_figure = rest.starts_with(|c: char| c.is_ascii_digit()) && mark != Some(' ');
    (!is_figure && rest.chars().count() <= 30).then_some(())?;
    Some(Reading { family, number: numerals::parse(&found["n"])?, title: rest, certain: false })
}

fn fused(line: &str) -> Vec<Reading<'_>> {
    if line.chars().count() > 24 || line.contains('，') {
        return Vec::new();
    }
    let reading = |(end, _)| {
        let number = numerals::parse(&line[..end])?;
        Some(Reading { family: Family::Fused, number, title: &line[end..], certain: false })
    };
    line.char_indices().skip(1).take(6).map_while(reading).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_give_their_number_and_title() {
        let cases = [
            ("第　廿一　回　夜船", 21, "夜船"),
            ("## 第12章：雪（下）", 12, "雪（下）"),
            ("下卷 第一一九回 归", 119, "归"),
            ("第二卷 夏 第三章 蝉", 3, "蝉"),
            ("☆、第７话", 7, ""),
            ("Chapter 4 Rain", 4, "Rain"),
            ("003 渡口", 3, "渡口"),
            ("十二、旧账", 12, "旧账"),
            ("12、“借”伞", 12, "“借”伞"),
            ("第十—章 借伞", 11, "借伞"),
            ("第1O章", 10, ""),
            ("chapter.211 借伞", 211, "借伞"),
            ("江南旧事 第一章 借伞", 1, "借伞"),
            ("〖第二章〗", 2, ""),
            ("〖第二章〗借伞", 2, "借伞"),
            ("<h2>&nbsp;第二章 借伞</h2>", 2, "借伞"),
            ("第五章 番外", 5, "番外"),
            ("正文 1", 1, ""),
            ("Part IV: Rain", 4, "Rain"),
        ];
        for (line, number, title) in cases {
            let Some(Form::Numbered(readings)) = form(line) else { panic!("{line}") };
            assert_eq!((readings[0].number, readings[0].title), (number, title), "{line}");
        }
    }

    #[test]
    fn prose_that_opens_like_a_heading_is_prose() {
        for line in [
            "第三回合他就倒了。",
            "第二节课是算术。",
            "尾声渐渐低了下去",
            "一个人走了。",
            "下一章：第四章 还伞。",
        ] {
            assert_eq!(form(line), None, "{line}");
        }
    }
}
