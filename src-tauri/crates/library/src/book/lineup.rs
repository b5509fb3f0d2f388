//! The chapters in a row, and the numbers that they take as one steps in or out.

use inkline_prose::project::{counting, versions};
use inkline_prose::text::chapter_name::{MAX_NUMBER, number_of_key};
use inkline_prose::text::document::Document;
use rayon::prelude::*;
use serde::Deserialize;
use ts_rs::TS;

use super::spelling::{self, Spelling};
use crate::book::chapter_file::ChapterFile;
use crate::book::chapter_text::{self, ChapterText};
use crate::book::contents::Entry;
use crate::book::toc::Chapter;
use crate::book::transaction::{Provenance, Transaction};
use crate::book::{chapters, order};
use crate::log::change::{Neighbours, Role};
use crate::log::state::Departure;
use crate::{Book, Result, fail};

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Position {
    Front,
    Before(String),
    After(String),
}

pub struct Lineup<'b> {
    book: &'b Book,
    pub members: Vec<Member>,
}

pub struct Member {
    pub id: String,
    /// Its place among the book's chapters now, if it has one.
    origin: Option<usize>,
    /// Its name now, or for a new chapter a name to go by.
    pub name: ChapterFile,
    pub heading: String,
    /// As its file is to have it.
    pub number: Option<u32>,
    pub new_title: Option<String>,
    pub membership: Membership,
}

/// What a chapter shares with its neighbours.
#[derive(Clone, Default)]
pub struct Membership {
    /// Chapters that are counted together have the same offset to the book's numbers.
    offset: u32,
    /// The folder, or the start of the name, that stands for its volume.
    pub path_prefix: String,
    /// The volume that a mark puts it in.
    pub marked_volume: Option<String>,
}

impl Membership {
    fn is_one_volume_with(&self, other: &Membership) -> bool {
        self.marked_volume == other.marked_volume && self.path_prefix == other.path_prefix
    }
}

impl Member {
    /// One that is not in the book now.
    pub fn arriving(id: String, name: ChapterFile, heading: &str) -> Member {
        Member {
            id,
            origin: None,
            number: name.number,
            name,
            heading: heading.to_owned(),
            new_title: None,
            membership: Membership::default(),
        }
    }
}

