//! What one line could be, judged by its form alone.

use std::sync::LazyLock;

use regex::Regex;

use crate::chapter_name::{EXTRAS, MAX_NUMBER};
use crate::numerals::{self, NUMERAL_CLASS};
use crate::text::{self, is_blank};

const LONGEST: usize = 70;

/// A way of numbering. A book's chapters keep to one; the earlier variants outrank the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Family {
    /// 第N章, 第N回, 第N话, Chapter N.
    Chapter,
    /// 第N节.
    Section,
    /// A numeral, with the mark that follows it and whether it is in digits.
    Numeral(char, bool),
    /// 一麦场.
    Fused,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading<'a> {
    pub family: Family,
    pub number: u32,
    pub title: &'a str,
    /// No prose looks like this, so it needs no support from the numbers around it.
    pub certain: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form<'a> {
    /// More than one reading where the numeral's end is unclear: 一〇十年.
    Numbered(Vec<Reading<'a>>),
    Volume,
    Extra,
}

fn regex(pattern: &str) -> Regex {
    Regex::new(&pattern.replace("{N}", &format!(r"[{NUMERAL_CLASS}][{NUMERAL_CLASS}\s]*"))).expect("valid")
}

/// Without Markdown's marks and the ornaments that sites put round a heading.
pub fn bare(line: &str) -> &str {
    let line = line.trim_matches(|c| is_blank(c) || "#*=☆★◇◆■●§".contains(c)).trim_start_matches('、');
    line.strip_prefix('【').and_then(|inner| inner.strip_suffix('】')).unwrap_or(line)
}

fn title(rest: &str) -> &str {
    rest.trim_start_matches(|c| is_blank(c) || "：:、.．-—_·】]".contains(c))
}

pub fn form(line: &str) -> Option<Form<'_>> {
    if line.len() > 4 * LONGEST || text::visible_chars(line) > LONGEST {
        return None;
    }
    let line = bare(line);
    if is_extra(line) {
        return Some(Form::Extra);
    }
    if let Some(reading) = marked(line) {
        return Some(Form::Numbered(vec![reading]));
    }
    if line.contains(['。', '；', '“', '「']) || line.ends_with(['，', '：', '”', '」']) {
        return None;
    }
    static VOLUME: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"^(?:第\s*{N}[卷部篇集]|卷之?{N}|[上中下][卷部篇])(?:$|[\s：:·、].{0,24}$)|^第{N}卷[^，]{1,12}$",
        )
    });
    if VOLUME.is_match(line) {
        return Some(Form::Volume);
    }
    let mut readings = numeral(line).map_or_else(|| fused(line), |reading| vec![reading]);
    readings.retain(|reading| reading.number <= MAX_NUMBER);
    (!readings.is_empty()).then_some(Form::Numbered(readings))
}

fn is_extra(line: &str) -> bool {
    static AFTER: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^篇?(?:$|[\s：:·、（(\-—之]|第?{N}章?(?:$|[\s：:、]))"));
    let name: String = line.chars().filter(|&c| !is_blank(c)).take(5).collect();
    let named =
        |extra: &&str| name == *extra || line.strip_prefix(extra).is_some_and(|rest| AFTER.is_match(rest));
    !line.contains(['。', '，']) && (EXTRAS.iter().any(named) || ["序", "跋"].contains(&name.as_str()))
}

fn marked(line: &str) -> Option<Reading<'_>> {
    static MARKED: LazyLock<Regex> = LazyLock::new(|| {
        regex(concat!(
            r"^(?P<lead>(?:正文卷?|VIP章节|[上中下][卷部]|第\s*{N}[卷部篇集]|卷{N})(?:[\s：:·][^第。，]{0,16})?\s*|[0-9]+[.、\s]\s*|《[^》]+》\s*|[【\[])?",
            r"(?:第\s*(?P<n>{N})(?P<unit>[章回话話节節])|(?i-u:chapter)\s*(?P<english>[0-9]+))",
        ))
    });
    let found = MARKED.captures(line.contains(['第', 'C', 'c']).then_some(line)?)?;
    let number = numerals::parse(found.name("n").or(found.name("english"))?.as_str())?;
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
    Some(Reading { family, number, title: title(rest), certain: set_apart && !is_sentence })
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
            "第三章完",
            "第一部手机",
        ] {
            assert_eq!(form(line), None, "{line}");
        }
    }
}
