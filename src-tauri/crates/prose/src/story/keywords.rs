//! The words by which a plot thread can be known in a chapter.

use super::SURNAMES;
use crate::text::dictionary;
use crate::text::fold;
use crate::text::is_letter;

const MOST_KEYWORDS: usize = 3;
/// A word that the dictionary has met more often, such as 父亲, is in any book.
const EVERYDAY_FREQUENCY: usize = 1500;
/// Nor is one a keyword beside a word this many times rarer. Below the second figure, all are as rare.
const RARITY_RATIO: usize = 15;
const RARE_FREQUENCY: usize = 10;
/// A thread of no more characters may be all one name: 生辰纲.
const NAME_CHARS: usize = 4;

/// Its rarest things. `cast` appear whether or not the thread does, and are left out.
pub fn of_thread(thread: &str, cast: &[String]) -> Vec<String> {
    let mut text = fold::simplified(thread);
    for name in cast.iter().map(|name| fold::simplified(name)) {
        text = text.replace(&name, " ");
    }
    let whole = text.trim_matches(|c| !is_letter(c));
    if (2..=NAME_CHARS).contains(&thread.chars().filter(|&c| is_letter(c)).count())
        && whole.chars().count() >= 2
    {
        return vec![whole.to_owned()];
    }
    let mut words =
        [quoted(&text), things(&text)].into_iter().find(|words| !words.is_empty()).unwrap_or_else(|| {
            let words = dictionary::words(&text).into_iter().map(|word| word.text.to_owned());
            words.filter(|word| word.chars().count() >= 2).collect()
        });
    words.sort_by_cached_key(|word| (dictionary::frequency(word), word.clone()));
    words.dedup();
    let rarest = words.first().map_or(0, |word| dictionary::frequency(word));
    let too_common = EVERYDAY_FREQUENCY.min(RARITY_RATIO * rarest.max(RARE_FREQUENCY));
    let rare = words.iter().take_while(|word| dictionary::frequency(word) < too_common).count();
    words.truncate(rare.clamp(1, MOST_KEYWORDS));
    words
}

/// What the author has put in quotes or title marks is a name.
fn quoted(text: &str) -> Vec<String> {
    let pieces = text.split(['“', '「', '《', '【']).skip(1);
    let names = pieces.filter_map(|piece| Some(piece.split_once(['”', '」', '》', '】'])?.0));
    names.filter(|name| (2..=2 * NAME_CHARS).contains(&name.chars().count())).map(str::to_owned).collect()
}

/// Nouns, less the people among them. A noun of one character is part of the noun beside it.
fn things(text: &str) -> Vec<String> {
    let words = dictionary::words(text);
    let is_single = |word: &str| word.chars().count() == 1;
    let belong_together = |first: &dictionary::Word, next: &dictionary::Word| {
        first.is_noun() && next.is_noun() && (is_single(first.text) || is_single(next.text))
    };
    let mut things = Vec::new();
    for run in words.chunk_by(belong_together).filter(|run| run[0].is_noun()) {
        let thing: String = run.iter().map(|word| word.text).collect();
        let is_person =
            run[0].is_personal() && SURNAMES.start_of(&thing).is_some() && text.starts_with(&thing);
        if !is_single(&thing) && !is_person {
            things.push(thing);
        }
    }
    things
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_is_known_by_its_rare_things() {
        let cases = [
            ("青禾发现门上的铜铃半夜自己响了", "铜铃"),
            ("宋江怀里藏着一部智能手机", "智能手机"),
            ("生辰纲", "生辰纲"),
            ("杨志押送的生辰纲被劫", "生辰纲"),
            ("父親留下的半塊玉佩", "玉佩"),
            ("青禾没读完那本《河工纪要》", "河工纪要"),
            ("青禾为什么失眠", "失眠"),
        ];
        for (thread, keyword) in cases {
            assert_eq!(of_thread(thread, &["青禾".to_owned()]), [keyword], "{thread}");
        }
    }
}
