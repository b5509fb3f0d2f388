//! Numbers as chapter headings write them: 12, 十二, 一〇五, 廿一, 壹佰, 一万零三.

use crate::text::{is_blank, narrow};

/// Every character a numeral may hold, for use inside a regular expression's `[]`.
pub const NUMERAL_CLASS: &str =
    "0-9０-９零〇○一二两兩三四五六七八九十百千万萬廿卅卌壹贰貳叁參肆伍陆陸柒捌玖拾佰仟";

fn digit(c: char) -> Option<u32> {
    const DIGITS: [&str; 10] =
        ["零〇○", "一壹", "二两兩贰貳", "三叁參", "四肆", "五伍", "六陆陸", "七柒", "八捌", "九玖"];
    narrow(c).to_digit(10).or_else(|| (0..).zip(DIGITS).find(|(_, forms)| forms.contains(c)).map(|(n, _)| n))
}

/// Reads a whole string as one number; spaces inside it are ignored.
pub fn parse(text: &str) -> Option<u32> {
    let chars: Vec<char> = text.chars().filter(|&c| !is_blank(c)).collect();
    if chars.is_empty() {
        return None;
    }
    if chars.iter().all(|&c| digit(c).is_some()) {
        return chars.iter().try_fold(0u32, |total, &c| total.checked_mul(10)?.checked_add(digit(c)?));
    }
    parse_with_units(&chars)
}

fn parse_with_units(chars: &[char]) -> Option<u32> {
    let (mut total, mut last_unit, mut pending) = (0u32, u32::MAX, None);
    for &c in chars {
        let (unit, implied) = match c {
            '十' | '拾' => (10, 1),
            '廿' => (10, 2),
            '卅' => (10, 3),
            '卌' => (10, 4),
            '百' | '佰' => (100, 1),
            '千' | '仟' => (1000, 1),
            '万' | '萬' if total < 10_000 => {
                total = (total + pending.take().unwrap_or(0)).max(1) * 10_000;
                last_unit = 10_000;
                continue;
            }
            _ => {
                // Serials drop the 十 of 一百二十三 often enough that 一百二三 must read as 123.
                pending = Some(pending.unwrap_or(0) * 10 + digit(c)?).filter(|&n| n < 100);
                pending?;
                continue;
            }
        };
        if unit >= last_unit {
            return None;
        }
        total += pending.take().filter(|&n| n > 0).unwrap_or(implied) * unit;
        last_unit = unit;
    }
    Some(total + pending.unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::parse;

    fn spell(number: u32) -> String {
        let mut out = String::new();
        let mut skipped = false;
        for (unit, name) in [(10_000, "万"), (1000, "千"), (100, "百"), (10, "十"), (1, "")] {
            let digit = (number / unit % 10) as usize;
            if digit == 0 {
                skipped = !out.is_empty();
                continue;
            }
            if std::mem::take(&mut skipped) {
                out.push('零');
            }
            out.extend("零一二三四五六七八九".chars().nth(digit));
            out.push_str(name);
        }
        out
    }

    #[test]
    fn every_chapter_number_round_trips() {
        for number in 1..=99_999 {
            assert_eq!(parse(&spell(number)), Some(number), "{}", spell(number));
        }
    }

    #[test]
    fn reads_other_notations() {
        let cases = [("十", 10), ("两百", 200), ("一〇五", 105), ("一○", 10), ("廿一", 21), ("卅八", 38)];
        for (text, number) in
            cases.into_iter().chain([("壹佰贰拾叁", 123), ("０１２", 12), ("一百二三", 123)])
        {
            assert_eq!(parse(text), Some(number), "{text}");
        }
        for text in ["", "十十", "三章", "99999999999", "万万"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
