//! What the author's edits have taught, and what the author makes of it.

use std::sync::Arc;

use inkline_prose::findings::continuity::Facts;
use inkline_prose::findings::taste::{self, Lesson, LessonKind, Rework};
use inkline_prose::text::fold;

use super::measured::{self, MeasuredBook};
use super::reworks::hash_of;
use crate::book::rules;
use crate::{Book, BookHandle, Result, fail, open};

pub fn list(book: &Book) -> Result<Vec<Lesson>> {
    Ok(measured::measure(book)?.lessons())
}

/// A dropped lesson is not learnt again, until it is taken up by `is_dropped` being false.
pub fn set_dropped(book: &BookHandle, phrase: &str, is_dropped: bool) -> Result<()> {
    rules::change(book, |rules| {
        rules.dropped_lessons.retain(|dropped| dropped != phrase);
        if is_dropped {
            rules.dropped_lessons.push(phrase.to_owned());
        }
    })
}

/// A rule holds however the author edits from now on. The phrase is banned, and what a ban cannot say goes
/// into their note on their voice.
pub fn make_a_rule(book: &BookHandle, phrase: &str) -> Result<()> {
    let Some(lesson) = list(&open::look(book)?)?.into_iter().find(|lesson| lesson.phrase == phrase) else {
        fail!(NotFound, "「{phrase}」已经不在学到的习惯里了。要禁用它，请写进「禁用语」。");
    };
    rules::change(book, |rules| {
        if lesson.kind == LessonKind::Ending {
            rules.dropped_lessons.push(lesson.phrase);
        } else {
            rules.banned_phrases.push(lesson.phrase);
        }
        if lesson.kind != LessonKind::Struck {
            rules.voice_note = format!("{}\n{}。", rules.voice_note, lesson.text).trim().to_owned();
        }
    })
}

impl MeasuredBook {
    /// Less those that the author has dropped or has a rule about. Never ask inside parallel work.
    pub fn lessons(&self) -> Vec<Lesson> {
        let reworks = self.reworks();
        if reworks.is_empty() {
            return Vec::new();
        }
        let cards = self.dossier.entities.iter().flat_map(|entity| &entity.names);
        let names: Vec<String> = cards.map(|name| fold::simplified(name)).collect();
        let key =
            hash_of(("lessons", Vec::from_iter(reworks.iter().map(|rework| rework.fingerprint)), &names));
        let learnt = self.book.remember(key, || {
            let reworks: Vec<&Rework> = reworks.iter().map(Arc::as_ref).collect();
            taste::lessons(&reworks, &names)
        });
        let settled = [&self.rules.dropped_lessons[..], &self.rules.banned_phrases, &self.allowed()].concat();
        let is_open =
            |lesson: &&Lesson| !settled.iter().any(|phrase| fold::simplified(phrase) == lesson.phrase);
        learnt.iter().filter(is_open).cloned().collect()
    }

    /// [`MeasuredBook::facts`] with the lessons that bear on a chapter. What the author let stand in a
    /// chapter that taught one, or wrote before any did, is no fault.
    pub fn facts_and_lessons(&self, chapter: Option<usize>) -> Facts<'_> {
        let mut lessons = self.lessons();
        if let Some(at) = chapter {
            lessons.retain(|lesson| {
                let teachers: Vec<usize> =
                    lesson.chapters.iter().filter_map(|id| self.holder_of(id)).collect();
                let is_later = teachers.iter().any(|&teacher| teacher < at);
                !teachers.contains(&at) && (is_later || self.is_model_written(at))
            });
        }
        Facts { lessons, ..self.facts(chapter) }
    }
}
