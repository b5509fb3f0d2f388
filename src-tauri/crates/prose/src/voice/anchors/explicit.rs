//! Sex scenes, which are never offered: a model would take their register for the book's, or refuse to write.

use crate::text::document::Document;
use crate::text::word_list::word_lists;

word_lists! {
    EXPLICIT => "explicit",
}

/// The scene is taken to reach so far to either side of a paragraph that has one of its words.
const REACH_BYTES: usize = 900;

pub(super) fn lines(document: &Document) -> Vec<usize> {
    let telling =
        document.paragraphs.iter().filter(|paragraph| EXPLICIT.is_in(document.slice(&paragraph.span)));
    let mut lines = Vec::new();
    let mut next = 0;
    for paragraph in telling {
        let first =
            document.paragraphs.partition_point(|other| other.span.end + REACH_BYTES < paragraph.span.start);
        let end =
            document.paragraphs.partition_point(|other| other.span.start < paragraph.span.end + REACH_BYTES);
        lines.extend(document.paragraphs[first.max(next)..end].iter().map(|other| other.line));
        next = end;
    }
    lines
}
