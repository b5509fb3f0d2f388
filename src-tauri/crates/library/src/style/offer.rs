//! What may be offered to a model as the author's voice: never a model's chapter, a drifted one, or a
//! paragraph with a finding.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use inkline_prose::findings;
use inkline_prose::text::document::Document;
use inkline_prose::text::stats::spread;
use inkline_prose::voice::anchors::{self, Pool, Source};
use rayon::prelude::*;

use super::measured::MeasuredBook;
use super::reference::Origin;
use super::yardstick::Yardstick;
use crate::book::chapter_text;

/// How many chapters are read for something to compare a fault with, for anchors that span the baseline,
/// and for the passage nearest a scene.
pub const CHAPTERS_FOR_COMPARING: usize = 4;
pub const CHAPTERS_FOR_ANCHORS: usize = 10;
pub const CHAPTERS_FOR_SCENE: usize = 60;

impl Yardstick<'_> {
    /// Draws on up to `most` of the author's chapters.
    pub fn with_pool<T>(&self, most: usize, draw: impl FnOnce(&mut Pool) -> T) -> T {
        self.with_pool_of(self.offered_chapters(most), draw)
    }

    /// The same from the author's last chapters before `end` that are not in the reference.
    pub fn with_latest_pool<T>(&self, end: usize, most: usize, draw: impl FnOnce(&mut Pool) -> T) -> T {
        let is_offered = |at: &usize| {
            self.reference.origin != Origin::People
                && !self.keeper.is_model_written(*at)
                && self.reference.chapters.binary_search(at).is_err()
        };
        let latest = (0..end.min(self.keeper.chapters().len())).rev().filter(is_offered).take(most).collect();
        self.with_pool_of(self.in_style(latest, most), draw)
    }

    fn with_pool_of<T>(&self, chapters: Vec<usize>, draw: impl FnOnce(&mut Pool) -> T) -> T {
        let book = &self.keeper.book;
        let read = |at: usize| {
            Some((
                at,
                book.library.tolerate("风格锚段", chapter_text::read(book, self.keeper.file(at)))?.text,
            ))
        };
        let texts: Vec<(usize, String)> = chapters.into_iter().filter_map(read).collect();
        draw(&mut Pool(texts.par_iter().map(|(at, text)| self.source(*at, text)).collect()))
    }

    fn source<'t>(&'t self, at: usize, text: &'t str) -> Source<'t> {
        let chapter = &self.keeper.chapters()[at];
        let document = chapter.document(text);
        // The same few chapters are offered call after call.
        let mut lines = BTreeSet::clone(
            &self.keeper.book.remember(self.audit_key(at, text), || self.faulty_lines(at, &document)),
        );
        if !chapter.is_model_written() {
            lines.extend(chapter.entry.state.authorship.models_lines_in(text, chapter.file()));
        }
        Source::new(self.keeper.file(at), document, lines)
    }

    fn faulty_lines(&self, at: usize, document: &Document) -> BTreeSet<usize> {
        let own = self.for_keepers_chapter(at);
        let findings =
            self.keeper.with_context(Some(at), own.habits(), self.keeper.wording_facts(), |context| {
                findings::audit(document, context)
            });
        let is_judged = self.keeper.profile(at).is_some_and(|profile| own.standing(profile).is_judged());
        let strays = if is_judged { own.voice().passages(document, false) } else { Vec::new() };
        anchors::faulty_lines(document, &findings, &strays)
    }

    /// Of all that [`Yardstick::faulty_lines`] goes by.
    fn audit_key(&self, at: usize, text: &str) -> u64 {
        let MeasuredBook { rules, dossier, .. } = self.keeper;
        let chapters = self.keeper.chapters();
        let mut hasher = DefaultHasher::new();
        (
            text,
            at,
            &chapters[at].entry.marks.dismissed,
            chapters[at].word_count(),
            self.reference.origin == Origin::Opening,
        )
            .hash(&mut hasher);
        (self.keeper.allowed(), rules.target_chars, self.keeper.wording().banned).hash(&mut hasher);
        self.keeper.remarks(at).iter().for_each(|remark| remark.id.hash(&mut hasher));
        (dossier.numbers_are_plot(), &self.reference.chapters).hash(&mut hasher);
        for chapter in self.reference.chapters.iter().map(|&member| &chapters[member]).chain(&chapters[..at])
        {
            (chapter.number, chapter.entry.state.hash, &chapter.entry.marks.bounds).hash(&mut hasher);
        }
        hasher.finish()
    }

    fn offered_chapters(&self, most: usize) -> Vec<usize> {
        if self.reference.origin == Origin::People {
            return Vec::new();
        }
        let is_by_hand = |at: &usize| !self.keeper.is_model_written(*at);
        let in_reference = &self.reference.chapters;
        let in_book: Vec<usize> = self.keeper.measurable_chapters();
        for chapters in [in_reference, &in_book] {
            let offered = self.in_style(chapters.iter().copied().filter(is_by_hand).collect(), most);
            if !offered.is_empty() {
                return offered;
            }
        }
        let offered = self.in_style(in_reference.clone(), most);
        if !offered.is_empty() {
            self.keeper.book.library.warn(format!(
                "《{}》里没有可以参照的亲笔章节，锚段暂时取自模型写的章。标错了的话，作者可在「基线范围」里更正。",
                self.keeper.book.name
            ));
        }
        offered
    }

    /// An even sample of `chapters`, less the one being judged and any that has drifted or may have.
    fn in_style(&self, mut chapters: Vec<usize>, most: usize) -> Vec<usize> {
        chapters.retain(|&at| Some(at) != self.judged);
        let strays = |at: usize| {
            let profile = self.keeper.profile(at);
            profile.is_none_or(|profile| self.for_keepers_chapter(at).standing(profile).strays())
        };
        spread(chapters.len(), most).into_iter().map(|nth| chapters[nth]).filter(|&at| !strays(at)).collect()
    }
}
