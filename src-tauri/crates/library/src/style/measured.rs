//! A book measured once, with all that its author has set, for one call to draw on.

use std::sync::OnceLock;

use inkline_prose::measure::profile::Profile;

use super::judgment;
use super::reference::Reference;
use crate::book::chapters;
use crate::book::rules::{self, BookRules};
use crate::book::scope::{self, Mode, Scope};
use crate::book::toc::Chapter;
use crate::records::rows::Thread;
use crate::story::dossier::Dossier;
use crate::story::remarks::Remarks;
use crate::story::threads;
use crate::style::choice;
use crate::{Book, Result, Settings};

/// Its chapters are named by their index.
pub(crate) struct MeasuredBook {
    pub book: Book,
    pub scope: Scope,
    pub rules: BookRules,
    pub settings: Settings,
    pub dossier: Dossier,
    pub(super) lender: Option<Box<MeasuredBook>>,
    /// Another book has chosen to go by this one's voice.
    is_lender: bool,
    reference: OnceLock<Reference>,
    open_threads: OnceLock<Vec<Thread>>,
    pub(super) remarks: OnceLock<Remarks>,
}

pub(crate) fn measure(book: &Book) -> Result<MeasuredBook> {
    let settings = book.library.home.settings()?;
    let unusable =
        Vec::from_iter(settings.unusable_tolerances().into_iter().map(|metric| metric.label())).join("、");
    if !unusable.is_empty() {
        book.library.warn(format!(
            "{} 里{unusable}的容差写得不对，暂用推荐值。请在「容差」里重新设置。",
            book.library.home.state_file.display()
        ));
    }
    let rules = book.library.tolerate("写作规则", rules::load(book)).unwrap_or_default();
    let from_book = rules::voice_from(book);
    let mut lender = None;
    if from_book.is_some() {
        let studied =
            choice::lender(book).and_then(|lender| lender.map(|lender| measure(&lender)).transpose());
        lender = book.library.tolerate("沿用的文风（改按本书）", studied).flatten();
    }
    let scope = book.library.tolerate("基线范围（改按全书）", scope::load(book)).unwrap_or_default();
    Ok(MeasuredBook {
        book: book.clone(),
        scope: Scope { from_book, ..scope },
        dossier: Dossier::of(book),
        open_threads: OnceLock::new(),
        remarks: OnceLock::new(),
        reference: OnceLock::new(),
        rules,
        lender: lender.map(|lender| Box::new(MeasuredBook { is_lender: true, ..lender })),
        is_lender: false,
        settings,
    })
}

impl MeasuredBook {
    pub fn chapters(&self) -> &[Chapter] {
        self.book.chapters()
    }

    pub fn find(&self, reference: &str) -> Result<usize> {
        chapters::position(&self.book, reference)
    }

    pub fn file(&self, chapter: usize) -> &str {
        self.chapters()[chapter].file()
    }

    pub fn open_threads(&self) -> &[Thread] {
        // Read outside the cell: a worker that waits for parallel work within it could take up a job that asks again.
        self.open_threads.get().unwrap_or_else(|| {
            let open = self.book.library.tolerate("伏笔", threads::open(&self.book)).unwrap_or_default();
            self.open_threads.get_or_init(|| open)
        })
    }

    pub fn is_model_written(&self, chapter: usize) -> bool {
        self.chapters()[chapter].is_model_written()
    }

    pub fn measurable_chapters(&self) -> Vec<usize> {
        (0..self.chapters().len()).filter(|&at| self.chapters()[at].measures().is_some()).collect()
    }

    /// The measurable chapters, less prefaces and extras.
    pub fn story_chapters(&self) -> Vec<usize> {
        let mut chapters = self.measurable_chapters();
        chapters.retain(|&at| self.chapters()[at].number.is_some());
        chapters
    }

    pub fn profile(&self, chapter: usize) -> Option<&Profile> {
        self.book.profile(&self.chapters()[chapter])
    }

    /// This book's own, whether or not it borrows another's.
    pub(super) fn reference(&self) -> &Reference {
        self.reference.get_or_init(|| self.chosen_reference().unwrap_or_else(|| self.opening_reference()))
    }

    /// A choice that leaves no measurable chapter is no choice.
    fn chosen_reference(&self) -> Option<Reference> {
        let mode = self.scope.mode?;
        let ticked = self.scope.ticked();
        let mut chapters = self.measurable_chapters();
        chapters.retain(|&at| mode == Mode::All || ticked.contains(self.file(at).trim()));
        if chapters.is_empty() {
            return None;
        }
        let reference = Reference::chosen(&self.book, mode, chapters);
        if let Some(share) = reference.baseline.second_voice() {
            self.book.library.warn(format!(
                "基线里混着两种文风（较少的一种约占 {} 成），判定会变钝。请只选亲笔写的章，或采用建议的基线。",
                (10.0 * share).ceil()
            ));
        }
        Some(reference)
    }

    /// The story's chapters, or in a book that has none, whatever can be measured.
    pub(super) fn opening_candidates(&self) -> Vec<usize> {
        let chapters = self.story_chapters();
        if chapters.is_empty() { self.measurable_chapters() } else { chapters }
    }

    pub(super) fn opening_reference(&self) -> Reference {
        Reference::opening(&self.book, self.opening_candidates(), self.is_lender)
    }

    /// What the author says of their own voice. A judgment that a model saved serves until they do.
    pub fn voice_note(&self) -> Option<String> {
        let written = Some(self.rules.voice_note.trim()).filter(|note| !note.is_empty());
        let saved_judgment = || self.book.library.tolerate("文风判断", judgment::load(&self.book)).flatten();
        written.map(str::to_owned).or_else(saved_judgment).or_else(|| self.lender.as_ref()?.voice_note())
    }
}
