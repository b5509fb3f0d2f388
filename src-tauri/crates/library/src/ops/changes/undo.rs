//! Undo is a change like any other: the inverse of an earlier one, merged with all that has happened since.

use super::inverse::Inverse;
use super::parts::{self, Part};
use super::{list, typing};
use crate::book::note_file;
use crate::book::own_file::OwnFile;
use crate::book::toc::Chapter;
use crate::book::transaction::{NAME, Transaction};
use crate::disk::fields::Field;
use crate::log::change::{Change, Edit, PartUndone, Purpose, Role, RowEdit};
use crate::log::maker::Maker;
use crate::log::state::Leaving;
use crate::ops::arrange::handover;
use crate::ops::arrange::{Arranged, Moved, rename};
use crate::{Actor, Book, BookHandle, Result, fail};

/// The undo of the caller's own last step is looked for among so many.
const MOST_STEPS_BACK: usize = 200;

pub struct Undone {
    /// What was taken back, in words.
    pub summary: String,
    pub arranged: Arranged,
}

/// `hunks` are numbers as they are shown. With `None`, all of the change goes back.
pub fn undo(book: &BookHandle, id: &str, hunks: Option<&[usize]>) -> Result<Undone> {
    let (book, transaction) = Transaction::begin(book)?;
    let line = list::line_of(&book, &book.log(), id)?;
    take_back(&book, transaction, line, hunks, false)
}

/// The caller's own latest change of that purpose, whoever has acted since.
pub fn undo_last(book: &BookHandle, purpose: Purpose, preview: bool) -> Result<Undone> {
    let (book, transaction) = Transaction::begin(book)?;
    let Some(line) = own_last(&book, purpose) else {
        fail!(
            NotFound,
            "《{}》没有可以撤销的{}。",
            book.name,
            if purpose == Purpose::Replacement { "替换" } else { "调整" }
        );
    };
    take_back(&book, transaction, line, None, preview)
}

/// Takes back the change that merged a chapter into another. `None` for a chapter that was not merged.
pub(crate) fn undo_merge(book: &BookHandle, chapter_id: &str) -> Result<Option<Undone>> {
    let (book, transaction) = Transaction::begin(book)?;
    let leaving = book.toc.entry(chapter_id).and_then(|(_, entry)| entry.state.how_it_left());
    let line = book.log().index.last_write(chapter_id).map(|step| step.line);
    let merge = line.filter(|_| leaving == Some(Leaving::Merged));
    merge.map(|line| take_back(&book, transaction, line, None, false)).transpose()
}

/// What [`undo_last`] would take back, in words.
pub fn last_summary(book: &Book, purpose: Purpose) -> Option<String> {
    let line = own_last(book, purpose)?;
    Some(book.log().change(line).ok()?.summary.clone())
}

fn own_last(book: &Book, purpose: Purpose) -> Option<u32> {
    let mut log = book.log();
    let by = Maker::from(book.library.actor);
    let all = &log.index.lines;
    let mut lines: Vec<u32> = (0..all.len() as u32)
        .filter(|&line| all[line as usize].purpose == purpose && all[line as usize].by == by)
        .collect();
    lines.sort_by_key(|&line| std::cmp::Reverse(all[line as usize].at));
    lines.truncate(MOST_STEPS_BACK);
    let undone = list::undone(&log);
    let mut has_acted = false;
    for &line in &lines {
        let change = log.change(line).ok()?;
        has_acted |= change.client == book.library.client;
        if change.client == book.library.client && !undone.contains(&change.at) {
            return Some(line);
        }
    }
    // A model may go on in another client.
    lines.into_iter().find(|&line| !has_acted && !undone.contains(&log.index.lines[line as usize].at))
}

fn take_back(
    book: &Book,
    mut transaction: Transaction,
    line: u32,
    hunks: Option<&[usize]>,
    preview: bool,
) -> Result<Undone> {
    let change = typing::whole_change(&mut book.log(), line)?;
    let summary = change.summary.clone();
    require_undoable(book, &change)?;
    let parts = chosen_parts(book, &change, hunks)?;
    if let [Edit::Row(RowEdit { kind, before: Some(before), .. })] = &change.items[..]
        && kind == NAME
    {
        drop(transaction);
        let (book, done) =
            rename::rename_book(book, &Field::of(before, NAME).text(), Some(change.at), preview)?;
        return Ok(Undone { summary, arranged: Arranged { book, summary: done, ..Arranged::default() } });
    }
    let done = match &parts {
        Some(parts) => format!("撤销「{summary}」里的 {} 处", parts.len()),
        None => format!("撤销「{summary}」"),
    };
    transaction.undoes = Some(change.at).filter(|_| parts.is_none());
    transaction.undoes_part =
        hunks.filter(|_| parts.is_some()).map(|hunks| PartUndone { at: change.at, hunks: hunks.to_vec() });
    Ok(Undone { summary, arranged: apply(book, transaction, &change, parts, done, preview)? })
}

