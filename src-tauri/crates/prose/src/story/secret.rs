//! Knowing a secret again where a card or a note tells it, in its own words or in another order.

use crate::text::fold;
use crate::text::{first_chars, is_letter};

pub const SENTENCE_ENDS: [char; 5] = ['。', '；', '！', '？', '\n'];
/// Fewer letters, such as 内鬼 or a name, stand in lines that give nothing away.
const TELLING_LETTERS: usize = 4;
/// A secret may be quoted in part.
const OPENING_LETTERS: usize = 12;
/// Beyond the telling number, one letter in so many may be missing.
const LETTERS_TO_A_MISS: usize = 4;
/// A retelling adds and drops these freely.
const FILLER: &str = "的了是就其实才在被把和与也都一个那这他她们着过并而原来正真";

pub struct Secret {
    opening: Option<String>,
    /// For each of its sentences, the letters that carry it.
    gists: Vec<Vec<char>>,
}

/// Some words, made ready to be held against any number of secrets.
pub struct Telling {
    subject: String,
    sentences: Vec<String>,
}

fn letters_of(text: &str) -> String {
    fold::simplified(text).chars().filter(|&c| is_letter(c)).collect()
}

impl Telling {
    /// `subject` is whom the words are about without saying so, as a card's lines are about its person.
    pub fn new(subject: &str, words: &str) -> Telling {
        Telling {
            subject: letters_of(subject),
            sentences: words.split(SENTENCE_ENDS).map(letters_of).collect(),
        }
    }
}

impl Secret {
    pub fn new(content: &str) -> Secret {
        let letters = letters_of(content);
        let opening = first_chars(&letters, OPENING_LETTERS).to_owned();
        let mut gists = Vec::new();
        for sentence in content.split(SENTENCE_ENDS) {
            let mut gist: Vec<char> = letters_of(sentence).chars().filter(|&c| !FILLER.contains(c)).collect();
            gist.sort_unstable();
            gist.dedup();
            if gist.len() >= TELLING_LETTERS {
                gists.push(gist);
            }
        }
        Secret { opening: Some(opening).filter(|opening| opening.chars().count() >= TELLING_LETTERS), gists }
    }

    pub fn is_in(&self, Telling { subject, sentences }: &Telling) -> bool {
        let is_quoted = |opening: &String| (subject.clone() + &sentences.concat()).contains(opening);
        let is_retold = |gist: &Vec<char>| {
            let missing = |sentence: &str| {
                gist.iter().filter(|&&c| !sentence.contains(c) && !subject.contains(c)).count()
            };
            let allowed = (gist.len() - TELLING_LETTERS) / LETTERS_TO_A_MISS;
            sentences.iter().any(|sentence| missing(sentence) <= allowed)
        };
        self.opening.as_ref().is_some_and(is_quoted) || self.gists.iter().any(is_retold)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tells(secret: &str, subject: &str, words: &str) -> bool {
        Secret::new(secret).is_in(&Telling::new(subject, words))
    }

    #[test]
    fn a_secret_is_known_in_another_order_and_on_its_subjects_card() {
        assert!(tells("掌柜是内鬼", "", "那个内鬼，其实就是掌櫃。"));
        assert!(tells("掌柜是内鬼", "掌柜", "爱喝酒。身份：官府的内鬼"));
        assert!(tells("周伯杀了老秦", "老秦", "被周伯所杀"));
        assert!(tells("阿蒲其实是前朝皇帝失散的女儿", "阿蒲", "前朝皇帝失散多年之女"));
    }

    #[test]
    fn its_people_alone_give_nothing_away() {
        assert!(!tells("掌柜是内鬼", "", "掌柜爱喝酒。船行里有内鬼。"));
        assert!(!tells("周伯杀了老秦", "老秦", "和周伯是旧识"));
        assert!(!tells("欧阳青禾是凶手", "欧阳青禾", "左手有伤"));
        assert!(!tells("内鬼", "", "船行里有内鬼"));
    }
}
