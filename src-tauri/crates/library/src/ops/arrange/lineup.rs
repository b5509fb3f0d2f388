//! The chapters in a row, and the numbers that they take as one steps in or out.

use inkline_prose::chapter_name::MAX_NUMBER;

use super::Position;
use super::plan::{Slot, Source};
use super::spelling::{self, Spelling};
use crate::store::chapter_file::ChapterFile;
use crate::store::chapters;
use crate::store::toc::Chapter;
use crate::{Book, Result, fail};

pub struct Lineup<'b> {
    book: &'b Book,
    pub members: Vec<Member>,
}

pub struct Member {
    pub slot: Slot,
    /// Its name now, or for a new chapter a name to go by.
    pub name: ChapterFile,
    pub heading: String,
    /// As its file is to have it.
    pub number: Option<u32>,
    pub new_title: Option<String>,
    pub company: Company,
}

/// What a chapter shares with its neighbours.
#[derive(Clone, Default)]
pub struct Company {
    /// Chapters that are counted together have the same offset to the book's numbers.
    offset: u32,
    /// The folder, or the start of the name, that stands for its volume.
    pub path_prefix: String,
    /// The volume that a mark puts it in.
    pub marked_volume: Option<String>,
}

impl Company {
    fn is_one_volume_with(&self, other: &Company) -> bool {
        self.marked_volume == other.marked_volume && self.path_prefix == other.path_prefix
    }
}

impl<'b> Lineup<'b> {
    pub fn of(book: &'b Book) -> Lineup<'b> {
        let mut members: Vec<Member> = Vec::new();
        for (at, chapter) in book.chapters().iter().enumerate() {
            let earlier_offset = members.last().map_or(0, |member| member.company.offset);
            let company = Company {
                offset: chapter
                    .number
                    .zip(chapter.name.number)
                    .map_or(earlier_offset, |(whole, own)| whole - own),
                path_prefix: spelling::volume_prefix(&chapter.name).to_owned(),
                marked_volume: chapter.volume.clone().filter(|volume| *volume != chapter.name.volume),
            };
            members.push(Member {
                slot: Slot {
                    entry: chapter.entry.clone(),
                    source: Source::Book(at),
                    heading: None,
                    text: None,
                },
                name: chapter.name.clone(),
                heading: chapter.heading().to_owned(),
                number: chapter.name.number,
                new_title: None,
                company,
            });
        }
        Lineup { book, members }
    }

    pub fn index_of(&self, chapter: &Chapter) -> Option<usize> {
        self.members.iter().position(|member| member.slot.entry.id == chapter.id())
    }

    /// Later chapters close the gap, unless another part of this one keeps its number.
    pub fn take_out(&mut self, at: usize) -> Member {
        let member = self.members.remove(at);
        if let Some(number) = member.number
            && !self.is_taken(member.company.offset, number)
        {
            self.shift(member.company.offset, number, -1);
        }
        member
    }

    /// With `fills_gap`, a number that is free is taken without moving the chapters after it.
    pub fn put_in(&mut self, mut member: Member, position: &Position, fills_gap: bool) -> Result<()> {
        let (mut at, neighbour) = self.locate(position, member.number.is_some())?;
        if let Some(neighbour) = neighbour {
            member.company = self.members[neighbour].company.clone();
        }
        if member.number.is_some() {
            let offset = member.company.offset;
            let number_of = |other: &Member| other.number.filter(|_| other.company.offset == offset);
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

    /// The index to insert at, and the member whose company a newcomer joins.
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
        let is_loose =
            |at: usize| self.members[at].number.is_none() && self.members[at].company.path_prefix.is_empty();
        if is_numbered && neighbour.is_some_and(is_loose) {
            return Ok((
                at,
                self.members[..at].iter().rposition(|member| member.number.is_some()).or(first_numbered),
            ));
        }
        Ok((at, neighbour))
    }

    fn is_taken(&self, offset: u32, number: u32) -> bool {
        self.members.iter().any(|member| member.company.offset == offset && member.number == Some(number))
    }

    fn shift(&mut self, offset: u32, from: u32, by: i32) {
        for member in self.members.iter_mut().filter(|member| member.company.offset == offset) {
            member.number = member
                .number
                .map(|number| if number >= from { number.saturating_add_signed(by) } else { number });
        }
    }

    /// Gives each its file name, its heading and its volume mark.
    pub fn into_slots(self) -> Result<Vec<Slot>> {
        let spelling = Spelling::of(self.book);
        let mut slots = Vec::with_capacity(self.members.len());
        let mut previous = Company::default();
        let heading_numbers = self.heading_numbers();
        for (member, heading_number) in self.members.into_iter().zip(heading_numbers) {
            if member.number > Some(MAX_NUMBER) {
                fail!(TooLarge, "章号最大到 {MAX_NUMBER}，再往后排就超过了。请把这本书分成几本。");
            }
            let Member { mut slot, name, heading, number, new_title, company } = member;
            slot.entry.file = spelling.file(&name, &company.path_prefix, number, new_title.as_deref());
            slot.heading = Some(spelling.heading(&heading, heading_number, new_title.as_deref()))
                .filter(|new| *new != heading);
            let opens_volume = !company.is_one_volume_with(&previous);
            slot.entry.volume = company.marked_volume.clone().filter(|_| opens_volume);
            previous = company;
            slots.push(slot);
        }
        Ok(slots)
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
        let renumber = |(member, counted): (&Member, Option<u32>)| match member.slot.source {
            Source::Book(at) if own(member) != old_numbers[at] => {
                (own(member)? + member.number?).checked_sub(member.name.number?).filter(|&number| number > 0)
            }
            _ => counted,
        };
        self.members.iter().zip(count(self)).map(renumber).collect()
    }

    fn numbers_in_volume(&self) -> Vec<Option<u32>> {
        let mut numbers = Vec::with_capacity(self.members.len());
        for volume in self.members.chunk_by(|a, b| a.company.is_one_volume_with(&b.company)) {
            let first = volume.iter().find_map(|member| member.number).unwrap_or(1);
            numbers.extend(volume.iter().map(|member| Some(member.number?.checked_sub(first)? + 1)));
        }
        numbers
    }

    fn numbers_in_book(&self) -> Vec<Option<u32>> {
        let (mut highest, mut run) = (0, (0, 0));
        let mut in_book = |member: &Member| {
            let number = member.number?;
            if member.company.offset != run.0 {
                run = (member.company.offset, highest);
            }
            highest = highest.max(number + run.1);
            Some(number + run.1)
        };
        self.members.iter().map(&mut in_book).collect()
    }
}
