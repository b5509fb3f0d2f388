//! Turns a plan into one batch: the files, their histories, the records, the contents, and the way back.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::SystemTime;

use inkline_prose::document::Document;
use inkline_prose::fingerprint::Fingerprint;
use rayon::prelude::*;

use super::plan::{Plan, Slot, Source, Undoing};
use super::undo::{self, Rearranged, Step, Was};
use super::{Arranged, Moved};
use crate::disk::batch::Batch;
use crate::disk::text;
use crate::store::chapter_file::without_extension;
use crate::store::chapters::{self, ChapterText};
use crate::store::contents::{self, Contents, Entry, Leaving};
use crate::store::history::History;
use crate::store::toc::Chapter;
use crate::store::trash::{self, Discard, TrashedChapter};
use crate::store::{belongings, order};
use crate::sync::follow::{self, Records, Rewrite};
use crate::sync::kept_records;
use crate::sync::renaming::Renaming;
use crate::{Actor, Book, Result, fail, limits};

/// A chapter's text before and after, where it changes.
struct Retyped {
    old: Option<ChapterText>,
    new: Vec<u8>,
}

pub fn prepare(book: &Book, plan: Plan) -> Result<(Arranged, Batch)> {
    let Plan { summary, mut slots, subject, issued, written, handover, undoing } = plan;
    let staying: HashSet<&str> = slots.iter().map(|slot| &slot.entry.id[..]).collect();
    let leaving = (0..book.chapters().len()).find(|&at| !staying.contains(book.chapters()[at].id()));
    require_unlocked(book, &slots, leaving)?;
    let mut batch = Batch::default();
    let mut step = Rearranged::called(&summary);
    let mut moved = Vec::new();
    let retyped: Vec<Option<Retyped>> =
        slots.par_iter().map(|slot| retype(book, slot)).collect::<Result<_>>()?;
    for (slot, retyped) in slots.iter_mut().zip(retyped) {
        let from = if let Source::Book(at) = slot.source { Some(&book.chapters()[at]) } else { None };
        let is_untouched = retyped.is_none() && from.is_some_and(|from| from.file() == slot.entry.file);
        let revision = place(book, slot, retyped, &summary, &mut batch)?;
        if !is_untouched {
            let (id, to) = (slot.entry.id.clone(), Some(slot.entry.file.clone()));
            moved.push(Moved { id, from: from.map(|from| from.file().to_owned()), to });
        }
        step.chapters.extend(from.map(|from| Was::of(from, slot, revision)));
    }
    let mut contents = new_contents(book, slots, issued, leaving)?;
    contents.days.count(Some(book.library.actor), SystemTime::now(), written as i64);
    let trash_id = leaving.map(|at| discard(book, at, &mut batch)).transpose()?;
    if let Some(chapter) = leaving.map(|at| &book.chapters()[at]) {
        moved.insert(0, Moved { id: chapter.id().into(), from: Some(chapter.file().into()), to: None });
        step.deleted = trash_id.clone().map(|trash_id| (chapter.entry.clone(), trash_id));
    }

    let renaming = Renaming::between(&book.toc.contents, &contents);
    let mut records = Records::read(book)?;
    records.follow(&renaming);
    handover.inspect(|handover| handover.apply(&mut records, &contents));
    let mut rewrites = records.rewrites();
    follow::move_fix_plans(book, &renaming, &mut batch)?;
    match undoing {
        Some(Undoing { path, records }) => {
            kept_records::put_back(book, records, &mut rewrites);
            batch.remove(path);
        }
        None => {
            step.note(book, &contents, &rewrites);
            undo::STEPS.record(book, book, &Step::Rearrange(Box::new(step)), &mut batch)?;
        }
    }
    rewrites.into_iter().for_each(|Rewrite { path, old, new }| batch.replace(&path, old, new));

    let file = subject.as_ref().and_then(|id| Some(contents.entry_mut(id)?.file.clone()));
    contents::save(&book.library, &book.name, contents, &mut batch)?;
    Ok((Arranged { book: book.name.clone(), summary, id: subject, file, moved, trash_id }, batch))
}

fn require_unlocked(book: &Book, slots: &[Slot], leaving: Option<usize>) -> Result<()> {
    let changed = slots.iter().filter_map(|slot| {
        let Source::Book(at) = slot.source else { return None };
        let is_changed =
            slot.text.is_some() || slot.heading.is_some() || slot.entry.file != book.chapters()[at].file();
        is_changed.then_some(at)
    });
    let locked = leaving
        .into_iter()
        .chain(changed)
        .map(|at| &book.chapters()[at])
        .find(|chapter| chapter.entry.locked);
    match locked {
        Some(chapter) if book.library.actor == Actor::Model => fail!(
            Forbidden,
            "这会改动或重新编号作者锁定的 {}，模型不能这样做，没有做任何改动。需要的话，请作者在墨线里操作或解锁。",
            chapter.file()
        ),
        _ => Ok(()),
    }
}

