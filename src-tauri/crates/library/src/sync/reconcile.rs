//! Tells which of the files found is which of the chapters stored: by content first and name second.
//! It reads and writes nothing.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use inkline_prose::fingerprint::Fingerprint;

use crate::store::chapter_file::ChapterFile;

/// Fewer shared phrases than this could be chance, unless the name is the same too.
const LEAST_SHARED: usize = 4;
/// What the same name, and the same file underneath, each count for beside shared phrases.
const CLUE_WEIGHT: usize = 2;
/// A phrase that this many files have tells none of them apart.
const MOST_HOLDERS: usize = 20;

/// A chapter as stored, or a file as found.
#[derive(Clone, Copy)]
pub struct Seen<'s> {
    pub file: &'s str,
    /// `None` for a file that cannot be read.
    pub print: Option<&'s Fingerprint>,
    pub born: Option<u64>,
    /// Its file went earlier, so its name says nothing now.
    pub is_gone: bool,
}

#[derive(Debug, Default)]
pub struct Reconciled {
    /// For each file found, the stored chapter that it is.
    pub identities: Vec<Option<usize>>,
    /// Stored chapters that some file may be, though which cannot be told.
    pub unsure: BTreeSet<usize>,
}

pub fn reconcile(stored: &[Seen], found: &[Seen]) -> Reconciled {
    let mut matching = Matching {
        stored,
        found,
        is_matched: vec![false; stored.len()],
        by_name: found.iter().enumerate().map(|(at, file)| (file.file, at)).collect(),
        result: Reconciled { identities: vec![None; found.len()], ..Reconciled::default() },
    };
    matching.pair_unchanged();
    matching.pair_same_bodies();
    matching.pair_resembling();
    matching.pair_rewritten();
    let Matching { is_matched, mut result, .. } = matching;
    result.unsure.retain(|&chapter| !is_matched[chapter]);
    result
}

impl Seen<'_> {
    fn number(&self) -> Option<u32> {
        ChapterFile::named(self.file)?.number
    }

    fn body(&self) -> Option<u64> {
        self.print.map(|print| print.body).filter(|&body| body != 0)
    }

    fn shared_with(&self, other: &Seen) -> usize {
        self.print.zip(other.print).map_or(0, |(own, other)| own.shared_with(other))
    }

    fn is_named_as(&self, file: &Seen) -> bool {
        !self.is_gone && self.file == file.file
    }

    fn is_born_with(&self, file: &Seen) -> bool {
        self.born.is_some() && self.born == file.born
    }

    fn clues_to(&self, file: &Seen) -> usize {
        usize::from(self.is_named_as(file)) + usize::from(self.is_born_with(file))
    }
}

struct Matching<'m> {
    stored: &'m [Seen<'m>],
    found: &'m [Seen<'m>],
    is_matched: Vec<bool>,
    by_name: HashMap<&'m str, usize>,
    result: Reconciled,
}

