//! The author's own list of words that their platform refuses. Inkline comes with none.

use super::{Fault, Kind};
use crate::document::Document;
use crate::story::finder::Finder;
use crate::text::{self, is_blank};

const KIND: Kind = Kind { key: "sensitive", title: "敏感词", severity: 4 };
const SEPARATORS: [char; 7] = [',', '，', '、', ';', '；', '|', '\t'];
const ARROWS: [&str; 5] = ["=>", "->", "→", "=", "＝"];

pub struct Sensitive {
    finder: Finder,
    /// What the list says to write for each word, if anything.
    substitutes: Vec<Option<String>>,
}

impl Sensitive {
    /// Words parted by lines, commas or spaces. A line `词=改法` gives one its substitute; `#` opens a comment.
    pub fn parse(list: &str) -> Sensitive {
        let (mut words, mut substitutes) = (Vec::new(), Vec::new());
        for line in text::lines(list).map(text::trim).filter(|line| !line.starts_with('#')) {
            let (listed, substitute) =
                ARROWS.iter().find_map(|arrow| line.split_once(arrow)).unwrap_or((line, ""));
            let is_phrase = listed.is_ascii();
            for word in listed.split(|c| SEPARATORS.contains(&c) || is_blank(c) && !is_phrase) {
                let word = text::trim(word).trim_matches(['"', '“', '”']);
                if word.contains(text::is_letter) {
                    words.push([word.to_ascii_lowercase()]);
                    substitutes
                        .push(Some(text::trim(substitute).to_owned()).filter(|other| !other.is_empty()));
                }
            }
        }
        Sensitive { finder: Finder::new(words.iter().map(|word| &word[..])), substitutes }
    }

    pub fn count(&self) -> usize {
        self.substitutes.len()
    }

    pub(super) fn find(&self, document: &Document) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (word, span) in self.finder.whole_uses(&document.text.to_ascii_lowercase()) {
            let masked = || "＊".repeat(document.slice(&span).chars().count());
            faults.push(Fault {
                kind: &KIND,
                fix: self.substitutes[word].clone().unwrap_or_else(masked),
                span,
            });
        }
        faults
    }
}
