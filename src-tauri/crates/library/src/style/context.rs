//! What a chapter is audited against. There is one way to gather it, so that every tool and the panel agree.

use std::collections::BTreeSet;

use inkline_prose::findings::continuity::{Ban, Facts, UsesNearby, Wording};
use inkline_prose::findings::remarks::Remark;
use inkline_prose::findings::{Context, Habits};
use inkline_prose::text::clip;

use super::measured::MeasuredBook;
use super::nearby::{self, Nearby};
use crate::book::chapter_text;
use crate::book::toc::Chapter;
use crate::story::remarks::Remarks;

const RECENT_CHAPTERS: usize = 3;
const THREAD_CHARS: usize = 40;

/// `chapter` is the one that a text is or stands in for. Without one, the text would be the next.
impl MeasuredBook {
    pub fn with_context<T>(
        &self,
        chapter: Option<usize>,
        habits: Habits,
        facts: Facts,
        work: impl FnOnce(&Context) -> T,
    ) -> T {
        let earlier = self.chapters()[..chapter.unwrap_or(self.chapters().len())].iter().rev();
        let recent: Vec<(&Chapter, String)> = earlier
            .filter(|chapter| chapter.number.is_some() && chapter.measures().is_some())
            .take(RECENT_CHAPTERS)
            .filter_map(|chapter| Some((chapter, chapter_text::read(&self.book, chapter.file()).ok()?.text)))
            .collect();
        work(&Context {
            habits,
            recent: recent
                .iter()
                .map(|(chapter, text)| (chapter.name.stem(), chapter.document(text)))
                .collect(),
            target_chars: self.rules.target_chars,
            numbers_are_plot: self.dossier.numbers_are_plot(),
            ..self.bare_context(chapter, facts)
        })
    }

    /// Enough for the rules that rest on a record.
    pub fn bare_context<'f>(&self, chapter: Option<usize>, facts: Facts<'f>) -> Context<'f> {
        Context {
            facts,
            allowed: self.allowed(),
            dismissed: self.dismissed(chapter),
            remarks: chapter.map(|at| self.remarks(at)).unwrap_or_default(),
            ..Context::default()
        }
    }

    pub(super) fn remarks(&self, chapter: usize) -> Vec<Remark> {
        self.remarks.get_or_init(|| Remarks::of(&self.book)).on(&self.book, &self.chapters()[chapter])
    }

    pub fn facts(&self, chapter: Option<usize>) -> Facts<'_> {
        let number = chapter.map_or(Some(self.book.next_number()), |at| self.chapters()[at].number);
        let own = chapter.unwrap_or(self.chapters().len());
        let nearby = Nearby::of(&self.book, own..own + 1);
        Facts {
            overdue: number.map(|number| self.overdue_threads(number)).unwrap_or_default(),
            earlier_with: Some(Box::new(move |phrases| nearby::earlier_with(&self.book, own, phrases))),
            ..self.facts_but_threads(number, Box::new(move |word| nearby.uses(own, word)))
        }
    }

    pub fn facts_but_threads<'f>(&self, number: Option<u32>, uses_nearby: UsesNearby<'f>) -> Facts<'f> {
        Facts { wording: self.wording(), uses_nearby: Some(uses_nearby), ..self.dossier.facts(number) }
    }

    /// Those that bear on how a chapter is written, and not on what happens in it.
    pub fn wording_facts(&self) -> Facts<'_> {
        Facts { wording: Wording { banned: self.wording().banned, ..Wording::default() }, ..Facts::default() }
    }

    pub(super) fn allowed(&self) -> Vec<String> {
        [self.rules.allowed_phrases.clone(), self.dossier.allowed_words()].concat()
    }

    pub(super) fn dismissed(&self, chapter: Option<usize>) -> BTreeSet<String> {
        chapter.map(|at| self.chapters()[at].entry.marks.dismissed.clone()).unwrap_or_default()
    }

    /// The worldview's, with the author's own banned phrases.
    pub fn wording(&self) -> Wording {
        let mut wording = self.dossier.wording.clone();
        let ban = |phrase: &String| Ban { word: phrase.clone(), instead: None };
        wording.banned.extend(self.rules.banned_phrases.iter().map(ban));
        wording
    }

    fn overdue_threads(&self, number: u32) -> Vec<String> {
        let mut overdue = Vec::new();
        for thread in self.open_threads().iter().filter(|thread| !thread.is_secret_at(number)) {
            if let Some(due) = thread.due().filter(|&due| due < number) {
                overdue.push(format!(
                    "伏笔「{}」定在第 {due} 章回收",
                    clip(&thread.content.text(), THREAD_CHARS)
                ));
            }
        }
        overdue
    }
}
