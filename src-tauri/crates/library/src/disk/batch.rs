//! Changes to several files that are all made or none, also across a kill.
//!
//! New contents are staged and a journal is written before anything moves. After an error the steps are
//! undone; after a kill, the next writer finishes them from the journal.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::hash::content_hash;
use super::journal::{
    JOURNAL, Journal, LIFTED, Step, clear, finish_lifting, remove_empty_folders_above, sync_folders,
};
use super::path::resolve;
use super::staged;
use super::system::{self, side_by_side, sync_folder};
use super::write::{Writer, append_line, move_file, require_writable};
use crate::error::During;
use crate::{Remedy, Result, fail, limits};

const MOST_ONE_BY_ONE: usize = 3;

#[derive(Default)]
pub struct Batch {
    replacements: Vec<Replacement>,
    creations: Vec<(PathBuf, Vec<u8>)>,
    moves: Vec<(PathBuf, PathBuf)>,
    removals: Vec<PathBuf>,
    appendix: Option<(PathBuf, Vec<u8>)>,
}

struct Replacement {
    path: PathBuf,
    old: Vec<u8>,
    new: Vec<u8>,
}

impl Batch {
    /// Fails the batch if `path` is taken by a file that does not move away.
    pub fn create(&mut self, path: PathBuf, bytes: Vec<u8>) {
        self.creations.push((path, bytes));
    }

    /// Fails the batch unless the file still holds `old`. Replacements come before moves.
    pub fn replace(&mut self, path: &Path, old: Vec<u8>, new: Vec<u8>) {
        if old != new {
            self.replacements.push(Replacement { path: path.to_owned(), old, new });
        }
    }

