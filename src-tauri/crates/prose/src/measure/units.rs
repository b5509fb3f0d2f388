//! What a voice is counted in: single characters, and adjacent pairs with all but the commonest masked.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::text::lexicon::words_in;
use crate::text::stable_hash;

const SOURCE: &str = include_str!("../../data/units.txt");
const MASK: char = '*';
/// Every counted character is below this code point.
const CODE_POINTS: usize = 0x10000;

pub struct Units {
    /// A unit is known by its index here.
    pub names: Vec<&'static str>,
    by_code_point: Vec<Option<Character>>,
    /// By the first character's symbol, then the second's.
    pairs: Vec<[u16; 256]>,
}

#[derive(Clone, Copy)]
struct Character {
    unit: u16,
    /// Stands for the character in a pair. All masked characters share [`MASKED`].
    symbol: u8,
}

const TEXT_START: u8 = 0;
const MASKED: u8 = 1;

/// One counted character of a text.
#[derive(Clone, Copy)]
pub struct Step {
    pub offset: usize,
    /// The character, and the pair that it ends. One that is no unit has the index after the last.
    pub units: [u16; 2],
}

/// The most that half a byte holds.
const MOST_SMALL: u32 = 15;

/// How often a text has each unit. A long book holds thousands of these, so they are packed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    /// Two counts to a byte, the even unit's in the low half.
    small: Vec<u8>,
    /// The few units whose count does not fit.
    large: Vec<(u16, u32)>,
    /// All counted characters, units or not.
    pub length: u32,
}

/// Quote marks and line breaks are the typist's, not the author's.
fn is_counted(c: char) -> bool {
    matches!(c, '\u{4E00}'..='\u{9FFF}' | '，' | '。' | '！' | '？' | '；' | '：' | '、' | '…' | '—')
}

impl Units {
    pub fn get() -> &'static Units {
        static UNITS: LazyLock<Units> = LazyLock::new(Units::parse);
        &UNITS
    }

    pub(crate) fn fingerprint() -> u64 {
        stable_hash(SOURCE)
    }

    fn parse() -> Units {
        let names: Vec<&str> = words_in(SOURCE).collect();
        let no_unit = names.len() as u16;
        let mut by_code_point = vec![None; CODE_POINTS];
        for c in ('\0'..='\u{FFFF}').filter(|&c| is_counted(c)) {
            by_code_point[c as usize] = Some(Character { unit: no_unit, symbol: MASKED });
        }
        let mut units = Units { names, by_code_point, pairs: vec![[no_unit; 256]; 2] };
        for unit in 0..no_unit {
            let chars: Vec<char> = units.names[usize::from(unit)].chars().collect();
            if let [first, second] = chars[..] {
                let first = units.unmask(first);
                let second = units.unmask(second);
                units.pairs[usize::from(first)][usize::from(second)] = unit;
            } else {
                units.character_mut(chars[0]).unit = unit;
            }
        }
        units
    }

    fn character_mut(&mut self, c: char) -> &mut Character {
        self.by_code_point[c as usize].as_mut().expect("units hold only counted characters")
    }

    /// The symbol of a character that a pair names, given to it on first asking.
    fn unmask(&mut self, c: char) -> u8 {
        if c == MASK {
            return MASKED;
        }
        if self.character_mut(c).symbol == MASKED {
            self.character_mut(c).symbol = u8::try_from(self.pairs.len()).expect("pairs name few characters");
            self.pairs.push([self.names.len() as u16; 256]);
        }
        self.character_mut(c).symbol
    }

    /// The unit that is `c` alone. The commoner the character, the lower it is.
    pub fn single(&self, c: char) -> Option<usize> {
        let character = (*self.by_code_point.get(c as usize)?)?;
        Some(usize::from(character.unit)).filter(|&unit| unit < self.names.len())
    }

    /// An ellipsis or a dash is printed as two marks.
    pub fn counted_for_one_use(c: char) -> usize {
        if matches!(c, '…' | '—') { 2 } else { 1 }
    }

    /// `folded` is a [`crate::text::document::Document::text`] or part of one.
    pub fn walk(&self, folded: &str, mut visit: impl FnMut(Step)) {
        let mut previous_symbol = TEXT_START;
        let mut previous = ' ';
        let mut repeats = 0;
        for (offset, c) in folded.char_indices() {
            repeats = if c == previous { repeats + 1 } else { 0 };
            previous = c;
            let Some(Some(character)) = self.by_code_point.get(c as usize) else { continue };
            // However an ellipsis or a dash is typed, it counts as the two marks of its printed form.
            let times = match (c, repeats) {
                ('…', 0) => 2,
                ('…', _) | ('—', 2..) => 0,
                _ => 1,
            };
            for _ in 0..times {
                let pair = self.pairs[usize::from(previous_symbol)][usize::from(character.symbol)];
                visit(Step { offset, units: [character.unit, pair] });
                previous_symbol = character.symbol;
            }
        }
    }
}

