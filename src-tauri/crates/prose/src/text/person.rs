//! Whether a story is told by an "I", to a "you", or about others.

use crate::text::document::Document;
use crate::text::stats::per_thousand;
use crate::text::{Span, last_chars};

/// Narration with this many of a pronoun in 1,000 characters is told in its person.
pub const TELLING_RATE: f64 = 6.0;

/// Words that hold a pronoun and refer to nobody, or to people at large.
const IMPERSONAL: [&str; 12] = [
    "自我",
    "忘我",
    "敌我",
    "你我",
    "我国",
    "我军",
    "我方",
    "我行我素",
    "你来我往",
    "你死我活",
    "你追我赶",
    "迷你",
];
/// After one of these, the rest of a paragraph may be speech or thought that has no quote marks.
const REPORTING: [&str; 12] =
    ["说，", "想，", "问，", "道，", "喊，", "：", "心想", "暗想", "心说", "暗道", "寻思", "【"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Person {
    First,
    Second,
    Third,
}

/// A chapter's narration: its length, and its uses of each telling pronoun.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Narration {
    pub chars: usize,
    first: usize,
    second: usize,
}

impl Person {
    pub fn label(self) -> &'static str {
        match self {
            Person::First => "第一人称",
            Person::Second => "第二人称",
            Person::Third => "第三人称",
        }
    }

    /// Where the narration uses this person's pronoun.
    pub fn find(self, document: &Document) -> Vec<Span> {
        let pronouns: &[char] = match self {
            Person::First => &['我'],
            Person::Second => &['你'],
            Person::Third => &['他', '她'],
        };
        let mut spans: Vec<Span> = pronouns.iter().flat_map(|&pronoun| document.runs_of(pronoun)).collect();
        spans.retain(|span| is_narrators(document, span));
        spans.sort_by_key(|span| span.start);
        spans
    }
}

fn is_narrators(document: &Document, pronoun: &Span) -> bool {
    /// How far back a word that reports speech is looked for.
    const REACH: usize = 40;
    // A closing quote with no opening one ends a speech that began in an earlier paragraph.
    if document.is_spoken(pronoun.start) || document.paragraph_at(pronoun.start).stray_close_quote {
        return false;
    }
    let before = last_chars(&document.text[..pronoun.start], REACH);
    let since_speech = before.rsplit(['\n', '”']).next().unwrap_or_default();
    if REPORTING.iter().any(|cue| since_speech.contains(cue)) {
        return false;
    }
    let word_starts = [pronoun.start, pronoun.start - last_chars(before, 1).len()];
    !IMPERSONAL.iter().any(|word| word_starts.iter().any(|&start| document.text[start..].starts_with(word)))
}

/// About how much is said without quote marks: a line that a dash opens, the rest of a paragraph after 说：,
/// and the rest of a sentence after 说，.
pub fn unquoted_speech_chars(document: &Document) -> usize {
    const SAYING: [char; 6] = ['说', '问', '道', '喊', '答', '叫'];
    const NO_SPEECH: [&str; 8] = ["知道", "来说", "据说", "听说", "虽说", "再说", "是说", "般说"];
    let mut chars = 0;
    for paragraph in document.paragraphs.iter().filter(|paragraph| !paragraph.has_dialogue) {
        let text = document.slice(&paragraph.span);
        if text.starts_with('—') {
            chars += paragraph.chars;
            continue;
        }
        let mut counted_to = 0;
        for (at, mark) in text.match_indices(['：', '，']) {
            let lead = &text[..at];
            if at < counted_to || !lead.ends_with(SAYING) || NO_SPEECH.iter().any(|word| lead.ends_with(word))
            {
                continue;
            }
            let rest = &text[at..];
            let speech =
                if mark == "：" { rest } else { rest.split(['。', '！', '？']).next().unwrap_or(rest) };
            chars += speech.chars().count();
            counted_to = at + speech.len();
        }
    }
    chars
}

impl Narration {
    pub fn of(document: &Document) -> Narration {
        Narration {
            chars: document.chars.saturating_sub(document.spoken_chars()),
            first: Person::First.find(document).len(),
            second: Person::Second.find(document).len(),
        }
    }

    /// Uses of the person's pronoun in 1,000 characters. The third person is the absence of the others.
    pub fn rate(&self, person: Person) -> f64 {
        match person {
            Person::First => per_thousand(self.first, self.chars),
            Person::Second => per_thousand(self.second, self.chars),
            Person::Third => 0.0,
        }
    }

    pub fn person(&self) -> Person {
        let telling =
            [Person::First, Person::Second].into_iter().find(|&person| self.rate(person) >= TELLING_RATE);
        telling.unwrap_or(Person::Third)
    }
}