pub(super) fn apply(
    book: &Book,
    mut transaction: Transaction,
    change: &Change,
    parts: Option<Vec<Part>>,
    summary: String,
    preview: bool,
) -> Result<Arranged> {
    let mut inverse = Inverse { book, transaction: &mut transaction, change, parts };
    inverse.reverse_chapters()?;
    inverse.reverse_records()?;
    for (first, second) in rejoined_halves(book, &transaction) {
        handover::join_summaries(book, &mut transaction, first, second)?;
    }
    let moved = Moved::between(&book.toc, &transaction.toc());
    match preview {
        true => transaction.check()?,
        false => drop(transaction.commit(Purpose::Undo, &summary)?),
    }
    Ok(Arranged { book: book.name.clone(), summary, moved, ..Arranged::default() })
}

/// Each chapter that is going back into another, after that other.
fn rejoined_halves<'b>(book: &'b Book, transaction: &Transaction) -> Vec<(&'b Chapter, &'b Chapter)> {
    let with_heir = |second: &'b Chapter| {
        let left = transaction
            .entry(second.id())
            .state
            .left
            .as_deref()
            .filter(|left| left.how == Leaving::Merged)?;
        Some((book.toc.chapter(left.heirs.first()?)?, second))
    };
    book.chapters().iter().filter_map(with_heir).collect()
}

pub(super) fn require_undoable(book: &Book, change: &Change) -> Result<()> {
    let summary = &change.summary;
    if book.library.actor == Actor::Model && change.by != Maker::Model {
        fail!(Forbidden, "「{summary}」不是模型做的，模型不能撤销。请作者在墨线的「改动」里撤销。");
    }
    if list::undone(&book.log()).contains(&change.at) {
        fail!(Conflict, "「{summary}」已经撤销过了。");
    }
    if change.purpose == Purpose::Beginning {
        fail!(
            Invalid,
            "「{summary}」发生在墨线开始记录改动之前，不能撤销。旧的文字可以从那一章的历史里恢复。"
        );
    }
    let is_only_kept = |edit: &Edit| match edit {
        Edit::Chapter(edit) => edit.role == Role::Aside,
        Edit::File(edit) => {
            edit.aside || OwnFile::named(&edit.name).is_none() && note_file::named(&edit.name).is_none()
        }
        Edit::Row(_) => false,
    };
    if change.items.iter().all(is_only_kept) {
        fail!(Invalid, "「{summary}」只是留下了一份文字，没有改动书，不需要撤销。");
    }
    Ok(())
}

/// `None` for all.
fn chosen_parts(book: &Book, change: &Change, hunks: Option<&[usize]>) -> Result<Option<Vec<Part>>> {
    let Some(hunks) = hunks else { return Ok(None) };
    if hunks.is_empty() {
        fail!(
            Invalid,
            "hunks 是空的，一处也没有撤销。请写上要撤销的那几处的 n；要撤销整条改动，就不要给 hunks。"
        );
    }
    let all = parts::parts_of(book, change, &mut book.log());
    if let Some(wrong) = hunks.iter().find(|&&n| !(1..=all.len()).contains(&n)) {
        fail!(Invalid, "「{}」共 {} 处，没有第 {wrong} 处。", change.summary, all.len());
    }
    let undone = list::undone_hunks(&mut book.log(), change.at);
    if let Some(again) = hunks.iter().find(|n| undone.contains(n)) {
        fail!(Conflict, "「{}」的第 {again} 处已经撤销过了。", change.summary);
    }
    let chosen = (1..).zip(all.iter()).filter(|(n, _)| hunks.contains(n));
    let chosen: Vec<Part> = chosen.map(|(_, part)| part.clone()).collect();
    Ok(Some(chosen).filter(|chosen| chosen.len() < all.len()))
}
