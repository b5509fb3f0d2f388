//! What the book's records must call each chapter, now that chapters have moved.

use std::collections::{HashMap, HashSet};

use inkline_prose::chapter_name::{self, MAX_NUMBER, number_of_key};
use inkline_prose::numerals;
use inkline_prose::story::status;

use crate::store::chapter_file::ChapterFile;
use crate::store::contents::{Contents, Entry, Leaving};
use crate::store::toc;

#[derive(Default)]
pub struct Renaming {
    /// Each chapter whose key or file has changed, as it was and as it is.
    pub moved: Vec<(Entry, Entry)>,
    keys: HashMap<String, String>,
    files: HashMap<String, String>,
    /// The keys that chapters had, and those that chapters have moved to.
    owned: HashSet<String>,
    taken: HashSet<String>,
    /// The keys of chapters whose files went without Inkline's doing.
    vanished: HashSet<String>,
    /// The names of the files that there are now.
    present: HashSet<String>,
    /// Plans for chapters after the last move as the last did.
    last_number: u32,
    shift: i64,
}

impl Renaming {
    pub fn between<'c>(before: &'c Contents, after: &'c Contents) -> Renaming {
        let names = |entry: &'c Entry| (&entry.id, &entry.key, &entry.file);
        // The usual case, after an edit.
        if before.all().map(names).eq(after.all().map(names)) {
            return Renaming::default();
        }
        let now: HashMap<&str, &Entry> = after.all().map(|entry| (&entry.id[..], entry)).collect();
        let mut renaming = Renaming {
            owned: before.all().map(|entry| entry.key.clone()).collect(),
            present: after.chapters.iter().map(|entry| entry.file.clone()).collect(),
            last_number: before
                .chapters
                .iter()
                .filter_map(|entry| number_of_key(&entry.key))
                .max()
                .unwrap_or(0),
            ..Renaming::default()
        };
        let (mut highest_before, mut highest_after) = (0, 0);
        // The gone come first, so that a name goes by the chapter that had it last.
        for old in before.gone.iter().chain(&before.chapters) {
            let Some(&new) = now.get(&old.id[..]) else { continue };
            if old.left.is_none() && new.left.is_none() {
                highest_before = number_of_key(&old.key).unwrap_or(0).max(highest_before);
                highest_after = number_of_key(&new.key).unwrap_or(0).max(highest_after);
            }
            renaming.add(old, new);
        }
        renaming.shift = i64::from(highest_after) - i64::from(highest_before);
        let had: HashSet<&str> = before.chapters.iter().map(|entry| &entry.file[..]).collect();
        renaming.files.retain(|old, new| {
            old != new && (had.contains(&old[..]) || !is_gone_file(old, new, &renaming.present))
        });
        renaming
    }

    fn add(&mut self, old: &Entry, new: &Entry) {
        let name = if new.left.is_some() { &new.key } else { &new.file };
        self.files.insert(old.file.clone(), name.clone());
        if old.key != new.key {
            self.keys.insert(old.key.clone(), new.key.clone());
            if old.left.is_some() {
                self.files.insert(old.key.clone(), name.clone());
            } else if new.left.is_none() {
                self.taken.insert(new.key.clone());
            } else if new.left.as_ref().is_some_and(|left| left.how != Leaving::Deleted) {
                self.vanished.insert(old.key.clone());
            }
        }
        if old.key != new.key || old.file != new.file {
            self.moved.push((old.clone(), new.clone()));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty() && self.files.is_empty()
    }

    /// The key that a record means by `written`.
    pub fn key_meant(&self, written: &str) -> String {
        toc::key_meant(written, |key| self.owned.contains(key))
    }

    /// `None` if it stays. A record of no chapter's makes way for a chapter that moves to its number.
    pub fn key(&self, old: &str) -> Option<String> {
        if self.owned.contains(old) {
            return self.keys.get(old).cloned();
        }
        let number = number_of_key(old)?;
        let shifted =
            u32::try_from(i64::from(number) + self.shift).ok().filter(|&number| number <= MAX_NUMBER);
        match shifted {
            Some(shifted) if number > self.last_number && shifted != number => {
                Some(chapter_name::key(shifted))
            }
            _ => self.taken.contains(old).then(|| format!("无主（{number}）")),
        }
    }

    /// The same for a line of the outline. An author who deletes a file may mean to write that chapter anew.
    pub fn planned_key(&self, old: &str) -> Option<String> {
        self.key(old).filter(|_| !self.vanished.contains(old) || self.taken.contains(old))
    }

    /// For free text that names a chapter, such as `第三章` or its file. A number keeps its notation.
    pub fn reference(&self, written: &str) -> Option<String> {
        if ChapterFile::is_named_like_one(written) && self.present_or_moved(written) {
            return self.files.get(written).cloned();
        }
        let key = self.key(&self.key_meant(written))?;
        Some(renumbered(written, &key).unwrap_or(key))
    }

    /// For a status such as `死于第 9 章`, which may name any number of chapters.
    pub fn status(&self, written: &str) -> Option<String> {
        let mut status = written.to_owned();
        for (number, numeral) in status::chapters_named(written).into_iter().rev() {
            if let Some(number) = self.place(number) {
                status.replace_range(numeral.clone(), &numerals::respell(&written[numeral], number));
            }
        }
        Some(status).filter(|status| status != written)
    }

    /// For the key of a summary, which may be of a run of chapters.
    pub fn summary_key(&self, written: &str) -> Option<String> {
        let Some((first, last)) = chapter_name::run(written) else {
            return self.key(&self.key_meant(written));
        };
        let [first, last] = [first, last].map(|number| self.place(number).unwrap_or(number));
        Some(chapter_name::run_key(first, last))
    }

    /// For a thread's due chapter, which stays a number whatever becomes of that chapter.
    pub fn due(&self, written: &str) -> Option<String> {
        let number = self.place(chapter_name::number_in_reference(written)?)?;
        renumbered(written, &chapter_name::key(number))
    }

    /// The new number of a chapter. `None` if it stays, or the chapter has gone.
    fn place(&self, number: u32) -> Option<u32> {
        number_of_key(&self.key(&chapter_name::key(number))?)
    }

    fn present_or_moved(&self, file: &str) -> bool {
        self.present.contains(file) || self.files.contains_key(file)
    }

    /// For a list of file names.
    pub fn file(&self, old: &str) -> Option<String> {
        self.files.get(old).cloned().or_else(|| self.reference(old))
    }

    /// The same for the baseline, which keeps a deleted chapter's name until another file takes it.
    pub fn chosen_file(&self, old: &str) -> Option<String> {
        self.files.get(old).filter(|new| self.present.contains(*new) || self.present.contains(old)).cloned()
    }
}

/// An earlier chapter's name that still names nothing needs no change.
fn is_gone_file(old: &str, new: &str, present: &HashSet<String>) -> bool {
    !present.contains(old) && !present.contains(new)
}

/// `written` with the number of `key` for its own. `None` if either has no number.
pub fn renumbered(written: &str, key: &str) -> Option<String> {
    let (number, numeral) = (number_of_key(key)?, chapter_name::numbering(written)?.numeral);
    Some(
        [
            &written[..numeral.start],
            &numerals::respell(&written[numeral.clone()], number),
            &written[numeral.end..],
        ]
        .concat(),
    )
}
