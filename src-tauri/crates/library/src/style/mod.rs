//! A book's voice: which chapters define it, and how a text stands against them.

pub mod check;
pub mod fix_plan;
pub mod fixes;
pub mod overview;
pub mod report;
pub mod review;
pub mod scope;
pub mod timeline;

use inkline_prose::anchors::{Anchor, Pool, Skeleton};
use inkline_prose::bands::Baseline;
use inkline_prose::drift::{Background, Voice};
use inkline_prose::profile::Profile;

use crate::book::ChapterFile;
use crate::cache::Chapter;
use crate::ledger::Ledger;
use crate::story::cast::Wording;
use crate::{Book, Result, Settings};
use scope::{Scope, ScopeInfo};

/// A book measured once, with all that its author has set, for one call to draw on.
pub(crate) struct Study {
    pub book: Book,
    pub chapters: Vec<Chapter>,
    pub scope: Scope,
    pub ledger: Ledger,
    pub settings: Settings,
    pub wording: Wording,
}

/// The measurable chapters that a baseline is taken from.
pub(crate) struct Sample<'s> {
    book: &'s Book,
    pub chapters: Vec<&'s Chapter>,
    pub profiles: Vec<&'s Profile>,
    pub info: ScopeInfo,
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
        Ok(Study {
            book: self.clone(),
            scope: self.library.tolerate("基线范围（改按全书）", self.scope()).unwrap_or_default(),
            ledger: self.marks_of(&chapters),
            wording: self.library.tolerate("设定表", self.wording()).unwrap_or_default(),
            chapters,
            settings,
        })
    }
}

impl Study {
    pub fn find(&self, reference: &str) -> Result<&ChapterFile> {
        self.book
            .find_among(&self.chapters.iter().map(|chapter| &chapter.name).collect::<Vec<_>>(), reference)
    }
}

impl<'s> Sample<'s> {
    pub fn voice(&self) -> Voice<'s> {
        let voice = Voice::of(Background::embedded(), &self.profiles);
        self.warn_if_mixed(&voice);
        voice
    }

    fn warn_if_mixed(&self, voice: &Voice) {
        if let Some(fewer) = voice.second_voice() {
            let share = (fewer * 10).div_ceil(voice.chapter_count());
            self.book.library.warn(format!(
                "基线里混着两种文风（较少的一种约占 {share} 成），判定会变钝。请只选亲笔写的章，或采用建议的基线。"
            ));
        }
    }

    pub fn baseline(&self) -> Option<Baseline> {
        Baseline::of(&self.profiles)
    }

    pub fn read(&self, index: usize) -> Option<String> {
        Some(self.book.library.tolerate("风格锚段", self.book.read(&self.chapters[index].name.file))?.text)
    }

    pub fn anchors(&self) -> Vec<Anchor> {
        self.draw(|pool| pool.anchors())
    }

    pub fn skeletons(&self) -> Vec<Skeleton> {
        self.draw(|pool| pool.skeletons())
    }

    pub fn draw<T>(&self, pick: impl FnOnce(&Pool) -> T) -> T {
        let stocks = self
            .chapters
            .iter()
            .zip(&self.profiles)
            .map(|(chapter, profile)| (chapter.name.file.as_str(), &profile.stock));
        pick(&Pool { chapters: stocks.collect(), read: &|index| self.read(index) })
    }
}
