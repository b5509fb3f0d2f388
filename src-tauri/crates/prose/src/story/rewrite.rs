//! What a revision took out of a chapter, as against slips that it mended and words that it swapped.

use foldhash::HashSet;

use crate::text::document::Document;
use crate::text::quotes::Quotable;
use crate::text::{fold, is_letter, pairs, uses};

/// A letter is kept if it stands in a phrase of this length that the other text has too.
const PHRASE_LETTERS: usize = 4;
/// Fewer letters in a row are a typo, or a name.
const LEAST_RUN: usize = 4;
/// A sentence that has lost one letter in so many says something else.
const REWRITTEN_ONE_IN: usize = 3;
const TAKEN_OUT_PERCENT: usize = 20;
const PUT_IN_PERCENT: usize = 30;
const THOROUGH_PERCENT: usize = 70;
const NEGATIVES: [char; 3] = ['不', '没', '未'];
/// A sentence is one that an account tells of if they share so many pairs of letters.
const SHARED_PAIRS: usize = 2;
/// One of those pairs must be the sentence's own: the chapter has it no more often than this.
const RARE_USES: usize = 3;

pub struct Rewrite<'d> {
    old: &'d Document<'d>,
    /// The old text's sentences that are gone or say something else, folded.
    pub taken_out: Vec<&'d str>,
    /// Likewise its clauses, since one may turn a long sentence round.
    altered: Vec<&'d str>,
    put_in: Vec<&'d str>,
    new: &'d Document<'d>,
}

fn letters_of(text: &str) -> Vec<char> {
    text.chars().filter(|&c| is_letter(c)).collect()
}

/// For each letter of `text`, whether `other` has lost it.
fn losses(text: &Document, other: &Document) -> Vec<bool> {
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
    is_lost
}

fn sentences<'d>(text: &'d Document) -> impl Iterator<Item = &'d str> {
    text.sentences.iter().map(|sentence| text.slice(&sentence.span))
}

/// Those of a text's parts that are gone or say something else.
fn rewritten<'d>(parts: impl Iterator<Item = &'d str>, losses: &[bool]) -> Vec<&'d str> {
    let mut marks = losses.iter();
    let is_rewritten = |part: &&str| {
        let letters = part.chars().filter(|&c| is_letter(c)).count();
        let lost = marks.by_ref().take(letters).filter(|&&is_lost| is_lost).count();
        lost > 0 && lost * REWRITTEN_ONE_IN >= letters
    };
    parts.filter(is_rewritten).collect()
}

/// The pairs of letters that both have.
fn shared(account: &str, words: &str) -> HashSet<String> {
    let told: HashSet<String> = pairs(&fold::simplified(account)).into_iter().collect();
    pairs(&fold::simplified(words)).into_iter().filter(|pair| told.contains(pair)).collect()
}

impl<'d> Rewrite<'d> {
    pub fn between(old: &'d Document<'d>, new: &'d Document<'d>) -> Rewrite<'d> {
        let lost = losses(old, new);
        let clauses = sentences(old).flat_map(|sentence| sentence.split_inclusive(['，', ',', '；']));
        Rewrite {
            old,
            taken_out: rewritten(sentences(old), &lost),
            altered: rewritten(clauses, &lost),
            put_in: rewritten(sentences(new), &losses(new, old)),
            new,
        }
    }

    fn percent(&self, sentences: &[&str]) -> usize {
        let chars: usize = sentences.iter().map(|sentence| sentence.chars().count()).sum();
        100 * chars / self.old.chars.max(1)
    }

    /// Little is left of the old text.
    pub fn is_thorough(&self) -> bool {
        self.percent(&self.taken_out) >= THOROUGH_PERCENT
    }

    /// Whether an account of the old text can no longer be trusted: much has changed, or something it tells of.
    pub fn outdates(&self, account: &str) -> bool {
        self.percent(&self.put_in) >= PUT_IN_PERCENT || self.takes_from(account)
    }

    /// Likewise, by what is taken out alone.
    pub fn takes_from(&self, account: &str) -> bool {
        let is_told_of = |words: &&str| {
            let shared = shared(account, words);
            shared.len() >= SHARED_PAIRS && shared.iter().any(|pair| uses(&self.old.text, pair) <= RARE_USES)
        };
        self.percent(&self.taken_out) >= TAKEN_OUT_PERCENT
            || self.taken_out.iter().chain(&self.altered).any(is_told_of)
    }

    /// Whether the account tells of a fact whose quote the new text lacks, by more than a mended slip.
    pub fn undoes(&self, account: &str, fact: &str, quote: &str) -> bool {
        let quote = fold::simplified(quote);
        let is_a_slip = |now: &str| {
            let lost: Vec<char> = letters_of(&quote).into_iter().filter(|&c| !now.contains(c)).collect();
            let is_negated = NEGATIVES.iter().any(|&c| now.contains(c) != quote.contains(c));
            lost.len() <= 1 && !fold::simplified(account).contains(&lost[..]) && !is_negated
        };
        shared(account, &format!("{fact}。{quote}")).len() >= SHARED_PAIRS
            && Quotable::new(&self.old.text).find(&quote).is_some()
            && !Quotable::new(&self.new.text).nearest(&quote).is_some_and(is_a_slip)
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
