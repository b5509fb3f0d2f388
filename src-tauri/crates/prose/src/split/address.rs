//! Web addresses, however a site disguises them, and a line folded so that patterns can read it.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::text::fold;
use crate::text::{Span, is_blank, is_han, narrow};

/// What an address is folded to.
pub const ADDRESS: char = '§';
const DOMAINS: &str = "com|net|org|cn|cc|tw|la|me|info|xyz|top|vip";
const LEAST_STAMPS: usize = 3;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid")
}

/// It ends at its domain unless a path follows, so that the word after it is not taken too.
static WRITTEN: LazyLock<Regex> = LazyLock::new(|| {
    let host = format!(r"(?:[a-z0-9][a-z0-9-]*\.)+(?:{DOMAINS})|www[。,][a-z0-9-]+[。,.](?:{DOMAINS})");
    regex(&format!(r"(?:https?://)?(?:{host})(?-u:\b)(?:/(?:[a-z0-9_./?=&%-]*[a-z0-9/])?)?"))
});
/// Letters of any alphabet but Han, with the digits and dots of an address.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let letter = r"0-9A-Za-z\u{C0}-\u{24F}\u{370}-\u{4FF}０-９Ａ-Ｚａ-ｚ";
    regex(&format!("[{letter}][{letter}.:/_]{{4,}}[{letter}/]"))
});

fn undisguise(c: char) -> char {
    match narrow(c) {
        'с' | 'С' => 'c',
        'о' | 'О' | 'ō' | 'ο' => 'o',
        'м' | 'М' => 'm',
        'ω' | 'ш' => 'w',
        'е' | 'ē' => 'e',
        '\u{C0}'..='\u{24F}' => 'u',
        ADDRESS => '#',
        c if is_blank(c) => ' ',
        c => c.to_ascii_lowercase(),
    }
}

fn squeezed(text: &str) -> String {
    text.chars().filter(|&c| !is_blank(c)).map(undisguise).collect()
}

pub fn has_address(line: &str) -> bool {
    WRITTEN.is_match(&squeezed(line))
}

/// An address and nothing else, even one broken up by spaces and odd dots.
pub fn is_address(line: &str) -> bool {
    static ALONE: LazyLock<Regex> = LazyLock::new(|| {
        regex(&format!(
            r"^(?:(?:https?://)?www[.。,·][a-z0-9-]+[.。,·=]|(?:[a-z0-9-]+\.)+)(?:{DOMAINS})(?:\.cn)?/?$"
        ))
    });
    // Spaces beside an address that is whole part it from other words.
    let has_whole_address = line.split(is_blank).any(|word| WRITTEN.is_match(&squeezed(word)));
    match has_whole_address {
        true => Folded::of(line).text.chars().eq([ADDRESS]) || is_broken_prefix(line),
        false => ALONE.is_match(&squeezed(line)),
    }
}

/// `w w w. exa mple.com`
fn is_broken_prefix(line: &str) -> bool {
    let squeezed = squeezed(line);
    squeezed.starts_with("www.") && WRITTEN.find(&squeezed).is_some_and(|found| found.as_str() == squeezed)
}

/// Written as a link, and not as the name of a firm.
pub fn is_link(address: &str) -> bool {
    let address = squeezed(address);
    address.starts_with("www") || address.starts_with("http")
}

/// `OKwww.example.com`
fn without_word_before(address: regex::Match) -> Span {
    let glued = address.as_str().find("www.").filter(|_| !is_link(address.as_str()));
    address.start() + glued.unwrap_or(0)..address.end()
}

/// A line in simplified characters and narrow lower case, with each address as one character.
pub struct Folded {
    pub text: String,
    /// For each byte of `text` and for its end, the offset in the line.
    origins: Vec<usize>,
}

impl Folded {
    pub fn of(line: &str) -> Folded {
        let simplified = fold::simplified(line);
        let mut plain = Folded { text: String::new(), origins: Vec::new() };
        for ((at, _), c) in line.char_indices().zip(simplified.chars()) {
            plain.push(undisguise(c), at);
        }
        let mut folded = Folded { text: String::new(), origins: Vec::new() };
        let mut addresses = WRITTEN.find_iter(&plain.text).map(without_word_before).peekable();
        for (at, c) in plain.text.char_indices() {
            addresses.next_if(|address| address.end <= at);
            match addresses.peek() {
                Some(address) if address.start == at => folded.push(ADDRESS, plain.origins[at]),
                Some(address) if address.start < at => {}
                _ => folded.push(c, plain.origins[at]),
            }
        }
        folded.origins.push(line.len());
        folded
    }

    fn push(&mut self, c: char, origin: usize) {
        self.text.push(c);
        self.origins.resize(self.text.len(), origin);
    }

    pub fn in_line(&self, span: Span) -> Span {
        self.origins[span.start]..self.origins[span.end]
    }
}

/// The addresses that a site has stamped into a novel's paragraphs.
pub struct Stamps<'a>(HashSet<&'a str>);

#[derive(Default)]
struct Uses {
    between_sentences: usize,
    as_subject: usize,
    within_sentence: usize,
}

impl<'a> Stamps<'a> {
    pub fn of(source: &'a str) -> Stamps<'a> {
        let mut tokens: HashMap<&str, Uses> = HashMap::new();
        for token in TOKEN.find_iter(source).filter(|token| token.len() < 80 && token.as_str().contains('.'))
        {
            let uses = tokens.entry(token.as_str()).or_default();
            let before = &source[..token.start()];
            if is_between_sentences(before) {
                uses.between_sentences += 1;
            } else if before.trim_end_matches(' ').ends_with(|c| is_han(c) || "：:“「‘『\"".contains(c))
            {
                uses.within_sentence += 1;
            }
            if source[token.end()..].trim_start_matches(' ').starts_with(|c| "是的上里这，。".contains(c))
            {
                uses.as_subject += 1;
            }
        }
        tokens.retain(|token, uses| {
            let only_interrupts = uses.between_sentences >= LEAST_STAMPS
                && uses.within_sentence == 0
                && 2 * uses.as_subject < uses.between_sentences;
            is_address(token)
                && (is_disguised(token) && is_one_name(token) || is_link(token) && only_interrupts)
        });
        Stamps(tokens.into_keys().collect())
    }

    pub fn in_line(&self, line: &str) -> Vec<Span> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let is_stamp = |token: &regex::Match| {
            self.0.contains(token.as_str())
                && (is_disguised(token.as_str()) || is_between_sentences(&line[..token.start()]))
        };
        TOKEN.find_iter(line).filter(is_stamp).map(|token| token.range()).collect()
    }
}

fn is_between_sentences(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t', '　']);
    before.is_empty() || before.ends_with(['\n', '\r', '。', '！', '？', '”', '」'])
}

/// A capital, a figure or a second name may be a word of the story that the stamp is glued to.
fn is_one_name(address: &str) -> bool {
    let address = address.trim_start_matches("http://").trim_start_matches("www.");
    address.starts_with(char::is_lowercase) && address.matches('.').count() == 1
}

/// No one in a story spells `.com` with look-alike letters.
fn is_disguised(address: &str) -> bool {
    address.rsplit('.').next().is_some_and(|domain| domain.chars().any(|c| !narrow(c).is_ascii()))
}
