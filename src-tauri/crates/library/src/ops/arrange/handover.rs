//! What passes from one chapter's records to another's when a chapter is split or two are merged.
//!
//! A record that names the second of two merged chapters needs no change: it follows that chapter's id.

use crate::book::own_file::{FileText, OwnFile};
use crate::book::references::Anchor;
use crate::book::scope;
use crate::book::toc::Chapter;
use crate::book::transaction::Transaction;
use crate::disk::fields::Field;
use crate::records::kind::RecordKind;
use crate::records::numbered_lines;
use crate::records::sheet::Sheet;
use crate::story::shown_rows::ShownRows;
use crate::story::{facts, threads};
use crate::{Book, Result};

const HOOKS: OwnFile = OwnFile::Sheet(Sheet::Hooks);
const OUTLINE: OwnFile = OwnFile::Sheet(Sheet::Outline);

/// `second` is the id of the new chapter.
pub fn split(book: &Book, transaction: &mut Transaction, first: &Chapter, second: &str) -> Result<()> {
    // A hook is where a chapter ends, and the ending has changed hands.
    transaction.retie(HOOKS, &[(first.id(), second)]);
    facts::hand_on(transaction, first.id(), second)?;
    threads::hand_on(book, transaction, first, second)?;
    let Some(mut chosen) = scope::load(book).ok() else { return Ok(()) };
    if let Some(at) = chosen.chapters.iter().position(|file| file == first.file()) {
        // Its id stands for its file until that has a name.
        chosen.chapters.insert(at + 1, second.to_owned());
        scope::save(transaction, &chosen)?;
        let mut tied = transaction.file(OwnFile::Baseline)?;
        tied.iter_mut()
            .for_each(|tied| drop(tied.ties.0.insert(second.to_owned(), Anchor::Chapter(second.to_owned()))));
        transaction.put_file(OwnFile::Baseline, tied);
    }
    Ok(())
}

pub fn merge(book: &Book, transaction: &mut Transaction, first: &Chapter, second: &Chapter) -> Result<()> {
    transaction.retie(HOOKS, &[(first.id(), second.id()), (second.id(), first.id())]);
    join_outline(transaction, first, second);
    join_summaries(book, transaction, first, second)
}

fn join_outline(transaction: &mut Transaction, first: &Chapter, second: &Chapter) {
    let Ok(Some(mut outline)) = transaction.file(OUTLINE) else { return };
    if !outline.ties.0.contains_key(first.key()) {
        return transaction.retie(OUTLINE, &[(second.id(), first.id())]);
    }
    if let Some(anchor) = outline.ties.0.get_mut(second.key()) {
        *anchor = Anchor::Chapter(second.id().to_owned());
        outline.content =
            FileText::of(numbered_lines::join(&outline.content.text, first.key(), second.key()));
        transaction.put_file(OUTLINE, Some(outline));
    }
}

pub fn join_summaries(
    book: &Book,
    transaction: &mut Transaction,
    first: &Chapter,
    second: &Chapter,
) -> Result<()> {
    if book.stored.last_known_rows(RecordKind::Summaries.into()).rows.is_empty() {
        return Ok(());
    }
    let mut rows = ShownRows::of(book, transaction, RecordKind::Summaries)?;
    let Some((own, added)) = rows.position(first.key()).zip(rows.position(second.key())) else {
        return Ok(());
    };
    let [mut joined, more] = [own, added].map(|at| rows.all()[at].clone());
    let [own_text, added_text] = [&joined, &more].map(|row| Field::of(row, "summary").text());
    joined.insert("summary".into(), format!("{own_text} {added_text}").into());
    for field in ["keyEvents", "keySettings"].into_iter().filter(|field| more.contains_key(*field)) {
        let both = [Field::of(&joined, field).list(), Field::of(&more, field).list()].concat();
        joined.insert(field.into(), both.into());
    }
    rows.set(own, joined);
    rows.remove(added);
    Ok(())
}
