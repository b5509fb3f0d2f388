//! What may be offered to a model as the author's voice: never a model's chapter, a drifted one, or a
//! paragraph with a finding.

use inkline_prose::anchors::{Pool, Source};
use inkline_prose::audit;
use inkline_prose::document::Document;
use inkline_prose::stats::spread;
use rayon::prelude::*;

use super::yardstick::Yardstick;
use crate::store::chapters;

/// How many chapters are read for something to compare a fault with, for anchors that span the baseline,
/// and for the passage nearest a scene.
pub const CHAPTERS_FOR_COMPARING: usize = 4;
pub const CHAPTERS_FOR_ANCHORS: usize = 10;
pub const CHAPTERS_FOR_SCENE: usize = 60;

impl Yardstick<'_> {
    /// Draws on up to `most` of the author's chapters.
    pub fn with_pool<T>(&self, most: usize, draw: impl FnOnce(&Pool) -> T) -> T {
        let book = &self.keeper.book;
        let read = |at: usize| {
            Some((at, book.library.tolerate("风格锚段", chapters::read(book, self.keeper.file(at)))?.text))
        };
        let texts: Vec<(usize, String)> = self.offered_chapters(most).into_iter().filter_map(read).collect();
        draw(&Pool(texts.par_iter().map(|(at, text)| self.source(*at, text)).collect()))
    }

    fn source<'t>(&'t self, at: usize, text: &'t str) -> Source<'t> {
        let own = self.for_keepers_chapter(at);
        let document = Document::parse(text);
        let findings =
            self.keeper.with_context(Some(at), own.habits(), |context| audit::audit(&document, context));
        let is_judged =
            self.keeper.chapters()[at].profile().is_some_and(|profile| own.standing(profile).is_judged());
        let strays = if is_judged { own.voice().passages(&document, false) } else { Vec::new() };
        Source::new(self.keeper.file(at), document, &findings, &strays)
    }

    fn offered_chapters(&self, most: usize) -> Vec<usize> {
        let is_by_hand = |at: &usize| !self.keeper.is_model_written(*at);
        let in_reference = &self.reference.chapters;
        let in_book: Vec<usize> = self.keeper.measurable_chapters().iter().map(|&(at, _)| at).collect();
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
            let profile = self.keeper.chapters()[at].profile();
            profile.is_none_or(|profile| self.for_keepers_chapter(at).standing(profile).strays())
        };
        spread(chapters.len(), most).into_iter().map(|nth| chapters[nth]).filter(|&at| !strays(at)).collect()
    }
}
