//! The steps of a batch as they lie on the disk, and finishing them after a kill.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::hash::content_hash;
use super::json;
use super::path::resolve;
use super::staged::Staged;
use super::system::{self, side_by_side, sync_folder};
use super::write::{Writer, append_line, move_file};
use crate::Result;
use crate::error::During;

pub(super) const JOURNAL: &str = "journal.json";
/// Marks that every file whose name is wanted by another has been lifted out of the way.
pub(super) const LIFTED: &str = "lifted";

/// Each step is one rename, and is done once its `from` is gone, so it can be taken twice.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Journal {
    /// With the hash of the file that each replaces.
    pub overwrite: Vec<(Step, String)>,
    pub lift: Vec<Step>,
    pub place: Vec<Step>,
    /// A line for the end of a file, added last.
    #[serde(default)]
    pub append: Option<Step>,
}

/// Paths are from the root, since a library may be moved before it is opened again.
#[derive(Serialize, Deserialize)]
pub(super) struct Step {
    pub from: PathBuf,
    pub to: PathBuf,
    /// What it puts there is kept elsewhere too, and may give way to a file that has taken the name.
    #[serde(default)]
    pub yields: bool,
}

impl Step {
    pub fn take(&self, writer: &Writer) -> Result<()> {
        let to = writer.root.join(&self.to);
        move_file(&writer.root.join(&self.from), &to)
            .inspect_err(|_| remove_empty_folders_above(&to, &writer.root))
    }

    /// Since the kill, someone may have written a file of that name. It stays, and so does this one's text.
    fn take_late(&self, writer: &Writer) -> Result<()> {
        let to = writer.root.join(&self.to);
        if to.symlink_metadata().is_err() {
            return self.take(writer);
        } else if self.yields {
            return Ok(());
        }
        let stem = to.file_stem().unwrap_or_default().display();
        let beside = |nth: u32| {
            to.with_file_name(format!("{stem}（找回{nth}）"))
                .with_added_extension(to.extension().unwrap_or_default())
        };
        let free = (1..).map(beside).find(|path| !path.exists()).expect("numbers never run out");
        move_file(&writer.root.join(&self.from), &free)
    }

    fn append_once(&self, writer: &Writer) -> Result<()> {
        let [from, to] = [&self.from, &self.to].map(|path| writer.root.join(path));
        let line = system::read(&from).during("读取", &from)?;
        if system::read(&to).is_ok_and(|whole| whole.ends_with(&line)) {
            return Ok(());
        }
        append_line(&to, &line)
    }

    /// False, changing nothing, if the file is no longer the one expected.
    pub fn overwrite(&self, writer: &Writer, expected: &str) -> Result<bool> {
        let path = writer.root.join(&self.to);
        if !system::read(&path).is_ok_and(|bytes| content_hash(&bytes) == expected) {
            return Ok(false);
        }
        system::rename(&writer.root.join(&self.from), &path).during("写入", &path).map(|()| true)
    }

    /// A journal may have come with a library from elsewhere, so it is trusted only inside the root.
    fn is_left_to_take(&self, writer: &Writer) -> bool {
        let [from, to] = [&self.from, &self.to].map(|path| writer.root.join(path));
        let is_inside = |path: &Path| path.parent().is_some_and(|up| resolve(up).starts_with(&writer.root));
        from.symlink_metadata().is_ok() && is_inside(&from) && is_inside(&to)
    }
}

/// Completes the batch of a writer that was killed. A file that has been edited since stays as it is.
pub fn finish_interrupted(writer: &Writer) -> Result<()> {
    if !writer.pending.exists() {
        return Ok(());
    }
    if let Some(journal) = json::read::<Journal>(&writer.pending.join(JOURNAL))? {
        for (step, expected) in journal.overwrite.iter().filter(|(step, _)| step.is_left_to_take(writer)) {
            step.overwrite(writer, expected)?;
        }
        if !writer.pending.join(LIFTED).exists() {
            for step in journal.lift.iter().filter(|step| step.is_left_to_take(writer)) {
                if !writer.root.join(&step.to).exists() {
                    step.take(writer)?;
                }
            }
            finish_lifting(writer, &journal)?;
        }
        for step in journal.place.iter().filter(|step| step.is_left_to_take(writer)) {
            step.take_late(writer)?;
        }
        if let Some(step) = journal.append.as_ref().filter(|step| step.is_left_to_take(writer)) {
            step.append_once(writer)?;
        }
        sync_folders(writer, &journal);
    }
    clear(writer);
    Ok(())
}

pub(super) fn finish_lifting(writer: &Writer, journal: &Journal) -> Result<()> {
    if journal.lift.is_empty() {
        return Ok(());
    }
    sync_folders(writer, journal);
    let path = writer.pending.join(LIFTED);
    Staged::for_path(&writer.pending, &path, b"")
        .and_then(|mark| mark.replace(&path))
        .during("写入", &path)?;
    sync_folder(&writer.pending);
    Ok(())
}

pub(super) fn sync_folders(writer: &Writer, journal: &Journal) {
    let steps = journal.overwrite.iter().map(|(step, _)| step).chain(&journal.lift).chain(&journal.place);
    let folders: HashSet<&Path> =
        steps.flat_map(|step| [&step.from, &step.to]).filter_map(|path| path.parent()).collect();
    side_by_side(&Vec::from_iter(folders), |folder| {
        sync_folder(&writer.root.join(folder));
        Ok(())
    })
    .ok();
}

/// The journal goes first: without it, what is left is only litter.
pub(super) fn clear(writer: &Writer) {
    fs::remove_file(writer.pending.join(JOURNAL)).ok();
    fs::remove_dir_all(&writer.pending).ok();
}

pub(super) fn remove_empty_folders_above(path: &Path, root: &Path) {
    for folder in path.ancestors().skip(1).take_while(|folder| folder.starts_with(root) && *folder != root) {
        if fs::remove_dir(folder).is_err() {
            break;
        }
    }
}
