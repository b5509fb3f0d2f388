//! What a reader sees of one page of an EPUB, a paragraph to a line.

use std::collections::HashMap;

use html5gum::{StartTag, Token, Tokenizer};
use inkline_prose::text::{self, is_han};

const UNSEEN: [&str; 6] = ["head", "style", "script", "rt", "rp", "svg"];
const BLOCKS: [&str; 14] = [
    "p",
    "div",
    "br",
    "hr",
    "li",
    "tr",
    "dd",
    "dt",
    "pre",
    "blockquote",
    "section",
    "aside",
    "figcaption",
    "body",
];
const HEADINGS: [&str; 6] = ["h1", "h2", "h3", "h4", "h5", "h6"];
/// The class of a section's heading or a scene break in Inkline's own export.
const CENTRED: &[u8] = b"centred";

#[derive(Default)]
pub struct Page {
    pub lines: Vec<Line>,
    /// The line at which each `id` stands.
    pub anchors: HashMap<String, usize>,
    pub pictures: usize,
}

/// One without text is an empty paragraph, which parts two scenes.
#[derive(Default)]
pub struct Line {
    pub text: String,
    pub is_heading: bool,
}

#[derive(Default)]
struct Reader {
    page: Page,
    line: Line,
    /// The element whose end makes text seen again.
    unseen: Option<String>,
    is_preformatted: bool,
}

impl Page {
    pub fn of(html: &str) -> Page {
        let mut reader = Reader::default();
        for token in Tokenizer::new(html).flatten() {
            match token {
                Token::StartTag(tag) => reader.open(&tag),
                Token::EndTag(tag) => reader.close(&String::from_utf8_lossy(&tag.name)),
                Token::String(words) if reader.unseen.is_none() => {
                    reader.write(&String::from_utf8_lossy(&words))
                }
                _ => {}
            }
        }
        reader.end_line();
        reader.page
    }
}

impl Reader {
    fn open(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name);
        let attribute = |key: &str| tag.attributes.get(key.as_bytes()).map(|value| &value[..]);
        let is_heading = HEADINGS.contains(&&*name);
        match &*name {
            "img" | "image" => self.page.pictures += 1,
            "body" => self.unseen = None,
            "br" if self.line.is_heading => self.line.text.push(' '),
            "td" => self.line.text.push(' '),
            name if UNSEEN.contains(&name) && !tag.self_closing => {
                self.unseen = self.unseen.take().or(Some(name.into()))
            }
            name if is_heading || BLOCKS.contains(&name) => {
                self.end_line();
                self.line.is_heading = is_heading || attribute("class") == Some(CENTRED);
                self.is_preformatted |= name == "pre";
                if name == "hr" {
                    self.page.lines.push(Line { text: "---".into(), is_heading: false });
                }
            }
            _ => {}
        }
        if let Some(id) = attribute("id").or(attribute("name")) {
            self.page.anchors.entry(String::from_utf8_lossy(id).into()).or_insert(self.page.lines.len());
        }
    }

    fn close(&mut self, name: &str) {
        if self.unseen.as_deref() == Some(name) || name == "ruby" {
            self.unseen = None;
        } else if BLOCKS.contains(&name) || HEADINGS.contains(&name) {
            if name == "p" && !self.line.text.is_empty() && text::trim(&self.line.text).is_empty() {
                self.page.lines.push(Line::default());
            }
            self.end_line();
            self.is_preformatted &= name != "pre";
        }
    }

    fn write(&mut self, words: &str) {
        for (nth, part) in text::lines(words).enumerate() {
            if nth > 0 && self.is_preformatted {
                self.end_line();
            }
            let part = if nth > 0 { part.trim_ascii_start() } else { part };
            // A line break in the source is a space, which Chinese has none of.
            let is_western = |c: char| !is_han(c) && c.is_ascii();
            if nth > 0 && self.line.text.ends_with(is_western) && part.starts_with(is_western) {
                self.line.text.push(' ');
            }
            self.line.text += part;
        }
    }

    fn end_line(&mut self) {
        let Line { text: words, is_heading } = std::mem::take(&mut self.line);
        let words = text::trim(&words);
        if !words.is_empty() {
            let is_heading = is_heading && words.contains(text::is_letter);
            self.page.lines.push(Line { text: words.to_owned(), is_heading });
        }
    }
}
