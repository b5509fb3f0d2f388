//! The segmenter. It takes a quarter of a second to load, so only proofreading and scans of a whole book ask for it.

use std::sync::LazyLock;

use jieba_rs::Jieba;

static JIEBA: LazyLock<Jieba> = LazyLock::new(Jieba::new);

pub struct Word<'t> {
    pub text: &'t str,
    tag: &'t str,
}

impl Word<'_> {
    pub fn is_noun(&self) -> bool {
        self.tag.starts_with('n') || self.tag == "eng"
    }

    /// The dictionary takes it for a person's name. It is often wrong.
    pub fn is_personal(&self) -> bool {
        self.tag.starts_with("nr")
    }

    /// An adverb, a conjunction, a pronoun, a direction or a verb.
    pub fn is_grammar(&self) -> bool {
        self.tag.starts_with(['d', 'c', 'r', 'f', 's', 'v', 'p', 'u', 'i', 'l', 'z', 'a'])
    }

    pub fn is_common_noun(&self) -> bool {
        self.tag == "n"
    }

    pub fn is_verb(&self) -> bool {
        self.tag == "v"
    }

    pub fn is_idiom(&self) -> bool {
        matches!(self.tag, "i" | "l")
    }

    pub fn is_adverb(&self) -> bool {
        matches!(self.tag, "d" | "ad" | "z")
    }

    /// A pronoun, a conjunction, a preposition, an adverb or a word of time.
    pub fn is_function_word(&self) -> bool {
        matches!(self.tag, "r" | "c" | "p" | "d" | "t")
    }

    pub fn is_place(&self) -> bool {
        self.tag == "ns"
    }
}

pub fn words(text: &str) -> Vec<Word<'_>> {
    JIEBA.tag(text, false).into_iter().map(|tagged| Word { text: tagged.word, tag: tagged.tag }).collect()
}

/// `None` for what is not in the dictionary.
pub fn entry(text: &str) -> Option<Word<'_>> {
    let mut words = words(text);
    words.pop().filter(|_| words.is_empty() && JIEBA.has_word(text))
}

/// Uses in the dictionary's sixty million words.
pub fn frequency(word: &str) -> usize {
    if JIEBA.has_word(word) { JIEBA.suggest_freq(word) } else { 0 }
}

/// Of the text's words coming in a row by chance.
pub fn log_likelihood(text: &str) -> f64 {
    const ALL_USES: f64 = 60e6;
    words(text).iter().map(|word| (frequency(word.text).max(1) as f64 / ALL_USES).ln()).sum()
}
