//! Whatever a model does, by whichever tool, it leaves a locked chapter as it is unless the author agrees.

use super::contents::Entry;
use super::toc::{Chapter, Toc};
use super::view::Book;
use crate::log::maker::Actor;
use crate::{Result, fail};

const CHAPTERS_NAMED: usize = 5;

/// `after` is the table of contents that the change called `summary` would leave.
pub(super) fn require_permitted(book: &Book, after: &Toc, summary: &str) -> Result<()> {
    if book.library.actor != Actor::Model {
        return Ok(());
    }
    let mut changed = Vec::new();
    let mut unmarked = None;
    for entry in after.entries() {
        let Some(chapter) = book.toc.chapter(&entry.id) else { continue };
        if chapter.entry.marks.locked && is_changed(chapter, entry) {
            changed.push(chapter);
        }
        if loses_a_mark(chapter, entry) {
            unmarked.get_or_insert(chapter.file());
        }
    }
    if let Some(first) = changed.first().filter(|_| !book.library.consent.can_be_asked) {
        fail!(
            Forbidden,
            "这会改动或重新编号作者锁定的 {}，模型不能这样做，没有做任何改动。需要的话，请作者在墨线里操作或解锁。",
            first.file()
        );
    }
    if let Some(file) = unmarked {
        fail!(
            Forbidden,
            "这会解开 {file} 的锁定或取消它的发布标记，模型不能这样做，没有做任何改动。请作者在墨线里操作。"
        );
    }
    if changed.is_empty() {
        return Ok(());
    }
    book.library.consent.require(question(book, &changed, summary))
}

fn is_changed(chapter: &Chapter, after: &Entry) -> bool {
    let state = &chapter.entry.state;
    state.hash != after.state.hash || state.file != after.state.file || after.state.is_gone()
}

fn loses_a_mark(chapter: &Chapter, after: &Entry) -> bool {
    let marks = &chapter.entry.marks;
    marks.locked && !after.marks.locked || marks.published && !after.marks.published
}

fn question(book: &Book, changed: &[&Chapter], summary: &str) -> String {
    let names: Vec<&str> = changed.iter().take(CHAPTERS_NAMED).map(|chapter| chapter.name.stem()).collect();
    let mut names = format!("「{}」", names.join("」「"));
    if changed.len() > CHAPTERS_NAMED {
        names += &format!("等 {} 章", changed.len());
    }
    format!(
        "模型要在《{}》里{summary}，这会改动你锁定的{names}。同意这一次吗？改完仍然锁定，也可以在墨线的「改动」里撤回。",
        book.name
    )
}
