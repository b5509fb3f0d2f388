//! An agent that has written a chapter's file itself says so, and the words count as a model's.

use std::time::SystemTime;

use crate::book::chapter_text;
use crate::book::known::authorship_of;
use crate::book::transaction::Transaction;
use crate::log::authorship::Authorship;
use crate::log::change::Purpose;
use crate::log::index::{CHAPTER, Step};
use crate::log::maker::Maker;
use crate::log::reader::Log;
use crate::{Book, Result, disk};

/// A file that was saved longer ago than this is not what the agent has just written.
const JUST_NOW_MS: i64 = 600_000;

/// Gives the model what the last save in another program added to the chapter. Returns the book afterwards.
pub fn last_edit(book: &Book, id: &str) -> Result<Book> {
    let (book, mut transaction) = Transaction::begin(book)?;
    let Some(chapter) = book.toc.chapter(id) else { return Ok(book) };
    let Some(earlier) = text_before_outside_save(id, &mut book.log()) else { return Ok(book) };
    let sources = Vec::from_iter(earlier.iter().map(|(text, authorship)| (&text[..], authorship)));
    let text = transaction.text(id)?.text;
    transaction.entry_mut(id).state.authorship =
        Authorship::carried(&sources, &text, chapter.file(), Maker::Model);
    transaction.commit(Purpose::Edit, format!("把刚写进「{}」的字记为模型写的", chapter.name.stem()))
}

/// `None` unless the chapter's last step is such a save, made just now. It holds nothing for a new chapter.
fn text_before_outside_save(id: &str, log: &mut Log) -> Option<Option<(String, Authorship)>> {
    let trail = log.index.trail(CHAPTER, id);
    let last = *trail.iter().rfind(|step| step.is_state())?;
    let saved_at = last.at - last.written_ago?;
    if !last.is_sighting() || last.echo.is_some() || disk::millis(SystemTime::now()) - saved_at > JUST_NOW_MS
    {
        return None;
    }
    // An editor may empty a file before it writes it.
    let is_earlier = |step: &&Step| step.is_state() && step.line != last.line && !step.body.is_none();
    let Some(earlier) = trail.iter().rfind(is_earlier).copied() else { return Some(None) };
    let text = chapter_text::decode("", log.versions.read(earlier.hash).ok()?).ok()?.text;
    Some(Some((text, authorship_of(id, earlier.body, log)?)))
}
