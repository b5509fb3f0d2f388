//! A word list that is asked about a few places. Those asked of every chapter are in `lexicon`.

use std::cmp::Reverse;
use std::sync::OnceLock;

use foldhash::HashMap;

use crate::text::lexicon::words_in;

pub(crate) struct WordList {
    source: &'static str,
    index: OnceLock<Index>,
}

/// Each list of words has the longest first.
#[derive(Default)]
struct Index {
    words: Vec<&'static str>,
    by_first_char: HashMap<char, Vec<&'static str>>,
    by_last_char: HashMap<char, Vec<&'static str>>,
}

/// `word_lists! { NAME => "file", }` makes a static for each file in `words/`.
macro_rules! word_lists {
    ($($visibility:vis $name:ident => $file:literal,)*) => {$(
        $visibility static $name: $crate::text::word_list::WordList = $crate::text::word_list::WordList::new(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/words/", $file, ".txt")),
        );
    )*};
}
pub(crate) use word_lists;

impl WordList {
    pub const fn new(source: &'static str) -> WordList {
        WordList { source, index: OnceLock::new() }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index = Index { words: words_in(self.source).collect(), ..Index::default() };
            index.words.sort_by_key(|word| Reverse(word.len()));
            for &word in &index.words {
                index.by_first_char.entry(word.chars().next().unwrap_or_default()).or_default().push(word);
                index
                    .by_last_char
                    .entry(word.chars().next_back().unwrap_or_default())
                    .or_default()
                    .push(word);
            }
            index
        })
    }

    pub fn words(&self) -> &[&'static str] {
        &self.index().words
    }

    /// The words of each line.
    pub fn lines(&self) -> impl Iterator<Item = Vec<&'static str>> {
        self.source.lines().map(|line| words_in(line).collect::<Vec<_>>()).filter(|words| !words.is_empty())
    }

    pub fn has(&self, word: &str) -> bool {
        self.start_of(word) == Some(word)
    }

    pub fn has_char(&self, c: char) -> bool {
        self.has(c.encode_utf8(&mut [0; 4]))
    }

    pub fn is_in(&self, text: &str) -> bool {
        text.char_indices().any(|(at, _)| self.start_of(&text[at..]).is_some())
    }

    /// The longest word that `text` starts with.
    pub fn start_of(&self, text: &str) -> Option<&'static str> {
        let words = self.index().by_first_char.get(&text.chars().next()?)?;
        words.iter().copied().find(|word| text.starts_with(word))
    }

    pub fn end_of(&self, text: &str) -> Option<&'static str> {
        let words = self.index().by_last_char.get(&text.chars().next_back()?)?;
        words.iter().copied().find(|word| text.ends_with(word))
    }

    /// `text` with a space for each word.
    pub fn cut_from(&self, text: &str) -> String {
        let mut rest = text.to_owned();
        for word in self.words().iter().filter(|word| text.contains(**word)) {
            rest = rest.replace(word, " ");
        }
        rest
    }
}
