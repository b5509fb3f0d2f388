use inkline_prose::text::document::Document;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// A file on a make-believe disk.
#[derive(Clone, Debug)]
struct File {
    number: u32,
    title: u8,
    /// Each stands for a sentence of its own.
    sentences: Vec<u64>,
    /// The stored chapter whose text this is, or was before it was edited.
    origin: Option<usize>,
}

#[derive(Clone, Debug)]
enum Act {
    Retitle(usize, u8),
    Swap(usize, usize),
    InsertBefore(usize),
    Edit { file: usize, sentence: usize },
    Copy(usize),
    Delete { file: usize, close_gap: bool },
    Rewrite(usize),
}

struct Disk {
    files: Vec<File>,
    clock: u64,
}

impl Disk {
    fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }

    fn create(&mut self, number: u32, origin: Option<usize>) {
        let sentences = (0..20).map(|_| self.tick()).collect();
        self.files.push(File { number, title: 0, sentences, origin });
    }

    fn apply(&mut self, act: &Act) {
        let (count, now) = (self.files.len(), self.tick());
        match *act {
            Act::Retitle(file, title) => self.files[file % count].title = title,
            Act::Swap(a, b) => {
                let numbers = (self.files[b % count].number, self.files[a % count].number);
                (self.files[a % count].number, self.files[b % count].number) = numbers;
            }
            Act::InsertBefore(file) => {
                let number = self.files[file % count].number;
                self.files.iter_mut().filter(|file| file.number >= number).for_each(|file| file.number += 1);
                self.create(number, None);
            }
            Act::Edit { file, sentence } => {
                let file = &mut self.files[file % count];
                file.sentences[sentence] = now;
            }
            Act::Copy(file) => {
                let number = self.files.iter().map(|file| file.number).max().unwrap() + 1;
                self.files.push(File { number, ..self.files[file % count].clone() });
            }
            Act::Delete { file, close_gap } => {
                let number = self.files.remove(file % count).number;
                let later = self.files.iter_mut().filter(|file| close_gap && file.number > number);
                later.for_each(|file| file.number -= 1);
            }
            Act::Rewrite(file) => {
                self.files[file % count].sentences = (0..20).map(|_| self.tick()).collect();
            }
        }
    }

    fn described(&self) -> Vec<(String, Fingerprint)> {
        let sentence = |&seed: &u64| {
            let mut random = fastrand::Rng::with_seed(seed);
            String::from_iter((0..20).map(|_| random.char('一'..='龥'))) + "。"
        };
        let describe = |file: &File| {
            let text: String = file.sentences.iter().map(sentence).collect();
            (format!("第{}章{}.md", file.number, file.title), Fingerprint::of(&Document::parse(&text)))
        };
        self.files.iter().map(describe).collect()
    }
}

struct Prints<'p> {
    known: &'p [(String, Fingerprint)],
    found: &'p [(String, Fingerprint)],
}

impl Evidence for Prints<'_> {
    fn earlier_bodies(&mut self, _: usize) -> Vec<Hash> {
        Vec::new()
    }

    fn chapter_print(&mut self, chapter: usize) -> Option<Fingerprint> {
        Some(self.known[chapter].1.clone())
    }

    fn file_print(&mut self, file: usize) -> Option<Fingerprint> {
        Some(self.found[file].1.clone())
    }
}

fn reconciled(known: &[(String, Fingerprint)], found: &[(String, Fingerprint)]) -> Reconciled {
    let chapters: Vec<KnownChapter> = known
        .iter()
        .map(|(file, print)| KnownChapter {
            file,
            own: Hash(print.body),
            last_seen: Hash(print.body),
            presence: Presence::InBook,
        })
        .collect();
    let files: Vec<FoundFile> =
        found.iter().map(|(file, print)| FoundFile { file, body: Some(Hash(print.body)) }).collect();
    reconcile(&chapters, &files, &mut Prints { known, found })
}

fn act() -> impl Strategy<Value = Act> {
    let file = || 0..100usize;
    prop_oneof![
        (file(), 1..9u8).prop_map(|(file, title)| Act::Retitle(file, title)),
        (file(), file()).prop_map(|(a, b)| Act::Swap(a, b)),
        file().prop_map(Act::InsertBefore),
        (file(), 0..20usize).prop_map(|(file, sentence)| Act::Edit { file, sentence }),
        file().prop_map(Act::Copy),
        (file(), any::<bool>()).prop_map(|(file, close_gap)| Act::Delete { file, close_gap }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_was_stored_ends_on_its_own_text_or_is_reported(acts in prop::collection::vec(act(), 1..8)) {
        let mut disk = Disk { files: Vec::new(), clock: 0 };
        (0..8).for_each(|at| disk.create(at as u32 + 1, Some(at)));
        let known = disk.described();
        acts.iter().for_each(|act| disk.apply(act));

        let result = reconciled(&known, &disk.described());

        let heirs = |chapter: usize| disk.files.iter().filter(|file| file.origin == Some(chapter)).count();
        for (file, identity) in disk.files.iter().zip(&result.identities) {
            // Where a chapter's text is nowhere, a file with its number is taken for it.
            let is_right = identity.is_none_or(|chapter| *identity == file.origin || heirs(chapter) == 0 && file.number as usize == chapter + 1);
            prop_assert!(is_right, "{file:?} was taken for {identity:?}");
        }
        for chapter in (0..known.len()).filter(|&chapter| heirs(chapter) > 0) {
            let attached = result.identities.iter().filter(|identity| **identity == Some(chapter)).count();
            let is_reported = heirs(chapter) > 1 && attached == 0 && result.unsure.contains_key(&chapter);
            prop_assert!(attached == 1 || is_reported, "chapter {chapter}: {result:?}");
        }
    }

    #[test]
    fn a_chapter_rewritten_under_its_name_is_itself(rewritten in prop::collection::vec(0..8usize, 1..8)) {
        let mut disk = Disk { files: Vec::new(), clock: 0 };
        (0..8).for_each(|at| disk.create(at as u32 + 1, Some(at)));
        let known = disk.described();
        rewritten.into_iter().for_each(|file| disk.apply(&Act::Rewrite(file)));

        prop_assert_eq!(reconciled(&known, &disk.described()).identities, Vec::from_iter((0..8).map(Some)));
    }
}
