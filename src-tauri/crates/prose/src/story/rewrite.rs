//! What a revision took out of a chapter, as against slips that it mended and words that it swapped.

use foldhash::HashSet;

use crate::text::document::Document;
use crate::text::{is_letter, pairs, uses};

/// A letter is kept if it stands in a phrase of this length that the other text has too.
const PHRASE_LETTERS: usize = 4;
/// Fewer letters in a row are a typo, or a name.
const LEAST_RUN: usize = 4;
/// A sentence that has lost one letter in so many says something else.
const REWRITTEN_ONE_IN: usize = 3;
const TAKEN_OUT_PERCENT: usize = 20;
const PUT_IN_PERCENT: usize = 30;
/// A sentence is one that an account tells of if they share so many pairs of letters.
const SHARED_PAIRS: usize = 2;
/// One of those pairs must be the sentence's own: the chapter has it no more often than this.
const RARE_USES: usize = 3;

pub struct Rewrite<'d> {
    old: &'d Document<'d>,
    /// The old text's sentences that are gone or say something else, folded.
    pub taken_out: Vec<&'d str>,
    put_in: Vec<&'d str>,
}

fn letters_of(text: &str) -> Vec<char> {
    text.chars().filter(|&c| is_letter(c)).collect()
}

fn sentences_not_in<'d>(text: &'d Document, other: &Document) -> Vec<&'d str> {
    let other = letters_of(&other.text);
    let phrases: HashSet<&[char]> = other.windows(PHRASE_LETTERS).collect();
    let letters = letters_of(&text.text);
    let mut is_lost = vec![true; letters.len()];
    for (at, phrase) in letters.windows(PHRASE_LETTERS).enumerate() {
        if phrases.contains(phrase) {
            is_lost[at..at + PHRASE_LETTERS].fill(false);
        }
    }
    for run in is_lost.chunk_by_mut(|a, b| a == b).filter(|run| run.len() < LEAST_RUN) {
        run.fill(false);
    }
    let mut sentences = Vec::new();
    let mut marks = is_lost.into_iter();
    for sentence in &text.sentences {
        let lost = marks.by_ref().take(sentence.letters).filter(|&is_lost| is_lost).count();
        if lost * REWRITTEN_ONE_IN >= sentence.letters {
            sentences.push(text.slice(&sentence.span));
        }
    }
    sentences
}

impl<'d> Rewrite<'d> {
    pub fn between(old: &'d Document<'d>, new: &'d Document<'d>) -> Rewrite<'d> {
        Rewrite { old, taken_out: sentences_not_in(old, new), put_in: sentences_not_in(new, old) }
    }

    /// Whether an account of the old text can no longer be trusted: much has changed, or something it tells of.
    pub fn outdates(&self, account: &str) -> bool {
        let percent = |sentences: &[&str]| {
            let chars: usize = sentences.iter().map(|sentence| sentence.chars().count()).sum();
            100 * chars / self.old.chars.max(1)
        };
        let told: HashSet<String> = pairs(&crate::text::fold::simplified(account)).into_iter().collect();
        let is_told_of = |sentence: &&str| {
            let shared: HashSet<String> =
                pairs(sentence).into_iter().filter(|pair| told.contains(pair)).collect();
            shared.len() >= SHARED_PAIRS && shared.iter().any(|pair| uses(&self.old.text, pair) <= RARE_USES)
        };
        percent(&self.taken_out) >= TAKEN_OUT_PERCENT
            || percent(&self.put_in) >= PUT_IN_PERCENT
            || self.taken_out.iter().any(is_told_of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CHAPTER: &str = "雨下了一夜，天亮才停。阿蒲推开柜房的门，屋里没有人。她翻了三个抽屉，都是空的。\
        阿蒲把账本塞进了怀里。院子里的狗叫了两声，又趴下了。她从后门出去，沿着河堤一直走到渡口。\
        船还没有来，岸边蹲着几个卖菱角的女人。她买了一捧，坐在石阶上慢慢地剥。";

    fn outdates(old: &str, new: &str) -> bool {
        let revised = CHAPTER.replace(old, new);
        let [old, new] = [CHAPTER, &revised].map(Document::parse);
        Rewrite::between(&old, &new).outdates("阿蒲偷走账本，去了渡口。")
    }

    #[test]
    fn a_typo_a_name_or_a_reworded_aside_changes_nothing() {
        assert!(!outdates("塞进", "揣进"));
        assert!(!outdates("阿蒲", "许青禾"));
        assert!(!outdates("院子里的狗叫了两声", "黄狗懒懒地抬起头"));
        assert!(!outdates("。", "。\n\n　　"));
    }

    #[test]
    fn a_turn_that_is_told_of_or_much_of_the_text_does() {
        assert!(outdates("塞进了怀里", "扔到灶膛里烧成灰"));
        assert!(outdates("船还没有来，岸边蹲着几个卖菱角的女人。她买了一捧，坐在石阶上慢慢地剥。", ""));
        assert!(outdates("地剥。", &format!("地剥。{}", "掌柜带着两个伙计追了上来。".repeat(4))));
    }
}
