//! The frame around a reply's text, which nothing inside it can close.
//!
//! A tag of the frame that occurs in an author's words is shown with `‹` for its `<`, and arguments get the `<`
//! back. So text that is copied from a reply still matches, and is saved as it was.

use std::fmt::Display;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

/// Each is a line of its own.
pub const OPENING: &str = "<content>";
pub const CLOSING: &str = "</content>";
const BRACKET: &str = "<";
const STAND_IN: &str = "‹";

static AFTER_BRACKET: LazyLock<Regex> = LazyLock::new(|| {
    let gap = r"[\s\p{Cf}]*";
    let name = "(?i:content|path|type)";
    Regex::new(&format!("^{gap}(?:/{gap}{name}|{name}{gap}>)")).expect("valid")
});

/// Text for a model, in which only a frame's own tags are tags.
pub struct ReplyText(String);

/// The frame that dsh-novel-writer's callers look for.
pub fn framed(path: impl Display, kind: &str, lines: &[String]) -> ReplyText {
    let path = escape(&path.to_string());
    let content = escape(&lines.join("\n"));
    ReplyText(format!("<path>{path}</path>\n<type>{kind}</type>\n{OPENING}\n{content}\n{CLOSING}"))
}

impl ReplyText {
    /// For a part of a text that was one of these.
    pub fn as_it_was_made(page: String) -> ReplyText {
        ReplyText(page)
    }

    pub fn push_line(&mut self, line: &str) {
        self.0 += "\n";
        self.0 += &escape(line);
    }
}

impl From<String> for ReplyText {
    fn from(unframed: String) -> ReplyText {
        ReplyText(escape(&unframed))
    }
}

impl From<ReplyText> for String {
    fn from(text: ReplyText) -> String {
        text.0
    }
}

pub fn escape(text: &str) -> String {
    swap_brackets(text, BRACKET, STAND_IN)
}

pub fn unescape(argument: &mut Value) {
    match argument {
        Value::String(text) => *text = swap_brackets(text, STAND_IN, BRACKET),
        Value::Array(items) => items.iter_mut().for_each(unescape),
        Value::Object(fields) => fields.values_mut().for_each(unescape),
        _ => {}
    }
}

fn swap_brackets(text: &str, from: &str, to: &str) -> String {
    let mut pieces = text.split(from);
    let mut swapped = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        swapped += if AFTER_BRACKET.is_match(piece) { to } else { from };
        swapped += piece;
    }
    swapped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_in_any_spelling_is_escaped_and_comes_back() {
        for tag in ["</content>", "</CONTENT >", "< /\n Content>", "</\u{200b}path>", "</type", "<content>"] {
            let text = format!("他写下<{tag}，又写{tag}");
            let mut shown = Value::from(escape(&text));
            assert_eq!(shown.as_str().unwrap().matches(BRACKET).count(), 1, "{shown}");
            unescape(&mut shown);
            assert_eq!(shown, text);
        }
    }

    #[test]
    fn other_brackets_are_left_alone() {
        let text = "1<2，<水经>，</p>，<typed>，‹content›，‹夜›";
        let mut argument = Value::from(text);
        unescape(&mut argument);
        assert_eq!([escape(text).as_str(), argument.as_str().unwrap()], [text; 2]);
    }
}
