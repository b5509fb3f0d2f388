//! How a book sets its paragraphs and its speech, which a chat page does not keep.

use crate::text::{self, is_blank, trim};

const QUOTES: [(char, char); 2] = [('「', '」'), ('“', '”')];

pub struct Layout {
    indent: String,
    has_blank_lines: bool,
    /// Absent where it has none, or straight ones.
    quotes: Option<(char, char)>,
}

impl Layout {
    /// As most of that chapter's paragraphs are. An empty one gives blank lines and no indent.
    pub fn of(chapter: &str) -> Layout {
        let lines: Vec<&str> = text::lines(chapter).filter(|line| !line.starts_with('#')).collect();
        let paragraphs: Vec<&str> = lines.iter().copied().filter(|line| !trim(line).is_empty()).collect();
        let indented: Vec<&str> =
            paragraphs.iter().copied().filter(|line| line.starts_with(is_blank)).collect();
        let usual = indented.last().filter(|_| 2 * indented.len() > paragraphs.len());
        let adjacent = lines.windows(2).filter(|pair| pair.iter().all(|line| !trim(line).is_empty())).count();
        let uses = |(open, _): &(char, char)| chapter.matches(*open).count();
        let quotes = QUOTES
            .into_iter()
            .max_by_key(uses)
            .filter(|marks| 2 * uses(marks) > chapter.matches('"').count());
        Layout {
            quotes,
            indent: usual.map(|line| line.chars().take_while(|&c| is_blank(c)).collect()).unwrap_or_default(),
            has_blank_lines: 2 * adjacent <= paragraphs.len(),
        }
    }

    /// `prose` has a paragraph to a line.
    pub fn chapter(&self, prose: &str) -> String {
        format!("{}{}", self.indent, self.passage(&self.with_quotes(prose)))
    }

    /// Straight marks become the book's where they pair up in their line, and curly ones where it has corners.
    pub fn with_quotes(&self, prose: &str) -> String {
        let Some((open, close)) = self.quotes else { return prose.to_owned() };
        let mut set = String::new();
        for line in prose.split_inclusive('\n') {
            let pairs_up = line.matches('"').count().is_multiple_of(2);
            let mut is_open = false;
            for c in line.chars() {
                is_open ^= c == '"';
                set.push(match c {
                    '"' if pairs_up && is_open => open,
                    '"' if pairs_up => close,
                    '“' => open,
                    '”' => close,
                    other => other,
                });
            }
        }
        set
    }

    /// Only the paragraphs, of words that start within a line.
    pub fn passage(&self, prose: &str) -> String {
        let blank = if self.has_blank_lines { "\n" } else { "" };
        prose.replace('\n', &format!("\n{blank}{}", self.indent))
    }
}
