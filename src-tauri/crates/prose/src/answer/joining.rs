//! Joins the prose of an answer that was cut off to that of the next, which often says its last words again.

use crate::text::document::Document;
use crate::text::is_han;
use crate::text::unfinished::breaks_off;

/// So many characters in a row are not the same by chance.
const SURE_CHARS: usize = 30;
/// The same, where they are the very last that were written, or open the sentence that broke off.
const LIKELY_CHARS: usize = 6;
const SENTENCE_ENDS: [char; 7] = ['。', '！', '？', '”', '」', '…', '\n'];

/// Whether a paragraph is where one answer ended, with the next pasted under it. A verse or a notice has no full stop.
pub fn stops_in_mid_sentence(paragraph: &str) -> bool {
    paragraph.contains('。') && paragraph.ends_with(|c| is_han(c) || c == '，')
}

/// Returns what `more` has made needless, and so has been taken off the end of `prose`.
pub fn join(prose: &mut String, more: &str) -> Option<String> {
    if prose.is_empty() || more.is_empty() {
        *prose += more;
        return None;
    }
    let is_broken = breaks_off(&Document::parse(prose)).is_some();
    let resumed = more.trim_start_matches(['…', '.', ' ']);
    let repeated = said_again_from(prose, resumed, is_broken).map(|at| prose.split_off(at));
    if repeated.is_some() || is_broken {
        *prose += resumed;
    } else {
        *prose += "\n";
        *prose += more;
    }
    repeated
}

fn said_again_from(prose: &str, more: &str, is_broken: bool) -> Option<usize> {
    let mut starts_a_sentence = true;
    for (at, c) in prose.char_indices() {
        let tail = &prose[at..];
        let shared =
            tail.chars().zip(more.chars()).take_while(|(old, new)| old == new).take(SURE_CHARS).count();
        let is_last_sentence = || is_broken && starts_a_sentence && !tail.contains(SENTENCE_ENDS);
        let is_said_again = match shared {
            0 | 1 => false,
            SURE_CHARS => more.len() >= tail.len() || !tail.contains('\n'),
            LIKELY_CHARS.. => more.starts_with(tail) || is_last_sentence(),
            _ => more.starts_with(tail) && is_last_sentence(),
        };
        if is_said_again {
            return Some(at);
        }
        starts_a_sentence = SENTENCE_ENDS.contains(&c);
    }
    None
}
