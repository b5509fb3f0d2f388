//! Writes plain text into a Markdown chapter, so that readers get all of it.

use super::{Markup, Syntax, marks};

/// A line with nothing that reads as markup is unchanged. A note stays a note, as it does in a .txt chapter.
pub fn escaped(text: &str) -> String {
    let mut written = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if marks::may_be_in(line) && Markup::of(line, Syntax::Markdown.into()).has_marks() {
            push_escaped(&mut written, line);
        } else {
            written += line;
        }
    }
    written
}

/// Every sign is escaped, because escaping one mark can uncover another.
fn push_escaped(written: &mut String, line: &str) {
    for (at, c) in line.char_indices() {
        match c {
            '*' | '_' | '[' if marks::may_precede_escape(written) => written.extend(['\\', c]),
            '*' | '_' | '[' | '\\' | '`' | '{' => *written += &format!("&#{};", u32::from(c)),
            '<' if !line[at..].starts_with("<!--") => *written += "&lt;",
            '&' => *written += "&amp;",
            _ => written.push(c),
        }
    }
}
