//! A reply that its client would cut is sent a page at a time. The call is made once, and the pages are kept.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use inkline_library::prose::text::first_chars;

use super::behaviour::Limit;
use super::frame::{CLOSING, OPENING};

const REPLIES_KEPT: usize = 16;
/// For the frame's tags and the line that leads to the next page.
const MARGIN: usize = 300;

/// One client's latest long replies, each page under the cursor that asks for it.
#[derive(Clone, Default)]
pub struct LongReplies(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    count: usize,
    replies: VecDeque<Vec<(String, String)>>,
}

impl LongReplies {
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn first_page(&self, reply: &str, limit: Limit) -> String {
        let mut kept = self.kept();
        kept.count += 1;
        // An attached client may move to another process, which must not take this cursor for one of its own.
        let name = format!("{}-{}", std::process::id(), kept.count);
        let texts = split(reply, limit);
        let total = texts.len();
        let mut pages = Vec::new();
        for (number, text) in (1..).zip(texts) {
            let lead = match number < total {
                true => format!(
                    "这次调用已经完成，不要重发。结果没有完：先用 novel_more（cursor=\"{name}-{}\"）读完再往下做。",
                    number + 1
                ),
                false => "结果到此为止。".to_owned(),
            };
            pages.push((format!("{name}-{number}"), format!("{text}\n（第 {number}/{total} 页）{lead}")));
        }
        let first = pages[0].1.clone();
        kept.replies.push_front(pages);
        kept.replies.truncate(REPLIES_KEPT);
        first
    }

    pub fn page(&self, cursor: &str) -> Option<String> {
        let kept = self.kept();
        kept.replies.iter().flatten().find(|(own, _)| own == cursor).map(|(_, page)| page.clone())
    }
}

/// A page ends between lines where it can, and has a whole frame around what was inside one.
fn split(reply: &str, limit: Limit) -> Vec<String> {
    let room = limit.room() - MARGIN;
    let mut pages = Vec::new();
    let mut page: Vec<&str> = Vec::new();
    let mut used = 0;
    let mut is_in_frame = false;
    for line in reply.split('\n').flat_map(|line| pieces(line, limit.chars_within(room))) {
        // A client that counts the reply as JSON counts two for a line's end, and for a quote mark.
        let size = limit.size_of(line) + 2 + line.matches(['"', '\\']).count();
        if used + size > room && line != CLOSING {
            page.extend(is_in_frame.then_some(CLOSING));
            pages.push(page.join("\n"));
            page = Vec::from_iter(is_in_frame.then_some(OPENING));
            used = 0;
        }
        is_in_frame = line == OPENING || is_in_frame && line != CLOSING;
        page.push(line);
        used += size;
    }
    pages.push(page.join("\n"));
    pages
}

fn pieces(line: &str, most_chars: usize) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut rest = line;
    loop {
        let longest = first_chars(rest, most_chars);
        if longest.len() == rest.len() {
            pieces.push(rest);
            return pieces;
        }
        let sentence_end = longest.rfind('。').filter(|&at| 2 * at > longest.len());
        let (piece, after) = rest.split_at(sentence_end.map_or(longest.len(), |at| at + '。'.len_utf8()));
        pieces.push(piece);
        rest = after;
    }
}
