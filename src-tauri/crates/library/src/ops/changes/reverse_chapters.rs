//! Taking back what a change did to chapters: their texts, their names, and their coming and going.

use inkline_prose::text::document::Document;

use super::inverse::Inverse;
use super::parts;
use crate::book::chapter_file::ChapterFile;
use crate::book::chapter_text::{self, ChapterText};
use crate::book::lineup::Lineup;
use crate::book::references::Target;
use crate::book::toc::Chapter;
use crate::book::transaction::Provenance;
use crate::log::authorship::Authorship;
use crate::log::change::{ChapterEdit, Edit, Purpose, Role};
use crate::log::hunks::{self, Unit};
use crate::log::index::CHAPTER;
use crate::log::maker::Maker;
use crate::log::state::ChapterState;
use crate::ops::versions;
use crate::{Code, Result};

impl<'i> Inverse<'i> {
    /// Chapters have been added, removed or moved since, so the old names no longer fit and are worked out anew.
    pub fn is_out_of_order(&self) -> bool {
        self.change.lineup.as_ref().is_some_and(|lineup| lineup.outcome != self.book.toc.lineup())
    }

    pub fn reverse_chapters(&mut self) -> Result<()> {
        let mut lineup = Some(Lineup::of(self.book)).filter(|_| self.is_out_of_order());
        let change = self.change;
        for (nth, item) in change.items.iter().enumerate() {
            let Edit::Chapter(edit) = item else { continue };
            if !self.takes_item(nth) && self.passages(nth).is_empty() {
                continue;
            }
            let before = edit.before.as_ref().filter(|before| !before.is_gone());
            match (before, edit.after.is_gone(), self.book.toc.chapter(&edit.id)) {
                (None, false, Some(chapter)) => self.remove(item, edit, chapter, lineup.as_mut())?,
                (Some(before), true, None) => self.bring_back(edit, before, lineup.as_mut())?,
                (Some(before), false, Some(chapter)) => {
                    // Its heading's number is the lineup's to work out.
                    let is_renumbered =
                        edit.is_renaming() || before.heading_number != edit.after.heading_number;
                    if lineup.is_none() || before.body != edit.after.body || !is_renumbered {
                        self.reverse_text(nth, edit, before, chapter)?;
                    }
                    if self.takes_item(nth) && edit.is_renaming() {
                        self.reverse_name(item, edit, before, chapter, lineup.as_mut())?;
                    }
                }
                // One that has left since was only renumbered.
                (Some(before), false, None) if before.body == edit.after.body => {}
                // Its words are now in the chapter that it was merged into.
                (_, false, None) if matches!(self.book.toc.heir_of(&edit.id), Target::Chapter(_)) => {
                    return Err(self.conflict(item));
                }
                (Some(_), false, None) if change.purpose == Purpose::Replacement => {
                    self.book.library.warn(format!("{} 已不在书里，没有改回去。", edit.after.file));
                }
                (Some(_), false, None) => return Err(self.conflict(item)),
                (None, _, _) | (Some(_), true, Some(_)) => {}
            }
        }
        lineup.map_or(Ok(()), |lineup| self.reverse_order(lineup))
    }

    fn reverse_order(&mut self, mut lineup: Lineup) -> Result<()> {
        if let Some(moved) = self.change.lineup.as_ref().and_then(|lineup| lineup.moved.as_ref()) {
            let refusal = || {
                Code::Conflict.error(format!(
                    "「{}」之后，这一章或它原来的邻章被删除或移动过，不能撤销。请先撤销后来的那一次，或手动移回去。",
                    self.change.summary
                ))
            };
            let chapter = self.book.toc.chapter(&moved.id);
            let at = chapter.and_then(|chapter| lineup.index_of(chapter)).ok_or_else(refusal)?;
            let neighbours = lineup.neighbours(at);
            let member = lineup.take_out(at);
            let position = lineup.place_between(moved).ok_or_else(refusal)?;
            lineup.put_in(member, &position, false)?;
            self.transaction.moved = Some(neighbours);
        }
        // A text that has gone back has the heading that it had then.
        for member in &mut lineup.members {
            if let Some(text) =
                self.transaction.new_text(&member.id).filter(|_| self.book.toc.chapter(&member.id).is_some())
            {
                member.heading = Document::heading_of(&text.text).unwrap_or_default().to_owned();
            }
        }
        lineup.apply(self.transaction)
    }

    fn remove(
        &mut self,
        item: &Edit,
        edit: &ChapterEdit,
        chapter: &Chapter,
        lineup: Option<&mut Lineup>,
    ) -> Result<()> {
        if chapter.entry.state.body != edit.after.body {
            return Err(self.conflict(item));
        }
        // Half of a split goes back into the other half, and takes with it what has been recorded of it.
        let is_other_half =
            |other: &&ChapterEdit| other.staying().is_some_and(|before| before.body != other.after.body);
        let others = self
            .change
            .items
            .iter()
            .filter_map(|item| if let Edit::Chapter(other) = item { Some(&**other) } else { None });
        let heir = others
            .filter(is_other_half)
            .find(|_| self.change.lineup.is_some() && self.parts.is_none() && edit.after.ordinal.is_none());
        let was_merged_into = edit.before.as_ref().and_then(|before| before.left.as_ref()?.heirs.first());
        let heir = heir
            .map(|heir| &heir.id)
            .or(was_merged_into)
            .filter(|heir| self.book.toc.chapter(heir).is_some());
        self.transaction.remove_chapter(chapter, heir.map(String::as_str))?;
        if let Some(lineup) = lineup
            && let Some(at) = lineup.index_of(chapter)
        {
            lineup.take_out(at);
        }
        Ok(())
    }

