//! The threads that a chapter plants and resolves.

use crate::book::toc::Chapter;
use crate::disk::fields::Field;
use crate::records::kind::RecordKind;
use crate::story::facts::words;
use crate::story::shown_rows::ShownRows;
use crate::story::{table, table_edit};
use crate::{Book, Object, Result, fail};

fn is_stale(book: &Book, id: &str) -> Result<bool> {
    let rows = table::rows(book, RecordKind::Threads)?;
    Ok(rows.iter().any(|row| table::is_stale(row) && words(row, "id") == id))
}

/// Returns its id. One with the same words is there already, and moves here if its own chapter has lost it.
pub fn plant(rows: &mut ShownRows, chapter: &Chapter, mut thread: Object) -> Result<String> {
    let is_twin = |row: &&Object| words(row, "content") == words(&thread, "content");
    let Some(twin) = rows.all().iter().find(is_twin).cloned() else {
        thread.insert("chapter".into(), chapter.key().into());
        return Ok(words(&table_edit::add(rows, thread)?, "id").to_owned());
    };
    let id = RecordKind::Threads.name_of(&twin);
    let is_lost = words(&twin, "status") != "done" && is_stale(rows.book, &id)?;
    if is_lost || rows.book.toc.number_meant(&Field::of(&twin, "chapter").text()).is_none() {
        thread.insert("chapter".into(), chapter.key().into());
    }
    if is_lost
        || thread.keys().any(|field| Field::of(&twin, field).text() != Field::of(&thread, field).text())
    {
        table_edit::update(rows, &id, thread)?;
    }
    Ok(id)
}

/// Returns its id.
pub fn resolve(rows: &mut ShownRows, chapter: &Chapter, wanted: &str) -> Result<String> {
    let wanted = wanted.trim_matches(['[', ']']);
    let is_it = |row: &&Object| RecordKind::Threads.name_of(row) == wanted || words(row, "content") == wanted;
    let has_it = |row: &&Object| words(row, "content").contains(wanted) && words(row, "status") != "done";
    let mut fitting: Vec<&Object> = rows.all().iter().filter(is_it).take(1).collect();
    if fitting.is_empty() {
        fitting = rows.all().iter().filter(has_it).collect();
    }
    let [thread] = fitting[..] else {
        fail!(NotFound, "对得上的未收伏笔有 {} 条，请写它的编号。", fitting.len());
    };
    let id = RecordKind::Threads.name_of(thread);
    if words(thread, "status") != "done"
        || words(thread, "resolvedIn") != chapter.key()
        || is_stale(rows.book, &id)?
    {
        let fields = Object::from_iter([
            ("status".into(), "done".into()),
            ("resolvedIn".into(), chapter.key().into()),
        ]);
        table_edit::update(rows, &id, fields)?;
    }
    Ok(id)
}
