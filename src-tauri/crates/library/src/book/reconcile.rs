//! Tells which of the files found is which of the chapters known: by text first and name second.
//!
//! It goes by nothing that differs between machines or editors, and so gives the same answer whether or not a
//! call came between two steps of a rename. It reads and writes nothing.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use inkline_prose::measure::fingerprint::Fingerprint;

use super::chapter_file::ChapterFile;
use crate::disk::hash::Hash;

/// Fewer shared phrases than this could be chance, unless the name is the same too.
const LEAST_SHARED: usize = 4;
/// What the same name counts for beside shared phrases.
const NAME_WEIGHT: usize = 2;
/// A phrase that this many files have tells none of them apart.
const MOST_HOLDERS: usize = 20;
/// Of the chapters that are gone, so many of the latest are looked for in a text that has been edited.
const MOST_GONE_COMPARED: usize = 50;

pub struct KnownChapter<'k> {
    pub file: &'k str,
    /// The text that is its own, and the one that it was last seen with. Either may be none.
    pub own: Hash,
    pub last_seen: Hash,
    pub presence: Presence,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    InBook,
    /// Its file went without Inkline's doing, and may be in the middle of being saved or synced.
    Vanished,
    /// Its name says nothing now.
    Deleted,
}

pub struct FoundFile<'f> {
    pub file: &'f str,
    /// `None` for a file that cannot be read.
    pub body: Option<Hash>,
}

/// What takes reading to know. It is asked only of what the texts' hashes leave open.
pub trait Evidence {
    fn earlier_bodies(&mut self, chapter: usize) -> Vec<Hash>;
    /// The names that devices last gave it while it was empty, each with when.
    fn names_while_empty(&mut self, _chapter: usize) -> Vec<(String, i64)> {
        Vec::new()
    }
    fn chapter_print(&mut self, chapter: usize) -> Option<Fingerprint>;
    fn file_print(&mut self, file: usize) -> Option<Fingerprint>;
}

#[derive(Debug, Default)]
pub struct Reconciled {
    /// For each file found, the known chapter that it is.
    pub identities: Vec<Option<usize>>,
    /// Known chapters that some files may be, though which cannot be told.
    pub unsure: HashMap<usize, Vec<usize>>,
}

/// `known` are in reading order, and then the gone in the order in which they left.
pub fn reconcile(known: &[KnownChapter], found: &[FoundFile], evidence: &mut dyn Evidence) -> Reconciled {
    let mut matching = Matching {
        known,
        found,
        evidence,
        is_matched: vec![false; known.len()],
        by_name: found.iter().enumerate().map(|(at, file)| (file.file, at)).collect(),
        result: Reconciled { identities: vec![None; found.len()], ..Reconciled::default() },
    };
    matching.pair_unchanged();
    if !matching.files_left().is_empty() && !matching.chapters_left().is_empty() {
        matching.pair_put_back();
        matching
            .pair_same_bodies(matching.files_left(), |matching, chapter| vec![matching.known[chapter].own]);
        matching.pair_same_bodies(matching.originals_left(), |matching, chapter| {
            matching.evidence.earlier_bodies(chapter)
        });
        matching.pair_same_bodies(matching.files_left(), |matching, chapter| {
            vec![matching.known[chapter].last_seen]
        });
        matching.pair_resembling(&[Presence::InBook, Presence::Vanished]);
        matching.pair_empty_by_name();
        matching.pair_by_name();
        // What was merged away still resembles the chapter that it went into.
        matching.pair_resembling(&[Presence::Deleted]);
        matching.pair_empty_by_order();
    }
    let Matching { is_matched, mut result, .. } = matching;
    result.unsure.retain(|&chapter, _| !is_matched[chapter]);
    result
}

fn number_in(file: &str) -> Option<u32> {
    ChapterFile::named(file)?.number
}