impl<'b> Lineup<'b> {
    pub fn of(book: &'b Book) -> Lineup<'b> {
        let mut members: Vec<Member> = Vec::new();
        for (at, chapter) in book.chapters().iter().enumerate() {
            let earlier_offset = members.last().map_or(0, |member| member.membership.offset);
            let membership = Membership {
                offset: chapter
                    .number
                    .zip(chapter.name.number)
                    .map_or(earlier_offset, |(whole, own)| whole - own),
                path_prefix: spelling::volume_prefix(&chapter.name).to_owned(),
                marked_volume: chapter.volume.clone().filter(|volume| *volume != chapter.name.volume),
            };
            members.push(Member {
                id: chapter.id().to_owned(),
                origin: Some(at),
                name: ChapterFile::clone(&chapter.name),
                heading: chapter.heading().to_owned(),
                number: chapter.name.number,
                new_title: None,
                membership,
            });
        }
        Lineup { book, members }
    }

    /// A file that comes into the book, with its name read as the others' are.
    pub fn arrival(&self, id: &str, file: &str, text: &str) -> Member {
        let heading = Document::heading_of(text).unwrap_or_default();
        let usual =
            self.members.iter().find(|member| member.number.is_some()).map(|member| member.name.number_in);
        let name = ChapterFile::named(file).unwrap_or_default();
        Member::arriving(
            id.to_owned(),
            name.with_number_in(usual.unwrap_or_default(), counting::stated_in(heading)),
            heading,
        )
    }

    pub fn index_of(&self, chapter: &Chapter) -> Option<usize> {
        self.members.iter().position(|member| member.id == chapter.id())
    }

    /// Where a member stands, for when it is moved.
    pub fn neighbours(&self, at: usize) -> Neighbours {
        let id_at = |at: Option<usize>| Some(self.members.get(at?)?.id.clone());
        Neighbours {
            id: self.members[at].id.clone(),
            after: id_at(at.checked_sub(1)),
            before: id_at(Some(at + 1)),
        }
    }

    /// Where one that has been taken out goes back. `None` if the one that it followed is gone or has moved on.
    pub fn place_between(&self, neighbours: &Neighbours) -> Option<Position> {
        let index = |id: &String| self.members.iter().position(|member| member.id == *id);
        let start = neighbours.after.as_ref().map_or(Some(0), |id| Some(index(id)? + 1))?;
        let end = neighbours.before.as_ref().and_then(index).unwrap_or(self.members.len());
        // Among those that have come between them since, it goes by the order of writing.
        let ordinal = |id: &str| self.book.toc.chapter(id)?.entry.state.ordinal;
        let is_older =
            |member: &&Member| ordinal(&member.id).is_some_and(|own| Some(own) < ordinal(&neighbours.id));
        let at = start + self.members.get(start..end)?.iter().take_while(is_older).count();
        Some(
            self.members[..at]
                .last()
                .map_or(Position::Front, |previous| Position::After(previous.id.clone())),
        )
    }

    /// Later chapters close the gap, unless another part of this one keeps its number.
    pub fn take_out(&mut self, at: usize) -> Member {
        let member = self.members.remove(at);
        if let Some(number) = member.number
            && !self.is_taken(member.membership.offset, number)
        {
            self.shift(member.membership.offset, number, -1);
        }
        member
    }

    /// With `fills_gap`, a number that is free is taken without moving the chapters after it.
    pub fn put_in(&mut self, mut member: Member, position: &Position, fills_gap: bool) -> Result<()> {
        let (mut at, neighbour) = self.locate(position, member.number.is_some())?;
        if let Some(neighbour) = neighbour {
            member.membership = self.members[neighbour].membership.clone();
        }
        if member.number.is_some() {
            let offset = member.membership.offset;
            let number_of = |other: &Member| other.number.filter(|_| other.membership.offset == offset);
            let before = self.members[..at].iter().rev().find_map(number_of);
            // It cannot come between two parts of one chapter.
            while before.is_some() && self.members.get(at).and_then(number_of) == before {
                at += 1;
            }
            let number = match (before, self.members[at..].iter().find_map(number_of)) {
                (Some(before), _) => before + 1,
                (None, Some(first)) if fills_gap => (first - 1).max(1),
                (None, first) => first.unwrap_or(1),
            };
            if !fills_gap || self.is_taken(offset, number) {
                self.shift(offset, number, 1);
            }
            member.number = Some(number);
        }
        self.members.insert(at, member);
        Ok(())
    }

    /// The index to insert at, and the member whose membership a newcomer joins.
    fn locate(&self, position: &Position, is_numbered: bool) -> Result<(usize, Option<usize>)> {
        let index = |reference: &str| match self.index_of(chapters::find(self.book, reference)?) {
            Some(at) => Ok(at),
            None => fail!(Invalid, "不能把一章移到它自己的前面或后面，请另选一章。"),
        };
        let first_numbered = self.members.iter().position(|member| member.number.is_some());
        let (at, neighbour) = match position {
            Position::Front if is_numbered => (first_numbered.unwrap_or(self.members.len()), first_numbered),
            Position::Front => (0, None),
            Position::Before(reference) => index(reference).map(|at| (at, Some(at)))?,
            Position::After(reference) => index(reference).map(|at| (at + 1, Some(at)))?,
        };
        // Front matter and endings belong to no volume, and a chapter put beside them joins the nearest one.
        let is_loose = |at: usize| {
            self.members[at].number.is_none() && self.members[at].membership.path_prefix.is_empty()
        };
        if is_numbered && neighbour.is_some_and(is_loose) {
            return Ok((
                at,
                self.members[..at].iter().rposition(|member| member.number.is_some()).or(first_numbered),
            ));
        }
        Ok((at, neighbour))
    }

    fn is_taken(&self, offset: u32, number: u32) -> bool {
        self.members.iter().any(|member| member.membership.offset == offset && member.number == Some(number))
    }

    fn shift(&mut self, offset: u32, from: u32, by: i32) {
        for member in self.members.iter_mut().filter(|member| member.membership.offset == offset) {
            member.number = member
                .number
                .map(|number| if number >= from { number.saturating_add_signed(by) } else { number });
        }
    }

    /// Puts a chapter that the transaction has brought back where it stood, in the volume that it was in.
    pub fn put_back(&mut self, id: &str, text: &str, file: &str, left: &Departure) -> Result<()> {
        let toc = &self.book.toc;
        let is_member = |chapter: &&Chapter| self.index_of(chapter).is_some();
        let previous = toc.nearest(&left.after, |left| &left.after).filter(is_member);
        let next = toc.nearest(&left.before, |left| &left.before).filter(is_member);
        // One that left before it and has come back first stands between them again.
        let at = |chapter: &Chapter| toc.position_of_id(chapter.id());
        let is_between = |chapter: &&Chapter| {
            previous.and_then(at) < at(chapter) && next.is_none_or(|next| at(chapter) < at(next))
        };
        let returned = toc.nearest(&left.after_gone, |left| {
            if left.after_gone.is_some() { &left.after_gone } else { &left.after }
        });
        let previous = returned.filter(is_member).filter(is_between).or(previous);
        let is_in_its_volume = |chapter: &&Chapter| chapter.volume == left.volume;
        let last =
            toc.chapters.iter().rfind(|chapter| chapter.number.is_some() && self.index_of(chapter).is_some());
        let position = match (previous, next) {
            (Some(previous), _) if is_in_its_volume(&previous) => Position::After(previous.id().into()),
            (_, Some(next)) if is_in_its_volume(&next) || previous.is_none() => {
                Position::Before(next.id().into())
            }
            _ if left.after.is_none() => Position::Front,
            _ => previous.or(last).map_or(Position::Front, |previous| Position::After(previous.id().into())),
        };
        let mut member = self.arrival(id, file, text);
        let name = member.name.clone();
        let was_alone =
            left.volume.is_some() && !toc.chapters.iter().any(|chapter| is_in_its_volume(&chapter));
        let own_membership = |offset| Membership {
            offset,
            path_prefix: spelling::volume_prefix(&name).to_owned(),
            marked_volume: left.volume.clone().filter(|volume| *volume != name.volume),
        };
        let offset =
            number_of_key(&left.was).zip(name.number).and_then(|(whole, own)| whole.checked_sub(own));
        if let Some(offset) = offset.filter(|&offset| was_alone && offset > 0) {
            // Its volume counted anew, so no other file's number changes.
            let (at, _) = self.locate(&position, true)?;
            self.members[at..]
                .iter_mut()
                .for_each(|later| later.membership.offset += u32::from(later.membership.offset >= offset));
            member.membership = own_membership(offset);
            self.members.insert(at, member);
            return Ok(());
        }
        self.put_in(member, &position, true)?;
        if let Some(member) = self.members.iter_mut().find(|member| was_alone && member.id == id) {
            member.membership = own_membership(member.membership.offset);
        }
        Ok(())
    }

    /// Gives each its file name, its heading and its volume mark.
    pub fn apply(self, transaction: &mut Transaction) -> Result<()> {
        let spelling = Spelling::of(self.book);
        let mut previous = Membership::default();
        let mut headings = Vec::new();
        for ((member, heading_number), index) in
            self.members.iter().zip(self.heading_numbers()).zip(self.indexes())
        {
            let Member { id, name, heading, number, new_title, membership, .. } = member;
            if *number > Some(MAX_NUMBER) {
                fail!(TooLarge, "章号最大到 {MAX_NUMBER}，再往后排就超过了。请把这本书分成几本。");
            }
            let entry = transaction.entry_mut(id);
            entry.state.file = spelling.file(
                &ChapterFile { index, ..name.clone() },
                &membership.path_prefix,
                *number,
                self.title_for_file(member).as_deref(),
            );
            entry.marks.volume =
                membership.marked_volume.clone().filter(|_| !membership.is_one_volume_with(&previous));
            previous = membership.clone();
            headings.extend(
                Some((id, spelling.heading(heading, heading_number, new_title.as_deref())))
                    .filter(|(_, new)| new != heading),
            );
        }
        // The chapters that held a volume's mark for one that is away now have it for good.
        for (_, gone) in self.book.toc.gone.iter().filter(|(_, gone)| gone.marks.volume.is_some()) {
            let entry = transaction.entry_mut(&gone.id);
            entry.marks.volume = entry.marks.volume.take().filter(|_| !entry.state.is_gone());
        }
        let reheaded = |(id, heading): &(&String, String)| -> Result<(ChapterText, ChapterText)> {
            let old = transaction.text(id)?;
            let new = chapter_text::decode(&transaction.entry(id).state.file, old.with_heading(heading))?;
            Ok((old, new))
        };
        let texts: Vec<(ChapterText, ChapterText)> =
            headings.par_iter().map(reheaded).collect::<Result<_>>()?;
        for ((id, _), (old, new)) in headings.into_iter().zip(texts) {
            transaction.set_text(id, old, new, Provenance { role: Role::Continued, ..Provenance::default() });
        }
        self.pin(transaction)
    }

    /// A chapter that has earlier drafts must go on saying that it is the latest.
    fn title_for_file(&self, member: &Member) -> Option<String> {
        let has_drafts = member.origin.is_some_and(|at| !self.book.chapters()[at].drafts.is_empty());
        let mark = if has_drafts { versions::mark_of(member.name.stem()) } else { "" };
        Some(format!("{}{mark}", member.new_title.as_ref()?))
    }

    /// Names alone may not give the order, where a chapter has no number.
    fn pin(&self, transaction: &mut Transaction) -> Result<()> {
        let mut entries: Vec<Entry> =
            self.members.iter().map(|member| transaction.entry(&member.id).clone()).collect();
        if order::is_in_order(&entries) {
            return Ok(());
        }
        order::pin_in_order(&mut entries, 0);
        if !order::is_in_order(&entries) {
            fail!(
                Invalid,
                "按文件名排不出这个顺序（多半是有几章同号，或卷名里没有序号），没有做任何改动。请先给它们改名。"
            );
        }
        entries.into_iter().for_each(|entry| transaction.entry_mut(&entry.id).marks.pin = entry.marks.pin);
        Ok(())
    }

    /// Files that have an index share out those of their folder again, in their new order.
    fn indexes(&self) -> Vec<Option<u32>> {
        let mut indexes = Vec::with_capacity(self.members.len());
        for folder in self.members.chunk_by(|a, b| a.membership.path_prefix == b.membership.path_prefix) {
            let mut pool: Vec<u32> = folder.iter().filter_map(|member| member.name.index).collect();
            pool.sort_unstable();
            for at in 1..pool.len() {
                pool[at] = pool[at].max(pool[at - 1] + 1);
            }
            let mut pool = pool.into_iter();
            indexes.extend(folder.iter().map(|member| member.name.index.and_then(|_| pool.next())));
        }
        indexes
    }

    /// Headings count through the book, or anew in each volume. One that did neither moves as its file does.
    fn heading_numbers(&self) -> Vec<Option<u32>> {
        let before = Lineup::of(self.book);
        let own = |member: &Member| spelling::number_in_heading(&member.heading);
        let fitting = |numbers: &[Option<u32>]| {
            before.members.iter().zip(numbers).filter(|(member, number)| own(member) == **number).count()
        };
        let counts_anew = fitting(&before.numbers_in_volume()) > fitting(&before.numbers_in_book());
        let count = if counts_anew { Lineup::numbers_in_volume } else { Lineup::numbers_in_book };
        let old_numbers = count(&before);
        let renumber = |(member, counted): (&Member, Option<u32>)| match member.origin {
            Some(at) if own(member) != old_numbers[at] => {
                (own(member)? + member.number?).checked_sub(member.name.number?).filter(|&number| number > 0)
            }
            _ => counted,
        };
        self.members.iter().zip(count(self)).map(renumber).collect()
    }

    fn numbers_in_volume(&self) -> Vec<Option<u32>> {
        let mut numbers = Vec::with_capacity(self.members.len());
        for volume in self.members.chunk_by(|a, b| a.membership.is_one_volume_with(&b.membership)) {
            let first = volume.iter().find_map(|member| member.number).unwrap_or(1);
            numbers.extend(volume.iter().map(|member| Some(member.number?.checked_sub(first)? + 1)));
        }
        numbers
    }

    fn numbers_in_book(&self) -> Vec<Option<u32>> {
        let (mut highest, mut run) = (0, (0, 0));
        let mut in_book = |member: &Member| {
            let number = member.number?;
            if member.membership.offset != run.0 {
                run = (member.membership.offset, highest);
            }
            highest = highest.max(number + run.1);
            Some(number + run.1)
        };
        self.members.iter().map(&mut in_book).collect()
    }
}
