//! Taking a whole book back to how it was at some moment.

use super::{list, undo};
use crate::book::contents::MARKS;
use crate::book::own_file::OwnFile;
use crate::book::stored::{RowSource, last_state};
use crate::book::transaction::{NAME, Transaction};
use crate::log::change::{Change, ChapterEdit, Edit, FileEdit, LineupChange, Purpose, RowEdit};
use crate::log::index::{CHAPTER, FILE, Step};
use crate::log::reader::Log;
use crate::ops::arrange::Arranged;
use crate::{Actor, Book, BookHandle, Result, fail};

/// Takes the whole book back to how it was just after that change, as one change that can itself be undone.
pub fn return_to(book: &BookHandle, id: &str) -> Result<Arranged> {
    let (book, transaction) = Transaction::begin(book)?;
    if book.library.actor == Actor::Model {
        fail!(Forbidden, "只有作者能让整本书回到某个时刻。");
    }
    let mut log = book.log();
    let line = list::line_of(&book, &log, id)?;
    let moment = log.change(line)?;
    if moment.purpose == Purpose::Beginning && has_migrated_changes_after(&mut log, moment.at) {
        fail!(
            Invalid,
            "「{}」发生在墨线开始记录改动之前，整本书回不到那时。旧的文字可以从各章的历史里恢复。",
            moment.summary
        );
    }
    let items = edits_since(&book, &mut log, moment.at)?;
    drop(log);
    let lineup = Some(LineupChange { outcome: book.toc.lineup(), moved: None });
    let since = Change { at: moment.at, summary: moment.summary.clone(), lineup, items, ..Change::default() };
    undo::apply(&book, transaction, &since, None, format!("回到「{}」的时刻", moment.summary), false)
}

/// From what each item was then to what it is now.
fn edits_since(book: &Book, log: &mut Log, at: i64) -> Result<Vec<Edit>> {
    let mut changed: Vec<(String, String, Option<Step>)> = Vec::new();
    for kind in log.index.kinds().filter(|kind| *kind != NAME) {
        for (key, trail) in
            log.index.trails(kind).filter(|(_, trail)| trail.last().is_some_and(|step| step.at > at))
        {
            let mut states = trail.iter().filter(|step| step.is_own_state());
            // What was there before Inkline first saw it was there then too.
            let first = states
                .clone()
                .next()
                .filter(|step| log.index.lines[step.line as usize].purpose == Purpose::Beginning);
            changed.push((
                kind.to_owned(),
                key.to_owned(),
                states.rfind(|step| step.at <= at).or(first).copied(),
            ));
        }
    }
    changed.sort_by_key(|(.., then)| then.map(|step| (step.line, step.nth)));
    let mut edits = Vec::new();
    for (kind, key, then) in changed {
        let then = then.map(|step| log.edit(&step)).transpose()?;
        edits.extend(edit_from(book, log, kind, key, then)?);
    }
    edits.sort_by_key(|edit| if let Edit::Row(edit) = edit { edit.index } else { 0 });
    Ok(edits)
}

fn edit_from(
    book: &Book,
    log: &mut Log,
    kind: String,
    key: String,
    then: Option<Edit>,
) -> Result<Option<Edit>> {
    Ok(match (&kind[..], then) {
        (CHAPTER, then) => {
            let before = if let Some(Edit::Chapter(then)) = then { Some(then.after) } else { None };
            let after = book.toc.entry(&key).map(|(_, entry)| entry.state.clone());
            after.map(|after| ChapterEdit { id: key, before, after, ..ChapterEdit::default() }.into())
        }
        (FILE, then) => {
            let before = if let Some(Edit::File(then)) = then { then.after } else { None };
            let after = OwnFile::named(&key).and_then(|file| last_state(file, log));
            Some(Edit::File(FileEdit { name: key, before, after, ..FileEdit::default() }))
        }
        (_, then) => {
            let (index, before) =
                if let Some(Edit::Row(then)) = then { (then.index, then.after) } else { (0, None) };
            let now = match RowSource::named(&kind) {
                Some(source) => source.keyed(book.stored.rows(source)?).shift_remove(&key),
                None => book
                    .toc
                    .entry(&key)
                    .filter(|_| kind == MARKS)
                    .map(|(_, entry)| serde_json::json!(entry.marks)),
            };
            Some(Edit::Row(RowEdit {
                kind,
                key,
                index,
                before,
                after: now.and_then(|now| now.as_object().cloned()),
            }))
        }
    })
}

/// Earlier formats kept each chapter's versions, but not what became of the book around them.
fn has_migrated_changes_after(log: &mut Log, at: i64) -> bool {
    let has_earlier = |edit: &Edit| matches!(edit, Edit::Chapter(edit) if edit.before.is_some());
    (0..log.index.lines.len()).any(|line| {
        let place = log.index.lines[line];
        place.at > at
            && place.purpose == Purpose::Beginning
            && log.change(line as u32).is_ok_and(|change| change.items.iter().any(has_earlier))
    })
}