    /// Creates the file, or replaces what it holds now.
    pub fn write(&mut self, path: PathBuf, bytes: Vec<u8>) -> Result<()> {
        match system::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => self.create(path, bytes),
            old => self.replace(&path, old.during("读取", &path)?, bytes),
        }
        Ok(())
    }

    /// A file or a folder. Moves may form chains and circles.
    pub fn relocate(&mut self, from: PathBuf, to: PathBuf) {
        if from != to {
            self.moves.push((from, to));
        }
    }

    /// A file or a folder, after what is to be moved out of it has been.
    pub fn remove(&mut self, path: PathBuf) {
        self.removals.push(path);
    }

    /// Adds a line to a file once every other step is taken, so that it tells only of what was done.
    pub fn append(&mut self, path: PathBuf, line: Vec<u8>) {
        self.appendix = Some((path, line));
    }

    pub fn commit(self, writer: &Writer) -> Result<()> {
        self.commit_and(writer, || ())
    }

    /// `next` runs as soon as the files are in place, while the disk is made to keep them there.
    pub fn commit_and<T>(self, writer: &Writer, next: impl FnOnce() -> T) -> Result<T> {
        self.check()?;
        writer.cancel.check()?;
        if self.is_empty() {
            return self.appendix.map_or(Ok(()), |(path, line)| append_line(&path, &line)).map(|()| next());
        }
        let journal = self.stage(writer).inspect_err(|_| clear(writer))?;
        let mut done = Vec::new();
        if let Err(error) = self.take_steps(writer, &journal, &mut done) {
            // If even this fails, the journal stays and the next writer finishes the batch.
            self.undo_steps(writer, &journal, &done)?;
            clear(writer);
            return Err(error);
        }
        Ok(std::thread::scope(|scope| {
            scope.spawn(|| {
                sync_folders(writer, &journal);
                clear(writer);
            });
            next()
        }))
    }

    /// For new files that do no harm if a kill leaves them without their line. It spares the journal's syncs.
    pub fn commit_one_by_one(self, writer: &Writer) -> Result<()> {
        if !(self.replacements.is_empty() && self.moves.is_empty() && self.removals.is_empty())
            || self.creations.len() > MOST_ONE_BY_ONE
        {
            return self.commit(writer);
        }
        self.creations.iter().try_for_each(|(path, bytes)| writer.create(path, bytes))?;
        self.appendix.map_or(Ok(()), |(path, line)| append_line(&path, &line))
    }

    /// It creates, replaces, moves and removes nothing.
    pub fn is_empty(&self) -> bool {
        self.destinations().next().is_none() && self.replacements.is_empty() && self.removals.is_empty()
    }

    fn destinations(&self) -> impl Iterator<Item = &PathBuf> {
        self.moves.iter().map(|(_, to)| to).chain(self.creations.iter().map(|(path, _)| path))
    }

    /// Fails where committing would be refused at the outset.
    pub fn check(&self) -> Result<()> {
        let sources = self.moves.iter().map(|(from, _)| from).chain(&self.removals);
        let vacated: HashSet<String> = sources.map(|path| caseless(path)).collect();
        let mut wanted = HashSet::new();
        for path in self.destinations() {
            let is_taken = path.symlink_metadata().is_ok() && !vacated.contains(&caseless(path));
            if is_taken || !wanted.insert(path) {
                return Err(io::Error::from(ErrorKind::AlreadyExists)).during("创建", path);
            }
        }
        self.creations.iter().try_for_each(|(path, bytes)| limits::check_stored(path, bytes))?;
        for Replacement { path, new, .. } in &self.replacements {
            require_writable(path).and_then(|()| limits::check_stored(path, new))?;
        }
        Ok(())
    }

    fn stage(&self, writer: &Writer) -> Result<Journal> {
        fs::create_dir_all(&writer.pending).during("创建文件夹", &writer.pending)?;
        let relative = |path: &Path| path.strip_prefix(&writer.root).unwrap_or(path).to_owned();
        let step = |from: &Path, to: &Path| Step { from: relative(from), to: relative(to), yields: false };
        let mut spare_names = (0..).map(|number: usize| writer.pending.join(number.to_string()));
        let mut spare_name = || spare_names.next().expect("numbers never run out");
        let mut journal = Journal::default();
        let mut staged = Vec::new();
        for Replacement { path, old, new } in &self.replacements {
            let spare = spare_name();
            // Renaming over a link would cut it, and leave the real file stale.
            let real = if path.is_symlink() { resolve(path) } else { path.clone() };
            journal.overwrite.push((step(&spare, &real), content_hash(old)));
            staged.push(Spare { spare, path, bytes: new });
        }
        let wanted: HashSet<String> = self.destinations().map(|path| caseless(path)).collect();
        // What is in a folder that moves, or under a name that is wanted, must go before the moves.
        let is_in_the_way = |path: &&PathBuf| {
            wanted.contains(&caseless(path)) || self.moves.iter().any(|(from, _)| path.starts_with(from))
        };
        let (early, late): (Vec<&PathBuf>, Vec<&PathBuf>) = self.removals.iter().partition(is_in_the_way);
        journal.lift.extend(early.into_iter().map(|path| step(path, &spare_name())));
        for (from, to) in &self.moves {
            if wanted.contains(&caseless(from)) {
                let spare = spare_name();
                journal.lift.push(step(from, &spare));
                journal.place.push(step(&spare, to));
            } else {
                journal.place.push(step(from, to));
            }
        }
        journal.place.extend(late.into_iter().map(|path| step(path, &spare_name())));
        for (path, bytes) in &self.creations {
            let spare = spare_name();
            journal.place.push(Step { yields: self.appendix.is_some(), ..step(&spare, path) });
            staged.push(Spare { spare, path, bytes });
        }
        if let Some((path, bytes)) = &self.appendix {
            let spare = spare_name();
            journal.append = Some(step(&spare, path));
            staged.push(Spare { spare, path, bytes });
        }
        let Ok(bytes) = serde_json::to_vec(&journal) else {
            fail!(Invalid, "有的文件名不是合法的文字，没有做任何改动。请先给它改名。");
        };
        // The journal counts only under its own name, which it gets once everything is on the disk.
        let (spare, path) = (spare_name(), writer.pending.join(JOURNAL));
        staged.push(Spare { spare: spare.clone(), path: &path, bytes: &bytes });
        side_by_side(&staged, Spare::write)?;
        writer.cancel.check()?;
        system::rename(&spare, &path).during("写入", &path)?;
        sync_folder(&writer.pending);
        Ok(journal)
    }

    fn take_steps<'j>(&self, writer: &Writer, journal: &'j Journal, done: &mut Vec<&'j Step>) -> Result<()> {
        for (step, expected) in &journal.overwrite {
            // The author's editor takes no lock.
            if !step.overwrite(writer, expected)? {
                let name = step.to.file_name().unwrap_or_default().display();
                fail!(Conflict => Remedy::ReadAgain, "{name} 在读取之后又被改过，本次没有改动它。");
            }
            done.push(step);
        }
        for step in &journal.lift {
            step.take(writer).map(|()| done.push(step))?;
        }
        finish_lifting(writer, journal)?;
        for step in &journal.place {
            step.take(writer).map(|()| done.push(step))?;
        }
        self.appendix.as_ref().map_or(Ok(()), |(path, line)| append_line(path, line))
    }

    fn undo_steps(&self, writer: &Writer, journal: &Journal, done: &[&Step]) -> Result<()> {
        for (at, step) in done.iter().enumerate().rev() {
            if at < journal.overwrite.len() + journal.lift.len() {
                fs::remove_file(writer.pending.join(LIFTED)).ok();
            }
            let (from, to) = (writer.root.join(&step.from), writer.root.join(&step.to));
            match self.replacements.get(at) {
                Some(replacement) => {
                    Spare { spare: from, path: &to, bytes: &replacement.new }.write()?;
                    writer.replace(&to, &replacement.old)?;
                }
                None => {
                    move_file(&to, &from)?;
                    remove_empty_folders_above(&to, &writer.root);
                }
            }
        }
        Ok(())
    }
}

