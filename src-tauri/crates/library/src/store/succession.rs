//! One version of a chapter giving way to the next: its file, its history and its entry, together.

use std::time::SystemTime;

use inkline_prose::document::Document;
use inkline_prose::fingerprint::Fingerprint;

use super::chapters::{self, ChapterText};
use super::contents::{self, Contents};
use super::history::{Authorship, History};
use super::toc::Chapter;
use crate::disk::batch::Batch;
use crate::disk::write::Writer;
use crate::{Book, Result};

pub(crate) struct Succession<'n> {
    pub old: ChapterText,
    pub new: ChapterText,
    pub authorship: Authorship,
    /// What history says of the old one.
    pub note: &'n str,
    pub occasion: Occasion,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Occasion {
    Writing,
    /// Writing that is saved at every pause.
    Typing,
    /// Restoring, importing and replacing add nothing to the day's words.
    Upkeep,
}

impl Succession<'_> {
    /// Returns the id under which the old version is kept, unless typing has only carried it on.
    pub fn commit(self, book: &Book, chapter: &Chapter, writer: &Writer) -> Result<Option<String>> {
        let (mut stored, mut batch) = ((*book.toc.contents).clone(), Batch::default());
        let revision = self.add_to(&mut batch, book, chapter, &mut stored)?;
        contents::save(&book.library, &book.name, stored, &mut batch)?;
        batch.commit(writer).map(|()| revision)
    }

    /// The same as one part of a batch, whose maker saves `stored`.
    pub fn add_to(
        self,
        batch: &mut Batch,
        book: &Book,
        chapter: &Chapter,
        stored: &mut Contents,
    ) -> Result<Option<String>> {
        let Succession { old, new, authorship, note, occasion } = self;
        let print = Fingerprint::of(&Document::parse(&new.text));
        let mut history = History::of(book, chapter.id())?;
        let is_typing = occasion == Occasion::Typing;
        let sitting = if is_typing { history.resume_sitting(&old, print.chars) } else { None };
        let revision = match sitting {
            Some(_) => None,
            None => Some(history.put_aside(&old, chapter.entry.model_written, note)?),
        };
        history.add(&new, authorship, "")?;
        if is_typing {
            history.mark_sitting(sitting);
        }
        history.save(batch)?;
        if occasion != Occasion::Upkeep {
            stored.days.count(authorship.by, SystemTime::now(), print.growth_since(&chapter.entry.print));
        }
        if let Some(entry) = stored.entry_mut(chapter.id()) {
            entry.retake(&print);
            (entry.born, entry.model_written) = (None, authorship.model_written);
        }
        batch.replace(&chapters::path(book, chapter.file())?, old.bytes, new.bytes);
        Ok(revision)
    }
}
