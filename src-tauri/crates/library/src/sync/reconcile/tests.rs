use inkline_prose::document::Document;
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
    born: u64,
    /// The stored chapter whose text this is, or was before it was edited.
    origin: Option<usize>,
}

#[derive(Clone, Debug)]
enum Act {
    Retitle(usize, u8),
    Swap(usize, usize),
    InsertBefore(usize),
    Edit { file: usize, sentence: usize, through_new_file: bool },
    Copy(usize),
    Delete { file: usize, close_gap: bool },
    DeleteAndCreate(usize),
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
        let born = self.tick();
        self.files.push(File { number, title: 0, sentences, born, origin });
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
            Act::Edit { file, sentence, through_new_file } => {
                let file = &mut self.files[file % count];
                file.sentences[sentence] = now;
                file.born = if through_new_file { now } else { file.born };
            }
            Act::Copy(file) => {
                let number = self.files.iter().map(|file| file.number).max().unwrap() + 1;
                self.files.push(File { number, born: now, ..self.files[file % count].clone() });
            }
            Act::Delete { file, close_gap } => {
                let number = self.files.remove(file % count).number;
                let later = self.files.iter_mut().filter(|file| close_gap && file.number > number);
                later.for_each(|file| file.number -= 1);
            }
            Act::DeleteAndCreate(file) => {
                let number = self.files.remove(file % count).number;
                self.create(number, None);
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

fn seen<'s>(files: &[File], described: &'s [(String, Fingerprint)]) -> Vec<Seen<'s>> {
    let see = |(file, (name, print)): (&File, &'s (String, Fingerprint))| Seen {
        file: name,
        print: Some(print),
        born: Some(file.born),
        is_gone: false,
    };
    files.iter().zip(described).map(see).collect()
}

fn act() -> impl Strategy<Value = Act> {
    let file = || 0..100usize;
    prop_oneof![
        (file(), 1..9u8).prop_map(|(file, title)| Act::Retitle(file, title)),
        (file(), file()).prop_map(|(a, b)| Act::Swap(a, b)),
        file().prop_map(Act::InsertBefore),
        (file(), 0..20usize, any::<bool>()).prop_map(|(file, sentence, through_new_file)| Act::Edit {
            file,
            sentence,
            through_new_file
        }),
        file().prop_map(Act::Copy),
        (file(), any::<bool>()).prop_map(|(file, close_gap)| Act::Delete { file, close_gap }),
        file().prop_map(Act::DeleteAndCreate),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_was_stored_ends_on_its_own_text_or_is_reported(acts in prop::collection::vec(act(), 1..8)) {
        let mut disk = Disk { files: Vec::new(), clock: 0 };
        (0..8).for_each(|at| disk.create(at as u32 + 1, Some(at)));
        let (before, stored) = (disk.files.clone(), disk.described());
        acts.iter().for_each(|act| disk.apply(act));

        let result = reconcile(&seen(&before, &stored), &seen(&disk.files, &disk.described()));

        for (file, identity) in disk.files.iter().zip(&result.identities) {
            prop_assert!(identity.is_none() || *identity == file.origin, "{file:?} was taken for {identity:?}");
        }
        for chapter in 0..before.len() {
            let heirs = disk.files.iter().filter(|file| file.origin == Some(chapter)).count();
            let attached = result.identities.iter().filter(|identity| **identity == Some(chapter)).count();
            let is_reported = heirs > 1 && attached == 0 && result.unsure.contains(&chapter);
            prop_assert!(attached == heirs.min(1) || is_reported, "chapter {chapter}: {result:?}");
        }
    }
}
