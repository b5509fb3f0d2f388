//! A word typed twice. Chinese doubles verbs, adjectives and measures on purpose, so those never count.

use super::segmented::Segmented;
use super::{Advice, Fault, Kind};
use crate::text::dictionary::{self, Word};
use crate::text::is_han;

pub const KIND: Kind = Kind { key: "doubled", title: "重复的字词", severity: 3 };
const NEVER_DOUBLED: &str = "的了着是在和与把被给从就都也还又才却而但很他她它我你们这那吗呢吧";
/// Speech stammers on these, and says yes with them.
const STAMMERED: &str = "他她它我你这那是在就都很给和";
/// 不敢不敢, 极慢极慢, 一样一样.
const OPENS_EMPHASIS: &str = "不别极很好太非一";
const STANDS_FOR_MORE: [&str; 10] =
    ["如此", "这般", "怎样", "怎么", "怎么样", "什么", "如何", "哪里", "哪样", "这样"];
/// 换了我我也不去: one clause ends on it, and the next begins.
const PRONOUNS: [char; 7] = ['他', '她', '它', '我', '你', '这', '那'];
const OPENS_PERSON: &str = "卖当掌做开看管打送修唱教赶姓男女老小大";
const COMMON_USES: usize = 3000;

pub fn find(segmented: &Segmented) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (at, pair) in segmented.words.windows(2).enumerate() {
        let (first, second) = (&pair[0], &pair[1]);
        let span = segmented.span(first).start..segmented.span(second).end;
        let is_spoken = || segmented.document.is_spoken(span.start);
        let follows_words = is_han(segmented.document.char_before(span.start));
        let is_doubled = match first.text.chars().count() {
            _ if first.text != second.text || !first.text.chars().all(is_han) => false,
            _ if follows_words && first.text.starts_with(PRONOUNS) => false,
            1 => NEVER_DOUBLED.contains(first.text) && !(STAMMERED.contains(first.text) && is_spoken()),
            _ => is_said_once(first, is_spoken()),
        };
        let is_longer_run = [at.wrapping_sub(1), at + 2]
            .iter()
            .any(|&near| segmented.words.get(near).is_some_and(|word| word.text == first.text));
        if (is_doubled && !is_longer_run) || is_tail_repeated(first, second) {
            // Any other may be a stammer, an emphasis or two words that meet.
            let is_sure =
                second.text == "们" || first.text == "的" && follows_words && has_spare_de(segmented, at);
            faults.push(Fault { kind: &KIND, span, advice: Advice::of(first.text, is_sure) });
        }
    }
    faults
}

/// In 卖菜的的担子 and 小的的头 the first 的 ends a word for a person, and the second is theirs.
fn has_spare_de(segmented: &Segmented, at: usize) -> bool {
    let opens_person = |word: &Word| word.text.starts_with(|c| OPENS_PERSON.contains(c));
    let is_owned = |word: &Word| word.is_noun() || word.text.chars().count() > 1;
    !segmented.words[at.saturating_sub(2)..at].iter().any(opens_person)
        && segmented.words.get(at + 2).is_some_and(is_owned)
}

/// People call a name or a thing twice over, and the dictionary takes many a rare verb for a noun.
fn is_said_once(word: &Word, is_spoken: bool) -> bool {
    let is_surely_noun = word.is_noun() && dictionary::frequency(word.text) >= COMMON_USES;
    let is_emphatic =
        word.text.starts_with(|c| OPENS_EMPHASIS.contains(c)) || STANDS_FOR_MORE.contains(&word.text);
    !is_emphatic && (word.is_function_word() || is_surely_noun && !is_spoken)
}

/// 他们们, 看着着, 什么么. Other endings may be right twice over: 目的的, 但是是.
fn is_tail_repeated(first: &Word, second: &Word) -> bool {
    first.text != second.text
        && ["们", "着", "么"].contains(&second.text)
        && first.text.ends_with(second.text)
}