impl Matching<'_> {
    fn pair(&mut self, chapter: usize, file: usize) {
        self.is_matched[chapter] = true;
        self.result.identities[file] = Some(chapter);
    }

    fn is_free(&self, file: usize) -> bool {
        self.result.identities[file].is_none()
    }

    fn chapters_left(&self) -> Vec<usize> {
        (0..self.stored.len()).filter(|&chapter| !self.is_matched[chapter]).collect()
    }

    fn files_left(&self) -> Vec<usize> {
        (0..self.found.len()).filter(|&file| self.is_free(file)).collect()
    }

    /// The file of its name, if that is still free.
    fn namesake(&self, chapter: usize) -> Option<usize> {
        let file = *self.by_name.get(self.stored[chapter].file)?;
        (!self.stored[chapter].is_gone && self.is_free(file)).then_some(file)
    }

    fn pair_unchanged(&mut self) {
        for (chapter, stored) in self.stored.iter().enumerate() {
            if let Some(file) = self.namesake(chapter)
                && stored.body().is_some()
                && stored.body() == self.found[file].body()
            {
                self.pair(chapter, file);
            }
        }
    }

    fn pair_same_bodies(&mut self) {
        let mut by_body: HashMap<u64, (Vec<usize>, Vec<usize>)> = HashMap::new();
        for file in self.files_left() {
            if let Some(body) = self.found[file].body() {
                by_body.entry(body).or_default().1.push(file);
            }
        }
        for chapter in self.chapters_left() {
            if let Some((chapters, _)) = self.stored[chapter].body().and_then(|body| by_body.get_mut(&body)) {
                chapters.push(chapter);
            }
        }
        let mut groups: Vec<_> = by_body.into_values().collect();
        groups.sort();
        for (mut chapters, files) in groups {
            if chapters.iter().any(|&chapter| !self.stored[chapter].is_gone) {
                chapters.retain(|&chapter| !self.stored[chapter].is_gone);
            }
            self.pair_alike(&chapters, &files);
        }
    }

    /// All of these have one body.
    fn pair_alike(&mut self, chapters: &[usize], files: &[usize]) {
        if let [chapter] = *chapters
            && let Some(edited) = self.edited_after_copying(chapter, files)
        {
            self.pair(chapter, edited);
        } else if chapters.len() == files.len() {
            let mut files = files.to_vec();
            files.sort_by_cached_key(|&file| self.found[file].number());
            chapters.iter().zip(files).for_each(|(&chapter, file)| self.pair(chapter, file));
        } else if chapters.len().max(files.len()) <= MOST_HOLDERS {
            let score = |chapter: usize, file: usize| {
                let (stored, found) = (&self.stored[chapter], &self.found[file]);
                2 * stored.clues_to(found) + usize::from(stored.number() == found.number())
            };
            let pairs = chapters.iter().flat_map(|&chapter| files.iter().map(move |&file| (chapter, file)));
            self.pair_best(pairs.map(|(chapter, file)| (score(chapter, file), chapter, file)).collect());
        }
    }

    /// An author saves a backup beside a chapter, then edits the chapter.
    fn edited_after_copying(&self, chapter: usize, copies: &[usize]) -> Option<usize> {
        let (stored, edited) = (&self.stored[chapter], self.namesake(chapter)?);
        let is_backup = |&copy: &usize| [None, stored.number()].contains(&self.found[copy].number());
        (copies.iter().all(is_backup) && stored.shared_with(&self.found[edited]) >= LEAST_SHARED)
            .then_some(edited)
    }

    fn pair_resembling(&mut self) {
        let mut holders: HashMap<u32, Vec<usize>> = HashMap::new();
        for file in self.files_left() {
            for &phrase in self.found[file].print.iter().flat_map(|print| &print.sample) {
                holders.entry(phrase).or_default().push(file);
            }
        }
        holders.retain(|_, files| files.len() <= MOST_HOLDERS);
        let mut candidates = Vec::new();
        for chapter in
            self.chapters_left().into_iter().filter(|chapter| !self.result.unsure.contains(chapter))
        {
            let stored = &self.stored[chapter];
            let phrases = stored.print.iter().flat_map(|print| &print.sample);
            let mut files: BTreeSet<usize> =
                phrases.filter_map(|phrase| holders.get(phrase)).flatten().copied().collect();
            files.extend(self.namesake(chapter));
            for file in files {
                let (shared, clues) =
                    (stored.shared_with(&self.found[file]), stored.clues_to(&self.found[file]));
                if shared >= LEAST_SHARED || shared > 0 && stored.is_named_as(&self.found[file]) {
                    candidates.push((shared + CLUE_WEIGHT * clues, chapter, file));
                }
            }
        }
        self.pair_best(candidates);
    }

    /// Takes the highest scores first. Where two tie for one file or one chapter, neither is taken.
    fn pair_best(&mut self, mut candidates: Vec<(usize, usize, usize)>) {
        let rank =
            |&(score, chapter, _): &(usize, usize, usize)| (Reverse(score), self.stored[chapter].is_gone);
        candidates.sort_by_key(rank);
        let mut contested = BTreeSet::new();
        for tied in candidates.chunk_by(|a, b| rank(a) == rank(b)) {
            let is_open = |&(chapter, file): &(usize, usize)| {
                let is_given_up = self.result.unsure.contains(&chapter) || contested.contains(&file);
                !self.is_matched[chapter] && self.is_free(file) && !is_given_up
            };
            let open: Vec<(usize, usize)> =
                tied.iter().map(|&(_, chapter, file)| (chapter, file)).filter(is_open).collect();
            let (mut chapter_uses, mut file_uses) = (HashMap::new(), HashMap::new());
            for &(chapter, file) in &open {
                *chapter_uses.entry(chapter).or_insert(0) += 1;
                *file_uses.entry(file).or_insert(0) += 1;
            }
            for (chapter, file) in open {
                if chapter_uses[&chapter] == 1 && file_uses[&file] == 1 {
                    self.pair(chapter, file);
                } else {
                    self.result.unsure.insert(chapter);
                    contested.insert(file);
                }
            }
        }
    }

    /// The text tells nothing. It is the same chapter if it is the same file, or had too little text to know.
    fn pair_rewritten(&mut self) {
        let mut by_number: HashMap<u32, Vec<usize>> = HashMap::new();
        let mut by_birth: HashMap<u64, Vec<usize>> = HashMap::new();
        for file in self.files_left() {
            self.found[file].number().inspect(|&number| by_number.entry(number).or_default().push(file));
            self.found[file].born.inspect(|&born| by_birth.entry(born).or_default().push(file));
        }
        let only = |files: Option<&Vec<usize>>| files.filter(|files| files.len() == 1).map(|files| files[0]);
        let mut candidates = Vec::new();
        let mut doubted = Vec::new();
        for chapter in self.chapters_left().into_iter().filter(|&chapter| !self.stored[chapter].is_gone) {
            let stored = &self.stored[chapter];
            let is_slight = !stored.print.is_some_and(Fingerprint::is_distinctive);
            // Files made in one instant are born together, so that alone is enough only for an empty one.
            let by_birth = stored.born.filter(|_| is_slight).and_then(|born| only(by_birth.get(&born)));
            let by_name = self.namesake(chapter).or_else(|| only(by_number.get(&stored.number()?)));
            for file in by_birth.into_iter().chain(by_name).collect::<BTreeSet<usize>>() {
                let found = &self.found[file];
                let is_other_file = stored.born.zip(found.born).is_some_and(|(own, other)| own != other);
                if is_other_file && !is_slight && found.print.is_some() {
                    doubted.push(chapter);
                } else {
                    candidates.push((stored.clues_to(found) + usize::from(!is_other_file), chapter, file));
                }
            }
        }
        self.pair_best(candidates);
        self.result.unsure.extend(doubted);
    }
}

#[cfg(test)]
mod tests;
