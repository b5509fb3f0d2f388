//! Numbers as chapter headings write them: 12, 十二, 一〇五, 廿一, 壹佰, 一万零三.

use crate::text::{is_blank, narrow};

/// Every character a numeral may hold, for use inside a regular expression's `[]`.
pub const NUMERAL_CLASS: &str =
    "0-9０-９零〇○一二两兩三四五六七八九十百千万萬廿卅卌壹贰貳叁參肆伍陆陸柒捌玖拾佰仟";

const COMMON: [char; 10] = ['零', '一', '二', '三', '四', '五', '六', '七', '八', '九'];
const COMMON_UNITS: [char; 4] = ['十', '百', '千', '万'];
const FORMAL: [char; 10] = ['零', '壹', '贰', '叁', '肆', '伍', '陆', '柒', '捌', '玖'];
const FORMAL_UNITS: [char; 4] = ['拾', '佰', '仟', '万'];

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

/// `number` in the notation of `model`, padded as that is.
pub fn respell(model: &str, number: u32) -> String {
    spell_like(model, number, if model.starts_with(['0', '０']) { model.chars().count() } else { 1 })
}

/// `number` in the notation of `model`, another numeral. Figures are padded to `width`.
pub fn spell_like(model: &str, number: u32, width: usize) -> String {
    let figures = format!("{number:0width$}");
    let transcribed = |figures: &str, digits: &str| -> String {
        figures.chars().filter_map(|figure| digits.chars().nth(figure.to_digit(10)? as usize)).collect()
    };
    let is_digit_by_digit = model.chars().count() > 1 && model.chars().all(|c| digit(c).is_some());
    match model.chars().next() {
        None | Some('0'..='9') => figures,
        Some('０'..='９') => transcribed(&figures, "０１２３４５６７８９"),
        _ if model.contains(|c| {
            FORMAL[1..].iter().chain(&FORMAL_UNITS).any(|formal| c == *formal && c != '万')
        }) =>
        {
            spell_with_units(number, FORMAL, FORMAL_UNITS)
        }
        _ if is_digit_by_digit => transcribed(&number.to_string(), "〇一二三四五六七八九"),
        _ => spell_with_units(number, COMMON, COMMON_UNITS),
    }
}

fn spell_with_units(number: u32, digits: [char; 10], units: [char; 4]) -> String {
    let mut spelt = String::new();
    let mut owes_zero = false;
    for power in (0..=units.len()).rev() {
        let digit = (number / 10u32.pow(power as u32) % 10) as usize;
        if digit == 0 {
            owes_zero = !spelt.is_empty();
            continue;
        }
        if std::mem::take(&mut owes_zero) {
            spelt.push(digits[0]);
        }
        let is_teen = (10..20).contains(&number) && power == 1;
        if !is_teen {
            spelt.push(digits[digit]);
        }
        if power > 0 {
            spelt.push(units[power - 1]);
        }
    }
    spelt
}

#[cfg(test)]
mod tests {
    use super::{parse, spell_like};

    #[test]
    fn a_number_is_spelt_as_its_model_is() {
        let cases =
            [("九", 10, "十"), ("十九", 110, "一百一十"), ("一〇九", 110, "一一〇"), ("玖", 21, "贰拾壹")];
        for (model, number, spelt) in cases.into_iter().chain([("10", 9, "09"), ("０９", 100, "１００")])
        {
            assert_eq!(spell_like(model, number, 2), spelt);
        }
    }

    #[test]
    fn every_chapter_number_round_trips() {
        for number in 1..=99_999 {
            let spelt = spell_like("一", number, 1);
            assert_eq!(parse(&spelt), Some(number), "{spelt}");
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