fn retype(book: &Book, slot: &Slot) -> Result<Option<Retyped>> {
    if slot.text.is_none() && slot.heading.is_none() {
        return Ok(None);
    }
    let old = match &slot.source {
        Source::Book(at) => Some(chapters::read(book, book.chapters()[*at].file())?),
        Source::Trash { file, .. } => {
            Some(chapters::decode(&slot.entry.file, text::read_bytes(file, limits::CHAPTER_BYTES)?)?)
        }
        Source::New => None,
    };
    let Some(text) = slot.text.as_ref().map(|(text, _)| text).or(old.as_ref()) else { return Ok(None) };
    let new = slot.heading.as_ref().map_or_else(|| text.bytes.clone(), |heading| text.with_heading(heading));
    Ok(Some(Retyped { old, new }))
}

/// Adds the chapter's own steps. Returns the revision under which a text that it loses is kept.
fn place(
    book: &Book,
    slot: &mut Slot,
    retyped: Option<Retyped>,
    note: &str,
    batch: &mut Batch,
) -> Result<Option<String>> {
    let mut revision = None;
    if let Some(Retyped { old, new }) = &retyped {
        slot.entry.born = None;
        if let Some((_, authorship)) = slot.text {
            let new = chapters::decode(&slot.entry.file, new.clone())?;
            let mut history = History::of(book, &slot.entry.id)?;
            let put_aside = |old| history.put_aside(old, slot.entry.model_written, &format!("{note}之前"));
            revision = old.as_ref().map(put_aside).transpose()?;
            history.add(&new, authorship, "")?;
            history.save(batch)?;
            slot.entry.model_written = authorship.model_written;
            slot.entry.print = Fingerprint::of(&Document::parse(&new.text));
        }
        if let Some(heading) =
            slot.heading.as_ref().filter(|_| slot.text.is_some() || !slot.entry.heading.is_empty())
        {
            slot.entry.heading = Entry::title_in(heading);
        }
    }
    let to = chapters::path(book, &slot.entry.file).map(|_| book.folder.join(&slot.entry.file))?;
    let from = match &slot.source {
        Source::Book(at) => {
            move_copies(book, &book.chapters()[*at], &slot.entry.file, batch);
            book.folder.join(book.chapters()[*at].file())
        }
        Source::Trash { entry, file } => {
            batch.remove(entry.clone());
            file.clone()
        }
        Source::New => {
            batch.create(to, retyped.map(|retyped| retyped.new).unwrap_or_default());
            return Ok(None);
        }
    };
    if let Some(Retyped { old: Some(old), new }) = retyped {
        batch.replace(&from, old.bytes, new);
    }
    batch.relocate(from, to);
    Ok(revision)
}

/// A conflict copy is known by its chapter's name.
fn move_copies(book: &Book, chapter: &Chapter, new_file: &str, batch: &mut Batch) {
    for copy in &chapter.copies {
        if let Some(suffix) = copy.strip_prefix(without_extension(chapter.file())) {
            batch.relocate(
                book.folder.join(copy),
                book.folder.join(format!("{}{suffix}", without_extension(new_file))),
            );
        }
    }
}

fn new_contents(book: &Book, slots: Vec<Slot>, issued: u32, leaving: Option<usize>) -> Result<Contents> {
    let stored = &book.toc.contents;
    let mut contents = stored.without_entries();
    contents.issued = issued.max(stored.issued);
    contents.chapters = slots.into_iter().map(|slot| Entry { left: None, ..slot.entry }).collect();
    let wanted: Vec<String> = contents.chapters.iter().map(|entry| entry.id.clone()).collect();
    let is_in_order =
        |entries: &[Entry]| order::places(entries).iter().map(|place| place.entry).eq(0..entries.len());
    if !is_in_order(&contents.chapters) {
        order::pin_in_order(&mut contents.chapters, 0);
    }
    order::settle(&mut contents.chapters);
    if !contents.chapters.iter().map(|entry| &entry.id).eq(&wanted) {
        fail!(
            Invalid,
            "按文件名排不出这个顺序（多半是有几章同号，或卷名里没有序号），没有做任何改动。请先给它们改名。"
        );
    }
    contents.gone = stored.gone.iter().filter(|gone| !wanted.contains(&gone.id)).cloned().collect();
    if let Some(at) = leaving {
        contents.bury(Entry { volume: None, ..book.chapters()[at].entry.clone() }, Leaving::Deleted);
    }
    Ok(contents)
}

/// Returns the id in the trash.
fn discard(book: &Book, at: usize, batch: &mut Batch) -> Result<String> {
    let chapter = &book.chapters()[at];
    let files = [chapter.file()].into_iter().chain(chapter.copies.iter().map(String::as_str));
    let paths: Vec<PathBuf> = files.map(|file| book.folder.join(file)).collect();
    let trashed = TrashedChapter {
        book_id: book.toc.contents.id.clone(),
        id: chapter.id().into(),
        file: chapter.file().into(),
        after: at.checked_sub(1).map(|before| book.chapters()[before].id().into()),
    };
    let paths = paths.iter().map(|path| (belongings::CHAPTERS, path.as_path())).collect();
    trash::put(
        &book.library,
        Discard { book: &book.name, paths, chapter: Some(trashed), ..Discard::default() },
        batch,
    )
}