    fn bring_back(
        &mut self,
        edit: &ChapterEdit,
        before: &ChapterState,
        lineup: Option<&mut Lineup>,
    ) -> Result<()> {
        let text = self.version(before)?;
        let is_placed = lineup.is_some() || self.change.lineup.is_some();
        let file = if is_placed { before.file.clone() } else { versions::free_name(self.book, &before.file) };
        self.transaction.bring_back(&edit.id, &file, text.clone(), Some(before.authorship.clone()));
        match (lineup, &edit.after.left) {
            (Some(lineup), Some(left)) => lineup.put_back(&edit.id, &text.text, &file, left),
            _ => Ok(()),
        }
    }

    fn reverse_name(
        &mut self,
        item: &Edit,
        edit: &ChapterEdit,
        before: &ChapterState,
        chapter: &Chapter,
        lineup: Option<&mut Lineup>,
    ) -> Result<()> {
        let title = |file: &str| ChapterFile::named(file).map(|name| name.title).unwrap_or_default();
        match lineup {
            None if chapter.file() != edit.after.file => return Err(self.conflict(item)),
            None => self.transaction.entry_mut(&edit.id).state.file.clone_from(&before.file),
            Some(_)
                if title(&before.file) == title(&edit.after.file) && before.heading == edit.after.heading =>
            {
                return Ok(());
            }
            Some(_) if chapter.name.title != title(&edit.after.file) => return Err(self.conflict(item)),
            Some(lineup) => {
                let old_title =
                    if before.heading.is_empty() { title(&before.file) } else { before.heading.clone() };
                lineup
                    .index_of(chapter)
                    .into_iter()
                    .for_each(|at| lineup.members[at].new_title = Some(old_title.clone()));
            }
        }
        self.transaction.entry_mut(&edit.id).state.titled_by_heading = before.titled_by_heading;
        Ok(())
    }

    fn reverse_text(
        &mut self,
        nth: usize,
        edit: &ChapterEdit,
        before: &ChapterState,
        chapter: &Chapter,
    ) -> Result<()> {
        let item = &self.change.items[nth];
        let now = &chapter.entry.state;
        let passages = self.passages(nth);
        if before.hash == edit.after.hash {
            if before.authorship != edit.after.authorship && now.body == before.body {
                self.transaction.entry_mut(&edit.id).state.authorship = before.authorship.clone();
            }
            return Ok(());
        } else if passages.is_empty() && self.parts.is_some() && edit.is_renaming() {
            return Ok(());
        }
        let is_rearrangement = self.change.lineup.is_some() && before.body != edit.after.body;
        // Which half the later words belong to cannot be told.
        if is_rearrangement && self.change.purpose == Purpose::Arrangement && now.body != edit.after.body {
            return Err(self.conflict(item));
        }
        let old = self.transaction.text(&edit.id)?;
        let earlier = self.version(before)?;
        let is_exact = passages.is_empty() && now.hash == edit.after.hash;
        let new = match is_exact {
            true => earlier.clone(),
            false => {
                let after = parts::version(edit.after.hash, &mut self.book.log())?;
                let whole = earlier.text.replace("\r\n", "\n");
                let wanted =
                    if passages.is_empty() { whole } else { hunks::without(&whole, &after, &passages) };
                let merge_into = |text: &str| hunks::merge(&after, text, &wanted, Unit::Sentence);
                let merged = merge_into(&old.text.replace("\r\n", "\n"));
                if merged.conflicts > 0 {
                    return Err(self.conflict_in_text(item, |text| merge_into(text).conflicts > 0));
                }
                old.rewritten(&merged.text)
            }
        };
        let sources = [(&old.text[..], &now.authorship), (&earlier.text[..], &before.authorship)];
        let by = if before.is_model_written() { Maker::Model } else { Maker::Author };
        let authorship = if is_exact {
            before.authorship.clone()
        } else {
            Authorship::carried(&sources, &new.text, &now.file, by)
        };
        let log = self.book.log();
        let first = log.index.trail(CHAPTER, &edit.id).iter().find(|step| step.hash == before.hash);
        let writer = first.map(|step| step.writer).filter(|_| is_exact);
        drop(log);
        let role = if before.body == edit.after.body && edit.role == Role::Continued {
            Role::Continued
        } else {
            Role::New
        };
        self.transaction.set_text(
            &edit.id,
            old,
            new,
            Provenance { authorship: Some(authorship), writer, role },
        );
        if is_exact {
            self.transaction.entry_mut(&edit.id).state.titled_by_heading = before.titled_by_heading;
        }
        Ok(())
    }

    fn version(&self, state: &ChapterState) -> Result<ChapterText> {
        chapter_text::decode(&state.file, self.book.log().versions.read(state.hash)?)
    }
}
