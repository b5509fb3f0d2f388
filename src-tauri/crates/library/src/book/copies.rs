//! A sync client's conflict copy is no chapter, and nor is an earlier draft: each is another version of one.

use std::collections::{BTreeSet, HashMap};

use inkline_prose::measure::fingerprint::{Fingerprint, SAMPLE_SIZE};
use inkline_prose::project::versions;

use super::chapter_file::{CopyName, Sureness, without_extension};
use super::handle::BookHandle;
use super::scan::Found;
use super::toc::{Chapter, Toc};
use super::view;
use crate::disk::hash::Hash;
use crate::log::index::CHAPTER;
use crate::log::reader::Log;

/// By the file of their chapter.
pub type Copies<'f> = HashMap<&'f str, Vec<&'f Found>>;

struct Folder<'f> {
    book: &'f BookHandle,
    files: &'f [Found],
}

/// The files that are chapters, and the copies. A copy of nothing is a chapter, so that no text is hidden.
/// `files` are sorted by name.
pub fn set_apart<'f>(book: &'f BookHandle, files: &'f [Found]) -> (Vec<&'f Found>, Copies<'f>) {
    let folder = Folder { book, files };
    let mut chapters = Vec::with_capacity(files.len());
    let mut copies = Copies::new();
    for file in files {
        match folder.original_of(file) {
            Some(original) => copies.entry(&original.file).or_default().push(file),
            None => chapters.push(file),
        }
    }
    (chapters, copies)
}

/// Takes the earlier drafts out of a project's `files`, but for those that the author says are chapters.
pub fn take_drafts<'f>(book: &BookHandle, files: &mut Vec<&'f Found>) -> Copies<'f> {
    let mut drafts = Copies::new();
    let Some(place) = &book.place else { return drafts };
    let stems = Vec::from_iter(files.iter().map(|found| without_extension(&found.file)));
    let mut is_draft = vec![false; files.len()];
    for (earlier, latest) in versions::superseded(&stems) {
        if !place.taken.contains(&files[earlier].file) {
            is_draft[earlier] = true;
            drafts.entry(&files[latest].file).or_default().push(files[earlier]);
        }
    }
    let mut is_draft = is_draft.into_iter();
    files.retain(|_| is_draft.next() == Some(false));
    drafts
}

pub fn beside(copies: &Copies, chapter: &Found) -> Vec<String> {
    copies.get(&chapter.file[..]).into_iter().flatten().map(|copy| copy.file.clone()).collect()
}

/// Copies and drafts are known by their chapter's name. Each, with its name once the chapter's is `file`.
pub fn renamed<'c>(chapter: &'c Chapter, file: &str) -> Vec<(&'c String, String)> {
    let stem = without_extension(file);
    let as_copy = |copy: &'c String| {
        let suffix = copy.strip_prefix(without_extension(chapter.file()));
        (copy, suffix.map_or_else(|| copy.clone(), |suffix| format!("{stem}{suffix}")))
    };
    let as_draft = |draft: &'c String| {
        let own = without_extension(draft);
        (draft, versions::marked_like(stem, own) + &draft[own.len()..])
    };
    chapter.copies.iter().map(as_copy).chain(chapter.drafts.iter().map(as_draft)).collect()
}

/// Pairs of chapters that are one chapter twice, as when a sync brings an edit under a name that has been given up.
pub fn doubles<'t>(book: &BookHandle, toc: &'t Toc, log: &Log) -> Vec<[&'t Chapter; 2]> {
    let print = |chapter: &'t Chapter| view::print(book, chapter.file(), chapter.measured.as_ref().ok()?);
    let mut holders: HashMap<Hash, usize> = HashMap::new();
    let mut pairs = BTreeSet::new();
    for (at, chapter) in toc.chapters.iter().enumerate().filter(|(_, chapter)| chapter.measures().is_some()) {
        let earlier = log.index.trail(CHAPTER, chapter.id()).iter().map(|step| step.body);
        for body in earlier.chain([chapter.entry.state.body]).filter(|body| !body.is_none()) {
            let first = *holders.entry(body).or_insert(at);
            if first != at {
                pairs.insert([first, at]);
            }
        }
    }
    let pairs = pairs.into_iter().map(|pair| pair.map(|at| &toc.chapters[at]));
    pairs.filter(|[first, second]| are_alike(print(first), print(second))).collect()
}

fn are_alike(own: Option<&Fingerprint>, other: Option<&Fingerprint>) -> bool {
    own.zip(other).is_some_and(|(own, other)| own.shared_with(other) >= SAMPLE_SIZE / 2)
}

impl<'f> Folder<'f> {
    fn named(&self, file: &str) -> Option<&'f Found> {
        Some(&self.files[self.files.binary_search_by(|found| found.file.as_str().cmp(file)).ok()?])
    }

    fn print<'m>(&self, found: &'m Found) -> Option<&'m Fingerprint> {
        view::print(self.book, &found.file, found.measured.as_ref().ok()?)
    }

    fn original_of(&self, file: &Found) -> Option<&'f Found> {
        let resembles = |other: &&Found| are_alike(self.print(file), self.print(other));
        let original = match CopyName::of(&file.file) {
            Some(CopyName { original, sureness: Sureness::Counted }) => {
                self.named(&original).filter(resembles)?
            }
            // The chapter may have been renamed since.
            Some(CopyName { original, sureness: Sureness::Declared }) => {
                self.named(&original).or_else(|| {
                    self.files.iter().filter(|other| CopyName::of(&other.file).is_none()).find(resembles)
                })?
            }
            // OneDrive adds the computer's name, which may be anything.
            None => {
                let (stem, extension) = file.file.rsplit_once('.')?;
                let shorter = stem.rmatch_indices('-').map(|(at, _)| format!("{}.{extension}", &stem[..at]));
                shorter.filter_map(|name| self.named(&name)).find(resembles)?
            }
        };
        Some(self.original_of(original).unwrap_or(original))
    }
}
