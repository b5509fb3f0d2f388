//! The one way that any text is judged against a book's reference.

use std::borrow::Cow;

use inkline_prose::findings::AuditedProfile;
use inkline_prose::findings::Habits;
use inkline_prose::measure::profile::Profile;
use inkline_prose::text::document::Document;
use inkline_prose::voice::anchors::Pool;
use inkline_prose::voice::{Author, Baseline, Basis, Drift, Standing, Voice};
use rayon::prelude::*;

use super::measured::MeasuredBook;
use super::reference::{Origin, Reference};
use crate::book::names;
use crate::book::scope::Mode;

/// A book's reference, as it applies to one text.
#[derive(Clone, Copy)]
pub(crate) struct Yardstick<'s> {
    /// The book whose chapters the reference is made of: the text's own, or one that lends its voice.
    pub keeper: &'s MeasuredBook,
    pub reference: &'s Reference,
    is_borrowed: bool,
    /// The keeper's chapter that the text is, or stands in for.
    pub judged: Option<usize>,
    borrower: Option<Borrower<'s>>,
}

/// The book that a text belongs to, where its voice is another's.
#[derive(Clone, Copy)]
struct Borrower<'s> {
    book: &'s MeasuredBook,
    judged: Option<usize>,
}

impl<'s> Borrower<'s> {
    /// Those of its opening. `None` while it has no chapter.
    fn habits_without(self, left_out: &[usize]) -> Option<Habits<'s>> {
        let mut opening = self.book.opening_candidates();
        opening.truncate(Baseline::opening_length(
            opening.iter().map(|&at| self.book.chapters()[at].word_count()),
        ));
        if opening.is_empty() {
            return None;
        }
        opening.retain(|at| Some(*at) != self.judged && !left_out.contains(at));
        Some(self.book.habits_of(opening))
    }
}

impl MeasuredBook {
    /// `judged` is the chapter that the text is, or stands in for.
    pub fn yardstick(&self, judged: Option<usize>) -> Yardstick<'_> {
        match &self.lender {
            Some(lender) => Yardstick {
                is_borrowed: true,
                borrower: Some(Borrower { book: self, judged }),
                ..lender.yardstick(None)
            },
            None => Yardstick { judged, ..Yardstick::new(self, self.reference()) },
        }
    }

    fn habits_of(&self, chapters: Vec<usize>) -> Habits<'_> {
        let book = &self.book;
        Habits::of(
            chapters.into_par_iter().filter_map(|at| book.audited_profile(&book.chapters()[at])).collect(),
        )
    }
}

impl<'s> Yardstick<'s> {
    pub fn new(keeper: &'s MeasuredBook, reference: &'s Reference) -> Yardstick<'s> {
        Yardstick { keeper, reference, is_borrowed: false, judged: None, borrower: None }
    }

    /// The same reference, for a chapter of the book that it serves.
    pub fn for_chapter(self, chapter: usize) -> Yardstick<'s> {
        let borrower = self.borrower.map(|borrower| Borrower { judged: Some(chapter), ..borrower });
        Yardstick { judged: Some(chapter).filter(|_| !self.is_borrowed), borrower, ..self }
    }

    /// The same reference, for a chapter of the book that it is made of.
    pub fn for_keepers_chapter(self, chapter: usize) -> Yardstick<'s> {
        Yardstick { judged: Some(chapter), borrower: None, ..self }
    }

    pub fn judges_a_member(&self) -> bool {
        self.judged.is_some_and(|judged| self.reference.chapters.binary_search(&judged).is_ok())
    }

    pub fn basis(&self) -> Basis {
        self.reference.baseline.basis()
    }

    pub fn voice(&self) -> Cow<'s, Voice<'static>> {
        self.reference.baseline.voice_for(self.judged)
    }

    pub fn standing(&self, text: &Profile) -> Standing {
        self.voice().standing(text)
    }

    /// [`Yardstick::standing`] with all that explains it.
    pub fn drift(&self, document: &Document, audited_profile: &AuditedProfile, pool: &Pool) -> Drift {
        let author =
            Author { voice: &self.voice(), habits: &self.habits(), pool, reference: &self.in_words() };
        Drift::of(document, audited_profile, &author)
    }

    pub fn habits(&self) -> Habits<'s> {
        self.habits_without(self.judged.as_slice())
    }

    /// `left_out` are chapters of the book that the reference serves.
    pub fn habits_without(&self, left_out: &[usize]) -> Habits<'s> {
        let mut habits = self.members_without(left_out);
        if let Some(own) = self.borrower.and_then(|borrower| borrower.habits_without(left_out)) {
            habits = habits.told_as(own);
        }
        match self.basis() {
            Basis::Author => habits,
            Basis::People => habits.of_narration_alone(),
        }
    }

    /// What the book is like, even where that is no voice to keep.
    pub fn members(&self) -> Habits<'s> {
        self.members_without(self.judged.as_slice())
    }

    fn members_without(&self, left_out: &[usize]) -> Habits<'s> {
        let is_left_out = |at: &usize| Some(*at) == self.judged || !self.is_borrowed && left_out.contains(at);
        let members = Vec::from_iter(self.reference.baseline.chapters().filter(|at| !is_left_out(at)));
        self.keeper.habits_of(members)
    }

    pub fn in_words(&self) -> String {
        let Reference { origin, chapters, .. } = self.reference;
        let count = chapters.len();
        let numbers: Vec<u32> = chapters.iter().filter_map(|&at| self.keeper.chapters()[at].number).collect();
        let which = match numbers.len() == count {
            true => format!("第 {} 章", names::ranges(&numbers)),
            false => format!(" {count} 章"),
        };
        let story = self.keeper.story_chapters();
        let skips_some = story.iter().zip(chapters).any(|(at, member)| at != member);
        let skipped = if skips_some {
            format!("（{}，模型写的和已偏离的不算）", which.trim())
        } else {
            String::new()
        };
        match origin {
            _ if self.is_borrowed => {
                format!("沿用《{}》的文风，以它的 {count} 章为准", self.keeper.book.name)
            }
            Origin::People => "这本书里还没有你自己的文风可以参照，暂以一般作者的写法为准".to_owned(),
            _ if count == 0 => "还没有可以参照的章".to_owned(),
            Origin::Chosen(Mode::All) => format!("以全书 {count} 章为准"),
            Origin::Chosen(Mode::Custom) => format!("以你选的{which}为准"),
            Origin::Opening => format!("还没有选基线，暂以开头的 {count} 章为准{skipped}"),
            Origin::ModelsOpening => format!("还没有选基线，每一章又都是模型写的，暂以开头的 {count} 章为准"),
        }
    }
}