fn unpack(byte: u8) -> [u8; 2] {
    [byte & 0xF, byte >> 4]
}

impl Counts {
    /// `each` is in the order of [`Units::names`].
    pub fn new(each: &[u32], length: u32) -> Counts {
        let half = |count: &u32| (*count).min(MOST_SMALL) as u8;
        let small = each.as_chunks().0.iter().map(|[even, odd]| half(even) | half(odd) << 4).collect();
        let mut large: Vec<_> =
            (0..).zip(each.iter().copied()).filter(|&(_, count)| count > MOST_SMALL).collect();
        large.shrink_to_fit();
        Counts { small, large, length }
    }

    pub fn of(folded: &str) -> Counts {
        let units = Units::get();
        let mut each = vec![0; units.names.len() + 1];
        let mut length = 0;
        units.walk(folded, |step| {
            for unit in step.units {
                each[usize::from(unit)] += 1;
            }
            length += 1;
        });
        Counts::new(&each[..units.names.len()], length)
    }

    pub fn each(&self) -> Vec<f32> {
        let pairs: Vec<[f32; 2]> = self.small.iter().map(|&byte| unpack(byte).map(f32::from)).collect();
        let mut each = pairs.into_flattened();
        for &(unit, count) in &self.large {
            each[usize::from(unit)] = count as f32;
        }
        each
    }

    /// How often a character is used. An ellipsis or a dash is one use.
    pub fn uses(&self, c: char) -> usize {
        let Some(unit) = Units::get().single(c) else { return 0 };
        let count = match self.large.iter().find(|(large, _)| usize::from(*large) == unit) {
            Some(&(_, count)) => count as usize,
            None => unpack(self.small[unit / 2])[unit % 2].into(),
        };
        count / Units::counted_for_one_use(c)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counted(text: &str) -> Vec<&'static str> {
        let mut names = Vec::new();
        Units::get().walk(text, |step| {
            names.extend(step.units.iter().filter_map(|&unit| Units::get().names.get(usize::from(unit))));
        });
        names
    }

    #[test]
    fn a_pair_hides_an_uncommon_character_and_spans_quotes_and_lines() {
        assert_eq!(counted("“鹭的。”\n他"), ["的", "*的", "。", "的。", "他", "。他"]);
    }

    #[test]
    fn an_ellipsis_counts_the_same_at_any_length() {
        assert_eq!(Counts::of("好…"), Counts::of("好………"));
        assert_eq!(Counts::of("好……不——好———").uses('—'), 2);
    }

    #[test]
    fn every_count_survives_packing() {
        let each: Vec<u32> = (0..Units::get().names.len() as u32).map(|unit| unit % 37).collect();
        assert!(Counts::new(&each, 0).each().into_iter().eq(each.iter().map(|&count| count as f32)));
        assert_eq!(Counts::of(&"的".repeat(70_000)).uses('的'), 70_000);
    }
}
