//! The ways back from a book's latest changes of one kind: a folder of `<n>.zst`.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::layout::BookPath;
use crate::disk::batch::Batch;
use crate::disk::{json, packed, text};
use crate::{Book, Result, fail, limits};

const KEPT: usize = 20;

pub struct Steps(pub BookPath);

impl Steps {
    /// Oldest first.
    fn saved(&self, book: &Book) -> Result<Vec<(u64, PathBuf)>> {
        let files = fs::read_dir(book.path(self.0)?).into_iter().flatten().flatten();
        let numbered = |path: PathBuf| Some((path.file_stem()?.to_str()?.parse().ok()?, path));
        let mut steps: Vec<(u64, PathBuf)> = files.filter_map(|file| numbered(file.path())).collect();
        steps.sort();
        Ok(steps)
    }

    /// `after` is the book as it will be called.
    pub fn record(&self, book: &Book, after: &Book, step: &impl Serialize, batch: &mut Batch) -> Result<()> {
        let steps = self.saved(book)?;
        let number = steps.last().map_or(1, |(number, _)| number + 1);
        let bytes = serde_json::to_vec(step).unwrap_or_default();
        batch.create(after.path(self.0)?.join(format!("{number}.zst")), packed::pack(&bytes, &[])?);
        steps.into_iter().rev().skip(KEPT - 1).for_each(|(_, oldest)| batch.remove(oldest));
        Ok(())
    }

    pub fn load_each<T: DeserializeOwned>(&self, book: &Book) -> Vec<(PathBuf, Result<()>)> {
        let saved = self.saved(book).unwrap_or_default();
        saved.into_iter().map(|(_, path)| (path.clone(), read::<T>(&path).map(drop))).collect()
    }

    pub fn latest<T: DeserializeOwned>(&self, book: &Book) -> Result<Option<(T, PathBuf)>> {
        self.saved(book)?.pop().map(|(_, path)| Ok((read(&path)?, path))).transpose()
    }
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let packed = text::read_bytes(path, limits::DATA_FILE_BYTES)?;
    let Some(bytes) = packed::unpack(&packed, &[], limits::STEP_BYTES) else {
        fail!(Damaged, "{} 已损坏，这一步无法撤销。请把它删掉，再手动调整回去。", path.display());
    };
    json::parse(&bytes, path)
}