struct Matching<'m> {
    known: &'m [KnownChapter<'m>],
    found: &'m [FoundFile<'m>],
    evidence: &'m mut dyn Evidence,
    is_matched: Vec<bool>,
    by_name: foldhash::HashMap<&'m str, usize>,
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
        (0..self.known.len()).filter(|&chapter| !self.is_matched[chapter]).collect()
    }

    fn files_left(&self) -> Vec<usize> {
        (0..self.found.len()).filter(|&file| self.is_free(file)).collect()
    }

    /// A second copy of a chapter's text says nothing of who else once had that text, or one like it.
    fn originals_left(&self) -> Vec<usize> {
        let mut files = self.files_left();
        let mut originals: HashSet<Option<Hash>> = files.iter().map(|&file| self.found[file].body).collect();
        for file in (0..self.found.len()).filter(|&file| !self.is_free(file)) {
            originals.remove(&self.found[file].body);
        }
        files.retain(|&file| originals.contains(&self.found[file].body));
        files
    }

    fn empty_files_left(&self) -> Vec<usize> {
        let mut files = self.files_left();
        files.retain(|&file| self.found[file].body == Some(Hash::NONE));
        files
    }

    fn is_in_book(&self, chapter: usize) -> bool {
        self.known[chapter].presence == Presence::InBook
    }

    /// The file of its name, if that is still free.
    fn namesake(&self, chapter: usize) -> Option<usize> {
        let file = *self.by_name.get(self.known[chapter].file)?;
        Some(file).filter(|_| self.known[chapter].presence != Presence::Deleted && self.is_free(file))
    }

    fn shared(&mut self, chapter: usize, file: usize) -> usize {
        let prints = self.evidence.chapter_print(chapter).zip(self.evidence.file_print(file));
        prints.map_or(0, |(own, other)| own.shared_with(&other))
    }

    fn pair_unchanged(&mut self) {
        for (chapter, known) in self.known.iter().enumerate() {
            if let Some(file) = self.namesake(chapter).filter(|_| self.is_in_book(chapter))
                && !known.own.is_none()
                && self.found[file].body == Some(known.own)
            {
                self.pair(chapter, file);
            }
        }
    }

    /// A file that is put back as it was is still its chapter, though a deleted one ended with that text.
    fn pair_put_back(&mut self) {
        let (deleted, others): (Vec<_>, Vec<_>) =
            self.known.iter().partition(|chapter| chapter.presence == Presence::Deleted);
        let mut bodies: HashSet<Hash> = deleted.iter().map(|chapter| chapter.own).collect();
        bodies.retain(|body| !body.is_none());
        others.iter().for_each(|chapter| _ = bodies.remove(&chapter.own));
        for chapter in self.chapters_left() {
            if let Some(file) = self.namesake(chapter).filter(|_| self.is_in_book(chapter))
                && let Some(body) = self.found[file].body.filter(|body| bodies.contains(body))
                && self.found.iter().all(|found| found.body != Some(self.known[chapter].own))
                && self.evidence.earlier_bodies(chapter).contains(&body)
            {
                self.pair(chapter, file);
            }
        }
    }

    fn pair_same_bodies(&mut self, files: Vec<usize>, bodies_of: fn(&mut Self, usize) -> Vec<Hash>) {
        let mut files_by_body: HashMap<Hash, Vec<usize>> = HashMap::new();
        for file in files {
            if let Some(body) = self.found[file].body.filter(|body| !body.is_none()) {
                files_by_body.entry(body).or_default().push(file);
            }
        }
        let mut claimants: HashMap<Hash, Vec<usize>> = HashMap::new();
        for chapter in self.chapters_left().into_iter().filter(|_| !files_by_body.is_empty()) {
            if let Some(body) =
                bodies_of(self, chapter).into_iter().find(|body| files_by_body.contains_key(body))
            {
                claimants.entry(body).or_default().push(chapter);
            }
        }
        let mut groups: Vec<(Vec<usize>, Hash)> =
            claimants.into_iter().map(|(body, chapters)| (chapters, body)).collect();
        groups.sort();
        for (mut chapters, body) in groups {
            if chapters.iter().any(|&chapter| self.is_in_book(chapter)) {
                chapters.retain(|&chapter| self.is_in_book(chapter));
            }
            let files: Vec<usize> =
                files_by_body[&body].iter().copied().filter(|&file| self.is_free(file)).collect();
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
            files.sort_by_cached_key(|&file| number_in(self.found[file].file));
            chapters.iter().zip(files).for_each(|(&chapter, file)| self.pair(chapter, file));
        } else if chapters.len().max(files.len()) <= MOST_HOLDERS {
            let score = |chapter: usize, file: usize| {
                let [own, other] = [self.known[chapter].file, self.found[file].file];
                2 * usize::from(own == other) + usize::from(number_in(own) == number_in(other))
            };
            let pairs = chapters.iter().flat_map(|&chapter| files.iter().map(move |&file| (chapter, file)));
            self.pair_best(pairs.map(|(chapter, file)| (score(chapter, file), chapter, file)).collect());
        }
    }

    /// An author saves a backup beside a chapter, or starts another from a copy of it, and then edits it.
    fn edited_after_copying(&mut self, chapter: usize, copies: &[usize]) -> Option<usize> {
        let edited =
            self.namesake(chapter).filter(|file| self.is_in_book(chapter) && !copies.contains(file))?;
        let number = number_in(self.known[chapter].file);
        let is_copy = |&copy: &usize| {
            let FoundFile { file, body } = self.found[copy];
            let is_known = |other: &KnownChapter| {
                other.presence == Presence::InBook && other.file == file && Some(other.last_seen) == body
            };
            [None, number].contains(&number_in(file)) || self.known.iter().any(is_known)
        };
        Some(edited)
            .filter(|_| copies.iter().all(is_copy))
            .filter(|_| self.shared(chapter, edited) >= LEAST_SHARED)
    }

    fn pair_resembling(&mut self, among: &[Presence]) {
        let files = self.originals_left();
        let mut left = self.chapters_left();
        left.retain(|&chapter| among.contains(&self.known[chapter].presence));
        let (mut chapters, gone): (Vec<usize>, Vec<usize>) =
            left.into_iter().partition(|&chapter| self.is_in_book(chapter));
        // The usual case, an edit in place, takes no reading.
        if let ([chapter], [file]) = (&chapters[..], &files[..])
            && self.namesake(*chapter) == Some(*file)
            && gone.is_empty()
        {
            return;
        }
        chapters.extend(gone.into_iter().rev().take(MOST_GONE_COMPARED));
        chapters.retain(|chapter| !self.result.unsure.contains_key(chapter));
        if chapters.is_empty() || files.is_empty() {
            return;
        }
        let prints: HashMap<usize, Fingerprint> =
            files.into_iter().filter_map(|file| Some((file, self.evidence.file_print(file)?))).collect();
        let mut holders: HashMap<u32, Vec<usize>> = HashMap::new();
        for (&file, print) in &prints {
            print.sample.iter().for_each(|&phrase| holders.entry(phrase).or_default().push(file));
        }
        holders.retain(|_, files| files.len() <= MOST_HOLDERS);
        let mut candidates = Vec::new();
        for chapter in chapters {
            let Some(print) = self.evidence.chapter_print(chapter) else { continue };
            let namesake =
                self.namesake(chapter).filter(|file| self.is_in_book(chapter) && prints.contains_key(file));
            let holding = print.sample.iter().filter_map(|phrase| holders.get(phrase)).flatten();
            for file in BTreeSet::from_iter(holding.copied().chain(namesake)) {
                let shared = print.shared_with(&prints[&file]);
                let is_namesake = Some(file) == namesake;
                if shared >= LEAST_SHARED || shared > 0 && is_namesake {
                    candidates.push((shared + NAME_WEIGHT * usize::from(is_namesake), chapter, file));
                }
            }
        }
        self.pair_best(candidates);
    }

    /// Takes the highest scores first. Where two tie for one file or one chapter, neither is taken.
    fn pair_best(&mut self, mut candidates: Vec<(usize, usize, usize)>) {
        let known = self.known;
        let rank = |&(score, chapter, _): &(usize, usize, usize)| {
            let presence = known[chapter].presence;
            // Of those that have gone, the last to go is the one that an editor is saving.
            let lateness = if presence == Presence::InBook { 0 } else { chapter };
            (Reverse(score), presence, Reverse(lateness))
        };
        candidates.sort_by_key(rank);
        let mut contested = HashSet::new();
        for tied in candidates.chunk_by(|a, b| rank(a) == rank(b)) {
            let is_open = |&(chapter, file): &(usize, usize)| {
                let is_given_up = self.result.unsure.contains_key(&chapter) || contested.contains(&file);
                !self.is_matched[chapter] && self.is_free(file) && !is_given_up
            };
            let open: Vec<(usize, usize)> =
                tied.iter().map(|&(_, chapter, file)| (chapter, file)).filter(is_open).collect();
            let mut chapter_uses = HashMap::new();
            let mut file_uses = HashMap::new();
            for &(chapter, file) in &open {
                *chapter_uses.entry(chapter).or_insert(0) += 1;
                *file_uses.entry(file).or_insert(0) += 1;
            }
            for (chapter, file) in open {
                if chapter_uses[&chapter] == 1 && file_uses[&file] == 1 {
                    self.pair(chapter, file);
                } else {
                    self.result.unsure.entry(chapter).or_default().push(file);
                    contested.insert(file);
                }
            }
        }
    }

    /// An empty file is the chapter that had its name first. A later word may be a guess made during a sync.
    fn pair_empty_by_name(&mut self) {
        let files: HashSet<usize> = self.empty_files_left().into_iter().collect();
        if files.is_empty() {
            return;
        }
        let mut claims = Vec::new();
        for chapter in self.chapters_left() {
            if self.known[chapter].presence == Presence::Deleted {
                continue;
            }
            for (name, at) in self.evidence.names_while_empty(chapter) {
                if let Some(&file) = self.by_name.get(&name[..]).filter(|file| files.contains(file)) {
                    claims.push((at, chapter, file));
                }
            }
        }
        claims.sort_unstable();
        for (_, chapter, file) in claims {
            if !self.is_matched[chapter] && self.is_free(file) {
                self.pair(chapter, file);
            }
        }
    }

    /// Its old text is nowhere else, so the file of its name, or else of its number, is it rewritten.
    fn pair_by_name(&mut self) {
        let mut chapters = self.chapters_left();
        chapters.retain(|chapter| !self.result.unsure.contains_key(chapter));
        chapters.sort_by_key(|&chapter| (self.known[chapter].presence, Reverse(chapter)));
        for &chapter in &chapters {
            if let Some(file) = self.namesake(chapter) {
                self.pair(chapter, file);
            }
        }
        let mut by_number: HashMap<u32, Vec<usize>> = HashMap::new();
        for file in self.files_left() {
            number_in(self.found[file].file)
                .inspect(|&number| by_number.entry(number).or_default().push(file));
        }
        let mut candidates = Vec::new();
        for chapter in
            chapters.into_iter().filter(|&chapter| !self.is_matched[chapter] && self.is_in_book(chapter))
        {
            let files = number_in(self.known[chapter].file).and_then(|number| by_number.get(&number));
            candidates.extend(files.into_iter().flatten().map(|&file| (0, chapter, file)));
        }
        self.pair_best(candidates);
    }

    /// Empty chapters that were renumbered have only their order to go by.
    fn pair_empty_by_order(&mut self) {
        let mut chapters = self.chapters_left();
        chapters.retain(|&chapter| self.is_in_book(chapter) && self.known[chapter].last_seen.is_none());
        let mut files = self.empty_files_left();
        files.sort_by_cached_key(|&file| number_in(self.found[file].file));
        if chapters.len() == files.len() {
            chapters.into_iter().zip(files).for_each(|(chapter, file)| self.pair(chapter, file));
        }
    }
}

#[cfg(test)]
mod tests;
