//! What has become of a chapter's text since a record was made of it.

use crate::Book;
use crate::book::chapter_text;
use crate::book::references::Target;
use crate::book::toc::Chapter;
use crate::disk::hash::Hash;
use crate::log::change::Purpose;
use crate::log::index::{CHAPTER, Step};
use crate::log::reader::Log;

/// The versions of a chapter before and after it was revised. `None` is today's file.
type Revision = (Hash, Option<Hash>);

/// A part that was split off a chapter.
pub struct Offcut<'b> {
    /// Its first version.
    version: Hash,
    /// Where its text should be today: the chapter that it left, if it is gone.
    pub home: &'b Chapter,
}

impl Offcut<'_> {
    /// The part as it was, and its home as it is today.
    pub fn texts(&self, book: &Book) -> Option<[String; 2]> {
        let bytes = book.log().versions.read(self.version).ok()?;
        let part = chapter_text::decode(self.home.file(), bytes).ok()?.text;
        let today = chapter_text::read(book, self.home.file()).ok()?.text;
        Some([part, today])
    }
}

/// Those that have left the chapter since it had that body, and have since changed or gone.
pub fn offcuts<'b>(book: &'b Book, chapter: &'b Chapter, body: Hash) -> Vec<Offcut<'b>> {
    let log = book.log();
    let mut offcuts = Vec::new();
    for pair in steps_since(&log, chapter, body).unwrap_or_default().windows(2) {
        let line = pair[1].line;
        if log.index.lines[line as usize].purpose != Purpose::Arrangement || pair[0].body == pair[1].body {
            continue;
        }
        for entry in book.toc.entries() {
            let Some(first) = log.index.trail(CHAPTER, &entry.id).first().filter(|first| first.line == line)
            else {
                continue;
            };
            let home = if let Target::Chapter(heir) = book.toc.heir_of(&entry.id) { heir } else { chapter };
            offcuts.extend(
                (home.entry.state.body != first.body).then_some(Offcut { version: first.hash, home }),
            );
        }
    }
    offcuts
}

/// The body that the log first knows the chapter with.
pub fn first_body(book: &Book, chapter: &Chapter) -> Option<Hash> {
    let log = book.log();
    log.index.trail(CHAPTER, chapter.id()).iter().find(|step| step.is_state()).map(|step| step.body)
}

fn steps_since<'l>(log: &'l Log, chapter: &Chapter, body: Hash) -> Option<Vec<&'l Step>> {
    let mut steps: Vec<&Step> =
        log.index.trail(CHAPTER, chapter.id()).iter().filter(|step| step.is_state()).collect();
    Some(steps.split_off(steps.iter().rposition(|step| step.body == body)?))
}

/// The chapter before and after each revision since it had that body. `None` if a text is not to be had.
pub fn revised_texts(book: &Book, chapter: &Chapter, body: Hash) -> Option<Vec<[String; 2]>> {
    let mut log = book.log();
    let mut texts = Vec::new();
    for (old, new) in revisions(&log, chapter, body)? {
        let mut version = |hash| chapter_text::decode(chapter.file(), log.versions.read(hash).ok()?).ok();
        let old = version(old)?;
        let new = match new {
            Some(hash) => version(hash)?,
            None => chapter_text::read(book, chapter.file()).ok()?,
        };
        texts.push([old.text, new.text]);
    }
    Some(texts)
}

/// A split, a merge or a book-wide replacement is none: it changes the records along with the text.
fn revisions(log: &Log, chapter: &Chapter, body: Hash) -> Option<Vec<Revision>> {
    let steps = steps_since(log, chapter, body)?;
    let mut revisions = Vec::new();
    let mut from = steps[0];
    for pair in steps.windows(2) {
        let purpose = log.index.lines[pair[1].line as usize].purpose;
        if matches!(purpose, Purpose::Arrangement | Purpose::Replacement) && pair[0].body != pair[1].body {
            revisions.extend((from.body != pair[0].body).then_some((from.hash, Some(pair[0].hash))));
            from = pair[1];
        }
    }
    revisions.extend((from.body != chapter.entry.state.body).then_some((from.hash, None)));
    Some(revisions)
}