/// Names that differ only in case are one file on Windows and macOS.
fn caseless(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/").to_lowercase()
}

/// What is to become `path`, under a spare name.
struct Spare<'b> {
    spare: PathBuf,
    path: &'b Path,
    bytes: &'b [u8],
}

impl Spare<'_> {
    fn write(&self) -> Result<()> {
        let file = fs::File::create_new(&self.spare).during("写入", self.path)?;
        staged::fill(&file, self.path, self.bytes).during("写入", self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::disk::cancel::Cancel;
    use crate::disk::journal::finish_interrupted;
    use crate::disk::write::Workplace;

    const BEFORE: [(&str, &str); 4] = [("a", "A"), ("b", "B"), ("c", "C"), ("d", "D")];
    const AFTER: [(&str, &str); 4] = [("a", "B"), ("b", "A2"), ("c", "new"), ("e", "C")];

    fn writer_in(root: &Path) -> Writer {
        let [lock, staging, pending] = ["lock", "staging", "pending"].map(|name| root.join("own").join(name));
        Writer::acquire(root, Workplace { lock, staging, pending }, &Cancel::default()).unwrap()
    }

    fn prepare() -> (tempfile::TempDir, Writer, Batch) {
        let folder = tempfile::tempdir().unwrap();
        let root = resolve(folder.path());
        BEFORE.iter().for_each(|(name, text)| fs::write(root.join(name), text).unwrap());
        let mut batch = Batch::default();
        batch.replace(&root.join("a"), b"A".into(), b"A2".into());
        for (from, to) in [("a", "b"), ("b", "a"), ("c", "e")] {
            batch.relocate(root.join(from), root.join(to));
        }
        batch.create(root.join("c"), b"new".into());
        batch.remove(root.join("d"));
        (folder, writer_in(&root), batch)
    }

    fn assert_holds(root: &Path, expected: [(&str, &str); 4]) {
        let read = |name| Some((name, fs::read_to_string(root.join(name)).ok()?));
        let found: Vec<_> = ["a", "b", "c", "d", "e"].into_iter().filter_map(read).collect();
        assert_eq!(found, expected.map(|(name, text)| (name, text.to_owned())));
        assert!(!root.join("own/pending").exists());
    }

    #[test]
    fn a_batch_killed_after_any_step_is_finished_by_the_next_writer() {
        for killed_after in 0..=9 {
            let (_folder, writer, batch) = prepare();
            let (root, journal) = (writer.root.clone(), batch.stage(&writer).unwrap());
            let steps =
                journal.overwrite.iter().map(|(step, _)| step).chain(&journal.lift).chain(&journal.place);
            for (at, step) in steps.enumerate().take(killed_after) {
                if at == journal.overwrite.len() + journal.lift.len() {
                    finish_lifting(&writer, &journal).unwrap();
                }
                fs::rename(root.join(&step.from), root.join(&step.to)).unwrap();
            }
            drop(writer);
            finish_interrupted(&writer_in(&root)).unwrap();
            assert_holds(&root, AFTER);
        }
    }

    #[test]
    fn a_step_that_fails_undoes_those_before_it() {
        let (_folder, writer, mut batch) = prepare();
        batch.relocate(writer.root.join("missing"), writer.root.join("f"));
        assert!(batch.commit(&writer).is_err());
        assert_holds(&writer.root, BEFORE);
    }
}
