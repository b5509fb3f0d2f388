//! A book's voice: which chapters define it, and how a text stands against them.

mod borrowing;
pub mod check;
pub mod fix_plan;
pub mod fixes;
pub(crate) mod offer;
pub mod overview;
pub(crate) mod reference;
pub mod report;
pub mod review;
pub mod scope;
mod selection;
pub mod timeline;

use std::sync::OnceLock;

use inkline_prose::drift::Numbered;

use crate::cache::Chapter;
use crate::ledger::Ledger;
use crate::story::cast::Wording;
use crate::{Book, Result, Settings};
use reference::Reference;
use scope::Scope;

/// A book measured once, with all that its author has set, for one call to draw on.
/// Its chapters are named by their index.
pub(crate) struct Study {
    pub book: Book,
    pub chapters: Vec<Chapter>,
    pub scope: Scope,
    pub ledger: Ledger,
    pub settings: Settings,
    pub wording: Wording,
    lender: Option<Box<Study>>,
    reference: OnceLock<Reference>,
}

impl Book {
    pub(crate) fn study(&self) -> Result<Study> {
        let settings = self.library.home.settings()?;
        let unusable = settings.unusable_tolerances().join("、");
        if !unusable.is_empty() {
            self.library.warn(format!(
                "{} 里{unusable}的容差写得不对，暂用推荐值。请在「容差」里重新设置。",
                self.library.home.state_file.display()
            ));
        }
        let chapters = self.survey()?;
        let ledger = self.marks_of(&chapters);
        let mut lender = None;
        if ledger.voice_from.is_some() {
            let studied = self.lender().and_then(|lender| lender.map(|lender| lender.study()).transpose());
            lender = self.library.tolerate("沿用的文风（改按本书）", studied).flatten().map(Box::new);
        }
        let scope = self.library.tolerate("基线范围（改按全书）", self.scope()).unwrap_or_default();
        Ok(Study {
            book: self.clone(),
            scope: Scope { from_book: ledger.voice_from.clone(), ..scope },
            wording: self.library.tolerate("设定表", self.wording()).unwrap_or_default(),
            reference: OnceLock::new(),
            ledger,
            lender,
            chapters,
            settings,
        })
    }
}

impl Study {
    pub fn find(&self, reference: &str) -> Result<usize> {
        let names: Vec<_> = self.chapters.iter().map(|chapter| &chapter.name).collect();
        let found = self.book.find_among(&names, reference)?;
        Ok(names.iter().position(|name| name.file == found.file).expect("it was found among them"))
    }

    pub fn file(&self, chapter: usize) -> &str {
        &self.chapters[chapter].name.file
    }

    pub fn is_model_written(&self, chapter: usize) -> bool {
        self.ledger.model_written.contains(self.file(chapter))
    }

    pub fn measurable_chapters(&self) -> Vec<Numbered<'_>> {
        self.chapters.iter().enumerate().filter_map(|(at, chapter)| Some((at, chapter.profile()?))).collect()
    }

    /// The measurable chapters, less prefaces and extras.
    pub fn story_chapters(&self) -> Vec<Numbered<'_>> {
        let mut chapters = self.measurable_chapters();
        chapters.retain(|&(at, _)| self.chapters[at].name.number.is_some());
        chapters
    }

    /// What the author says of their own voice. A judgment that a model saved serves until they do.
    pub fn voice_note(&self) -> Option<String> {
        let written = Some(self.ledger.wishes.voice_note.trim()).filter(|note| !note.is_empty());
        let saved_judgment = || self.book.library.tolerate("文风判断", self.book.saved_judgment()).flatten();
        written.map(str::to_owned).or_else(saved_judgment).or_else(|| self.lender.as_ref()?.voice_note())
    }
}
